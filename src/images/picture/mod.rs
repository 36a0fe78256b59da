//! Turns a photograph or a scan into an image: its ink, framed as the pad's is, or all of it in grey.

mod frame;
mod marks;
mod paper;
mod plane;

use super::{PIXELS, SIDE};
use crate::error::{Error, Quantity, Result, check_limit};
use plane::Plane;

pub const MAX_PIXELS: u64 = 1 << 27;
/// Pictures are shrunk, or enlarged, by a whole factor to a longest side of about these.
const WORKING_SIDES: [usize; 2] = [96, 640];
/// Opaque parts that differ by less than this are of one colour.
const LEAST_CONTRAST: f32 = 0.3;

/// Red, green and blue from 0 to 1, with paper wherever it was transparent.
pub struct Picture([Plane; 3]);

impl Picture {
    /// `rgba` has four bytes a pixel, row by row.
    pub fn new(rgba: &[u8], width: usize, height: usize) -> Result<Self> {
        let pixels = width as u64 * height as u64;
        check_limit(Quantity::Pixels, MAX_PIXELS, pixels)?;
        if pixels == 0 || rgba.len() as u64 != 4 * pixels {
            return Err(Error::PictureSize { width, height, found: rgba.len() });
        }
        let longest = width.max(height);
        let (shrink, enlarge) =
            (longest.div_ceil(WORKING_SIDES[1]), WORKING_SIDES[0].div_ceil(longest));
        let across = width.div_ceil(shrink);
        // Colours are weighted by their opacity. The last sum counts the pixels.
        let mut sums = vec![[0.0f32; 5]; across * height.div_ceil(shrink)];
        for (y, line) in rgba.as_chunks::<4>().0.chunks(width).enumerate() {
            for (sum, cell) in sums[y / shrink * across..].iter_mut().zip(line.chunks(shrink)) {
                for &[red, green, blue, alpha] in cell {
                    let parts =
                        [red, green, blue, 255].map(|byte| f32::from(byte) * f32::from(alpha));
                    sum.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
                    sum[4] += 255.0 * 255.0;
                }
            }
        }
        let channel = |at: usize| {
            Plane::new(across * enlarge, height.div_ceil(shrink) * enlarge, &|x, y| {
                let sum = &sums[y / enlarge * across + x / enlarge];
                sum[at] / sum[4]
            })
        };
        Ok(Self::on_paper([0, 1, 2].map(channel), &channel(3)))
    }

    /// What is opaque is either ink alone, or paper with ink on it.
    fn on_paper(mut colours: [Plane; 3], opacity: &Plane) -> Self {
        let solid = 0.9 * opacity.quantile(1.0);
        if opacity.values.iter().all(|&alpha| alpha >= solid) && solid > 0.85 {
            return Self(colours);
        }
        let spreads = colours.each_ref().map(|plane| {
            let pairs = plane.values.iter().zip(&opacity.values).filter(|pair| *pair.1 >= solid);
            let values = Vec::from_iter(pairs.map(|(colour, alpha)| colour / alpha.max(1e-6)));
            let opaque = Plane { width: values.len(), height: 1, values };
            [0.003, 0.5, 0.997].map(|share| opaque.quantile(share))
        });
        let is_sheet = spreads.iter().any(|[low, _, high]| high - low > LEAST_CONTRAST)
            && opacity.quantile(0.7) >= solid;
        let is_light = spreads.iter().all(|[_, median, _]| *median > 0.5);
        for (plane, [_, median, _]) in colours.iter_mut().zip(spreads) {
            let paper = if is_sheet { median } else { f32::from(u8::from(!is_light)) };
            let pairs = plane.values.iter_mut().zip(&opacity.values);
            pairs.for_each(|(colour, alpha)| *colour += (1.0 - alpha) * paper);
        }
        Self(colours)
    }

    /// Blank if there is no ink.
    pub fn ink(&self) -> [u8; PIXELS] {
        let pixels = marks::of_symbol(paper::darkness(&self.0));
        if pixels.is_empty() { [0; PIXELS] } else { frame::framed(&pixels) }
    }

    /// Dark is ink. A picture that is not square keeps its shape, and its edges fill the rest.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page uses it"))]
    pub fn grey(&self) -> [u8; PIXELS] {
        let [red, green, blue] = &self.0;
        let side = red.width.max(red.height);
        let square = Plane::new(side, side, &|x, y| {
            let x = x.saturating_sub((side - red.width) / 2).min(red.width - 1);
            let y = y.saturating_sub((side - red.height) / 2).min(red.height - 1);
            0.299 * red.at(x, y) + 0.587 * green.at(x, y) + 0.114 * blue.at(x, y)
        });
        let small = square.shrunk(SIDE, SIDE);
        std::array::from_fn(|pixel| (255.0 * (1.0 - small.values[pixel])).round() as u8)
    }
}

/// The ink on a sheet of paper, as [`rasterize`](crate::rasterize) would have framed it. `rgba` has
/// four bytes a pixel, row by row. A blank sheet gives a blank image.
pub fn from_picture(rgba: &[u8], width: usize, height: usize) -> Result<[u8; PIXELS]> {
    Ok(Picture::new(rgba, width, height)?.ink())
}
