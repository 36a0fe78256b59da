//! The rows of data as CSV, for the spreadsheet or program that they came from.

use super::guard::guarded;
use super::{Added, Values};
use crate::cell::Decimal;
use crate::records::Type;
use crate::separator;
use crate::table::Table;

pub struct Csv {
    /// UTF-8, with semicolons where the file had them or had decimal commas.
    pub bytes: Vec<u8>,
    /// How many cells got an apostrophe, so that they cannot run as formulas.
    pub guarded: usize,
}

/// `fill` is given a function that takes each cell in turn, and `None` to end a line.
fn write_csv(semicolons: bool, fill: impl FnOnce(&mut dyn FnMut(Option<&str>))) -> Csv {
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(if semicolons { b';' } else { b',' });
    // Quoting all text keeps a cell whole whichever separator the spreadsheet expects.
    builder.quote_style(csv::QuoteStyle::NonNumeric);
    // Without a byte order mark, Excel does not read the file as UTF-8.
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    let mut count = 0;
    fill(&mut |cell| {
        let safe = cell.and_then(guarded);
        count += usize::from(safe.is_some());
        let written = match safe.as_deref().or(cell) {
            Some(cell) => writer.write_field(cell),
            None => writer.write_record(None::<&[u8]>),
        };
        written.expect("memory takes any record");
    });
    Csv { bytes: writer.into_inner().expect("memory takes any record"), guarded: count }
}

impl Csv {
    /// Any list, as `cells` row by row.
    pub fn of_cells(cells: &[String], columns: usize) -> Self {
        write_csv(false, |write| {
            for row in cells.chunks_exact(columns.max(1)) {
                row.iter().for_each(|cell| write(Some(cell)));
                write(None);
            }
        })
    }
}

impl Table {
    pub fn to_csv(&self, added: &[Added]) -> Csv {
        let comma = self.decimal == Decimal::Comma;
        let semicolons =
            self.separator == b';' || comma && [separator::NONE, b'\t'].contains(&self.separator);
        write_csv(semicolons, |write| self.write_rows(added, write))
    }

    fn write_rows(&self, added: &[Added], write: &mut dyn FnMut(Option<&str>)) {
        let comma = self.decimal == Decimal::Comma;
        let localised = |number: &str| number.replace('.', if comma { "," } else { "." });

        let columns = self.original_columns(self.columns.len());
        columns.iter().for_each(|&column| write(Some(self.header_cell(column))));
        added.iter().for_each(|column| write(Some(&column.name)));
        write(None);
        for (row, &record) in self.data_records.iter().enumerate() {
            for &column in &columns {
                let cell = self.records.original(record, column);
                match self.records.type_of(record, column) {
                    Type::Number => write(Some(&localised(cell))),
                    _ => write(Some(cell)),
                }
            }
            for Added { values, .. } in added {
                match values {
                    Values::Numbers(numbers) => write(Some(&localised(&numbers[row].to_string()))),
                    Values::Texts(texts) => write(Some(&texts[row])),
                }
            }
            write(None);
        }
    }
}
