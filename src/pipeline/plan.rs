//! Flat options, resolved once into typed stages, a method and a threshold rule. Nothing after this
//! reads the options, so changing a stage cannot change another's default.

use crate::detectors::{Entry, Guard, Method, Rule};
use crate::error::Result;
use crate::options::{Features, HOLDOUT, Missing, Options, SEED, Scale};
use crate::transform::Ridge;

#[derive(Clone, Copy, PartialEq)]
pub enum Scaling {
    Standard,
    Whiten(Ridge),
}

/// The stages are in the order in which they run.
pub struct Plan {
    pub fills_missing: bool,
    pub features: Option<Features>,
    pub classes: Option<Vec<i32>>,
    pub holdout: f64,
    pub pca: Option<usize>,
    pub guard: Option<Guard>,
    pub scaling: Option<Scaling>,
    pub entry: &'static Entry,
    pub method: Box<dyn Method>,
    pub rule: Rule,
    pub seed: u32,
    /// Leaves the training rows' scores until they are asked for, where the detector can.
    pub defers_scores: bool,
    /// How many rows at the end are never held out.
    pub taught: usize,
    /// Learns from every row, and holds each out of some other fit.
    pub crosses: bool,
    /// Whether a few images come with bent copies, and if so `neighbors`.
    pub sketches: Option<Option<usize>>,
}

impl Plan {
    pub fn new(options: &Options) -> Result<Self> {
        options.check()?;
        let entry = Entry::chosen(options)?;
        let method = (entry.method)(options);
        // Pixels share one unit and one range, so images have no gross cells.
        let guard = method.guard().filter(|_| options.features.is_none());
        let guard = guard.filter(|&guard| guard != Guard::Scaling || options.scale.is_some());
        let needed_scale = (guard == Some(Guard::GrossRowsAndUnits)).then_some(Scale::Standard);
        let is_like_best = entry.id == "hull"
            && options.features == Some(Features::Strokes)
            && HOLDOUT.or_default::<f64>(options.holdout) > 0.0
            && (options.pca, options.scale, options.missing) == (None, None, None);
        Ok(Self {
            fills_missing: options.missing == Some(Missing::Median),
            features: options.features,
            classes: options.classes.clone(),
            holdout: HOLDOUT.or_default(options.holdout),
            pca: options.pca,
            guard,
            scaling: options.scale.or(needed_scale).map(|scale| match scale {
                Scale::Standard => Scaling::Standard,
                Scale::Whiten => Scaling::Whiten(Ridge::resolve(options)),
            }),
            entry,
            method,
            rule: (entry.rule)(options),
            seed: SEED.or_default(options.seed),
            defers_scores: options.classes.is_some(),
            taught: 0,
            crosses: false,
            sketches: is_like_best.then_some(options.neighbors),
        })
    }

    /// For a model that will only score other rows.
    pub fn for_new_rows(options: &Options) -> Result<Self> {
        Ok(Self { defers_scores: true, ..Self::new(options)? })
    }

    /// The resolved options that do not depend on the data.
    pub fn fixed_options(&self) -> Options {
        Options {
            missing: self.fills_missing.then_some(Missing::Median),
            features: self.features,
            holdout: (self.holdout > 0.0).then_some(self.holdout),
            seed: (self.holdout > 0.0).then_some(self.seed),
            ..Options::for_detector(self.entry.id)
        }
    }
}
