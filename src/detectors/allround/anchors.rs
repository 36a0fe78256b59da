//! Distances from a row to a few random rows, the anchors. The nearest of a small draw of them says
//! how far out the row is (Sugiyama and Borgwardt 2013), in time that is linear in the rows.
//!
//! Cells are rounded to a 16-bit grid, so distances are exact integers.

use crate::numeric::panels::{Pair, Panels};
use crate::numeric::rows::{cells, matrix};
use crate::numeric::stats::indices_where;
use crate::numeric::vector::keep_least;
use ndarray::ArcArray2;
use serde::{Deserialize, Serialize};

/// No row on the grid is longer than this, so a squared distance fits 31 bits.
pub const LONGEST: f64 = 16_384.0;
/// A missing cell, which counts for nothing in a distance.
pub const MISSING: i16 = i16::MIN;
/// Anchors in a small draw. A large one is four small ones.
pub const DRAW: usize = 8;
const MOST_DRAWS: usize = 128;
/// The anchors are dealt into draws again and again, until there are about this many.
const ENOUGH_DRAWS: usize = 72;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Anchors {
    /// The cells of each, in an even number of columns.
    #[serde(with = "crate::numeric::stored")]
    cells: ArcArray2<i16>,
}

fn or_zero(cell: i16) -> i16 {
    if cell == MISSING { 0 } else { cell }
}

fn squared_length(row: &[i16]) -> i32 {
    row.iter().fold(0, |sum, &cell| sum.wrapping_add(i32::from(cell).pow(2)))
}

impl Anchors {
    pub fn new(cells: Vec<i16>, width: usize) -> Self {
        let cells = matrix(cells.len() / width, width, cells.into_iter().map(or_zero).collect());
        Self { cells }
    }

    pub fn shape(&self) -> (usize, usize) {
        self.cells.dim()
    }

    pub fn cell(&self, anchor: usize, place: usize) -> i16 {
        self.cells[[anchor, place]]
    }

    /// `rows` are laid end to end. No row counts itself as an anchor.
    pub fn squared_distances(&self, rows: &[i16]) -> Squared {
        let ((count, width), own) = (self.shape(), cells(&self.cells));
        let whole = Vec::from_iter(rows.iter().copied().map(or_zero));
        let (row_pairs, own_pairs) = (whole.as_chunks().0, own.as_chunks().0);
        let depth = width / 2;
        let panels =
            Panels::<Pair>::new(rows.len() / width, depth, |j, k| row_pairs[j * depth + k]);
        let (stride, mut values) = (panels.stride(), Vec::new());
        panels.multiply(count, |i, k| own_pairs[i * depth + k], &mut values);
        values.truncate(count * stride);
        let mut lengths = Vec::from_iter(whole.chunks(width).map(squared_length));
        lengths.resize(stride, 0);
        let missing = match whole == rows {
            true => Vec::new(),
            false => indices_where(rows.len(), |at| rows[at] == MISSING),
        };
        let mut may_be_self = vec![i32::from(count > 1); stride];
        for (distances, anchor) in values.chunks_mut(stride).zip(own.chunks(width)) {
            let other = squared_length(anchor);
            // Only a damaged model can overflow.
            for (distance, length) in distances.iter_mut().zip(&lengths) {
                *distance = length.wrapping_add(other).wrapping_sub(distance.wrapping_mul(2));
            }
            for at in &missing {
                let square = i32::from(anchor[at % width]).pow(2);
                distances[at / width] = distances[at / width].wrapping_sub(square);
            }
            for (distance, may_be_self) in distances.iter_mut().zip(&mut may_be_self) {
                let is_self = *may_be_self & i32::from(*distance == 0);
                *may_be_self ^= is_self;
                *distance |= -is_self & i32::MAX;
            }
        }
        Squared { values, stride }
    }
}

/// Squared distances, anchor by anchor, so that each step on them serves many rows at once.
pub struct Squared {
    values: Vec<i32>,
    /// The rows, and some padding.
    stride: usize,
}

impl Squared {
    pub fn get(&self, row: usize, anchor: usize) -> i32 {
        self.values[anchor * self.stride + row]
    }

    /// Each row's mean distance to the nearest of a small draw from the first `count` anchors, and
    /// of a large one.
    pub fn nearest_in_draws(&self, count: usize) -> [Vec<f32>; 2] {
        let (draws, stride) = ((count / DRAW).clamp(1, MOST_DRAWS), self.stride);
        let deals = ENOUGH_DRAWS.div_ceil(draws).min(draws);
        let add_mean_root = |means: &mut [f32], least: &[i32]| {
            let mut sums = vec![0.0f32; stride];
            for draw in least.chunks(stride) {
                sums.iter_mut().zip(draw).for_each(|(sum, &one)| *sum += (one as f32).sqrt());
            }
            let terms = (least.len() / stride * deals) as f32;
            means.iter_mut().zip(sums).for_each(|(mean, sum)| *mean += sum / terms);
        };
        let mut means = [vec![0.0; stride], vec![0.0; stride]];
        for deal in 0..deals {
            let mut least = vec![i32::MAX; draws * stride];
            // Each round gives every draw one anchor. A deal turns each round a little further.
            let rounds = self.values[..count * stride].chunks_exact(draws * stride);
            for (round, anchors) in rounds.enumerate() {
                let (late, early) = anchors.split_at(deal * round % draws * stride);
                let (first, last) = least.split_at_mut(early.len());
                keep_least(first, early);
                keep_least(last, late);
            }
            add_mean_root(&mut means[0], &least);
            let (merged, rest) = least.split_at_mut((draws / 4).max(1) * stride);
            rest.chunks(merged.len()).for_each(|other| keep_least(merged, other));
            add_mean_root(&mut means[1], merged);
        }
        means
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn distances_match_plain_loops_and_skip_missing_cells(count in 1usize..40, pairs in 1usize..6, seed: u32) {
            let width = 2 * pairs;
            let grid = |rows, seed| testing::uniform(rows, width, seed).mapv(|v| (v * 4000.0) as i16);
            let (own, mut rows) = (grid(count, seed), grid(7, !seed));
            rows[[3, 1]] = MISSING;
            let anchors = Anchors::new(own.iter().copied().collect(), width);
            let squared = anchors.squared_distances(rows.as_slice().unwrap());
            for at in 0..7 * count {
                let found = squared.get(at / count, at % count);
                let cells = rows.row(at / count).into_iter().zip(own.row(at % count));
                let present = cells.filter(|(a, _)| **a != MISSING);
                assert_eq!(found, present.map(|(&a, &b)| i32::from(a - b).pow(2)).sum::<i32>());
            }
        }
    }

    /// The least of k uniform values has the mean 1 / (k + 1).
    #[test]
    fn draws_hold_8_and_32_anchors() {
        let all = testing::uniform(256, 512, 1).mapv(|v| ((v + 1.0) * 5000.0).powi(2) as i32);
        let means =
            Squared { values: all.into_iter().collect(), stride: 512 }.nearest_in_draws(256);
        let sum = |size: usize| f64::from(means[size].iter().sum::<f32>());
        for (size, anchors) in [8.0, 32.0].into_iter().enumerate() {
            assert!((sum(size) / 512.0 / 10_000.0 * (anchors + 1.0) - 1.0).abs() < 0.05);
        }
    }
}
