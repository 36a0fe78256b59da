//! Standard scaling: each column to mean 0 and variance 1.

use crate::numeric::rows::{Matrix, Rows, map_cells};
use crate::numeric::stats::{column_means, column_variances};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scaler {
    pub mean: Vec<f64>,
    /// The population standard deviation, or 1 for a constant column, as in scikit-learn.
    pub deviation: Vec<f64>,
}

impl Scaler {
    pub fn fit(rows: &Rows) -> Self {
        let mean = column_means(rows);
        let deviation = |variance: f64| if variance > 0.0 { variance.sqrt() } else { 1.0 };
        Self { deviation: column_variances(rows, &mean).into_iter().map(deviation).collect(), mean }
    }

    /// Fits on `part` of `all`. A column that varies only outside it takes its unit from them all.
    pub fn fit_part(part: &Rows, all: &Rows) -> Self {
        let (mut scaler, varying) = (Self::fit(part), part.varying_columns());
        if varying.len() < part.columns() {
            let mut deviation = Self::fit(all).deviation;
            varying.into_iter().for_each(|column| deviation[column] = scaler.deviation[column]);
            scaler.deviation = deviation;
        }
        scaler
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.mean.len() == columns && self.deviation.len() == columns
    }

    #[inline]
    pub fn scale(&self, column: usize, value: f64) -> f64 {
        (value - self.mean[column]) / self.deviation[column]
    }

    pub fn restore(&self, column: usize, scaled: f64) -> f64 {
        scaled * self.deviation[column] + self.mean[column]
    }

    pub fn apply(&self, rows: &Rows) -> Matrix {
        map_cells(&rows.floats(), |column, value| self.scale(column, value))
    }
}
