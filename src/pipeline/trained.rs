//! A chain and its training rows: which of them the detector saw, and how they score.

use super::chain::{BLOCK_ROWS, Chain, ChainFit, Findings, LARGEST};
use super::holdout::Holdout;
use super::plan::Plan;
use super::reference::Reference;
use super::stages::extract_features;
use crate::detectors::Fitted;
use crate::detectors::sketches::Sketches;
use crate::detectors::working::Working;
use crate::error::Result;
use crate::images::bend::with_copies;
use crate::note::Departure;
use crate::numeric::rows::Rows;
use crate::numeric::stats::{indices_except, indices_where, interleave, is_partition, pick};
use crate::options::Features;
use crate::progress::{Progress, SILENT, Stage};
use crate::transform::{Dataset, Step, apply_all};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A 5% threshold from this many scores is right to about one point.
const ENOUGH_HELD_OUT: usize = 400;
const MAX_FOLDS: usize = 5;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trained {
    pub chain: Chain,
    /// The rows that the detector was fitted on, in its order.
    seen: Vec<usize>,
    /// Absent while a detector that holds its rows has not been asked for them.
    seen_scores: Option<Vec<f64>>,
    /// The held-out rows, then any gross ones.
    unseen: Vec<usize>,
    gross: Vec<usize>,
    unseen_scores: Vec<f64>,
    /// The unseen rows as the detector takes them, if it must place them in clusters.
    to_cluster: Option<Rows>,
}

pub struct Training {
    pub trained: Trained,
    pub findings: Findings,
    pub held_out: Vec<usize>,
    /// Scores of normal rows: first those of `held_out`, if there are any.
    pub reference: Reference,
}

impl Training {
    /// Holds rows out if the plan asks for it. With `rotate`, a small set is split several ways and
    /// refitted, to gather more held-out scores; the first fit is the one kept.
    /// `input` turns `data` into features.
    pub fn new(
        data: &Dataset,
        input: &[Arc<Step>],
        plan: &Plan,
        taught: usize,
        rotate: bool,
        progress: Progress,
    ) -> Result<Self> {
        let count = data.rows().count();
        let holdout = Holdout::new(count, taught, plan.holdout, plan.seed);
        let held = holdout.held;
        let strokes = input.iter().any(|step| **step == Step::Features(Features::Strokes));
        let [extracting, progress] = progress.split([f64::from(strokes), 2.0]);
        if held == 0 {
            return Self::on_all(&extract_features(data, input, extracting)?, plan, progress);
        }
        let most_folds = if rotate && plan.method.is_worth_refitting() { MAX_FOLDS } else { 1 };
        let folds = ENOUGH_HELD_OUT.div_ceil(held).min((count - taught) / held).min(most_folds);

        let (kept, held_out) = holdout.split(0);
        let [fitting, scoring] = progress.nth(0, folds).split([1.0, 1.0]);
        // Stroke features are large, so a single split comes first and spares a copy of them.
        let (before, after) = input.split_at(if strokes && folds == 1 { 0 } else { input.len() });
        let features = extract_features(data, before, extracting)?;
        let kept_features = extract_features(&features.subset(&kept, folds), after, extracting)?;
        let fit = Chain::fit(&kept_features, plan, fitting)?;
        let features_of = |rows: &[usize]| apply_all(after, &features.rows().select(rows));
        let (trained, findings) =
            Trained::new(fit, &features_of, kept, &held_out, plan.defers_scores, scoring)?;
        let mut scores = trained.unseen_scores[..held].to_vec();
        for fold in 1..folds {
            let (kept, held_out) = holdout.split(fold);
            let [fitting, scoring] = progress.nth(fold, folds).split([1.0, 1.0]);
            let chain = Chain::fit(&features.subset(&kept, folds), plan, fitting)?.chain;
            scores.extend(chain.score_reporting(&features_of(&held_out), scoring)?);
        }
        Ok(Self { trained, findings, held_out, reference: Reference::new(scores) })
    }

    /// Learns from every row. Each row's held-out score comes from a fit without its fold.
    pub fn crossed(features: &Dataset, plan: &Plan, progress: Progress) -> Result<Self> {
        let count = features.rows().count();
        let folds = MAX_FOLDS.min(count);
        let mut scores = vec![0.0; count];
        for fold in 0..folds {
            let held_out = indices_where(count, |row| row % folds == fold);
            let kept = features.subset(&indices_except(count, &held_out), folds);
            let chain = Chain::fit(&kept, plan, progress.nth(fold, folds + 1))?.chain;
            let found = chain.score(&features.rows().select(&held_out));
            held_out.iter().zip(found).for_each(|(&row, score)| scores[row] = score);
        }
        let all = Self::on_all(features, plan, progress.nth(folds, folds + 1))?;
        Ok(Self { held_out: (0..count).collect(), reference: Reference::new(scores), ..all })
    }

    pub fn of_sketches(images: &Rows, neighbors: Option<usize>) -> Result<Self> {
        let features = Step::Features(Features::Strokes).apply(&with_copies(images));
        let Fitted { detector, used, scores, note, .. } =
            Sketches::fit(&features.floats(), neighbors);
        let fit = ChainFit {
            chain: Chain { steps: Vec::new(), detector, is_guarded: false },
            findings: Findings { used, own_threshold: None, notes: Vec::from_iter(note) },
            gross: Vec::new(),
            rows: features.clone(),
            scores,
        };
        let all = Vec::from_iter(0..images.count());
        let (trained, findings) =
            Trained::new(fit, &|rows| features.select(rows), all.clone(), &[], false, SILENT)?;
        let reference = Reference::new(trained.scores(SILENT)?);
        Ok(Self { trained, findings, held_out: all, reference })
    }

    fn on_all(features: &Dataset, plan: &Plan, progress: Progress) -> Result<Self> {
        let [fitting, scoring] = progress.split(plan.method.effort());
        let fit = Chain::fit(features, plan, fitting)?;
        let all = (0..features.rows().count()).collect();
        let (trained, mut findings) =
            Trained::new(fit, &|rows| features.rows().select(rows), all, &[], false, scoring)?;
        findings.notes.extend(
            (plan.holdout > 0.0 && !plan.crosses).then(|| Departure::NothingHeldOut.into()),
        );
        let reference = Reference::new(trained.scores(scoring)?);
        Ok(Self { trained, findings, held_out: Vec::new(), reference })
    }
}

impl Trained {
    /// `fit` was made from the features of the rows `kept`.
    fn new(
        fit: ChainFit,
        features_of: &dyn Fn(&[usize]) -> Rows,
        kept: Vec<usize>,
        held_out: &[usize],
        defers_scores: bool,
        progress: Progress,
    ) -> Result<(Self, Findings)> {
        let ChainFit { chain, findings, gross, rows, scores } = fit;
        let left_out = if rows.count() < kept.len() { &gross[..] } else { &[] };
        let unseen = [held_out, &pick(&kept, left_out)].concat();
        let seen = pick(&kept, &indices_except(kept.len(), left_out));
        progress.begin(Stage::Scores)?;
        let [own, others] = progress.split([seen.len() as f64, unseen.len() as f64]);
        let seen_scores = match scores {
            Some(scores) => Some(chain.finish(scores)),
            None if !chain.detector.holds_rows() => Some(chain.score_prepared(&rows, own)?),
            None if defers_scores => None,
            None => Some(chain.finish(chain.detector.own_scores(own)?)),
        };
        let score = |block| chain.score(&features_of(&unseen[block]));
        let unseen_scores = others.in_blocks(unseen.len(), BLOCK_ROWS, score)?;
        let to_cluster =
            chain.detector.forms_clusters().then(|| chain.prepare(&features_of(&unseen)));
        let trained = Self {
            seen,
            seen_scores,
            unseen,
            gross: pick(&kept, &gross),
            unseen_scores,
            to_cluster,
            chain,
        };
        Ok((trained, findings))
    }

    pub fn row_count(&self) -> usize {
        self.seen.len() + self.unseen.len()
    }

    /// `None` unless the fit looked for gross rows.
    pub fn set_aside(&self) -> Option<Vec<usize>> {
        self.chain.is_guarded.then(|| self.gross.clone())
    }

    pub fn is_sound(&self, features: usize) -> bool {
        let Self { chain, seen, unseen, .. } = self;
        let can_cluster = |rows: &Rows| {
            chain.detector.forms_clusters()
                && rows.count() == unseen.len()
                && chain.detector.is_sound(seen.len(), rows.columns())
        };
        !seen.is_empty()
            && self.gross.iter().all(|&row| row < self.row_count())
            && is_partition([seen, unseen])
            && chain.is_sound(seen.len(), features)
            && self
                .seen_scores
                .as_ref()
                .map_or(chain.detector.holds_rows(), |all| all.len() == seen.len())
            && self.unseen_scores.len() == unseen.len()
            && self.to_cluster.as_ref().is_none_or(can_cluster)
    }

    /// Every training row's score, in the caller's order.
    pub fn scores(&self, progress: Progress) -> Result<Vec<f64>> {
        let merge =
            |seen: &[f64]| interleave([(&self.seen, seen), (&self.unseen, &self.unseen_scores)]);
        Ok(match &self.seen_scores {
            Some(scores) => merge(scores),
            None => merge(&self.chain.finish(self.chain.detector.own_scores(progress)?)),
        })
    }

    pub fn clusters(&self, threshold: f64) -> Option<Vec<i32>> {
        let others = self.to_cluster.clone()?.bounded(LARGEST);
        let [seen, unseen] = self.chain.detector.clusters(threshold, &others);
        Some(interleave([(&self.seen, &seen), (&self.unseen, &unseen)]))
    }

    /// The rows that the detector was fitted on, in its order.
    pub fn seen(&self) -> &[usize] {
        &self.seen
    }

    pub fn working(&self, features: &Rows, in_training: bool, threshold: f64) -> Working {
        let mut working = self.chain.working(features, in_training, threshold);
        working.renumber(&self.seen);
        working
    }
}
