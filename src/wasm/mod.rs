//! The only code that knows JavaScript. `js/` wraps it as the public interface, and the page's
//! workers call it directly.

mod catalogue;
mod coded;
mod convert;
mod evaluate;
mod images;
mod listener;
mod model;
mod options;
mod plane;
mod search;
mod table;
mod training;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

/// A short seed, for a link that people may retype.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    let random = getrandom::u32().map_err(|error| JsError::new(&error.to_string()))?;
    Ok(random % 100_000)
}
