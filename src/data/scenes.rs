//! Seeded point sets in the plane, each with the detectors and settings that show its lesson.

use crate::error::{Error, Result};
use crate::numeric::{Random, seeded};
use crate::options::{Kernel, Options, Scale};
use rand::RngExt;
use rand_distr::StandardNormal;
use serde::Serialize;
use std::f64::consts::{PI, TAU};

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ScenePoint {
    pub x: f64,
    pub y: f64,
    /// Scored, but not trained on.
    pub unseen: bool,
    /// Made to be an anomaly.
    pub planted: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scene {
    pub points: Vec<ScenePoint>,
    /// The range of x, then of y.
    pub bounds: [[f64; 2]; 2],
    pub detectors: Vec<&'static str>,
    /// How many of them the scene opens with.
    pub leading: usize,
    pub options: Options,
}

type Build = fn(&mut Sketch) -> Scene;

const SCENES: [(&str, Build); 8] = [
    ("gaussian", gaussian),
    ("four", four_detectors),
    ("card", card_charges),
    ("amounts", amounts),
    ("pair", odd_pair),
    ("moons", moons),
    ("ring", ring),
    ("blank", |sketch| sketch.scene(&["ocsvm", "iforest", "lof", "dbscan"], Options::default())),
];

pub fn ids() -> Vec<&'static str> {
    SCENES.map(|(id, _)| id).to_vec()
}

pub fn scene(id: &str, seed: u32) -> Result<Scene> {
    let found = SCENES.iter().find(|(known, _)| *known == id);
    let (_, build) = found.ok_or_else(|| Error::UnknownScene { given: id.into() })?;
    Ok(build(&mut Sketch { random: seeded(seed), points: Vec::new() }))
}

struct Sketch {
    random: Random,
    points: Vec<ScenePoint>,
}

impl Sketch {
    /// Draws beyond 2.5 deviations are redrawn, so that no seed plants an anomaly by accident.
    fn normal(&mut self, mean: f64, deviation: f64) -> f64 {
        loop {
            let z: f64 = self.random.sample(StandardNormal);
            if z.abs() <= 2.5 {
                return mean + deviation * z;
            }
        }
    }

    fn uniform(&mut self, low: f64, high: f64) -> f64 {
        self.random.random_range(low..high)
    }

    fn add(&mut self, count: usize, mut place: impl FnMut(&mut Self) -> [f64; 2]) {
        for _ in 0..count {
            let [x, y] = place(self);
            self.points.push(ScenePoint { x, y, unseen: false, planted: false });
        }
    }

    fn cloud(&mut self, count: usize, mean: [f64; 2], deviation: [f64; 2]) {
        self.add(count, |sketch| [0, 1].map(|axis| sketch.normal(mean[axis], deviation[axis])));
    }

    fn plant(&mut self, places: &[[f64; 2]]) {
        self.points.extend(places.iter().map(|&[x, y]| ScenePoint {
            x,
            y,
            unseen: false,
            planted: true,
        }));
    }

    fn scene(&mut self, detectors: &[&'static str], options: Options) -> Scene {
        Scene {
            points: std::mem::take(&mut self.points),
            bounds: [[-5.0, 5.0]; 2],
            detectors: detectors.to_vec(),
            leading: 2,
            options,
        }
    }
}

fn gaussian(sketch: &mut Sketch) -> Scene {
    sketch.add(120, |sketch| [0, 1].map(|_| sketch.random.sample::<f64, _>(StandardNormal) * 0.7));
    let scattered: Vec<_> = (0..20).map(|_| [0, 1].map(|_| sketch.uniform(-4.5, 4.5))).collect();
    sketch.plant(&scattered);
    sketch.points[100..].iter_mut().for_each(|point| point.unseen = true);
    let options = Options { kernel: Some(Kernel::Linear), ..Options::default() };
    sketch.scene(&["svdd", "iforest", "lof", "centroid"], options)
}

fn four_detectors(sketch: &mut Sketch) -> Scene {
    sketch.cloud(22, [0.0, 0.0], [0.3, 0.3]);
    sketch.plant(&[[-2.2, 1.8], [2.4, 1.2], [0.9, -2.3]]);
    let options = Options {
        trees: Some(100),
        max_samples: Some(10),
        nu: Some(0.5),
        gamma: Some(0.04),
        neighbors: Some(20),
        eps: Some(0.5),
        min_samples: Some(5),
        contamination: Some(0.1),
        ..Options::default()
    };
    Scene {
        bounds: [[-3.0, 3.0]; 2],
        leading: 4,
        ..sketch.scene(&["iforest", "ocsvm", "lof", "dbscan"], options)
    }
}

fn card_charges(sketch: &mut Sketch) -> Scene {
    sketch.cloud(60, [22.0, 3.0], [5.0, 1.0]);
    sketch.cloud(12, [520.0, 18.0], [70.0, 4.0]);
    sketch.plant(&[[130.0, 9.0]]);
    let options =
        Options { scale: Some(Scale::Standard), neighbors: Some(7), ..Options::default() };
    Scene { bounds: [[-40.0, 740.0], [-2.0, 30.0]], ..sketch.scene(&["centroid", "lof"], options) }
}

fn amounts(sketch: &mut Sketch) -> Scene {
    sketch.add(80, |sketch| [sketch.uniform(20.0, 80.0), sketch.uniform(8.0, 20.0)]);
    sketch.plant(&[[170.0, 11.0], [195.0, 17.0], [220.0, 14.0], [880.0, 12.0], [940.0, 16.0]]);
    Scene {
        bounds: [[-400.0, 1000.0], [-4.0, 32.0]],
        ..sketch.scene(&["zscore", "iqr"], Options::default())
    }
}

fn odd_pair(sketch: &mut Sketch) -> Scene {
    sketch.add(100, |sketch| {
        let hour = sketch.uniform(6.0, 22.0);
        [sketch.normal(5.0 * hour, 4.0), hour]
    });
    sketch.plant(&[[95.0, 9.0]]);
    let options = Options { scale: Some(Scale::Standard), ..Options::default() };
    Scene {
        bounds: [[-20.0, 160.0], [-4.0, 32.0]],
        ..sketch.scene(&["zscore", "mahalanobis", "iqr", "iforest"], options)
    }
}

fn moons(sketch: &mut Sketch) -> Scene {
    for side in [1.0, -1.0] {
        sketch.add(148, |sketch| {
            let angle = sketch.uniform(0.0, PI);
            let on_arc = [2.6 * angle.cos() - 1.3, 2.6 * angle.sin() - 0.6];
            on_arc.map(|value| sketch.normal(side * value, 0.14))
        });
    }
    sketch.plant(&[[-2.6, 0.0], [2.6, 0.0], [3.5, 3.5], [-3.5, -3.5]]);
    let options = Options { nu: Some(0.1), gamma: Some(1.0), eps: Some(0.5), ..Options::default() };
    sketch.scene(&["ocsvm", "iforest", "lof", "dbscan"], options)
}

fn ring(sketch: &mut Sketch) -> Scene {
    sketch.add(200, |sketch| {
        let (angle, radius) = (sketch.uniform(0.0, TAU), sketch.normal(3.0, 0.2));
        [radius * angle.cos(), radius * angle.sin()]
    });
    sketch.plant(&[[0.0, 0.0]]);
    sketch.scene(&["centroid", "knn", "mahalanobis", "lof"], Options::default())
}
