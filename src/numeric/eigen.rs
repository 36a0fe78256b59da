//! The largest eigenpairs of a symmetric positive semi-definite matrix.
//!
//! Small problems are solved whole. Large ones use Lanczos iteration with full
//! reorthogonalisation (Golub and Van Loan, Matrix Computations, chapter 10), so that only a small
//! tridiagonal matrix is solved whole.

use super::rows::{Matrix, cells};
use super::tridiagonal::Tridiagonal;
use super::vector::{add_four, add_scaled, dot, dot_four, normalise, symmetric_product};
use super::{Random, seeded};
use crate::error::{Error, Result};
use crate::progress::Progress;
use nalgebra::DMatrix;
use rand::RngExt;
use std::f64::consts::FRAC_1_SQRT_2;

/// An eigenvalue below this share of the trace is rounding error.
const NOISE: f64 = 1e-14;
/// The residual at which a pair is accepted, relative to its eigenvalue.
const TOLERANCE: f64 = 1e-8;
/// Steps in the search for a pair that was missed.
const FEWEST_TO_CHECK: usize = 12;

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
    // Images take about two steps for each pair, and rows with no structure up to five.
    let (mut steps, usual) = (2 * count + 6, 5 * count / 2 + 15);
    let mut lanczos = Lanczos::new(matrix, trace, Vec::new());
    while steps.max(usual) < matrix.nrows() * 3 / 4 {
        while lanczos.steps() < steps {
            lanczos.advance();
            progress.count(lanczos.steps().min(usual), usual)?;
        }
        let coupling = lanczos.small.beside[steps - 1];
        let settled = |end: &Eigenpair| {
            (coupling * end.vector[0]).abs() <= TOLERANCE * end.value.abs() + NOISE
        };
        if lanczos.small.largest(count, 1)?.iter().all(settled) {
            let small = lanczos.small.largest(count, steps)?;
            let pairs: Vec<_> = small.iter().map(|pair| lanczos.lift(pair)).collect();
            // One Krylov sequence sees a repeated eigenvalue only once, so look at what is left.
            let found = pairs.iter().map(|pair| pair.vector.clone()).collect();
            let mut rest = Lanczos::new(matrix, trace, found);
            // Values that lie close together take longer to tell apart, there as here.
            (0..FEWEST_TO_CHECK.max(steps - 2 * count)).for_each(|_| rest.advance());
            let left = rest.small.largest(1, 1)?[0].value;
            let complete = left <= pairs[count - 1].value * (1.0 + TOLERANCE) + NOISE;
            return Ok(complete.then_some(pairs));
        }
        steps += steps / 16 + 2;
    }
    Ok(None)
}

struct Lanczos<'a> {
    matrix: &'a Matrix,
    trace: f64,
    /// The directions to stay clear of, then the Lanczos vectors.
    basis: Vec<Vec<f64>>,
    next: Vec<f64>,
    /// The matrix as the Lanczos vectors see it.
    small: Tridiagonal,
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
            small: Tridiagonal::default(),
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
            let (fours, latest) = self.basis.as_chunks();
            for vector in latest {
                let overlap = dot(&self.next, vector);
                add_scaled(&mut self.next, -overlap, vector);
            }
            for four in fours {
                let overlaps = dot_four(&self.next, four);
                add_four(&mut self.next, overlaps.map(|overlap| -overlap), four);
            }
            let kept = normalise(&mut self.next);
            length *= kept;
            if kept > FRAC_1_SQRT_2 {
                break;
            }
        }
        length
    }

    fn steps(&self) -> usize {
        self.small.diagonal.len()
    }

    fn advance(&mut self) {
        let mut image = symmetric_product(cells(self.matrix), &self.next);
        image.iter_mut().for_each(|value| *value /= self.trace);
        // All other overlaps are rounding errors, so one more pass removes them cleanly.
        if let Some((before, coupling)) = self.basis.last().zip(self.small.beside.last()) {
            add_scaled(&mut image, -coupling, before);
        }
        let own = dot(&image, &self.next);
        add_scaled(&mut image, -own, &self.next);
        self.small.diagonal.push(own);
        self.basis.push(std::mem::replace(&mut self.next, image));
        let mut length = self.orthonormalise_next();
        if length < NOISE {
            length = 0.0;
            self.restart();
        }
        self.small.beside.push(length);
    }

    fn lift(&self, small: &Eigenpair) -> Eigenpair {
        let mut vector = vec![0.0; self.next.len()];
        let ((weights, last_weights), (fours, last)) =
            (small.vector.as_chunks(), self.basis.as_chunks());
        weights.iter().zip(fours).for_each(|(&weights, four)| add_four(&mut vector, weights, four));
        for (&weight, direction) in last_weights.iter().zip(last) {
            add_scaled(&mut vector, weight, direction);
        }
        Eigenpair { value: small.value, vector }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::each_row, testing};
    use crate::progress::SILENT;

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

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn vectors_stay_orthonormal_however_fast_the_values_fall(fading in 0.3..1.0f64, count in 1usize..30, seed: u32) {
            let mut factor = testing::uniform(130, 130, seed);
            factor.indexed_iter_mut().for_each(|((row, _), cell)| *cell *= fading.powi(row as i32));
            let matrix = factor.t().dot(&factor).as_standard_layout().to_shared();
            let pairs = largest(&matrix, count, SILENT).unwrap();
            for (i, a) in pairs.iter().enumerate() {
                for (j, b) in pairs.iter().enumerate() {
                    assert!((dot(&a.vector, &b.vector) - f64::from(i == j)).abs() < 1e-12);
                }
            }
        }
    }

    #[test]
    fn a_repeated_eigenvalue_is_found_among_close_ones() {
        for size in 200..230 {
            let value = |i: usize| if i < 2 { 1.0 } else { 0.995f64.powi(i as i32 - 1) };
            let matrix =
                Matrix::from_shape_fn((size, size), |(i, j)| if i == j { value(i) } else { 0.0 });
            assert!((largest(&matrix, 2, SILENT).unwrap()[1].value - 1.0).abs() < 1e-9, "{size}");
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
