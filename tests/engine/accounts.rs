//! The parts of each account add up to the score, by the textbook formulas.

use crate::common::*;
use misfit::detectors::account::{Account, Focus};
use misfit::detectors::overview::Overview;
use misfit::ndarray::{Axis, concatenate, s};
use misfit::{Kernel, Options, fit};

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn added_up(account: &Account) -> Option<f64> {
    Some(match account {
        Account::Rebuilding { errors, .. } => *errors.last()?,
        Account::Votes { votes, total, level, voters, .. } => {
            let listed: f64 = votes.iter().map(|one| one.weight * one.likeness).sum();
            let rest = (voters - votes.len()) as f64 * votes.last()?.vote;
            assert!((listed - 1e-12..=listed + rest + 1e-12).contains(total));
            (level / total).ln()
        }
        Account::Cuts { cuts, added, lengths, ordinary, .. } => {
            assert_close(&[*cuts as f64 + added], &lengths[..1], 1e-9, "the first tree");
            (-mean(lengths.iter().copied()) / ordinary).exp2()
        }
        Account::Densities { neighbours, .. } => {
            let own = mean(neighbours.iter().map(|one| one.distance.max(one.radius)));
            mean(neighbours.iter().map(|one| own / one.sparsity.unwrap()))
        }
        Account::Distances { neighbours } => {
            neighbours.iter().map(|one| one.weight * one.distance).sum()
        }
        Account::Blend { gap, penalty, .. } => (gap * gap + penalty).sqrt(),
        Account::Reaches { neighbours, own } => {
            neighbours.iter().map(|one| one.distance.max(one.radius)).fold(*own, f64::min)
        }
        Account::Cells { cells } => {
            let [low, high] = cells[0].middle;
            (low - cells[0].value).max(cells[0].value - high) / cells[0].spread
        }
        Account::Terms { terms, is_rooted, offset } => {
            let sum: f64 = terms.iter().sum();
            (if *is_rooted { sum.sqrt() } else { sum }) - offset
        }
        Account::Whole => return None,
    })
}

proptest::proptest! {
    #![proptest_config(seeded_cases(6))]

    #[test]
    fn the_parts_add_up_to_the_score(columns in 2usize..12, seed: u64) {
        let (rows, fresh) = (gaussian(90, columns, seed), gaussian(1, columns, !seed) * 2.0);
        let plane = Options { kernel: Some(Kernel::Linear), ..Options::for_detector("ocsvm") };
        let by_class = Options { classes: Some((0..90).map(|row| row % 2).collect()), ..Options::for_detector("hull") };
        for options in every_pipeline().into_iter().chain([plane, by_class]) {
            let model = fit(&rows, &options).unwrap();
            match added_up(&model.account(&fresh, &Focus::default()).unwrap()) {
                // The SVM's kernel is summed in single precision.
                Some(sum) => assert_close(&[sum], &model.score(&fresh).unwrap(), 1e-4, &options),
                None => assert_eq!(options.detector.as_deref(), Some("allround")),
            }
        }
    }

    #[test]
    fn pca_adds_one_pattern_at_a_time(components in 1usize..5, seed: u64) {
        let (rows, fresh) = (gaussian(50, 6, seed), gaussian(1, 6, !seed));
        let model = fit(&rows, &options(json!({"detector": "pca", "components": 4}))).unwrap();
        let focus = Focus { components: Some(components), ..Focus::default() };
        let Account::Rebuilding { errors, before, rebuilt, residual, weight, .. } = model.account(&fresh, &focus).unwrap() else {
            panic!("PCA rebuilds");
        };
        let added: f64 = rebuilt.iter().zip(before).map(|(after, before)| (after - before).powi(2)).sum();
        let left: f64 = residual.iter().map(|one| one * one).sum();
        assert_close(&[added, left], &[weight * weight, errors[components]], 1e-9, components);
    }

    /// A leaf of n training rows adds c(n) = 2 H(n − 1) − 2 (n − 1) / n.
    #[test]
    fn the_pile_that_is_left_is_what_the_tree_adds_for(tree in 0usize..100, seed: u64) {
        let (rows, fresh) = (gaussian(400, 5, seed), gaussian(1, 5, !seed));
        let model = fit(&rows, &options(json!({"detector": "iforest", "holdout": 0.2, "pca": 3}))).unwrap();
        let pile = rows.select(Axis(0), &model.tree_sample(&rows, tree).unwrap());
        let focus = Focus { tree, ..Focus::default() };
        let Account::Cuts { cuts, stays, added, .. } = model.account(concatenate![Axis(0), fresh, pile], &focus).unwrap() else {
            panic!("a forest cuts");
        };
        let left = stays.iter().filter(|&&stay| stay == cuts).count() as f64;
        let expected = if left <= 2.0 { left - 1.0 } else { 2.0 * ((left - 1.0).ln() + std::f64::consts::EULER_GAMMA - (left - 1.0) / left) };
        assert_eq!(stays.len(), 256);
        assert_close(&[added], &[expected], 1e-6, tree);
    }
}

#[test]
fn neighbours_are_the_callers_rows() {
    let rows = gaussian(80, 3, 1);
    let classes = Some((0..80).map(|row| row % 2).collect());
    let model =
        fit(&rows, &Options { classes, holdout: Some(0.25), ..Options::for_detector("knn") })
            .unwrap();
    let fresh = gaussian(1, 3, 2);
    let Account::Distances { neighbours } = model.account(&fresh, &Focus::default()).unwrap()
    else {
        panic!("knn measures distances");
    };
    for one in neighbours {
        let apart = (&rows.slice(s![one.row, ..]) - &fresh.row(0)).mapv(|v| v * v).sum().sqrt();
        assert_close(&[one.distance], &[apart], 1e-9, one.row);
    }
}

proptest::proptest! {
    #![proptest_config(seeded_cases(8))]

    /// By strong duality the one-class SVM's least objective is −½‖w‖². SVDD's is the weighted mean
    /// squared distance from its centre, which under RBF is 1 − ‖w‖².
    #[test]
    fn the_svms_objective_meets_its_dual(nu in 0.05..0.6, seed: u64) {
        let rows = gaussian(70, 2, seed) + 3.0;
        let overview = |detector: &str, kernel: &str| {
            let given = json!({"detector": detector, "nu": nu, "kernel": kernel, "gamma": 0.5});
            match fit(&rows, &options(given)).unwrap().overview(&rows).unwrap().0 {
                Overview::Margin { objective, fixed, slacks, .. } => (objective, fixed[0], slacks),
                _ => panic!("an SVM has a margin"),
            }
        };
        for kernel in ["linear", "rbf"] {
            let (objective, half_square, slacks) = overview("ocsvm", kernel);
            assert_close(&[objective / half_square], &[-1.0], 5e-3, kernel);
            assert!(slacks.iter().filter(|&&slack| slack > 1e-2 * half_square).count() as f64 <= nu * 70.0);
        }
        assert_close(&[overview("svdd", "rbf").0], &[1.0 - 2.0 * overview("ocsvm", "rbf").1], 2e-3, seed);
    }

    #[test]
    fn a_drop_is_as_long_as_the_root_of_the_score(seed: u64) {
        let rows = gaussian(40, 2, seed);
        for given in [json!({"detector": "pca", "components": 1}), json!({"detector": "autoencoder", "code": 1})] {
            let model = fit(&rows, &options(given)).unwrap();
            let (Overview::Drops { feet, .. }, seen) = model.overview(&rows).unwrap() else {
                panic!("both rebuild");
            };
            for (foot, row) in feet.iter().zip(seen) {
                let squared = (foot[0] - rows[[row, 0]]).powi(2) + (foot[1] - rows[[row, 1]]).powi(2);
                assert_close(&[squared], &[model.scores()[row]], 1e-5, row);
            }
        }
    }

    #[test]
    fn the_rings_give_the_local_outlier_factor(seed: u64) {
        let (rows, fresh) = (gaussian(60, 2, seed), gaussian(1, 2, !seed));
        let model = fit(&rows, &Options::for_detector("lof")).unwrap();
        let rings = model.working(&fresh, false).unwrap().rings;
        let radii = |name| rings.iter().filter(move |ring| ring.0 == name).map(|ring| ring.1.radii[0]);
        let own = radii("reach").next().unwrap();
        let factor = radii("theirReach").map(|theirs| own / theirs).sum::<f64>() / 20.0;
        assert_close(&[factor], &model.score(&fresh).unwrap(), 1e-9, seed);
    }
}
