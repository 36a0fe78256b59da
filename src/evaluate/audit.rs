//! Finds the images that are oddest for their own label, and those that suit another better.

use super::labelled::Labelled;
use crate::error::{Error, Result};
use crate::numeric::stats::descending_order;
use crate::pipeline::{ClassScore, Model};
use crate::progress::Context;
use serde::Serialize;

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Suspect {
    pub row: usize,
    /// The class that it suits best.
    pub suits: i32,
    /// Its score as its own label, in deviations from that class's median.
    pub oddness: f64,
    /// Its score as its own label, less its score as the class that it suits best.
    pub margin: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Audit {
    /// By oddness. Bad handwriting ranks as high here as a wrong label does.
    pub oddest: Vec<Suspect>,
    /// By margin, of those that suit another class.
    pub mistaken: Vec<Suspect>,
}

/// The first `count` of each list. The model must have been fitted with `classes`.
pub fn audit(model: &Model, test: &Labelled, count: usize) -> Result<Audit> {
    audit_with(model, test, count, &Context::default())
}

/// As [`audit`], and `context` can follow and stop the work.
pub fn audit_with(
    model: &Model,
    test: &Labelled,
    count: usize,
    context: &Context,
) -> Result<Audit> {
    let suspect = |(row, classes): (usize, Vec<ClassScore>)| {
        let label = test.labels[row];
        let own = classes.iter().find(|class| class.label == label);
        let own = own.ok_or(Error::NoSuchClass { label })?;
        let best = classes.iter().fold(own, |a, b| if b.score < a.score { b } else { a });
        let margin = own.score - best.score;
        Ok(Suspect { row, suits: best.label, oddness: own.deviations, margin })
    };
    let scores =
        context.run(|progress| model.scorer().class_scores(test.images.rows(), progress))?;
    let scored = scores.into_iter().enumerate();
    let suspects: Vec<Suspect> = scored.map(suspect).collect::<Result<_>>()?;
    let ranked = |key: fn(&Suspect) -> f64| {
        let order = descending_order(&suspects.iter().map(key).collect::<Vec<_>>());
        order.into_iter().take(count).map(|row| suspects[row])
    };
    Ok(Audit {
        oddest: ranked(|suspect| suspect.oddness).collect(),
        mistaken: ranked(|suspect| suspect.margin).filter(|one| one.margin > 0.0).collect(),
    })
}
