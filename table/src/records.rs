//! The file's non-blank records, with all cells in one string.

use crate::error::{Error, Unit};

const MAX_ROWS: usize = 1_000_000;
const MAX_COLUMNS: usize = 1_000;
const MAX_CELLS: usize = 25_000_000;
/// Titles and headers do not count against the limit on rows.
const SPARE_ROWS: usize = 100;

pub struct Records {
    text: String,
    /// Where each cell starts, and where the last one ends.
    cell_starts: Vec<u32>,
    /// Each record's first cell, and one past the last record's.
    record_starts: Vec<u32>,
    /// The line of the file on which each record starts.
    pub lines: Vec<u32>,
}

impl Records {
    /// Reads at most `limit` records. Blank cells at the end of a record are left off.
    pub fn split(text: &str, separator: u8, limit: usize) -> Result<Self, Error> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let (mut reader, mut record) =
            (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
        let mut records = Self {
            text: String::new(),
            cell_starts: vec![0],
            record_starts: vec![0],
            lines: Vec::new(),
        };
        let mut widest = 0;
        while records.len() < limit && reader.read_record(&mut record).map_err(|_| Error::Binary)? {
            let width = record.len()
                - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
            if width == 0 {
                continue;
            }
            // The reader's position is from before any blank lines that it skipped.
            let (byte, line) =
                record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let skipped = text.bytes().skip(byte).take_while(|byte| b"\r\n".contains(byte));
            records.lines.push((line + skipped.filter(|&byte| byte == b'\n').count()) as u32);
            widest = widest.max(width);
            check_limits(records.len(), widest)?;
            for cell in record.iter().take(width) {
                records.text.push_str(cell.trim());
                records.cell_starts.push(records.text.len() as u32);
            }
            records.record_starts.push(records.cell_starts.len() as u32 - 1);
        }
        Ok(records)
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn width(&self, record: usize) -> usize {
        (self.record_starts[record + 1] - self.record_starts[record]) as usize
    }

    /// Blank beyond the record's end.
    #[inline]
    pub fn cell(&self, record: usize, column: usize) -> &str {
        if column >= self.width(record) {
            return "";
        }
        let cell = self.record_starts[record] as usize + column;
        &self.text[self.cell_starts[cell] as usize..self.cell_starts[cell + 1] as usize]
    }

    pub fn cells(&self, record: usize) -> impl Iterator<Item = &str> + Clone {
        (0..self.width(record)).map(move |column| self.cell(record, column))
    }

    pub fn filled(&self, record: usize) -> usize {
        self.cells(record).filter(|cell| !cell.is_empty()).count()
    }
}

fn check_limits(rows: usize, columns: usize) -> Result<(), Error> {
    let rows = rows.saturating_sub(SPARE_ROWS);
    let check = |count, limit, unit| {
        if count > limit { Err(Error::TooLarge { limit, unit }) } else { Ok(()) }
    };
    check(rows, MAX_ROWS, Unit::Rows)?;
    check(columns, MAX_COLUMNS, Unit::Columns)?;
    check(rows.saturating_mul(columns), MAX_CELLS, Unit::Cells)
}
