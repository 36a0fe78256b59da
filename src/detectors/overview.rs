//! What a detector makes of all its training rows at once, for a figure.

use crate::transform::Scaler;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Overview {
    /// Each row is rebuilt as its foot. An axis has a point on each side of the mean.
    Drops {
        axes: Vec<[Vec<f64>; 2]>,
        feet: Vec<Vec<f64>>,
    },
    /// The solved problem: `objective` is `fixed + price × the sum of the slacks`.
    Margin {
        is_sphere: bool,
        /// In the kernel's space: from the origin along `w`, or from the sphere's centre.
        distances: Vec<f64>,
        /// The boundary's distance: `ρ / ‖w‖`, or the radius.
        margin: f64,
        /// `½‖w‖²` and `ρ`, or the squared radius and 0. `fixed` is the first less the second.
        fixed: [f64; 2],
        slacks: Vec<f64>,
        total_slack: f64,
        price: f64,
        objective: f64,
    },
    None,
}

impl Overview {
    /// Moves the shapes back into the columns' own units.
    pub(crate) fn unscale(&mut self, scaler: &Scaler) {
        let Self::Drops { axes, feet } = self else { return };
        for point in axes.iter_mut().flatten().chain(feet) {
            for (column, value) in point.iter_mut().enumerate() {
                *value = scaler.restore(column, *value);
            }
        }
    }
}
