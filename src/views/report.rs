//! A detector's scores on a set of rows, arranged for plotting.

use crate::evaluate::roc::{PLOT_SPACING, Ranking, scores_labelled};
use crate::evaluate::shape::{MinMax, Shape};
use crate::numeric::stats::{descending_order, sorted};
use crate::pipeline::Model;
use serde::Serialize;

const BINS: usize = 32;

/// All scores here are min-max scores.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Report {
    pub scores: Vec<f64>,
    pub threshold: f64,
    /// Rows, oddest first.
    pub order: Vec<usize>,
    /// Each row's histogram bin.
    pub bins: Vec<u8>,
    /// The normal rows, then the anomalies.
    pub groups: [Group; 2],
    pub shape: Shape,
    /// Absent unless both groups have rows.
    pub auc: Option<f64>,
    pub roc: Vec<[f64; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Group {
    /// Ascending, so that the rate at any threshold is one search.
    pub sorted: Vec<f64>,
    /// The share of the group in each bin.
    pub shares: Vec<f64>,
}

fn bin(score: f64) -> usize {
    ((score * BINS as f64) as usize).min(BINS - 1)
}

impl Report {
    pub fn new(raw_threshold: f64, raw_scores: &[f64], anomalous: &[bool]) -> Self {
        let scale = MinMax::of(raw_scores);
        let scores = scale.apply_all(raw_scores);
        let group = |label| {
            let sorted = sorted(&scores_labelled(label, anomalous, &scores));
            let mut shares = vec![0.0; BINS];
            sorted.iter().for_each(|&score| shares[bin(score)] += 1.0 / sorted.len() as f64);
            Group { sorted, shares }
        };
        let ranking = Ranking::new(anomalous, raw_scores).ok();
        Self {
            threshold: scale.apply(raw_threshold),
            order: descending_order(raw_scores),
            bins: scores.iter().map(|&score| bin(score) as u8).collect(),
            groups: [false, true].map(group),
            shape: Shape::of(raw_scores),
            auc: ranking.as_ref().map(Ranking::auc),
            roc: ranking.map(|ranking| ranking.curve(PLOT_SPACING)).unwrap_or_default(),
            scores,
        }
    }
}

/// Where one row lies among a report's scores.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Verdict {
    /// On the report's min-max scale, which a new row may lie beyond.
    pub score: f64,
    pub percentile: f64,
}

impl Verdict {
    /// `range` is the report's range of raw scores.
    pub fn new(model: &Model, raw_score: f64, range: [f64; 2]) -> Self {
        Self { score: MinMax::of(&range).apply(raw_score), percentile: model.percentile(raw_score) }
    }
}
