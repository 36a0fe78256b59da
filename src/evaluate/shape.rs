//! Min-max scores and the shape of their distribution.

use crate::numeric::stats::{mean, quantile, range};
use serde::{Deserialize, Serialize};

/// Maps the lowest score to 0 and the highest to 1. Equal scores all map to 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MinMax {
    pub low: f64,
    pub span: f64,
}

impl MinMax {
    pub fn of(scores: &[f64]) -> Self {
        let [low, high] = range(scores.iter().copied());
        let span = if high > low { high - low } else { 1.0 };
        Self { low, span }
    }

    pub fn apply(&self, score: f64) -> f64 {
        (score - self.low) / self.span
    }

    pub fn apply_all(&self, scores: &[f64]) -> Vec<f64> {
        scores.iter().map(|&score| self.apply(score)).collect()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Shape {
    /// The lowest and highest raw score.
    pub range: [f64; 2],
    /// The 5th and 95th percentile of the min-max scores.
    pub bulk: [f64; 2],
    pub skewness: f64,
    /// Excess kurtosis: 0 for a normal distribution.
    pub kurtosis: f64,
}

impl Shape {
    /// Population moments, as SciPy's defaults. Equal scores give zeros.
    pub(crate) fn of(scores: &[f64]) -> Self {
        let mut unit = MinMax::of(scores).apply_all(scores);
        let centre = mean(&unit);
        let moment =
            |power| unit.iter().map(|v| (v - centre).powi(power)).sum::<f64>() / unit.len() as f64;
        let (skewness, kurtosis) = match moment(2) {
            0.0 => (0.0, 0.0),
            variance => {
                (moment(3) / (variance * variance.sqrt()), moment(4) / variance.powi(2) - 3.0)
            }
        };
        Self {
            range: range(scores.iter().copied()),
            bulk: [0.05, 0.95].map(|share| quantile(&mut unit, share)),
            skewness,
            kurtosis,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn skewness_and_kurtosis_match_scipy() {
        let fixture: Value =
            serde_json::from_str(include_str!("../../tests/fixtures/sklearn.json")).unwrap();
        for table in fixture["tables"].as_array().unwrap() {
            let rows = table["train"].as_array().unwrap();
            let shape = Shape::of(&Vec::from_iter(rows.iter().map(|row| row[0].as_f64().unwrap())));
            for (found, name) in [(shape.skewness, "skewness"), (shape.kurtosis, "kurtosis")] {
                assert!((found - table["firstColumn"][name].as_f64().unwrap()).abs() < 1e-10);
            }
        }
    }
}
