//! What every detector promises. A new registry entry is tested here without any change.

use crate::common::*;
use misfit::detectors::REGISTRY;
use misfit::detectors::working::Working;
use misfit::ndarray::{Array2, Axis, concatenate, s};
use misfit::progress::{Context, Event};
use misfit::{Dataset, Error, Missing, Model, Options, Scale, fit, fit_dataset, fit_with};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::ops::ControlFlow;

fn from_zero_to_one(scores: &[f64]) -> Vec<f64> {
    let low = scores.iter().copied().fold(f64::MAX, f64::min);
    let high = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter().map(|score| (score - low) / (high - low)).collect()
}

#[test]
fn empty_input_is_refused() {
    for options in every_pipeline() {
        for shape in [(0, 3), (3, 0)] {
            assert_eq!(fit(Array2::<f64>::zeros(shape), &options).err(), Some(Error::Empty));
        }
        let model = fit(cloud(9, 3, 1), &options).unwrap();
        assert_eq!(model.score(Array2::<f64>::zeros((0, 3))), Ok(vec![]));
    }
}

#[test]
fn one_row_or_equal_rows_score_equally_and_are_not_flagged() {
    for options in every_pipeline() {
        for (rows, columns, value) in [
            (1, 2, 4.0),
            (2, 1, 0.0),
            (3, 1, 0.1),
            (5, 2, 4.0),
            (7, 2, 4.0),
            (10, 2, 4.0),
            (40, 12, 0.3),
        ] {
            let model = fit(Array2::from_elem((rows, columns), value), &options).unwrap();
            let first = model.scores()[0];
            assert!(
                first.abs() <= 1.0 && model.scores().iter().all(|&score| score == first),
                "{options:?}"
            );
            assert!(flagged(&model.flags()).is_empty(), "{options:?}");
            let other = model.score(Array2::from_elem((1, columns), 9.0)).unwrap()[0];
            assert!(other < f64::MAX && other >= first, "{options:?}");
        }
    }
}

#[test]
fn a_far_row_is_flagged_in_one_column_among_copies_and_beside_a_constant_column() {
    let copies = concatenate![Axis(0), cloud(60, 3, 2), Array2::zeros((200, 3))];
    let with_constant = concatenate![Axis(1), cloud(80, 2, 3), Array2::ones((80, 1))];
    for options in every_detector() {
        for rows in [cloud(80, 1, 1), copies.clone(), with_constant.clone()] {
            let far =
                Array2::from_shape_fn((1, rows.ncols()), |(_, column)| 40.0 + 17.0 * column as f64);
            let model = fit(rows, &options).unwrap();
            assert!(model.scores().iter().all(|score| score.abs() < 1e6), "{options:?}");
            assert_eq!(model.flag(far), Ok(vec![true]), "{options:?}");
        }
    }
}

#[test]
fn missing_and_infinite_cells_are_named() {
    for options in every_pipeline() {
        let (clean, mut rows) = (fit(cloud(9, 3, 1), &options).unwrap(), cloud(9, 3, 1));
        for (value, message) in
            [(f64::NAN, "is NaN"), (f64::INFINITY, "is Infinity"), (-1e200, "is -1e200")]
        {
            rows[[4, 2]] = value;
            for error in [fit(rows.clone(), &options).err(), clean.score(rows.clone()).err()] {
                let error = error.unwrap().to_string();
                assert!(error.contains("row 4, column 2") && error.contains(message), "{error}");
            }
        }
    }
}

#[test]
fn missing_cells_can_take_the_median() {
    for options in every_pipeline() {
        let filling = Options { missing: Some(Missing::Median), ..options.clone() };
        let filled = fit(column(&[0.0, 1.0, f64::NAN, 3.0, 40.0]), &filling).unwrap();
        let by_hand = fit(column(&[0.0, 1.0, 2.0, 3.0, 40.0]), &options).unwrap();
        assert_eq!(filled.scores(), by_hand.scores());
        assert_eq!(filled.score(column(&[f64::NAN])), by_hand.score(column(&[2.0])));
    }
}

#[test]
fn the_wrong_width_is_refused() {
    for options in every_pipeline() {
        let error = fit(cloud(9, 3, 1), &options).unwrap().score(cloud(2, 4, 1)).err();
        assert_eq!(error, Some(Error::Width { expected: 3, found: 4 }));
    }
}

#[test]
fn extreme_rows_get_finite_scores() {
    for options in every_pipeline() {
        let mut rows = cloud(40, 12, 1);
        rows[[7, 3]] = 1e100;
        let tiny = fit(cloud(40, 12, 1) * 1e-100, &options).unwrap();
        let scores =
            [fit(rows.clone(), &options).unwrap().scores(), &tiny.score(rows).unwrap()].concat();
        assert!(scores.iter().all(|score| score.is_finite()), "{options:?}");
    }
}

#[test]
fn every_entry_is_described_and_its_stops_are_valid() {
    for entry in REGISTRY {
        assert_eq!(entry.explanation.matches(". ").count(), 1, "{} needs two sentences", entry.id);
        assert!(entry.citation.contains(" (19") || entry.citation.contains(" (20"), "{}", entry.id);
        for (name, stop) in
            entry.parameters.iter().flat_map(|p| p.stops.iter().map(|stop| (p.name, stop)))
        {
            let settings = format!(r#"{{"detector": "{}", "{name}": {stop}}}"#, entry.id);
            assert!(
                fit(cloud(30, 2, 1), &serde_json::from_str(&settings).unwrap()).is_ok(),
                "{settings}"
            );
        }
    }
}

#[test]
fn a_model_is_plain_data() {
    fn is_plain<T: Send + Sync + Clone + Debug + Serialize + DeserializeOwned>() {}
    is_plain::<Model>();
    let rows = cloud(60, 3, 1);
    for options in every_pipeline() {
        let model = fit(&rows, &options).unwrap();
        let copy: Model = serde_json::from_str(&serde_json::to_string(&model).unwrap()).unwrap();
        let elsewhere = std::thread::scope(|scope| scope.spawn(|| copy.score(&rows)).join());
        assert_close(&elsewhere.unwrap().unwrap(), &model.score(&rows).unwrap(), 1e-6, &options);
    }
}

#[test]
fn views_and_single_precision_give_the_same_scores() {
    let rows = cloud(40, 6, 1);
    let strided = rows.slice(s![..;-2, 1..;2]);
    for options in every_detector() {
        let expected =
            fit(Array2::from_shape_fn(strided.dim(), |at| strided[at]), &options).unwrap();
        let singles = strided.mapv(|value| value as f32);
        for model in
            [fit(strided, &options), fit(&singles, &options), fit(singles.view(), &options)]
        {
            assert_eq!(model.unwrap().scores(), expected.scores());
        }
        assert_eq!(expected.score(rows.slice(s![3..3, ..3])), Ok(vec![]));
    }
}

#[test]
fn the_resolved_options_repeat_the_fit() {
    let rows = cloud(70, 4, 1);
    // A default ridge whitens standardised columns, and a given one the columns as they are.
    let is_repeatable = |options: &Options| options.scale != Some(Scale::Whiten);
    for options in every_pipeline().into_iter().filter(is_repeatable) {
        let model = fit(&rows, &options).unwrap();
        let again = fit(&rows, model.options()).unwrap();
        assert_close(again.scores(), model.scores(), 1e-9, &options);
        assert_eq!(again.flags(), model.flags(), "{options:?}");
    }
}

#[test]
fn working_and_clusters_use_the_callers_row_numbers() {
    let rows = concatenate![Axis(0), cloud(40, 2, 1), cloud(40, 2, 2) + 50.0];
    let classes = Some((0..80).map(|row| row / 40).collect());
    let near_second_half = Array2::from_elem((1, 2), 50.0);
    for options in every_detector() {
        let plain = fit(&rows, &Options { eps: Some(3.0), ..options.clone() }).unwrap();
        let usual = plain.working(&near_second_half, false).unwrap();
        for (holdout, classes) in
            [(Some(0.25), None), (None, classes.clone()), (Some(0.25), classes.clone())]
        {
            let options = Options { holdout, classes, eps: Some(3.0), ..options.clone() };
            let model = fit(&rows, &options).unwrap();
            let working = model.working(&near_second_half, false).unwrap();
            let parts = |one: &Working| {
                [
                    one.roles.len(),
                    one.neighbours.len().min(1),
                    one.splits.len().min(1),
                    one.fences.len(),
                    one.ball.iter().len(),
                ]
            };
            assert_eq!(parts(&working), parts(&usual), "{options:?}");
            assert!(working.neighbours.iter().all(|&row| row >= 40), "{options:?}");
            let in_first_cluster = |clusters: Vec<i32>| {
                clusters.iter().map(|&one| one == clusters[0]).collect::<Vec<_>>()
            };
            assert_eq!(
                model.clusters().map(in_first_cluster),
                plain.clusters().map(in_first_cluster)
            );
        }
    }
}

#[test]
fn progress_rises_in_small_steps_to_one_and_the_work_can_be_stopped() {
    let rows = cloud(3000, 12, 1);
    let classes = Some((0..3000).map(|row| row % 2).collect());
    let by_class =
        every_detector().into_iter().map(|options| Options { classes: classes.clone(), ..options });
    for options in every_pipeline().into_iter().chain(by_class) {
        let mut shares = vec![0.0];
        let context = Context::new(|event| {
            if let Event::Progress(share) = event {
                shares.push(share);
            }
            ControlFlow::Continue(())
        });
        fit_with(&Dataset::new(&rows), &options, &context).unwrap();
        drop(context);
        assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{options:?}");
        shares.dedup();
        assert!(shares.len() > 5, "{options:?}: {shares:?}");

        let mut heard = 0;
        let impatient = Context::new(|_| {
            heard += 1;
            if heard < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(
            fit_with(&Dataset::new(&rows), &options, &impatient).err(),
            Some(Error::Stopped)
        );
        drop(impatient);
        assert_eq!(heard, 4);
    }
}

proptest::proptest! {
    #![proptest_config(seeded_cases(6))]

    #[test]
    fn shifting_and_rescaling_the_units_changes_nothing(columns in 2usize..16, seed: u64) {
        let rows = cloud(70, columns, seed);
        let mut one_shifted = rows.clone();
        one_shifted.column_mut(0).mapv_inplace(|value| value + 1.7e9);
        for options in every_pipeline() {
            let unit = |rows: &Array2<f64>| {
                let model = fit(rows.clone(), &options).unwrap();
                (from_zero_to_one(model.scores()), model.flags())
            };
            let (scores, flags) = unit(&rows);
            for changed in [&rows + 1.7e9, one_shifted.clone(), &rows * 1e-12, &rows * 1e12] {
                let (found, found_flags) = unit(&changed);
                // The SVM's solver stops just short of the optimum.
                let tolerance = if ["ocsvm", "svdd"].contains(&options.detector.as_deref().unwrap()) { 1e-3 } else { 1e-5 };
                assert_close(&found, &scores, tolerance, &options);
                assert_eq!(found_flags, flags, "{options:?}");
            }
        }
    }

    #[test]
    fn results_repeat_and_do_not_depend_on_the_rows_beside_them(columns in 1usize..16, seed: u64) {
        let (rows, fresh) = (cloud(70, columns, seed), cloud(600, columns, !seed));
        let shared = Dataset::new(rows.clone());
        for options in every_pipeline() {
            let (model, again) = (fit(rows.clone(), &options).unwrap(), fit_dataset(&shared, &options).unwrap());
            assert_eq!((model.scores(), model.threshold), (again.scores(), again.threshold));
            let all = model.score(fresh.clone()).unwrap();
            assert_eq!(again.score(fresh.slice(s![509..514, ..]).to_owned()).unwrap(), all[509..514], "{options:?}");
        }
    }

    #[test]
    fn with_classes_a_row_between_them_is_flagged(seed: u64) {
        let rows = concatenate![Axis(0), cloud(80, 3, seed), cloud(80, 3, !seed) * 3.0 + 100.0];
        let between = Array2::from_shape_vec((1, 3), vec![30.0, 70.0, 45.0]).unwrap();
        for options in every_detector() {
            let model = fit(rows.clone(), &Options { classes: Some((0..160).map(|row| row / 80).collect()), ..options.clone() }).unwrap();
            assert_eq!(model.flag(between.clone()), Ok(vec![true]), "{options:?}");
            assert!(flagged(&model.flags()).len() <= 16, "{options:?}");
        }
    }
}
