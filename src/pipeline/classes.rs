//! One detector for each class. A row is as odd as it is for the class that it suits best.

use super::chain::{BLOCK_ROWS, Findings};
use super::plan::Plan;
use super::reference::Reference;
use super::stages::extract_features;
use super::trained::{Trained, Training};
use crate::error::{Quantity, Result, check_length, check_limit};
use crate::note::{Departure, Note};
use crate::numeric::rows::Rows;
use crate::numeric::stats::{distinct, indices_where, is_partition, mean_deviation, pick};
use crate::options::Options;
use crate::progress::Progress;
use crate::transform::{Dataset, Step, apply_all};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_CLASSES: u64 = 1_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Class {
    label: i32,
    rows: Vec<usize>,
    trained: Trained,
    reference: Reference,
    median: f64,
    deviation: f64,
    /// A class that is too small would accept every row, however far, so it has no say.
    is_judge: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Classes {
    members: Vec<Class>,
    /// Scoring these against every class costs more than the fit, so it waits until it is asked for.
    rows: Rows,
}

pub struct ClassTraining {
    pub classes: Classes,
    /// The options are those on which all classes agree.
    pub findings: Findings,
    pub held_out: Vec<OwnScore>,
}

/// A training row's score in its own class, where it is not its own neighbour.
#[derive(Clone, Copy, Default)]
pub struct OwnScore {
    row: usize,
    label: i32,
    score: f64,
}

/// How odd a row is for one class.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassScore {
    pub label: i32,
    pub score: f64,
    /// Classes differ in how far their own rows scatter. This measures the score from the class's
    /// median, in units of its mean deviation, so that they can be set side by side.
    pub deviations: f64,
    /// The share of this class's normal rows that score lower.
    pub percentile: f64,
}

impl Class {
    fn score(&self, features: &Rows) -> Vec<f64> {
        self.trained.chain.score(features)
    }

    fn judge(&self, score: f64) -> ClassScore {
        let unit = if self.deviation > 0.0 { self.deviation } else { 1.0 };
        ClassScore {
            label: self.label,
            score,
            deviations: ((score - self.median) / unit).min(f64::MAX),
            percentile: self.reference.share_below(score),
        }
    }

    fn own_scores(&self, rows: &[usize], scores: &[f64]) -> Vec<OwnScore> {
        let own = |(&row, &score)| OwnScore { row, label: self.label, score };
        rows.iter().zip(scores).map(own).collect()
    }
}

impl ClassTraining {
    /// `rows` have no missing cells, and `input` turns them into features.
    pub fn new(
        rows: &Rows,
        labels: &[i32],
        input: &[Arc<Step>],
        plan: &Plan,
        progress: Progress,
    ) -> Result<Self> {
        check_length("classes", rows.count(), labels.len())?;
        let distinct = distinct(labels);
        check_limit(Quantity::Classes, MAX_CLASSES, distinct.len() as u64)?;
        let needed = plan.method.fewest_rows();
        let mut members = Vec::new();
        let mut held_out = Vec::new();
        let mut notes = Vec::new();
        let mut shared_values = Vec::new();
        for (index, &label) in distinct.iter().enumerate() {
            let [extracting, fitting] = progress.nth(index, distinct.len()).split([1.0, 2.0]);
            let own = indices_where(labels.len(), |row| labels[row] == label);
            let features = extract_features(&Dataset::new(rows.select(&own)), input, extracting)?;
            let is_judge = features.rows().has_distinct(needed);
            let taught = own.iter().filter(|&&row| row >= labels.len() - plan.taught).count();
            let Training { trained, findings, held_out: unseen, reference } =
                Training::new(&features, &[], plan, taught, false, fitting)?;
            let median = reference.quantile(0.5);
            let deviation = mean_deviation(reference.scores(), median);
            let class = Class { label, rows: own, trained, reference, median, deviation, is_judge };
            held_out
                .extend(class.own_scores(&pick(&class.rows, &unseen), class.reference.scores()));
            notes
                .extend(findings.notes.into_iter().map(|note| Note { class: Some(label), ..note }));
            let values = findings.used.values();
            if index == 0 {
                shared_values.clone_from(&values);
            }
            shared_values.retain(|(a, x)| values.iter().any(|(b, y)| a.name == b.name && x == y));
            members.push(class);
        }
        if members.iter().any(|class| class.is_judge) {
            let small = members.iter().filter(|class| !class.is_judge);
            let departure = Departure::SmallClass { needed };
            notes.extend(
                small.map(|class| Note { class: Some(class.label), departure: departure.clone() }),
            );
        } else {
            members.iter_mut().for_each(|class| class.is_judge = true);
            notes.push(Departure::AllClassesSmall { needed }.into());
        }
        // A threshold that one class found for itself does not carry over to the others.
        let findings =
            Findings { used: Options::default().with(shared_values), own_threshold: None, notes };
        Ok(Self { classes: Classes { members, rows: rows.clone() }, findings, held_out })
    }
}

impl Classes {
    pub fn is_sound(&self, columns: usize, features: usize) -> bool {
        let is_sound = |class: &Class| {
            class.trained.is_sound(features) && class.trained.row_count() == class.rows.len()
        };
        let row_count: usize = self.members.iter().map(|class| class.rows.len()).sum();
        self.judges().next().is_some()
            && self.members.iter().all(is_sound)
            && is_partition(self.members.iter().map(|class| &class.rows))
            && (self.rows.count(), self.rows.columns()) == (row_count, columns)
    }

    fn judges(&self) -> impl Iterator<Item = &Class> {
        self.members.iter().filter(|class| class.is_judge)
    }

    pub fn score(&self, features: &Rows) -> Vec<f64> {
        self.least(features, &[])
    }

    pub fn each_score(&self, features: &Rows) -> Vec<Vec<ClassScore>> {
        let scores: Vec<_> = self.members.iter().map(|class| class.score(features)).collect();
        let of_row = |row: usize| {
            self.members.iter().zip(&scores).map(|(class, own)| class.judge(own[row])).collect()
        };
        (0..features.count()).map(of_row).collect()
    }

    /// Each row's lowest score. Training rows come with their `own` scores.
    fn least(&self, features: &Rows, own: &[OwnScore]) -> Vec<f64> {
        let mut least = vec![f64::MAX; features.count()];
        for class in self.judges() {
            for (row, score) in class.score(features).into_iter().enumerate() {
                let own = own.get(row).filter(|own| own.label == class.label);
                least[row] = least[row].min(own.map_or(score, |own| own.score));
            }
        }
        least
    }

    pub fn score_training_rows(
        &self,
        own: &[OwnScore],
        input: &[Arc<Step>],
        progress: Progress,
    ) -> Result<Vec<f64>> {
        progress.in_blocks(own.len(), BLOCK_ROWS, |block| {
            let own = &own[block];
            let rows: Vec<usize> = own.iter().map(|own| own.row).collect();
            self.least(&apply_all(input, &self.rows.select(&rows)), own)
        })
    }

    /// Every training row's score, in the caller's order.
    pub fn scores(&self, input: &[Arc<Step>], progress: Progress) -> Result<Vec<f64>> {
        let [within, across] = progress.split([1.0, self.members.len() as f64]);
        let mut all = vec![OwnScore::default(); self.rows.count()];
        for (index, class) in self.members.iter().enumerate() {
            let scores = class.trained.scores(within.nth(index, self.members.len()))?;
            class.own_scores(&class.rows, &scores).into_iter().for_each(|own| all[own.row] = own);
        }
        self.score_training_rows(&all, input, across)
    }

    pub fn set_aside(&self) -> Option<Vec<usize>> {
        let of_class = |class: &Class| Some(pick(&class.rows, &class.trained.set_aside()?));
        Some(self.members.iter().map(of_class).collect::<Option<Vec<_>>>()?.concat())
    }

    /// Each class's clusters, numbered on from those of the class before.
    pub fn clusters(&self, threshold: f64) -> Option<Vec<i32>> {
        let mut all = vec![-1; self.rows.count()];
        let mut first_free = 0;
        for class in &self.members {
            let clusters = class.trained.clusters(threshold)?;
            for (&row, &cluster) in class.rows.iter().zip(&clusters).filter(|&(_, &one)| one >= 0) {
                all[row] = first_free + cluster;
            }
            first_free += clusters.iter().max().map_or(0, |last| last + 1);
        }
        Some(all)
    }

    /// The fit of the class that the row suits best, and that class's training rows.
    pub fn best_for(&self, features: &Rows) -> (&Trained, &[usize]) {
        let scored = self.judges().map(|class| (class.score(features)[0], class));
        let (_, best) = scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("one class always judges");
        (&best.trained, &best.rows)
    }
}
