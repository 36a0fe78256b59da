//! A JavaScript function as the audience of long work.

use super::convert::{Js, to_js};
use crate::error::Result;
use crate::progress::{Context, Event};
use js_sys::Function;
use std::cell::Cell;
use std::ops::ControlFlow;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Gets the finished share and the stage. If it throws, the work stops and the call throws the same.
    #[wasm_bindgen(extends = Function, typescript_type = "(share: number, stage: Stage) => void")]
    pub type Listener;
}

pub fn listening<T>(
    listener: Option<&Listener>,
    work: impl FnOnce(&Context) -> Result<T>,
) -> Js<T> {
    let Some(listener) = listener else {
        return Ok(work(&Context::default())?);
    };
    let thrown = Cell::new(None);
    let mut share = 0.0;
    let mut stage = JsValue::from_str("scores");
    let result = work(&Context::new(|event| {
        match event {
            Event::Progress(reached) => share = reached,
            Event::Stage(begun) => stage = to_js(&begun).unwrap_or_default(),
        }
        let Err(error) = listener.call2(&JsValue::UNDEFINED, &share.into(), &stage) else {
            return ControlFlow::Continue(());
        };
        thrown.set(Some(error));
        ControlFlow::Break(())
    }));
    result.map_err(|error| thrown.take().unwrap_or_else(|| error.into()))
}
