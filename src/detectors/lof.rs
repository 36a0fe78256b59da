//! Local outlier factor.

use super::account::{Account, Question, Reach};
use super::method::MOSTLY_FITTING;
use super::neighbourhoods::{Neighbourhoods, each_copy};
use super::working::{Ball, Query, Working};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::{Error, Result};
use crate::numeric::neighbours::{Counted, Hit, average};
use crate::numeric::rows::{Rows, cells, row};
use crate::options::{self, CONTAMINATION, Parameter};
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};

const NEIGHBORS: Parameter = options::NEIGHBORS.with_default(20.0);
/// Every training row's neighbours are held while fitting.
const MAX_LINKS: u64 = 40_000_000;

pub static ENTRY: Entry = Entry {
    id: "lof",
    name: "Local outlier factor",
    explanation: "It compares how crowded a row's surroundings are with how crowded its neighbours' \
        are. Near 1 is ordinary, and well above 1 is a row that is lonely for where it is.",
    citation: "Breunig, Kriegel, Ng and Sander (2000), LOF: identifying density-based local outliers",
    parameters: &[NEIGHBORS, CONTAMINATION],
    method: |options| Box::new(Parameters { neighbors: options.neighbors }),
    rule: Rule::by_contamination,
};

struct Parameters {
    neighbors: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lof {
    near: Neighbourhoods,
    k_distances: Vec<f64>,
    /// Each point's mean reachability distance: the inverse of its local density.
    sparsities: Vec<f64>,
    factors: Vec<f64>,
}

impl Method for Parameters {
    fn guard(&self) -> Option<Guard> {
        self.neighbors.is_none().then_some(Guard::Scaling)
    }

    fn effort(&self) -> [f64; 2] {
        MOSTLY_FITTING
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        Neighbourhoods::fit(data.rows(), &NEIGHBORS, self.neighbors, |near| {
            Lof::new(near, progress)
        })
    }
}

impl Lof {
    fn new(near: Neighbourhoods, progress: Progress) -> Result<Self> {
        let (index, count) = (&near.index, near.count);
        let (rows, neighbors) = (index.points.nrows() as u64, count as u64);
        if rows * neighbors > MAX_LINKS {
            return Err(Error::TooManyLinks { rows, neighbors, limit: MAX_LINKS });
        }
        let mut k_distances = Vec::new();
        let lists: Vec<Vec<Counted>> = index.map_own(count + 1, progress, |hits| {
            let mut list = Vec::with_capacity(count);
            list.extend(index.take(hits, count, true));
            // Among copies the k-distance is 0 and the density infinite, so reach for a different row.
            let different = hits.get(1).map_or(0.0, |hit| hit.distance);
            k_distances.push(list.last().map_or(0.0, |(hit, _)| hit.distance).max(different));
            list
        })?;
        let mut lof = Self { near, k_distances, sparsities: Vec::new(), factors: Vec::new() };
        lof.sparsities = lists.iter().map(|list| lof.sparsity(list)).collect();
        lof.factors = lists.iter().map(|list| lof.factor(list)).collect();
        Ok(lof)
    }

    fn sparsity(&self, neighbours: &[Counted]) -> f64 {
        average(neighbours, |hit| hit.distance.max(self.k_distances[hit.point]))
    }

    fn factor(&self, neighbours: &[Counted]) -> f64 {
        let own = self.sparsity(neighbours);
        let ratio = |hit: Hit| match self.sparsities[hit.point] {
            // All training rows are equal, so there is no density to compare with.
            0.0 => 1.0 + own,
            theirs => own / theirs,
        };
        if neighbours.is_empty() { 1.0 } else { average(neighbours, ratio) }
    }
}

impl Detector for Lof {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.near.map(&rows.floats(), |neighbours| self.factor(neighbours))
    }

    fn account(&self, question: &Question) -> Account {
        let neighbour = |hit: &Hit| Reach {
            row: self.near.index.first_row[hit.point],
            distance: hit.distance,
            radius: self.k_distances[hit.point],
            reach: hit.distance.max(self.k_distances[hit.point]),
            sparsity: Some(self.sparsities[hit.point]),
        };
        let near = self.near.of_query(&question.query);
        Account::Densities {
            neighbours: each_copy(&near).iter().map(neighbour).collect(),
            own: self.sparsity(&near),
        }
    }

    fn is_sound(&self, rows: usize, columns: usize) -> bool {
        let per_point = [&self.k_distances, &self.sparsities, &self.factors];
        self.near.is_sound(rows, columns)
            && per_point.iter().all(|values| values.len() == self.near.index.points.nrows())
    }

    fn holds_rows(&self) -> bool {
        true
    }

    fn own_scores(&self, _progress: Progress) -> Result<Vec<f64>> {
        Ok(self.near.index.per_row(&self.factors))
    }

    fn working(&self, query: &Query) -> Working {
        let near = self.near.of_query(query);
        let (own, reach) = (cells(&query.row), self.sparsity(&near));
        let radius = near.last().map_or(0.0, |(hit, _)| hit.distance);
        let mut rings =
            vec![("kDistance", Ball::new(own, radius)), ("reach", Ball::new(own, reach))];
        for (Hit { point, .. }, _) in &near {
            let centre = row(&self.near.index.points, *point);
            rings.push(("theirKDistance", Ball::new(centre, self.k_distances[*point])));
            rings.push(("theirReach", Ball::new(centre, self.sparsities[*point])));
        }
        let figures =
            vec![("densityRatio", self.factor(&near)), ("kDistance", radius), ("reach", reach)];
        Working { figures, rings, ..self.near.working(query) }
    }
}
