//! Where a sample's own tail ends, whatever its shape. Values beyond that stand out.
//!
//! The search walks outwards from the bulk. At each value it fits an exponential tail to those that
//! it has passed, and stops if the next lies farther out than that tail would reach. So a long tail
//! moves the fence out, and outliers, which come after a gap, do not.

use super::stats::sorted;
use serde::{Deserialize, Serialize};

/// More than one value in this many, on one side, is a cluster and cannot stand out.
const MOST_ODD: usize = 6;
/// One value in this many makes up the tail that is fitted.
const TAIL: usize = 40;
const SHORTEST_TAIL: usize = 8;
/// The chance that an exponential tail passes its fence.
const FALSE_ALARM: f64 = 0.03;
/// Where values end abruptly, as uniform ones do, the fence is still this many times as far out.
pub const MARGIN: f64 = 2.1;
/// Outliers of every size leave no gap. So in a symmetric sample the fence is at most this many
/// times as far out as the bulk's edge: about 6 standard deviations.
const FARTHEST: f64 = 6.0;
/// With fewer values than this on one side, both sides are pooled.
const FEWEST_A_SIDE: usize = 10;

/// The most times that something may occur among `count` and still be rare.
pub fn rare_count(count: usize) -> usize {
    (count.isqrt() / 5 + 1).min(count / 10)
}

/// How far below and above zero the fences lie. `offsets` are ascending, and measured from their
/// median. Both are 0 if all offsets are.
pub fn reaches(offsets: &[f64]) -> [f64; 2] {
    let count = offsets.len();
    let below = &offsets[..offsets.partition_point(|&one| one < 0.0)];
    let below: Vec<f64> = below.iter().rev().map(|one| -one).collect();
    let above = &offsets[offsets.partition_point(|&one| one <= 0.0)..];
    [0, 1].map(|side| {
        let own = [&below, above][side];
        if own.len() < FEWEST_A_SIDE.max(rare_count(count) + 1) {
            return tail_end(&sorted(&[&below, above].concat()), count);
        }
        tail_end(own, count).min(FARTHEST * bulk_edges(offsets)[side])
    })
}

/// How far the bulk extends below and above zero, with room for a skew. No outlier can move these.
/// They are infinite if most offsets are 0, which leaves the bulk without a shape.
pub fn bulk_edges(offsets: &[f64]) -> [f64; 2] {
    let outside = offsets.len() / MOST_ODD;
    let [below, above] = [-offsets[outside], offsets[offsets.len() - 1 - outside]];
    if below == 0.0 || above == 0.0 {
        return [f64::INFINITY; 2];
    }
    [[below, above], [above, below]]
        .map(|[edge, opposite]| edge * (edge / opposite).max(1.0).powi(2))
}

/// Where scores stop being ordinary.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Fence {
    pub median: f64,
    pub at: f64,
}

impl Fence {
    /// `scores` are in any order.
    pub fn above(scores: &[f64]) -> Self {
        // Callers' scores can be infinite, and the search needs an end.
        let mut offsets =
            sorted(&Vec::from_iter(scores.iter().map(|score| score.clamp(-1e300, 1e300))));
        let median = offsets[offsets.len() / 2];
        offsets.iter_mut().for_each(|score| *score -= median);
        Self { median, at: median + reaches(&offsets)[1] }
    }

    pub fn at_least(self, least: f64) -> Self {
        Self { at: self.at.max(least), ..self }
    }

    /// 0 up to the median, and 1 at the fence.
    pub fn strength(self, score: f64) -> f64 {
        let reach = self.at - self.median;
        if reach > 0.0 { (score - self.median).max(0.0) / reach } else { 0.0 }
    }
}

/// `distances` are ascending and positive, and come from a sample of `count` values.
fn tail_end(distances: &[f64], count: usize) -> f64 {
    let rare = rare_count(count);
    match distances.len() {
        0 => return 0.0,
        // Nearly all values are the same. The fewer the exceptions, the more they stand out.
        few if few <= rare => {
            return distances[(few - 1) / 2] * (few as f64 / (rare + 1) as f64).sqrt();
        }
        _ => {}
    }
    let most_odd = (count / MOST_ODD).max(1).min(distances.len() / 2);
    let longest = (count / TAIL).max(SHORTEST_TAIL);
    let mut passed = (distances.len() - most_odd).max(rare + 1);
    loop {
        let length = longest.min(passed - 1);
        let start = distances[passed - length - 1];
        let next = distances.get(passed).copied().unwrap_or(f64::INFINITY);
        if next > MARGIN * start {
            let excess: f64 = distances[passed - length..passed].iter().map(|d| d - start).sum();
            let size = length.max(1) as f64;
            let fitted = start + excess * (libm::pow(size / FALSE_ALARM, 1.0 / size) - 1.0);
            let fence = fitted.max(MARGIN * start);
            if next > fence {
                return fence;
            }
            // Everything within this fence is part of the tail.
            passed = distances.partition_point(|&distance| distance <= fence);
        } else {
            passed += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{seeded, testing};
    use rand::RngExt;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn outliers_do_not_move_the_fence(odd in 0usize..160, seed: u32) {
            let mut random = seeded(seed);
            let mut values: Vec<f64> = (0..1000).map(|_| random.sample(rand_distr::StandardNormal)).collect();
            values[..odd].iter_mut().for_each(|value| *value = 10.0 + value.exp());
            let fence = Fence::above(&values).at;
            assert!((3.5..8.0).contains(&fence), "{fence}");
        }
    }

    #[test]
    fn a_second_value_stands_out_only_while_it_is_rare() {
        let fence =
            |ones| Fence::above(&Vec::from_iter((0..1000).map(|at| f64::from(at < ones)))).at;
        assert!(fence(1) < fence(7) && fence(7) < 1.0);
        assert!([8, 30, 200, 499].into_iter().all(|ones| fence(ones) > 1.0));
    }
}
