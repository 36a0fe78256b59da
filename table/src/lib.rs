//! Reads tables as people save them: CSV, TSV and workbooks.
//!
//! ```
//! let table = misfit_table::read(b"Prices\nitem;cost\ntea;1,5\ncake;NA\nbun;1.200,25", None)?;
//! assert_eq!(table.columns[1].name, "cost");
//! assert_eq!(table.numbers(&table.used())[2], 1200.25);
//! # Ok::<(), misfit_table::Error>(())
//! ```

mod affix;
mod categories;
mod cell;
mod choices;
mod column;
mod dates;
mod decimal;
mod error;
mod export;
mod labels;
mod layout;
mod note;
mod numbers;
mod outline;
mod plain;
mod quotes;
mod read;
mod records;
mod separator;
mod split;
mod table;
mod text;
mod totals;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod workbook;

pub use cell::Decimal;
pub use choices::Choices;
pub use column::{Column, Kind};
pub use error::{Error, Unit};
pub use export::{Added, Csv, Values};
pub use labels::Labels;
pub use note::{Note, StrayCell};
pub use outline::{Excerpt, Outline};
pub use read::{check_size, read, read_with};
pub use table::Table;
