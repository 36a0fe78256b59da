//! Fixed facts that the build copies out, so that the page has them before the module loads.

use super::convert::{Js, to_js};
use crate::data::scenes;
use crate::detectors::{Entry, REGISTRY};
use crate::images::{PIXELS, SIDE};
use crate::options::{Options, PARAMETERS, Parameter};
use crate::pipeline::presets::{self, Preset};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize, tsify::Tsify)]
pub struct ImageShape {
    side: usize,
    pixels: usize,
}

#[derive(Serialize, tsify::Tsify)]
pub struct Catalogue {
    detectors: Vec<&'static Entry>,
    /// For each detector, the different rows that it needs to tell a far row from its own.
    fewest: Vec<usize>,
    parameters: &'static [Parameter],
    image: ImageShape,
    presets: Vec<Preset>,
    scenes: Vec<&'static str>,
}

#[wasm_bindgen(unchecked_return_type = "Catalogue")]
pub fn catalogue() -> Js<JsValue> {
    to_js(&Catalogue {
        detectors: REGISTRY.to_vec(),
        fewest: REGISTRY.map(|entry| (entry.method)(&Options::default()).fewest_rows()).to_vec(),
        parameters: PARAMETERS,
        image: ImageShape { side: SIDE, pixels: PIXELS },
        presets: presets::all(),
        scenes: scenes::ids(),
    })
}
