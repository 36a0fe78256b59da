//! Exact search among far-apart groups of points. One [`Rounding`] would blur each group to a dot,
//! so the points are cut into cells, and each cell gets a scan of its own.

use super::Hit;
use super::rounding::Rounding;
use super::scan::{Scan, keep_first};
use crate::numeric::rows::{Matrix, row, select};
use crate::numeric::stats::range;
use crate::numeric::vector::squared_distance;

/// Values that grow like powers would otherwise be peeled off one by one.
const MOST_CUTS: usize = 16;

#[derive(Debug, Clone)]
struct Cell {
    /// Where its points stand among all, in rising order.
    members: Vec<usize>,
    points: Matrix,
    least: Vec<f64>,
    most: Vec<f64>,
    scan: Scan,
}

impl Cell {
    /// The squared distance to its box, summed as the distance to a point is, so never above one.
    fn bound(&self, query: &[f64], nearest: &mut [f64]) -> f64 {
        for (((place, &value), &least), &most) in
            nearest.iter_mut().zip(query).zip(&self.least).zip(&self.most)
        {
            let raised = if value < least { least } else { value };
            *place = if most < raised { most } else { raised };
        }
        squared_distance(nearest, query)
    }
}

#[derive(Debug, Clone)]
pub struct Cells(Vec<Cell>);

impl Cells {
    pub fn new(points: &Matrix) -> Self {
        let mut cells = Self(Vec::new());
        cells.add(points, (0..points.nrows()).collect(), MOST_CUTS);
        cells
    }

    /// Cuts across the middle of the widest column, which is where a wide gap lies.
    fn add(&mut self, all: &Matrix, members: Vec<usize>, cuts_left: usize) {
        let points = select(all, &members);
        let (mut least, mut most, mut widest) = (Vec::new(), Vec::new(), 0);
        for column in 0..all.ncols() {
            let [low, high] = range(members.iter().map(|&point| row(all, point)[column]));
            least.push(low);
            most.push(high);
            if high - low > most[widest] - least[widest] {
                widest = column;
            }
        }
        let middle = (least[widest] + most[widest]) / 2.0;
        let rounding = Rounding::around(&points);
        if cuts_left == 0 || middle == most[widest] || !rounding.would_blur(&points) {
            let scan = Scan::new(&points, rounding);
            return self.0.push(Cell { members, points, least, most, scan });
        }
        drop(points);
        let (low, high) = members.iter().partition(|&&point| row(all, point)[widest] <= middle);
        for half in [low, high] {
            self.add(all, half, cuts_left - 1);
        }
    }

    /// Visits each query's nearest points, with squared distances.
    pub fn nearest(&self, queries: &[&[f64]], count: usize, visit: &mut dyn FnMut(&mut [Hit])) {
        let mut place = vec![0.0; self.0[0].least.len()];
        // Enough queries to fill the scans' batches, and few enough to hold their hits.
        for queries in queries.chunks(256) {
            let mut found = vec![Vec::<Hit>::new(); queries.len()];
            let (mut bounds, mut homes) = (Vec::new(), Vec::new());
            for query in queries {
                let start = bounds.len();
                let mut home = 0;
                for (index, cell) in self.0.iter().enumerate() {
                    bounds.push(cell.bound(query, &mut place));
                    if bounds[start + index] < bounds[start + home] {
                        home = index;
                    }
                }
                homes.push(home);
            }
            // The nearest cell comes first, since its hits rule most others out.
            for at_home in [true, false] {
                for (index, cell) in self.0.iter().enumerate() {
                    let (mut askers, mut asked) = (Vec::new(), Vec::new());
                    for (at, &query) in queries.iter().enumerate() {
                        let reach =
                            found[at].get(count - 1).map_or(f64::INFINITY, |hit| hit.distance);
                        if (homes[at] == index) == at_home
                            && bounds[at * self.0.len() + index] <= reach
                        {
                            askers.push(at);
                            asked.push(query);
                        }
                    }
                    let mut askers = askers.into_iter();
                    let wanted = count.min(cell.members.len());
                    cell.scan.nearest(&cell.points, &asked, wanted, &mut |hits| {
                        let all = &mut found[askers.next().expect("one for each query")];
                        hits.iter_mut().for_each(|hit| hit.point = cell.members[hit.point]);
                        all.extend_from_slice(hits);
                        keep_first(all, count);
                    });
                }
            }
            found.iter_mut().for_each(|hits| visit(hits));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::each_row, stats::order, testing};

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 30, ..testing::config() })]
        #[test]
        fn it_equals_sorting_every_distance(
            rows in 600usize..1500, groups in 2usize..40, count in 1usize..90, coarse: bool, seed: u32,
        ) {
            let draw = |rows, seed| {
                let mut values = testing::uniform(rows, 12, seed);
                if coarse { values.mapv_inplace(f64::round) }
                for row in 0..rows { values[[row, row % groups % 12]] += 1e7 * (row % groups) as f64 }
                values
            };
            let (points, mut queries) = (draw(rows, seed), draw(40, !seed));
            queries[[0, 1]] = 5e6;
            let cells = Cells::new(&points);
            assert!(cells.0.len() > 1);
            let mut waiting = each_row(&queries);
            cells.nearest(&Vec::from_iter(each_row(&queries)), count, &mut |hits| {
                let query = waiting.next().unwrap();
                let all: Vec<f64> = each_row(&points).map(|point| squared_distance(point, query)).collect();
                assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.point)), order(&all)[..count]);
            });
            assert!(waiting.next().is_none());
        }
    }
}
