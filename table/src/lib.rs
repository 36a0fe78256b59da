//! Reads CSV and TSV files as people save them.
//!
//! ```
//! let table = misfit_table::read(b"Prices\nitem;cost\ntea;1,5\ncake;NA\nbun;1.200,25", None)?;
//! assert_eq!(table.columns[1].name, "cost");
//! assert_eq!(table.numbers(&table.used())[2], 1200.25);
//! # Ok::<(), misfit_table::Error>(())
//! ```

mod affix;
mod cell;
mod column;
mod decimal;
mod error;
mod export;
mod labels;
mod layout;
mod note;
mod quotes;
mod records;
mod separator;
mod table;
mod totals;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use cell::Decimal;
pub use column::{Column, Kind};
pub use error::{Error, Unit};
pub use labels::Labels;
pub use note::{Note, StrayCell};
pub use table::{Table, check_size, read};
