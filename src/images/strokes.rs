//! Stroke features: where an image has edges, and which way they face.
//!
//! The image is deskewed, centred and nudged towards a usual size. Its Sobel gradient is shared
//! between the two nearest of 12 directions, and each direction is pooled with a Gaussian on a 7×7
//! grid. An eighth root keeps faint edges from being drowned by strong ones, and the result has unit
//! length. The constants were chosen on a split of the training images.

use super::{Ink, Posture, SIDE, paint, sample};
use crate::numeric::rows::{Matrix, Rows, each_row, matrix};
use crate::numeric::vector::normalise;
use std::f32::consts::TAU;

const DIRECTIONS: usize = 12;
/// Pools along each side of the image.
const POOLS: usize = 7;
pub const FEATURES: usize = DIRECTIONS * POOLS * POOLS;
const SIGMA: f32 = 2.0;
/// The usual standard deviations of the ink, across and down, and how far towards them to resize.
const USUAL_SPREAD: [f32; 2] = [4.5, 6.0];
const RESIZING: f32 = 0.3;
/// A ruler-straight line leaves directions exactly empty, which no handwriting does, and the root
/// would magnify that. So each direction leaks a little into its neighbours, over a floor.
const LEAK: f32 = 0.015;
const FLOOR: f32 = 0.01;
const MIDDLE: f32 = (SIDE - 1) as f32 / 2.0;

/// One value for each cell along a side of the grid, padded to whole SIMD registers.
type Cells = [f32; POOLS + 1];
type Pooled = [[Cells; POOLS]; DIRECTIONS];

/// `images` hold pixels from 0 to 1.
pub fn features(images: &Rows) -> Matrix {
    let pooling: [Cells; SIDE] = std::array::from_fn(pooling_weights);
    let mut features = Vec::with_capacity(images.count() * FEATURES);
    for block in images.float_blocks() {
        for image in each_row(&block) {
            let upright = deskew(image);
            features.extend_from_slice(&compress(&pool_gradients(&upright, &pooling)));
        }
    }
    matrix(images.count(), FEATURES, features)
}

fn pooling_weights(position: usize) -> Cells {
    let spacing = (SIDE / POOLS) as f32;
    std::array::from_fn(|cell| {
        let offset = position as f32 - ((cell as f32 + 0.5) * spacing - 0.5);
        // Products of smaller weights would be denormal, and slow.
        Some((-offset * offset / (2.0 * SIGMA * SIGMA)).exp()).filter(|&w| w > 1e-12).unwrap_or(0.0)
    })
}

#[inline(never)]
fn deskew(image: &[f64]) -> Ink {
    let ink = &std::array::from_fn(|pixel| image[pixel] as f32);
    let Some(posture) = Posture::of(ink) else {
        return *ink;
    };
    let zoom = [0, 1].map(|axis| (posture.spread[axis] / USUAL_SPREAD[axis]).powf(RESIZING));
    paint(|x, y| {
        let (x, y) = ((x - MIDDLE) * zoom[0], (y - MIDDLE) * zoom[1]);
        sample(ink, x + posture.x + posture.slant * y, y + posture.y)
    })
}

#[inline(never)]
fn pool_gradients(ink: &Ink, pooling: &[Cells; SIDE]) -> Pooled {
    let mut framed = [[0.0; SIDE + 2]; SIDE + 2];
    for (framed, row) in framed[1..].iter_mut().zip(ink.as_chunks::<SIDE>().0) {
        framed[1..=SIDE].copy_from_slice(row);
    }
    let add = |sums: &mut Cells, factor: f32, cells: &Cells| {
        sums.iter_mut().zip(cells).for_each(|(sum, cell)| *sum += factor * cell);
    };
    let mut pooled = [[Cells::default(); POOLS]; DIRECTIONS];
    for (rows, down) in framed.windows(3).zip(pooling) {
        let mut line = [Cells::default(); DIRECTIONS];
        for (x, across) in pooling.iter().enumerate() {
            let column = |x: usize| rows[0][x] + 2.0 * rows[1][x] + rows[2][x];
            let row = |y: usize| rows[y][x] + 2.0 * rows[y][x + 1] + rows[y][x + 2];
            let (dx, dy) = (column(x + 2) - column(x), row(2) - row(0));
            let strength = (dx * dx + dy * dy).sqrt();
            if strength > 0.0 {
                let turn = (dy.atan2(dx) / TAU + 1.0) * DIRECTIONS as f32;
                add(&mut line[turn as usize % DIRECTIONS], strength * (1.0 - turn.fract()), across);
                add(&mut line[(turn as usize + 1) % DIRECTIONS], strength * turn.fract(), across);
            }
        }
        for (plane, line) in pooled.iter_mut().zip(&line) {
            plane.iter_mut().zip(down).for_each(|(cells, &weight)| add(cells, weight, line));
        }
    }
    pooled
}

#[inline(never)]
fn compress(pooled: &Pooled) -> [f64; FEATURES] {
    let mut sums = [0.0; FEATURES];
    for (direction, plane) in sums.as_chunks_mut::<{ POOLS * POOLS }>().0.iter_mut().enumerate() {
        let [before, own, after] =
            [DIRECTIONS - 1, 0, 1].map(|turn| &pooled[(direction + turn) % DIRECTIONS]);
        for (y, row) in plane.as_chunks_mut::<POOLS>().0.iter_mut().enumerate() {
            for (x, sum) in row.iter_mut().enumerate() {
                *sum = own[y][x] + LEAK * (before[y][x] + after[y][x]);
            }
        }
    }
    let mean = (sums.iter().sum::<f32>() / FEATURES as f32).max(f32::MIN_POSITIVE);
    let root = |value: f32| value.sqrt().sqrt().sqrt();
    sums.iter_mut().for_each(|sum| *sum = root(*sum / mean + FLOOR) - root(FLOOR));
    let mut features = sums.map(f64::from);
    normalise(&mut features);
    features
}
