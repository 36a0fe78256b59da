//! Cholesky factorisation of symmetric positive definite matrices, by nalgebra.

use super::rows::{Matrix, matrix};
use super::vector::dot;
use crate::error::{Error, Result};
use crate::progress::Progress;
use nalgebra::{DMatrix, DVector};

/// `L⁻¹`, where `L Lᵀ` is the `size` × `size` matrix in `cells`.
pub fn inverse_factor(cells: Vec<f64>, size: usize, progress: Progress) -> Result<Matrix> {
    let factor = DMatrix::from_vec(size, size, cells).cholesky();
    let upper = factor.ok_or(Error::NoConvergence)?.unpack().transpose();
    // nalgebra's triangular solve ignores the identity's zeros and so does three times this work.
    let mut inverse = vec![0.0; size * size];
    let mut column = vec![0.0; size];
    for j in 0..size {
        for (i, lower) in upper.as_slice().chunks_exact(size).enumerate().skip(j) {
            column[i] = (f64::from(i == j) - dot(&lower[j..i], &column[j..i])) / lower[i];
            inverse[i * size + j] = column[i];
        }
        progress.count(j + 1, size)?;
    }
    Ok(matrix(size, size, inverse))
}

/// Solves `A x = 1`, or gives `None` if `A` is singular.
pub fn solve_for_ones(cells: Vec<f64>, size: usize) -> Option<Vec<f64>> {
    let factor = DMatrix::from_vec(size, size, cells).cholesky()?;
    Some(factor.solve(&DVector::repeat(size, 1.0)).data.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;
    use crate::progress::SILENT;
    use ndarray::Array2;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn the_inverse_factor_whitens(size in 1usize..30, seed: u32) {
            let rows = testing::uniform(size + 9, size, seed);
            let square = rows.t().dot(&rows);
            let inverse = inverse_factor(square.iter().copied().collect(), size, SILENT).unwrap();
            let error = inverse.dot(&square).dot(&inverse.t()) - Array2::<f64>::eye(size);
            assert!(error.iter().all(|error| error.abs() < 1e-9));
        }
    }
}
