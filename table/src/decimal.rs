//! Decides whether a column's decimal mark is a point or a comma.
//!
//! The column's own cells decide if they can, then the other columns, then the separator.

use crate::cell::{Decimal, number};

/// What a column's cells say about its decimal mark.
#[derive(Clone, Default)]
pub struct Evidence {
    only_point: usize,
    only_comma: usize,
    /// The first row, such as `1,234`, that reads differently either way, and the mark in it.
    pub doubtful: Option<(usize, Decimal)>,
    /// Whether a number such as `987` occurs, beside which `1.234` may well be thousands.
    bare_hundreds: bool,
}

impl Evidence {
    /// Whether a cell with this value, when read with a decimal point, could still matter.
    #[inline]
    pub fn is_open_to(&self, point: Option<f64>) -> bool {
        point.is_none() || self.only_point <= self.only_comma + 100
    }

    pub fn weigh(&mut self, row: usize, text: &str, point: Option<f64>) {
        match (point, number(text, Decimal::Comma)) {
            (Some(_), None) => self.only_point += 1,
            (None, Some(_)) => self.only_comma += 1,
            (Some(a), Some(b)) if a != b => {
                let mark = if text.contains(',') { Decimal::Comma } else { Decimal::Point };
                self.doubtful.get_or_insert((row, mark));
            }
            (Some(value), _) => self.bare_hundreds |= value.abs() >= 100.0,
            _ => {}
        }
    }

    pub fn verdict(&self) -> Option<Decimal> {
        match (self.only_point, self.only_comma) {
            (0, 0) => None,
            (point, comma) if comma > point => Some(Decimal::Comma),
            _ => Some(Decimal::Point),
        }
    }

    /// For a file that offers no other evidence. `None` means truly ambiguous.
    pub fn by_separator(&self, separator: u8) -> Option<Decimal> {
        match (self.doubtful.map(|(_, mark)| mark), separator) {
            // Spreadsheets separate with commas only where the decimal mark is a point.
            (None, _) | (_, b',') => Some(Decimal::Point),
            (Some(Decimal::Comma), b';') if !self.bare_hundreds => Some(Decimal::Comma),
            (Some(Decimal::Point), _) if separator != b';' && !self.bare_hundreds => {
                Some(Decimal::Point)
            }
            _ => None,
        }
    }
}

/// The mark that all columns with a verdict agree on.
pub fn agreed<'a>(columns: impl Iterator<Item = &'a Evidence>) -> Option<Decimal> {
    let mut verdicts = columns.filter_map(Evidence::verdict);
    verdicts.next().filter(|&first| verdicts.all(|other| other == first))
}
