//! The mean distance to the k nearest training rows.

use super::account::{Account, Neighbour, Question};
use super::method::MOSTLY_SCORING;
use super::neighbourhoods::Neighbourhoods;
use super::working::{Query, Working};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::neighbours::{Counted, Hit, average};
use crate::numeric::rows::Rows;
use crate::options::{self, CONTAMINATION, Parameter};
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};

const NEIGHBORS: Parameter = options::NEIGHBORS.with_default(5.0);

pub static ENTRY: Entry = Entry {
    id: "knn",
    name: "Nearest neighbours",
    explanation: "It averages the distance from a row to its nearest normal rows. It follows any \
        shape, but holds sparse and dense regions to one standard.",
    citation: "Angiulli and Pizzuti (2002), Fast outlier detection in high dimensional spaces",
    parameters: &[NEIGHBORS, CONTAMINATION],
    method: |options| Box::new(Parameters { neighbors: options.neighbors }),
    rule: Rule::by_contamination,
};

struct Parameters {
    neighbors: Option<usize>,
}

fn mean_distance(neighbours: &[Counted]) -> f64 {
    average(neighbours, |hit| hit.distance)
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
        Neighbourhoods::fit(data.rows(), &NEIGHBORS, self.neighbors, |near| Ok(Knn(near)))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Knn(Neighbourhoods);

impl Detector for Knn {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.0.map(&rows.floats(), mean_distance)
    }

    fn account(&self, question: &Question) -> Account {
        let hits = self.0.each_of(&question.query);
        let weight = 1.0 / hits.len() as f64;
        let neighbour = |hit: &Hit| Neighbour {
            row: self.0.index.first_row[hit.point],
            distance: hit.distance,
            weight,
            copy: 0,
        };
        Account::Distances { neighbours: hits.iter().map(neighbour).collect() }
    }

    fn is_sound(&self, rows: usize, columns: usize) -> bool {
        self.0.is_sound(rows, columns)
    }

    fn holds_rows(&self) -> bool {
        true
    }

    fn own_scores(&self, progress: Progress) -> Result<Vec<f64>> {
        self.0.map_own(progress, mean_distance)
    }

    fn working(&self, query: &Query) -> Working {
        self.0.working(query)
    }
}
