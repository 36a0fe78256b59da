//! Between rows and what the network works on: centred inputs, and outputs from 0 to 1.

use crate::numeric::rows::{Matrix, Rows, each_row};
use crate::numeric::stats::{column_means, column_variances, range};
use serde::{Deserialize, Serialize};

/// A far row's inputs stop here, well short of overflowing single precision.
const FARTHEST: f64 = 1e6;
/// The outputs reach this share of a column's range beyond it, so that its ends can be rebuilt.
const ROOM: f64 = 0.1;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Unit {
    column: usize,
    /// The offset from the mean that an output of 0 stands for, and what an output of 1 adds.
    low: f64,
    span: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    mean: Vec<f64>,
    scale: f64,
    /// The network has nothing to learn of a constant column, such as a pixel that is always blank.
    units: Vec<Unit>,
}

/// At least one, since a network needs an input.
fn learned_columns(rows: &Rows) -> Vec<usize> {
    Some(rows.varying_columns()).filter(|columns| !columns.is_empty()).unwrap_or(vec![0])
}

impl Unit {
    fn target(&self, offset: f64) -> f64 {
        if self.span > 0.0 { (offset - self.low) / self.span } else { 0.5 }
    }
}

impl Frame {
    pub fn of_pixels(rows: &Rows) -> Self {
        let mean = column_means(rows);
        let unit = |column: usize| Unit { column, low: -mean[column], span: 1.0 };
        Self { units: learned_columns(rows).into_iter().map(unit).collect(), mean, scale: 1.0 }
    }

    pub fn of_numbers(rows: &Rows) -> Self {
        let mean = column_means(rows);
        let variance = column_variances(rows, &mean).iter().sum::<f64>() / mean.len() as f64;
        let unit = |column: usize| {
            let [low, high] =
                range((0..rows.count()).map(|row| rows.cell(row, column) - mean[column]));
            Unit { column, low: low - ROOM * (high - low), span: (1.0 + 2.0 * ROOM) * (high - low) }
        };
        let scale = if variance > 0.0 { variance.sqrt().recip() } else { 1.0 };
        Self { units: learned_columns(rows).into_iter().map(unit).collect(), mean, scale }
    }

    /// How many inputs and outputs the network has.
    pub fn width(&self) -> usize {
        self.units.len()
    }

    /// `change(unit, offset from the mean)` for each row and unit.
    fn map(&self, rows: &Matrix, change: impl Fn(&Unit, f64) -> f64) -> Vec<f32> {
        let mut cells = Vec::with_capacity(rows.nrows() * self.width());
        for row in each_row(rows) {
            cells.extend(
                self.units
                    .iter()
                    .map(|unit| change(unit, row[unit.column] - self.mean[unit.column]) as f32),
            );
        }
        cells
    }

    pub fn inputs(&self, rows: &Matrix) -> Vec<f32> {
        self.map(rows, |_, offset| (offset * self.scale).clamp(-FARTHEST, FARTHEST))
    }

    pub fn targets(&self, rows: &Matrix) -> Vec<f32> {
        self.map(rows, Unit::target)
    }

    /// The outputs that rebuild the mean row.
    pub fn mean_targets(&self) -> impl Iterator<Item = f64> {
        self.units.iter().map(|unit| unit.target(0.0))
    }

    /// The row, less what the outputs rebuild.
    pub fn residuals(&self, row: &[f64], outputs: &[f32]) -> Vec<f64> {
        let mut residuals: Vec<f64> =
            row.iter().zip(&self.mean).map(|(value, mean)| value - mean).collect();
        for (unit, &output) in self.units.iter().zip(outputs) {
            residuals[unit.column] -= unit.low + f64::from(output) * unit.span;
        }
        residuals
    }

    pub fn rebuild(&self, outputs: &[f32]) -> Vec<f64> {
        let residuals = self.residuals(&vec![0.0; self.mean.len()], outputs);
        residuals.into_iter().map(|residual| -residual).collect()
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.mean.len() == columns && self.units.iter().all(|unit| unit.column < columns)
    }
}
