//! All that a model needs to turn rows into scores: the input steps, then one fit or one for each
//! class.

use super::chain::{BLOCK_ROWS, Findings};
use super::classes::{ClassScore, ClassTraining, Classes};
use super::plan::Plan;
use super::reference::Reference;
use super::stages::{extract_features, input_steps};
use super::trained::{Trained, Training};
use crate::detectors::AnyDetector;
use crate::detectors::sketches::FEW;
use crate::error::{Error, Result};
use crate::images;
use crate::numeric::rows::{MAX_COLUMNS, Rows};
use crate::numeric::stats::sort_indices;
use crate::progress::{Progress, SILENT};
use crate::transform::{Dataset, Step, apply_all, columns_after};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scorer {
    columns: usize,
    input: Vec<Arc<Step>>,
    fits: Fits,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Fits {
    Single(Box<Trained>),
    ByClass(Classes),
}

pub struct ScorerFit {
    pub scorer: Scorer,
    pub findings: Findings,
    /// If no row was held out, these are the scores of all training rows, in order.
    pub reference: Reference,
    pub held_out: bool,
}

impl Scorer {
    pub fn fit(data: &Dataset, plan: &Plan, progress: Progress) -> Result<ScorerFit> {
        data.rows().check_training(plan.fills_missing)?;
        if plan.features.is_some() {
            images::check(data.rows())?;
        }
        let columns = data.rows().columns();
        let input = input_steps(data, plan)?;
        let Some(labels) = &plan.classes else {
            let Training { trained, findings, held_out, reference } = match plan.sketches {
                Some(neighbors) if (2..FEW).contains(&data.rows().count()) => {
                    Training::of_sketches(data.rows(), neighbors)?
                }
                _ if plan.crosses => {
                    let [extracting, fitting] = progress.split([1.0, 2.0]);
                    Training::crossed(&extract_features(data, &input, extracting)?, plan, fitting)?
                }
                _ => Training::new(data, &input, plan, plan.taught, true, progress)?,
            };
            let scorer = Self { columns, input, fits: Fits::Single(Box::new(trained)) };
            return Ok(ScorerFit { scorer, findings, reference, held_out: !held_out.is_empty() });
        };

        let [fitting, scoring] = progress.split([1.0, 1.0]);
        let (filling, features) = input.split_at(usize::from(plan.fills_missing));
        let filled = data.through_all(filling, SILENT)?;
        let ClassTraining { classes, findings, held_out } =
            ClassTraining::new(filled.rows(), labels, features, plan, fitting)?;
        let reference = Reference::new(if held_out.is_empty() {
            classes.scores(features, scoring)?
        } else {
            classes.score_training_rows(&held_out, features, scoring)?
        });
        let scorer = Self { columns, input, fits: Fits::ByClass(classes) };
        Ok(ScorerFit { scorer, findings, reference, held_out: !held_out.is_empty() })
    }

    pub fn is_sound(&self) -> bool {
        let fits_take = |features| match &self.fits {
            Fits::Single(trained) => trained.is_sound(features),
            Fits::ByClass(classes) => classes.is_sound(self.columns, features),
        };
        (1..=MAX_COLUMNS as usize).contains(&self.columns)
            && columns_after(&self.input, self.columns).is_some_and(fits_take)
    }

    pub fn is_of_sketches(&self) -> bool {
        matches!(&self.fits, Fits::Single(one) if matches!(one.chain.detector, AnyDetector::Sketches(_)))
    }

    pub fn has_classes(&self) -> bool {
        matches!(self.fits, Fits::ByClass(_))
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    fn check(&self, rows: &Rows) -> Result<()> {
        let has = |is_kind: fn(&Step) -> bool| self.input.iter().any(|step| is_kind(step));
        rows.check(self.columns, has(|step| matches!(step, Step::FillMissing { .. })))?;
        if has(|step| matches!(step, Step::Features(_))) { images::check(rows) } else { Ok(()) }
    }

    /// Works through the rows in blocks, so that their features are never all in memory.
    fn map_features<T>(
        &self,
        rows: &Rows,
        progress: Progress,
        score: impl Fn(&Rows) -> Vec<T>,
    ) -> Result<Vec<T>> {
        self.check(rows)?;
        progress.in_blocks(rows.count(), BLOCK_ROWS, |block| {
            score(&apply_all(&self.input, &rows.slice(block)))
        })
    }

    pub fn score(&self, rows: &Rows, progress: Progress) -> Result<Vec<f64>> {
        self.map_features(rows, progress, |features| match &self.fits {
            Fits::Single(trained) => trained.chain.score(features),
            Fits::ByClass(classes) => classes.score(features),
        })
    }

    /// As [`Self::score`], but `data` keeps its transformed rows for the next model.
    pub fn score_dataset(&self, data: &Dataset, progress: Progress) -> Result<Vec<f64>> {
        let Fits::Single(trained) = &self.fits else {
            return self.score(data.rows(), progress);
        };
        if data.rows().count() == 0 || !data.rows().fit_in_memory() {
            return self.score(data.rows(), progress);
        }
        self.check(data.rows())?;
        let [preparing, scoring] = progress.split([1.0, 1.0]);
        let prepared =
            data.through_all(&[&self.input[..], &trained.chain.steps].concat(), preparing)?;
        trained.chain.score_prepared(prepared.rows(), scoring)
    }

    pub fn class_scores(&self, rows: &Rows, progress: Progress) -> Result<Vec<Vec<ClassScore>>> {
        let Fits::ByClass(classes) = &self.fits else {
            return Err(Error::NoClasses);
        };
        self.map_features(rows, progress, |features| classes.each_score(features))
    }

    pub fn training_scores(&self, progress: Progress) -> Result<Vec<f64>> {
        match &self.fits {
            Fits::Single(trained) => trained.scores(progress),
            Fits::ByClass(classes) => classes.scores(&self.input, progress),
        }
    }

    pub fn set_aside(&self) -> Option<Vec<usize>> {
        let mut rows = match &self.fits {
            Fits::Single(trained) => trained.set_aside(),
            Fits::ByClass(classes) => classes.set_aside(),
        }?;
        sort_indices(&mut rows);
        Some(rows)
    }

    pub fn clusters(&self, threshold: f64) -> Option<Vec<i32>> {
        match &self.fits {
            Fits::Single(trained) => trained.clusters(threshold),
            Fits::ByClass(classes) => classes.clusters(threshold),
        }
    }

    /// Checks rows, and gives their features.
    pub fn features(&self, rows: &Rows) -> Result<Rows> {
        self.check(rows)?;
        Ok(apply_all(&self.input, rows))
    }

    /// The first row's features, the fit that judges it and, with classes, that fit's training rows.
    pub fn judge_of(&self, rows: &Rows) -> Result<(Rows, &Trained, Option<&[usize]>)> {
        self.check(rows)?;
        if rows.count() == 0 {
            return Err(Error::Empty);
        }
        let features = self.features(&rows.slice(0..1))?;
        Ok(match &self.fits {
            Fits::Single(trained) => (features, trained, None),
            Fits::ByClass(classes) => {
                let (trained, members) = classes.best_for(&features);
                (features, trained, Some(members))
            }
        })
    }
}
