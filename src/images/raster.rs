//! Turns pen strokes into an image framed as MNIST's are: the ink fits a 20×20 box and its centre
//! of mass is at (14, 14), whatever the size and place of the drawing.

use super::{Ink, PIXELS, Posture, SIDE, to_bytes};
use crate::error::{Error, Quantity, Result, check_limit};
use crate::numeric::rows::MAX_MAGNITUDE;
use crate::numeric::stats::range;

pub type Point = [f64; 2];

const BOX: f64 = 20.0;
const PEN_WIDTH: f64 = 2.5;
const CENTRE: f64 = SIDE as f64 / 2.0;
const MAX_POINTS: u64 = 200_000;

/// No strokes give a blank image. The y axis points down.
pub fn rasterize(strokes: &[Vec<Point>]) -> Result<[u8; PIXELS]> {
    check(strokes)?;
    let bounds = [0, 1].map(|axis| range(strokes.iter().flatten().map(|point| point[axis])));
    let extents = bounds.map(|[low, high]| high - low);
    let longest = extents[0].max(extents[1]).max(f64::MIN_POSITIVE);
    let scaled = |length: f64| length / longest * (BOX - PEN_WIDTH);
    let draw = |shift: Point| {
        let place = |point: &Point| {
            [0, 1].map(|axis| {
                scaled(point[axis] - bounds[axis][0] - extents[axis] / 2.0) + CENTRE + shift[axis]
            })
        };
        let mut ink = [0.0; PIXELS];
        for stroke in strokes {
            for (index, point) in stroke.iter().enumerate() {
                draw_segment(&mut ink, place(&stroke[index.saturating_sub(1)]), place(point));
            }
        }
        ink
    };
    let Some(mass) = Posture::of(&draw([0.0; 2])) else {
        return Ok([0; PIXELS]);
    };
    // A lopsided drawing moves only as far as keeps its line on the image.
    let shift = |axis: usize, centre: f32| {
        let room = CENTRE - scaled(extents[axis]) / 2.0;
        (CENTRE - f64::from(centre)).clamp(-room, room - 1.0)
    };
    Ok(to_bytes(&draw([shift(0, mass.x), shift(1, mass.y)])))
}

fn check(strokes: &[Vec<Point>]) -> Result<()> {
    let points = strokes.iter().map(Vec::len).sum::<usize>();
    check_limit(Quantity::Points, MAX_POINTS, points as u64)?;
    for (stroke, points) in strokes.iter().enumerate() {
        for (index, point) in points.iter().enumerate() {
            if let Some(&bad) = point.iter().find(|v| v.is_nan() || v.abs() > MAX_MAGNITUDE) {
                return Err(Error::HugePoint { stroke, point: index, value: bad });
            }
        }
    }
    Ok(())
}

pub(super) fn draw_segment(ink: &mut Ink, from: Point, to: Point) {
    let reach = PEN_WIDTH / 2.0 + 0.5;
    let span = |axis: usize| {
        let [low, high] = range([from[axis], to[axis]]);
        (low - reach).ceil() as usize..((high + reach) as usize + 1).min(SIDE)
    };
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let squared_length = (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    for y in span(1) {
        for x in span(0) {
            let (px, py) = (x as f64 - from[0], y as f64 - from[1]);
            let along = ((px * dx + py * dy) / squared_length).clamp(0.0, 1.0);
            let distance = ((px - along * dx).powi(2) + (py - along * dy).powi(2)).sqrt();
            let pixel = &mut ink[y * SIDE + x];
            *pixel = pixel.max((reach - distance).min(1.0) as f32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::each_row, testing};

    #[test]
    fn a_line_is_twenty_long_and_two_and_a_half_wide_around_the_centre() {
        let image = rasterize(&[vec![[5.0, 0.0], [5.0, 300.0]]]).unwrap();
        let ink = image.map(|value| f32::from(value) / 255.0);
        let width: f32 = ink[14 * SIDE..][..SIDE].iter().sum();
        let length: f32 = ink.iter().skip(14).step_by(SIDE).sum();
        assert!((width - 2.5).abs() < 0.01 && (length - 20.0).abs() < 0.01);
        let posture = Posture::of(&ink).unwrap();
        assert!((posture.x - 14.0).abs() < 0.01 && (posture.y - 14.0).abs() < 0.01);
    }

    #[test]
    fn nothing_is_blank_and_a_tap_is_a_dot() {
        assert_eq!(rasterize(&[vec![]]).unwrap(), [0; PIXELS]);
        assert_eq!(rasterize(&[vec![[3.0, 9.0]]]).unwrap()[14 * SIDE + 14], 255);
    }

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn size_and_place_do_not_matter(scale in 1e-3..1e3, shift in -1e4..1e4, seed: u32) {
            let points = testing::uniform(6, 2, seed);
            let image = |scale: f64, shift: f64| {
                rasterize(&[each_row(&points).map(|p| [p[0] * scale + shift, p[1] * scale]).collect()]).unwrap()
            };
            assert!(image(1.0, 0.0).iter().zip(image(scale, shift)).all(|(a, b)| a.abs_diff(b) <= 1));
        }
    }
}
