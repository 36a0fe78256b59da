//! The file's non-blank records, with all cells in one string.

use crate::error::{Error, Unit};
use crate::quotes;

const MAX_ROWS: usize = 1_000_000;
const MAX_COLUMNS: usize = 1_000;
const MAX_CELLS: usize = 25_000_000;
/// Titles and headers do not count against the limit on rows.
const SPARE_ROWS: usize = 100;
/// Far more than the blank cells that a spreadsheet can leave at the end of a line.
const MAX_SEPARATORS_A_LINE: usize = 100_000;
/// A workbook can repeat one long text in every cell.
const MAX_TEXT: usize = 600_000_000;
const BREAKS: [char; 2] = ['\r', '\n'];

/// What a workbook says that a cell holds. A text file's cells are all text.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Type {
    #[default]
    Text,
    Number,
    Time,
    Truth,
}

#[derive(Clone, Default)]
pub struct Typed {
    pub text: String,
    pub kind: Type,
    pub style: u16,
}

pub struct Records {
    text: String,
    /// Where each cell starts, and where the last one ends.
    cell_starts: Vec<u32>,
    /// One for each cell of a workbook.
    types: Vec<(Type, u16)>,
    /// Each style's, such as `0.0%`.
    pub number_formats: Vec<Option<String>>,
    /// Each record's first cell, and one past the last record's.
    record_starts: Vec<u32>,
    /// The line of the file on which each record starts.
    pub lines: Vec<u32>,
    /// The records that have a line break inside a cell.
    pub joined: Vec<usize>,
    widest: usize,
}

fn is_break(byte: u8) -> bool {
    byte == b'\r' || byte == b'\n'
}

/// Counts lines that end in LF, CRLF or CR.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
}

impl LineCounter<'_> {
    /// `offset` never goes back.
    fn line_at(&mut self, offset: usize) -> u32 {
        let passed = &self.text.as_bytes()[self.offset..offset];
        let count = |wanted| passed.iter().filter(|&&byte| byte == wanted).count();
        let returns = count(b'\r');
        let pairs =
            if returns == 0 { 0 } else { passed.windows(2).filter(|pair| pair == b"\r\n").count() };
        self.line += (returns + count(b'\n') - pairs) as u32;
        self.offset = offset;
        self.line
    }
}

impl Records {
    pub fn new() -> Self {
        Self {
            text: String::new(),
            cell_starts: vec![0],
            types: Vec::new(),
            number_formats: Vec::new(),
            record_starts: vec![0],
            lines: Vec::new(),
            joined: Vec::new(),
            widest: 0,
        }
    }

    /// Reads at most `limit` records. Blank cells at the end of a record are left off.
    pub fn split(text: &str, separator: u8, limit: usize) -> Result<Self, Error> {
        check_line_widths(text, separator, limit)?;
        let mut reader = quotes::reader(text, separator);
        let mut record = csv::StringRecord::new();
        let mut records = Self::new();
        let mut counter = LineCounter { text, offset: 0, line: 1 };
        let mut usual_width = 0;
        while records.len() < limit && reader.read_record(&mut record).map_err(|_| Error::Binary)? {
            let end = reader.position().byte() as usize;
            let before = record.position().map_or(0, |at| at.byte() as usize);
            let raw = text.get(before..end).ok_or(Error::Binary)?.trim_start_matches(BREAKS);
            let mut start = end - raw.len();
            let has_quotes = raw.contains('"');
            let has_breaks = has_quotes && record.as_slice().bytes().any(is_break);
            let is_suspect = has_breaks || has_quotes && record.len() < usual_width;
            if is_suspect && quotes::joins_rows(raw, separator, usual_width) {
                for line in raw.split_inclusive(BREAKS).take(limit) {
                    let cells = quotes::cells_of_line(line.trim_end_matches(BREAKS), separator);
                    if records.push(cells.iter().map(String::as_str))? {
                        records.lines.push(counter.line_at(start));
                    }
                    start += line.len();
                }
            } else if records.push(record.iter())? {
                records.lines.push(counter.line_at(start));
                records.joined.extend(has_breaks.then_some(records.len() - 1));
                usual_width = record.len();
            }
        }
        Ok(records)
    }

    /// Adds a record, unless it is blank.
    fn push<'a>(
        &mut self,
        cells: impl DoubleEndedIterator<Item = &'a str> + Clone,
    ) -> Result<bool, Error> {
        let width = cells.clone().rev().skip_while(|cell| cell.trim().is_empty()).count();
        if width == 0 {
            return Ok(false);
        }
        self.widest = self.widest.max(width);
        check_limits(self.len() + 1, self.widest)?;
        for cell in cells.take(width) {
            if self.text.len() + cell.len() > MAX_TEXT {
                return Err(Error::TooLarge { limit: MAX_TEXT, unit: Unit::Unpacked });
            }
            self.text.push_str(cell);
            self.cell_starts.push(self.text.len() as u32);
        }
        self.record_starts.push(self.cell_starts.len() as u32 - 1);
        Ok(true)
    }

    /// Adds a row of a sheet, whose last cell is not blank.
    pub fn push_typed(&mut self, line: u32, cells: &[Typed]) -> Result<(), Error> {
        if self.push(cells.iter().map(|cell| cell.text.as_str()))? {
            self.lines.push(line);
            self.types.extend(cells.iter().map(|cell| (cell.kind, cell.style)));
        }
        Ok(())
    }

    pub fn is_typed(&self) -> bool {
        !self.types.is_empty()
    }

    #[inline]
    pub fn type_of(&self, record: usize, column: usize) -> Type {
        self.type_and_style(record, column).0
    }

    #[inline]
    pub fn type_and_style(&self, record: usize, column: usize) -> (Type, u16) {
        if !self.is_typed() || column >= self.width(record) {
            return (Type::Text, 0);
        }
        self.types[self.record_starts[record] as usize + column]
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn width(&self, record: usize) -> usize {
        (self.record_starts[record + 1] - self.record_starts[record]) as usize
    }

    /// Without the spaces around it.
    #[inline]
    pub fn cell(&self, record: usize, column: usize) -> &str {
        let cell = self.original(record, column);
        let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
        if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) {
            cell
        } else {
            cell.trim()
        }
    }

    /// Blank beyond the record's end.
    #[inline]
    pub fn original(&self, record: usize, column: usize) -> &str {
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

/// A line is held whole before its cells can be counted, so a vast one is refused first.
fn check_line_widths(text: &str, separator: u8, limit: usize) -> Result<(), Error> {
    if text
        .as_bytes()
        .as_chunks::<{ MAX_SEPARATORS_A_LINE / 2 }>()
        .0
        .iter()
        .all(|part| part.iter().copied().any(is_break))
    {
        return Ok(());
    }
    let lines = text.as_bytes().split(|&byte| is_break(byte)).filter(|line| !line.is_empty());
    let separators = |line: &[u8]| line.iter().filter(|&&byte| byte == separator).count();
    let long = lines.take(limit).filter(|line| line.len() > MAX_SEPARATORS_A_LINE);
    let widest = long.map(separators).find(|&count| count > MAX_SEPARATORS_A_LINE);
    check_limits(0, widest.unwrap_or(0))
}

pub fn check_limits(rows: usize, columns: usize) -> Result<(), Error> {
    let rows = rows.saturating_sub(SPARE_ROWS);
    let check = |count, limit, unit| {
        if count > limit { Err(Error::TooLarge { limit, unit }) } else { Ok(()) }
    };
    check(rows, MAX_ROWS, Unit::Rows)?;
    check(columns, MAX_COLUMNS, Unit::Columns)?;
    check(rows.saturating_mul(columns), MAX_CELLS, Unit::Cells)
}
