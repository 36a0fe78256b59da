//! The lines that the reader made a guess about, so that a person can overrule it.

use crate::table::Table;
use serde::Serialize;

const OPENING_LINES: usize = 30;
const SET_ASIDE_LINES: usize = 100;
const LETTERS: usize = 60;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Excerpt {
    pub line: u32,
    pub text: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    /// The header's line, or 0 if there is none.
    pub header: u32,
    /// The lines that could be the header.
    pub opening: Vec<Excerpt>,
    /// The first of the lines that are not read as data.
    pub set_aside: Vec<Excerpt>,
}

impl Table {
    pub fn outline(&self) -> Outline {
        let excerpt = |record: usize| {
            let cells = self.records.cells(record).filter(|cell| !cell.is_empty());
            let letters = cells.flat_map(|cell| " · ".chars().chain(cell.chars())).skip(3);
            Excerpt { line: self.records.lines[record], text: letters.take(LETTERS).collect() }
        };
        let opening = (0..self.records.len().min(OPENING_LINES))
            .chain(self.header.filter(|&header| header >= OPENING_LINES));
        Outline {
            sheet: self.sheet.clone(),
            sheets: self.sheets.clone(),
            header: self.header.map_or(0, |header| self.records.lines[header]),
            opening: opening.map(excerpt).collect(),
            set_aside: self.set_aside().take(SET_ASIDE_LINES).map(excerpt).collect(),
        }
    }
}
