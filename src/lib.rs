//! Anomaly detectors for the browser, Node and Rust. Higher scores always mean odder rows.
//!
//! Imports point one way: `wasm` → `views` → `evaluate` → `pipeline` → `detectors` → `transform` →
//! `images` → `numeric`.
#![doc = include_str!("../docs/rust.md")]

pub mod data;
pub mod detectors;
mod error;
pub mod evaluate;
mod images;
mod note;
mod numeric;
mod options;
mod pipeline;
pub mod progress;
mod transform;
#[cfg(any(target_arch = "wasm32", test))]
mod views;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use detectors::allround::{Cause, Reason};
pub use error::{Error, Quantity, Result};
pub use evaluate::{delong::delong, roc::roc_auc};
pub use images::{PIXELS, SIDE, picture::from_picture, raster::rasterize};
pub use ndarray;
pub use note::{Departure, Note};
pub use numeric::rows::{Cell, Matrix, Rows};
pub use options::{Features, Kernel, Limit, Missing, Options, Parameter, Scale};
pub use pipeline::{
    ClassScore, Model, Ranked, fit, fit_dataset, fit_with, load, pca, presets, rank_table,
    rank_table_with,
};
pub use transform::{Dataset, Pca};
