//! From bytes to a table of cells and numbers, with a note for everything that was set aside.

use crate::affix::{self, Affix};
use crate::cell::{Decimal, is_missing, is_number, number};
use crate::column::{Column, Kind, classify};
use crate::decimal::{Evidence, agreed};
use crate::error::{Error, Unit};
use crate::layout::Layout;
use crate::note::{Note, StrayCell};
use crate::records::Records;
use crate::{quotes, separator, totals};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;
use std::collections::HashSet;

const MAX_BYTES: usize = 200_000_000;
const LISTED_LINES: usize = 8;

pub struct Table {
    pub columns: Vec<Column>,
    pub notes: Vec<Note>,
    pub(crate) separator: u8,
    pub(crate) decimal: Decimal,
    records: Records,
    /// Which record each row of data is.
    data_records: Vec<usize>,
    /// One list for each column, NaN where a cell holds no number.
    pub(crate) values: Vec<Vec<f64>>,
}

/// Lets a caller refuse a file before loading it.
pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_BYTES as u64 {
        return Err(Error::TooLarge { limit: MAX_BYTES, unit: Unit::Bytes });
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and plain ASCII lines tell it nothing.
    for line in
        bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()).take(500)
    {
        detector.feed(line, false);
    }
    // A Western domain makes Windows-1252 the guess where a few accents are all there is to go on.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}

/// `decimal` settles numbers such as `1,234` that can be read both ways.
pub fn read(bytes: &[u8], decimal: Option<Decimal>) -> Result<Table, Error> {
    check_size(bytes.len() as u64)?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::Workbook);
    }
    let text = decode(bytes);
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.contains('\0') {
        return Err(Error::Binary);
    }
    let tabbed = separator::spaces_as_tabs(text);
    let text = tabbed.as_deref().unwrap_or(text);
    let separator = separator::choose(text)?;
    let records =
        Records::split(&quotes::without_spaces_before(text, separator), separator, usize::MAX)?;
    let last = records.len().checked_sub(1).ok_or(Error::Empty)?;
    let runs_on = records.cells(last).last().is_some_and(|cell| cell.contains('\n'));
    if runs_on && text.matches('"').count() % 2 == 1 {
        return Err(Error::OpenQuote { line: records.lines[last] });
    }
    let mut layout = Layout::of(&records);
    if layout.data.is_empty() {
        return Err(Error::Empty);
    }
    let mut table = Table {
        columns: Vec::new(),
        notes: Vec::new(),
        separator,
        decimal: Decimal::Point,
        records,
        data_records: std::mem::take(&mut layout.data),
        values: Vec::new(),
    };
    table.name_columns(&layout);
    table.read_numbers(decimal)?;
    table.drop_totals();
    table.classify_columns(layout.width);
    table.note_lines(&layout);
    table.note_columns();
    Ok(table)
}

impl Table {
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
        let mut numbers = Vec::with_capacity(self.rows() * columns.len());
        for row in 0..self.rows() {
            numbers.extend(columns.iter().map(|&column| self.values[column][row]));
        }
        numbers
    }

    fn name_columns(&mut self, layout: &Layout) {
        let width = self
            .data_records
            .iter()
            .map(|&record| self.records.width(record))
            .fold(layout.width, usize::max);
        // R leaves the column of row names out of the header.
        let shift = usize::from(layout.header.is_some_and(|header| {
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
        }));
        for column in 0..width {
            let given = layout
                .header
                .zip(column.checked_sub(shift))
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

    fn read_numbers(&mut self, chosen: Option<Decimal>) -> Result<(), Error> {
        let mut evidence = vec![Evidence::default(); self.columns.len()];
        let mut values: Vec<Vec<f64>> =
            evidence.iter().map(|_| Vec::with_capacity(self.rows())).collect();
        let affixes: Vec<_> = (0..self.columns.len())
            .map(|column| Affix::shared_by((0..self.rows()).map(|row| self.cell(row, column))))
            .collect();
        let amount = |row: usize, column: usize| {
            let cell = self.records.cell(self.data_records[row], column);
            affix::amount(cell, affixes[column].as_ref())
        };
        for row in 0..self.rows() {
            for (column, (values, evidence)) in values.iter_mut().zip(&mut evidence).enumerate() {
                values.push(evidence.weigh(row, amount(row, column)).unwrap_or(f64::NAN));
            }
        }
        let shared = chosen.or(agreed(evidence.iter()));
        for (column, (values, evidence)) in values.iter_mut().zip(&evidence).enumerate() {
            let name = &self.columns[column].name;
            let mut decimal = evidence.verdict().or(shared);
            if let (None, Some((row, _))) = (decimal, evidence.doubtful) {
                let value = amount(row, column);
                let guess =
                    evidence.by_separator(self.separator).ok_or_else(|| Error::Ambiguous {
                        column: if name.is_empty() { unnamed(column) } else { name.clone() },
                        value: value.into(),
                        line: self.line(row),
                    })?;
                if let Some(read) = number(value, guess).filter(|_| value.contains(',')) {
                    self.notes.push(Note::GuessedDecimal {
                        column: name.clone(),
                        value: value.into(),
                        number: read,
                    });
                }
                decimal = Some(guess);
            }
            if decimal == Some(Decimal::Comma) {
                self.decimal = Decimal::Comma;
                for (row, value) in values.iter_mut().enumerate() {
                    *value = number(amount(row, column), Decimal::Comma).unwrap_or(f64::NAN);
                }
            }
        }
        self.values = values;
        Ok(())
    }

    fn drop_totals(&mut self) {
        let kept = totals::rows_within(&self.values, self.rows());
        if kept.len() < self.rows() {
            self.data_records = self.data_records[kept.clone()].to_vec();
            self.values.iter_mut().for_each(|column| *column = column[kept.clone()].to_vec());
        }
    }

    fn classify_columns(&mut self, width: usize) {
        for index in 0..self.columns.len() {
            let numbers: Vec<f64> =
                self.values[index].iter().copied().filter(|value| !value.is_nan()).collect();
            let cells = (0..self.rows()).map(|row| self.cell(row, index));
            let leads = index == 0
                && self.values[1..].iter().any(|values| values.iter().any(|v| !v.is_nan()));
            let kind = classify(&self.columns[index].name, cells, &numbers, self.rows(), leads);
            let column = &mut self.columns[index];
            (column.kind, column.numbers) =
                (if index < width { kind } else { Kind::Extra }, numbers.len());
            if column.name.is_empty() {
                column.name = unnamed(index);
            }
        }
    }

    fn note_lines(&mut self, layout: &Layout) {
        let line = |record: usize| self.records.lines[record];
        let skipped = (0..self.records.len())
            .filter(|&r| Some(r) != layout.header && self.data_records.binary_search(&r).is_err());
        if let Some((lines, more)) = first_few(skipped.map(line)) {
            self.notes.push(Note::SkippedLines { lines, more });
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

/// The lines that a note lists, and how many more there are. `None` if there are no lines.
fn first_few(mut lines: impl Iterator<Item = u32>) -> Option<(Vec<u32>, usize)> {
    let listed: Vec<u32> = lines.by_ref().take(LISTED_LINES).collect();
    (!listed.is_empty()).then(|| (listed, lines.count()))
}

fn unnamed(column: usize) -> String {
    format!("column {}", column + 1)
}
