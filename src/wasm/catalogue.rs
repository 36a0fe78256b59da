//! Fixed facts that the build copies out, so that the page has them before the module loads.

use super::convert::{Js, to_js};
use crate::data::scenes;
use crate::detectors::{Entry, REGISTRY};
use crate::images::{PIXELS, SIDE};
use crate::options::{Options, PARAMETERS, Parameter};
use crate::pipeline::presets;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Presets {
    paper_ocsvm: Options,
    paper_forest: Options,
    best: Options,
}

#[derive(Serialize, tsify::Tsify)]
pub struct ImageShape {
    side: usize,
    pixels: usize,
}

#[derive(Serialize, tsify::Tsify)]
pub struct Catalogue {
    detectors: Vec<&'static Entry>,
    parameters: &'static [Parameter],
    image: ImageShape,
    presets: Presets,
    scenes: Vec<&'static str>,
}

#[wasm_bindgen(unchecked_return_type = "Catalogue")]
pub fn catalogue() -> Js<JsValue> {
    to_js(&Catalogue {
        detectors: REGISTRY.to_vec(),
        parameters: PARAMETERS,
        image: ImageShape { side: SIDE, pixels: PIXELS },
        presets: Presets {
            paper_ocsvm: presets::paper_ocsvm(),
            paper_forest: presets::paper_forest(),
            best: presets::best(),
        },
        scenes: scenes::ids(),
    })
}
