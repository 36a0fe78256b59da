//! Combines detectors by their ranks, since their scores have different units. A rank forgets how
//! extreme a score was, so a row that stands out for any one detector goes above all the others.

use super::roc::check_scores;
use crate::error::{Error, Result, check_length};
use crate::numeric::fence::Fence;
use crate::numeric::stats::{indices_where, range, rank_shares};
use serde::{Deserialize, Serialize};

/// Among fewer scores than this, no gap shows that one is extreme.
const FEWEST_ROWS: usize = 20;

/// One detector's view of the rows.
#[derive(Debug, Deserialize)]
pub struct Opinion {
    pub scores: Vec<f64>,
    pub flags: Vec<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Consensus {
    /// The mean rank, as a share from 0 to 1. Rows with an extreme score come just under 1.
    pub scores: Vec<f64>,
    /// How many detectors flag the row.
    pub votes: Vec<u32>,
    /// Whether at least half of them do, or one that flags it finds it extreme.
    pub flags: Vec<bool>,
    /// The gap between the row's highest and lowest rank.
    pub disagreement: Vec<f64>,
}

/// For each row that a detector flags with a score beyond its fence, how far beyond at most.
fn extremes(opinions: &[Opinion]) -> Vec<Option<f64>> {
    let mut strongest = vec![0.0f64; opinions[0].scores.len()];
    let may_stand_out =
        |one: &&Opinion| one.scores.len() >= FEWEST_ROWS && one.flags.contains(&true);
    for Opinion { scores, flags } in opinions.iter().filter(may_stand_out) {
        let fence = Fence::above(scores);
        for row in indices_where(scores.len(), |row| flags[row]) {
            strongest[row] = strongest[row].max(fence.strength(scores[row]));
        }
    }
    strongest.into_iter().map(|strength| (strength > 1.0).then_some(strength)).collect()
}

pub fn consensus(opinions: &[Opinion]) -> Result<Consensus> {
    let first = opinions.first().ok_or(Error::NoDetectors)?;
    let count = first.scores.len();
    for Opinion { scores, flags } in opinions {
        check_length("scores", count, scores.len())?;
        check_length("flags", count, flags.len())?;
        check_scores(scores)?;
    }
    let ranks: Vec<Vec<f64>> =
        opinions.iter().map(|opinion| rank_shares(&opinion.scores)).collect();
    let ranks_of = |row: usize| ranks.iter().map(move |ranks| ranks[row]);
    let votes_for = |row: usize| opinions.iter().map(|opinion| u32::from(opinion.flags[row])).sum();
    let votes: Vec<u32> = (0..count).map(votes_for).collect();
    let extremes = extremes(opinions);
    let score = |row: usize| match extremes[row] {
        // No rank is within half a place of 1.
        Some(strength) => 1.0 - 0.5 / count as f64 / (1.0 + libm::log(strength)),
        None => ranks_of(row).sum::<f64>() / ranks.len() as f64,
    };
    let flag = |row: usize| 2 * votes[row] as usize >= opinions.len() || extremes[row].is_some();
    Ok(Consensus {
        scores: (0..count).map(score).collect(),
        flags: (0..count).map(flag).collect(),
        votes,
        disagreement: (0..count)
            .map(|row| range(ranks_of(row)))
            .map(|[low, high]| high - low)
            .collect(),
    })
}
