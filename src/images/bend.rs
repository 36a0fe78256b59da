//! Slightly bent copies of an image, as another hand might have drawn it.

use super::{Ink, PIXELS, SIDE, Sheet, paint, to_bytes};
use crate::numeric::rows::{Rows, each_row, matrix};

/// The image itself, then nine bends, each in both directions.
pub const COPIES: usize = 19;
const MIDDLE: f32 = (SIDE - 1) as f32 / 2.0;
/// From the middle to the edge of the ink.
const REACH: f32 = 10.0;
/// The farthest that ink moves, as a share of that. Chosen on Omniglot's Latin and Balinese letters.
const STRENGTH: f32 = 0.32;

pub fn bent(image: &[u8], copy: usize) -> [u8; PIXELS] {
    let ink: Ink = std::array::from_fn(|pixel| f32::from(image[pixel]) / 255.0);
    let Some(bend) = copy.checked_sub(1) else {
        return to_bytes(&ink);
    };
    let pixels = if bend % 2 == 0 { STRENGTH * REACH } else { -STRENGTH * REACH };
    let sheet = Sheet::new(&ink);
    to_bytes(&paint(|column, row| {
        let [x, y] = [column, row].map(|place| (place - MIDDLE) / REACH);
        // A turn, two stretches, two shifts of the middle, two tapers and two bows.
        let [dx, dy] = [
            [-y, x],
            [x, 0.0],
            [0.0, y],
            [1.0 - x * x, 0.0],
            [0.0, 1.0 - y * y],
            [x * y, 0.0],
            [0.0, x * y],
            [1.0 - y * y, 0.0],
            [0.0, 1.0 - x * x],
        ][bend / 2];
        sheet.sample(column + pixels * dx, row + pixels * dy)
    }))
}

/// [`COPIES`] rows for each image.
pub fn with_copies(images: &Rows) -> Rows {
    let mut pixels = Vec::with_capacity(images.count() * COPIES * PIXELS);
    for image in each_row(&images.bytes()) {
        (0..COPIES).for_each(|copy| pixels.extend(bent(image, copy)));
    }
    matrix(images.count() * COPIES, PIXELS, pixels).into()
}
