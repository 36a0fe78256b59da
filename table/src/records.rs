//! The file's non-blank records, with all cells in one string.

use crate::error::{Error, Unit};
use crate::plain::PADDING;
use wide::u8x16;

const MAX_ROWS: usize = 1_000_000;
const MAX_COLUMNS: usize = 1_000;
const MAX_CELLS: usize = 25_000_000;
/// Titles and headers do not count against the limit on rows.
const SPARE_ROWS: usize = 100;
/// A workbook can repeat one long text in every cell.
const MAX_TEXT: usize = 600_000_000;
const USUAL_CELL_BYTES: usize = 6;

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
    /// It begins with padding, so that any cell can be read in whole words.
    text: String,
    /// Where each cell starts, and where another would. One byte parts each from the next.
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
    /// Whether each record's first cell begins as a number does, noted while its text is in the cache.
    pub begins_with_digit: Vec<bool>,
    widest: usize,
}

impl Records {
    pub fn new() -> Self {
        Self {
            text: " ".repeat(PADDING),
            cell_starts: vec![PADDING as u32],
            types: Vec::new(),
            number_formats: Vec::new(),
            record_starts: vec![0],
            lines: Vec::new(),
            joined: Vec::new(),
            begins_with_digit: Vec::new(),
            widest: 0,
        }
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.text.reserve_exact(bytes);
        self.cell_starts.reserve(MAX_CELLS.min(bytes / USUAL_CELL_BYTES));
    }

    /// Adds a record, unless it is blank.
    pub fn push<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> Result<bool, Error> {
        for cell in cells {
            if self.text.len() + cell.len() > MAX_TEXT {
                return Err(Error::TooLarge { limit: MAX_TEXT, unit: Unit::Unpacked });
            }
            self.text.push_str(cell);
            self.end_cell();
        }
        self.end_record()
    }

    /// As [`Self::push`], for a line with no quotation marks. Gives its number of cells, blanks included.
    pub fn push_line(&mut self, line: &str, separator: u8) -> Result<Option<usize>, Error> {
        let (start, before) = (self.text.len() as u32, self.cell_starts.len());
        self.text.push_str(line);
        for (index, chunk) in line.as_bytes().chunks(64).enumerate() {
            let mut found = places_of(separator, chunk);
            self.cell_starts.extend((0..found.count_ones()).map(|_| {
                let place = found.trailing_zeros();
                found &= found - 1;
                start + 64 * index as u32 + place + 1
            }));
        }
        self.end_cell();
        let width = self.cell_starts.len() - before;
        Ok(self.end_record()?.then_some(width))
    }

    fn end_cell(&mut self) {
        self.text.push(',');
        self.cell_starts.push(self.text.len() as u32);
    }

    /// Blank cells at the end of a record are left off.
    fn end_record(&mut self) -> Result<bool, Error> {
        let first = self.record_starts[self.record_starts.len() - 1] as usize;
        let width = (self.cell_starts[first..].array_windows())
            .rposition(|bounds| !self.between(bounds).trim().is_empty())
            .map_or(0, |last| last + 1);
        self.cell_starts.truncate(first + width + 1);
        self.text.truncate(self.cell_starts[first + width] as usize);
        if width == 0 {
            return Ok(false);
        }
        self.widest = self.widest.max(width);
        check_limits(self.len() + 1, self.widest)?;
        self.record_starts.push((first + width) as u32);
        let opening = &self.text.as_bytes()[self.cell_starts[first] as usize..];
        self.begins_with_digit.push(matches!(opening, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]));
        Ok(true)
    }

    #[inline(always)]
    fn between(&self, &[start, next]: &[u32; 2]) -> &str {
        &self.text[start as usize..next as usize - 1]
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
        trimmed(self.original(record, column))
    }

    /// Blank beyond the record's end.
    #[inline]
    pub fn original(&self, record: usize, column: usize) -> &str {
        if column >= self.width(record) {
            return "";
        }
        let cell = self.record_starts[record] as usize + column;
        self.between(&[self.cell_starts[cell], self.cell_starts[cell + 1]])
    }

    /// Where each of a record's cells starts, and where another would.
    pub fn bounds(&self, record: usize) -> &[u32] {
        let [first, end] = [record, record + 1].map(|at| self.record_starts[at] as usize);
        &self.cell_starts[first..=end]
    }

    /// What [`Self::bounds`] point into.
    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn cells(&self, record: usize) -> impl Iterator<Item = &str> + Clone {
        self.bounds(record).array_windows().map(|bounds| trimmed(self.between(bounds)))
    }

    pub fn filled(&self, record: usize) -> usize {
        self.cells(record).filter(|cell| !cell.is_empty()).count()
    }
}

#[inline(always)]
fn trimmed(cell: &str) -> &str {
    let is_bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) {
        cell
    } else {
        cell.trim()
    }
}

/// One bit for each of up to 64 bytes, set where it is `wanted`.
#[inline]
fn places_of(wanted: u8, chunk: &[u8]) -> u64 {
    let mut padded = [!wanted; 64];
    let whole: &[u8; 64] = chunk.try_into().unwrap_or_else(|_| {
        padded[..chunk.len()].copy_from_slice(chunk);
        &padded
    });
    let matches =
        |lanes: &[u8; 16]| u8x16::from_array(*lanes).simd_eq(u8x16::splat(wanted)).to_bitmask();
    whole.as_chunks().0.iter().rev().fold(0, |bits, lanes| bits << 16 | u64::from(matches(lanes)))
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
