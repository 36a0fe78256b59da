//! Each scene shows what its caption says, for the page's seed and for others.

use crate::common::*;
use misfit::data::scenes::{Scene, scene};
use misfit::ndarray::{Array2, Axis};
use misfit::{Options, fit};

struct Ranked {
    ranks: Vec<usize>,
    flags: Vec<bool>,
}

fn seeds(id: &str) -> impl Iterator<Item = Scene> {
    [42, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
        .into_iter()
        .map(move |seed| scene(id, seed).unwrap())
}

fn rank(scene: &Scene, detector: &str, neighbors: Option<usize>) -> Ranked {
    let coordinates =
        |(row, axis): (usize, usize)| [scene.points[row].x, scene.points[row].y][axis];
    let points = Array2::from_shape_fn((scene.points.len(), 2), coordinates);
    // A scene lists the points that are trained on first.
    let trained = scene.points.iter().filter(|point| !point.unseen).count();
    let (seen, unseen) = points.view().split_at(Axis(0), trained);
    let neighbors = neighbors.or(scene.options.neighbors);
    let options = Options { detector: Some(detector.into()), neighbors, ..scene.options.clone() };
    let model = fit(seen, &options).unwrap();
    let scores = [model.scores(), &model.score(unseen).unwrap()].concat();
    let rank = |score: &f64| 1 + scores.iter().filter(|other| *other > score).count();
    Ranked { ranks: scores.iter().map(rank).collect(), flags: model.flags_for(&scores) }
}

#[test]
fn the_circle_passes_gaussian_newcomers_and_flags_uniform_ones() {
    for scene in seeds("gaussian") {
        let flags = rank(&scene, "svdd", None).flags;
        assert!(
            flagged(&flags[100..120]).len() <= 5 && flagged(&flags[120..]).len() >= 14,
            "{:?}",
            flagged(&flags)
        );
    }
}

#[test]
fn all_four_catch_the_strays_and_the_svm_flags_nearly_half() {
    for scene in seeds("four") {
        for detector in &scene.detectors {
            assert_eq!(rank(&scene, detector, None).flags[22..], [true; 3], "{detector}");
        }
        assert!((10..=12).contains(&flagged(&rank(&scene, "ocsvm", None).flags).len()));
    }
}

#[test]
fn only_a_local_view_finds_the_fraud() {
    for scene in seeds("card") {
        let global = rank(&scene, "centroid", None).ranks;
        assert!(global[60..72].iter().all(|&rank| rank <= 12) && global[72] > 12, "{global:?}");
        for neighbors in 5..=10 {
            assert_eq!(rank(&scene, "lof", Some(neighbors)).ranks[72], 1, "{neighbors}");
        }
        assert!(rank(&scene, "lof", Some(20)).ranks[72] > 1);
    }
}

#[test]
fn huge_amounts_hide_large_ones_from_the_z_score() {
    for scene in seeds("amounts") {
        assert_eq!(flagged(&rank(&scene, "zscore", None).flags), [83, 84]);
        assert_eq!(flagged(&rank(&scene, "iqr", None).flags), [80, 81, 82, 83, 84]);
    }
}

#[test]
fn the_odd_pair_needs_both_columns() {
    for scene in seeds("pair") {
        assert!(!rank(&scene, "zscore", None).flags[100] && !rank(&scene, "iqr", None).flags[100]);
        assert_eq!(rank(&scene, "mahalanobis", None).ranks[100], 1);
    }
}

#[test]
fn strays_in_the_hollows_are_found_by_shape() {
    for scene in seeds("moons") {
        for detector in ["ocsvm", "lof", "dbscan"] {
            assert_eq!(rank(&scene, detector, None).flags[296..], [true; 4], "{detector}");
        }
        let ranks = rank(&scene, "iforest", None).ranks;
        assert!(ranks[296].min(ranks[297]) > ranks[298].max(ranks[299]));
    }
}

#[test]
fn the_middle_of_the_ring_is_last_from_the_centre_and_first_by_neighbours() {
    for scene in seeds("ring") {
        let ranks = ["centroid", "mahalanobis", "knn", "lof"]
            .map(|detector| rank(&scene, detector, None).ranks[200]);
        assert_eq!(ranks, [201, 201, 1, 1]);
    }
}

#[test]
fn the_blank_sheet_is_blank_and_seeds_repeat() {
    assert!(scene("blank", 1).unwrap().points.is_empty());
    let first_x = |seed| scene("ring", seed).unwrap().points[0].x;
    assert!(first_x(1) == first_x(1) && first_x(1) != first_x(2));
}
