//! A default must give a sensible answer, and a parameter that is given gets the textbook method.
//! This is part of the contract: a new registry entry is tested here without any change.

mod common;

use common::*;
use misfit::ndarray::Array2;
use misfit::{Model, Options, Scale, fit};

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

#[test]
fn rounding_is_no_variation() {
    let exact = Array2::from_shape_fn((200, 2), |(row, column)| [0.3, (row % 7) as f64][column]);
    let mut rounded = exact.clone();
    for row in [0, 50, 51, 199] {
        rounded[[row, 0]] = 0.1 + 0.2;
    }
    for options in every_detector() {
        for scale in [None, Some(Scale::Standard), Some(Scale::Whiten)] {
            let options = Options { scale, ..options.clone() };
            let (model, expected) =
                (fit(&rounded, &options).unwrap(), fit(&exact, &options).unwrap());
            assert_eq!(model.scores(), expected.scores(), "{options:?}");
            let alone = fit(column(&rounded.column(0).to_vec()), &options).unwrap();
            assert_eq!(flagged(&alone.flags()), [0; 0], "{options:?}");
        }
    }
}
