//! A search for neighbours that several workers share. See [`Relay`].

use super::convert::Js;
use super::listener::{Listener, listening};
use super::model::{Dataset, Model};
use super::options;
use crate::error::Error;
use crate::numeric::neighbours::{PIECES, Relay, SharedSearch};
use crate::progress::Context;
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

/// It is empty where the fit has no search worth sharing.
#[wasm_bindgen]
pub struct Search(Option<SharedSearch>);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Dataset,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
    ) -> Js<Self> {
        let context = Context::default();
        let relay = context.join(Relay::Starting(Box::default()));
        match crate::fit_with(&data.0, &options::read(options)?, &context) {
            Ok(_) | Err(Error::Stopped) => Ok(Self(relay.take_search())),
            Err(error) => Err(error.into()),
        }
    }

    /// Does the pieces from one share of the whole to another.
    pub fn run(&mut self, from: f64, to: f64, listener: Option<Listener>) -> Js<()> {
        let [start, end] = [from, to].map(|share| (share * PIECES as f64) as usize);
        let Some(search) = &mut self.0 else {
            return Ok(());
        };
        listening(listener.as_ref(), |context| {
            context.run(|progress| search.run(start..end, progress))
        })
    }

    pub fn found(&self) -> Uint32Array {
        self.0.as_ref().map_or(&[][..], SharedSearch::found).into()
    }

    /// Fits with what all the workers found.
    pub fn finish(
        data: &Dataset,
        #[wasm_bindgen(unchecked_param_type = "Options")] options: &JsValue,
        found: Vec<Uint32Array>,
    ) -> Js<Model> {
        let mut words = Vec::with_capacity(found.iter().map(|one| one.length() as usize).sum());
        for one in found {
            let start = words.len();
            words.resize(start + one.length() as usize, 0);
            one.copy_to(&mut words[start..]);
        }
        let context = Context::default();
        context.join(Relay::Finishing(words.into()));
        Ok(Model(crate::fit_with(&data.0, &options::read(options)?, &context)?))
    }
}
