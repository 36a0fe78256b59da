//! Rounds points to 16-bit integers whose distances bound the true ones from below.
//!
//! Points are pulled into a ball and rounded. Pulling into a ball never lengthens a distance, and
//! rounding moves a point by a known amount, so the integer distance less those amounts is a true
//! lower bound.

use crate::numeric::panels::Pair;
use crate::numeric::rows::{Matrix, Rows, each_row, row, select};
use crate::numeric::stats::{column_medians, quantile, range};
use crate::numeric::vector::squared_distance;
use wide::f64x2;

/// The ball's radius in integer steps; squared distances then fit in 31 bits.
const RADIUS: f64 = 16_000.0;
/// A query that is pulled in rules few points out. If all points lie within [`RADIUS`] as they
/// are, their distances to a query this far out still fit.
const OUTER_RADIUS: f64 = 30_000.0;

#[derive(Debug, Clone)]
pub struct Rounding {
    centre: Vec<f64>,
    pub steps_per_unit: f64,
    radius: f64,
}

pub struct Rounded {
    pub pairs: Vec<Pair>,
    pub norm: i32,
    pub error: f64,
}

impl Rounding {
    /// Medians place the ball, so that one wild row does not round all others to the same point.
    pub fn around(points: &Matrix) -> Self {
        let sample: Vec<usize> = (0..points.nrows()).step_by(points.nrows().div_ceil(64)).collect();
        let centre = column_medians(&Rows::Floats(select(points, &sample)));
        let length = |point| squared_distance(point, &centre).sqrt();
        let mut lengths: Vec<f64> = each_row(points).map(length).collect();
        let longest = range(lengths.iter().copied())[1];
        let kept = longest.min(8.0 * quantile(&mut lengths, 0.9));
        let steps_per_unit = if kept > 0.0 { RADIUS / kept } else { 1.0 };
        Self { centre, steps_per_unit, radius: if kept == longest { OUTER_RADIUS } else { RADIUS } }
    }

    /// Whether most points lie so few steps from their nearest that a scan would rule little out.
    /// Among few points that costs nothing worth saving.
    pub fn would_blur(&self, points: &Matrix) -> bool {
        const FEW: usize = 256;
        const PROBES: usize = 7;
        let total = points.nrows();
        if total <= FEW {
            return false;
        }
        // Rounding moves a point by about 0.3 steps in each column.
        let steps = 20.0 * (points.ncols() as f64).sqrt();
        let blur = (steps / self.steps_per_unit).powi(2);
        let is_blurred = |probe: &usize| {
            let own = probe * total / PROBES;
            (0..2 * FEW).map(|sample| sample * total / (2 * FEW)).any(|other| {
                other != own && squared_distance(row(points, own), row(points, other)) < blur
            })
        };
        (0..PROBES).filter(is_blurred).count() > PROBES / 2
    }

    pub fn round(&self, point: &[f64]) -> Rounded {
        // Adding this rounds to an integer and leaves it in the low bits.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        let length = squared_distance(point, &self.centre).sqrt();
        let scale = self.steps_per_unit.min(self.radius / length);
        let (mut norm, mut error) = (f64x2::ZERO, f64x2::ZERO);
        let mut round = |(&values, &centre): (&[f64; 2], &[f64; 2])| {
            let exact = (f64x2::from_array(values) - f64x2::from_array(centre)) * scale;
            let shifted = exact + ROUNDER;
            let whole = shifted - ROUNDER;
            norm += whole * whole;
            error += (whole - exact) * (whole - exact);
            shifted.to_array().map(|value| value.to_bits() as i16)
        };
        let ((twos, odd), (centres, odd_centre)) = (point.as_chunks(), self.centre.as_chunks());
        let mut pairs = Vec::with_capacity(twos.len() + odd.len());
        pairs.extend(twos.iter().zip(centres).map(&mut round));
        if let ([value], [centre]) = (odd, odd_centre) {
            pairs.push(round((&[*value, 0.0], &[*centre, 0.0])));
        }
        Rounded { pairs, norm: norm.reduce_add() as i32, error: error.reduce_add().sqrt() }
    }
}
