//! Every stored point's neighbours at once, from half the products: each pair is met one time, and
//! is offered to the shortlists of both its points.

use super::Hit;
use super::scan::{Scan, keep_first};
use crate::error::Result;
use crate::numeric::panels::BLOCK_ROWS;
use crate::numeric::rows::{Matrix, blocks, row};
use crate::numeric::vector::squared_distance;
use crate::progress::Progress;
use std::collections::BinaryHeap;
use wide::i32x4;

/// Extra places on a shortlist, so that near ties seldom need a scan of their own.
const SPARE: usize = 16;
const RUN: usize = 16;

/// Keeping the shortlists must cost less than the products that they save, and little memory.
pub fn pays_off(points: &Matrix, count: usize) -> bool {
    count <= 64 && points.ncols() >= 256
}

struct Shortlists {
    length: usize,
    /// Squared integer distances, with their points.
    lists: Vec<BinaryHeap<(i32, u32)>>,
    /// No point that is off a list is nearer than this. The padding takes no offers.
    limits: Vec<i32>,
}

impl Shortlists {
    fn offer(&mut self, to: usize, distance: i32, point: usize) {
        if distance >= self.limits[to] {
            return;
        }
        let (list, entry) = (&mut self.lists[to], (distance, point as u32));
        if list.len() < self.length {
            list.push(entry);
        } else if let Some(mut farthest) = list.peek_mut() {
            *farthest = entry;
        }
        if list.len() == self.length {
            self.limits[to] = list.as_slice()[0].0;
        }
    }

    /// Offers the pairs that `point` makes with itself and with later points.
    #[inline(never)]
    fn meet(&mut self, point: usize, norms: &[i32], products: &[i32]) {
        let own_norm = i32x4::splat(norms[point]);
        for start in (point / RUN * RUN..self.lists.len()).step_by(RUN) {
            let run = |values: &[i32]| -> [i32x4; RUN / 4] {
                bytemuck::cast(values[start..].as_chunks::<RUN>().0[0])
            };
            let (norms, products, limits) = (run(norms), run(products), run(&self.limits));
            let own_limit = i32x4::splat(self.limits[point]);
            let distances: [i32x4; RUN / 4] =
                std::array::from_fn(|i| own_norm + norms[i] - (products[i] + products[i]));
            let wanted = |i: usize| distances[i].simd_lt(limits[i].max(own_limit)).to_bitmask();
            let mut lanes = (0..RUN / 4).fold(0, |lanes, i| lanes | wanted(i) << (4 * i));
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let (other, distance) = (start + lane, distances[lane / 4].as_array()[lane % 4]);
                if (point..self.lists.len()).contains(&other) {
                    self.offer(point, distance, other);
                    if other != point {
                        self.offer(other, distance, point);
                    }
                }
            }
        }
    }

    /// A point's nearest `count`, unless one that is off its list could be among them.
    fn settle(
        &mut self,
        own: usize,
        scan: &Scan,
        points: &Matrix,
        count: usize,
    ) -> Option<Vec<Hit>> {
        let (mut hits, mut reach) = (Vec::with_capacity(count + 1), i32::MAX);
        for (rounded, point) in std::mem::take(&mut self.lists[own]).into_sorted_vec() {
            if rounded > reach {
                break;
            }
            let distance = squared_distance(row(points, point as usize), row(points, own));
            hits.push(Hit { distance, point: point as usize });
            if hits.len() >= count {
                keep_first(&mut hits, count);
                reach = scan.reach(&hits[count - 1], scan.largest_error);
            }
        }
        (reach < self.limits[own]).then_some(hits)
    }
}

/// Visits each point's nearest points, itself among them, with squared distances.
pub fn nearest(
    scan: &Scan,
    points: &Matrix,
    count: usize,
    progress: Progress,
    visit: &mut dyn FnMut(&mut [Hit]),
) -> Result<()> {
    let [meeting, settling] = progress.split([4.0, 1.0]);
    let (total, length, panels) = (points.nrows(), count + SPARE, &scan.panels);
    let lists = (0..total).map(|_| BinaryHeap::with_capacity(length)).collect();
    let mut shortlists = Shortlists { length, lists, limits: vec![i32::MAX; total] };
    shortlists.limits.resize(scan.norms.len(), i32::MIN);
    let mut products = Vec::new();
    // Going backwards meets close rows first. Rows that drift would otherwise each displace the last.
    for block in blocks(total, BLOCK_ROWS).rev() {
        let first = block.start;
        panels.multiply_own(block.clone(), &mut products);
        for (point, products) in block.zip(products.chunks(panels.stride())).rev() {
            shortlists.meet(point, &scan.norms, products);
        }
        // The pairs met so far fill a triangle.
        meeting.reach(((total - first) as f64 / total as f64).powi(2))?;
    }

    for block in blocks(total, 256) {
        let mut found: Vec<_> =
            block.clone().map(|own| shortlists.settle(own, scan, points, count)).collect();
        let unsettled = block.clone().zip(&found).filter(|(_, hits)| hits.is_none());
        let queries: Vec<&[f64]> = unsettled.map(|(own, _)| row(points, own)).collect();
        let mut gaps = found.iter_mut().filter(|hits| hits.is_none());
        scan.nearest(points, &queries, count, &mut |hits| {
            *gaps.next().expect("one for each query") = Some(hits.to_vec());
        });
        found.into_iter().flatten().for_each(|mut hits| visit(&mut hits));
        settling.count(block.end, total)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::each_row, stats::order, testing};

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 100, ..testing::config() })]
        #[test]
        fn it_equals_sorting_every_distance(
            rows in 1usize..200, columns in 1usize..24, count in 1usize..30, coarse: bool, outlier: bool, seed: u32,
        ) {
            let (mut points, count) = (testing::uniform(rows, columns, seed), count.min(rows));
            if coarse { points.mapv_inplace(f64::round) }
            if outlier { points[[0, 0]] = 1e9 }
            let mut queries = each_row(&points);
            nearest(&Scan::new(&points), &points, count, crate::progress::SILENT, &mut |hits| {
                let query = queries.next().unwrap();
                let all: Vec<f64> = each_row(&points).map(|point| squared_distance(point, query)).collect();
                assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.point)), order(&all)[..count]);
            }).unwrap();
            assert!(queries.next().is_none());
        }
    }
}
