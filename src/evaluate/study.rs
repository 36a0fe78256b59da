//! The paper's study: each class in turn is normal, and every other test image is an anomaly.
//!
//! Tasks are independent, so the page runs them in several workers and then summarises them.

use super::delong::{Comparison, Placements, holm, interval};
use super::inputs::Inputs;
use super::labelled::Labelled;
use super::roc::{PLOT_SPACING, Ranking};
use super::shape::Shape;
use crate::error::{Error, Result};
use crate::numeric::stats::{mean, order};
use crate::options::Options;
use crate::pipeline::{Model, presets};
use crate::progress::SILENT;
use serde::{Deserialize, Serialize};

pub struct Protocol {
    pub detectors: Vec<(String, Options)>,
    /// Fits the `pca` stage on all classes, so that it has seen the anomalies.
    pub pca_on_all: bool,
    /// Milliseconds from any fixed moment.
    pub clock: fn() -> f64,
}

impl Protocol {
    pub fn paper(clock: fn() -> f64) -> Self {
        Self {
            detectors: vec![
                ("ocsvm".into(), presets::paper_ocsvm()),
                ("iforest".into(), presets::paper_forest()),
            ],
            pca_on_all: false,
            clock,
        }
    }
}

/// One detector on one task.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// The values that the options took in this task.
    pub options: Options,
    pub auc: f64,
    pub variance: f64,
    pub ci95: [f64; 2],
    pub roc: Vec<[f64; 2]>,
    pub shape: Shape,
    /// Reducing and scaling both sets of images. A stage that detectors share is timed once.
    pub prepare_ms: f64,
    pub fit_ms: f64,
    pub score_ms: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Task {
    pub class: i32,
    pub outcomes: Vec<Outcome>,
    /// For each pair of detectors, the first with each later one, then the second, and so on.
    pub comparisons: Vec<Comparison>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub auc: Vec<f64>,
    pub mean: f64,
    /// From the mean of the tasks' standard errors, which bounds the mean's own standard error
    /// however the tasks depend on each other.
    pub ci95: [f64; 2],
    /// The mean over the tasks.
    pub shape: Shape,
    /// Times are totals over the tasks.
    pub prepare_ms: f64,
    pub fit_ms: f64,
    pub score_ms: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contest {
    pub detectors: [String; 2],
    pub tasks: Vec<Comparison>,
    /// The tasks' p-values after Holm's correction.
    pub adjusted: Vec<f64>,
    /// The tasks that each detector wins at an adjusted p below 0.05.
    pub wins: [usize; 2],
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Study {
    pub classes: Vec<i32>,
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, Summary>"))]
    pub detectors: Vec<(String, Summary)>,
    pub contests: Vec<Contest>,
    pub tasks: Vec<Task>,
}

fn as_map<S: serde::Serializer>(entries: &[(String, Summary)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(entries.iter().map(|(name, summary)| (name, summary)))
}

fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
}

/// The classes that both sets have.
pub fn shared_classes(train: &Labelled, test: &Labelled) -> Result<Vec<i32>> {
    let (mut classes, tested) = (train.classes(), test.classes());
    classes.retain(|class| tested.contains(class));
    if classes.is_empty() || tested.len() < 2 {
        return Err(Error::TooFewTestClasses { labels: tested });
    }
    Ok(classes)
}

pub fn study(train: &Labelled, test: &Labelled, protocol: &Protocol) -> Result<Study> {
    let run = |class| task(train, test, class, protocol);
    let tasks = shared_classes(train, test)?.into_iter().map(run).collect::<Result<Vec<_>>>()?;
    let names: Vec<String> = protocol.detectors.iter().map(|(name, _)| name.clone()).collect();
    Ok(summarise(&names, &tasks))
}

pub(crate) fn task(
    train: &Labelled,
    test: &Labelled,
    class: i32,
    protocol: &Protocol,
) -> Result<Task> {
    let anomalous = test.anomalous(Some(class));
    let clock = protocol.clock;
    let mut outcomes = Vec::new();
    let mut placements = Vec::new();
    for (_, options) in &protocol.detectors {
        let started = clock();
        let inputs = Inputs::new(train, test, class, options, protocol.pca_on_all)?;
        inputs.prepare()?;
        let prepared = clock();
        let model = Model::fit(&inputs.normal, &inputs.plan, SILENT)?;
        let fitted = clock();
        let scores = model.score_dataset(&inputs.tested)?;
        let scored = clock();
        let ranking = Ranking::new(&anomalous, &scores)?;
        let placed = Placements::new(&ranking, &anomalous, &scores)?;
        outcomes.push(Outcome {
            options: model.options().clone().with(inputs.applied.values()),
            auc: placed.auc,
            variance: placed.variance(),
            ci95: auc_interval(placed.auc, placed.variance()),
            roc: ranking.curve(PLOT_SPACING),
            shape: Shape::of(&scores),
            prepare_ms: prepared - started,
            fit_ms: fitted - prepared,
            score_ms: scored - fitted,
        });
        placements.push(placed);
    }
    let compare = |[a, b]: [usize; 2]| placements[a].compare(&placements[b]);
    Ok(Task { class, comparisons: pairs(outcomes.len()).map(compare).collect(), outcomes })
}

fn auc_interval(auc: f64, variance: f64) -> [f64; 2] {
    interval(auc, variance).map(|end| end.clamp(0.0, 1.0))
}

/// `tasks` must not be empty, and must each have an outcome for each name.
pub(crate) fn summarise(names: &[String], tasks: &[Task]) -> Study {
    let classes = Vec::from_iter(tasks.iter().map(|task| f64::from(task.class)));
    let tasks = Vec::from_iter(order(&classes).into_iter().map(|at| tasks[at].clone()));
    let summary = |(index, name): (usize, &String)| {
        let each = |value: &dyn Fn(&Outcome) -> f64| -> Vec<f64> {
            tasks.iter().map(|task| value(&task.outcomes[index])).collect()
        };
        let average = |value: &dyn Fn(&Outcome) -> f64| mean(&each(value));
        let total = |value: &dyn Fn(&Outcome) -> f64| each(value).iter().sum();
        let mean = average(&|one| one.auc);
        let summary = Summary {
            auc: each(&|one| one.auc),
            mean,
            ci95: auc_interval(mean, average(&|one| one.variance.sqrt()).powi(2)),
            shape: Shape {
                range: [0, 1].map(|end| average(&|one| one.shape.range[end])),
                bulk: [0, 1].map(|end| average(&|one| one.shape.bulk[end])),
                skewness: average(&|one| one.shape.skewness),
                kurtosis: average(&|one| one.shape.kurtosis),
            },
            prepare_ms: total(&|one| one.prepare_ms),
            fit_ms: total(&|one| one.fit_ms),
            score_ms: total(&|one| one.score_ms),
        };
        (name.clone(), summary)
    };
    let contest = |(index, pair): (usize, [usize; 2])| {
        let tasks: Vec<Comparison> =
            tasks.iter().map(|task| task.comparisons[index].clone()).collect();
        let adjusted = holm(&tasks.iter().map(|task| task.p).collect::<Vec<_>>());
        let wins = |sign: f64| {
            tasks
                .iter()
                .zip(&adjusted)
                .filter(|&(task, &p)| p < 0.05 && task.z * sign > 0.0)
                .count()
        };
        Contest {
            detectors: pair.map(|detector| names[detector].clone()),
            wins: [1.0, -1.0].map(wins),
            tasks,
            adjusted,
        }
    };
    Study {
        classes: tasks.iter().map(|task| task.class).collect(),
        detectors: names.iter().enumerate().map(summary).collect(),
        contests: pairs(names.len()).enumerate().map(contest).collect(),
        tasks,
    }
}
