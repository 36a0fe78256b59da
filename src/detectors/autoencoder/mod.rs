//! An autoencoder: the squared error of rebuilding a row from a short code that a network learned.

mod frame;
mod layer;
mod network;
mod trainer;

pub use trainer::Trainer;

use super::account::{Account, Question};
use super::overview::Overview;
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::{Matrix, Rows, cells, each_row, slice_rows};
use crate::numeric::vector::dot;
use crate::options::{CODE, CONTAMINATION, EPOCHS, Features, HIDDEN, Options, SEED};
use crate::progress::Progress;
use crate::transform::Dataset;
use frame::Frame;
use network::Network;
use serde::{Deserialize, Serialize};

pub static ENTRY: Entry = Entry {
    id: "autoencoder",
    name: "Autoencoder",
    explanation: "A neural network learns to squeeze each normal row into a few numbers, and to \
        rebuild it from those. What it cannot rebuild is the score.",
    citation: "Hawkins, He, Williams and Baxter (2002), Outlier detection using replicator neural networks",
    parameters: &[CODE, HIDDEN, EPOCHS, CONTAMINATION],
    method: |options| Box::new(Parameters::new(options)),
    rule: Rule::by_contamination,
};

/// Absent sizes follow the data.
pub struct Parameters {
    code: Option<usize>,
    hidden: Option<usize>,
    epochs: Option<usize>,
    seed: u32,
    takes_pixels: bool,
}

impl Parameters {
    pub fn new(options: &Options) -> Self {
        Self {
            code: options.code,
            hidden: options.hidden,
            epochs: options.epochs,
            seed: SEED.or_default(options.seed),
            takes_pixels: options.features == Some(Features::Pixels)
                && options.pca.is_none()
                && options.scale.is_none(),
        }
    }
}

impl Method for Parameters {
    /// A gross row, or a column with large units, would take up the code and be rebuilt well.
    fn guard(&self) -> Option<Guard> {
        self.code.is_none().then_some(Guard::GrossRowsAndUnits)
    }

    fn effort(&self) -> [f64; 2] {
        super::method::MOSTLY_FITTING
    }

    fn is_worth_refitting(&self) -> bool {
        false
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        let mut trainer = Trainer::new(data.rows(), self);
        let batches = trainer.epochs * trainer.batches_an_epoch();
        while trainer.batches_done < batches {
            trainer.learn_batch();
            progress.count(trainer.batches_done, batches)?;
        }
        let [_, hidden, code, _] = trainer.model.network.layers.each_ref().map(|one| one.inputs);
        let used = Options {
            code: Some(code),
            hidden: Some(hidden),
            epochs: Some(trainer.epochs),
            seed: Some(self.seed),
            ..Options::default()
        };
        Ok(Fitted { used, ..Fitted::new(trainer.model) })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Autoencoder {
    frame: Frame,
    network: Network,
}

impl Autoencoder {
    fn outputs(&self, rows: &Matrix) -> Vec<f32> {
        self.network.run(0..4, self.frame.inputs(rows))
    }

    /// Each row's code, laid end to end.
    pub fn encode(&self, rows: &Matrix) -> Vec<f32> {
        self.network.run(0..2, self.frame.inputs(rows))
    }

    /// The row that one code stands for.
    pub fn decode(&self, code: Vec<f32>) -> Vec<f64> {
        self.frame.rebuild(&self.network.run(2..4, code))
    }
}

#[cfg(any(target_arch = "wasm32", test))]
impl Autoencoder {
    /// What training lowers: the cross-entropy of the outputs with their targets, for an average row.
    pub fn loss(&self, rows: &Matrix) -> f64 {
        network::cross_entropy(&self.outputs(rows), &self.frame.targets(rows)) / rows.nrows() as f64
    }
}

impl Detector for Autoencoder {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        let values = rows.floats();
        let outputs = self.outputs(&values);
        let pairs = each_row(&values).zip(outputs.chunks(self.frame.width()));
        let residuals = pairs.map(|(row, outputs)| self.frame.residuals(row, outputs));
        residuals.map(|residuals| dot(&residuals, &residuals)).collect()
    }

    fn account(&self, question: &Question) -> Account {
        let row = &question.query.row;
        let residuals = self.frame.residuals(cells(row), &self.outputs(row));
        Account::of_squares(residuals.into_iter(), false, 0.0)
    }

    fn overview(&self, rows: &Matrix, _options: &Options) -> Overview {
        let rebuild = |at| self.decode(self.encode(&slice_rows(rows, at..at + 1)));
        Overview::Drops { axes: Vec::new(), feet: (0..rows.nrows()).map(rebuild).collect() }
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        self.frame.takes(columns) && self.network.is_sound(self.frame.width())
    }
}
