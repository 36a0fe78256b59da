//! Agreement with scikit-learn, SciPy and NumPy. `fixtures/make_sklearn.py` makes the values.

use crate::common::*;
use misfit::ndarray::Array2;
use misfit::{fit, pca};
use serde_json::Value;

fn read<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn rows(value: &Value) -> Array2<f64> {
    let rows: Vec<Vec<f64>> = read(value);
    Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
}

fn tables() -> Vec<Value> {
    read(
        &serde_json::from_str::<Value>(include_str!("../fixtures/sklearn.json")).unwrap()["tables"],
    )
}

#[test]
fn scores_of_new_rows_match() {
    for table in tables() {
        for case in table["cases"].as_array().unwrap() {
            let model = fit(rows(&table["train"]), &read(&case["options"])).unwrap();
            let found = model.score(rows(&table["test"])).unwrap();
            assert_close(
                &found,
                &read::<Vec<f64>>(&case["scores"]),
                read(&case["tolerance"]),
                &case["options"],
            );
        }
    }
}

#[test]
fn lof_of_training_rows_matches() {
    for table in tables() {
        let model =
            fit(rows(&table["train"]), &options(json!({"detector": "lof", "neighbors": 7})))
                .unwrap();
        assert_close(model.scores(), &read::<Vec<f64>>(&table["lofTraining"]), 1e-8, "lof");
    }
}

#[test]
fn pca_matches_with_the_same_signs() {
    for table in tables() {
        let (fitted, expected) = (pca(rows(&table["train"]), 2).unwrap(), &table["pca"]);
        assert_close(&fitted.variance, &read::<Vec<f64>>(&expected["variance"]), 1e-9, "variance");
        assert_close(
            &fitted.variance_ratio(),
            &read::<Vec<f64>>(&expected["ratio"]),
            1e-9,
            "ratio",
        );
        let found = fitted.transform(rows(&table["test"])).unwrap();
        assert_close(
            found.as_slice().unwrap(),
            rows(&expected["test"]).as_slice().unwrap(),
            1e-8,
            "transform",
        );
    }
}

#[test]
fn dbscan_finds_the_same_clusters_and_noise() {
    for table in tables() {
        let expected = &table["dbscan"];
        let settings = json!({"detector": "dbscan", "eps": expected["eps"], "minSamples": 4});
        let model = fit(rows(&table["train"]), &options(settings)).unwrap();
        let (found, clusters): (_, Vec<i32>) =
            (model.clusters().unwrap(), read(&expected["clusters"]));
        assert!(clusters.contains(&-1) && clusters.contains(&1));
        assert_eq!(model.flags(), clusters.iter().map(|&cluster| cluster < 0).collect::<Vec<_>>());
        let cores: Vec<usize> = read(&expected["cores"]);
        assert_eq!(model.working(rows(&table["train"]), true).unwrap().roles[0].rows, cores);
        // A border row within reach of two clusters may join either.
        assert!(cores.iter().all(|&row| found[row] == clusters[row]));
    }
}
