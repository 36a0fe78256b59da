//! Columns whose values repeat, as codes.

use crate::column::Kind;
use crate::table::Table;
use std::collections::{HashMap, HashSet};

/// With more different values than this, a column names things and does not sort them.
const MOST_CATEGORIES: usize = 2_000;
const BLOCK_ROWS: usize = 64;

impl Table {
    /// Whether each value is written once, above the blank rows that it stands for, as merged cells are.
    fn is_outlined(&self, column: usize) -> bool {
        let mut seen = HashSet::new();
        let is_filled = |row: usize| !self.cell(row, column).is_empty();
        is_filled(0)
            && (0..self.rows()).filter(|&row| is_filled(row)).all(|row| {
                row + 1 < self.rows() && !is_filled(row + 1) && seen.insert(self.cell(row, column))
            })
            && seen.len() > 1
    }

    /// The row's cell or, in a column of merged cells, the one that it is merged with.
    pub fn merged_cell(&self, row: usize, column: usize) -> &str {
        let is_merged = self.cell(row, column).is_empty() && self.is_outlined(column);
        let mut above = (0..=row).rev().map(|row| self.cell(row, column));
        above.find(|cell| !is_merged || !cell.is_empty()).unwrap_or_default()
    }

    /// Each row's category, numbered as they first occur, whatever the letter case. NaN is missing.
    /// `None` if there are more than `most`.
    fn codes(&self, column: usize, most: usize) -> Option<Vec<f64>> {
        let mut by_label = HashMap::from([(String::new(), f64::NAN)]);
        let mut by_cell: HashMap<&str, f64> = HashMap::new();
        let is_outlined = self.is_outlined(column);
        let mut above = f64::NAN;
        let code = |row| {
            if is_outlined && self.cell(row, column).is_empty() {
                return Some(above);
            }
            let code = *by_cell.entry(self.cell(row, column)).or_insert_with(|| {
                let next = (by_label.len() - 1) as f64;
                *by_label.entry(self.label(row, column)).or_insert(next)
            });
            above = code;
            (by_label.len() - 1 <= most).then_some(code)
        };
        (0..self.rows()).map(code).collect()
    }

    /// The columns that are used as categories by default: text and identifiers that repeat.
    pub fn categories(&self) -> Vec<usize> {
        let repeats = |codes: Vec<f64>| {
            let filled = codes.iter().filter(|code| !code.is_nan());
            let kinds = filled.clone().fold(0, |kinds, &code| kinds.max(code as usize + 1));
            kinds > 1 && 3 * kinds <= filled.count()
        };
        let is_category = |&column: &usize| {
            matches!(self.columns[column].kind, Kind::Text | Kind::Identifier)
                && self.codes(column, MOST_CATEGORIES).is_some_and(repeats)
        };
        (0..self.columns.len()).filter(is_category).collect()
    }

    /// The `count` commonest values of a column, as first written, with how many rows have each.
    pub fn commonest(&self, column: usize, count: usize) -> Vec<(&str, usize)> {
        let mut tally: Vec<(&str, usize)> = Vec::new();
        let codes = self.codes(column, usize::MAX).unwrap_or_default();
        for (row, code) in codes.into_iter().enumerate().filter(|(_, code)| !code.is_nan()) {
            if code as usize == tally.len() {
                tally.push((self.cell(row, column), 0));
            }
            tally[code as usize].1 += 1;
        }
        tally.sort_by_key(|&(_, rows)| std::cmp::Reverse(rows));
        tally.truncate(count);
        tally
    }

    /// Row by row, the numbers of `numeric` and then the codes of `categories`.
    pub fn numbers_and_codes(&self, numeric: &[usize], categories: &[usize]) -> Vec<f64> {
        let mut cells = Vec::with_capacity(self.rows() * (numeric.len() + categories.len()));
        self.visit_numbers(numeric, categories, &mut |block| cells.extend_from_slice(block));
        cells
    }

    /// Gives [`Self::numbers_and_codes`] a block of rows at a time.
    pub(crate) fn visit_numbers(
        &self,
        numeric: &[usize],
        categories: &[usize],
        visit: &mut dyn FnMut(&[f64]),
    ) {
        let codes: Vec<_> =
            categories.iter().filter_map(|&column| self.codes(column, usize::MAX)).collect();
        let columns: Vec<&Vec<f64>> =
            numeric.iter().map(|&column| &self.values[column]).chain(&codes).collect();
        let mut block = vec![0.0; BLOCK_ROWS * columns.len()];
        // Many columns, read a cell from each in turn, would push one another out of the cache.
        for first in (0..self.rows()).step_by(BLOCK_ROWS) {
            for (place, column) in columns.iter().enumerate() {
                for (row, &value) in block.chunks_exact_mut(columns.len()).zip(&column[first..]) {
                    row[place] = value;
                }
            }
            visit(&block[..BLOCK_ROWS.min(self.rows() - first) * columns.len()]);
        }
    }
}
