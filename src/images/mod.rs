//! Work on 28×28 images: rasterising pen strokes, stroke features and distortions.

pub mod bend;
pub mod distort;
pub mod picture;
pub mod raster;
pub mod strokes;

use crate::error::{Error, Result};
use crate::numeric::rows::{Rows, cells};

/// The shape of every image. JavaScript reads it from the catalogue.
pub const SIDE: usize = 28;
pub const PIXELS: usize = SIDE * SIDE;

/// Refuses rows that are not images with pixels from 0 to 255.
pub fn check(rows: &Rows) -> Result<()> {
    if rows.count() > 0 && rows.columns() != PIXELS {
        return Err(Error::ImageWidth { found: rows.columns() });
    }
    let Rows::Floats(values) = rows else {
        return Ok(());
    };
    let outside = |value: &f64| !value.is_nan() && !(0.0..=255.0).contains(value);
    cells(values).iter().position(outside).map_or(Ok(()), |at| {
        Err(Error::NotAPixel { row: at / PIXELS, column: at % PIXELS, value: cells(values)[at] })
    })
}

/// Ink from 0 to 1, row by row.
type Ink = [f32; PIXELS];

#[inline(always)]
fn paint(ink_at: impl Fn(f32, f32) -> f32) -> Ink {
    let mut ink = [0.0; PIXELS];
    for (y, row) in ink.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = ink_at(x as f32, y as f32);
        }
    }
    ink
}

fn to_bytes(ink: &Ink) -> [u8; PIXELS] {
    ink.map(|value| (value * 255.0).round() as u8)
}

/// Blank pixels on each side of a [`Sheet`].
const MARGIN: usize = 2;
const SHEET_SIDE: usize = SIDE + 2 * MARGIN;

/// Ink with blank paper around it, so that reading it takes no branch.
struct Sheet([[f32; SHEET_SIDE]; SHEET_SIDE]);

impl Sheet {
    fn new(ink: &Ink) -> Self {
        let mut sheet = [[0.0; SHEET_SIDE]; SHEET_SIDE];
        for (framed, row) in sheet[MARGIN..].iter_mut().zip(ink.as_chunks::<SIDE>().0) {
            framed[MARGIN..][..SIDE].copy_from_slice(row);
        }
        Self(sheet)
    }

    /// Bilinear interpolation, anywhere.
    #[inline(always)]
    fn sample(&self, x: f32, y: f32) -> f32 {
        let (left, top) = (x.floor(), y.floor());
        let [column, row] = [left, top].map(|edge| {
            // Adding 2²³ leaves a whole number in the low bits, at a fraction of a cast's cost.
            let shifted = edge + (8_388_608 + MARGIN) as f32;
            (shifted.to_bits().wrapping_sub(8_388_608f32.to_bits()) as usize).min(SHEET_SIDE - 2)
        });
        let across =
            |row: &[f32; SHEET_SIDE]| row[column] + (x - left) * (row[column + 1] - row[column]);
        let upper = across(&self.0[row]);
        upper + (y - top) * (across(&self.0[row + 1]) - upper)
    }
}

/// The centre of mass, and the slant: how far the ink leans in x for each step in y.
struct Posture {
    x: f32,
    y: f32,
    slant: f32,
    /// The standard deviation across, once the slant is removed, and down.
    spread: [f32; 2],
}

impl Posture {
    fn of(ink: &Ink) -> Option<Self> {
        let [mut mass, mut sum_x, mut sum_y, mut sum_xx, mut sum_xy, mut sum_yy] = [0.0f64; 6];
        for (y, row) in ink.as_chunks::<SIDE>().0.iter().enumerate() {
            let moment = |power| {
                f64::from(
                    row.iter().zip(0u8..).map(|(v, x)| v * f32::from(x).powi(power)).sum::<f32>(),
                )
            };
            let (row_mass, row_x, y) = (moment(0), moment(1), y as f64);
            sum_xx += moment(2);
            mass += row_mass;
            sum_x += row_x;
            sum_y += row_mass * y;
            sum_xy += row_x * y;
            sum_yy += row_mass * y * y;
        }
        if mass <= 0.0 {
            return None;
        }
        let (x, y) = (sum_x / mass, sum_y / mass);
        let height = sum_yy / mass - y * y;
        let slant = if height > 0.01 { (sum_xy / mass - x * y) / height } else { 0.0 };
        let width = sum_xx / mass - x * x - slant * slant * height;
        // Even a single pixel has some extent.
        let spread = [width, height].map(|variance| (variance + 0.1).sqrt() as f32);
        Some(Self { x: x as f32, y: y as f32, slant: slant as f32, spread })
    }
}
