//! Errors and notes as JavaScript gets them.

use super::convert::{Js, to_js};
use crate::error::Error;
use crate::note::Note;
use js_sys::{Array, Object};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// An error or a note: its variant's name, its fields, and its English.
#[derive(Serialize)]
struct Coded {
    code: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    details: JsValue,
    message: String,
    class: Option<i32>,
}

#[wasm_bindgen(typescript_custom_section)]
const CODED: &str = r#"
type Coded<Variant> = Variant extends string
  ? { code: Variant; details: {}; message: string }
  : { [Code in keyof Variant]: { code: Code; details: Variant[Code]; message: string } }[keyof Variant];
export type CodedError = Coded<Fault>;
export type CodedNote = Coded<Departure> & { class?: number };
"#;

impl Coded {
    /// serde writes a variant as its name, or as `{ name: fields }`.
    fn new(variant: &impl Serialize, message: String) -> Js<Self> {
        let tagged = to_js(variant)?;
        let (code, details) = if tagged.is_string() {
            (tagged, Object::new().into())
        } else {
            let entry: Array = Object::entries(tagged.unchecked_ref::<Object>()).get(0).into();
            (entry.get(0), entry.get(1))
        };
        Ok(Self { code: code.as_string().unwrap_or_default(), details, message, class: None })
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        if let Ok(Coded { code, details, .. }) = Coded::new(&error, String::new()) {
            js_sys::Reflect::set(&thrown, &"code".into(), &code.into()).ok();
            js_sys::Reflect::set(&thrown, &"details".into(), &details).ok();
        }
        thrown.into()
    }
}

pub fn notes_to_js(notes: &[Note]) -> Js<JsValue> {
    let coded = |note: &Note| {
        Ok(Coded { class: note.class, ..Coded::new(&note.departure, note.to_string())? })
    };
    to_js(&notes.iter().map(coded).collect::<Js<Vec<_>>>()?)
}
