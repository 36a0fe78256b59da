//! AUCs, tests, the consensus and the study.

use super::convert::{Js, flags, from_js, to_js};
use super::images::Images;
use super::{now, options};
use crate::evaluate::consensus;
use crate::evaluate::consensus::Opinion;
use crate::evaluate::roc::Ranking;
use crate::evaluate::study::{self, Protocol};
use crate::numeric::stats::descending_order;
use crate::views::{rarity, table};
use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = rocAuc)]
pub fn roc_auc(labels: &[u8], scores: &[f64]) -> Js<f64> {
    Ok(crate::roc_auc(&flags(labels), scores)?)
}

#[wasm_bindgen(unchecked_return_type = "Comparison")]
pub fn delong(labels: &[u8], a: &[f64], b: &[f64]) -> Js<JsValue> {
    to_js(&crate::delong(&flags(labels), a, b)?)
}

#[wasm_bindgen(unchecked_return_type = "Consensus")]
pub fn consensus(scores: Vec<Float64Array>, flagged: Vec<Uint8Array>) -> Js<JsValue> {
    let opinion = |(scores, flagged): (&Float64Array, &Uint8Array)| Opinion {
        scores: scores.to_vec(),
        flags: flags(&flagged.to_vec()),
    };
    to_js(&consensus::consensus(&scores.iter().zip(&flagged).map(opinion).collect::<Vec<_>>())?)
}

#[wasm_bindgen(js_name = descendingOrder)]
pub fn descending_order_js(values: &[f64]) -> Vec<usize> {
    descending_order(values)
}

/// A negative label is unknown.
#[wasm_bindgen(unchecked_return_type = "Accuracy | undefined")]
pub fn accuracy(labels: &[i8], scores: &[f64]) -> Js<JsValue> {
    let labels: Vec<_> = labels.iter().map(|&label| (label >= 0).then_some(label > 0)).collect();
    to_js(&table::accuracy(&labels, scores))
}

/// Both lists of scores are ascending, and neither is empty.
#[wasm_bindgen(unchecked_return_type = "Rarity")]
pub fn rarity(
    normal: Vec<f64>,
    anomalous: Vec<f64>,
    threshold: f64,
    share: f64,
    miss_cost: f64,
) -> Js<JsValue> {
    to_js(&rarity::rarity(&Ranking { normal, anomalous }, threshold, share, miss_cost))
}

fn protocol(names: Vec<String>, settings: &[JsValue], pca_on_all: bool) -> Js<Protocol> {
    let settings = settings.iter().map(options::read).collect::<Js<Vec<_>>>()?;
    Ok(Protocol { detectors: names.into_iter().zip(settings).collect(), pca_on_all, clock: now })
}

#[wasm_bindgen(unchecked_return_type = "Study")]
pub fn study(
    train: &Images,
    test: &Images,
    names: Vec<String>,
    settings: Vec<JsValue>,
    pca_on_all: bool,
) -> Js<JsValue> {
    to_js(&study::study(&train.0, &test.0, &protocol(names, &settings, pca_on_all)?)?)
}

#[wasm_bindgen(js_name = sharedClasses)]
pub fn shared_classes(train: &Images, test: &Images) -> Js<Vec<i32>> {
    Ok(study::shared_classes(&train.0, &test.0)?)
}

#[wasm_bindgen(js_name = studyTask, unchecked_return_type = "Task")]
pub fn study_task(
    train: &Images,
    test: &Images,
    class: i32,
    settings: Vec<JsValue>,
    pca_on_all: bool,
) -> Js<JsValue> {
    let protocol = protocol(vec![String::new(); settings.len()], &settings, pca_on_all)?;
    to_js(&study::task(&train.0, &test.0, class, &protocol)?)
}

#[wasm_bindgen(unchecked_return_type = "Study")]
pub fn summarise(
    names: Vec<String>,
    #[wasm_bindgen(unchecked_param_type = "Task[]")] tasks: JsValue,
) -> Js<JsValue> {
    to_js(&study::summarise(&names, &from_js::<Vec<_>>(tasks)?))
}
