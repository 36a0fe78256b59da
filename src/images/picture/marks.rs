//! Picks the symbol out of the inked pixels, leaving specks and the edge of the sheet.

use super::paper;
use super::plane::{Plane, least, most};

/// Shares of the largest mark. Below the first a mark is a speck, and below the second it must lie
/// near, as the dot of an i does.
const SPECK: f32 = 0.02;
const SMALL: f32 = 0.25;
const NEAR: f32 = 0.5;
/// A ruled line is at least this many times as long as it is wide.
const RULED: f32 = 45.0;
/// In pixels.
const SHORTEST: usize = 6;
const FRINGE: usize = 4;

pub struct Pixel {
    pub place: [f32; 2],
    /// How many of its four sides face paper.
    pub edges: u8,
}

struct Mark {
    pixels: Vec<[usize; 2]>,
    low: [usize; 2],
    high: [usize; 2],
}

fn edges(inked: &Plane, [x, y]: [usize; 2]) -> u8 {
    let is_paper =
        |&(x, y): &(usize, usize)| x >= inked.width || y >= inked.height || inked.at(x, y) == 0.0;
    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
        .into_iter()
        .filter(is_paper)
        .count() as u8
}

impl Mark {
    /// Of its line: twice its area over its outline.
    fn width(&self, inked: &Plane) -> f32 {
        let outline: usize =
            self.pixels.iter().map(|&pixel| usize::from(edges(inked, pixel))).sum();
        2.0 * self.pixels.len() as f32 / outline as f32
    }

    /// Round and solid, as a dot or a punched hole is.
    fn is_blot(&self) -> bool {
        2 * self.pixels.len() > self.length().pow(2)
    }

    fn length(&self) -> usize {
        (self.high[0] - self.low[0]).max(self.high[1] - self.low[1]) + 1
    }

    fn gap_to(&self, other: &Self) -> usize {
        let gap = |axis: usize| {
            self.low[axis]
                .max(other.low[axis])
                .saturating_sub(self.high[axis].min(other.high[axis]))
        };
        gap(0).max(gap(1))
    }

    /// As the desk or a shadow does: it runs along an edge, and keeps out of the middle. A ring that
    /// was cropped closely does too, but only touches each of the four edges.
    fn lies_around(&self, plane: &Plane) -> bool {
        let sides = [plane.width, plane.height];
        let mut contacts = [0.0; 4];
        for pixel in &self.pixels {
            if (0..2).all(|axis| (3 * sides[axis]..7 * sides[axis]).contains(&(10 * pixel[axis]))) {
                return false;
            }
            for (edge, contact) in contacts.iter_mut().enumerate() {
                let axis = edge % 2;
                if pixel[axis] == edge / 2 * (sides[axis] - 1) {
                    *contact += 1.0 / sides[1 - axis] as f32;
                }
            }
        }
        most(&contacts) > if least(&contacts) > 0.0 { 0.7 } else { 0.12 }
    }

    /// As a ruled line does.
    fn crosses(&self, plane: &Plane) -> bool {
        let sides = [plane.width, plane.height];
        (0..2).any(|axis| self.low[axis] == 0 && self.high[axis] + 1 == sides[axis])
    }
}

/// Pixels that touch, even at a corner, make one mark.
fn marks_in(mut plane: Plane) -> Vec<Mark> {
    let Plane { width, height, ref mut values } = plane;
    let mut marks = Vec::new();
    for start in 0..values.len() {
        if std::mem::take(&mut values[start]) == 0.0 {
            continue;
        }
        let first = [start % width, start / width];
        let mut mark = Mark { pixels: vec![first], low: first, high: first };
        let mut visited = 0;
        while let Some(&[x, y]) = mark.pixels.get(visited) {
            visited += 1;
            mark.low = [mark.low[0].min(x), mark.low[1].min(y)];
            mark.high = [mark.high[0].max(x), mark.high[1].max(y)];
            for y in y.saturating_sub(1)..height.min(y + 2) {
                for x in x.saturating_sub(1)..width.min(x + 2) {
                    if std::mem::take(&mut values[y * width + x]) > 0.0 {
                        mark.pixels.push([x, y]);
                    }
                }
            }
        }
        marks.push(mark);
    }
    marks
}

/// Blanks what lies around the sheet, and its fringe, since it may be darker than the ink.
fn without_surroundings(mut dark: Plane) -> Plane {
    let mut around = Plane::new(dark.width, dark.height, &|_, _| 0.0);
    for mark in marks_in(paper::inked(&dark)).iter().filter(|mark| mark.lies_around(&dark)) {
        mark.pixels.iter().for_each(|[x, y]| around.values[y * dark.width + x] = 1.0);
    }
    let usual = dark.quantile(0.5);
    for (value, near) in dark.values.iter_mut().zip(around.filtered(FRINGE, most).values) {
        *value += near * (usual - *value);
    }
    dark
}

pub fn of_symbol(dark: Plane) -> Vec<Pixel> {
    let inked = &paper::inked(&without_surroundings(dark));
    let mut marks = marks_in(inked.clone());
    marks.retain(|mark| !mark.lies_around(inked));
    let longest_side = inked.width.max(inked.height);
    // A symbol that was cropped closely crosses the picture too, but is then alone, and not so thin.
    let is_sizeable =
        |mark: &Mark| 8 * mark.length() > longest_side && mark.pixels.len() > longest_side;
    let has_symbol = marks.iter().any(|mark| !mark.crosses(inked) && is_sizeable(mark));
    marks.retain(|mark| {
        !mark.crosses(inked) || !has_symbol && mark.width(inked) * RULED > longest_side as f32
    });
    let largest =
        marks.iter().max_by_key(|mark| (!mark.is_blot() && is_sizeable(mark), mark.pixels.len()));
    let Some(largest) = largest.filter(|mark| mark.length() >= SHORTEST) else {
        return Vec::new();
    };
    let belongs = |mark: &&Mark| {
        let share = mark.pixels.len() as f32 / largest.pixels.len() as f32;
        let gap = mark.gap_to(largest) as f32 / largest.length() as f32;
        share > SPECK && gap < if share > SMALL && !mark.is_blot() { 2.0 * NEAR } else { NEAR }
    };
    let pixel =
        |&[x, y]: &[usize; 2]| Pixel { place: [x as f32, y as f32], edges: edges(inked, [x, y]) };
    marks.iter().filter(belongs).flat_map(|mark| &mark.pixels).map(pixel).collect()
}
