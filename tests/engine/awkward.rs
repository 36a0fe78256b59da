//! Small inputs on which other libraries go wrong, with answers worked out by hand.
//! `contract.rs` holds the kinds that reach every detector.

use crate::common::*;
use misfit::ndarray::Array2;
use misfit::{Error, Options, delong, fit, pca, roc_auc};

const SPREAD: [f64; 5] = [0.0, 1.0, 3.0, 7.0, 20.0];
const EIGHT: [f64; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

#[test]
fn a_large_offset_changes_nothing() {
    let rows = Array2::from_shape_fn((20, 2), |(i, j)| [i, i % 2][j] as f64 + 1.7e9);
    assert_close(&pca(rows, 2).unwrap().variance, &[35.001994, 0.261164], 1e-6, "variances");
    let model = fit_column(
        &[0.0, 1.0, 2.0, 9.0].map(|v| v + 1.7e9),
        json!({"detector": "dbscan", "eps": 1.5, "minSamples": 2}),
    );
    assert_eq!(model.clusters(), Some(vec![0, 0, 0, -1]));
}

#[test]
fn lof_ignores_units_and_does_not_count_a_row_as_its_own_neighbour() {
    for unit in [1.0, 1e-12] {
        let rows = SPREAD.map(|value| value * unit);
        let model = fit_column(&rows, json!({"detector": "lof", "neighbors": 2}));
        assert_close(model.scores(), &[0.916667, 1.2, 0.916667, 1.833333, 4.5], 1e-6, unit);
        assert_close(
            &model.score(column(&rows)).unwrap(),
            &[0.916667, 0.916667, 0.916667, 1.5, 2.0],
            1e-6,
            unit,
        );
    }
}

#[test]
fn more_copies_than_neighbours_give_finite_scores() {
    for detector in ["lof", "knn", "hull", "dbscan"] {
        let model = fit_column(
            &[2.0, 2.0, 2.0, 2.1, 7.0, 8.0, 9.5, 40.0],
            json!({"detector": detector, "neighbors": 2, "minSamples": 2}),
        );
        assert!(model.scores().iter().all(|&score| score < 100.0));
        assert_eq!(oddest(model.scores()), 7, "{detector}");
    }
}

#[test]
fn a_constant_column_is_ignored() {
    let rows = Array2::from_shape_fn((5, 2), |(i, j)| [SPREAD[i], 1.0][j]);
    assert_eq!(pca(rows.clone(), 2).unwrap().variance.len(), 1);
    for options in every_detector() {
        let (beside, alone) =
            (fit(rows.clone(), &options).unwrap(), fit(column(&SPREAD), &options).unwrap());
        assert!(beside.scores().iter().all(|score| score.is_finite()));
        assert_eq!(beside.flags(), alone.flags(), "{options:?}");
    }
    let forest = fit(rows.clone(), &Options::for_detector("iforest")).unwrap();
    let splits = forest.working(rows, true).unwrap().splits;
    assert!(!splits.is_empty() && splits.iter().all(|split| split.column == 0));
}

#[test]
fn components_are_capped_at_the_rank_and_the_result_says_so() {
    let images = cloud(5, 784, 1).mapv(|value| (value * 90.0) as u8);
    assert_eq!(pca(images.clone(), 50).unwrap().variance.len(), 4);
    for settings in [
        json!({"detector": "ocsvm", "pca": 50, "scale": "standard"}),
        json!({"detector": "pca", "components": 50}),
    ] {
        let model = fit(images.clone(), &options(settings)).unwrap();
        assert!(model.notes[0].to_string().contains("capped at 4"), "{:?}", model.notes);
        assert!(flagged(&model.flags()).is_empty());
    }
}

#[test]
fn tiny_samples_score_one_half() {
    for samples in [1, 2] {
        assert_eq!(fit_column(&SPREAD, json!({"maxSamples": samples})).scores(), [0.5; 5]);
    }
}

#[test]
fn a_tiny_nu_or_gamma_still_finds_the_two_ends() {
    for (detector, gamma) in [("ocsvm", 0.05), ("svdd", 0.05), ("ocsvm", 1e-9)] {
        let model = fit_column(&EIGHT, json!({"detector": detector, "nu": 1e-5, "gamma": gamma}));
        assert_eq!(model.working(column(&[0.0]), true).unwrap().roles[0].rows, [0, 7]);
        assert!(flagged(&model.flags()).is_empty());
    }
}

#[test]
fn nu_may_be_one_but_not_zero() {
    let model = fit_column(&SPREAD, json!({"detector": "ocsvm", "nu": 1}));
    assert!(model.scores().iter().all(|score| score.abs() < 10.0));
    let error =
        fit(column(&SPREAD), &options(json!({"detector": "ocsvm", "nu": 0}))).err().unwrap();
    assert_eq!(error.to_string(), "nu must be a number above 0 and at most 1, but is 0");
}

#[test]
fn rows_on_the_boundary_are_not_flagged() {
    for nu in [0.05, 0.5, 1.0] {
        assert_eq!(
            fit_column(&[0.0, 2.0], json!({"detector": "ocsvm", "gamma": 1, "nu": nu})).flags(),
            [false; 2]
        );
    }
}

#[test]
fn far_rows_do_not_tie() {
    // The forest cannot tell rows apart beyond the last cut.
    for options in every_detector()
        .into_iter()
        .filter(|options| options.detector.as_deref() != Some("iforest"))
    {
        let model = fit(column(&EIGHT), &Options { gamma: Some(1.0), ..options.clone() }).unwrap();
        let scores = model.score(column(&[15.0, 25.0, 1000.0, 1e30])).unwrap();
        assert!(scores.is_sorted_by(|a, b| a < b), "{options:?}");
    }
}

#[test]
fn equal_scores_get_equal_flags() {
    let rows = [-50.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 57.0];
    for (contamination, expected) in [(0.1, vec![]), (0.2, vec![0, 9])] {
        for unit in [1.0, 0.1] {
            let model = fit_column(
                &rows.map(|v| v * unit),
                json!({"detector": "lof", "neighbors": 2, "contamination": contamination}),
            );
            assert_eq!(flagged(&model.flags()), expected);
        }
    }
}

#[test]
fn dbscan_counts_the_edge_and_the_row_itself() {
    let edge =
        fit_column(&[0.0, 1.0, 2.0, 9.0], json!({"detector": "dbscan", "eps": 1, "minSamples": 3}));
    assert_eq!((flagged(&edge.flags()), edge.clusters()), (vec![3], Some(vec![0, 0, 0, -1])));
    assert_eq!(edge.flag(column(&[2.0, 2.1])), Ok(vec![false, true]));
    let sparse = fit_column(&EIGHT[..5], json!({"detector": "dbscan", "eps": 1, "minSamples": 4}));
    assert_eq!((sparse.flags(), sparse.clusters()), (vec![true; 5], Some(vec![-1; 5])));
}

#[test]
fn an_iqr_of_zero_still_ranks() {
    let model =
        fit_column(&[5.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.0, 5.01, 900.0], json!({"detector": "iqr"}));
    let scores = model.scores();
    assert!(scores[0] < scores[7] && scores[7] < scores[8] && scores[8] < 100.0);
    assert_eq!(flagged(&model.flags()), [8]);
}

#[test]
fn auc_counts_ties_half_and_is_never_flipped() {
    let (mut labels, mut scores) = ([true, false, false, true, false], [2.0, 1.0, 2.0, 3.0, 3.0]);
    for _ in 0..5 {
        assert_eq!(roc_auc(&labels, &scores), Ok(2.0 / 3.0));
        labels.rotate_left(1);
        scores.rotate_left(1);
    }
    assert_eq!(roc_auc(&[false, false, true, true], &[4.0, 2.0, 3.0, 1.0]), Ok(0.25));
    assert_eq!(roc_auc(&[true, true], &[1.0, 2.0]), Err(Error::OneClass));
    let same = delong(&labels, &scores, &scores).unwrap();
    assert_eq!((same.z, same.p), (0.0, 1.0));
}

proptest::proptest! {
    #![proptest_config(seeded_cases(150))]
    #[test]
    fn the_flagged_share_never_exceeds_nu(
        rows in 1usize..120, nu in 0.001..1.0, power in -6.0..4.0f64, sphere: bool, linear: bool, coarse: bool, seed: u64,
    ) {
        let data = cloud(rows, 2, seed).mapv(|value| if coarse { value.round() } else { value });
        let (detector, kernel) = (if sphere { "svdd" } else { "ocsvm" }, if linear { "linear" } else { "rbf" });
        let settings = json!({"detector": detector, "kernel": kernel, "nu": nu, "gamma": 10f64.powf(power)});
        let model = fit(data.clone(), &options(settings)).unwrap();
        assert!(model.notes.is_empty(), "{:?}", model.notes);
        assert!(flagged(&model.flags()).len() as f64 <= nu * rows as f64);
        assert_eq!(model.flag(data).unwrap(), model.flags());
    }
}
