//! Saved models open with the same scores, now and in later releases. Damaged ones are refused.

use crate::common::*;
use misfit::detectors::REGISTRY;
use misfit::ndarray::Array2;
use misfit::{Error, Model, Options, fit, load};
use proptest::sample::Index;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The signature and the version come first, then the checksum.
const CHECKSUM: std::ops::Range<usize> = 8..12;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Released {
    saved: String,
    training_scores: Vec<f64>,
    rows: Vec<Vec<f64>>,
    scores: Vec<f64>,
}

impl Released {
    fn bytes(&self) -> Vec<u8> {
        let byte = |at| u8::from_str_radix(&self.saved[at..at + 2], 16).unwrap();
        (0..self.saved.len()).step_by(2).map(byte).collect()
    }
}

static RELEASED: LazyLock<BTreeMap<String, Released>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../fixtures/models.json")).unwrap());
static SAVED: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| RELEASED.values().map(Released::bytes).collect());

#[test]
fn released_models_open_with_their_scores() {
    assert!(REGISTRY.iter().all(|entry| RELEASED.contains_key(entry.id)));
    for (name, released) in RELEASED.iter() {
        let model = load(&released.bytes()).unwrap();
        let rows =
            Array2::from_shape_vec((released.rows.len(), model.columns()), released.rows.concat());
        // They were saved from WebAssembly, whose exp and atan2 differ from native ones in the last bit.
        assert_close(&model.score(rows.unwrap()).unwrap(), &released.scores, 1e-6, name);
        assert_close(model.scores(), &released.training_scores, 1e-6, name);
    }
}

#[test]
fn other_files_and_later_versions_are_named() {
    let mut later = SAVED[0].clone();
    later[6] = 2;
    assert_eq!(load(&later).err(), Some(Error::NewerModel { version: 2 }));
    assert_eq!(load(b"a,b\n1,2\n").err(), Some(Error::NotAModel));
    assert_eq!(load(&[]).err(), Some(Error::NotAModel));
}

#[test]
fn only_neighbour_detectors_and_classes_keep_every_training_row() {
    let rows = gaussian(60, 3, 1);
    let holds = |options: &Options| {
        let saved = fit(&rows, options).unwrap().save();
        saved.windows(8).any(|bytes| bytes == rows[[30, 1]].to_le_bytes())
    };
    for entry in REGISTRY {
        let options = Options::for_detector(entry.id);
        assert_eq!(holds(&options), ["lof", "knn", "hull", "dbscan"].contains(&entry.id));
        assert!(holds(&Options { classes: Some(vec![1; 60]), ..options }));
    }
}

fn use_in_every_way(model: &Model) {
    let rows = cloud(3, model.columns(), 1).mapv(f64::abs);
    let scores = model.score(&rows).unwrap();
    assert_eq!(model.flags().len(), model.scores().len());
    model.percentile(scores[0]);
    model.clusters();
    model.set_aside();
    model.class_scores(&rows).ok();
    model.working(&rows, true).unwrap();
    model.account(&rows, &Default::default()).unwrap();
}

proptest::proptest! {
    #![proptest_config(seeded_cases(4))]
    #[test]
    fn loading_gives_the_same_model_bit_for_bit(columns in 1usize..16, seed: u64) {
        let (mut rows, fresh) = (cloud(70, columns, seed), cloud(20, columns, !seed));
        rows[[5, 0]] = 1e5;
        let classes = Some((0..70).map(|row| row % 2).collect());
        for plain in every_pipeline() {
            for options in [Options { classes: classes.clone(), ..plain.clone() }, plain] {
                let model = fit(&rows, &options).unwrap();
                let again = load(&model.save()).unwrap();
                let results = |one: &Model| {
                    (one.score(&fresh), one.scores().to_vec(), one.threshold, one.clusters(), one.set_aside())
                };
                assert_eq!(results(&again), results(&model), "{options:?}");
                assert_eq!((again.options(), &again.notes), (model.options(), &model.notes));
                assert_eq!(again.save(), model.save());
            }
        }
    }
}

proptest::proptest! {
    #![proptest_config(seeded_cases(20_000))]

    #[test]
    fn any_damage_is_refused(model: Index, place: Index, change in 1u8.., truncate: bool) {
        let mut bytes = model.get(&SAVED).clone();
        let place = place.index(bytes.len());
        if truncate { bytes.truncate(place) } else { bytes[place] ^= change }
        assert!(load(&bytes).is_err());
    }

    /// The checksum is mended, as it would be in a file that was made to do harm.
    #[test]
    fn no_content_reaches_a_panic(
        model: Index,
        changes in proptest::collection::vec(proptest::prelude::any::<(Index, u8, bool)>(), 1..4),
    ) {
        let mut bytes = model.get(&SAVED).clone();
        for (place, value, is_huge_length) in changes {
            let place = CHECKSUM.end + place.index(bytes.len() - CHECKSUM.end);
            let new = if is_huge_length { vec![0xff, 0xff, 0xff, 0xff, 0x0f] } else { vec![value] };
            bytes.splice(place..=place, new);
        }
        let checksum = crc32fast::hash(&bytes[CHECKSUM.end..]);
        bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
        match load(&bytes) {
            Ok(model) => use_in_every_way(&model),
            Err(error) => assert_eq!(error, Error::DamagedModel),
        }
    }
}
