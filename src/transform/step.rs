//! The stages that rows pass through on their way to a detector.

use super::{Pca, Scaler, Snap, Whitener};
use crate::error::Result;
use crate::images::{PIXELS, strokes};
use crate::numeric::rows::{Rows, map_cells, matrix};
use crate::numeric::stats::column_medians;
use crate::options::Features;
use crate::progress::Progress;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A stage before it has seen any data.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Recipe {
    FillMissing,
    Pca { components: usize },
    Standardise,
    Whiten { ridge: f64 },
}

// Saved models hold a variant's place, so add new ones last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Step {
    FillMissing { medians: Vec<f64> },
    Features(Features),
    Pca(Pca),
    Standardise(Scaler),
    Whiten(Whitener),
    Snap(Snap),
}

impl Recipe {
    pub fn learn(self, rows: &Rows, progress: Progress) -> Result<Step> {
        Ok(match self {
            Self::FillMissing => Step::FillMissing { medians: column_medians(rows) },
            Self::Pca { components } => Step::Pca(Pca::fit(rows, components, progress)?),
            Self::Standardise => Step::Standardise(Scaler::fit(rows)),
            Self::Whiten { ridge } => Step::Whiten(Whitener::fit(rows, ridge, progress)?),
        })
    }
}

impl Step {
    pub fn apply(&self, rows: &Rows) -> Rows {
        Rows::Floats(match self {
            Self::FillMissing { .. } if rows.check_values(false).is_ok() => rows.floats(),
            Self::FillMissing { medians } => {
                let fill =
                    |column, value: f64| if value.is_nan() { medians[column] } else { value };
                map_cells(&rows.floats(), fill)
            }
            Self::Features(Features::Pixels) => return unit_pixels(rows),
            Self::Features(Features::Strokes) => strokes::features(&unit_pixels(rows)),
            Self::Pca(pca) => pca.project(rows),
            Self::Standardise(scaler) => scaler.apply(rows),
            Self::Whiten(whitener) => whitener.apply(rows),
            Self::Snap(snap) => snap.apply(rows),
        })
    }

    /// As [`Self::apply`]. Steps that cost more than a pass over the cells go block by block.
    pub fn apply_reporting(&self, rows: &Rows, progress: Progress) -> Result<Rows> {
        if !matches!(self, Self::Features(Features::Strokes) | Self::Pca(_) | Self::Whiten(_)) {
            return Ok(self.apply(rows));
        }
        let block_cells = |block| {
            let applied = self.apply(&rows.slice(block)).floats();
            applied.into_owned().into_raw_vec_and_offset().0
        };
        let values = progress.in_blocks(rows.count(), 256, block_cells)?;
        let columns = self.output_columns(rows.columns()).unwrap_or(0);
        Ok(Rows::Floats(matrix(rows.count(), columns, values)))
    }

    /// How wide rows of `columns` become, or `None` if the step does not take such rows.
    pub fn output_columns(&self, columns: usize) -> Option<usize> {
        match self {
            Self::FillMissing { medians } => (medians.len() == columns).then_some(columns),
            Self::Features(Features::Pixels) => (columns == PIXELS).then_some(PIXELS),
            Self::Features(Features::Strokes) => (columns == PIXELS).then_some(strokes::FEATURES),
            Self::Pca(pca) => pca.takes(columns).then_some(pca.variance.len()),
            Self::Standardise(scaler) => scaler.takes(columns).then_some(columns),
            Self::Whiten(whitener) => whitener.takes(columns).then_some(columns),
            Self::Snap(snap) => snap.takes(columns).then_some(columns),
        }
    }

    /// The result of [`Recipe::Pca`].
    pub fn pca(&self) -> &Pca {
        let Self::Pca(pca) = self else {
            unreachable!("the step comes from another recipe");
        };
        pca
    }
}

pub fn apply_all(steps: &[Arc<Step>], rows: &Rows) -> Rows {
    steps.iter().fold(rows.clone(), |rows, step| step.apply(&rows))
}

/// How wide rows of `columns` become after `steps`, or `None` if the steps do not fit together.
pub fn columns_after(steps: &[Arc<Step>], columns: usize) -> Option<usize> {
    steps.iter().try_fold(columns, |columns, step| step.output_columns(columns).filter(|&n| n > 0))
}

/// Rescales from 0–255 to 0–1.
fn unit_pixels(rows: &Rows) -> Rows {
    match rows.as_bytes(1.0) {
        Some(Rows::Bytes { values, unit }) => Rows::Bytes { values, unit: unit / 255.0 },
        _ => Rows::Floats(map_cells(&rows.floats(), |_, value| value / 255.0)),
    }
}
