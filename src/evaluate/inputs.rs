//! The rows of one one-class task, for the study and the grid search.

use super::labelled::Labelled;
use crate::error::Result;
use crate::options::Options;
use crate::pipeline::Plan;
use crate::pipeline::stages::{Prepared, input_steps};
use crate::progress::SILENT;
use crate::transform::Dataset;

/// One task's rows, and what remains to be done to them.
pub(super) struct Inputs {
    pub normal: Dataset,
    pub tested: Dataset,
    pub plan: Plan,
    /// The options that have been applied already.
    pub applied: Options,
}

impl Inputs {
    pub fn new(
        train: &Labelled,
        test: &Labelled,
        class: i32,
        options: &Options,
        pca_on_all: bool,
    ) -> Result<Self> {
        let mut plan = Plan::for_new_rows(options)?;
        if !pca_on_all || plan.pca.is_none() {
            let normal = train.normal(Some(class))?.images;
            return Ok(Self {
                normal,
                tested: test.images.clone(),
                plan,
                applied: Options::default(),
            });
        }
        train.images.rows().check_training(false)?;
        let input = input_steps(&train.images, &plan)?;
        let reduced =
            Prepared::reduced(&train.images.through_all(&input, SILENT)?, plan.pca.take(), SILENT)?;
        Ok(Self {
            normal: reduced.data.subset(&train.rows_of(class), 1),
            tested: test.images.through_all(&[input, reduced.steps].concat(), SILENT)?,
            applied: Options { features: plan.features.take(), ..reduced.used },
            plan,
        })
    }

    /// Computes the stages into the datasets' caches, so that they are timed apart from the fit.
    pub fn prepare(&self) -> Result<()> {
        if self.plan.holdout > 0.0
            || self.plan.classes.is_some()
            || !self.tested.rows().fit_in_memory()
        {
            return Ok(());
        }
        self.normal.rows().check_training(false)?;
        let input = input_steps(&self.normal, &self.plan)?;
        let prepared =
            Prepared::new(&self.normal.through_all(&input, SILENT)?, &self.plan, SILENT)?;
        self.tested.through_all(&[input, prepared.steps].concat(), SILENT)?;
        Ok(())
    }
}
