//! One cell of a grid search. It is given only training images, so the test set can play no part.

use super::inputs::Inputs;
use super::labelled::Labelled;
use super::roc::Ranking;
use crate::error::{Error, Result};
use crate::numeric::stats::indices_where;
use crate::options::Options;
use crate::pipeline::Model;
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
    trial_with(train, class, options, false)
}

/// As [`trial`]. With `pca_on_all`, the `pca` stage is fitted on the fitting images of all classes.
pub fn trial_with(
    train: &Labelled,
    class: i32,
    options: &Options,
    pca_on_all: bool,
) -> Result<Trial> {
    let count = train.labels.len();
    let mut validates = vec![false; count];
    for class in train.classes() {
        train
            .rows_of(class)
            .into_iter()
            .step_by(VALIDATION_STEP)
            .for_each(|row| validates[row] = true);
    }
    let fitting =
        indices_where(count, |row| !validates[row] && (pca_on_all || train.labels[row] == class));
    if !fitting.iter().any(|&row| train.labels[row] == class) {
        return Err(Error::NothingToValidate { label: class });
    }
    let validation = train.subset(&indices_where(count, |row| validates[row]));
    let inputs = Inputs::new(&train.subset(&fitting), &validation, class, options, pca_on_all)?;
    let model = Model::fit(&inputs.normal, &inputs.plan, SILENT)?;
    let scores = model.score_dataset(&inputs.tested)?;
    let ranking = Ranking::new(&validation.anomalous(Some(class)), &scores)?;
    let (auc, false_positive_rate) = (ranking.auc(), model.flagged_share(&ranking.normal));
    Ok(Trial { auc, false_positive_rate, merit: auc - false_positive_rate })
}
