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

impl Table {
    pub fn to_csv(&self, added: &[Added]) -> Csv {
        let comma = self.decimal == Decimal::Comma;
        let semicolons =
            self.separator == b';' || comma && [separator::NONE, b'\t'].contains(&self.separator);
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(if semicolons { b';' } else { b',' });
        // Quoting all text keeps a cell whole whichever separator the spreadsheet expects.
        builder.quote_style(csv::QuoteStyle::NonNumeric);
        // Without a byte order mark, Excel does not read the file as UTF-8.
        let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
        let mut count = 0;
        // `None` ends the line.
        let mut write = |cell: Option<&str>| {
            let safe = cell.and_then(guarded);
            count += usize::from(safe.is_some());
            let written = match safe.as_deref().or(cell) {
                Some(cell) => writer.write_field(cell),
                None => writer.write_record(None::<&[u8]>),
            };
            written.expect("memory takes any record");
        };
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
        Csv { bytes: writer.into_inner().expect("memory takes any record"), guarded: count }
    }
}
