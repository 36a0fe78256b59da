//! Every stored point's neighbours at once, from half the products: each pair is met one time, and
//! is offered to the shortlists of both its points.

use super::Hit;
use super::scan::{Scan, keep_first};
use crate::error::Result;
use crate::numeric::panels::BLOCK_ROWS;
use crate::numeric::rows::{MAX_ROWS, Matrix, blocks, row};
use crate::numeric::vector::{insert_sorted, squared_distance};
use crate::progress::Progress;
use wide::i32x4;

/// Extra places on a shortlist, so that near ties seldom need a scan of their own.
const SPARE: usize = 3;
const RUN: usize = 16;
/// Points that meet a block together. Their products stay in the second-level cache.
const STRETCH: usize = 31 * BLOCK_ROWS;
const MOST_ENTRIES: usize = 5_000_000;
/// An entry holds its point in these bits, below a squared integer distance. A float holds both exactly.
const POINT_BITS: u32 = MAX_ROWS.ilog2() + 1;

fn entry(distance: i32, point: usize) -> f64 {
    (i64::from(distance) << POINT_BITS | point as i64) as f64
}

fn unpack(entry: f64) -> (i32, usize) {
    ((entry as i64 >> POINT_BITS) as i32, (entry as i64 & ((1 << POINT_BITS) - 1)) as usize)
}

fn list_length(count: usize) -> usize {
    (count + SPARE).next_multiple_of(4)
}

/// Keeping the shortlists must cost less than the products that they save, and little memory.
/// And a list must be enough for most points, which it is not where many distances tie.
pub fn pays_off(scan: &Scan, points: &Matrix, count: usize) -> bool {
    const PROBES: usize = 8;
    let (total, length) = (points.nrows(), list_length(count));
    if total < 8 * length || total > MOST_ENTRIES / length || points.len() / length < 150 * length {
        return false;
    }
    let probes = Vec::from_iter((0..PROBES).map(|probe| row(points, probe * total / PROBES)));
    let mut tied = 0;
    scan.nearest(points, &probes, length, &mut |hits| {
        let reach = scan.reach(&hits[count - 1], scan.largest_error);
        tied += usize::from(scan.reach(&hits[length - 1], -scan.largest_error) <= reach);
    });
    tied < PROBES / 4
}

pub struct Shortlists<'a> {
    scan: &'a Scan,
    points: &'a Matrix,
    count: usize,
    length: usize,
    /// `length` entries for each point, ascending. Free places are as far as can be.
    entries: Vec<f64>,
    /// No point that is off a list is nearer than this. The padding takes no offers.
    limits: Vec<i32>,
}

impl<'a> Shortlists<'a> {
    pub fn new(scan: &'a Scan, points: &'a Matrix, count: usize) -> Self {
        let (total, length) = (points.nrows(), list_length(count));
        let mut limits = vec![i32::MAX; total];
        limits.resize(scan.norms.len(), i32::MIN);
        let entries = vec![entry(i32::MAX, 0); total * length];
        Self { scan, points, count, length, entries, limits }
    }

    /// Meets one of `parts` equal shares of the pairs.
    pub fn search(&mut self, [part, parts]: [usize; 2], progress: Progress) -> Result<()> {
        let (total, panels, mut products) = (self.points.nrows(), &self.scan.panels, Vec::new());
        // Going backwards meets close rows first. Rows that drift would otherwise each displace the last.
        for (turn, block) in blocks(total, BLOCK_ROWS).rev().enumerate() {
            let first = block.start;
            // Every part takes some of each block, since that is the cheapest time to fill its lists.
            for start in (first..total).step_by(STRETCH).skip((turn + part) % parts).step_by(parts)
            {
                let others = start..panels.stride().min(start + STRETCH);
                panels.multiply_own(block.clone(), others.clone(), &mut products);
                for (point, products) in block.clone().zip(products.chunks(others.len())).rev() {
                    self.meet(point, start, products);
                }
            }
            // The pairs met so far fill a triangle.
            progress.reach(((total - first) as f64 / total as f64).powi(2))?;
        }
        Ok(())
    }

    pub fn to_words(&self) -> Vec<u32> {
        bytemuck::cast_slice(&self.entries).to_vec()
    }

    /// Takes in [`Self::to_words`] of each part, laid end to end.
    pub fn merge(&mut self, words: &[u32]) {
        for (list, to) in words.chunks(2 * self.length).zip((0..self.points.nrows()).cycle()) {
            for &entry in list.as_chunks::<2>().0 {
                let (distance, point) = unpack(bytemuck::cast(entry));
                self.offer(to, distance, point);
            }
        }
    }

    fn offer(&mut self, to: usize, distance: i32, point: usize) {
        if distance >= self.limits[to] {
            return;
        }
        let list = &mut self.entries[to * self.length..][..self.length];
        self.limits[to] = unpack(insert_sorted(list, entry(distance, point))).0;
    }

    /// Offers the pairs that `point` makes with itself and with later points, among those from `first`.
    #[inline(never)]
    fn meet(&mut self, point: usize, first: usize, products: &[i32]) {
        let (total, norms) = (self.points.nrows(), &self.scan.norms[..]);
        let own_norm = i32x4::splat(norms[point]);
        let runs = norms[first..].as_chunks::<RUN>().0.iter().zip(products.as_chunks::<RUN>().0);
        for (index, (&norms, &products)) in runs.enumerate() {
            let start = first + index * RUN;
            let limits = self.limits[start..].as_chunks::<RUN>().0[0];
            let [norms, products, limits]: [[i32x4; RUN / 4]; 3] =
                bytemuck::cast([norms, products, limits]);
            let own_limit = i32x4::splat(self.limits[point]);
            let distances: [i32x4; RUN / 4] =
                std::array::from_fn(|i| own_norm + norms[i] - (products[i] + products[i]));
            let wanted = |i: usize| distances[i].simd_lt(limits[i].max(own_limit)).to_bitmask();
            let mut lanes = (0..RUN / 4).fold(0, |lanes, i| lanes | wanted(i) << (4 * i));
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let (other, distance) = (start + lane, distances[lane / 4].as_array()[lane % 4]);
                if (point..total).contains(&other) {
                    self.offer(point, distance, other);
                    if other != point {
                        self.offer(other, distance, point);
                    }
                }
            }
        }
    }

    /// A point's nearest `count`, unless one that is off its list could be among them.
    fn settle(&self, own: usize) -> Option<Vec<Hit>> {
        let Self { scan, points, count, .. } = *self;
        let (mut hits, mut reach) = (Vec::with_capacity(count + 1), i32::MAX);
        for &entry in &self.entries[own * self.length..][..self.length] {
            let (rounded, point) = unpack(entry);
            if rounded > reach || rounded == i32::MAX {
                break;
            }
            let distance = squared_distance(row(points, point), row(points, own));
            hits.push(Hit { distance, point });
            if hits.len() >= count {
                keep_first(&mut hits, count);
                reach = scan.reach(&hits[count - 1], scan.largest_error);
            }
        }
        (reach < self.limits[own]).then_some(hits)
    }

    /// Visits each point's nearest points, itself among them, with squared distances.
    pub fn visit(&self, progress: Progress, visit: &mut dyn FnMut(&mut [Hit])) -> Result<()> {
        let Self { scan, points, count, .. } = *self;
        let total = points.nrows();
        for block in blocks(total, 2048) {
            let mut found: Vec<_> = block.clone().map(|own| self.settle(own)).collect();
            let unsettled = block.clone().zip(&found).filter(|(_, hits)| hits.is_none());
            let queries: Vec<&[f64]> = unsettled.map(|(own, _)| row(points, own)).collect();
            let mut gaps = found.iter_mut().filter(|hits| hits.is_none());
            scan.nearest(points, &queries, count, &mut |hits| {
                *gaps.next().expect("one for each query") = Some(hits.to_vec());
            });
            found.into_iter().flatten().for_each(|mut hits| visit(&mut hits));
            progress.count(block.end, total)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::each_row, stats::order, testing};
    use crate::progress::SILENT;

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 100, ..testing::config() })]
        #[test]
        fn it_equals_sorting_every_distance(
            rows in proptest::prop_oneof![20 => 1usize..200, 1 => STRETCH..STRETCH + 99], columns in 1usize..24, count in 1usize..30, parts in 1usize..4, coarse: bool, outlier: bool, seed: u32,
        ) {
            let (mut points, count) = (testing::uniform(rows, columns, seed), count.min(rows));
            if coarse { points.mapv_inplace(f64::round) }
            if outlier { points[[0, 0]] = 1e9 }
            let mut queries = each_row(&points);
            let scan = Scan::new(&points);
            let mut merged = Shortlists::new(&scan, &points, count);
            for part in 0..parts {
                let mut lists = Shortlists::new(&scan, &points, count);
                lists.search([part, parts], SILENT).unwrap();
                merged.merge(&lists.to_words());
            }
            merged.visit(SILENT, &mut |hits| {
                let query = queries.next().unwrap();
                let all: Vec<f64> = each_row(&points).map(|point| squared_distance(point, query)).collect();
                assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.point)), order(&all)[..count]);
            }).unwrap();
            assert!(queries.next().is_none());
        }
    }
}
