//! A detector's view of the plane: its score everywhere, and its ranking of the points.

use crate::error::Result;
use crate::numeric::rows::{Matrix, matrix};
use crate::numeric::stats::{indices_where, interleave, rank_shares, sorted};
use crate::options::Options;
use crate::pipeline::{Model, Plan};
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PointRanks {
    /// 1 for the oddest point. Equal scores share a rank.
    pub ranks: Vec<usize>,
    pub flags: Vec<bool>,
}

/// Values at the centres of a square grid's cells, row by row from the top.
pub struct Field {
    /// The score less the threshold, so the boundary is where this is 0.
    pub excess: Vec<f64>,
    /// The score's rank among the cells, from 0 to 1, which shades every detector alike.
    pub shade: Vec<f64>,
}

/// Fits on the points that are not `unseen`, and ranks them all.
pub fn fit_points(
    points: &Matrix,
    unseen: &[bool],
    options: &Options,
    progress: Progress,
) -> Result<(Model, PointRanks)> {
    let rows = crate::Rows::from(points.clone());
    let trained = indices_where(unseen.len(), |point| !unseen[point]);
    let others = indices_where(unseen.len(), |point| unseen[point]);
    let model = Model::fit(&Dataset::new(rows.select(&trained)), &Plan::new(options)?, progress)?;
    let scores =
        interleave([(&trained, model.scores()), (&others, &model.score(rows.select(&others))?)]);
    let ascending = sorted(&scores);
    let rank = |score: &f64| scores.len() + 1 - ascending.partition_point(|other| other <= score);
    let ranks =
        PointRanks { ranks: scores.iter().map(rank).collect(), flags: model.flags_for(&scores) };
    Ok((model, ranks))
}

pub fn field(
    model: &Model,
    [[left, right], [bottom, top]]: [[f64; 2]; 2],
    side: usize,
    progress: Progress,
) -> Result<Field> {
    let along =
        |from: f64, to: f64, step: usize| from + (to - from) * (step as f64 + 0.5) / side as f64;
    let centre = |cell: usize| [along(left, right, cell % side), along(top, bottom, cell / side)];
    let scores = model.scorer().score(
        &matrix(side * side, 2, (0..side * side).flat_map(centre).collect()).into(),
        progress,
    )?;
    Ok(Field {
        shade: rank_shares(&scores),
        excess: scores.iter().map(|score| score - model.threshold).collect(),
    })
}
