//! The ROC curve and the area under it. A true label marks an anomaly, and ties count half.

use crate::error::{Error, Result, check_length};
use crate::numeric::stats::{halves_below, sorted};

/// Scores split by label, each ascending.
pub(crate) struct Ranking {
    pub normal: Vec<f64>,
    pub anomalous: Vec<f64>,
}

pub fn roc_auc(labels: &[bool], scores: &[f64]) -> Result<f64> {
    Ok(Ranking::new(labels, scores)?.auc())
}

pub(crate) fn scores_labelled(label: bool, labels: &[bool], scores: &[f64]) -> Vec<f64> {
    let rows = labels.iter().zip(scores).filter(|&(&own, _)| own == label);
    rows.map(|(_, &score)| score).collect()
}

pub(super) fn check_scores(scores: &[f64]) -> Result<()> {
    let missing = scores.iter().position(|score| score.is_nan());
    missing.map_or(Ok(()), |row| Err(Error::MissingScore { row }))
}

impl Ranking {
    pub fn new(labels: &[bool], scores: &[f64]) -> Result<Self> {
        check_length("scores", labels.len(), scores.len())?;
        check_scores(scores)?;
        let [normal, anomalous] =
            [false, true].map(|label| sorted(&scores_labelled(label, labels, scores)));
        if normal.is_empty() || anomalous.is_empty() {
            return Err(Error::OneClass);
        }
        Ok(Self { normal, anomalous })
    }

    pub fn auc(&self) -> f64 {
        let halves: u64 =
            self.anomalous.iter().map(|&score| halves_below(&self.normal, score)).sum();
        halves as f64 / (2.0 * self.normal.len() as f64 * self.anomalous.len() as f64)
    }

    /// Points `[false-positive rate, true-positive rate]` from (0, 0) to (1, 1). A point nearer than
    /// `spacing` to the last is left out; 0 keeps one for every distinct score.
    pub fn curve(&self, spacing: f64) -> Vec<[f64; 2]> {
        let groups = [&self.normal, &self.anomalous];
        let (mut left, mut points) = (groups.map(Vec::len), vec![[0.0; 2]]);
        while left != [0, 0] {
            let top = |side: usize| {
                groups[side][..left[side]].last().copied().unwrap_or(f64::NEG_INFINITY)
            };
            let score = top(0).max(top(1));
            for (left, group) in left.iter_mut().zip(groups) {
                *left -= group[..*left].iter().rev().take_while(|&&other| other == score).count();
            }
            let point = [0, 1].map(|side| 1.0 - left[side] as f64 / groups[side].len() as f64);
            let last = points[points.len() - 1];
            if point[0] - last[0] + point[1] - last[1] >= spacing || left == [0, 0] {
                points.push(point);
            }
        }
        points
    }
}

/// Finer than a plot can show.
pub(crate) const PLOT_SPACING: f64 = 0.004;

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::numeric::testing::config())]
        #[test]
        fn area_equals_counting_pairs_and_the_curves_trapezoids(
            rows in proptest::collection::vec((proptest::bool::ANY, 0u8..6), 0..40),
        ) {
            let rows = rows.into_iter().chain([(true, 1), (false, 2)]);
            let (labels, scores): (Vec<bool>, Vec<f64>) = rows.map(|(label, score)| (label, f64::from(score))).unzip();
            let ranking = Ranking::new(&labels, &scores).unwrap();
            let wins = |a: f64| ranking.normal.iter().map(move |&n| f64::from(a > n) + f64::from(a == n) / 2.0);
            let pairs: Vec<f64> = ranking.anomalous.iter().flat_map(|&a| wins(a)).collect();
            assert!((ranking.auc() - pairs.iter().sum::<f64>() / pairs.len() as f64).abs() < 1e-12);
            let curve = ranking.curve(0.0);
            let area: f64 = curve.windows(2).map(|p| (p[1][0] - p[0][0]) * (p[0][1] + p[1][1]) / 2.0).sum();
            assert!((ranking.auc() - area).abs() < 1e-12);
        }
    }
}
