//! What a caller can ask of [`fit`](crate::fit). Each option is declared once, below.

mod choices;
mod parameter;

pub use choices::{Features, Kernel, Missing, Scale};
pub use parameter::{Limit, Parameter};

use crate::error::Result;
use crate::numeric::rows::{MAX_COLUMNS, MAX_MAGNITUDE, MAX_ROWS};
use parameter::Value;
use serde::{Deserialize, Serialize};

/// Makes a field of [`Options`] and a [`Parameter`] from each declaration.
macro_rules! options {
    ($($field:ident: $type:ty = $constant:ident($name:literal, $label:literal, $help:literal) $values:expr;)*) => {
        /// Absent options take their defaults. A detector ignores the options of other detectors.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(default, rename_all = "camelCase")]
        pub struct Options {
            /// An id from the [registry](crate::detectors::REGISTRY).
            #[serde(skip_serializing_if = "Option::is_none")]
            pub detector: Option<String>,
            /// One label for each row. Each class is fitted apart.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[cfg_attr(target_arch = "wasm32", tsify(type = "ArrayLike<number>"))]
            pub classes: Option<Vec<i32>>,
            $(
                #[doc = $help]
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )*
        }

        $(pub(crate) const $constant: Parameter =
            Parameter { name: $name, label: $label, help: $help, ..$values };)*

        /// Every option but `detector` and `classes`.
        pub(crate) const PARAMETERS: &[Parameter] = &[$($constant),*];

        impl Options {
            /// The options that are set, as numbers.
            pub(crate) fn values(&self) -> Vec<(&'static Parameter, f64)> {
                let all = [$((&$constant, self.$field.map(Value::to_number))),*];
                all.into_iter().filter_map(|(parameter, value)| Some((parameter, value?))).collect()
            }

            pub(crate) fn set(&mut self, parameter: &Parameter, value: f64) -> Result<()> {
                parameter.check(value)?;
                $(if parameter.name == $name {
                    self.$field = Some(Value::from_number(value));
                })*
                Ok(())
            }
        }
    };
}

const SHARES: &[f64] = &[0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5];
const MAX_NEIGHBORS: u32 = 1_000;

options! {
    missing: Missing = MISSING("missing", "Missing cells", "What to do with NaN.")
        Parameter::one_of(Missing::WORDS);

    features: Features = FEATURES("features", "Describe images by",
        "Takes the rows as images, and describes each by its pixels or its strokes.")
        Parameter::one_of(Features::WORDS);

    holdout: f64 = HOLDOUT("holdout", "Held out",
        "The share of rows that the fit does not see, and that set the threshold.")
        Parameter::between(0.0, 0.9).with_default(0.0);

    pca: usize = PCA("pca", "Components", "How many principal components the detector gets.")
        Parameter::whole(1, MAX_COLUMNS as u32);

    scale: Scale = SCALE("scale", "Scaling", "Gives every column the same spread.")
        Parameter::one_of(Scale::WORDS);

    seed: u32 = SEED("seed", "Seed", "The same seed gives the same result.")
        Parameter::whole(0, u32::MAX).with_default(42.0);

    contamination: f64 = CONTAMINATION("contamination", "Contamination",
        "The share of normal rows to flag. It moves the threshold and cannot change an AUC.")
        Parameter::between(0.0, 0.5).with_default(0.05).with_stops(SHARES);

    nu: f64 = NU("nu", "Nu", "At most this share of the training rows falls outside the boundary.")
        Parameter::positive(1.0).with_default(0.05).with_stops(SHARES);

    gamma: f64 = GAMMA("gamma", "Gamma",
        "Higher values wrap the boundary more tightly around single rows.")
        Parameter::positive(MAX_MAGNITUDE).with_stops(
            &[0.001, 0.003, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.1, 0.2, 0.5, 1.0, 3.0, 10.0]);

    kernel: Kernel = KERNEL("kernel", "Kernel", "RBF bends the boundary; linear does not.")
        Parameter::one_of(Kernel::WORDS);

    trees: usize = TREES("trees", "Trees", "More trees make the score steadier.")
        Parameter::whole(1, 10_000).with_default(100.0)
            .with_stops(&[1.0, 3.0, 10.0, 20.0, 30.0, 50.0, 100.0, 150.0, 200.0, 300.0, 500.0]);

    max_samples: usize = MAX_SAMPLES("maxSamples", "Samples a tree",
        "How many rows each tree is grown from.")
        Parameter::whole(1, MAX_ROWS as u32).with_default(256.0)
            .with_stops(&[4.0, 8.0, 10.0, 16.0, 32.0, 64.0, 128.0, 200.0, 256.0, 512.0, 1024.0]);

    components: usize = COMPONENTS("components", "Components",
        "How many directions of variation PCA keeps.")
        Parameter::whole(1, MAX_COLUMNS as u32)
            .with_stops(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 50.0, 70.0, 100.0, 150.0]);

    neighbors: usize = NEIGHBORS("neighbors", "Neighbours",
        "How many nearby rows each row is compared with.")
        Parameter::whole(1, MAX_NEIGHBORS)
            .with_stops(&[1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 40.0, 50.0]);

    eps: f64 = EPS("eps", "Radius (eps)",
        "How near rows must be to count as neighbours. Automatic leaves about 5% as noise.")
        Parameter::positive(MAX_MAGNITUDE)
            .with_stops(&[0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 2.0, 5.0, 10.0]);

    min_samples: usize = MIN_SAMPLES("minSamples", "Rows for a core",
        "How many rows within the radius, itself included, make a row a core.")
        Parameter::whole(1, MAX_NEIGHBORS).with_default(5.0)
            .with_stops(&[1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0]);

    ridge: f64 = RIDGE("ridge", "Ridge",
        "Variance added in every direction, so that directions with almost none do not dominate.")
        Parameter::between(0.0, 1e6)
            .with_stops(&[0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0]);

    cutoff: f64 = CUTOFF("cutoff", "Cutoff",
        "How many spreads from the middle a value may lie before it is flagged. Automatic is the \
         textbook value for one column, and a little more for several.")
        Parameter::positive(1e6)
            .with_stops(&[0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0]);

    code: usize = CODE("code", "Code size", "How many numbers the network squeezes a row into.")
        Parameter::whole(1, 256).with_stops(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0]);

    hidden: usize = HIDDEN("hidden", "Hidden units", "The width of the layers on each side of the code.")
        Parameter::whole(1, 1_024).with_stops(&[4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0]);

    epochs: usize = EPOCHS("epochs", "Epochs", "How many times the network goes through the training rows.")
        Parameter::whole(1, 10_000).with_stops(&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0]);
}

impl Parameter {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        PARAMETERS.iter().find(|parameter| parameter.name == name)
    }
}

impl Options {
    pub fn for_detector(id: &str) -> Self {
        Self { detector: Some(id.into()), ..Self::default() }
    }

    /// Refuses a number that is out of its range.
    pub fn check(&self) -> Result<()> {
        self.values().into_iter().try_for_each(|(parameter, value)| parameter.check(value))
    }

    /// These options, with each of `values` that is within its limit.
    pub(crate) fn with(mut self, values: Vec<(&Parameter, f64)>) -> Self {
        for (parameter, value) in values {
            self.set(parameter, value).ok();
        }
        self
    }
}
