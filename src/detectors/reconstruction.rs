//! The squared error of rebuilding a row from its principal components.

use super::account::{Account, Question};
use super::overview::Overview;
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::{self, Matrix, Rows, cells, each_row};
use crate::numeric::stats::range;
use crate::numeric::vector::{dot, squared_distance};
use crate::options::{COMPONENTS, CONTAMINATION, Options};
use crate::progress::Progress;
use crate::transform::{Dataset, Pca, Recipe, Step};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_BY_DEFAULT: usize = 50;
const KEPT_BY_DEFAULT: f64 = 0.9;
/// In standard deviations.
const BOUND: f64 = 4.0;

pub static ENTRY: Entry = Entry {
    id: "pca",
    name: "PCA",
    explanation: "It learns the main ways in which normal rows vary, and rebuilds each row from \
        those alone. What it cannot rebuild is the score.",
    citation: "Jackson and Mudholkar (1979), Control procedures for residuals associated with \
        principal component analysis",
    parameters: &[COMPONENTS, CONTAMINATION],
    method: |options| {
        let fixed = options.components.or(options.features.map(|_| MOST_BY_DEFAULT));
        Box::new(fixed.map_or(Components::ByVariance, Components::Fixed))
    },
    rule: Rule::by_contamination,
};

enum Components {
    Fixed(usize),
    ByVariance,
}

impl Method for Components {
    /// A gross row, or a column with large units, would become a component and be rebuilt well.
    fn guard(&self) -> Option<Guard> {
        matches!(self, Self::ByVariance).then_some(Guard::GrossRowsAndUnits)
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        let most = if let Self::Fixed(components) = *self { components } else { MOST_BY_DEFAULT };
        let step = data.learn(Recipe::Pca { components: most }, progress)?;
        let (components, note) = match self {
            Self::Fixed(_) => (step.pca().variance.len(), step.pca().note.clone()),
            Self::ByVariance => (enough_components(step.pca()), None),
        };
        let is_bounded = matches!(self, Self::ByVariance);
        let used = Options { components: Some(components), ..Options::default() };
        Ok(Fitted { used, note, ..Fitted::new(Reconstruction { step, components, is_bounded }) })
    }
}

/// Fewer than all, since keeping every direction would rebuild every row perfectly.
fn enough_components(pca: &Pca) -> usize {
    let (variance, rank) = (&pca.variance, pca.variance.len());
    let enough = pca.components_for(KEPT_BY_DEFAULT).unwrap_or(rank);
    let mut components = enough.min(rank.saturating_sub(1));
    // A cut between equal variances would keep an arbitrary direction.
    while components > 0 && variance[components] > variance[components - 1] * (1.0 - 1e-6) {
        components -= 1;
    }
    components
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reconstruction {
    step: Arc<Step>,
    components: usize,
    /// Whether a rebuilt row stays within [`BOUND`] of the mean along each component. Otherwise a
    /// far row that happens to lie along one scores as low as any.
    is_bounded: bool,
}

impl Detector for Reconstruction {
    fn account(&self, question: &Question) -> Account {
        let (pca, row) = (self.step.pca(), cells(&question.query.row));
        let projected = pca.project(&question.query.row.clone().into());
        let weights = &cells(&projected)[..self.components];
        let error = |count: usize| {
            let kept = &weights[..count];
            squared_residual(pca, row, kept)
                + if self.is_bounded { squared_overshoot(pca, kept) } else { 0.0 }
        };
        let count = question.focus.components.unwrap_or(usize::MAX).min(self.components);
        let rebuilt = pca.rebuild(&weights[..count]);
        let last = count.checked_sub(1);
        let pattern = last.map_or(&[][..], |last| rows::row(pca.axes(), last));
        let [_, largest] = range(pattern.iter().map(|value| value.abs()));
        let walk = question
            .focus
            .walk
            .iter()
            .zip(&pca.variance)
            .map(|(steps, variance)| steps * variance.sqrt());
        Account::Rebuilding {
            errors: (0..=self.components).map(error).collect(),
            before: pca.rebuild(&weights[..last.unwrap_or(0)]),
            residual: row.iter().zip(&rebuilt).map(|(value, rebuilt)| value - rebuilt).collect(),
            rebuilt,
            pattern: pattern.iter().map(|value| value / largest).collect(),
            weight: last.map_or(0.0, |last| weights[last]),
            walked: pca.rebuild(&Vec::from_iter(walk)),
        }
    }

    fn overview(&self, rows: &Matrix, _options: &Options) -> Overview {
        let pca = self.step.pca();
        let reach = |at: usize| BOUND * pca.variance[at].sqrt();
        let end =
            |at: usize, side: f64| pca.rebuild(&[vec![0.0; at], vec![side * reach(at)]].concat());
        let foot = |weights: &[f64]| {
            let bounded = |at: usize| {
                if self.is_bounded { weights[at].clamp(-reach(at), reach(at)) } else { weights[at] }
            };
            pca.rebuild(&Vec::from_iter((0..self.components).map(bounded)))
        };
        Overview::Drops {
            axes: (0..self.components).map(|at| [end(at, -1.0), end(at, 1.0)]).collect(),
            feet: each_row(&pca.project(&rows.clone().into())).map(foot).collect(),
        }
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        matches!(&*self.step, Step::Pca(pca) if pca.takes(columns) && self.components <= pca.variance.len())
    }

    fn score(&self, rows: &Rows) -> Vec<f64> {
        let pca = self.step.pca();
        let projected = pca.project(rows);
        let mut coordinates = each_row(&projected);
        rows.map_rows(|row| {
            let kept = &coordinates.next().expect("one for each row")[..self.components];
            let overshoot = if self.is_bounded { squared_overshoot(pca, kept) } else { 0.0 };
            squared_residual(pca, row, kept) + overshoot
        })
    }
}

fn squared_residual(pca: &Pca, row: &[f64], kept: &[f64]) -> f64 {
    let whole = squared_distance(row, pca.mean());
    let residual = whole - dot(kept, kept);
    if residual > 1e-6 * whole {
        return residual;
    }
    // The subtraction has cancelled, so measure directly, and call rounding error zero.
    let residual = pca.squared_residual(row, kept);
    if residual > 1e-20 * (whole + pca.total_variance) { residual } else { 0.0 }
}

fn squared_overshoot(pca: &Pca, kept: &[f64]) -> f64 {
    let beyond = |(coordinate, variance): (&f64, &f64)| coordinate.abs() - BOUND * variance.sqrt();
    kept.iter().zip(&pca.variance).map(beyond).map(|beyond| beyond.max(0.0).powi(2)).sum()
}
