//! What is usual for one number, overall or within the groups of another column.

use super::groups::{self, FEW_VALUES, Grouping, SMALLEST_GROUP, distinct_numbers};
use crate::numeric::fence::{MARGIN, bulk_edges, rare_count, reaches};
use crate::numeric::rows::MAX_MAGNITUDE;
use crate::numeric::stats::{indices_where, nth_least, order, pick, sorted};
use serde::{Deserialize, Serialize};

/// One value in this many, at each end, is outside the range that is called usual.
const UNUSUAL: usize = 40;
/// A spread from n values is widened by this over n, since it is uncertain.
const DOUBT: f64 = 5.0;
/// The spread of a group whose values are all the same, against the whole column's.
const LEAST_SPREAD: f64 = 1e-3;
/// A Gaussian column's fence lies about this many times as far out as the edge of its bulk.
const GAUSSIAN_REACH: f64 = 4.5;
/// A common value that lies more than this many fences out is still odd, as 999 for "unknown" is.
const NEARBY: f64 = 3.0;
/// The reach in a constant column, against its value.
const LEAST_REACH: f64 = 1e-6;
/// Below this share of its centre, an amount that is compared by ratio counts as no smaller.
const NEAR_ZERO: f64 = 1e-3;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Level {
    /// The grouping column's value.
    key: f64,
    centre: f64,
    spread: f64,
    /// Amounts that are skewed, as prices are, are compared by ratio: a tenth is as odd as ten times.
    by_ratio: bool,
    pub usual: [f64; 2],
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gauge {
    /// The column that forms the groups.
    pub by: Option<usize>,
    /// By ascending key.
    groups: Vec<Level>,
    overall: Level,
    /// The fences below and above, as offsets.
    pub reach: [f64; 2],
    /// Where they would lie if the tails were no longer than the bulk suggests.
    near_reach: [f64; 2],
}

/// Whether the logarithms of some values are more symmetric than the values.
fn suits_ratios(ascending: &[f64]) -> bool {
    let trimmed = ascending.len().div_ceil(UNUSUAL);
    let [low, centre, high] =
        [trimmed, ascending.len() / 2, ascending.len() - 1 - trimmed].map(|at| ascending[at]);
    let skew = (high - centre) / (centre - low);
    let skew_of_logs = libm::log(high / centre) / libm::log(centre / low);
    low > 0.0 && skew * skew_of_logs > 1.0
}

impl Level {
    fn of(key: f64, ascending: &[f64], by_ratio: bool, least_spread: f64) -> Self {
        let count = ascending.len();
        let centre = ascending.get(count / 2).copied().unwrap_or(0.0);
        let level = Self { key, centre, spread: 1.0, by_ratio, usual: [centre; 2] };
        let mut deviations = Vec::from_iter(ascending.iter().map(|&v| level.offset(v).abs()));
        let mut spread = if count == 0 { 0.0 } else { nth_least(&mut deviations, count * 3 / 4) };
        if spread == 0.0 {
            let deviations = sorted(&deviations);
            let exceptions = &deviations[deviations.partition_point(|&one| one == 0.0)..];
            let size = exceptions.get(exceptions.len().saturating_sub(1) / 2);
            spread =
                size.map_or(0.0, |size| size * (exceptions.len() as f64 / count as f64).sqrt());
        }
        let spread =
            if spread > 0.0 { spread * (1.0 + DOUBT / count as f64) } else { least_spread };
        Self { spread, ..level }
    }

    /// In spreads from the centre.
    #[inline]
    fn offset(&self, value: f64) -> f64 {
        // No logarithm may make an infinite cell look moderate.
        if self.by_ratio && value.abs() < MAX_MAGNITUDE {
            self.centre * libm::log((value / self.centre).max(NEAR_ZERO)) / self.spread
        } else {
            (value - self.centre) / self.spread
        }
    }

    fn find_usual(&mut self, ascending: &[f64], reach: [f64; 2]) {
        let first = ascending.partition_point(|&value| self.offset(value) < -reach[0]);
        let end = ascending.partition_point(|&value| self.offset(value) <= reach[1]);
        if first < end {
            let trimmed = (end - first) / UNUSUAL;
            self.usual = [ascending[first + trimmed], ascending[end - 1 - trimmed]];
        }
    }
}

impl Gauge {
    /// `values` has one for each sampled row. NaN and infinite ones say nothing of what is usual.
    pub fn fit(values: &[f64], groupings: &[Grouping]) -> Self {
        let present = indices_where(values.len(), |row| values[row].abs() < MAX_MAGNITUDE);
        let rows = pick(&present, &order(&pick(values, &present)));
        let ascending = pick(values, &rows);
        let unit =
            ascending.first().filter(|&&first| first != 0.0).map_or(1.0, |first| first.abs());
        let overall = Level::of(0.0, &ascending, false, unit);
        let grouping = groups::best_for(groupings, values, &rows);
        let members = grouping.map(|grouping| grouping.split(values, &rows)).unwrap_or_default();
        let keys = grouping.map_or(&[][..], |grouping| &grouping.keys);
        let large: Vec<_> =
            keys.iter().zip(&members).filter(|(_, group)| group.len() >= SMALLEST_GROUP).collect();
        let level = |&(&key, group): &(&f64, &Vec<f64>)| {
            Level::of(key, group, suits_ratios(group), LEAST_SPREAD * overall.spread)
        };
        let mut gauge = Self {
            by: grouping.map(|grouping| grouping.column),
            groups: large.iter().map(level).collect(),
            overall,
            reach: [LEAST_REACH; 2],
            near_reach: [LEAST_REACH; 2],
        };

        let offset = |&row: &usize| {
            let key = grouping.and_then(|grouping| keys.get(grouping.places[row]));
            key.and_then(|&key| gauge.group_of(key)).unwrap_or(&overall).offset(values[row])
        };
        let offsets = sorted(&Vec::from_iter(rows.iter().map(offset)));
        if offsets.iter().any(|&offset| offset != 0.0) {
            gauge.reach = reaches(&offsets);
            let edges = bulk_edges(&offsets);
            gauge.near_reach =
                [0, 1].map(|side| gauge.reach[side].min(GAUSSIAN_REACH * edges[side]));
        }
        if distinct_numbers(&offsets, FEW_VALUES).is_some() {
            gauge.admit_common_values(&offsets);
        }
        gauge.overall.find_usual(&ascending, gauge.reach);
        for (level, (_, group)) in gauge.groups.iter_mut().zip(large) {
            level.find_usual(group, gauge.reach);
        }
        gauge
    }

    /// Quantities such as 1, 2, 5 and 10 have gaps, but a value that many rows share is not odd.
    fn admit_common_values(&mut self, offsets: &[f64]) {
        let near = self.reach.map(|reach| NEARBY * reach);
        for ties in
            offsets.chunk_by(|a, b| a == b).filter(|ties| ties.len() > rare_count(offsets.len()))
        {
            let side = usize::from(ties[0] > 0.0);
            if ties[0].abs() < near[side] {
                self.reach[side] = self.reach[side].max(MARGIN * ties[0].abs());
            }
        }
        self.near_reach = self.reach;
    }

    fn group_of(&self, key: f64) -> Option<&Level> {
        let place = self.groups.partition_point(|level| level.key < key);
        self.groups.get(place).filter(|level| level.key == key)
    }

    /// The row's group, if it has one that is large enough.
    #[inline]
    pub fn group(&self, row: &[f64]) -> Option<&Level> {
        self.group_of(row[self.by?])
    }

    #[inline]
    pub fn level(&self, row: &[f64]) -> &Level {
        self.group(row).unwrap_or(&self.overall)
    }

    /// How many spreads `value` lies from the centre of the row's group.
    #[inline]
    pub fn offset(&self, value: f64, row: &[f64]) -> f64 {
        self.level(row).offset(value)
    }

    /// Undoes [`Self::offset`] for a row that is in no group.
    pub fn value_at(&self, offset: f64) -> f64 {
        self.overall.centre + offset * self.overall.spread
    }

    /// 1 at the fence. NaN for a missing cell.
    #[inline]
    pub fn strength(&self, offset: f64) -> f64 {
        offset.abs() / self.reach[usize::from(offset > 0.0)]
    }

    /// As [`Self::strength`], on a scale that many outliers cannot stretch.
    #[inline]
    pub fn near_strength(&self, offset: f64) -> f64 {
        offset.abs() / self.near_reach[usize::from(offset > 0.0)]
    }

    pub fn is_sound(&self, columns: usize) -> bool {
        self.by.is_none_or(|column| column < columns)
    }
}
