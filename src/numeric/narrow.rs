//! The lengths of projected rows in f32, wherever that is known to be enough.
//!
//! Rounding errs in proportion to the terms that are summed, and not to their sum. So a length is
//! kept only if little cancelled on the way to it.

use super::panels::{BLOCK_ROWS, Panels};
use super::rows::{Matrix, cells, each_row};
use std::ops::Range;
use wide::f32x4;

/// With fewer columns, f32 saves too little to be worth any error.
pub const FEWEST_COLUMNS: usize = 128;
/// How many times a squared length the squares of its terms may add up to.
pub const MOST_CANCELLED: f64 = 100.0;
/// Squares in this range leave f32 far from overflow and underflow.
pub const SAFE_SQUARES: Range<f64> = 1e-24..1e24;

#[derive(Debug, Clone)]
pub struct Narrow {
    /// Without the gains, so that units do not matter.
    axes: Panels<f32>,
    gains: Vec<f64>,
}

/// For each column, the length of its weights over all the axes.
pub fn gains(axes: &Matrix) -> Vec<f64> {
    let mut squares = vec![0.0; axes.ncols()];
    for axis in each_row(axes) {
        squares.iter_mut().zip(axis).for_each(|(square, weight)| *square += weight * weight);
    }
    squares.into_iter().map(f64::sqrt).collect()
}

pub fn rounded(weight: f64) -> f64 {
    (weight as f32).into()
}

fn squared_length(values: &[f32]) -> f64 {
    let lanes = values.as_chunks().0.iter().map(|&lanes| f32x4::from_array(lanes));
    lanes.fold(f32x4::ZERO, |sum, lanes| sum + lanes * lanes).reduce_add().into()
}

impl Narrow {
    /// A fit allows f32 by rounding its weights to it. Other models are scored as they were saved.
    pub fn of(axes: &Matrix) -> Option<Self> {
        let ((count, width), weights) = (axes.dim(), cells(axes));
        (width >= FEWEST_COLUMNS && weights.iter().all(|&weight| rounded(weight) == weight)).then(
            || {
                let gains = gains(axes);
                let axes =
                    Panels::new(count, width, |j, k| (weights[j * width + k] / gains[k]) as f32);
                Self { axes, gains }
            },
        )
    }

    /// NaN for a row that needs f64.
    pub fn lengths(&self, mean: &[f64], rows: &[f64]) -> Vec<f64> {
        let (width, padded) = (mean.len(), mean.len().next_multiple_of(4));
        let (mut terms, mut products) = (vec![0.0; BLOCK_ROWS * padded], Vec::new());
        let mut lengths = Vec::with_capacity(rows.len() / width);
        for block in rows.chunks(BLOCK_ROWS * width) {
            for (row, terms) in block.chunks(width).zip(terms.chunks_mut(padded)) {
                for (((term, value), mean), gain) in
                    terms.iter_mut().zip(row).zip(mean).zip(&self.gains)
                {
                    *term = ((value - mean) * gain) as f32;
                }
            }
            let count = block.len() / width;
            self.axes.multiply(count, |i, k| terms[i * padded + k], &mut products);
            let found = products.chunks(self.axes.stride()).zip(terms.chunks(padded));
            lengths.extend(found.take(count).map(|(products, terms)| {
                let square = squared_length(products);
                let is_sure = SAFE_SQUARES.contains(&square)
                    && squared_length(terms) <= MOST_CANCELLED * square;
                if is_sure { square.sqrt() } else { f64::NAN }
            }));
        }
        lengths
    }
}
