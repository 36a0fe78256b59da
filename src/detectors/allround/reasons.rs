//! Which cells make a row odd, and what would be usual in their place.

use super::gauge::Gauge;
use super::relations::Relations;
use super::{AllRound, offsets};
use crate::numeric::rows::{Matrix, cells, matrix};
use crate::numeric::stats::{descending_order, range};
use serde::Serialize;

const MOST_REASONS: usize = 3;
/// A column that counts for less than this against the foremost is not named.
const MINOR: f64 = 0.3;
/// A column with this much influence is part of an exact relation, and is always named.
const DECISIVE: f64 = 30.0;
/// A range that is narrower than this share of its middle is one value.
const ONE_VALUE: f64 = 1e-3;
/// A category with less strength than this is too common to be any reason.
const UNCOMMON: f64 = 0.7;
/// In a sum such as a + b = c, a change to any cell mends the row equally well. Within this much of
/// the best squared miss, the last column takes the blame, since that is where results stand.
const TIE: f64 = 6.0;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// The number is unusual for its column, or for its group.
    Value,
    /// Few rows have this category.
    Category,
    /// The number does not fit the row's other cells.
    Relation,
    /// The rows that are most like this one have other values here.
    Combination,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reason {
    pub column: usize,
    pub cause: Cause,
    /// Above 1, this alone flags the row.
    pub strength: f64,
    /// For a number, the range that is usual, rounded outwards.
    pub usual: Option<[f64; 2]>,
    /// The column whose value in this row is the group that the range is usual for.
    pub group: Option<usize>,
    /// For a relation, the columns that it rests on most.
    pub given: Vec<usize>,
    /// For a category, how many rows have it.
    pub count: Option<usize>,
}

impl Reason {
    fn new(column: usize, cause: Cause, strength: f64, usual: Option<[f64; 2]>) -> Self {
        let usual = usual.map(rounded_outwards);
        Self { column, cause, strength, usual, group: None, given: Vec::new(), count: None }
    }

    fn within(self, gauge: &Gauge, row: &[f64]) -> Self {
        Self { group: gauge.group(row).and(gauge.by), ..self }
    }
}

/// To two digits of the range's width.
fn rounded_outwards([low, high]: [f64; 2]) -> [f64; 2] {
    let places = 1.0 - libm::log10(high - low).floor();
    if places.abs() > 20.0 {
        return [low, high];
    }
    let scale = libm::pow(10.0, places.abs());
    // The slack keeps 0.3, which is a hair under in binary, from becoming 0.29.
    let round = |value: f64, slack: f64, to: fn(f64) -> f64| {
        0.0 + if places > 0.0 {
            to(value * scale + slack) / scale
        } else {
            to(value / scale + slack) * scale
        }
    };
    [round(low, 1e-6, f64::floor), round(high, -1e-6, f64::ceil)]
}

/// To the power of ten at or below `precision`.
fn rounded(value: f64, precision: f64) -> f64 {
    let places = -libm::log10(precision).floor();
    let scale = libm::pow(10.0, places.abs());
    match places {
        _ if !(0.0..=20.0).contains(&places.abs()) => value,
        0.0.. => (value * scale).round() / scale,
        _ => (value / scale).round() * scale,
    }
}

fn one_row(row: &[f64]) -> Matrix {
    matrix(1, row.len(), row.to_vec())
}

fn strongest_first(reasons: Vec<Reason>) -> Vec<Reason> {
    let strengths: Vec<f64> = reasons.iter().map(|reason| reason.strength).collect();
    descending_order(&strengths).into_iter().map(|at| reasons[at].clone()).collect()
}

impl AllRound {
    /// Most to blame first. A row that is not flagged gets the nearest thing to a reason.
    pub(crate) fn reasons(&self, row: &[f64]) -> Vec<Reason> {
        let cells = strongest_first(self.cell_reasons(row));
        let mut reasons: Vec<Reason> =
            cells.iter().filter(|one| one.strength > 1.0).cloned().collect();
        // An odd cell breaks every relation that it is in, so each is set aside once it is named.
        let mut rest = row.to_vec();
        while reasons.len() < MOST_REASONS {
            let numbers = reasons.iter().filter(|reason| reason.cause != Cause::Category);
            numbers.for_each(|reason| rest[reason.column] = f64::NAN);
            let Some(broken) = self.relation_reason(&rest).filter(|one| one.strength > 1.0) else {
                break;
            };
            reasons.push(broken);
        }
        if reasons.is_empty() {
            let single = cells.first().cloned().into_iter().chain(self.relation_reason(row));
            let single = strongest_first(single.collect()).into_iter().next();
            let together = self.distance_reasons(row, &cells);
            let distance = together.first().map_or(0.0, |one| one.strength);
            return single.filter(|one| one.strength >= distance).map_or(together, |one| vec![one]);
        }
        strongest_first(reasons).into_iter().take(MOST_REASONS).collect()
    }

    fn cell_reasons(&self, row: &[f64]) -> Vec<Reason> {
        let numbers = self.gauges.iter().zip(&self.numeric).map(|(gauge, &column)| {
            let strength = self.fences[0].strength(gauge.strength(gauge.offset(row[column], row)));
            Reason::new(column, Cause::Value, strength, Some(gauge.level(row).usual))
                .within(gauge, row)
        });
        let categories = self.rarities.iter().map(|rarity| Reason {
            count: Some(rarity.count(row)),
            ..Reason::new(rarity.column, Cause::Category, rarity.strength(row), None)
        });
        let categories = categories.filter(|reason| reason.strength > UNCOMMON);
        numbers.chain(categories).filter(|reason| !row[reason.column].is_nan()).collect()
    }

    fn relation_reason(&self, row: &[f64]) -> Option<Reason> {
        let reason = |relations: &Relations| {
            let misses = relations.misses(&one_row(row));
            let misses = cells(&misses);
            let worst = range(misses.iter().map(|miss| miss * miss))[1];
            let target =
                misses.iter().rposition(|miss| miss * miss >= worst - TIE.min(worst / 4.0))?;
            let place = relations.targets[target].place;
            let influence =
                |other| if other == place { 0.0 } else { relations.influence(target, other) };
            let influences: Vec<f64> = (0..relations.columns.len()).map(influence).collect();
            let others = descending_order(&influences);
            let given = (others.iter().take(MOST_REASONS))
                .filter(|&&other| influences[other] > DECISIVE.min(MINOR * influences[others[0]]))
                .map(|&other| relations.columns[other]);
            let strength = self.fences[1].strength(relations.strength(misses, row));
            let mut usual = relations.usual(target, misses[target], row);
            if usual[1] - usual[0]
                < ONE_VALUE
                    * usual[0].abs().min((usual[0] - row[relations.columns[place]]).abs() * 10.0)
            {
                usual =
                    [rounded(f64::midpoint(usual[0], usual[1]), 10.0 * (usual[1] - usual[0])); 2];
            }
            // A straight line can predict less than none of an amount.
            let own = self.numeric.iter().position(|&column| column == relations.columns[place])?;
            if self.gauges[own].level(row).usual[0] >= 0.0 && usual[1] > 0.0 {
                usual[0] = usual[0].max(0.0);
            }
            let reason =
                Reason::new(relations.columns[place], Cause::Relation, strength, Some(usual));
            Some(Reason {
                given: given.collect(),
                ..reason.within(&relations.targets[target].gauge, row)
            })
        };
        strongest_first(self.relations.iter().filter_map(reason).collect()).into_iter().next()
    }

    /// For a row that is odd only as a whole. `cells` has the reason that each cell would give alone.
    fn distance_reasons(&self, row: &[f64], cells: &[Reason]) -> Vec<Reason> {
        let [.., together, lonely] = self.strengths(&self.signs(&one_row(row))[0]);
        let differences =
            self.nearness.differences(&offsets(&one_row(row), &self.numeric, &self.gauges));
        let most = range(differences.iter().map(|difference| difference.1))[1];
        let reason = |(place, apart, alike): (usize, f64, [f64; 2])| {
            let (column, gauge) = (self.numeric[place], &self.gauges[place]);
            let strength = together.max(lonely) * apart / most;
            let is_outside = |[low, high]: [f64; 2]| row[column] < low || row[column] > high;
            // The rows that are most like it may be of other groups, whose values say nothing here.
            let speaks_alone =
                |one: &&Reason| one.group.is_some() || one.usual.is_some_and(is_outside);
            let alone = cells.iter().find(|one| one.column == column).filter(speaks_alone);
            let [low, high] = gauge.level(row).usual;
            let alike = alike.map(|offset| rounded(gauge.value_at(offset), (high - low) / 50.0));
            let combined = || Reason::new(column, Cause::Combination, strength, Some(alike));
            let reason = alone.map_or_else(combined, |alone| Reason { strength, ..alone.clone() });
            (apart > MINOR * most && reason.usual.is_some_and(is_outside)).then_some(reason)
        };
        let reasons = strongest_first(differences.into_iter().filter_map(reason).collect());
        reasons.into_iter().take(MOST_REASONS).collect()
    }
}
