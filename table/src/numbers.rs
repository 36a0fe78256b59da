//! Reads every cell of a table as a number, by its column's decimal mark.

use crate::affix::{self, Affix};
use crate::cell::{Decimal, number};
use crate::decimal::{Evidence, agreed};
use crate::error::Error;
use crate::note::Note;
use crate::plain::{self, Readings, UNSURE};
use crate::records::{Records, Type};
use crate::table::{Table, unnamed};

/// Rows that are read along their text, and then sorted out by column while it is still in the cache.
/// With a power of two, the columns would compete for the same cache lines.
const BLOCK_ROWS: usize = 36;

/// Fills one row of a block.
// Browsers optimise a function only between calls, so each row is a call of its own.
#[inline(never)]
fn read_plain(records: &Records, record: usize, row: usize, block: &mut [[Readings; BLOCK_ROWS]]) {
    let (text, bounds) = (records.bytes(), records.bounds(record));
    for (column, &[start, next]) in block.iter_mut().zip(bounds.array_windows()) {
        column[row] = plain::read(text, start as usize..next as usize - 1);
    }
    block.iter_mut().skip(bounds.len() - 1).for_each(|column| column[row] = [f64::NAN; 2]);
}

/// One column's cells.
struct Cells<'a> {
    records: &'a Records,
    column: usize,
    affix: Option<Affix>,
}

impl Cells<'_> {
    fn text(&self, record: usize) -> &str {
        affix::amount(self.records.cell(record, self.column), self.affix.as_ref())
    }

    /// A workbook's numbers have no decimal mark to doubt.
    fn is_typed(&self, record: usize) -> bool {
        self.records.type_of(record, self.column) == Type::Number
    }

    /// NaN where a cell holds no number.
    #[inline(always)]
    fn value(&self, record: usize, readings: &Readings, decimal: Decimal) -> f64 {
        match readings[decimal as usize] {
            UNSURE => number(self.text(record), decimal).unwrap_or(f64::NAN),
            value => value,
        }
    }

    /// Adds a block's values by the `likely` mark, and weighs them against those by the other.
    #[inline(never)]
    fn add(
        &self,
        records: &[usize],
        block: &[Readings],
        likely: Decimal,
        values: &mut Vec<f64>,
        evidence: &mut Evidence,
    ) {
        let first = values.len();
        values.extend(block[..records.len()].iter().map(|readings| readings[likely as usize]));
        // A sum is quicker than a search, and is finite only if every cell is.
        let are_numbers = values[first..]
            .iter()
            .fold(0.0, |sum: f64, value| sum.algebraic_add(*value))
            .is_finite();
        if are_numbers && evidence.takes_on_trust(likely, records.len()) {
            return;
        }
        let are_unmarked = || block[..records.len()].iter().all(|[point, comma]| point == comma);
        if are_numbers && !self.records.is_typed() && are_unmarked() {
            return evidence.weigh_unmarked(&values[first..]);
        }
        for (row, (&record, readings)) in (first..).zip(records.iter().zip(block)) {
            let value = self.value(record, readings, likely);
            values[row] = value;
            if !self.is_typed(record) && (value.is_nan() || !evidence.takes_on_trust(likely, 1)) {
                let by =
                    |mark| if mark == likely { value } else { self.value(record, readings, mark) };
                evidence.weigh(row, || self.text(record), by(Decimal::Point), by(Decimal::Comma));
            }
        }
    }
}

impl Table {
    pub(crate) fn read_numbers(&mut self, chosen: Option<Decimal>) -> Result<(), Error> {
        let cells_of = |column| {
            let affix = Affix::shared_by((0..self.rows()).map(|row| self.cell(row, column)));
            Cells { records: &self.records, column, affix }
        };
        let columns = Vec::from_iter((0..self.columns.len()).map(cells_of));
        let mut evidence = vec![Evidence::default(); columns.len()];
        let mut values = Vec::from_iter(columns.iter().map(|_| Vec::with_capacity(self.rows())));
        let likely = self.likely_decimal();
        self.each_block(|_, records, block| {
            for (column, cells) in columns.iter().enumerate() {
                cells.add(
                    records,
                    &block[column],
                    likely,
                    &mut values[column],
                    &mut evidence[column],
                );
            }
        });

        let shared = chosen.or(agreed(evidence.iter()));
        let (mut misread, mut guesses, mut has_commas) = (Vec::new(), Vec::new(), false);
        for (cells, evidence) in columns.iter().zip(&evidence) {
            let mut decimal = evidence.verdict().or(shared);
            if let (None, Some((row, _))) = (decimal, evidence.doubtful) {
                let (guess, note) = self.guess_decimal(cells, evidence, row)?;
                guesses.extend(note);
                decimal = Some(guess);
            }
            let decimal = decimal.unwrap_or(Decimal::Point);
            has_commas |= decimal == Decimal::Comma;
            misread.extend((decimal != likely).then_some((cells, decimal)));
        }
        if !misread.is_empty() {
            self.each_block(|first, records, block| {
                for &(cells, decimal) in &misread {
                    let values = values[cells.column][first..].iter_mut();
                    for ((value, &record), readings) in
                        values.zip(records).zip(&block[cells.column])
                    {
                        if !cells.is_typed(record) {
                            *value = cells.value(record, readings, decimal);
                        }
                    }
                }
            });
        }
        self.decimal = if has_commas { Decimal::Comma } else { Decimal::Point };
        self.notes.extend(guesses);
        self.values = values;
        Ok(())
    }

    /// A guess from the first rows. A wrong one only costs a second reading.
    fn likely_decimal(&self) -> Decimal {
        let cells = self.data_records.iter().take(8).flat_map(|&record| self.records.cells(record));
        let count = |mark| cells.clone().filter(|cell| number(cell, mark).is_some()).count();
        let has_commas = !self.records.is_typed() && count(Decimal::Comma) > count(Decimal::Point);
        if has_commas { Decimal::Comma } else { Decimal::Point }
    }

    /// Visits each block with the number of its first row, and its records.
    fn each_block(&self, mut visit: impl FnMut(usize, &[usize], &[[Readings; BLOCK_ROWS]])) {
        let mut block = vec![[[0.0; 2]; BLOCK_ROWS]; self.columns.len()];
        for (index, records) in self.data_records.chunks(BLOCK_ROWS).enumerate() {
            for (row, &record) in records.iter().enumerate() {
                read_plain(&self.records, record, row, &mut block);
            }
            visit(index * BLOCK_ROWS, records, &block);
        }
    }

    /// For a column in which `row` can be read both ways, and nothing settles it.
    fn guess_decimal(
        &self,
        cells: &Cells,
        evidence: &Evidence,
        row: usize,
    ) -> Result<(Decimal, Option<Note>), Error> {
        let (name, value) = (&self.columns[cells.column].name, cells.text(self.data_records[row]));
        let guess = evidence.by_separator(self.separator).ok_or_else(|| Error::Ambiguous {
            column: if name.is_empty() { unnamed(cells.column) } else { name.clone() },
            value: value.into(),
            line: self.line(row),
        })?;
        let note =
            |number| Note::GuessedDecimal { column: name.clone(), value: value.into(), number };
        Ok((guess, number(value, guess).filter(|_| value.contains(',')).map(note)))
    }
}
