//! How a detector came by one row's score, as parts that add up to it.

use crate::numeric::rows::Matrix;
use crate::options::Options;
use serde::{Deserialize, Serialize};

/// Which part of a long account to give in detail.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Focus {
    /// How many of PCA's components to rebuild with. Absent: all.
    pub components: Option<usize>,
    /// Standard deviations to go from the mean along PCA's first components.
    pub walk: Vec<f64>,
    /// The forest's tree, from 0.
    pub tree: usize,
    /// In place of the model's own.
    pub threshold: Option<f64>,
}

pub(crate) struct Question<'a> {
    pub query: super::working::Query,
    pub focus: &'a Focus,
    /// The model's resolved options.
    pub options: &'a Options,
    /// Rows to follow down a tree beside the row, as the detector sees them.
    pub companions: Matrix,
}

/// Rows are the caller's training rows. Numbers are those that the detector sees, after any stages.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Account {
    /// The score is the last of `errors`: those left after 0, 1, 2… components.
    Rebuilding {
        errors: Vec<f64>,
        /// The row rebuilt without the last component in focus, and with it.
        before: Vec<f64>,
        rebuilt: Vec<f64>,
        residual: Vec<f64>,
        /// That component, scaled to between −1 and 1, and how much of it was added.
        pattern: Vec<f64>,
        weight: f64,
        walked: Vec<f64>,
    },
    /// The score is ln(`level` / `total`). The row passes if `total` reaches `needed`.
    Votes { votes: Vec<Vote>, total: f64, level: f64, needed: f64, voters: usize },
    /// The score is 2 to the power of −(the last of `means`) / `ordinary`.
    Cuts {
        /// Of the tree in focus: its cuts, how many of them each companion stays with the row for,
        /// and what is added for the training rows that the tree leaves with it.
        cuts: usize,
        stays: Vec<usize>,
        added: f64,
        /// Each tree's path length, and their mean so far.
        lengths: Vec<f64>,
        means: Vec<f64>,
        ordinary: f64,
    },
    /// The score is the mean of `own` / each neighbour's `sparsity`.
    Densities { neighbours: Vec<Reach>, own: f64 },
    /// The score is the sum of weight × distance.
    Distances { neighbours: Vec<Neighbour> },
    /// The squared score is `gap`² + `penalty`. The gap is from the row to the weighted neighbours.
    Blend { neighbours: Vec<Neighbour>, gap: f64, penalty: f64 },
    /// The score is the least of `own` and each neighbour's `reach`.
    Reaches { neighbours: Vec<Reach>, own: f64 },
    /// The score is the first cell's: (how far `value` lies outside `middle`) / `spread`.
    Cells { cells: Vec<CellScore> },
    /// The score is the sum of `terms`, or its square root, less `offset`.
    Terms { terms: Vec<f64>, is_rooted: bool, offset: f64 },
    /// The detector gives no parts.
    Whole,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Vote {
    pub row: usize,
    pub weight: f64,
    pub likeness: f64,
    /// Weight × likeness, and the sum of these so far.
    pub vote: f64,
    pub running: f64,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Neighbour {
    pub row: usize,
    pub distance: f64,
    pub weight: f64,
    /// Which bent copy of the row it is, in a model of a few images. 0 is the row itself.
    pub copy: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reach {
    pub row: usize,
    pub distance: f64,
    /// The distance to its own last neighbour.
    pub radius: f64,
    /// The larger of those two.
    pub reach: f64,
    /// For LOF, its own mean reach.
    pub sparsity: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CellScore {
    pub column: usize,
    pub value: f64,
    /// The mean twice, or the quartiles.
    pub middle: [f64; 2],
    pub spread: f64,
    pub score: f64,
}

/// How many votes and cells an account lists.
pub(super) const LISTED: usize = 8;

impl Account {
    pub(super) fn of_squares(
        offsets: impl Iterator<Item = f64>,
        is_rooted: bool,
        offset: f64,
    ) -> Self {
        Self::Terms { terms: offsets.map(|one| one * one).collect(), is_rooted, offset }
    }

    pub(super) fn of_cells(cells: Vec<CellScore>) -> Self {
        let scores: Vec<f64> = cells.iter().map(|cell| cell.score).collect();
        let worst = crate::numeric::stats::descending_order(&scores).into_iter().take(LISTED);
        Self::Cells { cells: worst.map(|at| cells[at].clone()).collect() }
    }

    /// Turns the detector's row numbers into `numbers[row]`.
    pub(crate) fn renumber(&mut self, numbers: &[usize]) {
        let renumber = |row: &mut usize| *row = numbers[*row];
        match self {
            Self::Votes { votes, .. } => votes.iter_mut().for_each(|one| renumber(&mut one.row)),
            Self::Densities { neighbours, .. } | Self::Reaches { neighbours, .. } => {
                neighbours.iter_mut().for_each(|one| renumber(&mut one.row));
            }
            Self::Distances { neighbours } | Self::Blend { neighbours, .. } => {
                neighbours.iter_mut().for_each(|one| renumber(&mut one.row));
            }
            _ => {}
        }
    }
}
