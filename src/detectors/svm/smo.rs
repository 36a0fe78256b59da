//! Sequential minimal optimisation on the active rows, with the second-order choice of pairs from
//! Fan, Chen and Lin (2005).

use super::cache::RowCache;
use super::space::Space;
use crate::error::Result;
use crate::progress::Progress;
use std::rc::Rc;

/// Kernel rows computed together, which costs little more than one.
const BATCH: usize = 4;
const STEPS_A_REPORT: usize = 64;

pub struct Smo<'a> {
    space: &'a Space,
    cache: RowCache,
    pub alpha: Vec<f64>,
    gradient: Vec<f64>,
}

/// The lowest gradient among rows that can gain weight, and the highest among those that can lose
/// it. At the optimum the first is not below the second.
pub struct Extremes {
    pub gainer: usize,
    pub lowest: f64,
    pub highest: f64,
}

impl Extremes {
    #[inline(never)]
    pub fn of(alpha: &[f64], gradient: &[f64]) -> Self {
        let (mut gainer, mut lowest, mut highest) = (0, f64::INFINITY, f64::NEG_INFINITY);
        for (index, (&alpha, &gradient)) in alpha.iter().zip(gradient).enumerate() {
            if (gradient < lowest) & (alpha < 1.0) {
                (gainer, lowest) = (index, gradient);
            }
            if (gradient > highest) & (alpha > 0.0) {
                highest = gradient;
            }
        }
        Self { gainer, lowest, highest }
    }

    pub fn gap(&self) -> f64 {
        self.highest - self.lowest
    }
}

impl<'a> Smo<'a> {
    pub fn new(space: &'a Space, alpha: Vec<f64>, gradient: Vec<f64>) -> Self {
        Self { space, cache: RowCache::new(alpha.len()), alpha, gradient }
    }

    /// Moves weight between pairs until the gap is within `tolerance` or `steps` are used up.
    pub fn run(&mut self, tolerance: f64, steps: usize, progress: Progress) -> Result<()> {
        let first_gap = Extremes::of(&self.alpha, &self.gradient).gap();
        for taken in 1..=steps {
            let extremes = Extremes::of(&self.alpha, &self.gradient);
            if extremes.gap() <= tolerance {
                break;
            }
            if taken % STEPS_A_REPORT == 0 {
                // The gap shrinks by about the same factor in each step.
                progress.reach((first_gap / extremes.gap()).ln() / (first_gap / tolerance).ln())?;
            }
            let gainer = extremes.gainer;
            let gainer_row = self.row(gainer, true);
            let floor = (tolerance * 1e-9) as f32;
            let loser = self.best_loser(extremes.lowest, &gainer_row, floor);
            let loser_row = self.row(loser, false);
            let curvature = 2.0 * f64::from(gainer_row[loser].max(floor));
            let ideal = (self.gradient[loser] - extremes.lowest) / curvature;
            let room = 1.0 - self.alpha[gainer];
            let step = ideal.min(room).min(self.alpha[loser]);
            self.alpha[gainer] = if step == room { 1.0 } else { self.alpha[gainer] + step };
            self.alpha[loser] -= step;
            update_gradient(&mut self.gradient, step, &gainer_row, &loser_row);
        }
        Ok(())
    }

    /// The row whose pairing with the gainer lowers the objective most.
    #[inline(never)]
    fn best_loser(&self, lowest: f64, distances: &[f32], floor: f32) -> usize {
        let (mut best, mut best_gain) = (0, 0.0);
        let rows = self.alpha.iter().zip(&self.gradient).zip(distances);
        for (index, ((&alpha, &gradient), &distance)) in rows.enumerate() {
            let signed_square = (gradient - lowest) * (gradient - lowest).abs();
            let curvature = f64::from(distance.abs() + floor);
            if (signed_square > best_gain * curvature) & (alpha > 0.0) {
                (best, best_gain) = (index, signed_square / curvature);
            }
        }
        best
    }

    /// On a miss, also fetches the rows most likely to be wanted next in the same part.
    fn row(&mut self, index: usize, gaining: bool) -> Rc<Vec<f32>> {
        if !self.cache.holds(index) {
            let (sign, stuck) = if gaining { (1.0, 1.0) } else { (-1.0, 0.0) };
            let mut batch = [(f64::INFINITY, index); BATCH];
            batch[0].0 = f64::NEG_INFINITY;
            for (other, (&alpha, &gradient)) in self.alpha.iter().zip(&self.gradient).enumerate() {
                let wanted = (sign * gradient < batch[BATCH - 1].0) & (alpha != stuck);
                if wanted && other != index && !self.cache.holds(other) {
                    let place = batch.partition_point(|(key, _)| *key <= sign * gradient);
                    batch.copy_within(place..BATCH - 1, place + 1);
                    batch[place] = (sign * gradient, other);
                }
            }
            let found = batch.iter().filter(|(key, _)| *key < f64::INFINITY);
            let indices: Vec<usize> = found.map(|&(_, index)| index).collect();
            for (&index, row) in indices.iter().zip(self.space.rows(&indices)).rev() {
                self.cache.insert(index, row);
            }
        }
        self.cache.get(index).expect("the row was inserted last")
    }
}

#[inline(never)]
fn update_gradient(gradient: &mut [f64], step: f64, gainer: &[f32], loser: &[f32]) {
    for ((gradient, &gainer), &loser) in gradient.iter_mut().zip(gainer).zip(loser) {
        *gradient += step * (f64::from(loser) - f64::from(gainer));
    }
}
