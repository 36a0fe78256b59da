//! Why a row is odd: make one part of it ordinary, and see how far its score falls. This works for
//! every detector, since it only asks for scores.

use crate::error::{Error, Result};
use crate::images::{PIXELS, SIDE};
use crate::numeric::rows::{Rows, each_row, matrix};
use crate::numeric::stats::{order, range};
use crate::pipeline::Model;

const PATCH_STEP: usize = 3;
const PATCH_RADIUS: f64 = 5.0;

/// How far the score of `row` falls with each of `variants`, which are rows laid end to end.
fn falls(model: &Model, row: &[f64], mut variants: Vec<f64>) -> Result<Vec<f64>> {
    variants.extend(row);
    let mut scores = model.score(matrix(variants.len() / row.len(), row.len(), variants))?;
    let own = scores.pop().unwrap_or_default();
    Ok(scores.into_iter().map(|score| (own - score).max(0.0)).collect())
}

fn check_width(expected: usize, rows: [&[f64]; 2]) -> Result<()> {
    let wrong = rows.iter().find(|row| row.len() != expected);
    wrong.map_or(Ok(()), |row| Err(Error::Width { expected, found: row.len() }))
}

fn relative_to_largest(values: Vec<f64>) -> Vec<f64> {
    let largest = range(values.iter().copied())[1].max(f64::MIN_POSITIVE);
    values.into_iter().map(|value| value / largest).collect()
}

/// Each pixel's part in the image's score, from 0 to 1. Soft patches of a `real` image are blended
/// in, so missing ink shows as well as stray ink.
pub fn heat_map(model: &Model, image: &[f64], real: &[f64]) -> Result<Vec<f64>> {
    check_width(PIXELS, [image, real])?;
    let centres = (1..SIDE).step_by(PATCH_STEP);
    let patch = |x: usize, y: usize| -> Vec<f64> {
        let change = |pixel: usize| {
            let squared = (pixel % SIDE).abs_diff(x).pow(2) + (pixel / SIDE).abs_diff(y).pow(2);
            (2.0 * (1.0 - (squared as f64).sqrt() / PATCH_RADIUS)).clamp(0.0, 1.0)
                * (real[pixel] - image[pixel])
        };
        (0..PIXELS).map(change).collect()
    };
    let patches = centres.clone().flat_map(|y| centres.clone().map(move |x| patch(x, y)));
    let changes: Vec<Vec<f64>> =
        patches.filter(|change| change.iter().any(|c| c.abs() > 16.0)).collect();
    let blended =
        changes.iter().flat_map(|change| image.iter().zip(change).map(|(v, c)| (v + c).round()));
    let mut heat = vec![0.0; PIXELS];
    for (fall, change) in falls(model, image, blended.collect())?.into_iter().zip(&changes) {
        heat.iter_mut().zip(change).for_each(|(heat, change)| *heat += fall * change.abs());
    }
    Ok(relative_to_largest(heat))
}

/// The `count` images whose pixels are closest to `image`, nearest first. For a single query, one
/// pass costs less than building an index.
pub fn nearest_images(images: &Rows, image: &[u8], count: usize) -> Vec<usize> {
    let square = |(&a, &b): (&u8, &u8)| u32::from(a.abs_diff(b)).pow(2);
    let distance = |row: &[u8]| row.iter().zip(image).map(square).sum::<u32>().into();
    let distances: Vec<f64> = each_row(&images.bytes()).map(distance).collect();
    order(&distances).into_iter().take(count).collect()
}
