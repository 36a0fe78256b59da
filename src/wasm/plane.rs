//! Scenes, and one detector's panel of the Plane view.

use super::coded::notes_to_js;
use super::convert::{Js, flags, one_row, to_js};
use super::listener::{Listener, listening};
use super::options;
use crate::data::scenes;
use crate::numeric::rows::{matrix, select};
use crate::numeric::stats::indices_where;
use crate::views::plane::{self, PointRanks};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Scene")]
pub fn scene(id: &str, seed: u32) -> Js<JsValue> {
    to_js(&scenes::scene(id, seed)?)
}

#[wasm_bindgen]
pub struct Panel {
    model: crate::Model,
    trained: crate::Rows,
    ranks: PointRanks,
    field: plane::Field,
}

#[wasm_bindgen]
impl Panel {
    /// `points` holds x and y in turn; `bounds` is left, right, bottom, top.
    #[wasm_bindgen(constructor)]
    pub fn new(
        points: Vec<f64>,
        unseen: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
        bounds: &[f64],
        side: usize,
        listener: Option<Listener>,
    ) -> Js<Self> {
        let points = matrix(unseen.len(), 2, points);
        let options = options::read(options)?;
        let bounds = [[bounds[0], bounds[1]], [bounds[2], bounds[3]]];
        let (model, ranks, field) = listening(listener.as_ref(), |context| {
            context.run(|progress| {
                let [fitting, scoring] =
                    progress.split([unseen.len() as f64, (side * side) as f64]);
                let (model, ranks) = plane::fit_points(&points, &flags(unseen), &options, fitting)?;
                let field = plane::field(&model, bounds, side, scoring)?;
                Ok((model, ranks, field))
            })
        })?;
        let trained = indices_where(unseen.len(), |point| unseen[point] == 0);
        Ok(Self { model, trained: select(&points, &trained).into(), ranks, field })
    }

    #[wasm_bindgen(unchecked_return_type = "PointRanks")]
    pub fn ranks(&self) -> Js<JsValue> {
        to_js(&self.ranks)
    }

    #[wasm_bindgen(unchecked_return_type = "CodedNote[]")]
    pub fn notes(&self) -> Js<JsValue> {
        notes_to_js(&self.model.notes)
    }

    #[wasm_bindgen(unchecked_return_type = "Options")]
    pub fn options(&self) -> Js<JsValue> {
        to_js(self.model.options())
    }

    #[wasm_bindgen(js_name = setAside)]
    pub fn set_aside(&self) -> Option<Vec<usize>> {
        self.model.set_aside()
    }

    pub fn excess(&self) -> Vec<f64> {
        self.field.excess.clone()
    }

    pub fn shade(&self) -> Vec<f64> {
        self.field.shade.clone()
    }

    #[wasm_bindgen(unchecked_return_type = "[Overview, number[]]")]
    pub fn overview(&self) -> Js<JsValue> {
        to_js(&self.model.overview(self.trained.clone())?)
    }

    #[wasm_bindgen(unchecked_return_type = "Working")]
    pub fn working(&self, x: f64, y: f64, in_training: bool) -> Js<JsValue> {
        to_js(&self.model.working(one_row(vec![x, y]), in_training)?)
    }
}
