//! The default for tables. It looks for each way in which a row can be odd: a cell that is far out
//! for its column or its group, a rare category, a broken relation, or distance from all the rest.
//!
//! Each sign is measured against a [fence](crate::numeric::fence) that the data sets, and a row is
//! flagged if one passes it. The other rows are ranked by their distance from the ordinary ones.

mod anchors;
mod categories;
mod gauge;
mod groups;
mod nearness;
mod reasons;
mod regression;
mod relations;

pub use reasons::{Cause, Reason};

use super::method::MOSTLY_FITTING;
use super::{Detector, Entry, Fitted, Method, Rule};
use crate::error::Result;
use crate::numeric::fence::Fence;
use crate::numeric::rows::{Matrix, Rows, each_row, matrix, row};
use crate::numeric::seeded;
use crate::numeric::stats::{indices_except, indices_where};
use crate::options::{CONTAMINATION, Options, Parameter, SEED};
use crate::progress::Progress;
use crate::transform::Dataset;
use categories::Rarity;
use gauge::Gauge;
use groups::Grouping;
use nearness::Nearness;
use rand::seq::SliceRandom;
use relations::Relations;
use serde::{Deserialize, Serialize};

/// The rows from which it learns what is usual.
const SAMPLED: usize = 4_096;
const BLOCK_ROWS: usize = 256;
/// A row is flagged when it scores above this.
pub const THRESHOLD: f64 = 1.0;
/// A row's cells together stand out only if their strength is at least this. A column's less
/// common value has about a half.
const LEAST_TOGETHER: f64 = 0.9;
/// A few anchors can miss a thin tail altogether, so a distance's fence lies this much farther out.
const DISTANCE_CAUTION: f64 = 1.25;
/// No row is lonely within this share of a column's range, however crowded the others are.
const LEAST_DISTANCE: f64 = 0.3;
/// How steeply a sign fades from the score as it falls short of its fence.
const FADE: i32 = 16;
/// The oddness at which a row with no sign scores a half.
const HALFWAY: f64 = 3.0;

pub static ENTRY: Entry = Entry {
    id: "allround",
    name: "All-round",
    explanation: "It checks each cell against its column, each column against the others, and \
        each row's distance from a few random rows. The data's own tails decide what is too far, \
        so it may flag nothing.",
    citation: "After Sugiyama and Borgwardt (2013), Rapid distance-based outlier detection via sampling",
    parameters: &[Parameter { default: None, ..CONTAMINATION }],
    method: |options| Box::new(Parameters { seed: SEED.or_default(options.seed) }),
    rule: |options| {
        let own = Rule::Own { share: CONTAMINATION.or_default(None) };
        options.contamination.map_or(own, Rule::Share)
    },
};

struct Parameters {
    seed: u32,
}

impl Method for Parameters {
    fn effort(&self) -> [f64; 2] {
        MOSTLY_FITTING
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        let (detector, scores) = AllRound::fit(data.rows(), &[], self.seed, progress)?;
        Ok(Fitted {
            used: Options { seed: Some(self.seed), ..Options::default() },
            scores: Some(scores),
            own_threshold: Some(THRESHOLD),
            ..Fitted::new(detector)
        })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AllRound {
    numeric: Vec<usize>,
    /// One for each numeric column.
    gauges: Vec<Gauge>,
    rarities: Vec<Rarity>,
    relations: Vec<Relations>,
    nearness: Nearness,
    /// One for each of [`Signs::measured`].
    fences: [Fence; 4],
}

struct Signs {
    /// The worst cell, the worst broken relation, all cells together, and the distance from other rows.
    measured: [f64; 4],
    rarity: f64,
    oddness: f64,
}

/// Each numeric cell's offset from what is usual for it.
fn offsets(rows: &Matrix, numeric: &[usize], gauges: &[Gauge]) -> Matrix {
    let mut offsets = Vec::with_capacity(rows.nrows() * numeric.len());
    for row in each_row(rows) {
        offsets.extend(gauges.iter().zip(numeric).map(|(gauge, &at)| gauge.offset(row[at], row)));
    }
    matrix(rows.nrows(), numeric.len(), offsets)
}

/// The strength of a row's worst cell, and of all its cells together.
fn cell_strengths(offsets: &[f64], gauges: &[Gauge]) -> [f64; 2] {
    let (mut worst, mut squares) = (0.0, 0.0);
    for (gauge, &offset) in gauges.iter().zip(offsets).filter(|(_, offset)| !offset.is_nan()) {
        let strength = gauge.strength(offset);
        worst = if strength > worst { strength } else { worst };
        squares += gauge.near_strength(offset).powi(2);
    }
    [worst, squares.sqrt()]
}

impl AllRound {
    /// Also scores `rows`. Cells may be NaN. The columns `categories`, ascending, hold whole numbers
    /// from 0.
    pub(crate) fn fit(
        rows: &Rows,
        categories: &[usize],
        seed: u32,
        progress: Progress,
    ) -> Result<(Self, Vec<f64>)> {
        let count = rows.count();
        let mut all: Vec<usize> = (0..count).collect();
        let (sampled, _) = all.partial_shuffle(&mut seeded(seed), count.min(SAMPLED));
        let sample = rows.select(sampled).floats();
        let [gauging, relating, scoring] = progress.split([1.0, 1.0, (count / 2_000 + 1) as f64]);

        let numeric = indices_except(rows.columns(), categories);
        let groupings = Grouping::all(&sample, categories, &numeric);
        let gauge = |place: usize| Gauge::fit(&sample.column(numeric[place]).to_vec(), &groupings);
        let gauges = gauging.in_blocks(numeric.len(), 1, |places| places.map(gauge).collect())?;
        let offsets = offsets(&sample, &numeric, &gauges);
        let worst: Vec<f64> =
            each_row(&offsets).map(|row| cell_strengths(row, &gauges)[0]).collect();
        let fence = Fence::above(&worst).at.max(1.0);
        let ordinary = indices_where(worst.len(), |row| worst[row] <= fence);
        let relations = Relations::fit_all(&sample, &ordinary, &numeric, &groupings)?;
        let nearness = Nearness::fit(&offsets, &ordinary, &gauges, count);
        relating.reach(1.0)?;
        let rarity = |&column: &usize| {
            Rarity::fit(column, &Vec::from_iter((0..count).map(|row| rows.cell(row, column))))
        };
        let rarities = categories.iter().map(rarity).collect();

        let fences = [Fence { median: 0.0, at: 1.0 }; 4];
        let mut fitted = Self { numeric, gauges, rarities, relations, nearness, fences };
        let signs = scoring
            .in_blocks(count, BLOCK_ROWS, |block| fitted.signs(&rows.slice(block).floats()))?;
        // Where many rows pass one column's fence or another's, it takes more to stand out.
        let fence = |sign: usize| {
            Fence::above(&Vec::from_iter(signs.iter().map(|signs| signs.measured[sign])))
        };
        let lonely = fence(3);
        fitted.fences = [
            fence(0).at_least(1.0),
            fence(1).at_least(1.0),
            fence(2).at_least(LEAST_TOGETHER),
            lonely
                .at_least(lonely.median + DISTANCE_CAUTION * (lonely.at - lonely.median))
                .at_least(libm::log1p(LEAST_DISTANCE * fitted.nearness.span)),
        ];
        let scores = signs.iter().map(|signs| fitted.combine(signs)).collect();
        Ok((fitted, scores))
    }

    fn signs(&self, rows: &Matrix) -> Vec<Signs> {
        let offsets = offsets(rows, &self.numeric, &self.gauges);
        let mut broken = vec![0.0; rows.nrows()];
        for relations in &self.relations {
            let misses = relations.misses(rows);
            for ((worst, misses), row) in
                broken.iter_mut().zip(each_row(&misses)).zip(each_row(rows))
            {
                *worst = relations.strength(misses, row).max(*worst);
            }
        }
        let distances = self.nearness.measure(&offsets);
        let signs = |(at, cells): (usize, &[f64])| {
            let [worst, together] = cell_strengths(row(&offsets, at), &self.gauges);
            // In few columns, distances have a long tail even in clean data. Their logarithms do not.
            let lonely = libm::log1p(distances[at].lonely);
            Signs {
                measured: [worst, broken[at], together, lonely].map(|sign| sign.min(1e150)),
                rarity: self
                    .rarities
                    .iter()
                    .map(|rarity| rarity.strength(cells))
                    .fold(0.0, f64::max),
                // Distances stop growing a little beyond the data, where the worst cell takes over.
                oddness: self.nearness.oddness(&distances[at]) + 0.01 * worst,
            }
        };
        each_row(rows).enumerate().map(signs).collect()
    }

    /// Each of [`Signs::measured`] against its fence.
    fn strengths(&self, signs: &Signs) -> [f64; 4] {
        std::array::from_fn(|sign| self.fences[sign].strength(signs.measured[sign]))
    }

    fn combine(&self, signs: &Signs) -> f64 {
        let strongest = self.strengths(signs).into_iter().fold(signs.rarity, f64::max);
        let distant = 1.0 - HALFWAY / (HALFWAY + signs.oddness);
        if strongest > 1.0 {
            THRESHOLD + (0.5 + distant) * libm::log(strongest)
        } else {
            distant + (THRESHOLD - distant) * strongest.powi(FADE)
        }
    }
}

impl Detector for AllRound {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.signs(&rows.floats()).iter().map(|signs| self.combine(signs)).collect()
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        let categories = self.rarities.iter().map(|rarity| &rarity.column);
        self.numeric.iter().chain(categories).all(|&column| column < columns)
            && self.gauges.len() == self.numeric.len()
            && self.gauges.iter().all(|gauge| gauge.is_sound(columns))
            && self.relations.iter().all(|relations| relations.is_sound(columns))
            && self.nearness.is_sound(self.numeric.len())
    }
}
