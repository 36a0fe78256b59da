//! A detector's working for one row, as shapes and figures that a view can draw without knowing
//! which detector made them.

use crate::numeric::rows::Matrix;
use crate::numeric::stats::sort_indices;
use crate::transform::Scaler;
use serde::Serialize;

pub(crate) struct Query {
    /// One row, as the detector sees it.
    pub row: Matrix,
    pub in_training: bool,
    pub threshold: f64,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Working {
    /// Training rows with a special part.
    pub roles: Vec<Role>,
    /// The training rows that the row was compared with.
    pub neighbours: Vec<usize>,
    pub ball: Option<Ball>,
    /// Spheres about the row and its neighbours, by what their radius is.
    pub rings: Vec<(&'static str, Ball)>,
    /// The splits that lead to the row in one tree, in order.
    pub splits: Vec<Split>,
    /// For each column, the interval in which values pass.
    pub fences: Vec<[f64; 2]>,
    pub figures: Vec<(&'static str, f64)>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Role {
    pub name: &'static str,
    pub rows: Vec<usize>,
}

/// A sphere has a radius for each column, because undoing a scaling stretches it.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Ball {
    pub centre: Vec<f64>,
    pub radii: Vec<f64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Split {
    pub column: usize,
    pub at: f64,
    /// Whether the row lies above the split.
    pub above: bool,
}

impl Ball {
    pub(super) fn new(centre: &[f64], radius: f64) -> Self {
        Self { centre: centre.to_vec(), radii: vec![radius; centre.len()] }
    }
}

impl Working {
    /// Turns the detector's row numbers into `numbers[row]`.
    pub(crate) fn renumber(&mut self, numbers: &[usize]) {
        self.neighbours.iter_mut().for_each(|row| *row = numbers[*row]);
        for Role { rows, .. } in &mut self.roles {
            rows.iter_mut().for_each(|row| *row = numbers[*row]);
            sort_indices(rows);
        }
    }

    /// Moves the shapes back into the columns' own units.
    pub(crate) fn unscale(&mut self, scaler: &Scaler) {
        let rings = self.rings.iter_mut().map(|(_, ring)| ring);
        for Ball { centre, radii } in self.ball.iter_mut().chain(rings) {
            for (column, (centre, radius)) in centre.iter_mut().zip(radii).enumerate() {
                *centre = scaler.restore(column, *centre);
                *radius *= scaler.deviation[column];
            }
        }
        for split in &mut self.splits {
            split.at = scaler.restore(split.column, split.at);
        }
        for (column, fence) in self.fences.iter_mut().enumerate() {
            *fence = fence.map(|end| scaler.restore(column, end));
        }
    }
}
