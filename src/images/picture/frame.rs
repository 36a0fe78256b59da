//! Frames inked pixels as the pad frames strokes, and widens a line that is thinner than its pen.

use super::marks::Pixel;
use super::plane::Plane;
use crate::images::raster::{BOX, CENTRE, PEN_WIDTH};
use crate::images::{PIXELS, SIDE};
use crate::numeric::stats::range;

/// Samples along each side of one of the image's pixels.
const FINE: usize = 4;

pub fn framed(pixels: &[Pixel]) -> [u8; PIXELS] {
    let along = |axis: usize| pixels.iter().map(move |pixel| f64::from(pixel.place[axis]));
    let bounds = [0, 1].map(|axis| range(along(axis)));
    let longest = (bounds[0][1] - bounds[0][0]).max(bounds[1][1] - bounds[1][0]) + 1.0;
    // A line's width is twice its area over its outline, which counting sides overstates by 4 / π.
    let outline = pixels.iter().map(|pixel| f64::from(pixel.edges)).sum::<f64>()
        * std::f64::consts::FRAC_PI_4;
    let width = (2.0 * pixels.len() as f64 / outline).min(longest / 2.0);
    let scale = ((BOX - PEN_WIDTH) / (longest - width)).min(BOX / longest);
    let widening = (BOX - scale * longest) / 2.0;
    let offsets = [0, 1].map(|axis| {
        let centre = along(axis).sum::<f64>() / pixels.len() as f64;
        let [low, high] = bounds[axis].map(|end| scale * end);
        let room = widening + scale / 2.0;
        (CENTRE + 0.5 - scale * centre).max(room - low).min(SIDE as f64 - room - high)
    });

    let side = SIDE * FINE;
    let mut fine = Plane { width: side, height: side, values: vec![0.0; side * side] };
    for pixel in pixels {
        let [x, y] = [0, 1]
            .map(|axis| FINE as f64 * (scale * f64::from(pixel.place[axis]) + offsets[axis]) - 0.5);
        // A disc of this radius covers the whole of an inner pixel.
        let radius =
            FINE as f64 * if pixel.edges > 0 { widening + 0.5 * scale } else { 0.71 * scale };
        let span =
            |at: f64| (at - radius).ceil() as usize..((at + radius + 1.0) as usize).min(side);
        for row in span(y) {
            for column in span(x) {
                if (column as f64 - x).powi(2) + (row as f64 - y).powi(2) <= radius * radius {
                    fine.values[row * side + column] = 1.0;
                }
            }
        }
    }
    let image = fine.shrunk(SIDE, SIDE);
    std::array::from_fn(|pixel| (255.0 * image.values[pixel]).round() as u8)
}
