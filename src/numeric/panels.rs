//! The one matrix product: many dot products against a fixed set of vectors.
//!
//! The fixed vectors are packed into panels four SIMD registers wide, and two rows meet a panel at
//! a time, so eight sums stay in registers. Each sum adds its terms in order, so a row's result does
//! not depend on the rows beside it.

use super::rows::blocks;
use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};
use std::fmt::Debug;
use std::ops::Range;
use wide::{f32x4, f64x2, i16x8, i32x4};

const TILE_ROWS: usize = 2;
const PANEL_REGISTERS: usize = 4;
/// Rows that share one pass over the panels; they should fit in the first-level cache.
pub const BLOCK_ROWS: usize = 32;

/// A number type with a SIMD multiply-and-add.
pub trait Element: Pod + PartialEq {
    type Sum: Pod;
    type Vector: Pod + Debug;
    type Sums: Pod;
    /// Vectors in one panel.
    const WIDTH: usize = 16 * PANEL_REGISTERS / size_of::<Self>();
    fn splat(self) -> Self::Vector;
    fn multiply_add(sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums;
}

pub trait Float: Element<Sum: Into<f64>> {
    fn from_f64(value: f64) -> Self;
}

/// Subtracts in f64, so that a large mean costs no precision.
#[inline(never)]
pub fn centre<T: Float>(row: &[f64], mean: &[f64], centred: &mut [T]) {
    for ((centred, value), mean) in centred.iter_mut().zip(row).zip(mean) {
        *centred = T::from_f64(value - mean);
    }
}

macro_rules! float_element {
    ($scalar:ty, $vector:ty) => {
        impl Float for $scalar {
            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as $scalar
            }
        }
        impl Element for $scalar {
            type Sum = $scalar;
            type Vector = $vector;
            type Sums = $vector;
            #[inline(always)]
            fn splat(self) -> $vector {
                <$vector>::splat(self)
            }
            #[inline(always)]
            fn multiply_add(sums: $vector, a: $vector, b: $vector) -> $vector {
                sums + a * b
            }
        }
    };
}
float_element!(f32, f32x4);
float_element!(f64, f64x2);

/// Two consecutive 16-bit coordinates, which one instruction multiplies and adds exactly.
pub type Pair = [i16; 2];

impl Element for Pair {
    type Sum = i32;
    type Vector = i16x8;
    type Sums = i32x4;
    #[inline(always)]
    fn splat(self) -> i16x8 {
        cast(i32x4::splat(cast(self)))
    }
    #[inline(always)]
    fn multiply_add(sums: i32x4, a: i16x8, b: i16x8) -> i32x4 {
        sums + a.dot(b)
    }
}

#[derive(Debug, Clone)]
pub struct Panels<T: Element> {
    packed: Vec<[T::Vector; PANEL_REGISTERS]>,
    /// Each panel's depth without its trailing zeros, which halves a triangular product.
    used: Vec<usize>,
    depth: usize,
}

/// Rows laid out to meet panels.
pub struct Tiles<T> {
    rows: usize,
    columns: Vec<[T; TILE_ROWS]>,
}

impl<T: Element> Panels<T> {
    /// Packs `count` vectors of `depth` elements, read from `element(vector, position)`.
    pub fn new(count: usize, depth: usize, element: impl Fn(usize, usize) -> T) -> Self {
        let mut packed = vec![Zeroable::zeroed(); count.div_ceil(T::WIDTH) * depth];
        let mut used = Vec::new();
        for (panel, vectors) in blocks(count, T::WIDTH).enumerate() {
            let elements: &mut [T] = cast_slice_mut(&mut packed[panel * depth..][..depth]);
            for (position, lanes) in elements.chunks_exact_mut(T::WIDTH).enumerate() {
                for (lane, vector) in lanes.iter_mut().zip(vectors.clone()) {
                    *lane = element(vector, position);
                }
            }
            let last = elements.iter().rposition(|&value| value != T::zeroed());
            used.push(last.map_or(0, |last| last / T::WIDTH + 1));
        }
        Self { packed, used, depth }
    }

    /// The length of a row of products: the number of vectors, padded with zero vectors.
    pub fn stride(&self) -> usize {
        self.used.len() * T::WIDTH
    }

    /// Vectors that [`Self::set_position`] or [`Self::set_vector`] will fill.
    pub fn zeroed(count: usize, depth: usize) -> Self {
        let panels = count.div_ceil(T::WIDTH);
        Self { packed: vec![Zeroable::zeroed(); panels * depth], used: vec![depth; panels], depth }
    }

    /// Sets one element of every vector. There are [`Self::stride`] `elements`.
    #[inline(never)]
    pub fn set_position(&mut self, position: usize, elements: &[T]) {
        let panels = self.packed.chunks_exact_mut(self.depth);
        for (panel, lanes) in panels.zip(elements.chunks_exact(T::WIDTH)) {
            cast_slice_mut(&mut panel[position]).copy_from_slice(lanes);
        }
    }

    #[inline(never)]
    pub fn set_vector(&mut self, vector: usize, elements: &[T]) {
        let panel = &mut self.packed[vector / T::WIDTH * self.depth..][..self.depth];
        for (lanes, &element) in panel.iter_mut().zip(elements) {
            cast_slice_mut(lanes)[vector % T::WIDTH] = element;
        }
    }

    /// Sets `out[row × stride + vector]`.
    pub fn multiply(
        &self,
        rows: usize,
        element: impl Fn(usize, usize) -> T,
        out: &mut Vec<T::Sum>,
    ) {
        let mut columns = Vec::with_capacity(rows.div_ceil(TILE_ROWS) * self.depth);
        for tile in blocks(rows, TILE_ROWS) {
            // A short tile repeats its last row.
            let rows: [usize; TILE_ROWS] =
                std::array::from_fn(|i| (tile.start + i).min(tile.end - 1));
            columns.extend((0..self.depth).map(|position| rows.map(|row| element(row, position))));
        }
        self.multiply_tiles(&Tiles { rows, columns }, 0..self.stride(), out);
    }

    /// Some of the vectors themselves as rows. They start where a panel does.
    #[inline(never)]
    pub fn tiles_of(&self, vectors: Range<usize>) -> Tiles<T> {
        let mut columns = Vec::with_capacity(vectors.len().div_ceil(TILE_ROWS) * self.depth);
        for first in vectors.clone().step_by(TILE_ROWS) {
            let panel = &self.packed[first / T::WIDTH * self.depth..][..self.depth];
            let tile = first % T::WIDTH / TILE_ROWS;
            columns.extend(panel.iter().map(|lanes| cast_slice::<_, T>(lanes).as_chunks().0[tile]));
        }
        Tiles { rows: vectors.len(), columns }
    }

    /// As [`Self::multiply`], with only some whole panels of `vectors`, whose number is then the stride.
    pub fn multiply_tiles(&self, tiles: &Tiles<T>, vectors: Range<usize>, out: &mut Vec<T::Sum>) {
        let (rows, tiles) = (tiles.rows, &tiles.columns[..]);
        let (depth, stride) = (self.depth, vectors.len());
        out.resize(rows.next_multiple_of(TILE_ROWS) * stride, Zeroable::zeroed());
        for (place, panel) in (vectors.start / T::WIDTH..vectors.end / T::WIDTH).enumerate() {
            let lanes = &self.packed[panel * depth..][..self.used[panel]];
            multiply_panel::<T>(lanes, tiles, depth, &mut out[place * T::WIDTH..], stride);
        }
    }
}

/// The `rows` × `columns` product of two matrices that share a side of `depth`, row by row.
#[inline(always)]
pub fn product(
    [rows, depth, columns]: [usize; 3],
    left: impl Fn(usize, usize) -> f32,
    right: impl Fn(usize, usize) -> f32,
) -> Vec<f32> {
    let panels = Panels::new(columns, depth, |j, k| right(k, j));
    let (mut all, mut block) = (Vec::with_capacity(rows * columns), Vec::new());
    for range in blocks(rows, BLOCK_ROWS) {
        panels.multiply(range.len(), |i, k| left(range.start + i, k), &mut block);
        block
            .chunks(panels.stride())
            .take(range.len())
            .for_each(|row| all.extend_from_slice(&row[..columns]));
    }
    all
}

// Browsers optimise a function only between calls, so hot loops stay in short calls of their own.
#[inline(never)]
fn multiply_panel<T: Element>(
    panel: &[[T::Vector; PANEL_REGISTERS]],
    tiles: &[[T; TILE_ROWS]],
    depth: usize,
    out: &mut [T::Sum],
    stride: usize,
) {
    for (index, tile) in tiles.chunks_exact(depth.max(1)).enumerate() {
        let mut sums: [[T::Sums; PANEL_REGISTERS]; TILE_ROWS] = Zeroable::zeroed();
        for (lanes, column) in panel.iter().zip(tile) {
            for (sums, element) in sums.iter_mut().zip(column) {
                let element = element.splat();
                for (sum, &lanes) in sums.iter_mut().zip(lanes) {
                    *sum = T::multiply_add(*sum, element, lanes);
                }
            }
        }
        for (row, sums) in sums.iter().enumerate() {
            out[(index * TILE_ROWS + row) * stride..][..T::WIDTH].copy_from_slice(cast_slice(sums));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn products_match_ndarray(rows in 1usize..10, count in 1usize..20, depth in 1usize..12, seed: u32) {
            let whole = |rows, seed| testing::uniform(rows, 2 * depth, seed).mapv(|v| (v * 99.0).round());
            let (a, b) = (whole(rows, seed), whole(count, !seed));
            let (mut doubles, mut singles, mut integers) = (vec![], vec![], vec![]);
            let wide = Panels::new(count, 2 * depth, |j, k| b[[j, k]]);
            wide.multiply(rows, |i, k| a[[i, k]], &mut doubles);
            let narrow = Panels::new(count, 2 * depth, |j, k| b[[j, k]] as f32);
            narrow.multiply(rows, |i, k| a[[i, k]] as f32, &mut singles);
            let pairs = Panels::new(count, depth, |j, k| [0, 1].map(|h| b[[j, 2 * k + h]] as i16));
            pairs.multiply(rows, |i, k| [0, 1].map(|h| a[[i, 2 * k + h]] as i16), &mut integers);
            for ((i, j), &expected) in a.dot(&b.t()).indexed_iter() {
                assert_eq!(doubles[i * wide.stride() + j], expected);
                assert_eq!(f64::from(singles[i * narrow.stride() + j]), expected);
                assert_eq!(f64::from(integers[i * pairs.stride() + j]), expected);
            }
        }
    }
}
