//! Finds the header and the rows of data among titles, totals and footnotes.

use crate::affix::{self, Affix};
use crate::cell::{is_date, is_missing, is_number};
use crate::choices::Choices;
use crate::error::Error;
use crate::records::Records;
use crate::separator::SAMPLE;
use std::collections::HashSet;

const TOTALS: [&str; 8] =
    ["total", "totals", "grand total", "sum", "summe", "gesamt", "average", "mean"];
const UNITS: &str =
    "g kg mg lb m mm cm km ft s ms min h l ml k pa hpa kpa bar ppm v w kw kwh hz usd eur";

pub struct Layout {
    pub header: Option<usize>,
    pub data: Vec<usize>,
    /// The number of columns that most rows, or the header, have.
    pub width: usize,
}

fn is_value(cell: &str) -> bool {
    is_number(cell) || is_date(cell)
}

fn is_word(cell: &str) -> bool {
    !is_missing(cell) && !is_value(cell)
}

fn is_dashes(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'-' | b':' | b'=' | b'+'))
}

fn is_unit(cell: &str) -> bool {
    let symbol = cell.chars().count() <= 6 && cell.contains(['%', '°', 'µ', '/', '$', '€', '£']);
    let known = UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell));
    (symbol || known || cell.starts_with(['(', '['])) && is_word(cell)
}

/// What the opening records say a row of data looks like.
struct Pattern<'a> {
    records: &'a Records,
    sample: usize,
    width: usize,
    /// The columns that hold numbers or dates.
    valued: Vec<usize>,
    affixes: Vec<Option<Affix>>,
}

impl<'a> Pattern<'a> {
    fn of(records: &'a Records) -> Self {
        let sample = records.len().min(SAMPLE);
        // Titles are at the top, so the lower half is data.
        let body = sample / 2..sample;
        let mut widths: Vec<usize> = body.clone().map(|record| records.width(record)).collect();
        widths.sort_unstable();
        let width = widths[widths.len() * 3 / 4];
        let affix =
            |column| Affix::shared_by(body.clone().map(|record| records.cell(record, column)));
        let affixes = (0..width).map(affix).collect();
        let mut pattern = Self { records, sample, width, valued: Vec::new(), affixes };
        let count = |column, test: fn(&str) -> bool| {
            body.clone().filter(|&record| test(pattern.amount(record, column))).count()
        };
        let valued =
            (0..width).filter(|&j| count(j, is_value) >= count(j, is_word).max(1)).collect();
        pattern.valued = valued;
        pattern
    }

    fn amount(&self, record: usize, column: usize) -> &str {
        affix::amount(self.records.cell(record, column), self.affixes[column].as_ref())
    }

    fn count(&self, record: usize, test: fn(&str) -> bool) -> usize {
        self.valued.iter().filter(|&&column| test(self.amount(record, column))).count()
    }

    fn is_wide(&self, record: usize) -> bool {
        2 * self.records.filled(record) > self.width || self.records.width(record) >= self.width
    }

    fn is_data(&self, record: usize) -> bool {
        self.count(record, is_value) > self.count(record, is_word)
    }

    fn header(&self) -> Option<usize> {
        if self.valued.is_empty() {
            return (0..self.sample).find(|&record| self.is_wide(record));
        }
        let settled = |start: usize| {
            (start..self.sample.min(start + 3)).all(|r| self.is_data(r) && self.is_wide(r))
        };
        let end = (0..self.sample).find(|&record| settled(record)).unwrap_or(self.sample);
        let wide = |record: &usize| {
            self.is_wide(*record) && !self.is_units(*record) && !self.is_rule(*record)
        };
        let named = |record: &usize| self.count(*record, is_word) > 0;
        let all_words = |record: &usize| !self.records.cells(*record).any(is_value);
        let filled = |record: &usize| self.records.filled(*record);
        // Below a row of data, a cell such as `1.2k` is a botched number and no name.
        let is_botched = |record: &usize| {
            let begins_with_digit = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
            *record > 0
                && self.is_data(record - 1)
                && self.count(*record, begins_with_digit) == self.valued.len()
        };
        let worded = (0..end)
            .filter(|record| !is_botched(record))
            .filter(wide)
            .filter(named)
            .filter(all_words)
            .max_by_key(filled);
        // The header may come again after the first few rows.
        let same = |a, b| self.records.cells(a).eq(self.records.cells(b));
        let worded = worded.and_then(|last| (0..=last).find(|&record| same(record, last)));
        let first_full = (0..self.sample).find(|&record| self.records.width(record) >= self.width);
        let fuller =
            first_full.filter(|full| worded.is_none_or(|worded| filled(full) > filled(&worded)));
        fuller
            .filter(|record| named(record) || self.is_numbered(*record) || self.is_dated(*record))
            .or(worded)
    }

    /// A line such as `kg, -, (knots)` under the names. A unit must stand above numbers, since `M`
    /// elsewhere may be data.
    fn is_units(&self, record: usize) -> bool {
        record > 0
            && self.records.width(record - 1) >= self.records.width(record)
            && self.count(record, is_unit) > 0
            && self.records.cells(record).all(|cell| is_missing(cell) || is_unit(cell))
    }

    /// A line of dashes, as under a Markdown header.
    fn is_rule(&self, record: usize) -> bool {
        let cells = || self.records.cells(record);
        cells().all(is_dashes) && cells().any(|cell| cell.len() >= 3)
    }

    /// Names that are periods, such as `Jan-24`, above numbers.
    fn is_dated(&self, record: usize) -> bool {
        let above_number = |column| {
            record + 1 < self.records.len() && is_number(self.records.cell(record + 1, column))
        };
        let cells = self.records.cells(record);
        !cells.clone().any(is_number)
            && cells.enumerate().any(|(column, cell)| is_date(cell) && above_number(column))
    }

    /// Names that are numbers: consecutive years either way, or the 0, 1, 2 that pandas writes.
    fn is_numbered(&self, record: usize) -> bool {
        let names: Vec<u32> =
            self.records.cells(record).skip(1).map_while(|cell| cell.parse().ok()).collect();
        let steps_by =
            |step| names.windows(2).all(|pair| pair[0].checked_add_signed(step) == Some(pair[1]));
        let is_year = |name: &u32| (1900..2100).contains(name);
        let above_year = record + 1 < self.records.len()
            && self.records.cell(record + 1, 1).parse().is_ok_and(|name| is_year(&name));
        let corner = self.records.cell(record, 0);
        let are_years = names.iter().all(is_year) && (steps_by(1) || steps_by(-1) && !above_year);
        names.len() >= 2
            && !is_value(corner)
            && (are_years || steps_by(1) && names[0] == 0 && corner.is_empty())
    }

    fn is_footer(&self, record: usize) -> bool {
        let first = self.records.cells(record).find(|cell| !cell.is_empty()).unwrap_or_default();
        let total =
            TOTALS.iter().any(|word| word.eq_ignore_ascii_case(first.trim_end_matches(':')));
        let prose = first.contains(':')
            || first.split(' ').count() > 3
            || !first.contains(char::is_alphanumeric)
            || self.valued.contains(&0) && self.width > 1;
        total || prose && is_word(first) && self.records.filled(record) == 1
    }
}

impl Layout {
    pub fn of(records: &Records, choices: &Choices) -> Result<Self, Error> {
        if records.len() == 0 {
            return Err(Error::Empty);
        }
        let pattern = Pattern::of(records);
        let header = match choices.header {
            None => pattern.header(),
            Some(0) => None,
            Some(line) => Some(
                records.lines.iter().position(|&one| one == line).ok_or(Error::NoLine { line })?,
            ),
        };
        let start = match header {
            Some(header) => {
                header + 1 + usize::from(header + 1 < records.len() && pattern.is_units(header + 1))
            }
            None => {
                (0..pattern.sample).find(|&r| pattern.is_data(r) || pattern.is_wide(r)).unwrap_or(0)
            }
        };
        let end = (start..records.len())
            .rfind(|&record| !pattern.is_footer(record))
            .map_or(start, |last| last + 1);
        let repeats_header =
            |record| header.is_some_and(|header| records.cells(record).eq(records.cells(header)));
        let is_comment = |record| {
            records.cell(record, 0).starts_with("# ") && pattern.count(record, is_value) == 0
        };
        let keep: HashSet<&u32> = choices.keep.iter().collect();
        // Most rows show by their first cell that they are none of these.
        let is_like_header = header.is_some_and(|header| {
            records
                .cell(header, 0)
                .trim_start_matches('-')
                .starts_with(|c: char| c.is_ascii_digit())
        });
        let is_other = |record: usize| {
            (is_like_header || !records.begins_with_digit[record])
                && (repeats_header(record) || is_comment(record) || pattern.is_rule(record))
        };
        let is_data = |&record: &usize| {
            let looks_it = (start..end).contains(&record) && !is_other(record);
            looks_it || Some(record) != header && keep.contains(&records.lines[record])
        };
        let data: Vec<usize> = (0..records.len()).filter(is_data).collect();
        if data.is_empty() {
            return Err(Error::Empty);
        }
        let width = header.map_or(pattern.width, |header| records.width(header).max(pattern.width));
        Ok(Self { header, data, width })
    }
}
