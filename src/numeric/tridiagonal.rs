//! Eigenpairs of a symmetric tridiagonal matrix, by implicit QR steps (Golub and Van Loan, Matrix
//! Computations, section 8.3). nalgebra would take it for a dense one, and find whole eigenvectors
//! where one entry of each is wanted.

use super::eigen::Eigenpair;
use super::stats::order;
use crate::error::{Error, Result};
use nalgebra::linalg::wilkinson_shift;

/// An eigenvalue takes two steps or three.
const MOST_STEPS_EACH: usize = 100;

/// Its entries are at most 1 in size.
#[derive(Clone, Default)]
pub struct Tridiagonal {
    pub diagonal: Vec<f64>,
    /// Entry `i` joins rows `i` and `i + 1`.
    pub beside: Vec<f64>,
}

impl Tridiagonal {
    /// The `count` largest pairs, largest first, with the last `entries` entries of each vector.
    pub fn largest(&self, count: usize, entries: usize) -> Result<Vec<Eigenpair>> {
        let (size, mut rotated) = (self.diagonal.len(), self.clone());
        let mut vectors = vec![0.0; size * entries];
        (0..entries).for_each(|entry| vectors[(size - entries + entry) * entries + entry] = 1.0);
        let (mut last, mut steps) = (size - 1, 0);
        while last > 0 {
            let first = (0..last).rfind(|&row| rotated.splits_after(row)).map_or(0, |row| row + 1);
            if first == last {
                last -= 1;
                continue;
            }
            steps += 1;
            if steps > MOST_STEPS_EACH * size {
                return Err(Error::NoConvergence);
            }
            rotated.step(first, last, &mut vectors, entries);
        }
        let pair = |index: usize| Eigenpair {
            value: rotated.diagonal[index],
            vector: vectors[index * entries..][..entries].to_vec(),
        };
        Ok(order(&rotated.diagonal).into_iter().rev().take(count).map(pair).collect())
    }

    fn splits_after(&self, row: usize) -> bool {
        let near = self.diagonal[row].abs() + self.diagonal[row + 1].abs();
        self.beside[row].abs() <= f64::EPSILON * near.max(f64::EPSILON)
    }

    /// Rotates each two neighbouring rows in turn, which chases a stray entry off the block's end.
    #[inline(never)]
    fn step(&mut self, first: usize, last: usize, vectors: &mut [f64], entries: usize) {
        let Self { diagonal, beside } = self;
        let shift = wilkinson_shift(diagonal[last - 1], diagonal[last], beside[last - 1]);
        let (mut kept, mut stray) = (diagonal[first] - shift, beside[first]);
        for row in first..last {
            let length = (kept * kept + stray * stray).sqrt();
            let (cos, sin) =
                if length > 0.0 { (kept / length, stray / length) } else { (1.0, 0.0) };
            if row > first {
                beside[row - 1] = length;
            }
            let turned = sin * (diagonal[row + 1] - diagonal[row]) + 2.0 * cos * beside[row];
            diagonal[row] += sin * turned;
            diagonal[row + 1] -= sin * turned;
            beside[row] = cos * turned - beside[row];
            if row + 1 < last {
                (kept, stray) = (beside[row], sin * beside[row + 1]);
                beside[row + 1] *= cos;
            }
            let (upper, lower) = vectors[row * entries..][..2 * entries].split_at_mut(entries);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                (*upper, *lower) = (cos * *upper + sin * *lower, cos * *lower - sin * *upper);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::row, testing};
    use nalgebra::{DMatrix, DVector};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn pairs_match_nalgebra(size in 1usize..40, coarse: bool, fading in 0.1..1.0f64, seed: u32) {
            let drawn = testing::uniform(2, size, seed);
            let shaped = |(at, &value): (usize, &f64)| if coarse { value.round() } else { value * fading.powi(at as i32) };
            let [diagonal, beside] = [0, 1].map(|at| Vec::from_iter(row(&drawn, at).iter().enumerate().map(shaped)));
            let dense = DMatrix::from_fn(size, size, |i, j| [diagonal[i], beside[i.min(j)], 0.0][i.abs_diff(j).min(2)]);
            let mut expected = Vec::from_iter(dense.symmetric_eigenvalues().iter().copied());
            expected.sort_by(|a, b| b.total_cmp(a));
            let matrix = Tridiagonal { diagonal, beside };
            let (pairs, ends) = (matrix.largest(size, size).unwrap(), matrix.largest(size, 1).unwrap());
            for ((pair, end), expected) in pairs.into_iter().zip(ends).zip(expected) {
                assert_eq!(end.vector, pair.vector[size - 1..]);
                let vector = DVector::from_vec(pair.vector);
                assert!((pair.value - expected).abs() < 1e-13 && (vector.norm() - 1.0).abs() < 1e-13);
                assert!((&dense * &vector - pair.value * vector).norm() < 1e-13);
            }
        }
    }
}
