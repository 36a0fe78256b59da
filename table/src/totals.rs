//! Finds the rows that sum the others, whatever it is called.

use std::ops::Range;

/// With fewer rows than this, a sum can be chance.
const FEWEST_PARTS: usize = 4;
/// No subtotal is looked for beyond this many rows.
const LONGEST_RUN: usize = 5_000;
/// Parts that were rounded to cents can miss their total by a little.
const ROUNDING: f64 = 0.0101;

fn matches(total: f64, sum: f64) -> bool {
    let miss = (total - sum).abs() - 1e-9 * sum.abs();
    miss <= ROUNDING && (miss <= 0.0 || sum.abs() > 100.0 && sum.fract() != 0.0)
}

fn is_sum(total: f64, parts: &[f64]) -> bool {
    let sum = parts
        .iter()
        .fold(0.0, |sum: f64, part| sum.algebraic_add(if part.is_nan() { 0.0 } else { *part }));
    if !matches(total, sum) {
        return false;
    }
    let parts = || parts.iter().copied().filter(|part| !part.is_nan() && *part != 0.0);
    let largest = parts().map(f64::abs).fold(0.0, f64::max);
    // Values that cancel can sum to an ordinary one.
    let may_cancel = parts().any(|part| part > 0.0) && parts().any(|part| part < 0.0);
    let is_beyond =
        if may_cancel { sum.abs() > 1.5 * largest } else { !matches(largest, sum.abs()) };
    parts().count() >= FEWEST_PARTS && is_beyond
}

/// Other columns of a total may hold averages, so half of its numbers are enough.
fn is_total(columns: &[Vec<f64>], row: usize, parts: Range<usize>) -> bool {
    let filled = || columns.iter().filter(|column| !column[row].is_nan());
    let mut misses = filled().filter(|column| !is_sum(column[row], &column[parts.clone()]));
    filled().count() > 0 && misses.nth(filled().count() / 2).is_none()
}

/// The rows that are left without a total at the top, or one at the bottom with any notes under it.
fn rows_within(columns: &[Vec<f64>], rows: usize) -> Range<usize> {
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

/// Counts the row's numbers, and those that match the sums so far.
#[inline(never)]
fn add_row(columns: &[Vec<f64>], row: usize, sums: &mut [f64]) -> [usize; 2] {
    let (mut filled, mut summed) = (0, 0);
    for (value, sum) in columns.iter().map(|column| column[row]).zip(sums) {
        if !value.is_nan() {
            filled += 1;
            summed += usize::from(matches(value, *sum) && *sum != 0.0);
            *sum += value;
        }
    }
    [filled, summed]
}

/// Rows that each sum the run of rows above them. They count only if there are several, and their
/// runs make up the whole table but for a grand total, which chance does not bring about.
fn subtotals(columns: &[Vec<f64>], rows: usize) -> Vec<usize> {
    let (mut found, mut start, mut long_runs) = (Vec::new(), 0, 0);
    let mut sums = vec![0.0; columns.len()];
    for row in 0..rows {
        let [filled, summed] = add_row(columns, row, &mut sums);
        if summed > 0 && 2 * summed >= filled && (row - start > 1 || !found.is_empty()) {
            long_runs += usize::from(row - start > 1);
            found.push(row);
            sums.fill(0.0);
            start = row + 1;
        } else if row - start > LONGEST_RUN {
            return Vec::new();
        }
    }
    let left_over = (start..rows).filter(|&row| columns.iter().any(|column| !column[row].is_nan()));
    let is_pattern = long_runs >= 2 && 2 * long_runs > found.len() && left_over.count() <= 1;
    if is_pattern { found } else { Vec::new() }
}

pub fn retained<T: Copy>(values: &[T], is_kept: &[bool]) -> Vec<T> {
    values.iter().zip(is_kept).filter_map(|(&value, &is_kept)| is_kept.then_some(value)).collect()
}

/// For each row, whether it is a part, and no total or subtotal.
pub fn parts(columns: &[Vec<f64>], rows: usize) -> Vec<bool> {
    let mut is_part = vec![true; rows];
    let subtotals = subtotals(columns, rows);
    subtotals.iter().for_each(|&row| is_part[row] = false);
    let within = if subtotals.is_empty() {
        rows_within(columns, rows)
    } else {
        let rest: Vec<_> = columns.iter().map(|column| retained(column, &is_part)).collect();
        rows_within(&rest, rows - subtotals.len())
    };
    let rest = is_part.iter_mut().filter(|is_part| **is_part);
    rest.enumerate().for_each(|(place, is_part)| *is_part = within.contains(&place));
    is_part
}
