//! Why a file cannot be read, and what to do about it.

use serde::Serialize;

/// Serialises as a `code` with `details`, from which a program can word its own message.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "code", content = "details", rename_all = "camelCase")]
pub enum Error {
    #[error(
        "this is a workbook that is damaged or has a password, or some other kind of archive; open it in \
your spreadsheet and save it as CSV"
    )]
    Workbook,
    #[error("this is not a text file, or its encoding is not marked; save it as CSV in UTF-8")]
    Binary,
    #[error("the file is empty: it has no rows of data")]
    Empty,
    #[error("there is only one row of data, and a row can only be odd among others")]
    OneRow,
    #[error("it holds only text, and at least one column must hold numbers")]
    OnlyText,
    #[error("there is no sheet \"{sheet}\"; the sheets are {}", sheets.join(", "))]
    NoSheet { sheet: String, sheets: Vec<String> },
    #[error("line {line} cannot be the header: it is blank, or past the end")]
    NoLine { line: u32 },
    #[error(
        "the table does not fit a workbook, which takes 5,000,000 cells of at most 32,767 \
         characters; export it as CSV"
    )]
    TooLargeForWorkbook,
    #[error("the file is too large: the limit is {}", unit.spell(*limit))]
    TooLarge { limit: usize, unit: Unit },
    #[error("a quotation mark on line {line} is never closed")]
    OpenQuote { line: u32 },
    #[error(
        "column \"{column}\" is ambiguous: {value} on line {line} may have a decimal mark or a \
         thousands separator; choose the decimal mark, \".\" or \",\""
    )]
    Ambiguous { column: String, value: String, line: u32 },
}

/// What a limit counts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Bytes,
    /// Bytes, once a workbook is unpacked.
    Unpacked,
    Rows,
    Columns,
    Cells,
}

impl Unit {
    fn spell(self, count: usize) -> String {
        match self {
            Self::Bytes => format!("{} MB", with_commas(count / 1_000_000)),
            Self::Unpacked => format!("{} once unpacked", Self::Bytes.spell(count)),
            Self::Rows => format!("{} rows", with_commas(count)),
            Self::Columns => format!("{} columns", with_commas(count)),
            Self::Cells => format!("{} cells", with_commas(count)),
        }
    }
}

fn with_commas(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), count % 1000),
    }
}
