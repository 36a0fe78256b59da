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

#[test]
fn many_columns_are_flagged_about_as_often_as_one() {
    let one_hot = |category: fn(usize) -> usize| {
        Array2::from_shape_fn((2000, 28), |(row, column)| f64::from(category(row) == column))
    };
    let tables = [
        gaussian(2000, 100, 1),
        gaussian(2000, 100, 2).mapv(f64::exp),
        one_hot(|row| row % 28),
        one_hot(|row| (row * row / 7 + row / 3) % 28),
    ];
    // One Gaussian column passes 3 deviations 0.27% of the time, and Tukey's fences 0.70%.
    for (id, usual, one_column_rate) in [("zscore", 3.0, 0.0027), ("iqr", 1.5, 0.007)] {
        for rows in &tables {
            let share = flagged(&with_defaults(id, rows).flags()).len() as f64 / 2000.0;
            assert!(share <= 2.0 * one_column_rate, "{id}: {share}");
        }
        assert_eq!(with_defaults(id, &gaussian(99, 1, 1)).options().cutoff, Some(usual));
        let textbook = Options { cutoff: Some(usual), ..Options::for_detector(id) };
        assert!(!fit(&tables[2], &textbook).unwrap().flags().contains(&false));
    }
    // SciPy: norm.isf(norm.sf(3) / 100)
    let cutoff = with_defaults("zscore", &tables[0]).options().cutoff.unwrap();
    assert_close(&[cutoff], &[4.197414], 1e-6, "cutoff");
}

#[test]
fn many_gross_cells_in_different_columns_are_all_flagged() {
    let mut rows = gaussian(1000, 5, 1);
    (0..150).for_each(|row| rows[[row, row % 5]] = 1000.0);
    for id in ["zscore", "iqr"] {
        assert_eq!(with_defaults(id, &rows).flags()[..150], [true; 150]);
    }
}
