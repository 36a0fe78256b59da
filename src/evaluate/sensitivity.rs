//! How often a detector flags normal images as they are distorted more and more.

pub use crate::images::distort::Distortion;

use super::labelled::Labelled;
use crate::error::Result;
use crate::images::PIXELS;
use crate::numeric::rows::{Rows, each_row, matrix};
use crate::numeric::seeded;
use crate::pipeline::Model;
use serde::Serialize;

const STRENGTHS: [f32; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];
const MAX_IMAGES: usize = 200;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Response {
    pub distortion: Distortion,
    pub structural: bool,
    /// Points `[strength, share flagged]`.
    pub curve: Vec<[f64; 2]>,
    /// The first image at each strength.
    pub samples: Vec<Vec<u8>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sensitivity {
    pub responses: Vec<Response>,
    /// The mean rise in the flagged share under changes of style, then of structure.
    pub rise: [f64; 2],
}

/// `normal` should be images of the model's own class that it has not seen.
pub fn sensitivity(model: &Model, normal: &Labelled, seed: u32) -> Result<Sensitivity> {
    let rows = normal.images.rows();
    let images = rows.slice(0..rows.count().min(MAX_IMAGES)).bytes();
    let (mut responses, mut rise) = (Vec::new(), [0.0; 2]);
    for distortion in Distortion::ALL {
        let (mut curve, mut samples) = (Vec::<[f64; 2]>::new(), Vec::new());
        for strength in STRENGTHS {
            // The same draws at every strength, so that each image's change only grows.
            let mut random = seeded(seed);
            let changed =
                each_row(&images).flat_map(|image| distortion.apply(image, strength, &mut random));
            let changed: Vec<u8> = changed.collect();
            samples.push(changed[..PIXELS].to_vec());
            let scores = model.score(Rows::from(matrix(images.nrows(), PIXELS, changed)))?;
            curve.push([strength.into(), model.flagged_share(&scores)]);
        }
        let structural = distortion.is_structural();
        let kin =
            Distortion::ALL.iter().filter(|other| other.is_structural() == structural).count();
        let rises = curve.iter().map(|point| point[1] - curve[0][1]);
        rise[usize::from(structural)] += rises.sum::<f64>() / (kin * (STRENGTHS.len() - 1)) as f64;
        responses.push(Response { distortion, structural, curve, samples });
    }
    Ok(Sensitivity { responses, rise })
}
