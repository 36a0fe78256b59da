//! Handles to rows, fitted models and PCAs. JavaScript frees them.

use super::coded::notes_to_js;
use super::convert::{Js, flag_bytes, flags, from_js, one_row, rows, to_js};
use super::listener::{Listener, listening};
use super::options;
use crate::evaluate::explain;
use crate::numeric::rows::{Rows, cell_limit, cells, check_shape};
use crate::pipeline::Plan;
use crate::pipeline::saved::load_from;
use crate::progress::Progress;
use crate::views::report::{Report, Verdict};
use crate::views::table;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

fn part(bytes: &Uint8Array, start: usize, length: usize) -> Uint8Array {
    bytes.subarray(start as u32, (start + length) as u32)
}

#[wasm_bindgen(js_name = checkShape)]
pub fn check_shape_js(rows: usize, columns: usize, are_bytes: bool) -> Js<()> {
    Ok(check_shape(rows, columns, cell_limit(are_bytes))?)
}

#[wasm_bindgen]
pub struct Dataset(pub(super) crate::Dataset);

#[wasm_bindgen]
impl Dataset {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Float64Array | Float32Array | Uint8Array")]
        data: &JsValue,
        columns: usize,
    ) -> Js<Self> {
        Ok(Self(crate::Dataset::new(rows(data, columns)?)))
    }

    pub fn scatter(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
    ) -> Js<Vec<f64>> {
        Ok(table::scatter(&self.0, &options::read(options)?)?)
    }
}

#[wasm_bindgen]
pub struct Model(pub(super) crate::Model);

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Dataset,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
        listener: Option<Listener>,
    ) -> Js<Self> {
        Self::fit(data, &Plan::new(&options::read(options)?)?, listener)
    }

    pub(super) fn fit(data: &Dataset, plan: &Plan, listener: Option<Listener>) -> Js<Self> {
        let fit = |progress: Progress| crate::Model::fit(&data.0, plan, progress);
        listening(listener.as_ref(), |context| context.run(fit)).map(Self)
    }

    pub fn load(bytes: &Uint8Array) -> Js<Self> {
        let fetch = |at, piece: &mut [u8]| part(bytes, at, piece.len()).copy_to(piece);
        Ok(Self(load_from(&fetch, bytes.length() as usize)?))
    }

    pub fn save(&self) -> Uint8Array {
        self.0.save_to(
            |length| Uint8Array::new_with_length(length as u32),
            |bytes, at, piece| part(bytes, at, piece.len()).copy_from(piece),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "Options")]
    pub fn options(&self) -> Js<JsValue> {
        to_js(self.0.options())
    }

    #[wasm_bindgen(js_name = hasClasses)]
    pub fn has_classes(&self) -> bool {
        self.0.has_classes()
    }

    #[wasm_bindgen(js_name = setAside)]
    pub fn set_aside(&self) -> Option<Vec<usize>> {
        self.0.set_aside()
    }

    pub fn scores(&self) -> Vec<f64> {
        self.0.scores().to_vec()
    }

    #[wasm_bindgen(js_name = referenceScores)]
    pub fn reference_scores(&self) -> Vec<f64> {
        self.0.reference_scores().to_vec()
    }

    pub fn threshold(&self) -> f64 {
        self.0.threshold
    }

    #[wasm_bindgen(unchecked_return_type = "CodedNote[]")]
    pub fn notes(&self) -> Js<JsValue> {
        notes_to_js(&self.0.notes)
    }

    pub fn clusters(&self) -> Option<Vec<i32>> {
        self.0.clusters()
    }

    pub fn score(&self, data: &Dataset, listener: Option<Listener>) -> Js<Vec<f64>> {
        listening(listener.as_ref(), |context| self.0.score_with(data.0.rows(), context))
    }

    /// As `score`, but `data` keeps its transformed rows for the next model.
    #[wasm_bindgen(js_name = scoreShared)]
    pub fn score_shared(&self, data: &Dataset, listener: Option<Listener>) -> Js<Vec<f64>> {
        let score = |progress: Progress| self.0.scorer().score_dataset(&data.0, progress);
        listening(listener.as_ref(), |context| context.run(score))
    }

    pub fn flags(&self, scores: &[f64]) -> Vec<u8> {
        flag_bytes(self.0.flags_for(scores))
    }

    pub fn percentiles(&self, scores: &[f64]) -> Vec<f64> {
        scores.iter().map(|&score| self.0.percentile(score)).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(&self, scores: &[f64], anomalous: &[u8]) -> Js<JsValue> {
        to_js(&Report::new(self.0.threshold, scores, &flags(anomalous)))
    }

    #[wasm_bindgen(unchecked_return_type = "Verdict")]
    pub fn verdict(&self, image: Vec<u8>, lowest: f64, highest: f64) -> Js<JsValue> {
        to_js(&Verdict::new(&self.0, self.0.score(one_row(image))?[0], [lowest, highest]))
    }

    #[wasm_bindgen(js_name = classScores, unchecked_return_type = "ClassScore[]")]
    pub fn class_scores(&self, image: Vec<u8>) -> Js<JsValue> {
        to_js(&self.0.class_scores(one_row(image))?[0])
    }

    #[wasm_bindgen(unchecked_return_type = "Working")]
    pub fn working(&self, row: Vec<f64>, in_training: bool) -> Js<JsValue> {
        to_js(&self.0.working(one_row(row), in_training)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Account")]
    pub fn account(
        &self,
        rows: &Dataset,
        #[wasm_bindgen(unchecked_param_type = "Focus")] focus: JsValue,
    ) -> Js<JsValue> {
        to_js(&self.0.account(rows.0.rows(), &from_js(focus)?)?)
    }

    #[wasm_bindgen(js_name = treeSample)]
    pub fn tree_sample(&self, training: &Dataset, tree: usize) -> Js<Vec<usize>> {
        Ok(self.0.tree_sample(training.0.rows(), tree)?)
    }

    #[wasm_bindgen(js_name = heatMap)]
    pub fn heat_map(&self, image: Vec<u8>, real: Vec<u8>) -> Js<Vec<f64>> {
        let [image, real] = [image, real].map(|pixels| Rows::from(one_row(pixels)).floats());
        Ok(explain::heat_map(&self.0, cells(&image), cells(&real))?)
    }
}

#[wasm_bindgen]
pub struct Pca(crate::Pca);

#[wasm_bindgen]
impl Pca {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Dataset,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
    ) -> Js<Self> {
        let (rows, options) = (data.0.rows(), options::read(options)?);
        let components = options.components.unwrap_or(rows.columns().max(1));
        Ok(Self(crate::pca(rows, components)?))
    }

    pub fn variance(&self) -> Vec<f64> {
        self.0.variance.clone()
    }

    #[wasm_bindgen(js_name = varianceRatio)]
    pub fn variance_ratio(&self) -> Vec<f64> {
        self.0.variance_ratio()
    }

    #[wasm_bindgen(unchecked_return_type = "CodedNote[]")]
    pub fn notes(&self) -> Js<JsValue> {
        notes_to_js(self.0.note.as_slice())
    }

    pub fn transform(&self, data: &Dataset) -> Js<Vec<f64>> {
        Ok(self.0.transform(data.0.rows())?.into_owned().into_raw_vec_and_offset().0)
    }
}
