//! What the detectors that compare a row with its k nearest training rows have in common.

use super::method::nearby_count;
use super::working::{Query, Working};
use super::{AnyDetector, Fitted};
use crate::error::Result;
use crate::numeric::neighbours::{Counted, Hit, Neighbours};
use crate::numeric::rows::{Matrix, Rows};
use crate::options::{NEIGHBORS, Options, Parameter};
use crate::progress::Progress;
use serde::{Deserialize, Serialize};

/// Training rows and how many of them each row is compared with.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Neighbourhoods {
    pub index: Neighbours,
    pub count: usize,
}

pub(super) fn each_copy(neighbours: &[Counted]) -> Vec<Hit> {
    neighbours.iter().flat_map(|&(hit, copies)| std::iter::repeat_n(hit, copies)).collect()
}

impl Neighbourhoods {
    /// Fits the detector that `build` makes. `parameter` has that detector's default.
    pub fn fit<D: Into<AnyDetector>>(
        rows: &Rows,
        parameter: &Parameter,
        given: Option<usize>,
        build: impl FnOnce(Self) -> Result<D>,
    ) -> Result<Fitted> {
        let (count, note) =
            nearby_count(parameter, given, rows.count(), [1, (rows.count() - 1).max(1)]);
        let detector = build(Self { index: Neighbours::new(&rows.floats()), count })?;
        let used = Options { neighbors: Some(count), ..Options::default() };
        Ok(Fitted { used, note, ..Fitted::new(detector) })
    }

    pub fn is_sound(&self, rows: usize, columns: usize) -> bool {
        self.index.has_shape(rows, columns) && NEIGHBORS.limit.allows(self.count as f64)
    }

    pub fn working(&self, query: &Query) -> Working {
        let row_of = |(hit, _): &Counted| self.index.first_row[hit.point];
        Working {
            neighbours: self.of_query(query).iter().map(row_of).collect(),
            ..Working::default()
        }
    }

    /// One for each of the row's neighbours, with copies repeated.
    pub fn each_of(&self, query: &Query) -> Vec<Hit> {
        each_copy(&self.of_query(query))
    }

    pub fn of_query(&self, query: &Query) -> Vec<Counted> {
        let wanted = self.count + usize::from(query.in_training);
        let nearest = |hits: &[Hit]| -> Vec<Counted> {
            // A training row that was held out is not among the stored ones.
            let is_stored = query.in_training && hits[0].distance == 0.0;
            self.index.take(hits, self.count, is_stored).collect()
        };
        self.index.map_nearest(&query.row, wanted, nearest).concat()
    }

    /// Maps each new row's neighbours to a score.
    pub fn map(&self, queries: &Matrix, score: impl Fn(&[Counted]) -> f64) -> Vec<f64> {
        self.index.map_nearest(queries, self.count, self.counting(false, score))
    }

    /// As [`Self::map`] for the training rows, each without itself.
    pub fn map_own(
        &self,
        progress: Progress,
        score: impl Fn(&[Counted]) -> f64,
    ) -> Result<Vec<f64>> {
        let scores = self.index.map_own(self.count + 1, progress, self.counting(true, score))?;
        Ok(self.index.per_row(&scores))
    }

    /// Turns the nearest distinct points into the nearest rows, on their way to `value`.
    fn counting<T>(
        &self,
        leave_out: bool,
        value: impl Fn(&[Counted]) -> T,
    ) -> impl FnMut(&[Hit]) -> T {
        let mut neighbours = Vec::new();
        move |hits| {
            neighbours.clear();
            neighbours.extend(self.index.take(hits, self.count, leave_out));
            value(&neighbours)
        }
    }
}
