//! The table reader's JavaScript bindings.

use crate::{Decimal, Error};
use js_sys::{Object, Reflect};
use serde::Serialize;
use std::fmt::Display;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const WORDED_NOTE: &str = "export type WordedNote = Note & { message: string };";

/// A note or an error as `{ code, details, message }`.
fn worded(value: &(impl Serialize + Display)) -> Result<Object, JsValue> {
    let object: Object = serde_wasm_bindgen::to_value(value)?.unchecked_into();
    if !Reflect::has(&object, &"details".into())? {
        Reflect::set(&object, &"details".into(), &Object::new())?;
    }
    Reflect::set(&object, &"message".into(), &value.to_string().into())?;
    Ok(object)
}

/// An ambiguous file's error also carries the `column`, so that a page can offer the choice.
fn thrown(error: Error) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    if let Ok(fields) = worded(&error) {
        Object::assign(&thrown, &fields);
    }
    if let Error::Ambiguous { column, .. } = error {
        Reflect::set(&thrown, &"column".into(), &column.into()).ok();
    }
    thrown.into()
}

#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<(), JsValue> {
    crate::check_size(bytes as u64).map_err(thrown)
}

#[wasm_bindgen]
pub struct Table(crate::Table);

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], decimal_comma: Option<bool>) -> Result<Self, JsValue> {
        let decimal =
            decimal_comma.map(|comma| if comma { Decimal::Comma } else { Decimal::Point });
        crate::read(bytes, decimal).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(unchecked_return_type = "Column[]")]
    pub fn columns(&self) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0.columns)?)
    }

    #[wasm_bindgen(unchecked_return_type = "WordedNote[]")]
    pub fn notes(&self) -> Result<Vec<Object>, JsValue> {
        self.0.notes.iter().map(worded).collect()
    }

    pub fn rows(&self) -> usize {
        self.0.rows()
    }

    pub fn used(&self) -> Vec<usize> {
        self.0.used()
    }

    pub fn numbers(&self, columns: &[usize]) -> Vec<f64> {
        self.0.numbers(columns)
    }

    pub fn values(&self, row: usize, columns: &[usize]) -> Vec<f64> {
        columns.iter().map(|&column| self.0.values[column][row]).collect()
    }

    pub fn cells(&self, row: usize) -> Vec<String> {
        (0..self.0.columns.len()).map(|column| self.0.cell(row, column).into()).collect()
    }

    pub fn line(&self, row: usize) -> u32 {
        self.0.line(row)
    }

    #[wasm_bindgen(unchecked_return_type = "Labels | undefined")]
    pub fn labels(&self, column: usize) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0.labels(column))?)
    }

    #[wasm_bindgen(js_name = likelyLabel)]
    pub fn likely_label(&self) -> Option<usize> {
        self.0.likely_label()
    }

    #[wasm_bindgen(js_name = toCsv)]
    pub fn to_csv(&self, names: Vec<String>, values: Vec<js_sys::Float64Array>) -> Vec<u8> {
        self.0.export(
            &names.into_iter().zip(values.iter().map(|values| values.to_vec())).collect::<Vec<_>>(),
        )
    }
}
