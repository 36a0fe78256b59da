//! An autoencoder: the squared error of rebuilding a row from a short code that a network learned.

mod frame;
mod layer;
mod network;

use super::account::{Account, Question};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::{Rows, cells, each_row};
use crate::numeric::seeded;
use crate::numeric::vector::dot;
use crate::options::{CODE, CONTAMINATION, EPOCHS, Features, HIDDEN, Options, SEED};
use crate::progress::Progress;
use crate::transform::Dataset;
use frame::Frame;
use layer::Adam;
use network::Network;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

const BATCH: usize = 32;
const RATE: f32 = 0.003;
/// The default epochs are this over the square root of the rows: 30 for 400 rows, and 8 for 6,000.
const EFFORT: f64 = 600.0;
const MOST_EPOCHS: usize = 100;
const LONGEST_CODE: usize = 16;
const WIDEST: usize = 128;
/// No output starts nearer than this to 0 or 1, where it would learn slowly.
const LEAST_START: f64 = 1e-3;

pub static ENTRY: Entry = Entry {
    id: "autoencoder",
    name: "Autoencoder",
    explanation: "A neural network learns to squeeze each normal row into a few numbers, and to \
        rebuild it from those. What it cannot rebuild is the score.",
    citation: "Hawkins, He, Williams and Baxter (2002), Outlier detection using replicator neural networks",
    parameters: &[CODE, HIDDEN, EPOCHS, CONTAMINATION],
    python: include_str!("same.py"),
    method: |options| {
        Box::new(Parameters {
            code: options.code,
            hidden: options.hidden,
            epochs: options.epochs,
            seed: SEED.or_default(options.seed),
            takes_pixels: options.features == Some(Features::Pixels)
                && options.pca.is_none()
                && options.scale.is_none(),
        })
    },
    rule: Rule::by_contamination,
};

/// Absent sizes follow the data.
struct Parameters {
    code: Option<usize>,
    hidden: Option<usize>,
    epochs: Option<usize>,
    seed: u32,
    takes_pixels: bool,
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
        let rows = data.rows();
        let (count, columns) = (rows.count(), rows.columns());
        let code = self.code.unwrap_or((columns / 2).clamp(1, LONGEST_CODE));
        let hidden = self.hidden.unwrap_or((8 * columns).clamp(LONGEST_CODE, WIDEST));
        let epochs = self
            .epochs
            .unwrap_or(((EFFORT / (count as f64).sqrt()).ceil() as usize).min(MOST_EPOCHS));
        let frame =
            if self.takes_pixels { Frame::of_pixels(rows) } else { Frame::of_numbers(rows) };

        let mut random = seeded(self.seed);
        let mut network = Network::new(frame.width(), hidden, code, &mut random);
        // It starts by rebuilding every row as the mean, and so need not spend its first steps on that.
        for (bias, target) in network.layers[3].biases_mut().iter_mut().zip(frame.mean_targets()) {
            let share = target.clamp(LEAST_START, 1.0 - LEAST_START);
            *bias = libm::log(share / (1.0 - share)) as f32;
        }
        let mut optimisers = network.layers.each_ref().map(Adam::new);
        let mut order: Vec<usize> = (0..count).collect();
        let batches = count.div_ceil(BATCH);
        for epoch in 0..epochs {
            order.shuffle(&mut random);
            for (index, batch) in order.chunks(BATCH).enumerate() {
                let batch = rows.select(batch).floats();
                let gradients = network.gradients(frame.inputs(&batch), &frame.targets(&batch));
                for ((layer, optimiser), gradient) in
                    network.layers.iter_mut().zip(&mut optimisers).zip(&gradients)
                {
                    optimiser.step(layer, gradient, RATE);
                }
                progress.count(epoch * batches + index + 1, epochs * batches)?;
            }
        }
        let used = Options {
            code: Some(code),
            hidden: Some(hidden),
            epochs: Some(epochs),
            seed: Some(self.seed),
            ..Options::default()
        };
        Ok(Fitted { used, ..Fitted::new(Autoencoder { frame, network }) })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Autoencoder {
    frame: Frame,
    network: Network,
}

impl Detector for Autoencoder {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        let values = rows.floats();
        let outputs = self.network.activations(self.frame.inputs(&values)).remove(4);
        let pairs = each_row(&values).zip(outputs.chunks(self.frame.width()));
        let residuals = pairs.map(|(row, outputs)| self.frame.residuals(row, outputs));
        residuals.map(|residuals| dot(&residuals, &residuals)).collect()
    }

    fn account(&self, question: &Question) -> Account {
        let row = &question.query.row;
        let outputs = self.network.activations(self.frame.inputs(row)).remove(4);
        Account::of_squares(self.frame.residuals(cells(row), &outputs).into_iter(), false, 0.0)
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        self.frame.takes(columns) && self.network.is_sound(self.frame.width())
    }
}
