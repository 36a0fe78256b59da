//! Distances from a row to a few random rows, the anchors. The nearest of a small draw of them says
//! how far out the row is (Sugiyama and Borgwardt 2013), in time that is linear in the rows.
//!
//! Cells are rounded to a 16-bit grid, so distances are exact integers.

use crate::numeric::panels::{Pair, Panels};
use crate::numeric::rows::{cells, each_row, matrix};
use ndarray::ArcArray2;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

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
    #[serde(skip)]
    packed: OnceLock<(Panels<Pair>, Vec<i32>)>,
}

fn or_zero(cell: i16) -> i16 {
    if cell == MISSING { 0 } else { cell }
}

fn squared_length(row: &[i16]) -> i32 {
    row.iter().fold(0, |sum, &cell| sum.wrapping_add(i32::from(or_zero(cell)).pow(2)))
}

impl Anchors {
    pub fn new(cells: Vec<i16>, width: usize) -> Self {
        let cells = matrix(cells.len() / width, width, cells.into_iter().map(or_zero).collect());
        Self { cells, packed: OnceLock::new() }
    }

    pub fn shape(&self) -> (usize, usize) {
        self.cells.dim()
    }

    pub fn cell(&self, anchor: usize, place: usize) -> i16 {
        self.cells[[anchor, place]]
    }

    /// Each row's squared distance to each anchor, row by row.
    pub fn squared_distances(&self, rows: &[i16]) -> Vec<i32> {
        let ((count, width), own) = (self.shape(), cells(&self.cells));
        let pair = |cells: &[i16], at: usize, k: usize| {
            [0, 1].map(|h| or_zero(cells[at * width + 2 * k + h]))
        };
        let (panels, lengths) = self.packed.get_or_init(|| {
            let panels = Panels::new(count, width / 2, |j, k| pair(own, j, k));
            (panels, each_row(&self.cells).map(squared_length).collect())
        });
        let mut products = Vec::new();
        panels.multiply(rows.len() / width, |i, k| pair(rows, i, k), 0, &mut products);
        let mut distances = Vec::with_capacity(products.len());
        for (row, products) in rows.chunks(width).zip(products.chunks(panels.stride())) {
            let (start, length) = (distances.len(), squared_length(row));
            // Only a damaged model can overflow.
            let distance = |(other, product): (&i32, &i32)| {
                length.wrapping_add(*other).wrapping_sub(product.wrapping_mul(2))
            };
            distances.extend(lengths.iter().zip(products).map(distance));
            for place in (0..width).filter(|&place| row[place] == MISSING) {
                for (distance, anchor) in distances[start..].iter_mut().zip(own.chunks(width)) {
                    *distance = distance.wrapping_sub(i32::from(anchor[place]).pow(2));
                }
            }
        }
        distances
    }
}

/// Keeps a row from being its own nearest anchor.
pub fn forget_self(squared: &mut [i32]) {
    if squared.iter().fold(false, |found, &distance| found | (distance == 0)) {
        let place = squared.iter().position(|&distance| distance == 0).unwrap_or(0);
        squared[place] = if squared.len() > 1 { i32::MAX } else { 0 };
    }
}

/// The mean distance to the nearest anchor of a small draw, and of a large one.
pub fn nearest_in_draws(squared: &[i32]) -> [f64; 2] {
    let draws = (squared.len() / DRAW).clamp(1, MOST_DRAWS);
    let deals = ENOUGH_DRAWS.div_ceil(draws).min(draws);
    let large = (draws / 4).max(1);
    let mean_root = |least: &[i32]| {
        least.iter().map(|&one| (one as f32).sqrt()).sum::<f32>() / (least.len() * deals) as f32
    };
    let mut means = [0.0; 2];
    for deal in 0..deals {
        let least = &mut [i32::MAX; MOST_DRAWS][..draws];
        // Each round gives every draw one anchor. A deal turns each round a little further.
        for (round, anchors) in squared.chunks_exact(draws).enumerate() {
            let (late, early) = anchors.split_at(deal * round % draws);
            let (first, last) = least.split_at_mut(early.len());
            keep_least(first, early);
            keep_least(last, late);
        }
        means[0] += mean_root(least);
        let (merged, rest) = least.split_at_mut(large);
        rest.chunks(large).for_each(|other| keep_least(merged, other));
        means[1] += mean_root(merged);
    }
    means.map(f64::from)
}

#[inline(always)]
fn keep_least(least: &mut [i32], other: &[i32]) {
    least.iter_mut().zip(other).for_each(|(least, &other)| *least = other.min(*least));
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
            for (at, found) in anchors.squared_distances(rows.as_slice().unwrap()).into_iter().enumerate() {
                let cells = rows.row(at / count).into_iter().zip(own.row(at % count));
                let present = cells.filter(|(a, _)| **a != MISSING);
                assert_eq!(found, present.map(|(&a, &b)| i32::from(a - b).pow(2)).sum::<i32>());
            }
        }
    }

    /// The least of k uniform values has the mean 1 / (k + 1).
    #[test]
    fn draws_hold_8_and_32_anchors() {
        let all = testing::uniform(500, 256, 1)
            .mapv(|v| ((v + 1.0) * 5000.0).powi(2) as i32)
            .into_shared();
        let sum = |size: usize| each_row(&all).map(|row| nearest_in_draws(row)[size]).sum::<f64>();
        for (size, anchors) in [8.0, 32.0].into_iter().enumerate() {
            assert!((sum(size) / 500.0 / 10_000.0 * (anchors + 1.0) - 1.0).abs() < 0.05);
        }
    }
}
