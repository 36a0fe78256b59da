//! Columns that the others predict, as a sum or as a product, and how far a row misses.

use super::gauge::Gauge;
use super::groups::{Grouping, distinct_numbers};
use super::regression::{LEAST_MISS, LOOSEST, Regression, view};
use crate::error::Result;
use crate::numeric::fence::rare_count;
use crate::numeric::projection::Projection;
use crate::numeric::rows::{Matrix, Rows, cells, row, select};
use crate::numeric::stats::indices_where;
use crate::numeric::vector::absolute_sum;
use serde::{Deserialize, Serialize};

/// A relation that leaves less than this share of the variance is exact, but for rounding.
const EXACT: f64 = 1e-4;
/// How far below its column's mean the logarithm of a zero is taken to be.
const LOG_OF_ZERO: f64 = 10.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Relations {
    /// Whether the logarithms are related, as in a product.
    pub in_logs: bool,
    pub columns: Vec<usize>,
    /// The standard deviation of each of `columns`.
    deviations: Vec<f64>,
    /// For each of `columns`, whether a value that has no logarithm is so rare as to be a fault.
    needs_logarithm: Vec<bool>,
    /// Each axis gives one target's miss, in standard deviations of such misses.
    misses: Projection,
    pub targets: Vec<Target>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Target {
    /// Its place in `columns`.
    pub place: usize,
    pub gauge: Gauge,
}

impl Relations {
    /// `ordinary` are the sampled rows that have no odd cell.
    pub fn fit_all(
        sample: &Matrix,
        ordinary: &[usize],
        numeric: &[usize],
        groupings: &[Grouping],
    ) -> Result<Vec<Self>> {
        let learned = select(sample, ordinary);
        let forms =
            [Regression::fit(&learned, numeric, false)?, Regression::fit(&learned, numeric, true)?];
        let mut all = Vec::new();
        for (index, form) in forms.iter().enumerate() {
            let Some(form) = form else { continue };
            let is_target = |place: usize| {
                let (column, own) = (form.columns[place], form.unexplained[place]);
                let rival =
                    forms[1 - index].as_ref().and_then(|other| other.unexplained_of(column));
                // A sum is the plainer story, so a product must be twice as good.
                let is_best = rival.is_none_or(|rival| own < rival * [2.0, 0.5][index]);
                let is_yes_or_no = distinct_numbers(sample.column(column), 2).is_some();
                own < LOOSEST && (is_best || own < EXACT) && !is_yes_or_no
            };
            let places = indices_where(form.columns.len(), is_target);
            if !places.is_empty() {
                all.push(Self::new(form, &places, sample, groupings));
            }
        }
        Ok(all)
    }

    fn new(form: &Regression, places: &[usize], sample: &Matrix, groupings: &[Grouping]) -> Self {
        let needs_logarithm = |&column: &usize| {
            let without = sample.column(column).iter().filter(|&&value| value <= 0.0).count();
            form.in_logs && without <= rare_count(sample.nrows())
        };
        let mut relations = Self {
            in_logs: form.in_logs,
            columns: form.columns.clone(),
            deviations: form.deviations.clone(),
            needs_logarithm: form.columns.iter().map(needs_logarithm).collect(),
            misses: form.projection(places),
            targets: Vec::new(),
        };
        let misses = relations.misses(sample);
        let target = |(axis, &place): (usize, &usize)| Target {
            place,
            gauge: Gauge::fit(&misses.column(axis).to_vec(), groupings),
        };
        relations.targets = places.iter().enumerate().map(target).collect();
        relations
    }

    /// How far one standard deviation of the column at `place` moves a target's miss.
    pub fn influence(&self, target: usize, place: usize) -> f64 {
        (self.misses.axes[[target, place]] * self.deviations[place]).abs()
    }

    /// Each row's miss for each target, or NaN where it lacks a cell that matters.
    pub fn misses(&self, rows: &Matrix) -> Matrix {
        let (width, count) = (self.columns.len(), self.misses.axes.nrows());
        let mut values = view(rows, &self.columns, self.in_logs);
        let all = cells(&values);
        let searched = if absolute_sum(all).is_nan() { all.len() } else { 0 };
        let mut missing = indices_where(searched, |at| all[at].is_nan());
        missing.retain(|&at| {
            let (place, own) = (at % width, row(rows, at / width));
            // Two zeros can still make a true product, but one cannot.
            let is_zero = |&&column: &&usize| own[column] <= 0.0;
            let is_lone_zero = self.needs_logarithm[place]
                && own[self.columns[place]] <= 0.0
                && self.columns.iter().filter(is_zero).count() == 1;
            values[[at / width, place]] =
                self.misses.mean[place] - if is_lone_zero { LOG_OF_ZERO } else { 0.0 };
            !is_lone_zero
        });
        let mut misses = self.misses.apply(&Rows::Floats(values));
        for at in missing {
            for target in (0..count).filter(|&target| self.influence(target, at % width) > 1.0) {
                misses[[at / width, target]] = f64::NAN;
            }
        }
        misses
    }

    /// The row's worst miss: 1 at the fence.
    pub fn strength(&self, misses: &[f64], row: &[f64]) -> f64 {
        let mut worst = 0.0;
        for (Target { gauge, .. }, &miss) in self.targets.iter().zip(misses) {
            let most = miss.abs() / LEAST_MISS;
            if most > worst {
                worst = gauge.strength(gauge.offset(miss, row)).min(most).max(worst);
            }
        }
        worst
    }

    /// The values that a target usually has, beside the row's other cells.
    pub fn usual(&self, target: usize, miss: f64, row: &[f64]) -> [f64; 2] {
        let Target { place, gauge } = &self.targets[target];
        let mut value = row[self.columns[*place]];
        if self.in_logs && value <= 0.0 {
            value = libm::exp(self.misses.mean[*place] - LOG_OF_ZERO);
        }
        gauge.level(row).usual.map(|usual| {
            let shift = (usual - miss) / self.misses.axes[[target, *place]];
            if self.in_logs { value * libm::exp(shift) } else { value + shift }
        })
    }

    pub fn is_sound(&self, columns: usize) -> bool {
        let width = self.columns.len();
        let fits = |target: &Target| target.place < width && target.gauge.is_sound(columns);
        self.columns.iter().all(|&column| column < columns)
            && self.deviations.len() == width
            && self.needs_logarithm.len() == width
            && self.misses.takes(width)
            && self.misses.axes.nrows() == self.targets.len()
            && self.targets.iter().all(fits)
    }
}
