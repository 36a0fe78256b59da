//! From a sheet of an `.xlsx`, `.xls` or `.ods` file to its records.

use crate::error::{Error, Unit};
use crate::records::{Records, Type, Typed, check_limits};
use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets, Style};
use std::io::{Cursor, Read};

/// Room for about ten million cells.
const MAX_UNPACKED: usize = 500_000_000;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub struct Workbook<'a>(Sheets<Cursor<&'a [u8]>>);

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

fn damaged<T>(_: T) -> Error {
    Error::Workbook
}

/// An archive can understate its sizes, so each part is also unpacked as far as it claims to go.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut total: u64 = 0;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if total > MAX_UNPACKED as u64 {
        return Err(Error::TooLarge { limit: MAX_UNPACKED, unit: Unit::Unpacked });
    }
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let claimed = part.size();
        if std::io::copy(&mut part.take(claimed + 1), &mut std::io::sink()).map_err(damaged)?
            > claimed
        {
            return Err(Error::Workbook);
        }
    }
    Ok(())
}

fn spell_time(time: ExcelDateTime) -> (String, Type) {
    if time.is_duration() || time.as_f64() < 1.0 {
        let millis = (time.as_f64() * 86_400_000.0).round() as i64;
        let (sign, millis) = (if millis < 0 { "-" } else { "" }, millis.unsigned_abs());
        let [hour, minute, second] = [millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60];
        let fraction =
            if millis % 1000 == 0 { String::new() } else { format!(".{:03}", millis % 1000) };
        let clock = format!("{sign}{hour:02}:{minute:02}:{second:02}{fraction}");
        return (clock, Type::Time);
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let clock = match (hour, minute, second, milli) {
        (0, 0, 0, 0) => String::new(),
        (.., 0) => format!(" {hour:02}:{minute:02}:{second:02}"),
        _ => format!(" {hour:02}:{minute:02}:{second:02}.{milli:03}"),
    };
    (format!("{year}-{month:02}-{day:02}{clock}"), Type::Time)
}

fn spell(cell: Data) -> (String, Type) {
    match cell {
        Data::String(text) => (text, Type::Text),
        Data::Bool(value) => ((if value { "TRUE" } else { "FALSE" }).into(), Type::Truth),
        Data::DateTime(time) => spell_time(time),
        Data::DateTimeIso(time) => (time.replace('T', " "), Type::Time),
        // Such as PT09H30M00S.
        Data::DurationIso(time) => {
            (time.replace(['P', 'T', 'S'], "").replace(['H', 'M'], ":"), Type::Time)
        }
        Data::Float(value) if value != 0.0 && !(1e-9..1e21).contains(&value.abs()) => {
            (format!("{value:e}"), Type::Number)
        }
        Data::Int(_) | Data::Float(_) => (cell.to_string(), Type::Number),
        Data::Error(_) | Data::Empty => (cell.to_string(), Type::Text),
    }
}

/// Gathers cells, which come row by row, into records.
struct Gatherer {
    records: Records,
    row: u32,
    cells: Vec<Typed>,
}

impl Gatherer {
    fn add(&mut self, (row, column): (u32, u32), cell: Data, style: usize) -> Result<(), Error> {
        let (text, kind) = spell(cell);
        if text.trim().is_empty() {
            return Ok(());
        }
        if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        let column = column as usize;
        check_limits(0, column.saturating_add(1))?;
        self.cells.resize(self.cells.len().max(column + 1), Typed::default());
        self.cells[column] = Typed { text, kind, style: style.try_into().unwrap_or(0) };
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Error> {
        self.records.push_typed(self.row.saturating_add(1), &self.cells)?;
        self.cells.clear();
        Ok(())
    }
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.starts_with(ZIP) {
            check_unpacked_size(bytes)?;
        }
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// The sheets of cells, with hidden ones last.
    pub fn sheets(&self) -> Vec<String> {
        let sheets =
            self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let (visible, hidden): (Vec<_>, Vec<_>) =
            sheets.partition(|sheet| sheet.visible == SheetVisible::Visible);
        visible.into_iter().chain(hidden).map(|sheet| sheet.name.clone()).collect()
    }

    pub fn records(&mut self, sheet: &str) -> Result<Records, Error> {
        let mut gatherer = Gatherer { records: Records::new(), row: 0, cells: Vec::new() };
        if let Sheets::Xlsx(workbook) = &mut self.0 {
            // One cell at a time, so that a stray one in a far corner takes no room.
            let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
            while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
                gatherer.add(cell.get_position(), cell.get_value().clone().into(), style)?;
            }
            let code = |style: &Style| Some(style.number_format.as_ref()?.format_code.clone());
            gatherer.records.number_formats = cells.styles().iter().map(code).collect();
        } else {
            let range = self.0.worksheet_range(sheet).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, cell) in range.used_cells() {
                gatherer.add((top + row as u32, left + column as u32), cell.clone(), 0)?;
            }
        }
        gatherer.end_row()?;
        Ok(gatherer.records)
    }
}
