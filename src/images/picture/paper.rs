//! Tells ink from paper, whatever their colours and the lighting.

use super::plane::{Plane, least, mean, median, most};

/// Cells along the longest side of the grid on which the paper's brightness is found.
const CELLS: usize = 48;
/// In cells. A dark patch that is more than twice as wide is a shadow.
const WIDEST_STROKE: usize = 7;
/// No shading makes nearly a third of a sheet this much darker than another third.
const BOLD: f32 = 0.45;
const DEEPEST_SHADOW: f32 = 0.45;
/// The darkest ink must take this share of the paper's light, and stand out of its grain this far.
const FAINTEST: f32 = 0.08;
const GRAINS: f32 = 7.0;
/// A pixel is inked from this share of the darkest ink.
const INKED: f32 = 0.42;

fn coarse(plane: &Plane) -> Plane {
    let longest = plane.width.max(plane.height);
    let cells = |side: usize| (side * CELLS / longest).clamp(1, side);
    plane.shrunk(cells(plane.width), cells(plane.height))
}

/// The value of the cell that a pixel of `plane` lies in.
fn beneath(cells: &Plane, plane: &Plane, x: usize, y: usize) -> f32 {
    cells.at(x * cells.width / plane.width, y * cells.height / plane.height)
}

/// Ink is the minority, so it skews a channel about its local median: down if dark, up if light.
fn skew(plane: &Plane) -> f32 {
    let around = coarse(plane).filtered(WIDEST_STROKE, median);
    let cube = |x, y| (plane.at(x, y) - beneath(&around, plane, x, y)).powi(3);
    let cubes = Plane::new(plane.width, plane.height, &cube);
    cubes.values.iter().sum()
}

/// Whether the ink is lighter than the paper. A bold symbol that was cropped closely is no minority,
/// but it leaves the corners bare.
fn is_light(plane: &Plane, skew: f32) -> bool {
    let [dark, light] = [0.3, 0.7].map(|share| plane.quantile(share));
    let [right, bottom] = [plane.width - 1, plane.height - 1];
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| plane.at(x, y));
    let is_bold = light - dark > BOLD && median(&corners) > dark + BOLD;
    !is_bold && skew > 0.0
}

/// Closing removes strokes and keeps the edges of shadows. One cell more keeps those from being ink.
fn closed(cells: &Plane) -> Plane {
    cells.filtered(WIDEST_STROKE, most).filtered(WIDEST_STROKE + 1, least)
}

/// The brightness that each cell would have without ink.
fn paper(cells: &Plane) -> Plane {
    // A shadow goes on beyond the picture, however little of it shows. A closely cropped stroke does
    // not, and is darker.
    let margin = 2 * WIDEST_STROKE + 1;
    let nearest = |at: usize, side: usize| at.saturating_sub(margin).min(side - 1);
    let extend = |x, y| cells.at(nearest(x, cells.width), nearest(y, cells.height));
    let extended =
        closed(&Plane::new(cells.width + 2 * margin, cells.height + 2 * margin, &extend));
    let within = closed(cells);
    Plane::new(cells.width, cells.height, &|x, y| {
        let (shaded, bright) = (extended.at(x + margin, y + margin), within.at(x, y));
        if shaded > DEEPEST_SHADOW * bright { shaded } else { bright }
    })
}

/// The share of the paper's light that each pixel lacks.
fn shortfall(plane: &Plane) -> Plane {
    let paper = paper(&coarse(plane));
    Plane::new(plane.width, plane.height, &|x, y| {
        1.0 - (plane.at(x, y) + FAINTEST) / (beneath(&paper, plane, x, y) + FAINTEST)
    })
}

/// How much each pixel differs from the paper, in the channel where ink shows best.
pub fn darkness(colours: &[Plane; 3]) -> Plane {
    let skews = colours.each_ref().map(skew);
    let channel = (0..3)
        .fold(0, |best, next| if skews[next].abs() > skews[best].abs() { next } else { best });
    let mut plane = colours[channel].filtered(1, mean);
    if is_light(&plane, skews[channel]) {
        // Never quite black, or dividing by it would magnify the grain.
        plane.values.iter_mut().for_each(|value| *value = 1.0 - 0.7 * *value);
    }
    shortfall(&plane)
}

/// 1 where there is ink, and 0 elsewhere.
pub fn inked(dark: &Plane) -> Plane {
    // Even a small symbol has a few dozen pixels, and a speck has not.
    let darkest = 1.0 - 30f64.min(dark.values.len() as f64 / 50.0) / dark.values.len() as f64;
    let [light, usual, peak] = [0.25, 0.5, darkest].map(|share| dark.quantile(share));
    let (contrast, grain) = (peak - usual, (usual - light) / 0.674);
    let is_blank = contrast < FAINTEST.max(GRAINS * grain);
    let is_inked = |x, y| !is_blank && dark.at(x, y) - usual > INKED * contrast;
    Plane::new(dark.width, dark.height, &|x, y| f32::from(u8::from(is_inked(x, y))))
}
