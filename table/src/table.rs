//! From records to a table of cells and numbers, with a note for everything that was set aside.

use crate::cell::{Decimal, hours, is_missing, is_number};
use crate::choices::Choices;
use crate::column::{Column, Kind, classify, results_among};
use crate::error::Error;
use crate::layout::Layout;
use crate::note::{Note, StrayCell};
use crate::records::Records;
use crate::totals;
use std::borrow::Cow;
use std::collections::HashSet;
use wide::f64x8;

const LISTED_LINES: usize = 8;

pub struct Table {
    pub columns: Vec<Column>,
    pub notes: Vec<Note>,
    /// The workbook's sheet that this is, and all of them.
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    pub(crate) separator: u8,
    pub(crate) decimal: Decimal,
    pub(crate) records: Records,
    pub(crate) header: Option<usize>,
    /// R leaves the column of row names out of the header.
    pub(crate) lacks_first_name: bool,
    /// Which record each row of data is.
    pub(crate) data_records: Vec<usize>,
    /// One list for each column, NaN where a cell holds no number.
    pub(crate) values: Vec<Vec<f64>>,
}

impl Table {
    pub(crate) fn new(records: Records, separator: u8, choices: &Choices) -> Result<Self, Error> {
        let mut layout = Layout::of(&records, choices)?;
        let mut table = Self {
            columns: Vec::new(),
            notes: Vec::new(),
            sheet: None,
            sheets: Vec::new(),
            separator,
            decimal: Decimal::Point,
            records,
            header: layout.header,
            lacks_first_name: false,
            data_records: std::mem::take(&mut layout.data),
            values: Vec::new(),
        };
        table.name_columns(&layout);
        table.read_numbers(choices.decimal)?;
        table.drop_totals(choices)?;
        table.classify_columns(layout.width);
        table.note_lines(&layout, choices);
        table.note_columns();
        Ok(table)
    }

    /// Refuses a table in which no row could stand out.
    pub fn check_rankable(&self) -> Result<(), Error> {
        if self.columns.iter().all(|column| column.numbers == 0) {
            return Err(Error::OnlyText);
        }
        if self.rows() == 1 { Err(Error::OneRow) } else { Ok(()) }
    }

    pub fn rows(&self) -> usize {
        self.data_records.len()
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.records.cell(self.data_records[row], column)
    }

    /// The row's line in the file, from 1.
    pub fn line(&self, row: usize) -> u32 {
        self.records.lines[self.data_records[row]]
    }

    /// The columns that are used by default.
    pub fn used(&self) -> Vec<usize> {
        (0..self.columns.len())
            .filter(|&column| self.columns[column].kind == Kind::Number)
            .collect()
    }

    /// The chosen columns, row by row, with NaN for missing cells.
    pub fn numbers(&self, columns: &[usize]) -> Vec<f64> {
        self.numbers_and_codes(columns, &[])
    }

    /// The records that are neither the header nor data.
    pub(crate) fn set_aside(&self) -> impl Iterator<Item = usize> {
        let mut data = self.data_records.iter().copied().peekable();
        (0..self.records.len())
            .filter(move |record| data.next_if_eq(record).is_none() && Some(*record) != self.header)
    }

    fn name_columns(&mut self, layout: &Layout) {
        let width = self
            .data_records
            .iter()
            .map(|&record| self.records.width(record))
            .fold(layout.width, usize::max);
        self.lacks_first_name = layout.header.is_some_and(|header| {
            let one_more =
                |&record: &usize| self.records.width(record) == self.records.width(header) + 1;
            let counted = |(row, &record): (usize, &usize)| {
                self.records.cell(record, 0).parse() == Ok(row + 1)
            };
            let mut names = HashSet::new();
            let named = |&record: &usize| {
                let name = self.records.cell(record, 0);
                !is_number(name) && names.insert(name)
            };
            self.data_records.iter().all(one_more)
                && (self.data_records.iter().enumerate().all(counted)
                    || self.data_records.iter().all(named))
        });
        for column in 0..width {
            let given = layout
                .header
                .zip(column.checked_sub(self.lacks_first_name.into()))
                .map(|(header, at)| self.records.cell(header, at));
            self.columns.push(Column {
                name: given.map_or_else(
                    || if layout.header.is_some() { String::new() } else { unnamed(column) },
                    String::from,
                ),
                kind: Kind::Number,
                numbers: 0,
            });
        }
    }

    /// Rows that the caller leaves out go last, so that a total still sums them.
    fn drop_totals(&mut self, choices: &Choices) -> Result<(), Error> {
        let [keep, leave_out] = [&choices.keep, &choices.leave_out].map(HashSet::<&u32>::from_iter);
        let mut is_data = totals::parts(&self.values, self.rows());
        for (row, is_data) in is_data.iter_mut().enumerate() {
            *is_data = (*is_data || keep.contains(&self.line(row)))
                && !leave_out.contains(&self.line(row));
        }
        if is_data.contains(&false) {
            self.data_records = totals::retained(&self.data_records, &is_data);
            self.values.iter_mut().for_each(|column| *column = totals::retained(column, &is_data));
        }
        if self.rows() == 0 { Err(Error::Empty) } else { Ok(()) }
    }

    /// Takes a column of times of day, or of durations, as hours.
    fn read_clocks(&mut self, column: usize) -> bool {
        let cells = (0..self.rows()).map(|row| self.cell(row, column));
        let mut filled = cells.clone().filter(|cell| !is_missing(cell)).peekable();
        let has_clocks = filled.peek().is_some() && filled.all(|cell| hours(cell).is_some());
        if has_clocks {
            self.values[column] = cells.map(|cell| hours(cell).unwrap_or(f64::NAN)).collect();
        }
        has_clocks
    }

    fn classify_columns(&mut self, width: usize) {
        for index in 0..self.columns.len() {
            let has_clocks = self.read_clocks(index);
            let mut numbers = Cow::from(&self.values[index]);
            if has_gaps(&numbers) {
                numbers.to_mut().retain(|value| !value.is_nan());
            }
            let cells = (0..self.rows()).map(|row| self.cell(row, index));
            let leads = index == 0
                && self.values[1..].iter().any(|values| values.iter().any(|v| !v.is_nan()));
            let mut kind = classify(&self.columns[index].name, cells, &numbers, self.rows(), leads);
            // Past a day, they can only be durations.
            if has_clocks && numbers.iter().all(|&hours| hours <= 24.0) {
                kind = Kind::Date;
            }
            let column = &mut self.columns[index];
            (column.kind, column.numbers) =
                (if index < width { kind } else { Kind::Extra }, numbers.len());
            if column.name.is_empty() {
                column.name = unnamed(index);
            }
        }
        for index in results_among(&self.columns) {
            self.columns[index].kind = Kind::Result;
        }
    }

    fn note_lines(&mut self, layout: &Layout, choices: &Choices) {
        let line = |record: usize| self.records.lines[record];
        let leave_out: HashSet<&u32> = choices.leave_out.iter().collect();
        let (chosen, skipped): (Vec<u32>, Vec<u32>) =
            self.set_aside().map(line).partition(|line| leave_out.contains(line));
        if let Some((lines, more)) = first_few(skipped.into_iter()) {
            self.notes.push(Note::SkippedLines { lines, more });
        }
        if let Some((lines, more)) = first_few(chosen.into_iter()) {
            self.notes.push(Note::LeftOutLines { lines, more });
        }
        let long = self
            .data_records
            .iter()
            .copied()
            .filter(|&record| self.records.width(record) > layout.width);
        if let Some((lines, more)) = first_few(long.map(line)) {
            self.notes.push(Note::LongLines { lines, more });
        }
        if let Some((lines, more)) = first_few(self.records.joined.iter().copied().map(line)) {
            self.notes.push(Note::JoinedLines { lines, more });
        }
        if layout.header.is_none() {
            self.notes.push(Note::NoHeader {});
        }
    }

    fn note_columns(&mut self) {
        for (index, Column { name, kind, numbers }) in self.columns.iter().enumerate() {
            if *kind != Kind::Number {
                self.notes.push(Note::LeftOut { column: name.clone(), kind: *kind });
            } else if *numbers < self.rows() {
                let stray = |&row: &usize| {
                    self.values[index][row].is_nan() && !is_missing(self.cell(row, index))
                };
                let example = (0..self.rows()).find(stray).map(|row| StrayCell {
                    value: self.cell(row, index).into(),
                    line: self.line(row),
                });
                let count = self.rows() - numbers;
                self.notes.push(Note::MissingNumbers { column: name.clone(), count, example });
            }
        }
    }
}

/// A sum is quicker than a search, and no cell is infinite.
#[inline(never)]
fn has_gaps(values: &[f64]) -> bool {
    let eights = values.as_chunks::<8>();
    let sums = eights.0.iter().fold(f64x8::ZERO, |sums, &eight| sums + f64x8::from_array(eight));
    sums.reduce_add().is_nan() || eights.1.iter().any(|value| value.is_nan())
}

/// The lines that a note lists, and how many more there are. `None` if there are no lines.
fn first_few(mut lines: impl Iterator<Item = u32>) -> Option<(Vec<u32>, usize)> {
    let listed: Vec<u32> = lines.by_ref().take(LISTED_LINES).collect();
    (!listed.is_empty()).then(|| (listed, lines.count()))
}

pub(crate) fn unnamed(column: usize) -> String {
    format!("column {}", column + 1)
}
