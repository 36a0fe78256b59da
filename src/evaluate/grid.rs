//! One cell of a grid search. It is given only training images, so the test set can play no part.

use super::labelled::Labelled;
use super::roc::Ranking;
use crate::error::{Error, Result};
use crate::numeric::stats::indices_where;
use crate::options::Options;
use crate::pipeline::{Model, Plan};
use crate::progress::SILENT;
use serde::Serialize;

/// Every fifth image of each class is for validation.
const VALIDATION_STEP: usize = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    pub auc: f64,
    pub false_positive_rate: f64,
    /// The AUC less the false-positive rate. AUC alone would favour boundaries that flag everything.
    pub merit: f64,
}

pub fn trial(train: &Labelled, class: i32, options: &Options) -> Result<Trial> {
    let count = train.labels.len();
    let mut validates = vec![false; count];
    for class in train.classes() {
        train
            .rows_of(class)
            .into_iter()
            .step_by(VALIDATION_STEP)
            .for_each(|row| validates[row] = true);
    }
    let fitting = indices_where(count, |row| !validates[row] && train.labels[row] == class);
    if fitting.is_empty() {
        return Err(Error::NothingToValidate { label: class });
    }
    let model = Model::fit(&train.subset(&fitting).images, &Plan::for_new_rows(options)?, SILENT)?;
    let validation = train.subset(&indices_where(count, |row| validates[row]));
    let scores = model.score_dataset(&validation.images)?;
    let ranking = Ranking::new(&validation.anomalous(Some(class)), &scores)?;
    let (auc, false_positive_rate) = (ranking.auc(), model.flagged_share(&ranking.normal));
    Ok(Trial { auc, false_positive_rate, merit: auc - false_positive_rate })
}
