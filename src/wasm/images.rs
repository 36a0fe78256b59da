//! Labelled images, and what the Digits and Study views ask of them.

use super::convert::{Js, flag_bytes, one_row, to_js};
use super::listener::{Listener, listening};
use super::model::{Dataset, Model};
use super::options;
use crate::data::idx::Header;
use crate::evaluate::labelled::Labelled;
use crate::evaluate::{audit, explain, grid, inspection, sensitivity};
use crate::images::{PIXELS, bend::bent, picture::Picture};
use crate::numeric::rows::{each_row, matrix};
use crate::pipeline::Plan;
use crate::pipeline::holdout::Holdout;
use crate::progress::Progress;
use crate::views::spectrum;
use wasm_bindgen::prelude::*;

/// `points` holds x and y in turn, and `lengths` the number of points in each stroke.
fn strokes(points: &[f64], lengths: &[u32]) -> Vec<Vec<[f64; 2]>> {
    let mut points = points.as_chunks().0.iter().copied();
    lengths.iter().map(|&length| points.by_ref().take(length as usize).collect()).collect()
}

#[wasm_bindgen]
pub fn rasterize(points: &[f64], lengths: &[u32]) -> Js<Vec<u8>> {
    Ok(crate::rasterize(&strokes(points, lengths))?.to_vec())
}

#[wasm_bindgen(js_name = fromPicture)]
pub fn from_picture(rgba: &[u8], width: usize, height: usize) -> Js<Vec<u8>> {
    Ok(Picture::new(rgba, width, height)?.ink().to_vec())
}

/// The ink, and then the whole picture in grey.
#[wasm_bindgen(js_name = seePicture)]
pub fn see_picture(rgba: &[u8], width: usize, height: usize) -> Js<Vec<u8>> {
    let picture = Picture::new(rgba, width, height)?;
    Ok([picture.ink(), picture.grey()].concat())
}

/// The sum of some images, each times its weight.
#[wasm_bindgen]
pub fn blend(images: &[u8], weights: &[f64]) -> Vec<f64> {
    let mut blend = vec![0.0; PIXELS];
    for (image, weight) in images.chunks(PIXELS).zip(weights) {
        blend.iter_mut().zip(image).for_each(|(sum, &pixel)| *sum += weight * f64::from(pixel));
    }
    blend
}

#[wasm_bindgen(js_name = imageSquare)]
pub fn image_square(points: &[f64], lengths: &[u32]) -> Js<Vec<f64>> {
    Ok(crate::images::raster::image_square(&strokes(points, lengths))?.to_vec())
}

#[wasm_bindgen(js_name = idxHeader, unchecked_return_type = "Header")]
pub fn idx_header(file: &str, start: &[u8], length: f64) -> Js<JsValue> {
    to_js(&Header::read(file, start, length as u64)?)
}

/// Images that arrive in pieces.
#[wasm_bindgen]
pub struct Pixels(Vec<u8>);

#[wasm_bindgen]
impl Pixels {
    #[wasm_bindgen(constructor)]
    pub fn new(images: usize) -> Self {
        Self(Vec::with_capacity(images * PIXELS))
    }

    pub fn push(&mut self, piece: &[u8]) {
        self.0.extend_from_slice(piece);
    }

    pub fn labelled(&mut self, labels: Vec<i32>) -> Js<Images> {
        let mut pixels = std::mem::take(&mut self.0);
        let count = pixels.len() / PIXELS;
        pixels.truncate(count * PIXELS);
        Ok(Images(Labelled::new(matrix(count, PIXELS, pixels), labels)?))
    }
}

#[wasm_bindgen]
pub struct Images(pub(super) Labelled);

#[wasm_bindgen]
impl Images {
    #[wasm_bindgen(constructor)]
    pub fn new(images: &Dataset, labels: Vec<i32>) -> Js<Self> {
        Ok(Self(Labelled::new(images.0.rows(), labels)?))
    }

    pub fn dataset(&self) -> Dataset {
        Dataset(self.0.images.clone())
    }

    pub fn forget(&self) {
        self.0.images.forget();
    }

    pub fn labels(&self) -> Vec<i32> {
        self.0.labels.clone()
    }

    pub fn pixels(&self, rows: &[usize]) -> Vec<u8> {
        let chosen = self.0.images.rows().select(rows).bytes();
        chosen.into_owned().into_raw_vec_and_offset().0
    }

    pub fn normal(&self, class: Option<i32>) -> Js<Self> {
        Ok(Self(self.0.normal(class)?))
    }

    pub fn mixed(&self, class: i32, share: f64) -> Self {
        Self(self.0.mixed(class, share))
    }

    pub fn joined(&self, more: &Self) -> Self {
        Self(self.0.joined(&more.0))
    }

    pub fn taught(&self, examples: &Self) -> Self {
        Self(self.0.taught(&examples.0))
    }

    /// A model that will only score other images. See [`Plan::crosses`].
    pub fn fit(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
        crosses: bool,
        listener: Option<Listener>,
    ) -> Js<Model> {
        let plan = Plan::for_new_rows(&options::read(options)?)?;
        Model::fit(&self.dataset(), &Plan { taught: self.0.taught, crosses, ..plan }, listener)
    }

    /// Some images, each as one of its bent copies.
    pub fn copies(&self, rows: &[usize], copies: &[usize]) -> Vec<u8> {
        let chosen = self.0.images.rows().select(rows).bytes();
        each_row(&chosen).zip(copies).flat_map(|(image, &copy)| bent(image, copy)).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Inspected[]")]
    pub fn inspect(&self, listener: Option<Listener>) -> Js<JsValue> {
        to_js(&listening(listener.as_ref(), |context| inspection::inspect_with(&self.0, context))?)
    }

    pub fn blame(&self, row: usize) -> Js<Vec<f64>> {
        Ok(inspection::blame(&self.0, row)?)
    }

    /// The rows to train on, or else those to test on.
    pub fn share(&self, is_training: bool) -> Vec<usize> {
        let [train, test] = inspection::split(&self.0);
        if is_training { train } else { test }
    }

    pub fn subset(&self, rows: &[usize]) -> Self {
        Self(self.0.subset(rows))
    }

    /// Those that a fit with this `holdout` learns from.
    pub fn kept(&self, holdout: f64, seed: u32) -> Vec<usize> {
        Holdout::new(self.0.labels.len(), self.0.taught, holdout, seed).split(0).0
    }

    #[wasm_bindgen(js_name = firstOfEach)]
    pub fn first_of_each(&self, count: usize) -> Self {
        Self(self.0.first_of_each(count))
    }

    pub fn anomalous(&self, class: Option<i32>) -> Vec<u8> {
        flag_bytes(self.0.anomalous(class))
    }

    /// Rows from all over the set. Steps of the golden ratio spread any first few of them too.
    pub fn scattered(&self, count: usize) -> Vec<usize> {
        let rows = self.0.labels.len();
        let golden_ratio = f64::midpoint(1.0, 5f64.sqrt());
        let row = |step| ((step as f64 * golden_ratio).fract() * rows as f64) as usize;
        (1..=count.min(rows)).map(row).collect()
    }

    pub fn nearest(&self, image: &[u8], count: usize) -> Vec<usize> {
        explain::nearest_images(self.0.images.rows(), image, count)
    }

    #[wasm_bindgen(unchecked_return_type = "Audit")]
    pub fn audit(&self, model: &Model, count: usize, listener: Option<Listener>) -> Js<JsValue> {
        to_js(&listening(listener.as_ref(), |context| {
            audit::audit_with(&model.0, &self.0, count, context)
        })?)
    }

    #[wasm_bindgen(unchecked_return_type = "Trial")]
    pub fn trial(
        &self,
        class: i32,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
        pca_on_all: bool,
    ) -> Js<JsValue> {
        to_js(&grid::trial_with(&self.0, class, &options::read(options)?, pca_on_all)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Sensitivity")]
    pub fn sensitivity(&self, model: &Model, seed: u32) -> Js<JsValue> {
        to_js(&sensitivity::sensitivity(&model.0, &self.0, seed)?)
    }
}

#[wasm_bindgen]
pub struct ImagePca(spectrum::ImagePca);

#[wasm_bindgen]
impl ImagePca {
    #[wasm_bindgen(constructor)]
    pub fn new(normal: &Images, components: usize, listener: Option<Listener>) -> Js<Self> {
        let fit = |progress: Progress| spectrum::ImagePca::fit(&normal.0, components, progress);
        listening(listener.as_ref(), |context| context.run(fit)).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "Spectrum")]
    pub fn spectrum(&self) -> Js<JsValue> {
        to_js(&self.0.spectrum())
    }

    pub fn places(&self, images: &Dataset) -> Vec<f64> {
        self.0.places(images.0.rows())
    }

    #[wasm_bindgen(unchecked_return_type = "Rebuilt")]
    pub fn rebuild(&self, image: Vec<u8>) -> Js<JsValue> {
        to_js(&self.0.rebuild(&one_row(image).into())?)
    }
}
