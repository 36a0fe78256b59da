//! Graded changes to an image. The first three alter its style, the others its structure.

use super::raster::draw_segment;
use super::{Ink, PIXELS, Posture, SIDE, Sheet, paint, to_bytes};
use crate::numeric::Random;
use rand::RngExt;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Distortion {
    Slant,
    Thickness,
    Shift,
    Erase,
    Bar,
    Noise,
}

impl Distortion {
    pub const ALL: [Self; 6] =
        [Self::Slant, Self::Thickness, Self::Shift, Self::Erase, Self::Bar, Self::Noise];

    pub fn is_structural(self) -> bool {
        matches!(self, Self::Erase | Self::Bar | Self::Noise)
    }

    /// `strength` runs from 0, which changes nothing, to 1.
    pub(crate) fn apply(self, image: &[u8], strength: f32, random: &mut Random) -> [u8; PIXELS] {
        let mut ink: Ink = std::array::from_fn(|index| f32::from(image[index]) / 255.0);
        let Some(centre) = Posture::of(&ink).filter(|_| strength > 0.0) else {
            return to_bytes(&ink);
        };
        let sheet = Sheet::new(&ink);
        let at = |x, y| sheet.sample(x, y);
        let side = if random.random() { strength } else { -strength };
        ink = match self {
            Self::Slant => paint(|x, y| at(x + 0.8 * side * (y - centre.y), y)),
            Self::Thickness => {
                let reach = 1.5 * strength;
                let around = [(reach, 0.0), (-reach, 0.0), (0.0, reach), (0.0, -reach)];
                paint(|x, y| {
                    around.iter().fold(at(x, y), |most, (dx, dy)| most.max(at(x + dx, y + dy)))
                })
            }
            Self::Shift => paint(|x, y| at(x + 4.0 * side, y)),
            Self::Erase => {
                let inked: Vec<usize> = (0..PIXELS).filter(|&index| ink[index] > 0.0).collect();
                let spot = inked[random.random_range(0..inked.len() as u32) as usize];
                let (spot_x, spot_y) = ((spot % SIDE) as f32, (spot / SIDE) as f32);
                let kept = |x: f32, y: f32| (x - spot_x).hypot(y - spot_y) - 7.0 * strength + 0.5;
                paint(|x, y| at(x, y) * kept(x, y).clamp(0.0, 1.0))
            }
            Self::Bar => {
                let angle = random.random_range(0.0..std::f32::consts::PI);
                let end = |length: f32| {
                    [centre.x + length * angle.cos(), centre.y + length * angle.sin()]
                        .map(f64::from)
                };
                draw_segment(&mut ink, end(-12.0 * strength), end(12.0 * strength));
                ink
            }
            Self::Noise => ink.map(|value| {
                let (chance, speck): (f32, f32) = (random.random(), random.random());
                if chance < 0.25 * strength { speck } else { value }
            }),
        };
        to_bytes(&ink)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::images::raster::rasterize;
    use crate::numeric::{seeded, testing};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn more_strength_changes_more(seed: u32) {
            let seven = rasterize(&[vec![[0.0, 0.0], [6.0, 0.0], [2.0, 9.0]]]).unwrap();
            for distortion in Distortion::ALL {
                let change = |strength| {
                    let changed = distortion.apply(&seven, strength, &mut seeded(seed));
                    seven.iter().zip(changed).map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
                };
                assert_eq!(change(0.0), 0);
                assert!(change(0.3) < change(1.0), "{distortion:?}");
            }
        }
    }
}
