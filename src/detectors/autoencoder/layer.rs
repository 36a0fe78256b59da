//! One dense layer: its product, its gradients, and its step by Adam (Kingma and Ba 2015).

use crate::numeric::Random;
use crate::numeric::panels::product;
use rand::RngExt;
use serde::{Deserialize, Serialize};

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Layer {
    pub inputs: usize,
    pub outputs: usize,
    /// A row of weights for each input, then a row of biases.
    pub weights: Vec<f32>,
}

impl Layer {
    /// Glorot and Bengio's uniform start.
    pub fn new(inputs: usize, outputs: usize, random: &mut Random) -> Self {
        let reach = (6.0 / (inputs + outputs) as f32).sqrt();
        let weight = |_| reach * (2.0 * random.random::<f32>() - 1.0);
        let mut weights: Vec<f32> = (0..inputs * outputs).map(weight).collect();
        weights.resize((inputs + 1) * outputs, 0.0);
        Self { inputs, outputs, weights }
    }

    pub fn biases_mut(&mut self) -> &mut [f32] {
        &mut self.weights[self.inputs * self.outputs..]
    }

    /// `rows` are laid end to end, and so are the results.
    pub fn forward(&self, rows: &[f32]) -> Vec<f32> {
        let Self { inputs, outputs, ref weights } = *self;
        let shape = [rows.len() / inputs, inputs, outputs];
        let mut sums = product(shape, |i, k| rows[i * inputs + k], |k, j| weights[k * outputs + j]);
        for row in sums.chunks_exact_mut(outputs) {
            row.iter_mut().zip(&weights[inputs * outputs..]).for_each(|(sum, bias)| *sum += bias);
        }
        sums
    }

    /// The loss's gradient in the inputs, from its gradient in the outputs.
    pub fn backward(&self, slopes: &[f32]) -> Vec<f32> {
        let Self { inputs, outputs, ref weights } = *self;
        let shape = [slopes.len() / outputs, outputs, inputs];
        product(shape, |i, k| slopes[i * outputs + k], |k, j| weights[j * outputs + k])
    }

    /// The loss's gradient in the weights, laid out as they are.
    pub fn gradient(&self, rows: &[f32], slopes: &[f32]) -> Vec<f32> {
        let Self { inputs, outputs, .. } = *self;
        let input = |i: usize, k: usize| if i < inputs { rows[k * inputs + i] } else { 1.0 };
        product([inputs + 1, rows.len() / inputs, outputs], input, |k, j| slopes[k * outputs + j])
    }

    pub fn is_sound(&self) -> bool {
        let size = self.inputs.checked_add(1).and_then(|rows| rows.checked_mul(self.outputs));
        self.inputs > 0 && self.outputs > 0 && size == Some(self.weights.len())
    }
}

/// Running means of one layer's gradients, and of their squares.
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    /// How much of each running mean is still its starting zero.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new(layer: &Layer) -> Self {
        let zeros = vec![0.0; layer.weights.len()];
        Self { means: zeros.clone(), squares: zeros, unfilled: [1.0; 2] }
    }

    #[inline(never)]
    pub fn step(&mut self, layer: &mut Layer, gradient: &[f32], rate: f32) {
        self.unfilled = [self.unfilled[0] * MOMENTUM, self.unfilled[1] * MEMORY];
        let rate = rate * (1.0 - self.unfilled[1]).sqrt() / (1.0 - self.unfilled[0]);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, &slope), (mean, square)) in
            layer.weights.iter_mut().zip(gradient).zip(moments)
        {
            // The tiny terms keep an idle weight's means from sinking to subnormal numbers, which are slow.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-25;
            *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope + 1e-30;
            *weight -= rate * *mean / (square.sqrt() + EPSILON);
        }
    }
}
