//! An autoencoder that trains in view.

use super::convert::{Js, one_row, to_js};
use super::images::Images;
use super::options;
use crate::views::training;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Training(training::Training);

#[wasm_bindgen]
impl Training {
    #[wasm_bindgen(constructor)]
    pub fn new(
        normal: &Images,
        test: &Images,
        class: Option<i32>,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
    ) -> Js<Self> {
        Ok(Self(training::Training::new(&normal.0, &test.0, class, &options::read(options)?)?))
    }

    pub fn approach(&mut self, epoch: usize) -> bool {
        self.0.approach(epoch)
    }

    #[wasm_bindgen(unchecked_return_type = "Epoch")]
    pub fn epoch(&mut self) -> Js<JsValue> {
        to_js(&self.0.epoch())
    }

    #[wasm_bindgen(unchecked_return_type = "Judged")]
    pub fn judge(&mut self, image: Vec<u8>) -> Js<JsValue> {
        to_js(&self.0.judge(&one_row(image).into()))
    }

    pub fn decode(&mut self, across: f64, up: f64) -> Vec<f64> {
        self.0.decode([across, up])
    }
}
