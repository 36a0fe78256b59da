//! An autoencoder in training, beside PCA. It learns from the same images, in the same order, as
//! [`fit`](crate::fit) would, so its last epoch is the detector itself.

use super::report::{Report, Verdict};
use crate::detectors::autoencoder::{Parameters, Trainer};
use crate::detectors::{Detector, Rule};
use crate::error::Result;
use crate::evaluate::labelled::Labelled;
use crate::evaluate::shape::MinMax;
use crate::numeric::rows::{Matrix, Rows, cells, slice_rows};
use crate::numeric::stats::range;
use crate::options::{Features, HOLDOUT, Options, SEED};
use crate::pipeline::holdout::Holdout;
use crate::pipeline::reference::Reference;
use crate::progress::SILENT;
use crate::transform::{Dataset, Recipe, Step};
use crate::{fit_dataset, roc_auc};
use serde::Serialize;
use std::sync::Arc;

/// Each call trains no more than this, so that the pen's requests get their turn.
const BATCHES_A_CALL: usize = 16;
/// Looking at more images after each epoch would take longer than the epoch.
const MEASURED: usize = 400;
const TESTED: usize = 2_000;
const PIXELS: Step = Step::Features(Features::Pixels);

pub struct Training {
    parameters: Parameters,
    rule: Rule,
    trainer: Trainer,
    code: usize,
    kept: Dataset,
    /// Some of the kept images, and of the held-out ones.
    measured: [Matrix; 2],
    test: Matrix,
    anomalous: Vec<bool>,
    losses: Vec<[f64; 2]>,
    pca: Arc<Step>,
    pca_aucs: Vec<(usize, f64)>,
    /// Those of the last [`Self::epoch`], by which [`Self::judge`] places an image.
    scales: Option<Scales>,
}

struct Scales {
    reference: Reference,
    scores: [f64; 2],
    codes: [[f64; 2]; 2],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Epoch {
    pub epoch: usize,
    pub epochs: usize,
    pub code: usize,
    /// On the training images and on the held-out ones, before the first epoch and after each.
    pub losses: Vec<[f64; 2]>,
    /// Of the first test images.
    pub report: Report,
    /// With as many components as the code has numbers, and with PCA's default.
    pub pca_aucs: Vec<(usize, f64)>,
    /// With a code of two numbers, each of those images' codes, from 0 to 1.
    pub places: Vec<[f64; 2]>,
}

/// Pixels are from 0 to 1.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Judged {
    pub verdict: Verdict,
    pub rebuilt: Vec<f64>,
    pub by_pca: Vec<f64>,
    pub place: Option<[f64; 2]>,
}

fn first(rows: &Rows, count: usize) -> Matrix {
    PIXELS.apply(&rows.slice(0..count.min(rows.count()))).floats()
}

impl Training {
    pub fn new(
        normal: &Labelled,
        test: &Labelled,
        class: Option<i32>,
        options: &Options,
    ) -> Result<Self> {
        let options = Options { features: Some(Features::Pixels), ..options.clone() };
        options.check()?;
        let images = normal.images.rows();
        let share = HOLDOUT.or_default(options.holdout);
        let holdout =
            Holdout::new(images.count(), normal.taught, share, SEED.or_default(options.seed));
        let (kept, held_out) = holdout.split(0);
        let held_out = if held_out.is_empty() { &kept } else { &held_out };
        let measured = [&kept, held_out].map(|rows| first(&images.select(rows), MEASURED));
        let kept = Dataset::new(PIXELS.apply(&images.select(&kept)));
        let parameters = Parameters::new(&options);
        let trainer = Trainer::new(kept.rows(), &parameters);

        let (anomalous, test) = (test.anomalous(class), first(test.images.rows(), TESTED));
        let anomalous = anomalous[..test.nrows()].to_vec();
        let code = trainer.model.encode(&slice_rows(&test, 0..1)).len();
        let mut pca_aucs = Vec::new();
        for components in [code, crate::presets::PAPER_COMPONENTS] {
            let options = Options { components: Some(components), ..Options::for_detector("pca") };
            let model = fit_dataset(&kept, &options)?;
            let auc = roc_auc(&anomalous, &model.score(test.clone())?).ok();
            pca_aucs.extend(model.options().components.zip(auc));
        }
        let mut training = Self {
            rule: Rule::by_contamination(&options),
            pca: kept.learn(Recipe::Pca { components: code }, SILENT)?,
            losses: Vec::new(),
            scales: None,
            parameters,
            trainer,
            code,
            kept,
            measured,
            test,
            anomalous,
            pca_aucs,
        };
        training.note_losses();
        Ok(training)
    }

    fn note_losses(&mut self) {
        self.losses.push(self.measured.each_ref().map(|rows| self.trainer.model.loss(rows)));
    }

    /// Trains a little toward `epoch`, from the start if that is past. Returns whether it is there.
    pub fn approach(&mut self, epoch: usize) -> bool {
        let each = self.trainer.batches_an_epoch();
        let wanted = epoch.min(self.trainer.epochs) * each;
        if self.trainer.batches_done > wanted {
            self.trainer = Trainer::new(self.kept.rows(), &self.parameters);
            self.scales = None;
        }
        for _ in 0..BATCHES_A_CALL.min(wanted - self.trainer.batches_done) {
            self.trainer.learn_batch();
            self.scales = None;
            if self.trainer.batches_done == self.losses.len() * each {
                self.note_losses();
            }
        }
        self.trainer.batches_done == wanted
    }

    pub fn epoch(&mut self) -> Epoch {
        let model = &self.trainer.model;
        let epoch = self.trainer.batches_done / self.trainer.batches_an_epoch();
        let scores = model.score(&self.test.clone().into());
        let reference = Reference::new(model.score(&self.measured[1].clone().into()));
        let report =
            Report::new(reference.threshold(self.rule, None, true), &scores, &self.anomalous);
        let code = self.code;
        let numbers = if code == 2 { model.encode(&self.test) } else { Vec::new() };
        let codes = Vec::from_iter(numbers.as_chunks().0.iter().map(|pair| pair.map(f64::from)));
        let scales = self.scales.insert(Scales {
            reference,
            scores: range(scores),
            codes: [0, 1].map(|axis| range(codes.iter().map(|code| code[axis]))),
        });
        Epoch {
            epoch,
            epochs: self.trainer.epochs,
            code,
            losses: self.losses[..=epoch].to_vec(),
            report,
            pca_aucs: self.pca_aucs.clone(),
            places: codes.into_iter().map(|code| scales.place(code)).collect(),
        }
    }

    fn measure(&mut self) -> (&Self, &Scales) {
        if self.scales.is_none() {
            self.epoch();
        }
        (self, self.scales.as_ref().expect("an epoch sets them"))
    }

    pub fn judge(&mut self, image: &Rows) -> Judged {
        let (Self { trainer: Trainer { model, .. }, pca, .. }, scales) = self.measure();
        let pixels = PIXELS.apply(image);
        let (score, code) = (model.score(&pixels)[0], model.encode(&pixels.floats()));
        Judged {
            verdict: Verdict {
                score: MinMax::of(&scales.scores).apply(score),
                percentile: scales.reference.share_below(score),
            },
            place: <[f32; 2]>::try_from(&code[..])
                .ok()
                .map(|code| scales.place(code.map(f64::from))),
            rebuilt: model.decode(code),
            by_pca: pca.pca().rebuild(cells(&pca.pca().project(&pixels))),
        }
    }

    /// The image that a place stands for. The code must have two numbers.
    pub fn decode(&mut self, place: [f64; 2]) -> Vec<f64> {
        let (training, Scales { codes, .. }) = self.measure();
        let number = |([low, high], share): (&[f64; 2], f64)| (low + share * (high - low)) as f32;
        training.trainer.model.decode(codes.iter().zip(place).map(number).collect())
    }
}

impl Scales {
    fn place(&self, code: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| MinMax::of(&self.codes[axis]).apply(code[axis]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::map_cells, testing, vector::squared_distance};

    #[test]
    fn paused_and_restarted_it_ends_as_the_detector_does() {
        let images =
            map_cells(&testing::uniform(90, crate::PIXELS, 1), |_, v| (255.0 * v.abs()).round());
        let set = Labelled::new(images, (0..90).map(|row| row / 60).collect()).unwrap();
        let options = Options {
            features: Some(Features::Pixels),
            holdout: Some(0.2),
            code: Some(2),
            epochs: Some(12),
            ..Options::for_detector("autoencoder")
        };
        let normal = set.normal(Some(0)).unwrap();
        let mut training = Training::new(&normal, &set, Some(0), &options).unwrap();
        for epoch in [7, 3, 99] {
            while !training.approach(epoch) {}
        }
        let (model, epoch) = (fit_dataset(&normal.images, &options).unwrap(), training.epoch());
        let scores = model.score_dataset(&set.images).unwrap();
        let expected = Report::new(model.threshold, &scores, &set.anomalous(Some(0)));
        assert_eq!((epoch.epoch, &epoch.report.scores), (12, &expected.scores));
        assert!((epoch.report.threshold - expected.threshold).abs() < 1e-6);
        assert!(epoch.losses[12][0] < epoch.losses[0][0]);

        let image = set.images.rows().slice(70..71);
        let judged = training.judge(&image);
        let error = squared_distance(cells(&PIXELS.apply(&image).floats()), &judged.rebuilt);
        assert!((error - scores[70]).abs() < 1e-9);
        assert!(squared_distance(&training.decode(judged.place.unwrap()), &judged.rebuilt) < 1e-8);
    }
}
