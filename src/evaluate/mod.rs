//! Judging and explaining fitted models.

pub mod audit;
pub mod consensus;
pub mod delong;
pub mod explain;
pub mod grid;
mod inputs;
pub mod inspection;
pub mod labelled;
pub mod roc;
pub mod sensitivity;
pub mod shape;
pub mod study;
