//! Finds the rows that sum the others, whatever it is called.

use std::cell::LazyCell;
use std::ops::Range;
use wide::f64x8;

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

#[inline(never)]
fn sum_of(cells: &[f64]) -> f64 {
    let add = |sum: f64x8, &eight: &[f64; 8]| {
        let eight = f64x8::from_array(eight);
        sum + (eight & eight.simd_eq(eight))
    };
    let (eights, rest) = cells.as_chunks();
    let rest = rest.iter().filter(|cell| !cell.is_nan());
    eights.iter().fold(f64x8::ZERO, add).reduce_add() + rest.sum::<f64>()
}

fn is_sum(total: f64, parts: &[f64], sum: f64) -> bool {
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

/// The rows that are left without a total at the top, or one at the bottom with any notes under it.
fn rows_within(columns: &[Vec<f64>], rows: usize) -> Range<usize> {
    let last = (0..rows).rfind(|&row| columns.iter().any(|column| !column[row].is_nan()));
    let Some(last) = last.filter(|&last| last > 0) else {
        return 0..rows;
    };
    // Each guess sums the same rows between the two ends.
    let between = Vec::from_iter(
        columns.iter().map(|column| LazyCell::new(move || sum_of(&column[1..last]))),
    );
    // Other columns of a total may hold averages, so half of its numbers are enough.
    let is_total = |row: usize, other_end: Option<usize>| {
        let parts = usize::from(other_end != Some(0))..last + usize::from(other_end == Some(last));
        let filled = || columns.iter().zip(&between).filter(|(column, _)| !column[row].is_nan());
        let mut misses = filled().filter(|&(column, between)| {
            let sum = **between + other_end.map_or(0.0, |end| sum_of(&column[end..=end]));
            !is_sum(column[row], &column[parts.clone()], sum)
        });
        filled().count() > 0 && misses.nth(filled().count() / 2).is_none()
    };
    if is_total(last, Some(0)) {
        0..last
    } else if is_total(0, Some(last)) {
        1..rows
    } else if is_total(0, None) && is_total(last, None) {
        1..last
    } else {
        0..rows
    }
}

/// Adds some of a column's cells to `sum`. Each row's tally counts its numbers, and those that
/// match the sum above them.
#[inline(never)]
fn add_cells(cells: &[f64], mut sum: f64, tallies: &mut [[usize; 2]]) -> f64 {
    for (&value, [filled, summed]) in cells.iter().zip(tallies) {
        if !value.is_nan() {
            *filled += 1;
            if matches(value, sum) && sum != 0.0 {
                *summed += 1;
            }
            sum += value;
        }
    }
    sum
}

/// The first row that sums the run of rows from `start`. A table's first run has two rows or more.
fn next_subtotal(columns: &[Vec<f64>], start: usize, end: usize) -> Option<usize> {
    let (mut sums, mut from) = (vec![0.0; columns.len()], start);
    while from < end {
        // Columns are read in stretches, which grow so that a short run wastes little.
        let stretch = from..end.min(2 * from - start + 4);
        let mut tallies = vec![[0; 2]; stretch.len()];
        for (column, sum) in columns.iter().zip(&mut sums) {
            *sum = add_cells(&column[stretch.clone()], *sum, &mut tallies);
        }
        from = stretch.end;
        let is_subtotal = |&(row, [filled, summed]): &(usize, [usize; 2])| {
            row >= 2 && summed > 0 && 2 * summed >= filled
        };
        if let Some((row, _)) = stretch.zip(tallies).find(is_subtotal) {
            return Some(row);
        }
    }
    None
}

/// Rows that each sum the run of rows above them. They count only if there are several, and their
/// runs make up the whole table but for a grand total, which chance does not bring about.
fn subtotals(columns: &[Vec<f64>], rows: usize) -> Vec<usize> {
    let (mut found, mut start, mut long_runs) = (Vec::new(), 0, 0);
    let reach = |start: usize| start + LONGEST_RUN + 2;
    while let Some(row) = next_subtotal(columns, start, rows.min(reach(start))) {
        long_runs += usize::from(row - start > 1);
        found.push(row);
        start = row + 1;
    }
    if reach(start) <= rows {
        return Vec::new();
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
