//! A default must give a sensible answer, and a parameter that is given gets the textbook method.
//! This is part of the contract: a new registry entry is tested here without any change.

use crate::common::*;
use misfit::detectors::REGISTRY;
use misfit::ndarray::{Array2, Axis, array, concatenate};
use misfit::{Departure, Model, Note, Options, Scale, fit};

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
            let constant = fit(column(&[0.3; 50]), &options).unwrap();
            assert_eq!(constant.flag(column(&[0.1 + 0.2])), Ok(vec![false]), "{options:?}");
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
        one_hot(|row| (row % 5).min(2)),
        one_hot(|row| if row % 25 < 4 { row % 25 } else { 4 + row % 4 }),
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

/// The forest may never sample a row, and then cannot tell how far out it is.
fn all_but_the_forest() -> impl Iterator<Item = Options> {
    REGISTRY
        .iter()
        .filter(|entry| entry.id != "iforest")
        .map(|entry| Options::for_detector(entry.id))
}

fn as_given_and_standardised(options: Options) -> [Options; 2] {
    [Options { scale: Some(Scale::Standard), ..options.clone() }, options]
}

proptest::proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn one_gross_outlier_ranks_first_and_is_flagged(
        count in proptest::sample::select(&[21, 22, 30, 100, 400, 2000]),
        columns in 1usize..6,
        size in proptest::sample::select(&[50.0, -50.0, 1000.0, 999_999.0, 1e12]),
        correlated: bool,
        whole_row: bool,
        discrete: bool,
        seed: u64,
    ) {
        let mut rows = gaussian(count, columns, seed);
        if correlated {
            rows = rows * 0.3 + gaussian(count, 1, !seed);
        }
        if discrete {
            rows.mapv_inplace(f64::round);
        }
        let row = seed as usize % count;
        rows[[row, seed as usize % columns]] = size;
        if whole_row {
            rows.row_mut(row).fill(size);
        }
        for options in all_but_the_forest().flat_map(as_given_and_standardised) {
            assert_first_and_flagged(&fit(&rows, &options).unwrap(), row);
        }
    }

    #[test]
    fn with_gross_rows_the_flagged_share_still_never_exceeds_nu(
        count in 10usize..150, gross in 1usize..9, nu in 0.001..0.6, seed: u64,
    ) {
        let mut rows = gaussian(count, 3, seed);
        (0..gross).for_each(|row| rows[[row, row % 3]] = 1e4 * (row + 1) as f64);
        let model = fit(&rows, &options(json!({"detector": "ocsvm", "nu": nu}))).unwrap();
        assert!(flagged(&model.flags()).len() as f64 <= nu * count as f64);
        assert_eq!(model.flag(&rows).unwrap(), model.flags());
    }
}

#[test]
fn a_gross_cell_in_a_constant_column_is_found() {
    let mut rows = gaussian(100, 4, 1);
    rows.column_mut(2).fill(5.0);
    rows[[17, 2]] = 999_999.0;
    for options in all_but_the_forest().flat_map(as_given_and_standardised) {
        assert_first_and_flagged(&fit(&rows, &options).unwrap(), 17);
    }
}

#[test]
fn one_gross_cell_does_not_hide_another() {
    for second_column in [0, 3] {
        let mut rows = gaussian(2000, 5, 1);
        rows[[100, 0]] = 1e12;
        rows[[200, second_column]] = 50.0;
        // That one value hides another from the z-score is the lesson that it is there to teach.
        let unmasked = all_but_the_forest().filter(|one| one.detector.as_deref() != Some("zscore"));
        for options in unmasked.flat_map(as_given_and_standardised) {
            let model = fit(&rows, &options).unwrap();
            assert_first_and_flagged(&model, 100);
            let above = model.scores().iter().filter(|&&score| score > model.scores()[200]).count();
            assert!(above == 1 && model.flags()[200], "{options:?}");
            assert!(model.set_aside().is_none_or(|rows| rows == [100, 200]));
        }
    }
}

#[test]
fn a_columns_units_change_nothing() {
    let mut plain = gaussian(1000, 3, 1);
    plain.column_mut(2).indexed_iter_mut().for_each(|(row, time)| *time = row as f64);
    plain[[500, 0]] = 36.0;
    // Age, income, and a time in milliseconds.
    let in_units = &plain * &array![10.0, 20_000.0, 3.6e6] + &array![40.0, 50_000.0, 1.7e12];
    for settings in [
        json!({"detector": "pca"}),
        json!({"detector": "mahalanobis"}),
        json!({"detector": "centroid", "scale": "whiten"}),
    ] {
        let options = options(settings);
        let model = fit(&in_units, &options).unwrap();
        assert_first_and_flagged(&model, 500);
        assert_close(model.scores(), fit(&plain, &options).unwrap().scores(), 1e-6, &options);
    }
}

#[test]
fn a_given_parameter_gets_the_textbook_method_and_can_fail() {
    let mut rows = gaussian(21, 5, 1);
    rows[[7, 0]] = 999_999.0;
    for settings in
        [json!({"detector": "ocsvm", "gamma": 0.2}), json!({"detector": "pca", "components": 2})]
    {
        let model = fit(&rows, &options(settings)).unwrap();
        assert_eq!((model.flags()[7], model.set_aside()), (false, None));
    }
}

#[test]
fn a_small_class_does_not_let_far_rows_pass() {
    let far = array![[300.0, -300.0, 300.0], [-1e6, 1e6, 1e6]];
    let small_classes = [1, 2, 3, 9].map(|count| gaussian(count, 3, 2) + 20.0);
    for small in small_classes
        .into_iter()
        .chain([Array2::from_elem((30, 3), 20.0), array![[20.0, 0.0, 0.0], [1e9, 0.0, 0.0]]])
    {
        let rows = concatenate![Axis(0), gaussian(200, 3, 1), small];
        let classes = Some((0..rows.nrows()).map(|row| if row < 200 { 0 } else { 7 }).collect());
        for options in every_detector() {
            let model =
                fit(&rows, &Options { classes: classes.clone(), ..options.clone() }).unwrap();
            assert_eq!(model.flag(&far), Ok(vec![true; 2]), "{} rows, {options:?}", rows.nrows());
        }
        let forest = fit(&rows, &Options { classes, ..Options::for_detector("iforest") }).unwrap();
        assert_eq!(
            forest.notes,
            [Note { class: Some(7), departure: Departure::SmallClass { needed: 16 } }]
        );
    }
}

#[test]
fn delong_refuses_a_group_of_one() {
    let (a, b) = ([1.0, 2.0, 3.0, 4.0], [4.0, 1.0, 3.0, 2.0]);
    for (labels, normal, anomalies) in
        [([false, false, false, true], 3, 1), ([false, true, true, true], 1, 3)]
    {
        let error = misfit::delong(&labels, &a, &b).unwrap_err();
        assert_eq!(error, misfit::Error::TooFewToCompare { normal, anomalies });
    }
}

#[test]
fn a_held_out_gross_row_does_not_become_the_threshold() {
    for row in 0..25 {
        let mut rows = gaussian(25, 3, 1);
        rows[[row, 1]] = 999_999.0;
        for id in ["knn", "ocsvm", "pca"] {
            let model =
                fit(&rows, &Options { holdout: Some(0.2), ..Options::for_detector(id) }).unwrap();
            assert_first_and_flagged(&model, row);
        }
    }
}

#[test]
fn with_classes_the_flagged_share_never_exceeds_nu() {
    let classes = Some((0..50).map(|row| row % 2).collect());
    let model =
        fit(gaussian(50, 2, 1), &Options { classes, ..Options::for_detector("ocsvm") }).unwrap();
    assert_eq!(flagged(&model.flags()).len(), 2);
}

#[test]
fn a_gross_row_among_five_does_not_vouch_for_itself() {
    let model =
        fit_column(&[1.0, 1.2, 0.9, 1.1, 999_999.0], json!({"detector": "ocsvm", "nu": 0.2}));
    assert_first_and_flagged(&model, 4);
}
