//! Decides whether a column's decimal mark is a point or a comma.
//!
//! The column's own cells decide if they can, then the other columns, then the separator.

use crate::cell::Decimal;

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
    /// Counts `cells` numbers for `mark`, if it leads so far that its rival's reading of them is moot.
    pub fn takes_on_trust(&mut self, mark: Decimal, cells: usize) -> bool {
        let (own, rival) = match mark {
            Decimal::Point => (&mut self.only_point, self.only_comma),
            Decimal::Comma => (&mut self.only_comma, self.only_point),
        };
        let leads = *own > rival + 100;
        *own += if leads { cells } else { 0 };
        leads
    }

    /// `point` and `comma` are a cell's values by each mark, or NaN.
    #[inline]
    pub fn weigh<'a>(&mut self, row: usize, text: impl Fn() -> &'a str, point: f64, comma: f64) {
        match (point.is_nan(), comma.is_nan()) {
            (false, true) => self.only_point += 1,
            (true, false) => self.only_comma += 1,
            (false, false) if point != comma => {
                let mark = || if text().contains(',') { Decimal::Comma } else { Decimal::Point };
                self.doubtful.get_or_insert_with(|| (row, mark()));
            }
            _ => self.weigh_unmarked(&[point]),
        }
    }

    /// For cells that read the same by either mark.
    #[inline]
    pub fn weigh_unmarked(&mut self, values: &[f64]) {
        self.bare_hundreds = self.bare_hundreds || values.iter().any(|value| value.abs() >= 100.0);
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
