//! Reads options one at a time, so that an error can name the option and its value.

use super::convert::{Js, from_js, spell};
use crate::error::{Error, Result};
use crate::options::{Options, PARAMETERS, Parameter};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

pub fn read(given: &JsValue) -> Js<Options> {
    if !given.is_object() || Array::is_array(given) {
        return Err(Error::NotOptions { given: spell(given) }.into());
    }
    let mut options = Options::default();
    for entry in Object::entries(given.unchecked_ref::<Object>()) {
        let entry = Array::from(&entry);
        let (name, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        let is_given = !value.is_null_or_undefined();
        match (name.as_str(), Parameter::named(&name)) {
            (_, Some(parameter)) if is_given => {
                options.set(parameter, number(parameter, &value)?)?
            }
            ("detector", _) if is_given => {
                options.detector = Some(value.as_string().unwrap_or_else(|| spell(&value)));
            }
            ("classes", _) if is_given => options.classes = Some(from_js(value)?),
            ("detector" | "classes", _) | (_, Some(_)) => {}
            _ => {
                let others = PARAMETERS.iter().map(|parameter| parameter.name);
                let known = ["detector", "classes"].into_iter().chain(others).collect();
                return Err(
                    Error::UnknownOption { option: name, given: spell(&value), known }.into()
                );
            }
        }
    }
    Ok(options)
}

fn number(parameter: &Parameter, value: &JsValue) -> Result<f64> {
    let (option, choices) = (parameter.name, parameter.choices);
    if choices.is_empty() {
        return value.as_f64().ok_or_else(|| Error::NotANumber { option, given: spell(value) });
    }
    let place = choices.iter().position(|&choice| *value == choice).map(|place| place as f64);
    place.ok_or_else(|| Error::UnknownChoice {
        option,
        choices: choices.to_vec(),
        given: spell(value),
    })
}
