//! A unit or a currency that a column's cells share, such as the `kg` of `28 kg`.

use crate::cell::{is_date, is_missing, is_number};
use crate::separator::SAMPLE;

const LONGEST: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum Affix {
    Before(String),
    After(String),
}

impl Affix {
    fn of(cell: &str) -> Option<Self> {
        if is_number(cell) || is_date(cell) {
            return None;
        }
        let is_short = |unit: &str| unit.chars().count() <= LONGEST;
        let (amount, unit) = cell.split_at(cell.find(|c: char| c.is_alphabetic() || c == '°')?);
        if is_number(amount.trim()) && is_short(unit) {
            return Some(Self::After(unit.into()));
        }
        let (unit, amount) = cell.split_at(cell.find(|c: char| c.is_ascii_digit() || c == '-')?);
        // "Bay 3" and "v1.2" are names, but "USD 3.50" and "R$3" are amounts.
        let is_money = unit.contains('$') || unit.ends_with(' ') && has_cents(amount);
        (is_money && is_number(amount) && is_short(unit)).then(|| Self::Before(unit.trim().into()))
    }

    /// The affix of nearly every cell. Mixed units give none, and nor does `1.2k` beside `950`, since
    /// their numbers cannot be compared.
    pub fn shared_by<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let cells: Vec<&str> =
            cells.take(SAMPLE).filter(|cell| !is_missing(cell) && *cell != "0").collect();
        if cells.iter().any(|cell| is_number(cell)) {
            return None;
        }
        let affix = cells.iter().find_map(|cell| Self::of(cell))?;
        let fitting = cells.iter().filter(|cell| is_number(affix.strip(cell))).count();
        (10 * fitting >= 9 * cells.len()).then_some(affix)
    }

    fn strip<'a>(&self, cell: &'a str) -> &'a str {
        let bare = match self {
            Self::Before(unit) => cell.strip_prefix(unit),
            Self::After(unit) => cell.strip_suffix(unit),
        };
        bare.map_or(cell, str::trim)
    }
}

fn has_cents(amount: &str) -> bool {
    amount.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() == 2)
}

/// A cell without its column's affix, if the column has one.
pub fn amount<'a>(cell: &'a str, affix: Option<&Affix>) -> &'a str {
    affix.map_or(cell, |affix| affix.strip(cell))
}
