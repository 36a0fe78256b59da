//! A k-d tree (Bentley 1975) with a bounding box at each node.

use super::Hit;
use crate::numeric::rows::{Matrix, cells, row, select};
use crate::numeric::stats::range;
use crate::numeric::vector::squared_distance;
use std::ops::Range;

const LEAF: usize = 24;
/// Box distances are shrunk by this factor, so that rounding never prunes a tie.
const CAUTION: f64 = 1.0 - 1e-12;

/// Node `i` has children `2i + 1` and `2i + 2`, which take the halves of its span.
#[derive(Debug, Clone)]
pub struct Tree {
    /// The points in tree order.
    points: Matrix,
    original: Vec<usize>,
    boxes: Vec<[f64; 2]>,
}

fn children(node: usize, span: &Range<usize>) -> Option<[(usize, Range<usize>); 2]> {
    let middle = span.start + span.len() / 2;
    (span.len() > LEAF)
        .then_some([(2 * node + 1, span.start..middle), (2 * node + 2, middle..span.end)])
}

impl Tree {
    pub fn new(points: &Matrix) -> Self {
        let ((count, width), values) = (points.dim(), cells(points));
        let mut original: Vec<usize> = (0..count).collect();
        let mut boxes = vec![[0.0; 2]; 2 * count.div_ceil(LEAF).next_power_of_two() * width];
        let mut pending = vec![(0, 0..count)];
        while let Some((node, span)) = pending.pop() {
            let members = &mut original[span.clone()];
            let bounds = &mut boxes[node * width..][..width];
            for (column, bounds) in bounds.iter_mut().enumerate() {
                *bounds = range(members.iter().map(|&point| values[point * width + column]));
            }
            let Some(halves) = children(node, &span) else { continue };
            let extent = |column: usize| bounds[column][1] - bounds[column][0];
            let widest = (0..width).max_by(|&a, &b| extent(a).total_cmp(&extent(b)));
            let value = |point: usize| values[point * width + widest.unwrap_or(0)];
            members.select_nth_unstable_by(span.len() / 2, |&a, &b| value(a).total_cmp(&value(b)));
            pending.extend(halves);
        }
        Self { points: select(points, &original), original, boxes }
    }

    #[inline]
    fn squared_gap(&self, node: usize, query: &[f64]) -> f64 {
        let gap = |(&[low, high], &value): (&[f64; 2], &f64)| {
            // Twice the distance outside the interval, without a branch.
            let (below, above) = (low - value, value - high);
            ((below + below.abs()) + (above + above.abs())).powi(2)
        };
        let bounds = &self.boxes[node * query.len()..];
        bounds.iter().zip(query).map(gap).sum::<f64>() * (CAUTION / 4.0)
    }

    /// Visits each query's nearest points, with squared distances.
    pub(super) fn nearest(
        &self,
        queries: &[&[f64]],
        count: usize,
        visit: &mut dyn FnMut(&mut [Hit]),
    ) {
        let mut hits = Vec::with_capacity(count);
        for query in queries {
            hits.clear();
            self.descend(0, 0..self.original.len(), query, count, &mut hits);
            visit(&mut hits);
        }
    }

    fn descend(
        &self,
        node: usize,
        span: Range<usize>,
        query: &[f64],
        count: usize,
        hits: &mut Vec<Hit>,
    ) {
        let reach = |hits: &[Hit]| hits.get(count - 1).map_or(f64::INFINITY, |hit| hit.distance);
        let Some(halves) = children(node, &span) else {
            let (values, width) = (cells(&self.points), query.len());
            for place in span {
                let distance = squared_distance(&values[place * width..][..width], query);
                if distance <= reach(hits) {
                    let point = self.original[place];
                    keep_nearest(hits, count, Hit { distance, point });
                }
            }
            return;
        };
        let gaps = [0, 1].map(|side| self.squared_gap(halves[side].0, query));
        let nearer = usize::from(gaps[1] < gaps[0]);
        for side in [nearer, 1 - nearer] {
            if gaps[side] <= reach(hits) {
                self.descend(halves[side].0, halves[side].1.clone(), query, count, hits);
            }
        }
    }

    /// Numbers the groups that form when points within `radius` are linked, in order of their first
    /// point. A point leaves the tree once reached, so a dense group does not cost its size squared.
    pub fn linked_groups(&self, radius: f64) -> Vec<usize> {
        let count = self.original.len();
        let mut sweep = Sweep {
            tree: self,
            squared_radius: radius * radius,
            reached: vec![false; count],
            emptied: vec![false; 2 * count + 1],
            frontier: Vec::new(),
        };
        let mut places = vec![0; count];
        self.original.iter().enumerate().for_each(|(place, &point)| places[point] = place);
        let (mut groups, mut group) = (vec![0; count], 0);
        for start in places {
            if std::mem::replace(&mut sweep.reached[start], true) {
                continue;
            }
            sweep.frontier.push(start);
            while let Some(place) = sweep.frontier.pop() {
                groups[self.original[place]] = group;
                sweep.reach(0, 0..count, row(&self.points, place));
            }
            group += 1;
        }
        groups
    }
}

/// Adds a hit to a sorted list of at most `count`.
#[inline]
fn keep_nearest(hits: &mut Vec<Hit>, count: usize, hit: Hit) {
    if hits.len() < count {
        hits.push(hit);
    } else if hit >= hits[count - 1] {
        return;
    }
    let mut place = hits.len() - 1;
    while place > 0 && hit < hits[place - 1] {
        hits[place] = hits[place - 1];
        place -= 1;
    }
    hits[place] = hit;
}

struct Sweep<'a> {
    tree: &'a Tree,
    squared_radius: f64,
    reached: Vec<bool>,
    emptied: Vec<bool>,
    frontier: Vec<usize>,
}

impl Sweep<'_> {
    fn reach(&mut self, node: usize, span: Range<usize>, from: &[f64]) {
        if self.emptied[node] || self.tree.squared_gap(node, from) > self.squared_radius {
            return;
        }
        if let Some([left, right]) = children(node, &span) {
            self.reach(left.0, left.1, from);
            self.reach(right.0, right.1, from);
            self.emptied[node] = self.emptied[left.0] && self.emptied[right.0];
            return;
        }
        for place in span.clone() {
            if !self.reached[place]
                && squared_distance(row(&self.tree.points, place), from) <= self.squared_radius
            {
                self.reached[place] = true;
                self.frontier.push(place);
            }
        }
        self.emptied[node] = self.reached[span].iter().all(|&reached| reached);
    }
}
