//! The largest eigenpairs of a symmetric positive semi-definite matrix.
//!
//! Small problems are solved whole. Large ones use Lanczos iteration with full
//! reorthogonalisation (Golub and Van Loan, Matrix Computations, chapter 10), so that only a small
//! tridiagonal matrix is solved densely.

use super::rows::{Matrix, cells};
use super::vector::{add_scaled, dot, normalise, symmetric_product};
use super::{Random, seeded};
use crate::error::{Error, Result};
use crate::progress::{Progress, SILENT};
use nalgebra::DMatrix;
use rand::RngExt;

/// An eigenvalue below this share of the trace is rounding error.
const NOISE: f64 = 1e-14;
/// The residual at which a pair is accepted, relative to its eigenvalue.
const TOLERANCE: f64 = 1e-8;

pub struct Eigenpair {
    pub value: f64,
    pub vector: Vec<f64>,
}

/// Up to `count` pairs, largest first. It stops at the matrix's rank.
pub fn largest(matrix: &Matrix, count: usize, progress: Progress) -> Result<Vec<Eigenpair>> {
    let (size, trace) = (matrix.nrows(), matrix.diag().sum());
    if count == 0 || trace == 0.0 {
        return Ok(Vec::new());
    }
    let mut pairs = match iterate(matrix, trace, count, progress)? {
        Some(pairs) => pairs,
        None => solve_dense(DMatrix::from_column_slice(size, size, cells(matrix)) / trace)?,
    };
    pairs.truncate(count);
    pairs.retain(|pair| pair.value > NOISE);
    pairs.iter_mut().for_each(|pair| pair.value *= trace);
    Ok(pairs)
}

fn solve_dense(matrix: DMatrix<f64>) -> Result<Vec<Eigenpair>> {
    let iterations = 100 * matrix.nrows();
    let solved =
        (matrix.try_symmetric_eigen(f64::EPSILON, iterations)).ok_or(Error::NoConvergence)?;
    let pair = |index: usize| Eigenpair {
        value: solved.eigenvalues[index],
        vector: solved.eigenvectors.column(index).as_slice().to_vec(),
    };
    let ascending = super::stats::order(solved.eigenvalues.as_slice());
    Ok(ascending.into_iter().rev().map(pair).collect())
}

/// The pairs of `matrix / trace`, or `None` where the dense solver is the better tool.
fn iterate(
    matrix: &Matrix,
    trace: f64,
    count: usize,
    progress: Progress,
) -> Result<Option<Vec<Eigenpair>>> {
    let mut steps = count * 5 / 2 + 15;
    let mut lanczos = Lanczos::new(matrix, trace, Vec::new());
    while steps < matrix.nrows() * 3 / 4 {
        let mut small = lanczos.extend_to(steps, progress)?;
        small.truncate(count);
        let coupling = lanczos.off_diagonal[steps - 1];
        let settled = |pair: &Eigenpair| {
            (coupling * pair.vector[steps - 1]).abs() <= TOLERANCE * pair.value.abs() + NOISE
        };
        if small.iter().all(settled) {
            let pairs: Vec<_> = small.iter().map(|pair| lanczos.lift(pair)).collect();
            // One Krylov sequence sees a repeated eigenvalue only once, so look at what is left.
            let found = pairs.iter().map(|pair| pair.vector.clone()).collect();
            let left = Lanczos::new(matrix, trace, found).extend_to(12, SILENT)?[0].value;
            let complete = left <= pairs[count - 1].value * (1.0 + TOLERANCE) + NOISE;
            return Ok(complete.then_some(pairs));
        }
        steps += steps / 3;
    }
    Ok(None)
}

struct Lanczos<'a> {
    matrix: &'a Matrix,
    trace: f64,
    /// The directions to stay clear of, then the Lanczos vectors.
    basis: Vec<Vec<f64>>,
    next: Vec<f64>,
    diagonal: Vec<f64>,
    off_diagonal: Vec<f64>,
    random: Random,
}

impl<'a> Lanczos<'a> {
    fn new(matrix: &'a Matrix, trace: f64, excluded: Vec<Vec<f64>>) -> Self {
        let mut lanczos = Self {
            matrix,
            trace,
            random: seeded(excluded.len() as u32),
            basis: excluded,
            next: vec![0.0; matrix.nrows()],
            diagonal: Vec::new(),
            off_diagonal: Vec::new(),
        };
        lanczos.restart();
        lanczos
    }

    fn restart(&mut self) {
        self.next.fill_with(|| self.random.random_range(-1.0..1.0));
        self.orthonormalise_next();
    }

    /// Returns the length that was left. A second pass runs only when the first cancelled much.
    fn orthonormalise_next(&mut self) -> f64 {
        let mut length = normalise(&mut self.next);
        for _ in 0..2 {
            for vector in self.basis.iter().rev() {
                let overlap = dot(&self.next, vector);
                add_scaled(&mut self.next, -overlap, vector);
            }
            let kept = normalise(&mut self.next);
            length *= kept;
            if kept > 0.1 {
                break;
            }
        }
        length
    }

    /// Iterates, and returns the eigenpairs of the tridiagonal matrix so far.
    fn extend_to(&mut self, steps: usize, progress: Progress) -> Result<Vec<Eigenpair>> {
        while self.diagonal.len() < steps {
            let mut image = symmetric_product(cells(self.matrix), &self.next);
            image.iter_mut().for_each(|value| *value /= self.trace);
            self.diagonal.push(dot(&image, &self.next));
            self.basis.push(std::mem::replace(&mut self.next, image));
            let mut length = self.orthonormalise_next();
            if length < NOISE {
                length = 0.0;
                self.restart();
            }
            self.off_diagonal.push(length);
            progress.count(self.diagonal.len(), steps)?;
        }
        let mut cells = vec![0.0; steps * steps];
        for (i, (&on, &off)) in self.diagonal.iter().zip(&self.off_diagonal).enumerate() {
            cells[i * (steps + 1)] = on;
            if i + 1 < steps {
                (cells[i * (steps + 1) + 1], cells[i * (steps + 1) + steps]) = (off, off);
            }
        }
        solve_dense(DMatrix::from_vec(steps, steps, cells))
    }

    fn lift(&self, small: &Eigenpair) -> Eigenpair {
        let mut vector = vec![0.0; self.next.len()];
        for (&weight, direction) in small.vector.iter().zip(&self.basis) {
            add_scaled(&mut vector, weight, direction);
        }
        Eigenpair { value: small.value, vector }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::each_row, testing};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn pairs_satisfy_their_equation(rank in 1usize..120, size in 1usize..120, count in 1usize..12, seed: u32) {
            let factor = testing::uniform(rank, size, seed);
            let matrix = factor.t().dot(&factor).as_standard_layout().to_shared();
            let pairs = largest(&matrix, count, SILENT).unwrap();
            assert_eq!(pairs.len(), count.min(rank).min(size));
            let all = solve_dense(DMatrix::from_column_slice(size, size, cells(&matrix))).unwrap();
            for (pair, dense) in pairs.iter().zip(all) {
                assert!((pair.value / dense.value - 1.0).abs() < 1e-9);
                for (row, entry) in each_row(&matrix).zip(&pair.vector) {
                    assert!((dot(row, &pair.vector) - pair.value * entry).abs() < 1e-7 * pair.value);
                }
            }
        }
    }

    #[test]
    fn repeated_eigenvalues_are_all_found() {
        let value = |i: usize| if i < 4 { 1.02 } else { 0.97f64.powi(i as i32) };
        let matrix =
            Matrix::from_shape_fn((200, 200), |(i, j)| if i == j { value(i) } else { 0.0 });
        for (i, pair) in largest(&matrix, 5, SILENT).unwrap().iter().enumerate() {
            assert!((pair.value - value(i)).abs() < 1e-9, "{i}: {}", pair.value);
        }
    }
}
