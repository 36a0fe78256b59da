//! PCA of a set of images, arranged for showing: the scree plot, eigen-images and reconstructions.

use crate::error::{Error, Result};
use crate::evaluate::labelled::Labelled;
use crate::images::PIXELS;
use crate::numeric::rows::{Rows, cells, each_row};
use crate::numeric::stats::range;
use crate::numeric::vector::{dot, squared_distance};
use crate::options::Features;
use crate::progress::{Progress, SILENT};
use crate::transform::{Pca, Recipe, Step};
use serde::Serialize;
use std::sync::Arc;

const EIGEN_IMAGES: usize = 10;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Spectrum {
    pub ratio: Vec<f64>,
    pub cumulative: Vec<f64>,
    /// How many components keep 95% of the variance, if these reach it.
    pub for_95_percent: Option<usize>,
    /// The first components, each scaled to between −1 and 1.
    pub images: Vec<Vec<f64>>,
}

/// Pixels from 0 to 1, and the input less its reconstruction from −1 to 1.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rebuilt {
    pub rebuilt: Vec<f64>,
    pub residual: Vec<f64>,
}

pub struct ImagePca {
    pixels: Arc<Step>,
    pca: Arc<Step>,
}

impl ImagePca {
    pub fn fit(normal: &Labelled, components: usize, progress: Progress) -> Result<Self> {
        normal.images.rows().check_training(false)?;
        let pixels = Arc::new(Step::Features(Features::Pixels));
        let pca =
            normal.images.through(&pixels, SILENT)?.learn(Recipe::Pca { components }, progress)?;
        Ok(Self { pixels, pca })
    }

    fn pca(&self) -> &Pca {
        self.pca.pca()
    }

    pub fn spectrum(&self) -> Spectrum {
        let image = |axis: &[f64]| {
            let [_, largest] = range(axis.iter().map(|value| value.abs()));
            axis.iter().map(|value| value / largest).collect()
        };
        Spectrum {
            ratio: self.pca().variance_ratio(),
            cumulative: self.pca().cumulative_ratio(),
            for_95_percent: self.pca().components_for(0.95),
            images: each_row(self.pca().axes()).take(EIGEN_IMAGES).map(image).collect(),
        }
    }

    /// Two numbers for each image, laid end to end: its distance from the mean along the components,
    /// each in its own standard deviations, and the squared error that they leave.
    pub fn places(&self, images: &Rows) -> Vec<f64> {
        let (pca, pixels) = (self.pca(), self.pixels.apply(images));
        let whole = pixels.map_rows(|image| squared_distance(image, pca.mean()));
        let place = |(weights, whole): (&[f64], f64)| {
            let standardised = weights
                .iter()
                .zip(&pca.variance)
                .map(|(weight, variance)| weight * weight / variance);
            [standardised.sum::<f64>().sqrt(), (whole - dot(weights, weights)).max(0.0)]
        };
        each_row(&pca.project(&pixels)).zip(whole).flat_map(place).collect()
    }

    pub fn rebuild(&self, image: &Rows) -> Result<Rebuilt> {
        if image.count() != 1 || image.columns() != PIXELS {
            return Err(Error::ImageWidth { found: image.count() * image.columns() });
        }
        let pixels = self.pixels.apply(image);
        let rebuilt = self.pca().rebuild(cells(&self.pca().project(&pixels)));
        let residual =
            pixels.floats().iter().zip(&rebuilt).map(|(input, rebuilt)| input - rebuilt).collect();
        Ok(Rebuilt { rebuilt, residual })
    }
}
