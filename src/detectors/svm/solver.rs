//! Solves the problem that both formulations reduce to:
//!
//! ```text
//! minimise  −½ αᵀDα + pᵀα   subject to  0 ≤ αᵢ ≤ 1  and  Σ αᵢ = total
//! ```
//!
//! Most rows end at a bound, so the problem is shrunk to those near the boundary. After each solve,
//! one batched pass checks every row, and any that breaks the optimality conditions is brought in.
//! It stops on libsvm's test, taken over all rows.

use super::smo::{Extremes, Smo};
use super::space::{Geometry, Space};
use crate::error::Result;
use crate::numeric::gaussians::Sum;
use crate::numeric::rows::{Matrix, each_row, slice_rows};
use crate::numeric::stats::{descending_order, indices_where, order, pick};
use crate::numeric::vector::dot;
use crate::progress::Progress;

const MAX_ROUNDS: usize = 200;
/// Rows kept active beyond those that must be.
const MARGIN_ROWS: usize = 200;

pub struct Problem<'a> {
    pub geometry: Geometry,
    /// Centred on their mean.
    pub points: &'a Matrix,
    pub linear_term: Vec<f64>,
    pub total: f64,
    pub tolerance: f64,
}

pub struct Solution {
    pub alpha: Vec<f64>,
    pub converged: bool,
    /// Each row's closeness to the support, if one pass over all of it ended the search.
    pub closeness: Option<Vec<Sum>>,
}

impl Problem<'_> {
    /// The rows with weight, and their shares of the total.
    pub fn support(&self, weights: &[f64]) -> (Vec<usize>, Vec<f64>) {
        let rows = indices_where(weights.len(), |row| weights[row] != 0.0);
        let shares = rows.iter().map(|&row| weights[row] / self.total).collect();
        (rows, shares)
    }

    pub fn solve(&self, progress: Progress) -> Result<Solution> {
        let [starting, optimising, checking, mut rest] = progress.split([1.0, 2.0, 2.0, 3.0]);
        let (mut alpha, active) = self.start();
        let space = Space::new(self.geometry, self.points, &active);
        let mut gradient = pick(&self.linear_term, &active);
        self.add_pull(&mut gradient, &alpha, space.points(), starting)?;
        self.optimise(&space, &active, &mut alpha, gradient, optimising)?;

        let mut gradient = self.linear_term.clone();
        let closeness = self.add_pull(&mut gradient, &alpha, self.points, checking)?;
        for round in 0..MAX_ROUNDS {
            let extremes = Extremes::of(&alpha, &gradient);
            if extremes.gap() <= self.tolerance {
                let closeness = (round == 0).then_some(closeness);
                return Ok(Solution { alpha, converged: true, closeness });
            }
            // The number of rounds is not known, so each takes half of the progress that is left.
            let [optimising, checking, later] = rest.split([1.0, 1.0, 2.0]);
            rest = later;
            let active = unsettled(&alpha, &gradient, &extremes);
            let space = Space::new(self.geometry, self.points, &active);
            let change =
                self.optimise(&space, &active, &mut alpha, pick(&gradient, &active), optimising)?;
            self.add_pull(&mut gradient, &change, self.points, checking)?;
        }
        Ok(Solution { alpha, converged: false, closeness: None })
    }

    /// Gives the weight to the rows farthest from the mean, which is near where it usually ends,
    /// and activates the rows around the edge of that group.
    fn start(&self) -> (Vec<f64>, Vec<usize>) {
        let lengths: Vec<f64> = each_row(self.points).map(|point| dot(point, point)).collect();
        let (farthest, count) = (descending_order(&lengths), lengths.len());
        let mut alpha = vec![0.0; count];
        for (rank, &row) in farthest.iter().enumerate() {
            alpha[row] = (self.total - rank as f64).clamp(0.0, 1.0);
        }
        let edge = self.total as usize;
        let reach = (2 * edge).min(count / 8) + MARGIN_ROWS;
        (alpha, farthest[edge.saturating_sub(reach)..count.min(edge + reach)].to_vec())
    }

    fn add_pull(
        &self,
        gradient: &mut [f64],
        weights: &[f64],
        at: &Matrix,
        progress: Progress,
    ) -> Result<Vec<Sum>> {
        let (rows, shares) = self.support(weights);
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let space = Space::new(self.geometry, self.points, &rows);
        let pull = |block| space.closeness(&shares, &slice_rows(at, block));
        let closeness = progress.in_blocks(at.nrows(), 512, pull)?;
        for (gradient, sum) in gradient.iter_mut().zip(&closeness) {
            *gradient += self.total * sum.factor * sum.exponent.exp();
        }
        Ok(closeness)
    }

    /// Returns how each row's weight changed.
    fn optimise(
        &self,
        space: &Space,
        active: &[usize],
        alpha: &mut [f64],
        gradient: Vec<f64>,
        progress: Progress,
    ) -> Result<Vec<f64>> {
        let mut smo = Smo::new(space, pick(alpha, active), gradient);
        // Slightly tighter than the full test, which sees the same sums with other rounding.
        smo.run(0.8 * self.tolerance, 10 * active.len() + 10_000, progress)?;
        let mut change = vec![0.0; alpha.len()];
        for (&row, &weight) in active.iter().zip(&smo.alpha) {
            change[row] = weight - alpha[row];
            alpha[row] = weight;
        }
        Ok(change)
    }
}

/// The rows between their bounds, those on the wrong side of the boundary, and as many again of the
/// nearest others.
fn unsettled(alpha: &[f64], gradient: &[f64], extremes: &Extremes) -> Vec<usize> {
    let free = alpha.iter().zip(gradient).find(|&(&alpha, _)| alpha > 0.0 && alpha < 1.0);
    let boundary =
        free.map_or((extremes.lowest + extremes.highest) / 2.0, |(_, &gradient)| gradient);
    let margin = |(&alpha, &gradient): (&f64, &f64)| match alpha {
        0.0 => gradient - boundary,
        1.0 => boundary - gradient,
        _ => f64::NEG_INFINITY,
    };
    let margins: Vec<f64> = alpha.iter().zip(gradient).map(margin).collect();
    let mut rows = order(&margins);
    rows.truncate(2 * margins.iter().filter(|&&margin| margin <= 0.0).count() + MARGIN_ROWS);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::row, testing, vector::squared_distance};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn solutions_meet_the_optimality_conditions(
            count in 20usize..700, columns in 1usize..6, scale in 0.2..6.0f64, nu in 0.05..1.0f64, linear: bool, seed: u32,
        ) {
            let points = testing::uniform(count, columns, seed) * scale;
            let geometry = if linear { Geometry::Linear } else { Geometry::Rbf { precise: false } };
            let total = nu * count as f64;
            let problem = Problem { geometry, points: &points, linear_term: vec![0.0; count], total, tolerance: 1e-3 };
            let Solution { alpha, converged, .. } = problem.solve(crate::progress::SILENT).unwrap();
            assert!(converged && (alpha.iter().sum::<f64>() - total).abs() < 1e-9);
            assert!(alpha.iter().all(|alpha| (0.0..=1.0).contains(alpha)));
            let distance = |i, j| {
                let squared = squared_distance(row(&points, i), row(&points, j));
                if linear { squared / 2.0 } else { 1.0 - (-squared).exp() }
            };
            let gradient: Vec<f64> = (0..count).map(|i| (0..count).map(|j| -alpha[j] * distance(i, j)).sum()).collect();
            assert!(Extremes::of(&alpha, &gradient).gap() < 1.2e-3);
        }
    }
}
