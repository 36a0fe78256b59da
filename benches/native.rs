//! The crate compiled natively, as a peer. Each line of JSON on standard input names a job, and
//! gets its time and answer, as in `peers.py`.

use misfit::evaluate::{explain, grid, labelled::Labelled};
use misfit::ndarray::Array2;
use misfit::{Features, Options, Rows, fit};
use serde::Deserialize;
use std::time::Instant;

#[derive(Deserialize)]
struct Shared {
    path: String,
    columns: usize,
    r#type: String,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
enum Job {
    Detector { rows: Shared, options: Options },
    Strokes { rows: Shared },
    HeatMap { rows: Shared, options: Options },
    Grid { rows: Shared, labels: Shared, cells: Vec<Options> },
    ReadTable { path: String },
    SaveAndLoad { rows: Shared, options: Options },
}

impl Shared {
    fn load(&self) -> Rows {
        if self.r#type == "uint8" {
            return self.bytes().into();
        }
        let bytes = std::fs::read(&self.path).unwrap();
        self.shape(bytes.as_chunks().0.iter().map(|&b| f64::from_le_bytes(b)).collect()).into()
    }

    fn bytes(&self) -> Array2<u8> {
        self.shape(std::fs::read(&self.path).unwrap())
    }

    fn shape<T>(&self, cells: Vec<T>) -> Array2<T> {
        Array2::from_shape_vec((cells.len() / self.columns, self.columns), cells).unwrap()
    }
}

fn timed(work: impl Fn() -> Vec<f64>) -> (f64, Vec<f64>) {
    let (mut times, mut answer) = (Vec::new(), Vec::new());
    while times.len() < 7 && times.iter().sum::<f64>() < 2000.0 {
        let start = Instant::now();
        answer = work();
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    (times.into_iter().fold(f64::INFINITY, f64::min), answer)
}

fn perform(job: Job) -> (f64, Vec<f64>) {
    match job {
        Job::Detector { rows, options } => {
            let rows = rows.load();
            timed(|| fit(rows.clone(), &options).unwrap().scores().to_vec())
        }
        Job::Strokes { rows } => {
            let features = Some(Features::Strokes);
            perform(Job::Detector {
                rows,
                options: Options { features, ..Options::for_detector("centroid") },
            })
        }
        Job::HeatMap { rows, options } => {
            let [image, real] = [0, 1].map(|row| rows.bytes().row(row).mapv(f64::from).to_vec());
            let model = fit(rows.load(), &options).unwrap();
            timed(|| explain::heat_map(&model, &image, &real).unwrap())
        }
        Job::Grid { rows, labels, cells } => {
            let rows = rows.load();
            let labels: Vec<i32> = labels.bytes().iter().map(|&label| label.into()).collect();
            timed(|| {
                let train = Labelled::new(rows.clone(), labels.clone()).unwrap();
                cells.iter().map(|cell| grid::trial(&train, 3, cell).unwrap().auc).collect()
            })
        }
        Job::SaveAndLoad { rows, options } => {
            let model = fit(rows.load(), &options).unwrap();
            let again = || misfit::load(&model.save()).unwrap();
            (timed(|| vec![again().threshold]).0, again().scores().to_vec())
        }
        Job::ReadTable { path } => timed(|| {
            let table = misfit_table::read(&std::fs::read(&path).unwrap(), None).unwrap();
            let used = table.used();
            table.numbers(&used).into_iter().step_by(used.len()).collect()
        }),
    }
}

fn main() {
    for line in std::io::stdin().lines() {
        let (ms, answer) = perform(serde_json::from_str(&line.unwrap()).unwrap());
        println!("{}", serde_json::json!({ "ms": ms, "answer": answer }));
    }
}
