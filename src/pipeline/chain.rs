//! One detector, with the learned steps that lead to it.

use super::plan::Plan;
use super::stages::Prepared;
use crate::detectors::overview::Overview;
use crate::detectors::working::{Query, Working};
use crate::detectors::{AnyDetector, Fitted};
use crate::error::Result;
use crate::note::Note;
use crate::numeric::rows::Rows;
use crate::options::Options;
use crate::progress::{Progress, Stage};
use crate::transform::{Dataset, Scaler, Step, apply_all, columns_after};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Rows that are scored together. Their features stay small, and progress is reported between.
pub const BLOCK_ROWS: usize = 256;
/// The largest cell that a detector is asked to score.
pub const LARGEST: f64 = 1e300;
/// Measured against the other rows alone, a gross row can score 10²⁴. Beyond this a guarded score
/// grows as its logarithm, which keeps the order and leaves a number that can be read and plotted.
const HUGE_SCORE: f64 = 1e4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Chain {
    pub steps: Vec<Arc<Step>>,
    pub detector: AnyDetector,
    /// Whether the fit looked for gross rows to set aside.
    pub is_guarded: bool,
}

/// What a fit found out besides the detector.
pub struct Findings {
    /// The values that the options took.
    pub used: Options,
    pub own_threshold: Option<f64>,
    pub notes: Vec<Note>,
}

pub struct ChainFit {
    pub chain: Chain,
    pub findings: Findings,
    pub gross: Vec<usize>,
    /// The training rows, unless they were left out as gross, as the detector saw them.
    pub rows: Rows,
    /// Their scores, if the fit came by them anyway.
    pub scores: Option<Vec<f64>>,
}

impl Chain {
    pub fn fit(features: &Dataset, plan: &Plan, progress: Progress) -> Result<ChainFit> {
        let [preparing, fitting] = progress.split([plan.pca.map_or(0.1, |_| 1.0), 1.0]);
        let prepared = Prepared::new(features, plan, preparing)?;
        fitting.begin(Stage::Detector)?;
        let Fitted { detector, used, scores, own_threshold, note } =
            plan.method.fit(&prepared.data, fitting)?;
        Ok(ChainFit {
            chain: Self { steps: prepared.steps, detector, is_guarded: plan.guard.is_some() },
            findings: Findings {
                used: prepared.used.with(used.values()),
                own_threshold,
                notes: prepared.note.into_iter().chain(note).collect(),
            },
            gross: prepared.gross,
            rows: prepared.data.rows().clone(),
            scores,
        })
    }

    pub fn is_sound(&self, rows: usize, features: usize) -> bool {
        columns_after(&self.steps, features)
            .is_some_and(|columns| self.detector.is_sound(rows, columns))
    }

    pub fn prepare(&self, features: &Rows) -> Rows {
        apply_all(&self.steps, features).bounded(LARGEST)
    }

    pub fn score(&self, features: &Rows) -> Vec<f64> {
        self.finish(self.detector.score(&self.prepare(features)))
    }

    pub fn score_reporting(&self, features: &Rows, progress: Progress) -> Result<Vec<f64>> {
        progress.in_blocks(features.count(), BLOCK_ROWS, |block| self.score(&features.slice(block)))
    }

    /// Scores rows that have been through the steps.
    pub fn score_prepared(&self, rows: &Rows, progress: Progress) -> Result<Vec<f64>> {
        let score = |block| self.finish(self.detector.score(&rows.slice(block).bounded(LARGEST)));
        progress.in_blocks(rows.count(), BLOCK_ROWS, score)
    }

    /// A row can lie so many spreads away that its score overflows.
    pub fn finish(&self, mut scores: Vec<f64>) -> Vec<f64> {
        scores.iter_mut().filter(|score| !score.is_finite()).for_each(|score| *score = f64::MAX);
        // Only a standardised score is free of units, so that one size can count as huge.
        let is_standardised = self.steps.iter().any(|step| matches!(**step, Step::Standardise(_)));
        if self.is_guarded && is_standardised {
            let huge = scores.iter_mut().filter(|score| **score > HUGE_SCORE);
            huge.for_each(|score| *score = HUGE_SCORE * (1.0 + (*score / HUGE_SCORE).ln()));
        }
        scores
    }

    pub fn working(&self, features: &Rows, in_training: bool, threshold: f64) -> Working {
        let row = self.prepare(features).floats();
        let mut working = self.detector.working(&Query { row, in_training, threshold });
        self.last_scaler().into_iter().for_each(|scaler| working.unscale(scaler));
        working
    }

    pub fn overview(&self, features: &Rows, options: &Options) -> Overview {
        let mut overview = self.detector.overview(&self.prepare(features).floats(), options);
        self.last_scaler().into_iter().for_each(|scaler| overview.unscale(scaler));
        overview
    }

    fn last_scaler(&self) -> Option<&Scaler> {
        match self.steps.last()?.as_ref() {
            Step::Standardise(scaler) => Some(scaler),
            _ => None,
        }
    }
}
