//! How far a whole row lies from the others, with all its cells taken together.

use super::anchors::{Anchors, DRAW, LONGEST, MISSING};
use super::gauge::Gauge;
use crate::numeric::rows::{Matrix, blocks, each_row, select, slice_rows};
use crate::numeric::stats::{column_ranges, mean, order, pick, quantile, range, sort_indices};
use serde::{Deserialize, Serialize};

/// More anchors make the scores steadier. A large table gets the fewest, to keep it quick.
const ANCHORS: [usize; 2] = [256, 1024];
/// Rows × columns × anchors that take no time to speak of.
const SMALL_JOB: usize = 100_000_000;
/// The weight of the large draws in a row's oddness. The small ones have the rest.
const LARGE_DRAWS: f64 = 0.25;
/// The share of the anchors, the most central, that stand for ordinary rows. Without the rest, a
/// cluster of anomalies cannot vouch for itself.
const CORE: f64 = 0.75;
/// A cell counts for no more than this many times its fence.
const FARTHEST: f64 = 2.0;
const BLOCK_ROWS: usize = 128;
/// Rows that are enough to find the typical distance.
const TYPICAL_ROWS: usize = 512;
/// The anchors that a reason compares a row with.
const ALIKE: usize = 6;

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Axis {
    /// Its place among the numeric columns.
    place: usize,
    bounds: [f64; 2],
    /// Grid steps for each spread.
    weight: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Nearness {
    axes: Vec<Axis>,
    anchors: Anchors,
    /// How many of the anchors, from the first, are the core.
    core: usize,
    /// The typical size of each part of [`Self::oddness`].
    units: [f64; 2],
    /// Each column spans this many grid steps.
    pub span: f64,
}

pub struct Distances {
    /// From the nearest rows of any kind.
    pub lonely: f64,
    /// From the core, by small draws and by large.
    parts: [f64; 2],
}

impl Axis {
    /// Gives each column the same range, without its outliers. `None` for a constant column.
    fn of(place: usize, [least, most]: [f64; 2], gauge: &Gauge) -> Option<Self> {
        let bounds = [-FARTHEST * gauge.reach[0], FARTHEST * gauge.reach[1]];
        let [low, high] = [least.max(bounds[0]), most.min(bounds[1])];
        if low >= high {
            return None;
        }
        let weight = 1.0 / (high - low);
        // A long tail's fence can lie so far beyond the data that the grid would be too coarse.
        let bounds = [bounds[0].max(low - (high - low)), bounds[1].min(high + (high - low))];
        Some(Self { place, bounds, weight })
    }

    #[inline]
    fn position(&self, offset: f64) -> f64 {
        let [low, high] = self.bounds;
        self.weight
            * if offset < low {
                low
            } else if offset > high {
                high
            } else {
                offset
            }
    }
}

fn grid_width(axes: &[Axis]) -> usize {
    axes.len().max(1).next_multiple_of(2)
}

/// The rows on the grid, laid end to end.
fn on_grid(axes: &[Axis], offsets: &Matrix) -> Vec<i16> {
    let width = grid_width(axes);
    let mut cells = vec![0; offsets.nrows() * width];
    for (cells, offsets) in cells.chunks_mut(width).zip(each_row(offsets)) {
        for (cell, axis) in cells.iter_mut().zip(axes) {
            let position = axis.position(offsets[axis.place]);
            // A position is within LONGEST, and saturating to 16 bits is slow in WebAssembly.
            *cell = if position.is_nan() { MISSING } else { position as i32 as i16 };
        }
    }
    cells
}

/// The median, unless most values are 0.
fn typical(values: &mut [f64]) -> f64 {
    quantile(values, 0.5).max(0.1 * mean(values)).max(f64::MIN_POSITIVE)
}

impl Nearness {
    /// `offsets` are those of the sampled rows, in random order. `ordinary` ones have no odd cell.
    /// The whole table has `rows`.
    pub fn fit(offsets: &Matrix, ordinary: &[usize], gauges: &[Gauge], rows: usize) -> Self {
        let axis = |(place, range)| Axis::of(place, range, &gauges[place]);
        let mut axes =
            Vec::from_iter(column_ranges(offsets).into_iter().enumerate().filter_map(axis));
        let extent = |axis: &Axis| (axis.weight * axis.bounds[1].max(-axis.bounds[0])).powi(2);
        let longest = axes.iter().map(extent).sum::<f64>().sqrt();
        axes.iter_mut().for_each(|axis| axis.weight *= LONGEST / longest);

        let with = |anchors: &[usize], core| {
            let cells = on_grid(&axes, &select(offsets, anchors));
            let anchors = Anchors::new(cells, grid_width(&axes));
            Self {
                axes: axes.clone(),
                anchors,
                core,
                units: [1.0; 2],
                span: LONGEST / longest.max(1.0),
            }
        };
        let wanted = (SMALL_JOB / rows / grid_width(&axes)).clamp(ANCHORS[0], ANCHORS[1]);
        let anchors = &ordinary[..ordinary.len().min(wanted)];
        let among_themselves = with(anchors, anchors.len()).measure(&select(offsets, anchors));
        let rough: Vec<f64> =
            among_themselves.iter().map(|one| one.parts[0] + 2.0 * one.parts[1]).collect();
        let core = ((CORE * anchors.len() as f64) as usize).max(anchors.len().min(DRAW));
        let mut places = order(&rough);
        // Back in random order, so that each draw is a fair one.
        sort_indices(&mut places[..core]);
        let mut nearness = with(&pick(anchors, &places), core);

        let some = nearness.measure(&slice_rows(offsets, 0..offsets.nrows().min(TYPICAL_ROWS)));
        nearness.units =
            [0, 1].map(|part| typical(&mut Vec::from_iter(some.iter().map(|one| one.parts[part]))));
        nearness
    }

    pub fn measure(&self, offsets: &Matrix) -> Vec<Distances> {
        let mut all = Vec::with_capacity(offsets.nrows());
        for block in blocks(offsets.nrows(), BLOCK_ROWS) {
            let cells = on_grid(&self.axes, &slice_rows(offsets, block.clone()));
            let squared = self.anchors.squared_distances(&cells);
            let [small, large] = squared.nearest_in_draws(self.core);
            let [_, lonely] = squared.nearest_in_draws(self.anchors.shape().0);
            all.extend((0..block.len()).map(|row| Distances {
                lonely: lonely[row].into(),
                parts: [small[row].into(), large[row].into()],
            }));
        }
        all
    }

    /// About 1 for a typical row.
    pub fn oddness(&self, distances: &Distances) -> f64 {
        let [small, large] = [0, 1].map(|part| distances.parts[part] / self.units[part]);
        (1.0 - LARGE_DRAWS) * small + LARGE_DRAWS * large
    }

    /// For one row of offsets, each column's place, how much it sets the row apart from the core
    /// rows most like it, and their range of offsets.
    pub fn differences(&self, offsets: &Matrix) -> Vec<(usize, f64, [f64; 2])> {
        let squared = self.anchors.squared_distances(&on_grid(&self.axes, offsets));
        let mut alike = order(&Vec::from_iter((0..self.core).map(|at| squared.get(0, at).into())));
        alike.truncate(ALIKE);
        let difference = |(at, axis): (usize, &Axis)| {
            let own = axis.position(offsets[[0, axis.place]]);
            let others = alike.iter().map(|&anchor| f64::from(self.anchors.cell(anchor, at)));
            let apart = others.clone().map(|other| (own - other).powi(2)).sum();
            (!own.is_nan()).then(|| (axis.place, apart, range(others).map(|end| end / axis.weight)))
        };
        self.axes.iter().enumerate().filter_map(difference).collect()
    }

    pub fn is_sound(&self, numeric: usize) -> bool {
        let (count, width) = self.anchors.shape();
        (1..=count).contains(&self.core)
            && width == grid_width(&self.axes)
            && self.axes.iter().all(|axis| axis.place < numeric)
    }
}
