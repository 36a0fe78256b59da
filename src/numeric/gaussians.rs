//! Unit Gaussians `exp(−|x − c|²)` around fixed centres: the RBF kernel once rows are centred and
//! multiplied by √gamma.
//!
//! The fast path expands the square into f32 dot products, which puts an absolute error of a few
//! `|x|² × 2⁻²³` into the exponent. Rows beyond [`FAST_LIMIT`], where that would pass about 3e-5,
//! use it only to find the centres that matter, and take those differences in f64.

use super::exponential::exponentiate;
use super::panels::{BLOCK_ROWS, Panels};
use super::rows::{Matrix, blocks, cells, each_row, row};
use super::stats::range;
use super::vector::{dot, squared_distance};
use bytemuck::cast;
use serde::{Deserialize, Serialize};
use wide::{f32x4, f32x16};

const FAST_LIMIT: f64 = 64.0;
/// Centres are clamped to this so that f32 squares stay finite. They count for nothing that far out.
const FARTHEST: f64 = 1e15;
/// A term this far below the largest exponent adds less than 1e-9 of it.
const NEGLIGIBLE: f64 = 21.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Centres", into = "Centres")]
pub struct Gaussians {
    pub centres: Matrix,
    precise: bool,
    doubled: Panels<f32>,
    /// `|c|²`, infinite for the padding.
    norms: Vec<f32>,
    fast_limit: f64,
    any_near: bool,
}

/// What is saved. The rest is laid out again on loading.
#[derive(Serialize, Deserialize)]
struct Centres(#[serde(with = "super::stored")] Matrix, bool);

impl From<Centres> for Gaussians {
    fn from(Centres(centres, precise): Centres) -> Self {
        Self::new(centres, precise)
    }
}

impl From<Gaussians> for Centres {
    fn from(gaussians: Gaussians) -> Self {
        Self(gaussians.centres, gaussians.precise)
    }
}

/// `factor × exp(exponent)`, kept apart so that distant rows do not all underflow to zero.
#[derive(Clone, Copy)]
pub struct Sum {
    pub exponent: f64,
    pub factor: f64,
}

impl Gaussians {
    /// `precise` turns the fast path off, for kernels so wide that f32 would round them to 1.
    pub fn new(centres: Matrix, precise: bool) -> Self {
        let ((count, width), values) = (centres.dim(), cells(&centres));
        let doubled = Panels::new(count, width, |j, k| {
            2.0 * values[j * width + k].clamp(-FARTHEST, FARTHEST) as f32
        });
        let mut norms: Vec<f32> = each_row(&centres).map(|c| dot(c, c) as f32).collect();
        norms.resize(doubled.stride(), f32::INFINITY);
        let any_near = norms.iter().any(|&norm| f64::from(norm) < FARTHEST);
        Self {
            centres,
            precise,
            doubled,
            norms,
            fast_limit: if precise || !any_near { -1.0 } else { FAST_LIMIT },
            any_near,
        }
    }

    /// Exact exponents for the centres whose rough ones, `rough − |point|²`, come near the `peak`.
    fn refine(&self, point: &[f64], rough: &[f32], peak: f32) -> Vec<(usize, f64)> {
        let (norm, peak) = (dot(point, point), f64::from(peak));
        let error = (point.len() + 4) as f64 * 1e-6 * (norm + peak.abs());
        let trusted = self.any_near && norm < FARTHEST;
        let cut = (peak - NEGLIGIBLE - error) as f32;
        let near = (0..self.centres.nrows()).filter(|&centre| !trusted || rough[centre] >= cut);
        let exponent =
            |centre| (-squared_distance(row(&self.centres, centre), point)).max(f64::MIN);
        near.map(|centre| (centre, exponent(centre))).collect()
    }

    /// For each of the centres `indices`, one minus its kernel value with every centre.
    pub fn complements(&self, indices: &[usize]) -> Vec<Vec<f32>> {
        let mut products = Vec::new();
        let element = |i: usize, k: usize| row(&self.centres, indices[i])[k] as f32;
        self.doubled.multiply(indices.len(), element, &mut products);
        let complement = |(&index, products): (&usize, &mut [f32])| {
            let peak = subtract_norms(products, &self.norms);
            if f64::from(self.norms[index]) > self.fast_limit {
                let mut complements = vec![1.0; self.centres.nrows()];
                for (centre, exponent) in self.refine(row(&self.centres, index), products, peak) {
                    complements[centre] = -exponent.exp_m1() as f32;
                }
                return complements;
            }
            exponentiate(products, self.norms[index]);
            products[..self.centres.nrows()].iter().map(|kernel| 1.0 - kernel).collect()
        };
        indices.iter().zip(products.chunks_mut(self.norms.len())).map(complement).collect()
    }

    /// `Σ weight × kernel` for each point.
    pub fn sums(&self, weights: &[f64], points: &Matrix) -> Vec<Sum> {
        let mut narrow: Vec<f32> = weights.iter().map(|&weight| weight as f32).collect();
        narrow.resize(self.norms.len(), 0.0);
        let (width, values) = (points.ncols(), cells(points));
        let (mut sums, mut products) = (Vec::with_capacity(points.nrows()), Vec::new());
        for block in blocks(points.nrows(), BLOCK_ROWS) {
            let element = |i: usize, k: usize| values[(block.start + i) * width + k] as f32;
            self.doubled.multiply(block.len(), element, &mut products);
            for (index, products) in block.zip(products.chunks_mut(narrow.len())) {
                let point = row(points, index);
                let norm = dot(point, point);
                let peak = subtract_norms(products, &self.norms);
                if norm > self.fast_limit {
                    sums.push(precise_sum(weights, &self.refine(point, products, peak)));
                    continue;
                }
                exponentiate(products, peak);
                sums.push(Sum {
                    exponent: f64::from(peak) - norm,
                    factor: weighted_sum(products, &narrow),
                });
            }
        }
        sums
    }
}

fn precise_sum(weights: &[f64], exponents: &[(usize, f64)]) -> Sum {
    let [_, peak] = range(exponents.iter().map(|&(_, exponent)| exponent));
    let terms =
        exponents.iter().map(|&(centre, exponent)| weights[centre] * (exponent - peak).exp());
    Sum { exponent: peak, factor: terms.sum() }
}

/// Returns the largest difference.
#[inline(never)]
fn subtract_norms(products: &mut [f32], norms: &[f32]) -> f32 {
    let mut peak = f32x16::splat(f32::NEG_INFINITY);
    for (product, norm) in products.as_chunks_mut().0.iter_mut().zip(norms.as_chunks().0) {
        let difference = f32x16::from_array(*product) - f32x16::from_array(*norm);
        peak = peak.fast_max(difference);
        *product = difference.to_array();
    }
    let [a, b, c, d]: [f32x4; 4] = cast(peak);
    a.fast_max(b).fast_max(c.fast_max(d)).to_array().into_iter().fold(f32::MIN, f32::max)
}

/// Short runs are summed in f32 and the runs in f64, so the error does not grow with the length.
#[inline(never)]
fn weighted_sum(values: &[f32], weights: &[f32]) -> f64 {
    #[inline(always)]
    fn run(values: &[f32], weights: &[f32]) -> f64 {
        let mut sum = f32x4::ZERO;
        for (value, weight) in values.as_chunks().0.iter().zip(weights.as_chunks().0) {
            let terms = f32x16::from_array(*value) * f32x16::from_array(*weight);
            sum = cast::<_, [f32x4; 4]>(terms).into_iter().fold(sum, |sum, terms| sum + terms);
        }
        f64::from(sum.reduce_add())
    }
    let ((runs, rest), (run_weights, rest_weights)) =
        (values.as_chunks::<64>(), weights.as_chunks::<64>());
    runs.iter().zip(run_weights).map(|(values, weights)| run(values, weights)).sum::<f64>()
        + run(rest, rest_weights)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn kernels_stay_within_the_stated_error(count in 1usize..90, width in 1usize..20, scale in 0.01..7.0f64, seed: u32) {
            let centres = testing::uniform(count, width, seed) * scale;
            let points = testing::uniform(9, width, !seed) * scale;
            let gaussians = Gaussians::new(centres.clone(), false);
            let kernel = |point, centre| (-squared_distance(point, centre)).exp();
            for (sum, point) in gaussians.sums(&vec![1.0; count], &points).iter().zip(each_row(&points)) {
                let expected: f64 = each_row(&centres).map(|centre| kernel(point, centre)).sum();
                assert!((sum.exponent + sum.factor.ln() - expected.ln()).abs() < 3e-5);
            }
            for (&complement, centre) in gaussians.complements(&[0])[0].iter().zip(each_row(&centres)) {
                assert!((1.0 - f64::from(complement) - kernel(row(&centres, 0), centre)).abs() < 3e-5);
            }
        }
    }
}
