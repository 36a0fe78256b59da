//! Learns the steps that come before a detector.

use super::plan::{Plan, Scaling};
use crate::error::Result;
use crate::note::Note;
use crate::options::{Options, Scale};
use crate::progress::{Progress, SILENT, Stage};
use crate::transform::{Dataset, Recipe, Snap, Step};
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
        if let Some(how) = plan.scaling {
            prepared.scale(how, scaling)?;
        }
        Ok(prepared)
    }

    pub fn reduced(features: &Dataset, pca: Option<usize>, progress: Progress) -> Result<Self> {
        let mut prepared = Self {
            data: features.clone(),
            steps: Vec::new(),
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

    fn scale(&mut self, how: Scaling, progress: Progress) -> Result<()> {
        progress.begin(Stage::Scale)?;
        let recipe = match how {
            Scaling::Standard => {
                self.used.scale = Some(Scale::Standard);
                Recipe::Standardise
            }
            Scaling::Whiten(ridge) => {
                let ridge = ridge.value_for(self.data.rows());
                self.used.scale = Some(Scale::Whiten);
                self.used.ridge = Some(ridge);
                Recipe::Whiten { ridge }
            }
        };
        let [learning, applying] = progress.split([1.0, 1.0]);
        self.push(self.data.learn(recipe, learning)?, applying)
    }

    fn push(&mut self, step: Arc<Step>, progress: Progress) -> Result<()> {
        self.data = self.data.through(&step, progress)?;
        self.steps.push(step);
        Ok(())
    }
}
