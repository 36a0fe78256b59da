//! Exact search in many dimensions: a 16-bit scan rules most points out, and f64 ranks the rest.
//! The [`Rounding`]'s lower bound ensures that no point that could be a neighbour is skipped.

use super::Hit;
use super::rounding::{Rounded, Rounding};
use crate::numeric::panels::{Pair, Panels};
use crate::numeric::rows::{Matrix, each_row, row};
use crate::numeric::vector::squared_distance;
use wide::i32x4;

/// Points whose keys share one vector of minima.
const RUN: usize = 32;
/// Queries scanned together. Their keys should stay in the second-level cache.
const BATCH: usize = 16;

#[derive(Debug, Clone)]
pub struct Scan {
    rounding: Rounding,
    pub(super) panels: Panels<Pair>,
    /// Squared integer lengths, `i32::MAX` for the padding.
    pub(super) norms: Vec<i32>,
    pub(super) largest_error: f64,
}

impl Scan {
    pub fn new(points: &Matrix, rounding: Rounding) -> Self {
        // With an even number of runs, the queries' rows of keys can compete for the same cache lines.
        let padded = (points.nrows().div_ceil(RUN) | 1) * RUN;
        let mut panels = Panels::zeroed(padded, points.ncols().div_ceil(2));
        let (mut norms, mut largest_error) = (vec![i32::MAX; padded], 0.0f64);
        for (index, point) in each_row(points).enumerate() {
            let Rounded { pairs, norm, error } = rounding.round(point);
            panels.set_vector(index, &pairs);
            (norms[index], largest_error) = (norm, largest_error.max(error));
        }
        Self { rounding, panels, norms, largest_error }
    }

    /// Visits each query's nearest points, with squared distances.
    pub fn nearest(
        &self,
        points: &Matrix,
        queries: &[&[f64]],
        count: usize,
        visit: &mut dyn FnMut(&mut [Hit]),
    ) {
        let (mut products, mut hits) = (Vec::new(), Vec::with_capacity(count));
        let mut minima = vec![i32x4::default(); self.norms.len() / RUN];
        let mut found = vec![0; self.norms.len() + 1];
        for batch in queries.chunks(BATCH) {
            let rounded: Vec<Rounded> =
                batch.iter().map(|query| self.rounding.round(query)).collect();
            self.panels.multiply(batch.len(), |i, k| rounded[i].pairs[k], &mut products);
            for ((query, rounded), products) in
                batch.iter().zip(&rounded).zip(products.chunks(self.norms.len()))
            {
                self.find_minima(products, &mut minima);
                let mut rank = |above: i32, through: i32, hits: &mut Vec<Hit>| {
                    let new = self.find_between(products, &minima, [above, through], &mut found);
                    // A far query can leave most points in doubt, and few of them are worth sorting.
                    for found in found[..new].chunks(4 * count) {
                        let farthest =
                            hits.get(count - 1).map_or(f64::INFINITY, |hit| hit.distance);
                        let hit = |&point: &usize| Hit {
                            distance: squared_distance(row(points, point), query),
                            point,
                        };
                        let before = hits.len();
                        hits.extend(found.iter().map(hit).filter(|hit| hit.distance <= farthest));
                        if hits.len() > before {
                            keep_first(hits, count);
                        }
                    }
                };
                hits.clear();
                let first_cut = key_covering(&minima, count);
                rank(i32::MIN, first_cut, &mut hits);
                let safe_cut = self.reach(&hits[count - 1], rounded.error) - rounded.norm;
                if safe_cut > first_cut {
                    rank(first_cut, safe_cut, &mut hits);
                }
                visit(&mut hits);
            }
        }
    }

    /// The largest squared integer distance of any point as near as `hit`.
    pub(super) fn reach(&self, hit: &Hit, query_error: f64) -> i32 {
        let steps = hit.distance.sqrt() * self.rounding.steps_per_unit;
        (steps + query_error + self.largest_error + 1e-3).powi(2).ceil() as i32
    }

    /// A point's key, `|p|² − 2 p·q`, is its squared integer distance less the query's norm.
    #[inline(never)]
    fn find_minima(&self, products: &[i32], minima: &mut [i32x4]) {
        let runs = products.as_chunks::<RUN>().0.iter().zip(self.norms.as_chunks::<RUN>().0);
        for (minimum, (products, norms)) in minima.iter_mut().zip(runs) {
            let (products, norms): ([i32x4; RUN / 4], [i32x4; RUN / 4]) =
                (bytemuck::cast(*products), bytemuck::cast(*norms));
            let key = |i: usize| norms[i] - (products[i] + products[i]);
            *minimum = (1..RUN / 4).fold(key(0), |least, i| least.min(key(i)));
        }
    }

    /// The points whose keys lie above the first bound and not above the second. Few branches
    /// depend on the data, since mispredicting them would cost more than the distances do.
    #[inline(never)]
    fn find_between(
        &self,
        products: &[i32],
        minima: &[i32x4],
        [above, through]: [i32; 2],
        found: &mut [usize],
    ) -> usize {
        let (limit, mut count) = (through.min(i32::MAX - 1) + 1, 0);
        for (index, minima) in minima.chunks(16).enumerate() {
            let below = |bits: u64, minimum: &i32x4| {
                bits << 4 | u64::from(minimum.simd_lt(i32x4::splat(limit)).to_bitmask())
            };
            let mut lanes = minima.iter().rev().fold(0, below);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let start = (16 * index + lane / 4) * RUN;
                let (norms, products) = (&self.norms[start..][..RUN], &products[start..][..RUN]);
                for place in (0..RUN / 4).map(|i| lane % 4 + 4 * i) {
                    let key = norms[place] - 2 * products[place];
                    found[count] = start + place;
                    count += usize::from((key < limit) & (key > above));
                }
            }
        }
        count
    }
}

/// Cuts `hits` down to the nearest `count`, in order.
#[inline(never)]
pub(super) fn keep_first(hits: &mut Vec<Hit>, count: usize) {
    // The bits of a distance sort as it does, and compare without a branch.
    let key = |hit: &Hit| u128::from(hit.distance.to_bits()) << 64 | hit.point as u128;
    hits.sort_unstable_by_key(key);
    hits.truncate(count);
}

/// A key that at least `count` points do not exceed: that many disjoint groups each hold one.
#[inline(never)]
fn key_covering(minima: &[i32x4], count: usize) -> i32 {
    let mut groups = minima[..count.min(minima.len())].to_vec();
    for chunk in minima.chunks(groups.len()) {
        for (group, &minimum) in groups.iter_mut().zip(chunk) {
            *group = group.min(minimum);
        }
    }
    let keys: &mut [i32] = bytemuck::cast_slice_mut(&mut groups);
    if keys.len() < count {
        return i32::MAX;
    }
    *keys.select_nth_unstable(count - 1).1
}
