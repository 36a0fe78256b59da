//! Writes the original cells with results beside them.

mod csv;
mod guard;
mod workbook;

pub use csv::Csv;

use crate::column::Kind;
use crate::table::Table;

/// A column of results, with a value for every row of data.
pub struct Added {
    pub name: String,
    pub values: Values,
}

pub enum Values {
    Numbers(Vec<f64>),
    Texts(Vec<String>),
}

impl Table {
    /// The first `width` columns, without the results of an earlier export, which new ones replace.
    fn original_columns(&self, width: usize) -> Vec<usize> {
        let is_result =
            |column: usize| self.columns.get(column).is_some_and(|one| one.kind == Kind::Result);
        (0..width).filter(|&column| !is_result(column)).collect()
    }

    /// The column's name, with any spaces that the file had around it.
    fn header_cell(&self, column: usize) -> &str {
        let name = self.columns[column].name.as_str();
        let original = self.header.map(|header| self.records.original(header, column));
        original.filter(|original| original.trim() == name).unwrap_or(name)
    }
}
