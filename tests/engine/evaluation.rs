//! DeLong's test, grid trials and sensitivity curves, against scikit-learn, SciPy and NumPy.
//! `fixtures/make_evaluation.py` makes the values.

use crate::common::*;
use misfit::evaluate::grid::trial;
use misfit::evaluate::labelled::Labelled;
use misfit::evaluate::sensitivity::{Sensitivity, sensitivity};
use misfit::ndarray::{Array2, s};
use misfit::{delong, fit};
use serde_json::Value;

const SIDE: usize = 28;

fn read<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn fixture(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../fixtures/evaluation.json")).unwrap()[name].take()
}

/// Checks the number, or list of numbers, under `name`.
#[track_caller]
fn assert_field(found: &[f64], expected: &Value, name: &str, tolerance: f64) {
    let numbers = expected[name].as_f64().map_or_else(|| read(&expected[name]), |one| vec![one]);
    assert_close(found, &numbers, tolerance, format_args!("{name} of {expected}"));
}

#[test]
fn delong_matches_its_definition() {
    for case in fixture("delong").as_array().unwrap() {
        let labels: Vec<bool> = read(&case["labels"]);
        let [a, b] = ["a", "b"].map(|name| read::<Vec<f64>>(&case[name]));
        let found = delong(&labels, &a, &b).unwrap();
        let expected = &case["expected"];
        assert_field(&found.auc, expected, "auc", 1e-12);
        assert_field(&found.variance, expected, "variance", 1e-12);
        assert_field(&[found.covariance], expected, "covariance", 1e-12);
        assert_field(&[found.difference], expected, "difference", 1e-12);
        assert_field(&found.ci95, expected, "ci95", 1e-12);
        assert_field(&[found.z], expected, "z", 1e-10);
        // Relative, so that a tiny p is checked too.
        assert_field(&[found.p], expected, "p", 1e-9 * found.p);
    }
}

#[test]
fn grid_trials_match() {
    let grid = fixture("grid");
    let pixels: Vec<Vec<f64>> = read(&grid["pixels"]);
    let images = Array2::from_shape_fn((pixels.len(), SIDE * SIDE), |(image, pixel)| {
        pixels[image].get(pixel).copied().unwrap_or(0.0)
    });
    let train = Labelled::new(images, read(&grid["labels"])).unwrap();
    for expected in grid["trials"].as_array().unwrap() {
        let found = trial(&train, read(&expected["class"]), &read(&expected["options"])).unwrap();
        assert_field(&[found.auc], expected, "auc", 1e-12);
        assert_field(&[found.false_positive_rate], expected, "falsePositiveRate", 1e-12);
        assert_field(&[found.merit], expected, "merit", 1e-12);
    }
}

/// Images of one grey block each, centred from left to right.
fn blocks(shapes: &Value) -> Array2<f64> {
    let shapes: Vec<[usize; 4]> = read(shapes);
    Array2::from_shape_fn((shapes.len(), SIDE * SIDE), |(image, pixel)| {
        let [half_width, top, bottom, grey] = shapes[image];
        let across = SIDE / 2 - half_width..SIDE / 2 + half_width;
        let inside = across.contains(&(pixel % SIDE)) && (top..bottom).contains(&(pixel / SIDE));
        if inside { grey as f64 } else { 0.0 }
    })
}

fn sensitivity_to_blocks(seed: u32) -> Sensitivity {
    let case = fixture("sensitivity");
    let settings = json!({"detector": "centroid", "features": "pixels", "contamination": 0.1});
    let model = fit(blocks(&case["train"]), &options(settings)).unwrap();
    assert_field(&[model.threshold], &case, "threshold", 1e-9);
    let images = blocks(&case["normal"]);
    let labels = vec![0; images.nrows()];
    sensitivity(&model, &Labelled::new(images, labels).unwrap(), seed).unwrap()
}

#[test]
fn sensitivity_curves_match() {
    let responses: Vec<Value> = read(&fixture("sensitivity")["responses"]);
    let found = sensitivity_to_blocks(1).responses;
    assert_eq!(found.len(), responses.len());
    for (found, expected) in found.iter().zip(responses) {
        assert_eq!(json!(found.distortion), expected["distortion"]);
        assert_eq!(found.structural, expected["structural"]);
        let points: Vec<Value> = read(&expected["curve"]);
        assert_eq!(found.curve.len(), points.len());
        for (&[strength, share], point) in found.curve.iter().zip(points) {
            assert_field(&[strength], &point, "strength", 1e-7);
            // The deviation is 0 where chance plays no part, as in every change of style.
            let tolerance = 4.0 * read::<f64>(&point["deviation"]) + 1e-12;
            assert_close(&[share], &[read(&point["share"])], tolerance, (found.distortion, point));
        }
    }
}

#[test]
fn a_rise_is_the_mean_share_when_distorted_less_the_share_when_not() {
    let found = sensitivity_to_blocks(2);
    let expected = [false, true].map(|structural| {
        let kin = found.responses.iter().filter(|response| response.structural == structural);
        let distorted: Vec<f64> =
            kin.flat_map(|response| &response.curve[1..]).map(|[_, share]| *share).collect();
        let [_, undistorted] = found.responses[0].curve[0];
        distorted.iter().sum::<f64>() / distorted.len() as f64 - undistorted
    });
    assert_close(&found.rise, &expected, 1e-12, "rise");
}

#[test]
fn samples_show_the_first_image() {
    let images = blocks(&fixture("sensitivity")["normal"]);
    let first: Vec<u8> = images.slice(s![0, ..]).iter().map(|&grey| grey as u8).collect();
    let found = sensitivity_to_blocks(3).responses;
    for response in &found {
        assert_eq!(response.samples.len(), response.curve.len());
        assert_eq!(response.samples[0], first);
    }
    // The block is far from the edges, so rotating the whole list shifts it sideways.
    let mut shifted = [first.clone(), first];
    shifted[0].rotate_left(4);
    shifted[1].rotate_right(4);
    let shift = found.iter().find(|response| json!(response.distortion) == "shift").unwrap();
    assert!(shifted.contains(shift.samples.last().unwrap()));
}
