//! Checks a set of images before anything is trained on it.
//!
//! Each image is compared with the others of its class by the best pipeline, which only remembers its
//! images. So leaving one out, with its exact copies, gives the score of a model that never saw it.

use super::explain::{heat_map, nearest_images};
use super::labelled::Labelled;
use crate::error::Result;
use crate::images::PIXELS;
use crate::numeric::rows::{Rows, cells, first_copies};
use crate::numeric::stats::{descending_order, pick, quantile, sort_indices};
use crate::options::{Features, Options};
use crate::pipeline::{Model, fit, presets};
use crate::progress::Context;
use crate::transform::Step;
use serde::Serialize;

/// A class is represented by at most this many images, spread evenly through it.
const MODELLED: usize = 1_000;
/// More than the pipeline's neighbours, since these are chosen by pixels.
const NEAR: usize = 30;
/// Testing on fewer than two images of a class gives no interval.
const LEAST_TO_SPLIT: usize = 6;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Inspected {
    pub row: usize,
    /// 1 is usual for its class. It is multiplied by however much better another class suits it.
    /// Absent if its class has no other image.
    pub oddness: Option<f64>,
    /// Another class that it suits better.
    pub suits: Option<i32>,
    /// An earlier row with the same pixels.
    pub copy_of: Option<usize>,
}

struct Class {
    label: i32,
    model: Model,
    /// The originals of the images that the model holds, ascending.
    rows: Vec<usize>,
}

fn features(images: &Rows) -> Rows {
    Step::Features(Features::Strokes).apply(images)
}

impl Class {
    fn new(set: &Labelled, label: i32, originals: &[usize]) -> Result<Self> {
        let mut rows = pick(originals, &set.rows_of(label));
        sort_indices(&mut rows);
        rows.dedup();
        let rows = Vec::from_iter(rows.iter().copied().step_by(rows.len().div_ceil(MODELLED)));
        let options = Options { features: None, holdout: None, ..presets::best() };
        let model = fit(features(&set.images.rows().select(&rows)), &options)?;
        Ok(Self { label, model, rows })
    }

    /// `score` is the model's, which stands unless the model holds the image.
    fn unseen_score(&self, original: usize, score: f64) -> Option<f64> {
        match self.rows.binary_search(&original) {
            Ok(place) => (self.rows.len() > 1).then(|| self.model.scores()[place]),
            Err(_) => Some(score),
        }
    }
}

/// Every image, oddest first.
pub fn inspect(set: &Labelled) -> Result<Vec<Inspected>> {
    inspect_with(set, &Context::default())
}

/// As [`inspect`], and `context` can follow and stop the work.
pub fn inspect_with(set: &Labelled, context: &Context) -> Result<Vec<Inspected>> {
    let (images, labels) = (set.images.rows(), set.classes());
    let originals = first_copies(&images.bytes());
    let found = context.run(|progress| {
        let [fitting, scoring] = progress.split([1.0, 3.0]);
        let mut classes = Vec::new();
        for &label in &labels {
            let class = Class::new(set, label, &originals)?;
            let usual = quantile(&mut class.model.scores().to_vec(), 0.5);
            classes.push((class, usual));
            fitting.count(classes.len(), labels.len())?;
        }
        scoring.in_blocks(images.count(), 128, |block| {
            let features = features(&images.slice(block.clone()));
            let score =
                |(class, _): &(Class, f64)| class.model.score(features.clone()).unwrap_or_default();
            let scores = Vec::from_iter(classes.iter().map(score));
            let judge = |(at, row): (usize, usize)| {
                let (mut own, mut best) = (None, (f64::MAX, set.labels[row]));
                for ((class, usual), scores) in classes.iter().zip(&scores) {
                    let Some(score) = class.unseen_score(originals[row], scores[at]) else {
                        continue;
                    };
                    if class.label == set.labels[row] {
                        own = Some((score, usual));
                    }
                    if score < best.0 {
                        best = (score, class.label);
                    }
                }
                let tiny = f64::EPSILON;
                Inspected {
                    row,
                    oddness: own.map(|(own, usual)| own / usual.max(tiny) * own / best.0.max(tiny)),
                    suits: (own.is_some() && best.1 != set.labels[row]).then_some(best.1),
                    copy_of: Some(originals[row]).filter(|&original| original != row),
                }
            };
            block.enumerate().map(judge).collect()
        })
    })?;
    let oddness = Vec::from_iter(found.iter().map(|one| one.oddness.unwrap_or(0.0)));
    Ok(descending_order(&oddness).into_iter().map(|row| found[row].clone()).collect())
}

/// One image's heat map, against the most similar others of its class.
pub fn blame(set: &Labelled, row: usize) -> Result<Vec<f64>> {
    let image = set.images.rows().slice(row..row + 1);
    let own = image.bytes();
    let class = set.images.rows().select(&set.rows_of(set.labels[row]));
    let pixels = class.bytes();
    let mut near = nearest_images(&class, cells(&own), class.count());
    near.retain(|&other| crate::numeric::rows::row(&pixels, other) != cells(&own));
    near.truncate(NEAR);
    if near.is_empty() {
        return Ok(vec![0.0; PIXELS]);
    }
    let near = class.select(&near);
    let model = fit(near.clone(), &Options { holdout: None, ..presets::best() })?;
    heat_map(&model, cells(&image.floats()), cells(&near.slice(0..1).floats()))
}

/// The rows to train on, and every third of each class to test on. Copies are left out, or one could
/// be on each side. A set of very small classes is tested on its last image.
pub fn split(set: &Labelled) -> [Vec<usize>; 2] {
    let originals = first_copies(&set.images.rows().bytes());
    let [mut train, mut test] = [Vec::new(), Vec::new()];
    for label in set.classes() {
        let mut rows = set.rows_of(label);
        rows.retain(|&row| originals[row] == row);
        for (place, &row) in rows.iter().enumerate() {
            let is_tested = rows.len() >= LEAST_TO_SPLIT && place % 3 == 2;
            (if is_tested { &mut test } else { &mut train }).push(row);
        }
    }
    if test.is_empty() {
        test.extend(if train.len() > 1 { train.pop() } else { Some(0) });
    }
    [train, test]
}
