//! The table reader's JavaScript bindings.

use crate::{Added, Choices, Error, Values};
use js_sys::{Float64Array, Object, Reflect};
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

#[wasm_bindgen(js_name = cellsAsCsv)]
pub fn cells_as_csv(cells: Vec<String>, columns: usize) -> Vec<u8> {
    crate::Csv::of_cells(&cells, columns).bytes
}

/// Each of `values` is a `Float64Array` or a list of strings.
fn added(names: Vec<String>, values: Vec<JsValue>) -> Result<Vec<Added>, JsValue> {
    let column = |(name, values): (String, JsValue)| {
        let values = match values.dyn_ref::<Float64Array>() {
            Some(numbers) => Values::Numbers(numbers.to_vec()),
            None => Values::Texts(serde_wasm_bindgen::from_value(values)?),
        };
        Ok(Added { name, values })
    };
    names.into_iter().zip(values).map(column).collect()
}

#[wasm_bindgen]
pub struct Table(crate::Table);

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
    ) -> Result<Self, JsValue> {
        let choices: Choices = serde_wasm_bindgen::from_value(choices)?;
        crate::read_with(bytes, &choices).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(js_name = checkRankable)]
    pub fn check_rankable(&self) -> Result<(), JsValue> {
        self.0.check_rankable().map_err(thrown)
    }

    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn outline(&self) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0.outline())?)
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

    pub fn categories(&self) -> Vec<usize> {
        self.0.categories()
    }

    /// They go straight to JavaScript, since the module would never give their memory back.
    pub fn numbers(&self, numeric: &[usize], categories: &[usize]) -> Float64Array {
        let length = self.0.rows() * (numeric.len() + categories.len());
        let (cells, mut filled) = (Float64Array::new_with_length(length as u32), 0);
        self.0.visit_numbers(numeric, categories, &mut |block| {
            let start = filled;
            filled += block.len() as u32;
            cells.subarray(start, filled).copy_from(block);
        });
        cells
    }

    #[wasm_bindgen(unchecked_return_type = "[string, number][]")]
    pub fn commonest(&self, column: usize, count: usize) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0.commonest(column, count))?)
    }

    pub fn times(&self, column: usize) -> Vec<f64> {
        self.0.times(column)
    }

    pub fn cell(&self, row: usize, column: usize) -> String {
        self.0.merged_cell(row, column).into()
    }

    pub fn value(&self, row: usize, column: usize) -> f64 {
        self.0.values[column][row]
    }

    pub fn cells(&self, row: usize) -> Vec<String> {
        (0..self.0.columns.len()).map(|column| self.0.cell(row, column).into()).collect()
    }

    pub fn lines(&self) -> Vec<u32> {
        (0..self.0.rows()).map(|row| self.0.line(row)).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Labels | undefined")]
    pub fn labels(&self, column: usize, mark: Option<String>) -> Result<JsValue, JsValue> {
        Ok(serde_wasm_bindgen::to_value(&self.0.labels(column, mark.as_deref()))?)
    }

    #[wasm_bindgen(js_name = likelyLabel)]
    pub fn likely_label(&self) -> Option<usize> {
        self.0.likely_label()
    }

    /// The bytes, and how many cells were guarded.
    #[wasm_bindgen(js_name = toCsv, unchecked_return_type = "[Uint8Array<ArrayBuffer>, number]")]
    pub fn to_csv(
        &self,
        names: Vec<String>,
        values: Vec<JsValue>,
    ) -> Result<Vec<JsValue>, JsValue> {
        let csv = self.0.to_csv(&added(names, values)?);
        Ok(vec![js_sys::Uint8Array::from(&csv.bytes[..]).into(), csv.guarded.into()])
    }

    #[wasm_bindgen(js_name = toWorkbook, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_workbook(
        &self,
        names: Vec<String>,
        values: Vec<JsValue>,
    ) -> Result<Vec<u8>, JsValue> {
        self.0.to_workbook(&added(names, values)?).map_err(thrown)
    }
}
