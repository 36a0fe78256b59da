//! Finds a row that sums the others, whatever it is called.

use std::ops::Range;

/// With fewer rows than this, a sum can be chance.
const FEWEST_PARTS: usize = 4;
/// Parts that were rounded to cents can miss their total by a little.
const ROUNDING: f64 = 0.0101;

fn is_sum(total: f64, parts: &[f64]) -> bool {
    let parts = || parts.iter().copied().filter(|part| !part.is_nan() && *part != 0.0);
    let sum: f64 = parts().sum();
    let largest = parts().map(f64::abs).fold(0.0, f64::max);
    let slack = if sum.abs() > 100.0 && sum.fract() != 0.0 { ROUNDING } else { 0.0 };
    // Values that cancel can sum to an ordinary one.
    parts().count() >= FEWEST_PARTS
        && sum.abs() > 1.5 * largest
        && (total - sum).abs() <= slack + 1e-9 * sum.abs()
}

/// Other columns of a total may hold averages, so half of its numbers are enough.
fn is_total(columns: &[Vec<f64>], row: usize, parts: Range<usize>) -> bool {
    let filled = || columns.iter().filter(|column| !column[row].is_nan());
    let sums = filled().filter(|column| is_sum(column[row], &column[parts.clone()])).count();
    sums > 0 && 2 * sums >= filled().count()
}

/// The rows that are left without a total at the top, or one at the bottom with any notes under it.
pub fn rows_within(columns: &[Vec<f64>], rows: usize) -> Range<usize> {
    let last = (0..rows).rfind(|&row| columns.iter().any(|column| !column[row].is_nan()));
    let Some(last) = last.filter(|&last| last > 0) else {
        return 0..rows;
    };
    if is_total(columns, last, 0..last) {
        0..last
    } else if is_total(columns, 0, 1..rows) {
        1..rows
    } else if is_total(columns, 0, 1..last) && is_total(columns, last, 1..last) {
        1..last
    } else {
        0..rows
    }
}
