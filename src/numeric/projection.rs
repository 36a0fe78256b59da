//! Centres rows and projects them onto fixed axes.

use super::narrow::Narrow;
use super::panels::{BLOCK_ROWS, Panels};
use super::rows::{Matrix, Rows, blocks, cells, each_row, matrix, row, select};
use super::stats::indices_where;
use super::vector::dot;
use bytemuck::cast;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;
use wide::{f64x2, u8x16};

/// Axes that one pass over a row's ink serves.
const GROUP: usize = 10;
type Group = [f64x2; GROUP / 2];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Projection {
    pub mean: Vec<f64>,
    /// One axis a row.
    #[serde(with = "super::stored")]
    pub axes: Matrix,
    #[serde(skip)]
    dense: OnceLock<Panels<f64>>,
    #[serde(skip)]
    sparse: OnceLock<Sparse>,
    #[serde(skip)]
    narrow: OnceLock<Option<Narrow>>,
}

/// The axes laid out for bytes, where most cells are zero and can be skipped.
#[derive(Debug, Clone)]
struct Sparse {
    weights: Vec<Group>,
    projected_mean: Vec<f64>,
}

impl PartialEq for Projection {
    fn eq(&self, other: &Self) -> bool {
        self.mean == other.mean && self.axes == other.axes
    }
}

impl Projection {
    pub fn new(mean: Vec<f64>, axes: Matrix) -> Self {
        Self {
            mean,
            axes,
            dense: OnceLock::new(),
            sparse: OnceLock::new(),
            narrow: OnceLock::new(),
        }
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.mean.len() == columns && self.axes.ncols() == columns
    }

    pub fn apply(&self, rows: &Rows) -> Matrix {
        let mut out = Vec::with_capacity(rows.count() * self.axes.nrows());
        match rows {
            _ if self.axes.is_empty() => {}
            Rows::Floats(values) => self.apply_dense(cells(values), &mut out),
            Rows::Bytes { values, unit } => self.apply_sparse(cells(values), *unit, &mut out),
        }
        matrix(rows.count(), self.axes.nrows(), out)
    }

    /// The length of each projected row.
    pub fn lengths(&self, rows: &Matrix) -> Vec<f64> {
        let precisely = |rows| {
            Rows::Floats(self.apply(&Rows::Floats(rows))).map_rows(|row| dot(row, row).sqrt())
        };
        let Some(narrow) = self.narrow.get_or_init(|| Narrow::of(&self.axes)) else {
            return precisely(rows.clone());
        };
        let mut lengths = narrow.lengths(&self.mean, cells(rows));
        let unsure = indices_where(lengths.len(), |row| lengths[row].is_nan());
        if !unsure.is_empty() {
            let found = precisely(select(rows, &unsure));
            unsure.into_iter().zip(found).for_each(|(row, length)| lengths[row] = length);
        }
        lengths
    }

    fn apply_dense(&self, values: &[f64], out: &mut Vec<f64>) {
        let ((count, width), axes) = (self.axes.dim(), cells(&self.axes));
        let panels =
            (self.dense).get_or_init(|| Panels::new(count, width, |j, k| axes[j * width + k]));
        let mut products = Vec::new();
        for block in values.chunks(BLOCK_ROWS * width) {
            let (rows, centred) = (block.len() / width, |i, k| block[i * width + k] - self.mean[k]);
            panels.multiply(rows, centred, &mut products);
            for products in products.chunks(panels.stride()).take(rows) {
                out.extend_from_slice(&products[..count]);
            }
        }
    }

    /// A block of rows meets one group of axes at a time, which keeps the group in the nearest cache.
    fn apply_sparse(&self, values: &[u8], unit: f64, out: &mut Vec<f64>) {
        let ((count, width), sparse) =
            (self.axes.dim(), self.sparse.get_or_init(|| self.sparse_layout()));
        let mut inks = vec![Vec::new(); BLOCK_ROWS.min(values.len() / width)];
        for block in values.chunks(BLOCK_ROWS * width) {
            block.chunks(width).zip(&mut inks).for_each(|(row, ink)| find_ink(row, ink));
            let start = out.len();
            out.resize(start + block.len() / width * count, 0.0);
            for (axes, weights) in blocks(count, GROUP).zip(sparse.weights.chunks_exact(width)) {
                for (row, ink) in out[start..].chunks_exact_mut(count).zip(&inks) {
                    let means = &sparse.projected_mean[axes.clone()];
                    weigh(ink, weights, unit, means, &mut row[axes.clone()]);
                }
            }
        }
    }

    fn sparse_layout(&self) -> Sparse {
        let (count, width) = self.axes.dim();
        let mut weights = vec![Group::default(); count.div_ceil(GROUP) * width];
        let flat: &mut [f64] = bytemuck::cast_slice_mut(&mut weights);
        for axis in 0..count {
            for (column, &weight) in row(&self.axes, axis).iter().enumerate() {
                flat[(axis / GROUP * width + column) * GROUP + axis % GROUP] = weight;
            }
        }
        Sparse {
            weights,
            projected_mean: each_row(&self.axes).map(|axis| dot(axis, &self.mean)).collect(),
        }
    }
}

/// The columns that are not zero, with their values.
#[inline(never)]
fn find_ink(row: &[u8], ink: &mut Vec<(usize, f64)>) {
    ink.clear();
    for (index, chunk) in row.chunks(64).enumerate() {
        let mut padded = [0; 64];
        let chunk = chunk.try_into().unwrap_or_else(|_| {
            padded[..chunk.len()].copy_from_slice(chunk);
            &padded
        });
        let blank =
            |bits, lanes: &u8x16| bits << 16 | u64::from(lanes.simd_eq(u8x16::ZERO).to_bitmask());
        let mut inked: u64 = !cast::<[u8; 64], [u8x16; 4]>(*chunk).iter().rev().fold(0, blank);
        ink.extend((0..inked.count_ones()).map(|_| {
            let place = inked.trailing_zeros() as usize % 64;
            inked &= inked - 1;
            (64 * index + place, f64::from(chunk[place]))
        }));
    }
}

#[inline(never)]
fn weigh(ink: &[(usize, f64)], weights: &[Group], unit: f64, means: &[f64], out: &mut [f64]) {
    let mut sums = Group::default();
    for &(column, value) in ink {
        for (sum, &weight) in sums.iter_mut().zip(&weights[column]) {
            *sum += f64x2::splat(value) * weight;
        }
    }
    for ((cell, sum), mean) in out.iter_mut().zip(cast::<_, [f64; GROUP]>(sums)).zip(means) {
        *cell = sum * unit - mean;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn both_layouts_match_ndarray(rows in 1usize..50, width in 1usize..150, count in 1usize..25, seed: u32) {
            let bytes = Rows::from(testing::uniform(rows, width, seed).mapv(|v| (v * 255.0) as u8));
            let (mean, axes) = (testing::uniform(1, width, 1), testing::uniform(count, width, !seed));
            let expected = (&bytes.floats() - &mean).dot(&axes.t());
            let projection = Projection::new(cells(&mean).to_vec(), axes);
            for rows in [Rows::Floats(bytes.floats()), bytes] {
                assert!((&projection.apply(&rows) - &expected).iter().all(|error| error.abs() < 1e-9));
            }
        }
    }
}
