//! Learns the steps that come before a detector.

use super::gross::gross_rows;
use super::plan::{Plan, Scaling};
use crate::detectors::Guard;
use crate::error::Result;
use crate::note::Note;
use crate::numeric::rows::{MAX_MAGNITUDE, Rows};
use crate::numeric::stats::indices_except;
use crate::options::{Options, Scale};
use crate::progress::{Progress, SILENT, Stage};
use crate::transform::{Dataset, Recipe, Ridge, Scaler, Snap, Step, apply_all};
use std::sync::Arc;

/// Filling and feature extraction, which classes and folds share.
pub fn input_steps(data: &Dataset, plan: &Plan) -> Result<Vec<Arc<Step>>> {
    let filling =
        plan.fills_missing.then(|| data.learn(Recipe::FillMissing, SILENT)).transpose()?;
    let features = plan.features.map(|features| Arc::new(Step::Features(features)));
    Ok(filling.into_iter().chain(features).collect())
}

pub fn extract_features(
    data: &Dataset,
    input: &[Arc<Step>],
    progress: Progress,
) -> Result<Dataset> {
    if !input.is_empty() {
        progress.begin(Stage::Features)?;
    }
    data.through_all(input, progress)
}

/// Rows on their way to a detector, with the steps so far.
pub struct Prepared {
    pub data: Dataset,
    pub steps: Vec<Arc<Step>>,
    /// The rows that the scaling did not see. Under most guards, `data` lacks them too.
    pub gross: Vec<usize>,
    /// The values that the stages' options took.
    pub used: Options,
    pub note: Option<Note>,
}

impl Prepared {
    /// Reduces and scales rows that are already features.
    pub fn new(features: &Dataset, plan: &Plan, progress: Progress) -> Result<Self> {
        let whitens = matches!(plan.scaling, Some(Scaling::Whiten(_)));
        let [reducing, scaling] =
            progress.split([f64::from(plan.pca.is_some()), f64::from(whitens)]);
        let mut prepared = Self::reduced(features, plan.pca, reducing)?;
        let all = prepared.data.clone();
        let reductions = prepared.steps.len();
        if plan.guard.is_some() {
            prepared.set_gross_rows_aside();
        }
        if let Some(how) = plan.scaling {
            prepared.scale(how, all.rows(), scaling)?;
        }
        if plan.guard == Some(Guard::Scaling) && !prepared.gross.is_empty() {
            let scaled = apply_all(&prepared.steps[reductions..], all.rows());
            prepared.data = Dataset::new(scaled.bounded(MAX_MAGNITUDE));
        }
        Ok(prepared)
    }

    pub fn reduced(features: &Dataset, pca: Option<usize>, progress: Progress) -> Result<Self> {
        let mut prepared = Self {
            data: features.clone(),
            steps: Vec::new(),
            gross: Vec::new(),
            used: Options::default(),
            note: None,
        };
        if let Some(snap) = Snap::find(features.rows()) {
            prepared.push(Arc::new(Step::Snap(snap)), SILENT)?;
        }
        let Some(components) = pca else {
            return Ok(prepared);
        };
        progress.begin(Stage::Pca)?;
        let [learning, applying] = progress.split([3.0, 1.0]);
        let step = prepared.data.learn(Recipe::Pca { components }, learning)?;
        prepared.note.clone_from(&step.pca().note);
        // Constant rows have no components, and a detector needs at least one column.
        if let kept @ 1.. = step.pca().variance.len() {
            prepared.used.pca = Some(kept);
            prepared.push(step, applying)?;
        }
        Ok(prepared)
    }

    fn set_gross_rows_aside(&mut self) {
        let rows = self.data.rows();
        self.gross = gross_rows(rows);
        if !self.gross.is_empty() {
            let kept = indices_except(rows.count(), &self.gross);
            self.data = self.data.subset(&kept, 1);
        }
    }

    /// `all` still has the gross rows.
    fn scale(&mut self, how: Scaling, all: &Rows, progress: Progress) -> Result<()> {
        progress.begin(Stage::Scale)?;
        let Scaling::Whiten(ridge) = how else {
            self.used.scale = Some(Scale::Standard);
            return self.standardise(all);
        };
        // The ridge is the same in every column, so the default first makes their units the same.
        if ridge == Ridge::ByScarcity {
            self.standardise(all)?;
        }
        let ridge = ridge.value_for(self.data.rows());
        self.used.scale = Some(Scale::Whiten);
        self.used.ridge = Some(ridge);
        let [learning, applying] = progress.split([1.0, 1.0]);
        self.push(self.data.learn(Recipe::Whiten { ridge }, learning)?, applying)
    }

    fn standardise(&mut self, all: &Rows) -> Result<()> {
        let step = if self.gross.is_empty() {
            self.data.learn(Recipe::Standardise, SILENT)?
        } else {
            Arc::new(Step::Standardise(Scaler::fit_part(self.data.rows(), all)))
        };
        self.push(step, SILENT)
    }

    fn push(&mut self, step: Arc<Step>, progress: Progress) -> Result<()> {
        self.data = self.data.through(&step, progress)?;
        self.steps.push(step);
        Ok(())
    }
}
