//! A fitted pipeline.

use super::classes::ClassScore;
use super::plan::Plan;
use super::reference::Reference;
use super::saved;
use super::scorer::{Scorer, ScorerFit};
use crate::detectors::Rule;
use crate::detectors::sketches::Sketches;
use crate::detectors::working::Working;
use crate::error::Result;
use crate::note::Note;
use crate::numeric::rows::Rows;
use crate::options::Options;
use crate::progress::{Context, Progress, SILENT};
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// Scores that differ only by rounding get the same flag.
const SLACK: f64 = 1e-10;

/// A fitted model. It is plain data, so it can be cloned, shared between threads and saved.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Model {
    /// Rows that score above this are flagged.
    pub threshold: f64,
    /// Where the fit had to depart from the options, such as fewer components than were asked for.
    pub notes: Vec<Note>,
    #[serde(with = "saved::options")]
    options: Options,
    #[serde(deserialize_with = "saved::sound_scorer")]
    scorer: Scorer,
    reference: Reference,
    #[serde(skip)]
    scores: OnceLock<Vec<f64>>,
}

impl Model {
    pub(crate) fn fit(data: &Dataset, plan: &Plan, progress: Progress) -> Result<Self> {
        let ScorerFit { scorer, findings, reference, held_out } =
            Scorer::fit(data, plan, progress)?;
        let mut threshold = reference.threshold(plan.rule, findings.own_threshold, held_out);
        let mut options = plan.fixed_options().with(findings.used.values());
        if let Rule::Share(share) = plan.rule {
            options.contamination = Some(share);
            if scorer.is_of_sketches() {
                threshold = Sketches::threshold(data.rows().count(), share, threshold);
            }
        }
        let as_option = plan.method.threshold_option().map(|option| (option, threshold));
        Ok(Self {
            threshold: threshold + SLACK * threshold.abs(),
            notes: findings.notes,
            options: options.with(Vec::from_iter(as_option)),
            scorer,
            scores: if held_out { OnceLock::new() } else { reference.scores().to_vec().into() },
            reference,
        })
    }

    /// The options that had an effect, with the values that they took: defaults are filled in and
    /// counts are capped. With `classes`, only the values on which all classes agree are here.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The gross rows, ascending, that the scaling and some detectors did not learn from. `None`
    /// for the textbook method, which learns from every row.
    pub fn set_aside(&self) -> Option<Vec<usize>> {
        self.scorer.set_aside()
    }

    /// How many columns a row has.
    pub fn columns(&self) -> usize {
        self.scorer.columns()
    }

    /// Whether it was fitted with `classes`.
    pub fn has_classes(&self) -> bool {
        self.scorer.has_classes()
    }

    /// The training rows' scores. No row counts as its own neighbour.
    pub fn scores(&self) -> &[f64] {
        self.scores.get_or_init(|| self.scorer.training_scores(SILENT).expect("nobody can stop it"))
    }

    pub fn flags(&self) -> Vec<bool> {
        self.flags_for(self.scores())
    }

    pub fn flags_for(&self, scores: &[f64]) -> Vec<bool> {
        scores.iter().map(|&score| score > self.threshold).collect()
    }

    pub(crate) fn flagged_share(&self, scores: &[f64]) -> f64 {
        self.flags_for(scores).into_iter().filter(|&flag| flag).count() as f64 / scores.len() as f64
    }

    /// The share of normal rows, held out if any were, that score lower.
    pub fn percentile(&self, score: f64) -> f64 {
        self.reference.share_below(score)
    }

    pub fn score(&self, rows: impl Into<Rows>) -> Result<Vec<f64>> {
        self.score_with(rows, &Context::default())
    }

    /// As [`Self::score`], and `context` can follow and stop the work.
    pub fn score_with(&self, rows: impl Into<Rows>, context: &Context) -> Result<Vec<f64>> {
        context.run(|progress| self.scorer.score(&rows.into(), progress))
    }

    pub fn flag(&self, rows: impl Into<Rows>) -> Result<Vec<bool>> {
        Ok(self.flags_for(&self.score(rows)?))
    }

    /// As [`Self::score`], but models that share stages also share the transformed rows.
    pub fn score_dataset(&self, data: &Dataset) -> Result<Vec<f64>> {
        self.scorer.score_dataset(data, SILENT)
    }

    /// How odd each row is for each class.
    pub fn class_scores(&self, rows: impl Into<Rows>) -> Result<Vec<Vec<ClassScore>>> {
        self.scorer.class_scores(&rows.into(), SILENT)
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn reference_scores(&self) -> &[f64] {
        self.reference.scores()
    }

    pub(crate) fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    /// Each training row's cluster, −1 for noise, if the detector forms clusters. A held-out row
    /// joins the cluster of a core that reaches it.
    pub fn clusters(&self) -> Option<Vec<i32>> {
        self.scorer.clusters(self.threshold)
    }

    /// How the first row comes by its score. Shapes are in the rows' own units, unless they were
    /// reduced or whitened.
    pub fn working(&self, row: impl Into<Rows>, in_training: bool) -> Result<Working> {
        let (features, trained, members) = self.scorer.judge_of(&row.into())?;
        let mut working = trained.working(&features, in_training, self.threshold);
        members.into_iter().for_each(|members| working.renumber(members));
        Ok(working)
    }
}
