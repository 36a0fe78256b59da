//! Exact nearest neighbours by Euclidean distance.
//!
//! Equal rows are stored once with their count, so a table full of copies costs no more than its
//! distinct rows. Equal distances go to the earlier row.

mod cells;
mod mutual;
mod relay;
mod rounding;
mod scan;
mod tree;

#[cfg(target_arch = "wasm32")]
pub use relay::SharedSearch;
pub use relay::{PIECES, Relay};
pub use tree::Tree;

use super::rows::{Matrix, Rows, blocks, each_row, first_copies, select, slice_rows};
use crate::error::Result;
use crate::progress::Progress;
use cells::Cells;
use mutual::Shortlists;
use rounding::Rounding;
use scan::Scan;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// In more dimensions a tree visits most leaves, and a SIMD scan is faster.
const TREE_COLUMNS: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Hit {
    pub distance: f64,
    /// An index into [`Neighbours::points`].
    pub point: usize,
}

/// Takes each query's nearest points in turn, with squared distances.
type Visitor<'a> = &'a mut dyn FnMut(&mut [Hit]);

/// A neighbour, and how many of its copies are among the nearest rows.
pub type Counted = (Hit, usize);

#[derive(Debug, Clone)]
enum Search {
    Tree(Tree),
    Scan(Arc<Scan>),
    Cells(Cells),
}

/// It is saved as its rows, and built again on loading.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Rows")]
pub struct Neighbours {
    /// The distinct rows.
    pub points: Matrix,
    pub point_of_row: Vec<usize>,
    pub first_row: Vec<usize>,
    copies: Vec<usize>,
    search: Search,
}

impl TryFrom<Rows> for Neighbours {
    type Error = &'static str;

    fn try_from(rows: Rows) -> Result<Self, Self::Error> {
        // Projecting the largest allowed cells stays far below this.
        const LARGEST: f64 = 1e110;
        let rows = rows.floats();
        if rows.is_empty() || rows.iter().any(|value| value.abs() > LARGEST) {
            return Err("the rows cannot be searched");
        }
        Ok(Self::new(&rows))
    }
}

impl Serialize for Neighbours {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all_distinct = self.points.nrows() == self.point_of_row.len();
        let rows = if all_distinct {
            self.points.clone()
        } else {
            select(&self.points, &self.point_of_row)
        };
        Rows::Floats(rows).serialize(serializer)
    }
}

impl Neighbours {
    pub fn new(rows: &Matrix) -> Self {
        let (mut first_row, mut copies) = (Vec::new(), Vec::new());
        let mut point_of_row = first_copies(rows);
        for index in 0..rows.nrows() {
            let first = point_of_row[index];
            if first == index {
                first_row.push(index);
                copies.push(0);
            }
            point_of_row[index] =
                if first == index { copies.len() - 1 } else { point_of_row[first] };
            copies[point_of_row[index]] += 1;
        }
        let all_distinct = first_row.len() == rows.nrows();
        let points = if all_distinct { rows.clone() } else { select(rows, &first_row) };
        let search = if points.ncols() <= TREE_COLUMNS {
            Search::Tree(Tree::new(&points))
        } else {
            match Rounding::around(&points) {
                rounding if rounding.would_blur(&points) => Search::Cells(Cells::new(&points)),
                rounding => Search::Scan(Arc::new(Scan::new(&points, rounding))),
            }
        };
        Self { points, point_of_row, first_row, copies, search }
    }

    pub fn has_shape(&self, rows: usize, columns: usize) -> bool {
        self.point_of_row.len() == rows && self.points.ncols() == columns
    }

    /// Maps each query's `count` nearest distinct points, nearest first, to a value.
    pub fn map_nearest<T>(
        &self,
        queries: &Matrix,
        count: usize,
        mut value: impl FnMut(&[Hit]) -> T,
    ) -> Vec<T> {
        let (mut values, count) =
            (Vec::with_capacity(queries.nrows()), count.min(self.points.nrows()));
        self.visit_nearest(queries, count, &mut |hits| values.push(value(with_roots(hits))));
        values
    }

    fn visit_nearest(&self, queries: &Matrix, count: usize, visit: Visitor) {
        let queries: Vec<&[f64]> = each_row(queries).collect();
        match &self.search {
            Search::Tree(tree) => tree.nearest(&queries, count, visit),
            Search::Scan(scan) => scan.nearest(&self.points, &queries, count, visit),
            Search::Cells(cells) => cells.nearest(&queries, count, visit),
        }
    }

    /// As [`Self::map_nearest`], for the stored points. Each is its own first hit.
    pub(crate) fn map_own<T>(
        &self,
        count: usize,
        progress: Progress,
        mut value: impl FnMut(&[Hit]) -> T,
    ) -> Result<Vec<T>> {
        let (total, count) = (self.points.nrows(), count.min(self.points.nrows()));
        let mut values = Vec::with_capacity(total);
        self.visit_own(count, progress, &mut |hits| values.push(value(with_roots(hits))))?;
        Ok(values)
    }

    /// Empty shortlists, where they are the quicker way to each point's own neighbours.
    fn shortlists(&self, count: usize) -> Option<Shortlists> {
        let Search::Scan(scan) = &self.search else {
            return None;
        };
        mutual::pays_off(scan, &self.points, count)
            .then(|| Shortlists::new(scan, &self.points, count))
    }

    fn visit_own(&self, count: usize, progress: Progress, visit: Visitor) -> Result<()> {
        let total = self.points.nrows();
        let found = progress.relay().map_or(Ok(Vec::new()), |relay| relay.exchange(self, count))?;
        match self.shortlists(count) {
            Some(mut lists) => {
                let [meeting, settling] = progress.split([total as f64, 1000.0]);
                if found.is_empty() {
                    lists.search(0..PIECES, meeting)?;
                }
                lists.merge(&found);
                drop(found);
                lists.visit(settling, visit)
            }
            None if found.is_empty() => self.visit_points(0..total, count, progress, visit),
            None => {
                relay::visit_links(&self.points, count, &found, visit);
                Ok(())
            }
        }
    }

    fn visit_points(
        &self,
        points: Range<usize>,
        count: usize,
        progress: Progress,
        visit: Visitor,
    ) -> Result<()> {
        for block in blocks(points.len(), 256) {
            let queries =
                slice_rows(&self.points, points.start + block.start..points.start + block.end);
            self.visit_nearest(&queries, count, visit);
            progress.count(block.end, points.len())?;
        }
        Ok(())
    }

    /// The `count` nearest rows among `hits`. With `leave_out`, the query is a stored row and
    /// `hits[0]`, and one copy of it does not count.
    pub fn take(
        &self,
        hits: &[Hit],
        count: usize,
        leave_out: bool,
    ) -> impl Iterator<Item = Counted> {
        let mut wanted = count;
        hits.iter().enumerate().filter_map(move |(place, &hit)| {
            let taken = wanted.min(self.copies[hit.point] - usize::from(leave_out && place == 0));
            wanted -= taken;
            (taken > 0).then_some((hit, taken))
        })
    }

    /// Spreads values of the distinct points over the rows that they stand for.
    pub fn per_row<T: Copy>(&self, values: &[T]) -> Vec<T> {
        self.point_of_row.iter().map(|&point| values[point]).collect()
    }
}

/// Searches compare squared distances.
fn with_roots(hits: &mut [Hit]) -> &[Hit] {
    hits.iter_mut().for_each(|hit| hit.distance = hit.distance.sqrt());
    hits
}

/// The mean of `value` over counted neighbours, or 0 without any.
pub fn average(neighbours: &[Counted], value: impl Fn(Hit) -> f64) -> f64 {
    let (mut sum, mut count) = (0.0, 0);
    for &(hit, copies) in neighbours {
        sum += value(hit) * copies as f64;
        count += copies;
    }
    sum / count.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{stats::order, testing, vector::squared_distance};

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 100, ..testing::config() })]
        #[test]
        fn searches_equal_sorting_every_distance(
            rows in 1usize..400, columns in 1usize..24, count in 1usize..30, coarse: bool, outlier: bool, spread in 0.5..4.0f64, seed: u32,
        ) {
            let draw = |rows, seed| {
                let mut values = testing::uniform(rows, columns, seed);
                if coarse { values.mapv_inplace(f64::round) }
                if outlier { values[[0, 0]] = 1e9 }
                values
            };
            let (index, queries) = (Neighbours::new(&draw(rows, seed)), draw(20, !seed) * if coarse { spread.round() } else { spread });
            let found = index.map_nearest(&queries, count, |hits| hits.iter().map(|hit| hit.point).collect::<Vec<_>>());
            for (query, found) in each_row(&queries).zip(found) {
                let all: Vec<f64> = each_row(&index.points).map(|point| squared_distance(point, query)).collect();
                assert_eq!(found, order(&all)[..count.min(all.len())]);
            }
        }
    }
}
