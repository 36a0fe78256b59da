//! Every stored point's neighbours at once, from half the products: each pair is met one time, and
//! is offered to the shortlists of both its points.

use super::Hit;
use super::relay::PIECES;
use super::scan::{Scan, keep_first};
use crate::error::Result;
use crate::numeric::panels::{Element, Pair};
use crate::numeric::rows::{MAX_ROWS, Matrix, blocks, row};
use crate::numeric::vector::{insert_sorted, prefetch, squared_distance};
use crate::progress::Progress;
use std::ops::Range;
use std::sync::Arc;
use wide::i32x16;

/// Extra places on a shortlist, so that near ties seldom need a scan of their own.
const SPARE: usize = 3;
/// The points of one panel.
const RUN: usize = Pair::WIDTH;
/// Points that meet each panel together. With fewer, workers wait for the panels to come from memory.
const BLOCK: usize = 128;
/// Consecutive points that a block meets within one piece.
const STRETCH: usize = 4 * BLOCK;
/// Sends consecutive stretches to far-apart pieces.
const SHUFFLE: usize = 79;
/// Enough points that the few left in doubt fill a scan's batch.
const SETTLED_TOGETHER: usize = 8192;
const MOST_ENTRIES: usize = 5_000_000;
/// An entry holds its point in these bits, below a squared integer distance. Together they are the
/// fraction of a float, since floats have the quickest vector minimum.
const POINT_BITS: u32 = 21;
const _: () = assert!(MAX_ROWS <= 1 << POINT_BITS);

fn entry(distance: i32, point: usize) -> f64 {
    f64::from_bits(1f64.to_bits() | (distance as u64) << POINT_BITS | point as u64)
}

fn unpack(entry: f64) -> (i32, usize) {
    let bits = entry.to_bits() ^ 1f64.to_bits();
    ((bits >> POINT_BITS) as i32, (bits & ((1 << POINT_BITS) - 1)) as usize)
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

pub struct Shortlists {
    scan: Arc<Scan>,
    points: Matrix,
    count: usize,
    length: usize,
    /// `length` entries for each point, ascending. Free places are as far as can be.
    entries: Vec<f64>,
    /// No point that is off a list is nearer than this. The padding takes no offers.
    limits: Vec<i32>,
}

impl Shortlists {
    pub fn new(scan: &Arc<Scan>, points: &Matrix, count: usize) -> Self {
        let (total, length) = (points.nrows(), list_length(count));
        let mut limits = vec![i32::MAX; total];
        limits.resize(scan.norms.len(), 0);
        let entries = vec![entry(i32::MAX, 0); total * length];
        Self { scan: scan.clone(), points: points.clone(), count, length, entries, limits }
    }

    /// Meets the pairs in some of the [`PIECES`].
    pub fn search(&mut self, pieces: Range<usize>, progress: Progress) -> Result<()> {
        let (total, scan, mut products) = (self.points.nrows(), self.scan.clone(), Vec::new());
        // Going backwards meets close rows first. Rows that drift would otherwise each displace the last.
        for (turn, block) in blocks(total, BLOCK).rev().enumerate() {
            let (first, tiles) = (block.start, scan.panels.tiles_of(block.clone()));
            // Every worker takes some of each block, since that is the cheapest time to fill its lists.
            for (place, start) in (first..total).step_by(STRETCH).enumerate() {
                if !pieces.contains(&((turn + place) * SHUFFLE % PIECES)) {
                    continue;
                }
                for run in (start..total.min(start + STRETCH)).step_by(RUN) {
                    scan.panels.multiply_tiles(&tiles, run..run + RUN, &mut products);
                    self.meet(block.clone(), run, products.as_chunks().0);
                }
            }
            // The pairs met so far fill a triangle.
            progress.reach(((total - first) as f64 / total as f64).powi(2))?;
        }
        Ok(())
    }

    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.entries)
    }

    /// Takes in the [`Self::words`] of each worker, laid end to end.
    pub fn merge(&mut self, words: &[u32]) {
        for (index, list) in words.chunks(2 * self.length).enumerate() {
            self.take_in(index % self.points.nrows(), list);
        }
    }

    /// The limit becomes the nearest that was dropped, which leaves fewer points in doubt than the
    /// farthest that was kept.
    #[inline(never)]
    fn take_in(&mut self, to: usize, words: &[u32]) {
        let (list, theirs) =
            (&mut self.entries[to * self.length..][..self.length], words.as_chunks::<2>().0);
        let mut last = list[list.len() - 1];
        let mut nearest_left_off: f64 = bytemuck::cast(theirs[theirs.len() - 1]);
        for &entry in theirs {
            let entry: f64 = bytemuck::cast(entry);
            nearest_left_off = nearest_left_off.min(last.max(entry));
            if entry >= last {
                break;
            }
            last = insert_sorted(list, entry);
        }
        self.limits[to] = self.limits[to].min(unpack(nearest_left_off).0);
    }

    fn offer(&mut self, to: usize, distance: i32, point: usize) {
        let list = &mut self.entries[to * self.length..][..self.length];
        self.limits[to] = unpack(insert_sorted(list, entry(distance, point))).0;
    }

    /// A bit for each pair that is near enough for the block's point, and one for the run's.
    #[inline(never)]
    fn wanted(
        &self,
        block: Range<usize>,
        run: usize,
        products: &[[i32; RUN]],
    ) -> [[u16; BLOCK]; 2] {
        let of_run = |values: &[i32]| i32x16::from_array(values[run..].as_chunks().0[0]);
        let run_norms = of_run(&self.scan.norms);
        let run_needs = run_norms - of_run(&self.limits);
        let own = self.scan.norms[block.clone()].iter().zip(&self.limits[block]);
        let [mut by_block, mut by_run] = [[0; BLOCK]; 2];
        for (((&norm, &limit), &products), (by_block, by_run)) in
            own.zip(products).zip(by_block.iter_mut().zip(&mut by_run))
        {
            let doubled = i32x16::from_array(products) + i32x16::from_array(products);
            *by_block =
                (run_norms - doubled).simd_lt(i32x16::splat(limit - norm)).to_bitmask() as u16;
            *by_run = run_needs.simd_lt(doubled - i32x16::splat(norm)).to_bitmask() as u16;
        }
        [by_block, by_run]
    }

    /// Offers the pairs that a block's points make with those from `run`.
    #[inline(never)]
    fn meet(&mut self, block: Range<usize>, run: usize, products: &[[i32; RUN]]) {
        let wanted = self.wanted(block.clone(), run, products);
        // Within the block, a pair comes up once from each side.
        let sides = if run < block.end { 1 } else { 2 };
        for (side, wanted) in wanted[..sides].iter().enumerate() {
            for (word, &four) in wanted.as_chunks::<4>().0.iter().enumerate() {
                let mut bits: u64 = bytemuck::cast(four);
                while bits != 0 {
                    let pair = 64 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let (own, other) = (block.start + pair / RUN, run + pair % RUN);
                    let norms = &self.scan.norms;
                    let distance = norms[own] + norms[other] - 2 * products.as_flattened()[pair];
                    let (to, point) = if side == 0 { (own, other) } else { (other, own) };
                    self.offer(to, distance, point);
                }
            }
        }
    }

    /// A point's nearest `count`, unless one that is off its list could be among them.
    #[inline(never)]
    fn settle(&self, own: usize) -> Option<Vec<Hit>> {
        let Self { ref scan, ref points, count, .. } = *self;
        let (mut hits, mut reach) = (Vec::with_capacity(count + 1), i32::MAX);
        let list = &self.entries[own * self.length..][..self.length];
        list[..count].iter().for_each(|&entry| prefetch(row(points, unpack(entry).1)));
        for &entry in list {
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
        let Self { ref scan, ref points, count, .. } = *self;
        let total = points.nrows();
        for block in blocks(total, SETTLED_TOGETHER) {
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
    use super::super::rounding::Rounding;
    use super::*;
    use crate::numeric::{rows::each_row, stats::order, testing};
    use crate::progress::SILENT;

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 100, ..testing::config() })]
        #[test]
        fn it_equals_sorting_every_distance(
            rows in proptest::prop_oneof![20 => 1usize..200, 1 => STRETCH..STRETCH + 99], columns in 1usize..24, count in 1usize..30, workers in 1usize..4, coarse: bool, outlier: bool, seed: u32,
        ) {
            let (mut points, count) = (testing::uniform(rows, columns, seed), count.min(rows));
            if coarse { points.mapv_inplace(f64::round) }
            if outlier { points[[0, 0]] = 1e9 }
            let mut queries = each_row(&points);
            let scan = Arc::new(Scan::new(&points, Rounding::around(&points)));
            let mut merged = Shortlists::new(&scan, &points, count);
            for worker in 0..workers {
                let mut lists = Shortlists::new(&scan, &points, count);
                lists.search(PIECES * worker / workers..PIECES * (worker + 1) / workers, SILENT).unwrap();
                merged.merge(lists.words());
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
