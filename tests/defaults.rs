//! A default must give a sensible answer, and a parameter that is given gets the textbook method.
//! This is part of the contract: a new registry entry is tested here without any change.

mod common;

use common::*;
use misfit::ndarray::Array2;
use misfit::{Model, Options, fit};

fn with_defaults(id: &str, rows: &Array2<f64>) -> Model {
    fit(rows, &Options::for_detector(id)).unwrap()
}

#[track_caller]
fn assert_first_and_flagged(model: &Model, row: usize) {
    assert_eq!(oddest(model.scores()), row, "{:?}", model.options());
    assert!(model.flags()[row], "{:?}", model.options());
}

#[test]
fn default_neighbours_follow_the_rows() {
    let rows = column(&[1.0, 1.2, 0.9, 1.1, 7.0]);
    for id in ["lof", "knn", "hull", "dbscan"] {
        let model = with_defaults(id, &rows);
        assert_first_and_flagged(&model, 4);
        assert_eq!(model.notes, []);
    }
    assert_eq!(with_defaults("lof", &gaussian(40, 2, 1)).options().neighbors, Some(20));
    let textbook = fit(rows, &options(json!({"detector": "lof", "neighbors": 4}))).unwrap();
    assert!(!textbook.flags()[4]);
}
