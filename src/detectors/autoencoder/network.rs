//! The network: a hidden layer, a linear code, another hidden layer, and logistic outputs.

use super::layer::Layer;
use crate::numeric::Random;
use serde::{Deserialize, Serialize};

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

    /// The inputs, then what each layer gives. The last are from 0 to 1.
    pub fn activations(&self, inputs: Vec<f32>) -> Vec<Vec<f32>> {
        let mut all = vec![inputs];
        for (at, layer) in self.layers.iter().enumerate() {
            let mut sums = layer.forward(&all[at]);
            if HIDDEN.contains(&at) {
                sums.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });
            }
            all.push(sums);
        }
        all[4].iter_mut().for_each(|sum| *sum = 1.0 / (1.0 + libm::expf(-sum.clamp(-30.0, 30.0))));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{seeded, testing};

    fn cross_entropy(network: &Network, inputs: &[f32], targets: &[f32]) -> f64 {
        let outputs = network.activations(inputs.to_vec()).remove(4);
        let pairs =
            outputs.iter().zip(targets).map(|(&output, &target)| [output, target].map(f64::from));
        pairs.map(|[p, target]| -target * p.ln() - (1.0 - target) * (1.0 - p).ln()).sum()
    }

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
                        let rise = cross_entropy(&up, &inputs, &targets) - cross_entropy(&down, &inputs, &targets);
                        let expected = rise / f64::from(2.0 * STEP);
                        assert!((f64::from(slope) - expected).abs() < 2e-3, "{layer} {at}: {slope} {expected}");
                    }
                }
            }
        }
    }
}
