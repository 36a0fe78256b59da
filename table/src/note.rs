//! What the reader set aside or guessed.

use crate::column::Kind;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// Displays in English. Serialises as a `code` with `details`, from which a program can word its
/// own message. Lines count from 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "code", content = "details", rename_all = "camelCase")]
pub enum Note {
    /// Titles, totals, notes or repeated headers: the first few lines, and how many more.
    SkippedLines { lines: Vec<u32>, more: usize },
    /// Lines that the caller left out: the first few, and how many more.
    LeftOutLines { lines: Vec<u32>, more: usize },
    /// The workbook's sheet that was read, and its others.
    OtherSheets { sheet: String, others: Vec<String> },
    /// Lines with more cells than the header: the first few, and how many more.
    LongLines { lines: Vec<u32>, more: usize },
    /// Rows that run over several lines between quotation marks: the first few, and how many more.
    JoinedLines { lines: Vec<u32>, more: usize },
    /// The columns are numbered instead.
    NoHeader {},
    /// A column that is not used by default.
    LeftOut { column: String, kind: Kind },
    /// `count` cells of a used column hold no number.
    MissingNumbers { column: String, count: usize, example: Option<StrayCell> },
    /// The separator alone decided that `value` means `number`.
    GuessedDecimal { column: String, value: String, number: f64 },
}

/// A cell among numbers that is neither a number nor a mark for a missing one.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StrayCell {
    pub value: String,
    pub line: u32,
}

impl Display for Note {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::SkippedLines { lines, more } => write!(
                out,
                "Not read as data, being titles, totals, notes or repeated headers: line {}.",
                list(lines, *more)
            ),
            Self::LeftOutLines { lines, more } => {
                write!(out, "Left out as asked: line {}.", list(lines, *more))
            }
            Self::OtherSheets { sheet, others } => {
                write!(out, "Read the sheet \"{sheet}\", and not {}.", others.join(", "))
            }
            Self::LongLines { lines, more } => write!(
                out,
                "More cells than the header has, perhaps from an unquoted separator: line {}.",
                list(lines, *more)
            ),
            Self::JoinedLines { lines, more } => write!(
                out,
                "Read as one row with the lines after it, being between quotation marks: line {}.",
                list(lines, *more)
            ),
            Self::NoHeader {} => write!(out, "No header was found, so the columns are numbered."),
            Self::LeftOut { column, kind } => {
                write!(out, "Left out \"{column}\": {}.", format!("{kind:?}").to_lowercase())
            }
            Self::MissingNumbers { column, count, example } => {
                write!(out, "\"{column}\" is missing a number in {count} of its cells")?;
                if let Some(StrayCell { value, line }) = example {
                    write!(out, ", such as \"{value}\" on line {line}")?;
                }
                write!(out, ".")
            }
            Self::GuessedDecimal { column, value, number } => {
                write!(out, "In \"{column}\", {value} was read as {number}.")
            }
        }
    }
}

fn list(lines: &[u32], more: usize) -> String {
    let listed = lines.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}
