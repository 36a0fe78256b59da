//! Turns pen strokes into an image framed as MNIST's are: the ink fits a 20×20 box and its centre
//! of mass is at (14, 14), whatever the size and place of the drawing.

use super::{Ink, PIXELS, Posture, SIDE, to_bytes};
use crate::error::{Error, Quantity, Result, check_limit};
use crate::numeric::rows::MAX_MAGNITUDE;
use crate::numeric::stats::range;

pub type Point = [f64; 2];

pub(super) const BOX: f64 = 20.0;
pub(super) const PEN_WIDTH: f64 = 2.5;
pub(super) const CENTRE: f64 = SIDE as f64 / 2.0;
const MAX_POINTS: u64 = 200_000;

/// How a drawing is scaled and moved onto the image.
struct Frame {
    corner: Point,
    extents: Point,
    longest: f64,
    shift: Point,
}

impl Frame {
    fn fit(strokes: &[Vec<Point>]) -> Result<Self> {
        check(strokes)?;
        let bounds = [0, 1].map(|axis| range(strokes.iter().flatten().map(|point| point[axis])));
        let extents = bounds.map(|[low, high]| high - low);
        let longest = extents[0].max(extents[1]).max(f64::MIN_POSITIVE);
        let mut frame =
            Self { corner: bounds.map(|[low, _]| low), extents, longest, shift: [0.0; 2] };
        if let Some(mass) = Posture::of(&frame.draw(strokes)) {
            // A lopsided drawing moves only as far as keeps its line on the image.
            let shift = |axis: usize, centre: f32| {
                let room = CENTRE - frame.scaled(extents[axis]) / 2.0;
                (CENTRE - f64::from(centre)).clamp(-room, room - 1.0)
            };
            frame.shift = [shift(0, mass.x), shift(1, mass.y)];
        }
        Ok(frame)
    }

    fn scaled(&self, length: f64) -> f64 {
        length / self.longest * (BOX - PEN_WIDTH)
    }

    fn place(&self, point: &Point) -> Point {
        [0, 1].map(|axis| {
            let from_middle = point[axis] - self.corner[axis] - self.extents[axis] / 2.0;
            self.scaled(from_middle) + CENTRE + self.shift[axis]
        })
    }

    fn draw(&self, strokes: &[Vec<Point>]) -> Ink {
        let mut ink = [0.0; PIXELS];
        for stroke in strokes {
            for (index, point) in stroke.iter().enumerate() {
                draw_segment(
                    &mut ink,
                    self.place(&stroke[index.saturating_sub(1)]),
                    self.place(point),
                );
            }
        }
        ink
    }
}

/// No strokes give a blank image. The y axis points down.
pub fn rasterize(strokes: &[Vec<Point>]) -> Result<[u8; PIXELS]> {
    Ok(to_bytes(&Frame::fit(strokes)?.draw(strokes)))
}

/// The square that the image covers, in the strokes' own units: its left, top and side.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn image_square(strokes: &[Vec<Point>]) -> Result<[f64; 3]> {
    let frame = Frame::fit(strokes)?;
    let pixel = frame.longest / (BOX - PEN_WIDTH);
    let corner = frame.place(&frame.corner);
    // A pixel reaches half its width before its own coordinate.
    let [left, top] = [0, 1].map(|axis| frame.corner[axis] - (corner[axis] + 0.5) * pixel);
    Ok([left, top, SIDE as f64 * pixel])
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

#[inline(never)]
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
            let (pixel, cover) = (&mut ink[y * SIDE + x], (reach - distance) as f32);
            if cover > *pixel {
                *pixel = if cover < 1.0 { cover } else { 1.0 };
            }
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
    fn the_image_lies_around_the_drawing() {
        // The line spans 17.5 pixels, so a pixel is 10 units, and its middle is 14.5 pixels in.
        let square = image_square(&[vec![[500.0, 0.0], [500.0, 175.0]]]).unwrap();
        let expected = [500.0 - 145.0, 87.5 - 145.0, 280.0];
        assert!(square.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.1), "{square:?}");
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
