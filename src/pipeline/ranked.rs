//! A table's own rows, ranked by the default method, with categories and reasons.

use crate::detectors::allround::{AllRound, Reason, THRESHOLD};
use crate::error::{Error, Result};
use crate::numeric::rows::{Rows, cells};
use crate::numeric::stats::sort_indices;
use crate::options::SEED;
use crate::progress::Context;

#[derive(Debug, Clone)]
pub struct Ranked {
    /// One for each row. Higher is odder, and above [`Self::THRESHOLD`] a row is flagged.
    pub scores: Vec<f64>,
    rows: Rows,
    method: AllRound,
}

/// Ranks rows whose cells may be NaN, for missing. The columns `categories` hold codes: whole
/// numbers from 0, and fewer than the rows.
pub fn rank_table(rows: impl Into<Rows>, categories: &[usize]) -> Result<Ranked> {
    rank_table_with(rows, categories, SEED.or_default(None), &Context::default())
}

/// As [`rank_table`], with a seed, and `context` can follow and stop the work.
pub fn rank_table_with(
    rows: impl Into<Rows>,
    categories: &[usize],
    seed: u32,
    context: &Context,
) -> Result<Ranked> {
    let rows = rows.into();
    rows.check_training(true)?;
    let mut categories = categories.to_vec();
    sort_indices(&mut categories);
    for &column in &categories {
        if column >= rows.columns() {
            return Err(Error::Width { expected: column + 1, found: rows.columns() });
        }
        let is_code =
            |v: f64| v.is_nan() || v.fract() == 0.0 && (0.0..rows.count() as f64).contains(&v);
        if let Some(row) = (0..rows.count()).find(|&row| !is_code(rows.cell(row, column))) {
            return Err(Error::NotACategory { row, column, value: rows.cell(row, column) });
        }
    }
    let (method, scores) =
        context.run(|progress| AllRound::fit(&rows, &categories, seed, progress))?;
    Ok(Ranked { scores, rows, method })
}

impl Ranked {
    pub const THRESHOLD: f64 = THRESHOLD;

    pub fn flags(&self) -> Vec<bool> {
        self.scores.iter().map(|&score| score > THRESHOLD).collect()
    }

    /// At most three, most to blame first. There are none for a row that the table lacks.
    pub fn reasons(&self, row: usize) -> Vec<Reason> {
        if row >= self.scores.len() {
            return Vec::new();
        }
        self.method.reasons(cells(&self.rows.slice(row..row + 1).floats()))
    }
}
