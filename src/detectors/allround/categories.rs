//! How rare each value of a column of categories is.

use crate::numeric::fence::rare_count;
use crate::numeric::stats::sorted;
use serde::{Deserialize, Serialize};

/// In a short table even one row is too large a share to be rare.
const RARE_AMONG: usize = 25;
/// Where more than one row in this many has a rare value, as in a list of towns, that is ordinary.
const MOST_RARE: usize = 40;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rarity {
    pub column: usize,
    /// How many rows each category has. A category is a whole number from 0.
    counts: Vec<f64>,
    strengths: Vec<f64>,
}

impl Rarity {
    pub fn fit(column: usize, codes: &[f64]) -> Self {
        let mut counts = Vec::new();
        for &code in codes.iter().filter(|code| !code.is_nan()) {
            counts.resize(counts.len().max(code as usize + 1), 0.0);
            counts[code as usize] += 1.0;
        }
        let ascending = sorted(&counts);
        let mut rows_up_to = ascending.clone();
        (1..counts.len()).for_each(|place| rows_up_to[place] += rows_up_to[place - 1]);
        let rows = rows_up_to.last().map_or(0, |&rows| rows as usize);
        let rare = rare_count(rows).min(rows / RARE_AMONG);
        let [rare, allowed] = [rare, rare.max(rows / MOST_RARE)].map(|most| most as f64 + 0.5);
        let strength = |&count: &f64| {
            let as_rare = rows_up_to[ascending.partition_point(|&other| other <= count) - 1];
            (rare / count).min(allowed / as_rare).sqrt()
        };
        Self { column, strengths: counts.iter().map(strength).collect(), counts }
    }

    fn of(&self, list: &[f64], row: &[f64]) -> f64 {
        let code = row[self.column];
        list.get(code as usize).filter(|_| !code.is_nan()).copied().unwrap_or(0.0)
    }

    /// Above 1 if the row's category is rare.
    pub fn strength(&self, row: &[f64]) -> f64 {
        self.of(&self.strengths, row)
    }

    /// How many rows share the row's category.
    pub fn count(&self, row: &[f64]) -> usize {
        self.of(&self.counts, row) as usize
    }
}
