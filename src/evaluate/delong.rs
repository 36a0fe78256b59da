//! Variances of AUCs and the paired test of DeLong, DeLong and Clarke-Pearson (1988), in
//! O(n log n), with Holm's (1979) correction for several tests.

use super::roc::Ranking;
use crate::error::{Error, Result};
use crate::numeric::stats::{mean, order, share_below};
use serde::{Deserialize, Serialize};

/// The standard normal's 97.5th percentile.
const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    /// Positive when the first scores have the higher AUC.
    pub z: f64,
    /// Two-sided.
    pub p: f64,
    pub auc: [f64; 2],
    pub variance: [f64; 2],
    pub covariance: f64,
    pub difference: f64,
    /// The 95% confidence interval of the difference.
    pub ci95: [f64; 2],
}

/// For each normal row, then each anomaly, the share of the other group that it is ranked rightly
/// against.
pub(super) struct Placements {
    pub auc: f64,
    groups: [Vec<f64>; 2],
}

pub fn delong(labels: &[bool], a: &[f64], b: &[f64]) -> Result<Comparison> {
    let (first, second) = (Ranking::new(labels, a)?, Ranking::new(labels, b)?);
    Ok(Placements::new(&first, labels, a)?.compare(&Placements::new(&second, labels, b)?))
}

pub(super) fn interval(estimate: f64, variance: f64) -> [f64; 2] {
    [-Z_95, Z_95].map(|z| estimate + z * variance.sqrt())
}

fn variance_of(groups: &[Vec<f64>; 2]) -> f64 {
    let of_mean = |values: &Vec<f64>| {
        let (centre, count) = (mean(values), values.len() as f64);
        values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (count - 1.0) / count
    };
    groups.iter().map(of_mean).sum()
}

impl Placements {
    pub fn new(ranking: &Ranking, labels: &[bool], scores: &[f64]) -> Result<Self> {
        let (normal, anomalies) = (ranking.normal.len(), ranking.anomalous.len());
        if normal < 2 || anomalies < 2 {
            return Err(Error::TooFewToCompare { normal, anomalies });
        }
        let mut groups = [Vec::new(), Vec::new()];
        for (&anomalous, &score) in labels.iter().zip(scores) {
            groups[usize::from(anomalous)].push(match anomalous {
                true => share_below(&ranking.normal, score),
                false => 1.0 - share_below(&ranking.anomalous, score),
            });
        }
        Ok(Self { auc: ranking.auc(), groups })
    }

    pub fn variance(&self) -> f64 {
        variance_of(&self.groups)
    }

    pub fn compare(&self, other: &Self) -> Comparison {
        let subtract = |side: usize| {
            self.groups[side].iter().zip(&other.groups[side]).map(|(a, b)| a - b).collect()
        };
        let (spread, difference) = (variance_of(&[0, 1].map(subtract)), self.auc - other.auc);
        let variance = [self.variance(), other.variance()];
        let z = if difference == 0.0 { 0.0 } else { difference / spread.sqrt() };
        Comparison {
            z,
            p: libm::erfc(z.abs() / std::f64::consts::SQRT_2),
            auc: [self.auc, other.auc],
            variance,
            covariance: (variance[0] + variance[1] - spread) / 2.0,
            difference,
            ci95: interval(difference, spread),
        }
    }
}

/// Adjusted p-values that hold however the tests depend on each other.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let (mut adjusted, mut floor) = (p_values.to_vec(), 0.0f64);
    for (rank, test) in order(p_values).into_iter().enumerate() {
        floor = floor.max((p_values.len() - rank) as f64 * p_values[test]).min(1.0);
        adjusted[test] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    #[test]
    fn holm_multiplies_by_the_tests_left_and_never_falls() {
        let adjusted = super::holm(&[0.25, 0.0625, 0.75, 0.078125]);
        assert_eq!(adjusted, [0.5, 0.25, 0.75, 0.25]);
    }
}
