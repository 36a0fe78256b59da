//! DBSCAN. A row's score is the smallest eps at which it stops being noise, by becoming a core
//! point or by lying within reach of one. Flagging scores above eps is then DBSCAN's own rule.

use super::account::{Account, Question, Reach};
use super::method::{MOSTLY_FITTING, nearby_count};
use super::working::{Ball, Query, Role, Working};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::neighbours::{Hit, Neighbours, Tree};
use crate::numeric::rows::{Rows, cells, select};
use crate::numeric::stats::indices_where;
use crate::options::{EPS, MIN_SAMPLES, Options, Parameter};
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};

pub static ENTRY: Entry = Entry {
    id: "dbscan",
    name: "DBSCAN",
    explanation: "It grows clusters from core rows, which have enough others within a set radius. \
        A row that no cluster reaches is noise, and noise is flagged.",
    citation: "Ester, Kriegel, Sander and Xu (1996), A density-based algorithm for discovering \
        clusters in large spatial databases with noise",
    parameters: &[EPS, MIN_SAMPLES],
    method: |options| Box::new(Parameters { eps: options.eps, min_samples: options.min_samples }),
    rule: |options| options.eps.map_or(Rule::by_contamination(options), Rule::Fixed),
};

struct Parameters {
    eps: Option<f64>,
    min_samples: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dbscan {
    index: Neighbours,
    min_samples: usize,
    /// The eps at which each point becomes a core.
    core_distances: Vec<f64>,
    /// Each training point's score, and the core that reaches it first.
    reaches: Vec<Hit>,
}

impl Method for Parameters {
    fn guard(&self) -> Option<Guard> {
        (self.eps.is_none() && self.min_samples.is_none()).then_some(Guard::Scaling)
    }

    fn effort(&self) -> [f64; 2] {
        MOSTLY_FITTING
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        // A row counts itself, so with fewer than two every row would be a core.
        let rows = data.rows().count();
        let (min_samples, note) = nearby_count(&MIN_SAMPLES, self.min_samples, rows, [2, rows]);
        let index = Neighbours::new(&data.rows().floats());
        let lists = index.map_own(min_samples, progress, <[Hit]>::to_vec)?;
        let mut dbscan =
            Dbscan { index, min_samples, core_distances: Vec::new(), reaches: Vec::new() };
        dbscan.core_distances = lists.iter().map(|hits| dbscan.core_distance(hits)).collect();
        dbscan.reaches = lists.iter().map(|hits| dbscan.first_reach(hits)).collect();
        let used = Options { min_samples: Some(min_samples), ..Options::default() };
        Ok(Fitted { used, note, ..Fitted::new(dbscan) })
    }

    fn threshold_option(&self) -> Option<&'static Parameter> {
        Some(&EPS)
    }
}

impl Dbscan {
    fn core_distance(&self, hits: &[Hit]) -> f64 {
        let farthest = self.index.take(hits, self.min_samples, false).last();
        farthest.map_or(0.0, |(hit, _)| hit.distance)
    }

    fn first_reach(&self, hits: &[Hit]) -> Hit {
        let reach =
            |hit: &Hit| Hit { distance: hit.distance.max(self.core_distances[hit.point]), ..*hit };
        hits.iter().map(reach).fold(reach(&hits[0]), |a, b| if b < a { b } else { a })
    }
}

impl Detector for Dbscan {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.index.map_nearest(&rows.floats(), self.min_samples, |hits| {
            self.first_reach(hits).distance.min(self.core_distance(hits))
        })
    }

    fn account(&self, question: &Question) -> Account {
        let account = |hits: &[Hit]| {
            let neighbour = |hit: &Hit| Reach {
                row: self.index.first_row[hit.point],
                distance: hit.distance,
                radius: self.core_distances[hit.point],
                reach: hit.distance.max(self.core_distances[hit.point]),
                sparsity: None,
            };
            Account::Reaches {
                neighbours: hits.iter().map(neighbour).collect(),
                own: self.core_distance(hits),
            }
        };
        self.index.map_nearest(&question.query.row, self.min_samples, account).remove(0)
    }

    fn is_sound(&self, rows: usize, columns: usize) -> bool {
        let points = self.index.points.nrows();
        self.index.has_shape(rows, columns)
            && MIN_SAMPLES.limit.allows(self.min_samples as f64)
            && self.core_distances.len() == points
            && self.reaches.len() == points
    }

    fn holds_rows(&self) -> bool {
        true
    }

    fn own_scores(&self, _progress: Progress) -> Result<Vec<f64>> {
        Ok(self.index.per_row(&self.reaches).iter().map(|hit| hit.distance).collect())
    }

    fn working(&self, query: &Query) -> Working {
        let (eps, points) = (query.threshold, &self.index.point_of_row);
        let kind = |point: usize| {
            usize::from(self.core_distances[point] > eps)
                + usize::from(self.reaches[point].distance > eps)
        };
        let role = |(wanted, name)| Role {
            name,
            rows: indices_where(points.len(), |row| kind(points[row]) == wanted),
        };
        Working {
            roles: ["core", "border", "noise"].into_iter().enumerate().map(role).collect(),
            ball: Some(Ball::new(cells(&query.row), eps)),
            ..Working::default()
        }
    }

    fn forms_clusters(&self) -> bool {
        true
    }

    fn clusters(&self, eps: f64, others: &Rows) -> [Vec<i32>; 2] {
        let count = self.core_distances.len();
        let cores = indices_where(count, |point| self.core_distances[point] <= eps);
        let groups = Tree::new(&select(&self.index.points, &cores)).linked_groups(eps);
        let group_of =
            |point: usize| cores.binary_search(&point).ok().map(|place| groups[place] as i32);
        let joined = |reach: Hit| group_of(reach.point).filter(|_| reach.distance <= eps);
        let own = |point: usize| group_of(point).or(joined(self.reaches[point])).unwrap_or(-1);
        let other = |hits: &[Hit]| joined(self.first_reach(hits)).unwrap_or(-1);
        [
            self.index.per_row(&(0..count).map(own).collect::<Vec<_>>()),
            self.index.map_nearest(&others.floats(), self.min_samples, other),
        ]
    }
}
