//! A solved problem as a scoring function: 0 on the boundary, positive outside.

use super::Formulation;
use super::solver::{Problem, Solution};
use super::space::Space;
use crate::detectors::Detector;
use crate::detectors::account::{Account, LISTED, Question, Vote};
use crate::detectors::overview::Overview;
use crate::detectors::working::{Ball, Query, Role, Working};
use crate::error::Result;
use crate::numeric::gaussians::{Gaussians, Sum};
use crate::numeric::rows::{Matrix, Rows, cells, each_row, map_cells, slice_rows};
use crate::numeric::stats::{descending_order, mean, range};
use crate::numeric::vector::{add_scaled, dot, squared_distance};
use crate::options::{NU, Options};
use crate::progress::Progress;
use serde::{Deserialize, Serialize};

/// Centres rows, in f64, and scales them so that the kernel has unit width.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Embedding {
    pub mean: Vec<f64>,
    pub scale: f64,
}

impl Embedding {
    pub fn apply(&self, rows: &Matrix) -> Matrix {
        map_cells(rows, |column, value| (value - self.mean[column]) * self.scale)
    }

    fn restore(&self, point: &[f64]) -> Vec<f64> {
        let mut row = self.mean.clone();
        add_scaled(&mut row, 1.0 / self.scale, point);
        row
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Shape {
    /// Scored by `−ln Σ αK`, which keeps distant rows in order where the sum would underflow.
    Kernel {
        centres: Gaussians,
        weights: Vec<f64>,
    },
    Plane {
        normal: Vec<f64>,
    },
    Sphere {
        centre: Vec<f64>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Boundary {
    embedding: Embedding,
    shape: Shape,
    level: f64,
    support: Vec<usize>,
    /// SVDD's radius, in the kernel's feature space.
    radius: Option<f64>,
}

impl Boundary {
    /// Also gives the training rows' scores.
    pub(super) fn new(
        formulation: Formulation,
        embedding: Embedding,
        problem: &Problem,
        Solution { alpha, closeness, .. }: &Solution,
        progress: Progress,
    ) -> Result<(Self, Vec<f64>)> {
        let (support, weights) = problem.support(alpha);
        let space = Space::new(problem.geometry, problem.points, &support);
        let centre = space.weighted_sum(&weights);
        let shape = match (space.into_gaussians(), formulation) {
            (Some(centres), _) => Shape::Kernel { centres, weights },
            (None, Formulation::Sphere) => Shape::Sphere { centre },
            (None, Formulation::Plane) => Shape::Plane { normal: embedding.restore(&centre) },
        };
        let mut scores = match (&shape, closeness) {
            (Shape::Kernel { .. }, Some(sums)) => sums.iter().map(height).collect(),
            _ => progress.in_blocks(alpha.len(), 512, |block| {
                shape.heights(&slice_rows(problem.points, block), embedding.scale)
            })?,
        };
        let level = boundary_level(alpha, &scores);
        let radius = match &shape {
            Shape::Sphere { .. } => Some(level),
            Shape::Kernel { weights, .. } if formulation == Formulation::Sphere => {
                let sums: Vec<f64> = support.iter().map(|&row| (-scores[row]).exp()).collect();
                Some((1.0 - 2.0 * (-level).exp() + dot(weights, &sums)).max(0.0).sqrt())
            }
            _ => None,
        };
        scores.iter_mut().for_each(|score| *score -= level);
        Ok((Self { embedding, shape, level, support, radius }, scores))
    }
}

fn height(sum: &Sum) -> f64 {
    -(sum.exponent + sum.factor.ln())
}

impl Shape {
    fn heights(&self, points: &Matrix, scale: f64) -> Vec<f64> {
        match self {
            Self::Kernel { centres, weights } => {
                centres.sums(weights, points).iter().map(height).collect()
            }
            Self::Plane { normal } => each_row(points).map(|x| -dot(normal, x) / scale).collect(),
            Self::Sphere { centre } => {
                each_row(points).map(|x| squared_distance(centre, x).sqrt() / scale).collect()
            }
        }
    }
}

/// The height of the rows between their bounds or, without any, the middle of the gap.
fn boundary_level(alpha: &[f64], heights: &[f64]) -> f64 {
    let heights_where = |keep: fn(f64) -> bool| -> Vec<f64> {
        let rows = alpha.iter().zip(heights).filter(|&(&alpha, _)| keep(alpha));
        rows.map(|(_, &height)| height).collect()
    };
    let free = heights_where(|alpha| alpha > 0.0 && alpha < 1.0);
    if !free.is_empty() {
        return mean(&free);
    }
    let [outside, _] = range(heights_where(|alpha| alpha == 1.0));
    let [_, inside] = range(heights_where(|alpha| alpha == 0.0));
    if inside.is_finite() { (inside + outside) / 2.0 } else { outside }
}

impl Detector for Boundary {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        let heights =
            self.shape.heights(&self.embedding.apply(&rows.floats()), self.embedding.scale);
        heights.iter().map(|height| height - self.level).collect()
    }

    fn account(&self, question: &Question) -> Account {
        let Embedding { scale, .. } = self.embedding;
        let point = self.embedding.apply(&question.query.row);
        let point = cells(&point);
        let (centres, weights) = match &self.shape {
            Shape::Kernel { centres, weights } => (&centres.centres, weights),
            Shape::Sphere { centre } => {
                return Account::of_squares(
                    point.iter().zip(centre).map(|(x, c)| (x - c) / scale),
                    true,
                    self.level,
                );
            }
            Shape::Plane { normal } => {
                let terms =
                    point.iter().zip(normal).map(|(x, weight)| -x * weight / scale).collect();
                return Account::Terms { terms, is_rooted: false, offset: self.level };
            }
        };
        let likenesses: Vec<f64> =
            each_row(centres).map(|centre| (-squared_distance(centre, point)).exp()).collect();
        let all: Vec<f64> =
            likenesses.iter().zip(weights).map(|(likeness, weight)| likeness * weight).collect();
        let mut running = 0.0;
        let vote = |at: usize| {
            running += all[at];
            let row = self.support.get(at).copied().unwrap_or(0);
            Vote { row, weight: weights[at], likeness: likenesses[at], vote: all[at], running }
        };
        Account::Votes {
            votes: descending_order(&all).into_iter().take(LISTED).map(vote).collect(),
            total: all.iter().sum(),
            level: (-self.level).exp(),
            needed: (-self.level - question.query.threshold).exp(),
            voters: all.len(),
        }
    }

    fn overview(&self, rows: &Matrix, options: &Options) -> Overview {
        let scale = self.embedding.scale;
        let heights = self.shape.heights(&self.embedding.apply(rows), scale);
        // `w·φ(x)` and `‖w‖²`. A linear sphere's heights are distances already.
        let (offset, squared_length) = match &self.shape {
            Shape::Kernel { centres, weights } => {
                let own = self.shape.heights(&centres.centres, scale);
                (None, weights.iter().zip(own).map(|(weight, own)| weight * (-own).exp()).sum())
            }
            Shape::Plane { normal } => {
                (Some(dot(normal, &self.embedding.mean)), dot(normal, normal))
            }
            Shape::Sphere { .. } => (None, 0.0),
        };
        let product = |height: f64| offset.map_or((-height).exp(), |offset| offset - height);
        let length = f64::sqrt(squared_length).max(f64::EPSILON);
        let is_sphere = self.radius.is_some();
        let distance = |height: f64| match self.shape {
            Shape::Sphere { .. } => height,
            _ if is_sphere => (1.0 - 2.0 * product(height) + squared_length).max(0.0).sqrt(),
            _ => product(height) / length,
        };
        let margin = distance(self.level);
        let slack = |&height: &f64| match is_sphere {
            true => (distance(height).powi(2) - margin * margin).max(0.0),
            false => (product(self.level) - product(height)).max(0.0),
        };
        let slacks: Vec<f64> = heights.iter().map(slack).collect();
        let total_slack: f64 = slacks.iter().sum();
        let price = (NU.or_default::<f64>(options.nu) * rows.nrows() as f64).max(1.0).recip();
        let fixed = if is_sphere {
            [margin * margin, 0.0]
        } else {
            [squared_length / 2.0, product(self.level)]
        };
        Overview::Margin {
            is_sphere,
            distances: heights.iter().map(|&height| distance(height)).collect(),
            margin,
            fixed,
            slacks,
            total_slack,
            price,
            objective: fixed[0] - fixed[1] + price * total_slack,
        }
    }

    fn is_sound(&self, rows: usize, columns: usize) -> bool {
        let shape_fits = match &self.shape {
            Shape::Kernel { centres, weights } => {
                !weights.is_empty() && centres.centres.dim() == (weights.len(), columns)
            }
            Shape::Plane { normal: vector } | Shape::Sphere { centre: vector } => {
                vector.len() == columns
            }
        };
        shape_fits
            && self.embedding.mean.len() == columns
            && self.support.iter().all(|&row| row < rows)
    }

    fn working(&self, _query: &Query) -> Working {
        let ball = match &self.shape {
            Shape::Sphere { centre } => {
                Some(Ball::new(&self.embedding.restore(centre), self.level))
            }
            _ => None,
        };
        Working {
            roles: vec![Role { name: "support", rows: self.support.clone() }],
            ball,
            figures: self.radius.map(|radius| ("radius", radius)).into_iter().collect(),
            ..Working::default()
        }
    }
}
