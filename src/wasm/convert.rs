//! Values across the boundary.

use crate::error::Error;
use crate::numeric::rows::{Rows, cell_limit, check_shape, matrix};
use js_sys::{Float32Array, Float64Array, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

/// A result whose error is thrown.
pub type Js<T> = Result<T, JsValue>;

pub fn to_js<T: Serialize + ?Sized>(value: &T) -> Js<JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(value.serialize(&serializer)?)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Js<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// A value as its author would have typed it.
pub fn spell(value: &JsValue) -> String {
    let json = || js_sys::JSON::stringify(value).ok().and_then(|text| text.as_string());
    let text = value.as_f64().map(crate::error::spell).or_else(json);
    text.unwrap_or_else(|| format!("{value:?}")).chars().take(60).collect()
}

/// Copies a typed array in, once its shape is known to be within the limits.
pub fn rows(data: &JsValue, columns: usize) -> Js<Rows> {
    let count = |length: u32| -> Js<usize> {
        let (length, count) = (length as usize, length as usize / columns.max(1));
        if count * columns != length {
            return Err(Error::Ragged { length, columns }.into());
        }
        check_shape(count, columns, cell_limit(data.is_instance_of::<Uint8Array>()))?;
        Ok(count)
    };
    if let Some(bytes) = data.dyn_ref::<Uint8Array>() {
        Ok(matrix(count(bytes.length())?, columns, bytes.to_vec()).into())
    } else if let Some(singles) = data.dyn_ref::<Float32Array>() {
        Ok(matrix(count(singles.length())?, columns, singles.to_vec()).into())
    } else {
        let doubles: &Float64Array = data.unchecked_ref();
        Ok(matrix(count(doubles.length())?, columns, doubles.to_vec()).into())
    }
}

pub fn one_row<T>(cells: Vec<T>) -> ndarray::ArcArray2<T> {
    matrix(1, cells.len(), cells)
}

pub fn flags(bytes: &[u8]) -> Vec<bool> {
    bytes.iter().map(|&byte| byte != 0).collect()
}

pub fn flag_bytes(flags: Vec<bool>) -> Vec<u8> {
    flags.into_iter().map(u8::from).collect()
}
