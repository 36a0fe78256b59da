//! Helpers for the integration tests.

use misfit::detectors::REGISTRY;
use misfit::ndarray::Array2;
use misfit::{Kernel, Model, Options, Scale, fit};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
pub use serde_json::json;

pub fn options(value: serde_json::Value) -> Options {
    serde_json::from_value(value).unwrap()
}

/// Every detector in the registry, and SVDD's other kernel.
pub fn every_detector() -> Vec<Options> {
    let sphere = Options { kernel: Some(Kernel::Linear), ..Options::for_detector("svdd") };
    REGISTRY.iter().map(|entry| Options::for_detector(entry.id)).chain([sphere]).collect()
}

/// Each detector alone, and behind each kind of stage.
pub fn every_pipeline() -> Vec<Options> {
    let variants = |plain: Options| {
        [
            Options { pca: Some(2), scale: Some(Scale::Standard), ..plain.clone() },
            Options { scale: Some(Scale::Whiten), holdout: Some(0.25), ..plain.clone() },
            plain,
        ]
    };
    every_detector().into_iter().flat_map(variants).collect()
}

pub fn column(values: &[f64]) -> Array2<f64> {
    Array2::from_shape_vec((values.len(), 1), values.to_vec()).unwrap()
}

pub fn fit_column(values: &[f64], settings: serde_json::Value) -> Model {
    fit(column(values), &options(settings)).unwrap()
}

/// Heavy-tailed values on a grid of 2⁻¹⁶, so that adding 1.7e9 rounds nothing.
pub fn cloud(rows: usize, columns: usize, seed: u64) -> Array2<f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Array2::from_shape_simple_fn((rows, columns), || {
        (random.random_range(-0.99..0.99f64).atanh() * 65_536.0).round() / 65_536.0
    })
}

pub fn gaussian(rows: usize, columns: usize, seed: u64) -> Array2<f64> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Array2::from_shape_simple_fn((rows, columns), || random.sample(rand_distr::StandardNormal))
}

pub fn flagged(flags: &[bool]) -> Vec<usize> {
    (0..flags.len()).filter(|&row| flags[row]).collect()
}

pub fn oddest(scores: &[f64]) -> usize {
    (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap()
}

#[track_caller]
pub fn assert_close(
    found: &[f64],
    expected: &[f64],
    tolerance: f64,
    context: impl std::fmt::Debug,
) {
    assert_eq!(found.len(), expected.len(), "{context:?}");
    for (row, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance,
            "row {row}: {found} for {expected} in {context:?}"
        );
    }
}

pub fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
