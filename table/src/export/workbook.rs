//! The whole file as a workbook: titles and totals too, each row on its own line.

use super::{Added, Values};
use crate::cell::number;
use crate::column::Kind;
use crate::error::Error;
use crate::records::Type;
use crate::table::Table;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

const MAX_CELLS: usize = 5_000_000;
const MAX_LINES: u32 = 1_048_576;
/// A spreadsheet keeps this many digits of a number.
const DIGITS: usize = 15;

/// How many decimals a number shows, if a spreadsheet can show it just as it is written.
fn plain_decimals(text: &str, value: f64) -> Option<usize> {
    let decimals = text.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let is_short = text.bytes().filter(u8::is_ascii_digit).count() <= DIGITS;
    (is_short && format!("{value:.decimals$}") == text.replace(',', ".")).then_some(decimals)
}

struct Formats {
    by_decimals: Vec<Format>,
    by_style: Vec<Option<Format>>,
    date: Format,
    date_and_time: Format,
    clock: Format,
}

impl Formats {
    fn new(number_formats: &[Option<String>]) -> Self {
        let of = |code: &str| Format::new().set_num_format(code);
        let fixed = |decimals| of(format!("0.{}", "0".repeat(decimals)).trim_end_matches('.'));
        Self {
            by_decimals: (0..=DIGITS).map(fixed).collect(),
            by_style: number_formats.iter().map(|code| code.as_deref().map(of)).collect(),
            date: of("yyyy-mm-dd"),
            date_and_time: of("yyyy-mm-dd hh:mm:ss"),
            clock: of("[hh]:mm:ss"),
        }
    }

    fn for_time(&self, text: &str) -> &Format {
        match (text.contains('-'), text.contains(':')) {
            (true, false) => &self.date,
            (true, true) => &self.date_and_time,
            (false, _) => &self.clock,
        }
    }
}

impl Table {
    /// An `.xlsx` file. No cell becomes a formula, and text stays text.
    pub fn to_workbook(&self, added: &[Added]) -> Result<Vec<u8>, Error> {
        if self.records.len() * (self.columns.len() + added.len()) > MAX_CELLS {
            return Err(Error::TooLargeForWorkbook);
        }
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        // A name that Excel would not take leaves the default.
        self.sheet.as_ref().and_then(|name| sheet.set_name(name).ok());
        let written = self.write_sheet(sheet, added).and_then(|()| workbook.save_to_buffer());
        written.map_err(|_| Error::TooLargeForWorkbook)
    }

    fn write_sheet(&self, sheet: &mut Worksheet, added: &[Added]) -> Result<(), XlsxError> {
        let Self { records, data_records, .. } = self;
        let width = (0..records.len()).map(|record| records.width(record)).fold(0, usize::max);
        let columns = self.original_columns(width.max(self.columns.len()));
        let fits = records.lines.iter().all(|&line| line < MAX_LINES);
        let place = |record: usize| {
            let after_new_header = self.header.is_none() && record >= data_records[0];
            u32::from(after_new_header)
                + if fits { records.lines[record] - 1 } else { record as u32 }
        };

        let formats = Formats::new(&records.number_formats);
        let mut rows = data_records.iter().enumerate().peekable();
        for record in (0..records.len()).filter(|&record| Some(record) != self.header) {
            let row = rows.next_if(|(_, data)| **data == record).map(|(row, _)| row);
            for (at, &column) in columns.iter().enumerate() {
                self.write_cell(
                    sheet,
                    (place(record), at as u16),
                    (record, row, column),
                    &formats,
                )?;
            }
            for (at, Added { values, .. }) in (columns.len() as u16..).zip(added) {
                match (values, row) {
                    (Values::Numbers(numbers), Some(row)) => {
                        sheet.write_number(place(record), at, numbers[row])?
                    }
                    (Values::Texts(texts), Some(row)) => {
                        sheet.write_string(place(record), at, &texts[row])?
                    }
                    (_, None) => sheet,
                };
            }
        }

        let top = self.header.map_or_else(|| place(data_records[0]) - 1, place);
        for (at, &column) in (0..).zip(&columns) {
            match self.header {
                Some(header) if !self.lacks_first_name => {
                    self.write_cell(sheet, (top, at), (header, None, column), &formats)?
                }
                _ if column < self.columns.len() => {
                    _ = sheet.write_string(top, at, self.header_cell(column))?
                }
                _ => {}
            }
        }
        for (at, Added { name, .. }) in (columns.len() as u16..).zip(added) {
            sheet.write_string(top, at, name)?;
        }
        sheet.set_autofit_max_width(400).autofit();
        Ok(())
    }

    /// `row` is the record's place among the rows of data, if it is one.
    fn write_cell(
        &self,
        sheet: &mut Worksheet,
        (down, across): (u32, u16),
        (record, row, column): (usize, Option<usize>, usize),
        formats: &Formats,
    ) -> Result<(), XlsxError> {
        let text = self.records.original(record, column);
        let (kind, style) = self.records.type_and_style(record, column);
        let own = formats.by_style.get(usize::from(style)).and_then(Option::as_ref);
        let is_measured = !self.records.is_typed()
            && Some(record) != self.header
            && self
                .columns
                .get(column)
                .is_some_and(|one| matches!(one.kind, Kind::Number | Kind::Constant));
        let value = match row {
            Some(row) if is_measured => Some(self.values[column][row]),
            None if is_measured => number(text, self.decimal),
            _ => None,
        };
        if let (Type::Number, Ok(number)) = (kind, text.parse::<f64>()) {
            sheet.write_number_with_format(
                down,
                across,
                number,
                own.unwrap_or(&Format::default()),
            )?;
        } else if let Some(time) =
            (kind == Type::Time).then(|| ExcelDateTime::parse_from_str(text).ok()).flatten()
        {
            sheet.write_datetime_with_format(
                down,
                across,
                time,
                own.unwrap_or(formats.for_time(text)),
            )?;
        } else if kind == Type::Truth {
            sheet.write_boolean(down, across, text == "TRUE")?;
        } else if let Some((value, decimals)) = value
            .filter(|value| value.is_finite())
            .and_then(|value| Some((value, plain_decimals(text, value)?)))
        {
            sheet.write_number_with_format(down, across, value, &formats.by_decimals[decimals])?;
        } else {
            sheet.write_string(down, across, text)?;
        }
        Ok(())
    }
}
