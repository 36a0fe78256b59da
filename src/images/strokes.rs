//! Stroke features: where an image has edges, and which way they face.
//!
//! The image is deskewed, centred and nudged towards a usual size. Its Sobel gradient is shared
//! between the two nearest of 12 directions, and each direction is pooled with a Gaussian on a 7×7
//! grid. An eighth root keeps faint edges from being drowned by strong ones, and the result has unit
//! length. The constants were chosen on a split of the training images.

use super::{Ink, MARGIN, Posture, SHEET_SIDE, SIDE, Sheet, paint};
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
    let sheet = Sheet::new(ink);
    paint(|x, y| {
        let (x, y) = ((x - MIDDLE) * zoom[0], (y - MIDDLE) * zoom[1]);
        sheet.sample(x + posture.x + posture.slant * y, y + posture.y)
    })
}

/// Sobel's gradient along the middle one of three rows: across, down, and its strength.
#[inline(never)]
fn gradients(rows: &[[f32; SHEET_SIDE]; 3]) -> [[f32; SIDE]; 3] {
    let [mut across, mut down, mut strength] = [[0.0; SIDE]; 3];
    let smooth = |a: f32, b: f32, c: f32| a + 2.0 * b + c;
    let [above, beside, below] = rows;
    for pixel in 0..SIDE {
        let (left, x, right) = (pixel + MARGIN - 1, pixel + MARGIN, pixel + MARGIN + 1);
        let dx = smooth(above[right], beside[right], below[right])
            - smooth(above[left], beside[left], below[left]);
        let dy = smooth(below[left], below[x], below[right])
            - smooth(above[left], above[x], above[right]);
        (across[pixel], down[pixel], strength[pixel]) = (dx, dy, (dx * dx + dy * dy).sqrt());
    }
    [across, down, strength]
}

#[inline(always)]
fn add_cells(sums: &mut Cells, factor: f32, cells: &Cells) {
    sums.iter_mut().zip(cells).for_each(|(sum, cell)| *sum += factor * cell);
}

/// Pools one row's edges across. Each step has a loop of its own, so that few branches depend on
/// the ink and the processor can work on several pixels at once.
#[inline(never)]
fn pool_line(
    [dx, dy, strengths]: &[[f32; SIDE]; 3],
    pooling: &[Cells; SIDE],
) -> Option<[Cells; DIRECTIONS]> {
    let (mut edges, mut count) = ([0; SIDE + 1], 0);
    for (x, &strength) in strengths.iter().enumerate() {
        edges[count] = x;
        count += usize::from(strength > 0.0);
    }
    let edges = edges.get(..count).filter(|edges| !edges.is_empty())?;
    let mut angles = [0.0; SIDE];
    edges.iter().for_each(|&x| angles[x] = dy[x].atan2(dx[x]));
    let (mut directions, mut shares) = ([0; SIDE], [0.0; SIDE]);
    for x in 0..SIDE {
        let turn = (angles[x] / TAU + 1.0) * DIRECTIONS as f32;
        (directions[x], shares[x]) = (turn as i32 as usize, turn.fract());
    }
    let mut line = [Cells::default(); DIRECTIONS];
    for &x in edges {
        add_cells(
            &mut line[directions[x] % DIRECTIONS],
            strengths[x] * (1.0 - shares[x]),
            &pooling[x],
        );
        add_cells(
            &mut line[(directions[x] + 1) % DIRECTIONS],
            strengths[x] * shares[x],
            &pooling[x],
        );
    }
    Some(line)
}

#[inline(never)]
fn pool_gradients(ink: &Ink, pooling: &[Cells; SIDE]) -> Pooled {
    let mut pooled = [[Cells::default(); POOLS]; DIRECTIONS];
    for (rows, down) in Sheet::new(ink).0[MARGIN - 1..].array_windows().zip(pooling) {
        let Some(line) = pool_line(&gradients(rows), pooling) else {
            continue;
        };
        for (plane, line) in pooled.iter_mut().zip(&line) {
            plane.iter_mut().zip(down).for_each(|(cells, &weight)| add_cells(cells, weight, line));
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
