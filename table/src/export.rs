//! Writes the original rows with results beside them, for the spreadsheet that they came from.

use crate::cell::{Decimal, is_number};
use crate::separator;
use crate::table::Table;
use std::borrow::Cow;

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_formula = cell.starts_with('=') || cell.starts_with(['+', '-', '@']) && !is_number(cell);
    if is_formula && cell.len() > 1 {
        return format!("'{cell}").into();
    }
    cell.into()
}

impl Table {
    /// CSV in UTF-8, with semicolons where the file had them or had decimal commas. Each of `added`
    /// has a value for every row.
    pub fn export(&self, added: &[(String, Vec<f64>)]) -> Vec<u8> {
        let comma = self.decimal == Decimal::Comma;
        let semicolons =
            self.separator == b';' || comma && [separator::NONE, b'\t'].contains(&self.separator);
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(if semicolons { b';' } else { b',' });
        // Quoting all text keeps a cell whole whichever separator the spreadsheet expects.
        builder.quote_style(csv::QuoteStyle::NonNumeric);
        // Without a byte order mark, Excel does not read the file as UTF-8.
        let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
        let mut write = |cells: &mut dyn Iterator<Item = Cow<str>>| {
            let cells: Vec<Cow<str>> = cells.collect();
            writer
                .write_record(cells.iter().map(|cell| cell.as_bytes()))
                .expect("memory takes any record");
        };
        let names = self
            .columns
            .iter()
            .map(|column| &column.name)
            .chain(added.iter().map(|(name, _)| name));
        write(&mut names.map(|name| as_text(name)));
        let mark = if comma { "," } else { "." };
        for row in 0..self.rows() {
            let results =
                added.iter().map(|(_, values)| values[row].to_string().replace('.', mark).into());
            write(
                &mut (0..self.columns.len())
                    .map(|column| as_text(self.cell(row, column)))
                    .chain(results),
            );
        }
        writer.into_inner().expect("memory takes any record")
    }
}
