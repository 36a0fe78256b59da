//! The scores of normal rows, which set the threshold and the percentiles.

use crate::detectors::Rule;
use crate::numeric::stats::{quantile, share_below, sorted};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reference {
    scores: Vec<f64>,
    /// Sorting would be half of a simple detector's time, and many callers never need it.
    #[serde(skip)]
    ascending: OnceLock<Vec<f64>>,
}

impl Reference {
    pub fn new(scores: Vec<f64>) -> Self {
        Self { scores, ascending: OnceLock::new() }
    }

    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    fn ascending(&self) -> &[f64] {
        self.ascending.get_or_init(|| sorted(&self.scores))
    }

    pub fn share_below(&self, score: f64) -> f64 {
        share_below(self.ascending(), score)
    }

    pub fn quantile(&self, share: f64) -> f64 {
        quantile(&mut self.scores.clone(), share)
    }

    /// `own` is the method's own threshold, if it has one.
    pub fn threshold(&self, rule: Rule, own: Option<f64>, held_out: bool) -> f64 {
        let count = self.scores.len();
        let share = match rule {
            Rule::Fixed(threshold) => return threshold,
            Rule::Share(share) | Rule::Own { share } | Rule::AtMost { share } => share,
        };
        if held_out {
            // A fresh normal row is equally likely to fall in each of the n + 1 gaps.
            let rank = ((count + 1) as f64 * (1.0 - share)).round() as usize;
            // Where the share allows one row to be flagged, the oddest must not be the threshold.
            let highest = if share * count as f64 >= 1.0 { count - 1 } else { count };
            return self.ascending()[rank.min(highest).max(1) - 1];
        }
        match (rule, own) {
            (Rule::Own { .. }, Some(own)) => own,
            (Rule::AtMost { .. }, own) => {
                let allowed = ((share * count as f64) as usize).min(count - 1);
                self.ascending()[count - 1 - allowed].max(own.unwrap_or(f64::MIN))
            }
            _ => self.quantile(1.0 - share),
        }
    }
}
