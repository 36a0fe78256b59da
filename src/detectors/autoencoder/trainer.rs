//! Trains the network a batch at a time, so that it can be paused and looked at.

use super::frame::Frame;
use super::layer::Adam;
use super::network::Network;
use super::{Autoencoder, Parameters};
use crate::numeric::rows::Rows;
use crate::numeric::{Random, seeded};
use rand::seq::SliceRandom;

const BATCH: usize = 32;
const RATE: f32 = 0.003;
/// The default epochs are this over the square root of the rows: 30 for 400 rows, and 8 for 6,000.
const EFFORT: f64 = 600.0;
const MOST_EPOCHS: usize = 100;
const LONGEST_CODE: usize = 16;
const WIDEST: usize = 128;
/// No output starts nearer than this to 0 or 1, where it would learn slowly.
const LEAST_START: f64 = 1e-3;

pub struct Trainer {
    pub model: Autoencoder,
    /// How many a whole fit takes.
    pub epochs: usize,
    pub batches_done: usize,
    rows: Rows,
    order: Vec<usize>,
    optimisers: [Adam; 4],
    random: Random,
}

impl Trainer {
    pub fn new(rows: &Rows, parameters: &Parameters) -> Self {
        let (count, columns) = (rows.count(), rows.columns());
        let code = parameters.code.unwrap_or((columns / 2).clamp(1, LONGEST_CODE));
        let hidden = parameters.hidden.unwrap_or((8 * columns).clamp(LONGEST_CODE, WIDEST));
        let epochs = parameters
            .epochs
            .unwrap_or(((EFFORT / (count as f64).sqrt()).ceil() as usize).min(MOST_EPOCHS));
        let frame =
            if parameters.takes_pixels { Frame::of_pixels(rows) } else { Frame::of_numbers(rows) };

        let mut random = seeded(parameters.seed);
        let mut network = Network::new(frame.width(), hidden, code, &mut random);
        // It starts by rebuilding every row as the mean, and so need not spend its first steps on that.
        for (bias, target) in network.layers[3].biases_mut().iter_mut().zip(frame.mean_targets()) {
            let share = target.clamp(LEAST_START, 1.0 - LEAST_START);
            *bias = libm::log(share / (1.0 - share)) as f32;
        }
        Self {
            optimisers: network.layers.each_ref().map(Adam::new),
            model: Autoencoder { frame, network },
            epochs,
            batches_done: 0,
            rows: rows.clone(),
            order: (0..count).collect(),
            random,
        }
    }

    pub fn batches_an_epoch(&self) -> usize {
        self.order.len().div_ceil(BATCH)
    }

    pub fn learn_batch(&mut self) {
        let start = self.batches_done % self.batches_an_epoch() * BATCH;
        if start == 0 {
            self.order.shuffle(&mut self.random);
        }
        let Autoencoder { frame, network } = &mut self.model;
        let batch = &self.order[start..self.order.len().min(start + BATCH)];
        let batch = self.rows.select(batch).floats();
        let gradients = network.gradients(frame.inputs(&batch), &frame.targets(&batch));
        for ((layer, optimiser), gradient) in
            network.layers.iter_mut().zip(&mut self.optimisers).zip(&gradients)
        {
            optimiser.step(layer, gradient, RATE);
        }
        self.batches_done += 1;
    }
}
