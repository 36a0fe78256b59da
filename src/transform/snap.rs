//! Rounding is no variation. In a column that is mostly one value, such as 0.3, a value that
//! differs from it only in the last bits, such as 0.1 + 0.2, becomes that value. Scaling would
//! otherwise make it the oddest in the column.

use crate::numeric::rows::{Matrix, Rows};
use crate::numeric::stats::sorted;
use serde::{Deserialize, Serialize};

/// Allows for the error of a few operations.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// Rows that vote on a column's usual value.
const VOTERS: usize = 9;

/// Columns, each with its usual value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snap(Vec<(usize, f64)>);

fn rounds_to(usual: f64, value: f64) -> bool {
    (value - usual).abs() <= ROUNDING * usual.abs()
}

impl Snap {
    /// `None` if no column is mostly one value.
    pub fn find(rows: &Rows) -> Option<Self> {
        let Rows::Floats(values) = rows else {
            return None;
        };
        let voters = VOTERS.min(values.nrows());
        let usual_value = |column: usize| {
            let votes: Vec<f64> = (0..voters)
                .map(|voter| values[[voter * values.nrows() / voters, column]])
                .collect();
            let median = sorted(&votes)[voters / 2];
            let agreeing = votes.iter().filter(|&&vote| rounds_to(median, vote)).count();
            (median != 0.0 && 2 * agreeing > voters).then_some((column, median))
        };
        let found: Vec<_> = (0..values.ncols()).filter_map(usual_value).collect();
        (!found.is_empty()).then_some(Self(found))
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.0.iter().all(|&(column, _)| column < columns)
    }

    pub fn apply(&self, rows: &Rows) -> Matrix {
        let mut values = rows.floats();
        for mut row in values.rows_mut() {
            for &(column, usual) in &self.0 {
                if rounds_to(usual, row[column]) {
                    row[column] = usual;
                }
            }
        }
        values
    }
}
