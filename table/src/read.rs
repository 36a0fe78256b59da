//! Opens a file as text or as a workbook.

use crate::cell::Decimal;
use crate::choices::Choices;
use crate::error::{Error, Unit};
use crate::note::Note;
use crate::table::Table;
use crate::text;
use crate::workbook::{Workbook, is_workbook};

const MAX_BYTES: usize = 200_000_000;

/// Lets a caller refuse a file before loading it.
pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_BYTES as u64 {
        return Err(Error::TooLarge { limit: MAX_BYTES, unit: Unit::Bytes });
    }
    Ok(())
}

/// `decimal` settles numbers such as `1,234` that can be read both ways.
pub fn read(bytes: &[u8], decimal: Option<Decimal>) -> Result<Table, Error> {
    read_with(bytes, &Choices { decimal, ..Choices::default() })
}

pub fn read_with(bytes: &[u8], choices: &Choices) -> Result<Table, Error> {
    check_size(bytes.len() as u64)?;
    if is_workbook(bytes) {
        return read_sheet(Workbook::open(bytes)?, choices);
    }
    let (records, separator) = text::records(bytes)?;
    Table::new(records, separator, choices)
}

fn read_sheet(mut workbook: Workbook, choices: &Choices) -> Result<Table, Error> {
    let sheets = workbook.sheets();
    let mut read = |sheet: &String| {
        // Text in a sheet has no separator to hint at its decimal mark, and nor has a TSV file.
        let mut table = Table::new(workbook.records(sheet)?, b'\t', choices)?;
        let others: Vec<String> = sheets.iter().filter(|&other| other != sheet).cloned().collect();
        if !others.is_empty() {
            table.notes.insert(0, Note::OtherSheets { sheet: sheet.clone(), others });
        }
        (table.sheet, table.sheets) = (Some(sheet.clone()), sheets.clone());
        Ok(table)
    };
    if let Some(sheet) = &choices.sheet {
        if !sheets.contains(sheet) {
            return Err(Error::NoSheet { sheet: sheet.clone(), sheets: sheets.clone() });
        }
        return read(sheet);
    }
    // A workbook often opens with a cover or notes.
    let mut first = None;
    for sheet in &sheets {
        match read(sheet) {
            Ok(table) if table.rows() > 1 && !table.used().is_empty() => return Ok(table),
            Ok(table) => first = first.or(Some(table)),
            Err(Error::Empty) => {}
            Err(error) => return Err(error),
        }
    }
    first.ok_or(Error::Empty)
}
