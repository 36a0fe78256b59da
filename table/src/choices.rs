//! What a caller can settle, in place of the reader's guess.

use crate::cell::Decimal;
use serde::Deserialize;

/// Lines count from 1. In a workbook they are the sheet's row numbers.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Choices {
    /// Settles numbers such as `1,234` that can be read both ways.
    pub decimal: Option<Decimal>,
    /// A workbook's sheet, by name. The guess is the first visible one with numbers to rank.
    pub sheet: Option<String>,
    /// The line that holds the columns' names, or 0 if none does.
    pub header: Option<u32>,
    /// Lines that are not data.
    pub leave_out: Vec<u32>,
    /// Lines that are data, although they look like totals or notes.
    pub keep: Vec<u32>,
}
