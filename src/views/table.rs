//! What the Table view shows beside the scores: a map of the rows, and accuracy where some rows
//! have labels.

use crate::error::Result;
use crate::evaluate::roc::roc_auc;
use crate::numeric::rows::each_row;
use crate::numeric::stats::{indices_where, pick, sorted};
use crate::options::Options;
use crate::pipeline::Plan;
use crate::pipeline::stages::Prepared;
use crate::progress::SILENT;
use crate::transform::{Dataset, Recipe};
use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Accuracy {
    pub auc: f64,
    /// The share of anomalies among the `top` highest-scoring labelled rows.
    pub precision: f64,
    /// The number of known anomalies.
    pub top: usize,
    pub labelled: usize,
}

/// Rows without a label are left out. `None` unless both kinds of label occur.
pub fn accuracy(labels: &[Option<bool>], scores: &[f64]) -> Option<Accuracy> {
    let known = indices_where(labels.len(), |row| labels[row].is_some());
    let (labels, scores): (Vec<bool>, _) =
        (labels.iter().flatten().copied().collect(), pick(scores, &known));
    let auc = roc_auc(&labels, &scores).ok()?;
    let top = labels.iter().filter(|&&label| label).count();
    let edge = sorted(&scores)[scores.len() - top];
    let tally = |keep: &dyn Fn(f64) -> bool| {
        let rows = indices_where(scores.len(), |row| keep(scores[row]));
        (rows.len() as f64, rows.iter().filter(|&&row| labels[row]).count() as f64)
    };
    // Rows tied at the edge share the places that are left, so their order in the file is no help.
    let ((above, hits), (tied, tied_hits)) =
        (tally(&|score| score > edge), tally(&|score| score == edge));
    Some(Accuracy {
        auc,
        precision: (hits + (top as f64 - above) * tied_hits / tied) / top as f64,
        top,
        labelled: known.len(),
    })
}

/// Each row's first two principal components, after filling and scaling, laid end to end.
pub fn scatter(data: &Dataset, options: &Options) -> Result<Vec<f64>> {
    data.rows().check_training(true)?;
    // The medians are slow to find, and no model needs them here.
    let filled = match data.rows().check_values(false) {
        Ok(()) => data.clone(),
        Err(_) => data.through(&data.learn(Recipe::FillMissing, SILENT)?, SILENT)?,
    };
    let scaled = Prepared::new(&filled, &Plan::new(options)?, SILENT)?.data;
    let projected =
        scaled.learn(Recipe::Pca { components: 2 }, SILENT)?.apply(scaled.rows()).floats();
    let padded = |row: &[f64]| [0, 1].map(|axis| row.get(axis).copied().unwrap_or(0.0));
    Ok(each_row(&projected).flat_map(padded).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unlabelled_rows_are_ignored_and_ties_share_places() {
        let labels = [Some(true), None, Some(true), Some(false), Some(false)];
        let found = accuracy(&labels, &[5.0, 9.0, 3.0, 3.0, 1.0]).unwrap();
        let expected = Accuracy { auc: 0.875, precision: 0.75, top: 2, labelled: 4 };
        assert_eq!(found, expected);
    }
}
