//! The default method for tables: how many rows it flags, which, and why. Each fault is planted, so
//! the right answer is known.

use crate::common::*;
use misfit::evaluate::consensus::{Opinion, consensus};
use misfit::ndarray::{Array2, Axis, concatenate};
use misfit::{Cause, Error, Options, fit, rank_table};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

const WIDTHS: [usize; 7] = [1, 2, 3, 5, 10, 20, 30];
const SEEDS: std::ops::Range<u64> = 0..10;

fn flags_of(rows: &Array2<f64>) -> Vec<usize> {
    flagged(&fit(rows, &Options::default()).unwrap().flags())
}

fn uniform(rows: usize, columns: usize, seed: u64) -> Array2<f64> {
    let mut random = Random::seed_from_u64(seed);
    Array2::from_shape_simple_fn((rows, columns), || random.random())
}

fn in_clusters(mut rows: Array2<f64>, one_in: usize, apart: f64) -> Array2<f64> {
    rows.rows_mut().into_iter().step_by(one_in).for_each(|mut row| row += apart);
    rows
}

#[test]
fn clean_tables_have_few_flags() {
    type Shape = fn(usize, usize, u64) -> Array2<f64>;
    let shapes: [(&str, f64, Shape); 12] = [
        ("Gaussian", 0.005, gaussian),
        ("uniform", 0.005, uniform),
        ("two clusters", 0.005, |n, d, seed| in_clusters(gaussian(n, d, seed), 2, 8.0)),
        ("unequal clusters", 0.005, |n, d, seed| in_clusters(gaussian(n, d, seed), 4, 40.0)),
        ("a line", 0.005, |n, d, seed| uniform(n, 1, seed).dot(&gaussian(1, d, seed)) + 3.0),
        ("a line of Gaussian points", 0.005, |n, d, seed| {
            gaussian(n, 1, seed).dot(&gaussian(1, d, !seed))
        }),
        ("a noisy line", 0.005, |n, d, seed| {
            uniform(n, 1, seed).dot(&gaussian(1, d, seed)) + gaussian(n, d, !seed) * 0.01
        }),
        ("whole numbers", 0.005, |n, d, seed| gaussian(n, d, seed).mapv(f64::round)),
        ("with yes and no", 0.005, |n, d, seed| {
            let answers = uniform(n, 2, !seed).mapv(|chance| f64::from(chance < 0.06));
            concatenate![Axis(1), gaussian(n, d, seed), answers]
        }),
        ("only yes and no", 0.03, |n, d, seed| {
            uniform(n, d, seed).mapv(|chance| f64::from(chance < 0.1))
        }),
        ("log-normal", 0.03, |n, d, seed| gaussian(n, d, seed).mapv(f64::exp)),
        ("mostly zero", 0.03, |n, d, seed| gaussian(n, d, seed).mapv(|v| (v - 1.0).max(0.0))),
    ];
    for (name, most, shape) in shapes {
        for columns in WIDTHS {
            let counts: Vec<_> =
                SEEDS.map(|seed| flags_of(&shape(1000, columns, seed)).len()).collect();
            assert!(
                counts.iter().all(|&count| count as f64 <= most * 1000.0),
                "{name} × {columns}: {counts:?}"
            );
        }
    }
}

#[test]
fn few_or_many_gross_outliers_are_flagged() {
    type Plant = fn(&mut [f64], &mut Random);
    fn far(random: &mut Random) -> f64 {
        random.random_range(8.0..30.0) * if random.random() { 1.0 } else { -1.0 }
    }
    let kinds: [(&str, Plant); 6] = [
        ("one cell", |row, random| row[random.random_range(0..row.len())] = far(random)),
        ("the first cell", |row, random| row[0] = far(random).abs()),
        ("every cell", |row, random| row.fill_with(|| far(random))),
        ("anywhere in a box", |row, random| {
            while row.iter().map(|value| value * value).sum::<f64>() < 64.0 + row.len() as f64 {
                row.fill_with(|| random.random_range(-20.0..20.0));
            }
        }),
        ("a cluster", |row, _| row.iter_mut().for_each(|value| *value += 10.0)),
        ("any direction", |row, random| {
            let length = row.iter().map(|value| value * value).sum::<f64>().sqrt();
            let scale = (far(random).abs() + (row.len() as f64).sqrt()) / length;
            row.iter_mut().for_each(|value| *value *= scale);
        }),
    ];
    for (name, plant) in kinds {
        for (columns, odd, seed) in
            WIDTHS.into_iter().flat_map(|d| [(d, 3, 1), (d, 150, 2), (d, 150, 3)])
        {
            let (mut rows, mut random) = (gaussian(1000, columns, seed), Random::seed_from_u64(9));
            (0..odd).for_each(|row| plant(rows.row_mut(row).into_slice().unwrap(), &mut random));
            let (hits, false_alarms): (Vec<usize>, Vec<_>) =
                flags_of(&rows).iter().partition(|&&row| row < odd);
            let context =
                format!("{name} × {columns}: {} of {odd}, and {false_alarms:?}", hits.len());
            assert!(hits.len() * 100 >= 95 * odd && false_alarms.len() <= 5, "{context}");
        }
    }
}

#[test]
fn cells_of_ten_deviations_rank_first_among_50_000_rows() {
    let mut rows = gaussian(50_000, 20, 1);
    for (row, size) in [(7, 10.0), (20_000, -11.0), (49_999, 12.0)] {
        rows[[row, row % 20]] = size;
    }
    assert_eq!(flags_of(&rows), [7, 20_000, 49_999]);

    let opinions = ["iforest", "mahalanobis", "centroid"].map(|id| {
        let model = fit(&rows, &Options::for_detector(id)).unwrap();
        Opinion { scores: model.scores().to_vec(), flags: model.flags() }
    });
    let scores = consensus(&opinions).unwrap().scores;
    let above = |row: usize| scores.iter().filter(|&&score| score > scores[row]).count();
    assert!([7, 20_000, 49_999].into_iter().all(|row| above(row) < 3));
}

/// Claims: a kind, whether it was approved, an amount that depends on the kind, and a duration.
fn claims(seed: u64) -> Array2<f64> {
    let (mut rows, noise) = (uniform(400, 4, seed), gaussian(400, 1, seed));
    for (at, mut row) in rows.rows_mut().into_iter().enumerate() {
        let kind = [0, 1, 2, 3, 0, 1, 2, 1, 2, 2][at % 10];
        let amount = [
            20.0 + 20.0 * row[2],
            900.0 * (0.4 * noise[[at, 0]]).exp(),
            150.0 + 25.0 * noise[[at, 0]],
            1500.0 + 500.0 * row[2],
        ][kind];
        (row[0], row[1], row[2]) = (kind as f64, f64::from(row[1] < 0.8), amount);
    }
    rows
}

/// Asserts that in 19 of 20 tables the planted row is flagged and ranks first, and its cell is named.
#[track_caller]
fn assert_explained(
    cause: Cause,
    categories: &[usize],
    plant: impl Fn(u64) -> (Array2<f64>, [usize; 2]),
) {
    let is_explained = |&seed: &u64| {
        let (rows, [row, column]) = plant(seed);
        let ranked = rank_table(rows, categories).unwrap();
        let reason = &ranked.reasons(row)[0];
        let found = (oddest(&ranked.scores), ranked.flags()[row], reason.column, &reason.cause);
        found == (row, true, column, &cause) && flagged(&ranked.flags()).len() <= 4
    };
    let explained = (0..40).filter(is_explained).count();
    assert!(explained >= 38, "{explained} of 40");
}

fn with(
    mut rows: Array2<f64>,
    at: [usize; 2],
    change: impl Fn(f64) -> f64,
) -> (Array2<f64>, [usize; 2]) {
    rows[at] = change(rows[at]);
    (rows, at)
}

#[test]
fn a_far_cell_is_named() {
    assert_explained(Cause::Value, &[], |seed| {
        with(gaussian(500, 8, seed) * 0.3 + gaussian(500, 1, !seed), [9, seed as usize % 8], |_| {
            9.0
        })
    });
}

#[test]
fn a_number_that_is_odd_for_its_group_is_named() {
    for (row, amount) in [(10, 1480.0), (10, 150.0), (11, 30.0), (13, 150.0)] {
        assert_explained(Cause::Value, &[0, 1], |seed| with(claims(seed), [row, 2], |_| amount));
    }
    let ranked = rank_table(with(claims(1), [10, 2], |_| 1480.0).0, &[0, 1]).unwrap();
    let [reason] = &ranked.reasons(10)[..] else { panic!("one cell is to blame") };
    let [low, high] = reason.usual.unwrap();
    assert!(
        reason.group == Some(0) && (20.0..=21.0).contains(&low) && (39.0..=40.0).contains(&high)
    );
}

#[test]
fn a_rare_category_is_named_unless_rare_ones_are_ordinary() {
    assert_explained(Cause::Category, &[0, 1], |seed| with(claims(seed), [12, 0], |_| 4.0));
    let mut towns = uniform(1000, 2, 1);
    towns.column_mut(0).mapv_inplace(|share| (400f64.powf(share) - 1.0).floor());
    assert!(!rank_table(towns, &[0]).unwrap().flags().contains(&true));
}

#[test]
fn a_cell_that_only_breaks_a_relation_is_named() {
    assert_explained(Cause::Relation, &[], |seed| {
        let mut shared = gaussian(600, 1, !seed);
        shared[[5, 0]] = 1.0;
        let rows = concatenate![
            Axis(1),
            gaussian(600, 4, seed) * 0.15 + shared,
            gaussian(600, 6, seed + 99)
        ];
        with(rows, [5, seed as usize % 4], |value| -value)
    });
    let totals: [fn(f64, f64) -> f64; 2] = [|a, b| a + b, |a, b| a * b];
    for total in totals {
        assert_explained(Cause::Relation, &[], |seed| {
            let mut rows = uniform(600, 4, seed) * 40.0 + 1.0;
            for mut row in rows.rows_mut() {
                row[0] = row[0].round();
                row[2] = (100.0 * total(row[0], row[1])).round() / 100.0;
            }
            with(rows, [5, 2], |total| total * [0.8, 0.0][seed as usize % 2])
        });
    }
}

/// A product, its fixed price, a quantity with gaps, and their total.
fn orders(seed: u64) -> Array2<f64> {
    let mut rows = uniform(400, 4, seed);
    for mut row in rows.rows_mut() {
        row[0] = (row[0] * 5.0).floor();
        row[1] = [1.5, 240.0, 89.0, 25.0, 32.0][row[0] as usize];
        row[2] = [1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 5.0, 10.0][(row[2] * 11.0) as usize];
        row[3] = row[1] * row[2];
    }
    rows
}

#[test]
fn a_wrong_price_and_a_total_of_zero_are_named_and_a_common_quantity_is_not() {
    assert_explained(Cause::Value, &[0], |seed| with(orders(seed), [7, 1], |price| 2.0 * price));
    assert_explained(Cause::Value, &[0], |seed| with(orders(seed), [7, 3], |_| 0.0));
}

#[test]
fn a_row_between_two_clusters_is_flagged() {
    let mut rows = in_clusters(gaussian(1000, 3, 1), 3, 40.0);
    rows.row_mut(1).fill(20.0);
    let ranked = rank_table(rows, &[]).unwrap();
    assert_eq!(flagged(&ranked.flags()), [1]);
    assert_eq!(ranked.reasons(1)[0].cause, Cause::Combination);
}

#[test]
fn a_missing_cell_is_not_odd() {
    let mut rows = in_clusters(
        uniform(1000, 1, 1).dot(&uniform(1, 4, 1)) * 50.0 + gaussian(1000, 4, 1),
        3,
        200.0,
    );
    (0..40).for_each(|row| rows[[row, row % 4]] = f64::NAN);
    rows.row_mut(50).fill(f64::NAN);
    let ranked = rank_table(rows, &[]).unwrap();
    assert_eq!((flagged(&ranked.flags()), ranked.reasons(50)), (vec![], vec![]));
}

#[test]
fn codes_must_be_small_whole_numbers() {
    for value in [0.5, -1.0, 1e9] {
        let error = rank_table(column(&[0.0, value]), &[0]).err();
        assert_eq!(error, Some(Error::NotACategory { row: 1, column: 0, value }));
    }
}

proptest::proptest! {
    #![proptest_config(seeded_cases(300))]
    #[test]
    fn any_small_table_is_ranked_and_explained(
        (rows, columns) in (1usize..60, 1usize..5),
        values in proptest::collection::vec(proptest::sample::select(&[0.0, 1.0, 2.5, -7.0, 1e-200, 1e100, -1e100, f64::NAN]), 1..9),
        noise in proptest::sample::select(&[0.0, 1e-3]),
        seed: u64,
    ) {
        let table = uniform(rows, columns, seed).mapv(|v| values[(v * v * values.len() as f64) as usize] + noise * v);
        let ranked = rank_table(&table, &[]).unwrap();
        assert!(ranked.scores.iter().all(|score| score.is_finite()));
        for row in flagged(&ranked.flags()) {
            assert!(!ranked.reasons(row).is_empty());
        }
        if !table.iter().any(|value| value.is_nan()) {
            assert_eq!(fit(&table, &Options::default()).unwrap().scores(), ranked.scores);
        }
    }
}
