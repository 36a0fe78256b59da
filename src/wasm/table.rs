//! A table's rows, ranked by the default method.

use super::convert::{Js, flag_bytes, to_js};
use super::listener::{Listener, listening};
use super::model::Dataset;
use crate::options::SEED;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Ranked(crate::Ranked);

#[wasm_bindgen]
impl Ranked {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Dataset,
        categories: &[usize],
        seed: Option<u32>,
        listener: Option<Listener>,
    ) -> Js<Self> {
        let (rows, seed) = (data.0.rows(), SEED.or_default(seed));
        listening(listener.as_ref(), |context| {
            crate::rank_table_with(rows, categories, seed, context)
        })
        .map(Self)
    }

    pub fn scores(&self) -> Vec<f64> {
        self.0.scores.clone()
    }

    pub fn flags(&self) -> Vec<u8> {
        flag_bytes(self.0.flags())
    }

    #[wasm_bindgen(unchecked_return_type = "Reason[]")]
    pub fn reasons(&self, row: usize) -> Js<JsValue> {
        to_js(&self.0.reasons(row))
    }
}
