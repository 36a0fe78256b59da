//! Options in, fitted model out: fill missing cells, extract features, reduce, scale, detect, and
//! set the threshold.

mod accounting;
mod chain;
mod classes;
mod gross;
pub(crate) mod holdout;
mod model;
mod pieces;
mod plan;
pub mod presets;
mod ranked;
pub(crate) mod reference;
pub(crate) mod saved;
mod scorer;
pub(crate) mod stages;
mod trained;

pub use classes::ClassScore;
pub use model::Model;
pub(crate) use plan::Plan;
pub use ranked::{Ranked, rank_table, rank_table_with};
pub use saved::load;

use crate::error::Result;
use crate::numeric::rows::Rows;
use crate::options::{COMPONENTS, Options};
use crate::progress::{Context, SILENT};
use crate::transform::{Dataset, Pca};

pub fn fit(rows: impl Into<Rows>, options: &Options) -> Result<Model> {
    fit_dataset(&Dataset::new(rows), options)
}

/// As [`fit`], but stages that an earlier fit on `data` computed are not computed again.
pub fn fit_dataset(data: &Dataset, options: &Options) -> Result<Model> {
    fit_with(data, options, &Context::default())
}

/// As [`fit_dataset`], and `context` can follow and stop the work.
pub fn fit_with(data: &Dataset, options: &Options, context: &Context) -> Result<Model> {
    context.run(|progress| Model::fit(data, &Plan::new(options)?, progress))
}

/// The top principal components: `components` of them, or as many as the data's rank allows.
pub fn pca(rows: impl Into<Rows>, components: usize) -> Result<Pca> {
    let rows = rows.into();
    COMPONENTS.check(components as f64)?;
    rows.check_training(false)?;
    Pca::fit(&rows, components, SILENT)
}
