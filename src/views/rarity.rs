//! What a detector's error rates come to when anomalies are rare, and a miss has a price.

use crate::evaluate::roc::{PLOT_SPACING, Ranking};
use serde::Serialize;

const CASES: f64 = 1_000.0;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Cases {
    pub threshold: f64,
    pub false_alarm_rate: f64,
    pub recall: f64,
    /// Absent if nothing is flagged.
    pub precision: Option<f64>,
    /// Of 1,000 cases, to the nearest whole one: caught, missed, false alarms, and rightly passed.
    pub cases: [u32; 4],
    /// Of those cases before rounding, with a false alarm costing 1.
    pub cost: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rarity {
    pub now: Cases,
    pub cheapest: Cases,
    /// Recall and precision at every threshold.
    pub curve: Vec<[f64; 2]>,
}

fn precision(share: f64, [false_alarm_rate, recall]: [f64; 2]) -> Option<f64> {
    let flagged = share * recall + (1.0 - share) * false_alarm_rate;
    (flagged > 0.0).then(|| share * recall / flagged)
}

/// `share` of the cases are anomalies, and a miss costs as much as `miss_cost` false alarms.
pub fn rarity(ranking: &Ranking, threshold: f64, share: f64, miss_cost: f64) -> Rarity {
    let at = |threshold: f64| {
        let rates = [&ranking.normal, &ranking.anomalous].map(|scores| {
            1.0 - scores.partition_point(|&score| score <= threshold) as f64 / scores.len() as f64
        });
        let [false_alarm_rate, recall] = rates;
        let anomalies = (share * CASES).round();
        let [caught, alarms] =
            [recall * anomalies, false_alarm_rate * (CASES - anomalies)].map(f64::round);
        Cases {
            threshold,
            false_alarm_rate,
            recall,
            precision: precision(share, rates),
            cases: [caught, anomalies - caught, alarms, CASES - anomalies - alarms]
                .map(|count| count as u32),
            cost: CASES * (share * (1.0 - recall) * miss_cost + (1.0 - share) * false_alarm_rate),
        }
    };
    // Raising a threshold saves nothing until it reaches another normal score.
    let candidates = ranking.normal.iter().map(|&score| at(score));
    let cheapest =
        candidates.fold(at(0.0), |best, next| if next.cost <= best.cost { next } else { best });
    let point = |rates: [f64; 2]| Some([rates[1], precision(share, rates)?]);
    Rarity {
        now: at(threshold),
        cheapest,
        curve: ranking.curve(PLOT_SPACING).into_iter().filter_map(point).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precision_follows_bayes_rule_and_the_cheapest_threshold_follows_the_price() {
        let normal = (1..=10).map(|tenth| f64::from(tenth) / 20.0).collect();
        let ranking = Ranking { normal, anomalous: vec![0.22, 0.6, 0.7, 0.8, 0.9] };
        let Rarity { now, cheapest, .. } = rarity(&ranking, 0.47, 0.01, 10.0);
        // 8 of 10 anomalies are caught, beside a tenth of 990 normal cases.
        assert_eq!(now.cases, [8, 2, 99, 891]);
        assert!(
            (now.precision.unwrap() - 8.0 / 107.0).abs() < 1e-12 && (now.cost - 119.0).abs() < 1e-9
        );
        assert_eq!(cheapest.threshold, 0.5);
        assert_eq!(rarity(&ranking, 0.47, 0.01, 1000.0).cheapest.threshold, 0.2);
    }
}
