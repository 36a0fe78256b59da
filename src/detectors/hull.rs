//! The distance from a row to the flat patch through its nearest training rows.
//!
//! With `G` the Gram matrix of the offsets to the neighbours, the squared score is the least
//! `wᵀ(G + λI)w` over weights that sum to 1, which is `1 / 1ᵀ(G + λI)⁻¹1`. λ, the mean squared
//! distance, makes it costly to reach far beyond the neighbours.

use super::account::{Account, Neighbour, Question};
use super::method::MOSTLY_SCORING;
use super::neighbourhoods::{Neighbourhoods, each_copy};
use super::working::{Query, Working};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::cholesky::solve_for_ones;
use crate::numeric::neighbours::{Counted, Hit};
use crate::numeric::rows::{Rows, cells, row};
use crate::numeric::vector::{add_scaled, dot, squared_distance};
use crate::options::{self, CONTAMINATION, Parameter};
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};

pub(super) const NEIGHBORS: Parameter = options::NEIGHBORS.with_default(10.0);

pub static ENTRY: Entry = Entry {
    id: "hull",
    name: "Neighbour blend",
    explanation: "It blends the nearest normal rows into the closest match that it can make. The \
        score is how far the row still is from that blend.",
    citation: "Vincent and Bengio (2001), K-local hyperplane and convex distance nearest neighbor \
        algorithms",
    parameters: &[NEIGHBORS, CONTAMINATION],
    method: |options| Box::new(Parameters { neighbors: options.neighbors }),
    rule: Rule::by_contamination,
};

struct Parameters {
    neighbors: Option<usize>,
}

impl Method for Parameters {
    fn guard(&self) -> Option<Guard> {
        self.neighbors.is_none().then_some(Guard::Scaling)
    }

    /// Its distances are absolute, so it learns no scale that a stray row could spoil.
    fn fewest_rows(&self) -> usize {
        2
    }

    fn effort(&self) -> [f64; 2] {
        MOSTLY_SCORING
    }

    fn fit(&self, data: &Dataset, _progress: Progress) -> Result<Fitted> {
        Neighbourhoods::fit(data.rows(), &NEIGHBORS, self.neighbors, |near| Ok(Hull(near)))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Hull(pub(super) Neighbourhoods);

impl Hull {
    fn distance(&self, neighbours: &[Counted]) -> f64 {
        self.distance_to(&each_copy(neighbours))
    }

    pub(super) fn distance_to(&self, hits: &[Hit]) -> f64 {
        let (penalty, weights) = self.solve(hits);
        (penalty / weights.iter().sum::<f64>()).sqrt()
    }

    /// λ, and the best weights before they are scaled to sum to 1.
    fn solve(&self, hits: &[Hit]) -> (f64, Vec<f64>) {
        let (size, point) = (hits.len(), |hit: &Hit| row(&self.0.index.points, hit.point));
        let penalty = hits.iter().map(|hit| hit.distance.powi(2)).sum::<f64>() / size.max(1) as f64;
        let even = || vec![1.0 / size.max(1) as f64; size.max(1)];
        if penalty == 0.0 {
            return (0.0, even());
        }
        // The law of cosines gives G from distances. Only its lower triangle is read.
        let mut gram = vec![0.0; size * size];
        for (i, a) in hits.iter().enumerate() {
            gram[i * size + i] = a.distance.powi(2) / penalty + 1.0;
            for (j, b) in hits.iter().enumerate().skip(i + 1) {
                let apart = squared_distance(point(a), point(b));
                gram[i * size + j] =
                    (a.distance.powi(2) + b.distance.powi(2) - apart) / (2.0 * penalty);
            }
        }
        (penalty, solve_for_ones(gram, size).unwrap_or_else(even))
    }
}

impl Detector for Hull {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.0.map(&rows.floats(), |neighbours| self.distance(neighbours))
    }

    fn account(&self, question: &Question) -> Account {
        let hits = self.0.each_of(&question.query);
        let (lambda, mut weights) = self.solve(&hits);
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let own = cells(&question.query.row);
        let mut blend = vec![0.0; own.len()];
        let mut neighbours = Vec::new();
        for (hit, &weight) in hits.iter().zip(&weights) {
            add_scaled(&mut blend, weight, row(&self.0.index.points, hit.point));
            neighbours.push(Neighbour {
                row: self.0.index.first_row[hit.point],
                distance: hit.distance,
                weight,
                copy: 0,
            });
        }
        Account::Blend {
            neighbours,
            gap: squared_distance(own, &blend).sqrt(),
            penalty: lambda * dot(&weights, &weights),
        }
    }

    fn is_sound(&self, rows: usize, columns: usize) -> bool {
        self.0.is_sound(rows, columns)
    }

    fn holds_rows(&self) -> bool {
        true
    }

    fn own_scores(&self, progress: Progress) -> Result<Vec<f64>> {
        self.0.map_own(progress, |neighbours| self.distance(neighbours))
    }

    fn working(&self, query: &Query) -> Working {
        self.0.working(query)
    }
}
