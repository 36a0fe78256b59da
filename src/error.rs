//! Everything that can go wrong, as a code with arguments. `Display` gives English; the page words
//! the same codes with its own labels.

use crate::images::{PIXELS, SIDE};
use crate::numeric::rows::MAX_MAGNITUDE;
use crate::options::Limit;
use serde::Serialize;
use std::fmt;

/// Rows and columns count from 0, as they do in the caller's arrays.
#[derive(Debug, Clone, PartialEq, Serialize, thiserror::Error)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "Fault"))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Error {
    #[error("{option} must be {limit}, but is {}", spell(*value))]
    OutOfRange { option: &'static str, limit: Limit, value: f64 },
    #[error("{option} must be a number, but is {given}")]
    NotANumber { option: &'static str, given: String },
    #[error("{option} cannot be {given}: it must be one of {}", choices.join(", "))]
    UnknownChoice { option: &'static str, choices: Vec<&'static str>, given: String },
    #[error("unknown option {option}: {given}. The options are {}", known.join(", "))]
    UnknownOption { option: String, given: String, known: Vec<&'static str> },
    #[error("options must be an object, but is {given}")]
    NotOptions { given: String },
    #[error("detector must be one of {}, but is \"{given}\"", known.join(", "))]
    UnknownDetector { given: String, known: Vec<&'static str> },
    #[error("there is no scene \"{given}\"")]
    UnknownScene { given: String },

    #[error("the data is empty: it needs at least one row and one column")]
    Empty,
    #[error("row {row}, column {column} is NaN (missing); fill it in, or set missing: \"median\"")]
    Missing { row: usize, column: usize },
    #[error(
        "row {row}, column {column} must be a finite number between -{MAX_MAGNITUDE:e} and \
         {MAX_MAGNITUDE:e}, but is {}", spell(*value)
    )]
    HugeCell { row: usize, column: usize, value: f64 },
    #[error("row {row}, column {column} must be a pixel from 0 to 255, but is {}", spell(*value))]
    NotAPixel { row: usize, column: usize, value: f64 },
    #[error(
        "row {row}, column {column} must be a category's code, a whole number from 0 and below the \
         number of rows, but is {}", spell(*value)
    )]
    NotACategory { row: usize, column: usize, value: f64 },
    #[error("stroke {stroke}, point {point} must be finite, but is {}", spell(*value))]
    HugePoint { stroke: usize, point: usize, value: f64 },
    #[error("the rows have {found} columns, but {expected} are needed")]
    Width { expected: usize, found: usize },
    #[error("an image must have {PIXELS} pixels, {SIDE}×{SIDE}, but the rows have {found} columns")]
    ImageWidth { found: usize },
    #[error(
        "a picture of {width}×{height} needs at least one pixel, and four bytes for each, but data has {found}"
    )]
    PictureSize { width: usize, height: usize, found: usize },
    #[error("the length of data must be a multiple of the {columns} columns, but is {length}")]
    Ragged { length: usize, columns: usize },
    #[error("{name} has {found} entries, but {expected} are needed, one for each row")]
    Length { name: &'static str, expected: usize, found: usize },

    #[error("{quantity} must be at most {limit}, but is {found}")]
    TooMany { quantity: Quantity, limit: u64, found: u64 },
    #[error(
        "trees × maxSamples must be at most {limit}, but is {trees} × {samples} = {}",
        trees * samples
    )]
    ForestTooLarge { trees: u64, samples: u64, limit: u64 },
    #[error(
        "distinct rows × neighbors must be at most {limit}, but is {rows} × {neighbors} = {}",
        rows * neighbors
    )]
    TooManyLinks { rows: u64, neighbors: u64, limit: u64 },

    #[error("the labels hold only one class; both normal rows (0) and anomalies (1) are needed")]
    OneClass,
    #[error(
        "DeLong's test needs at least 2 normal rows and 2 anomalies, since one row has no \
         variance, but there are {normal} and {anomalies}"
    )]
    TooFewToCompare { normal: usize, anomalies: usize },
    #[error("score {row} must be a number, but is NaN")]
    MissingScore { row: usize },
    #[error("at least one detector is needed")]
    NoDetectors,
    #[error("the model was fitted without classes")]
    NoClasses,
    #[error("no training image has the label {label}")]
    NoSuchClass { label: i32 },
    #[error("class {label} needs at least two training images, to have one to validate on")]
    NothingToValidate { label: i32 },
    #[error(
        "the test labels must be of at least two classes, one of them among the training labels, \
         but are {labels:?}"
    )]
    TooFewTestClasses { labels: Vec<i32> },

    #[error("{file} is not an IDX file of images or labels")]
    NotIdx { file: String },
    #[error("{file} holds {width}×{height} images; they must be {SIDE}×{SIDE}")]
    IdxImageSize { file: String, width: u32, height: u32 },
    #[error("{file} is truncated or damaged: its header promises {count} entries in {bytes} bytes")]
    IdxDamaged { file: String, count: u32, bytes: u64 },
    #[error("{file} holds {count} entries; from 1 to {limit} can be used")]
    IdxCount { file: String, count: u32, limit: u32 },

    #[error("the bytes are not a saved Misfit model")]
    NotAModel,
    #[error("the model has format version {version}, which needs a later release of Misfit")]
    NewerModel { version: u16 },
    #[error("the saved model is truncated or damaged")]
    DamagedModel,

    #[error("the rows' covariance could not be decomposed")]
    NoConvergence,
    #[error("the work was stopped")]
    Stopped,
}

/// Something that has a limit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Quantity {
    Rows,
    Columns,
    Cells,
    Classes,
    Points,
    Pixels,
}

impl fmt::Display for Quantity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Rows => "the number of rows",
            Self::Columns => "the number of columns",
            Self::Cells => "rows × columns",
            Self::Classes => "the number of different classes",
            Self::Pixels => "width × height",
            Self::Points => "the number of points",
        })
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A number as a JavaScript user would have typed it.
pub(crate) fn spell(value: f64) -> String {
    if value.is_infinite() {
        format!("{value}").replace("inf", "Infinity")
    } else if value != 0.0 && !(1e-6..1e21).contains(&value.abs()) {
        format!("{value:e}")
    } else {
        format!("{value}")
    }
}

pub(crate) fn check_length(name: &'static str, expected: usize, found: usize) -> Result<()> {
    if expected == found {
        return Ok(());
    }
    Err(Error::Length { name, expected, found })
}

pub(crate) fn check_limit(quantity: Quantity, limit: u64, found: u64) -> Result<()> {
    if found <= limit {
        return Ok(());
    }
    Err(Error::TooMany { quantity, limit, found })
}
