//! Each column's linear regression on all the others, from one inverse of their correlations.

use crate::error::Result;
use crate::numeric::cholesky::inverse_factor;
use crate::numeric::covariance::Covariance;
use crate::numeric::fence::Fence;
use crate::numeric::projection::Projection;
use crate::numeric::rows::{Matrix, Rows, each_row, matrix, row, select};
use crate::numeric::stats::{indices_where, pick, range};
use crate::numeric::vector::add_scaled;
use crate::progress::SILENT;

/// The work grows with the cube of the columns, so any after these are left out.
const MOST_COLUMNS: usize = 128;
/// A column is left out if more than one cell in this many is missing.
const MOST_MISSING: usize = 5;
/// A column is predicted if the others leave less than this share of its variance.
pub const LOOSEST: f64 = 0.5;
/// Added to each variance, as a share, so that an exact relation still has a spread.
const RIDGE: f64 = 1e-6;
/// No miss within this many standard deviations stands out.
pub const LEAST_MISS: f64 = 4.0;
/// Rows that break a relation blur it, so it is fitted again without them.
const MOST_FITS: usize = 3;
/// Logarithms differ from the numbers only where the largest is this many times the smallest.
const LEAST_RATIO: f64 = 3.0;

pub struct Regression {
    pub in_logs: bool,
    pub columns: Vec<usize>,
    mean: Vec<f64>,
    pub deviations: Vec<f64>,
    /// Row j gives column j's miss, in standard deviations of such misses.
    axes: Matrix,
    /// The share of each column's variance that is left.
    pub unexplained: Vec<f64>,
}

/// The `columns` of `rows`. What has no logarithm is missing.
pub fn view(rows: &Matrix, columns: &[usize], in_logs: bool) -> Matrix {
    let mut cells = Vec::with_capacity(rows.nrows() * columns.len());
    each_row(rows).for_each(|row| cells.extend(columns.iter().map(|&column| row[column])));
    if in_logs {
        cells.iter_mut().for_each(|v| *v = if *v > 0.0 { libm::log(*v) } else { f64::NAN });
    }
    matrix(rows.nrows(), columns.len(), cells)
}

impl Regression {
    /// `None` if no column is predicted, or the rows are too few to tell.
    pub fn fit(sample: &Matrix, numeric: &[usize], in_logs: bool) -> Result<Option<Self>> {
        let mut missing = vec![0; sample.ncols()];
        for row in each_row(sample) {
            for (missing, &value) in missing.iter_mut().zip(row) {
                *missing += usize::from(value.is_nan() | in_logs & (value <= 0.0));
            }
        }
        let is_usable = |&column: &usize| missing[column] * MOST_MISSING <= sample.nrows();
        let columns: Vec<usize> =
            numeric.iter().copied().filter(is_usable).take(MOST_COLUMNS).collect();
        let spans_ratios = |&column: &usize| {
            let [low, high] = range(sample.column(column).iter().copied());
            high > LEAST_RATIO * low
        };
        if columns.len() < 2 || in_logs && !columns.iter().any(spans_ratios) {
            return Ok(None);
        }
        let all = view(sample, &columns, in_logs);
        let complete = indices_where(all.nrows(), |at| !row(&all, at).iter().any(|v| v.is_nan()));
        let mut rows = select(&all, &complete);
        let mut fitted = None;
        for _ in 0..MOST_FITS {
            if rows.nrows() < 3 * columns.len() + 10 {
                break;
            }
            let (regression, varying) = Self::on(&rows, &columns, in_logs)?;
            let predicted = indices_where(varying.len(), |j| regression.unexplained[j] < LOOSEST);
            if predicted.is_empty() {
                return Ok(None);
            }
            let misses = regression.projection(&predicted);
            let misses = misses.apply(&Rows::Floats(view(&rows, &varying, false)));
            let worst: Vec<f64> =
                each_row(&misses).map(|row| range(row.iter().map(|miss| miss.abs()))[1]).collect();
            let fence = Fence::above(&worst).at.max(LEAST_MISS);
            fitted = Some(regression);
            rows = select(&rows, &indices_where(worst.len(), |at| worst[at] <= fence));
            if rows.nrows() == worst.len() {
                break;
            }
        }
        Ok(fitted)
    }

    /// Also gives the places of the columns that vary, which are the ones that it keeps.
    fn on(rows: &Matrix, columns: &[usize], in_logs: bool) -> Result<(Self, Vec<usize>)> {
        let Covariance { mean, varying, matrix: covariance } =
            Covariance::of(&Rows::Floats(rows.clone()), SILENT)?;
        let size = varying.len();
        let deviations: Vec<f64> =
            (0..size).map(|j| covariance[[j, j]].sqrt().max(1e-150)).collect();
        let correlation = |at: usize| {
            let (i, j) = (at / size, at % size);
            if i == j { 1.0 + RIDGE } else { covariance[[i, j]] / deviations[i] / deviations[j] }
        };
        let factor = inverse_factor((0..size * size).map(correlation).collect(), size, SILENT)?;
        // Row j of the inverse holds column j's regression on the others.
        let mut inverse = vec![0.0; size * size];
        for (last, lower) in each_row(&factor).enumerate() {
            for j in 0..=last {
                add_scaled(&mut inverse[j * size..][..=last], lower[j], lower);
            }
        }
        let overfit = rows.nrows() as f64 / (rows.nrows() - size) as f64;
        let unexplained: Vec<f64> = (0..size).map(|j| overfit / inverse[j * size + j]).collect();
        for (at, weight) in inverse.iter_mut().enumerate() {
            *weight *= unexplained[at / size].sqrt() / overfit / deviations[at % size];
        }
        let (columns, mean) = (pick(columns, &varying), pick(&mean, &varying));
        let axes = matrix(size, size, inverse);
        Ok((Self { in_logs, columns, mean, deviations, axes, unexplained }, varying))
    }

    pub fn projection(&self, places: &[usize]) -> Projection {
        Projection::new(self.mean.clone(), select(&self.axes, places))
    }

    pub fn unexplained_of(&self, column: usize) -> Option<f64> {
        self.columns.iter().position(|&one| one == column).map(|place| self.unexplained[place])
    }
}
