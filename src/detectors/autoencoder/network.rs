//! The network: a hidden layer, a linear code, another hidden layer, and logistic outputs.

use super::layer::Layer;
use crate::numeric::Random;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Network {
    pub layers: [Layer; 4],
}

/// The layers that end in a rectifier.
const HIDDEN: [usize; 2] = [0, 2];

impl Network {
    pub fn new(columns: usize, hidden: usize, code: usize, random: &mut Random) -> Self {
        let sizes = [columns, hidden, code, hidden, columns];
        Self { layers: std::array::from_fn(|at| Layer::new(sizes[at], sizes[at + 1], random)) }
    }

    /// What one layer gives. The last layer's outputs are from 0 to 1.
    fn through(&self, at: usize, inputs: &[f32]) -> Vec<f32> {
        let mut sums = self.layers[at].forward(inputs);
        if HIDDEN.contains(&at) {
            sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
        } else if at == 3 {
            sums.iter_mut()
                .for_each(|sum| *sum = 1.0 / (1.0 + libm::expf(-sum.clamp(-30.0, 30.0))));
        }
        sums
    }

    pub fn run(&self, layers: Range<usize>, inputs: Vec<f32>) -> Vec<f32> {
        layers.fold(inputs, |values, at| self.through(at, &values))
    }

    /// The inputs, then what each layer gives.
    fn activations(&self, inputs: Vec<f32>) -> Vec<Vec<f32>> {
        let mut all = vec![inputs];
        for at in 0..self.layers.len() {
            all.push(self.through(at, &all[at]));
        }
        all
    }

    /// Each layer's gradient of the cross-entropy with `targets`, summed over the rows.
    pub fn gradients(&self, inputs: Vec<f32>, targets: &[f32]) -> [Vec<f32>; 4] {
        let all = self.activations(inputs);
        let mut slopes: Vec<f32> =
            all[4].iter().zip(targets).map(|(output, target)| output - target).collect();
        let mut gradients: [Vec<f32>; 4] = Default::default();
        for (at, layer) in self.layers.iter().enumerate().rev() {
            if HIDDEN.contains(&at) {
                let passed = slopes.iter_mut().zip(&all[at + 1]);
                passed
                    .for_each(|(slope, &output)| *slope = if output > 0.0 { *slope } else { 0.0 });
            }
            gradients[at] = layer.gradient(&all[at], &slopes);
            if at > 0 {
                slopes = layer.backward(&slopes);
            }
        }
        gradients
    }

    pub fn is_sound(&self, columns: usize) -> bool {
        self.layers.iter().all(Layer::is_sound)
            && self.layers.windows(2).all(|pair| pair[0].outputs == pair[1].inputs)
            && [self.layers[0].inputs, self.layers[3].outputs] == [columns; 2]
    }
}

#[cfg(any(target_arch = "wasm32", test))]
pub fn cross_entropy(outputs: &[f32], targets: &[f32]) -> f64 {
    let term = |(&output, &target): (&f32, &f32)| {
        // In single precision an output can round to 1.
        let [p, target] = [output.min(1.0 - f32::EPSILON), target].map(f64::from);
        let part = |weight: f64, p: f64| if weight > 0.0 { -weight * p.ln() } else { 0.0 };
        part(target, p) + part(1.0 - target, 1.0 - p)
    };
    outputs.iter().zip(targets).map(term).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{seeded, testing};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn gradients_match_finite_differences(rows in 1usize..6, columns in 1usize..10, seed: u32) {
            const STEP: f32 = 2e-3;
            let singles = |seed| testing::uniform(rows, columns, seed).iter().map(|&v| v as f32).collect::<Vec<_>>();
            let (inputs, targets) = (singles(seed), Vec::from_iter(singles(!seed).iter().map(|v| v.abs())));
            let network = Network::new(columns, 5, 2, &mut seeded(seed));
            let active = |network: &Network| {
                let all = network.activations(inputs.clone());
                HIDDEN.map(|at| Vec::from_iter(all[at + 1].iter().map(|&output| output > 0.0)))
            };
            for (layer, gradient) in network.gradients(inputs.clone(), &targets).iter().enumerate() {
                for (at, &slope) in gradient.iter().enumerate() {
                    let [down, up] = [-STEP, STEP].map(|step| {
                        let mut moved = network.clone();
                        moved.layers[layer].weights[at] += step;
                        moved
                    });
                    // A rectifier has no slope at its bend.
                    if active(&down) == active(&up) {
                        let loss = |network: &Network| cross_entropy(&network.run(0..4, inputs.clone()), &targets);
                        let rise = loss(&up) - loss(&down);
                        let expected = rise / f64::from(2.0 * STEP);
                        assert!((f64::from(slope) - expected).abs() < 2e-3, "{layer} {at}: {slope} {expected}");
                    }
                }
            }
        }
    }
}
