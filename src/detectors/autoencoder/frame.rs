//! Between rows and what the network works on: centred inputs, and outputs from 0 to 1.

use crate::numeric::rows::{Rows, each_row};
use crate::numeric::stats::{column_means, column_variances};
use serde::{Deserialize, Serialize};

/// A far row's inputs stop here, well short of overflowing single precision.
const FARTHEST: f64 = 1e6;
/// The outputs reach this share of a column's range beyond it, so that its ends can be rebuilt.
const ROOM: f64 = 0.1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    mean: Vec<f64>,
    unit: f64,
    /// The offsets from the mean that the outputs 0 and 1 stand for.
    bounds: Vec<[f64; 2]>,
}

impl Frame {
    pub fn of_pixels(rows: &Rows) -> Self {
        let mean = column_means(rows);
        Self { bounds: mean.iter().map(|mean| [-mean, 1.0 - mean]).collect(), mean, unit: 1.0 }
    }

    pub fn of_numbers(rows: &Rows) -> Self {
        let mean = column_means(rows);
        let variance = column_variances(rows, &mean).iter().sum::<f64>() / mean.len() as f64;
        let mut bounds = vec![[0.0f64; 2]; mean.len()];
        for block in rows.float_blocks() {
            for row in each_row(&block) {
                for (([low, high], value), mean) in bounds.iter_mut().zip(row).zip(&mean) {
                    (*low, *high) = (low.min(value - mean), high.max(value - mean));
                }
            }
        }
        let widened =
            |&[low, high]: &[f64; 2]| [low - ROOM * (high - low), high + ROOM * (high - low)];
        let unit = if variance > 0.0 { variance.sqrt() } else { 1.0 };
        Self { bounds: bounds.iter().map(widened).collect(), mean, unit }
    }

    /// `change(offset from the mean, bounds)` for each cell.
    fn map(&self, rows: &Rows, change: impl Fn(f64, [f64; 2]) -> f64) -> Vec<f32> {
        let mut cells = Vec::with_capacity(rows.count() * rows.columns());
        for row in each_row(&rows.floats()) {
            let columns = row.iter().zip(&self.mean).zip(&self.bounds);
            cells.extend(
                columns.map(|((value, mean), &bounds)| change(value - mean, bounds) as f32),
            );
        }
        cells
    }

    pub fn inputs(&self, rows: &Rows) -> Vec<f32> {
        self.map(rows, |offset, _| (offset / self.unit).clamp(-FARTHEST, FARTHEST))
    }

    pub fn targets(&self, rows: &Rows) -> Vec<f32> {
        self.map(
            rows,
            |offset, [low, high]| if high > low { (offset - low) / (high - low) } else { 0.5 },
        )
    }

    /// The outputs that rebuild the mean row.
    pub fn mean_targets(&self) -> impl Iterator<Item = f64> {
        self.bounds.iter().map(|&[low, high]| if high > low { -low / (high - low) } else { 0.5 })
    }

    /// The row, less what the outputs rebuild.
    pub fn residuals(&self, row: &[f64], outputs: &[f32]) -> impl Iterator<Item = f64> {
        let columns = row.iter().zip(&self.mean).zip(&self.bounds).zip(outputs);
        columns.map(|(((value, mean), [low, high]), &output)| {
            value - mean - (low + f64::from(output) * (high - low))
        })
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.mean.len() == columns && self.bounds.len() == columns
    }
}
