//! The default cutoff of the detectors that take a row's worst cell.
//!
//! Their textbook cutoffs are for one column. Each further column is another chance of a false
//! alarm, so the default rises until a whole row is flagged about as often as one cell was.

use super::{Detector, Fitted};
use crate::error::Result;
use crate::numeric::rows::{Rows, each_row};
use crate::numeric::stats::{quantile, range};
use crate::progress::Progress;
use std::f64::consts::SQRT_2;

/// When more rows than this pass the cutoff, in many different columns, passing it is ordinary.
const CROWDED: f64 = 0.2;
/// A value of a two-valued column is a category, not an outlier, once it is this common.
const CATEGORY_SHARE: f64 = 0.02;
const CATEGORY_ROWS: usize = 5;

pub(super) trait CellRule: Detector + Into<super::AnyDetector> {
    /// The textbook cutoff.
    const USUAL: f64;
    /// A Gaussian column's cutoff is `offset + slope × z`.
    const ON_GAUSSIAN: Line;

    fn cell_score(&self, column: usize, value: f64) -> f64;

    fn worst_cells(&self, rows: &Rows) -> Vec<f64> {
        let score = |(column, &value): (usize, &f64)| self.cell_score(column, value);
        rows.map_rows(|row| range(row.iter().enumerate().map(score))[1])
    }
}

pub(super) struct Line {
    pub offset: f64,
    pub slope: f64,
}

pub(super) fn fit<R: CellRule>(rule: R, rows: &Rows, progress: Progress) -> Result<Fitted> {
    let scores = progress.in_blocks(rows.count(), 512, |block| rule.score(&rows.slice(block)))?;
    let cutoff = default_cutoff(&rule, rows, &scores);
    Ok(Fitted { own_threshold: Some(cutoff), scores: Some(scores), ..Fitted::new(rule) })
}

fn default_cutoff<R: CellRule>(rule: &R, rows: &Rows, scores: &[f64]) -> f64 {
    let varying = rows.varying_columns();
    let Line { offset, slope } = R::ON_GAUSSIAN;
    let one_column_rate = gaussian_tails((R::USUAL - offset) / slope);
    // Bonferroni's correction.
    let widened = match varying.len() {
        0 | 1 => R::USUAL,
        columns => offset + slope * z_with_tails(one_column_rate / columns as f64),
    };
    let categories = varying.iter().filter_map(|&column| category_score(rule, rows, column));
    let cutoff = categories.fold(widened, f64::max);

    // Columns that are far from Gaussian, such as skewed ones, can still flag nearly every row.
    let flagged = scores.iter().filter(|&&score| score > cutoff).count();
    let is_crowded = flagged as f64 > CROWDED * scores.len() as f64
        && flagged > 2 * most_in_one_column(rule, rows, cutoff);
    if is_crowded { quantile(&mut scores.to_vec(), 1.0 - one_column_rate) } else { cutoff }
}

/// In a column of two values, such as yes and no, the higher score of those that are common.
fn category_score(rule: &impl CellRule, rows: &Rows, column: usize) -> Option<f64> {
    let mut tally: Vec<(f64, usize)> = Vec::new();
    for value in (0..rows.count()).map(|row| rows.cell(row, column)) {
        match tally.iter().position(|&(known, _)| known == value) {
            Some(place) => tally[place].1 += 1,
            None if tally.len() == 2 => return None,
            None => tally.push((value, 1)),
        }
    }
    let least = CATEGORY_ROWS.max((CATEGORY_SHARE * rows.count() as f64) as usize);
    let common = tally.into_iter().filter(|&(_, count)| count >= least);
    common.map(|(value, _)| rule.cell_score(column, value)).reduce(f64::max)
}

fn most_in_one_column(rule: &impl CellRule, rows: &Rows, cutoff: f64) -> usize {
    let mut counts = vec![0; rows.columns()];
    for block in rows.float_blocks() {
        for row in each_row(&block) {
            for (column, &value) in row.iter().enumerate() {
                counts[column] += usize::from(rule.cell_score(column, value) > cutoff);
            }
        }
    }
    counts.into_iter().max().unwrap_or(0)
}

/// The chance that a standard Gaussian value lies beyond ±`z`.
fn gaussian_tails(z: f64) -> f64 {
    libm::erfc(z / SQRT_2)
}

/// Inverts [`gaussian_tails`] by bisection.
pub(super) fn z_with_tails(chance: f64) -> f64 {
    let (mut low, mut high) = (0.0, 10.0);
    while high - low > 1e-9 {
        let middle = (low + high) / 2.0;
        if gaussian_tails(middle) > chance { low = middle } else { high = middle }
    }
    high
}
