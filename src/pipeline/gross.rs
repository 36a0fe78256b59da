//! Finds the few rows with a cell so far out that it would decide a fit by itself.
//!
//! A cell is gross when it lies beyond its column's central 90% by more than 1.5 times that range:
//! about 6.6 standard deviations in a Gaussian column. A cluster of more than 5% of the rows
//! widens the range, and so is never gross.

use crate::numeric::rows::{Rows, cells};
use crate::numeric::stats::{indices_where, nth_least, range};

const REACH: f64 = 1.5;
/// The range of a handful of values is uncertain, so a cell must lie much farther out.
const REACH_AMONG_FEW: f64 = 10.0;
const FEWEST_ROWS: usize = 5;
/// One value in this many is trimmed from each end of a column.
const TRIMMED: usize = 20;
/// At most one row in this many is gross, or one row among fewer.
const MOST: usize = 10;
/// Rows that are enough to place the central range.
const SAMPLED: usize = 400;

/// The range of `values` without the `trimmed` lowest and highest.
fn trimmed_range(mut values: Vec<f64>, trimmed: usize) -> [f64; 2] {
    let last = values.len() - 1;
    [trimmed, last - trimmed].map(|rank| nth_least(&mut values, rank))
}

/// Ascending.
#[inline(never)]
pub fn gross_rows(rows: &Rows) -> Vec<usize> {
    let (count, width) = (rows.count(), rows.columns());
    if count < FEWEST_ROWS {
        return Vec::new();
    }
    let values = rows.floats();
    let cells = cells(&values);
    // A golden-ratio stride falls in step with no period that the rows may have.
    let spread_out =
        |index: usize| ((index as f64 * 0.618_033_988_75).fract() * count as f64) as usize;
    let sample: Vec<usize> = if count <= SAMPLED {
        (0..count).collect()
    } else {
        (0..SAMPLED).map(spread_out).collect()
    };
    let central_range = |column: usize| {
        let sampled = sample.iter().map(|row| cells[row * width + column]).collect();
        let [low, high] = trimmed_range(sampled, sample.len().div_ceil(TRIMMED));
        // In a column that is nearly all one value, only a cell that stands alone can be gross.
        if low < high { [low, high] } else { trimmed_range(values.column(column).to_vec(), 1) }
    };
    let (middles, per_range): (Vec<f64>, Vec<f64>) = (0..width)
        .map(central_range)
        .map(|[low, high]| (low + (high - low) / 2.0, (1.0 / (high - low)).min(f64::MAX)))
        .unzip();

    let distances = rows.map_rows(|row| {
        let cells = row.iter().zip(&middles).zip(&per_range);
        range(cells.map(|((value, middle), per_range)| (value - middle).abs() * per_range))[1]
    });
    let reach = if count < MOST { REACH_AMONG_FEW } else { REACH };
    let most = (count / MOST).max(1);
    let mut gross = indices_where(count, |row| distances[row] > 0.5 + reach);
    if gross.len() > most {
        let [_, edge] = trimmed_range(distances.clone(), most);
        gross.retain(|&row| distances[row] > edge);
    }
    gross
}
