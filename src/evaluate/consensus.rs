//! Combines detectors by their ranks, since their scores have different units.

use super::roc::check_scores;
use crate::error::{Error, Result, check_length};
use crate::numeric::stats::{range, rank_shares};
use serde::{Deserialize, Serialize};

/// One detector's view of the rows.
#[derive(Debug, Deserialize)]
pub struct Opinion {
    pub scores: Vec<f64>,
    pub flags: Vec<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Consensus {
    /// The mean rank, as a share from 0 to 1.
    pub scores: Vec<f64>,
    /// How many detectors flag the row.
    pub votes: Vec<u32>,
    /// Whether at least half of them do.
    pub flags: Vec<bool>,
    /// The gap between the row's highest and lowest rank.
    pub disagreement: Vec<f64>,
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
    Ok(Consensus {
        scores: (0..count).map(|row| ranks_of(row).sum::<f64>() / ranks.len() as f64).collect(),
        flags: votes.iter().map(|&votes| 2 * votes as usize >= opinions.len()).collect(),
        votes,
        disagreement: (0..count)
            .map(|row| range(ranks_of(row)))
            .map(|[low, high]| high - low)
            .collect(),
    })
}
