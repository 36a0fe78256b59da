//! The detectors, behind one interface. To add one, write its file and list it below.

pub mod account;
pub(crate) mod allround;
pub(crate) mod autoencoder;
mod centroid;
mod cutoff;
mod dbscan;
pub(crate) mod forest;
mod hull;
mod iqr;
mod knn;
mod lof;
mod mahalanobis;
mod method;
mod neighbourhoods;
pub mod overview;
mod reconstruction;
pub(crate) mod sketches;
mod svm;
pub mod working;
mod zscore;

pub(crate) use method::{Detector, Fitted, Guard, Method, Rule};

use crate::error::{Error, Result};
use crate::options::{Options, Parameter};
use serde::{Deserialize, Serialize};

/// A detector's place here also picks its colour.
pub static REGISTRY: [&Entry; 14] = [
    &svm::ONE_CLASS,
    &forest::ENTRY,
    &reconstruction::ENTRY,
    &hull::ENTRY,
    &lof::ENTRY,
    &dbscan::ENTRY,
    &svm::SPHERE,
    &knn::ENTRY,
    &mahalanobis::ENTRY,
    &centroid::ENTRY,
    &zscore::ENTRY,
    &iqr::ENTRY,
    &allround::ENTRY,
    &autoencoder::ENTRY,
];

macro_rules! fitted_detectors {
    ($($module:ident::$type:ident),* $(,)?) => {
        /// A fitted detector of any kind, as plain data.
        #[derive(Debug, Clone, Serialize, Deserialize)]
        pub(crate) enum AnyDetector {
            $($type($module::$type)),*
        }

        impl std::ops::Deref for AnyDetector {
            type Target = dyn Detector;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$type(detector) => detector),*
                }
            }
        }

        $(impl From<$module::$type> for AnyDetector {
            fn from(detector: $module::$type) -> Self {
                Self::$type(detector)
            }
        })*
    };
}

// Saved models hold a detector's place in this list, so add new ones last.
fitted_detectors![
    svm::Boundary,
    forest::Forest,
    reconstruction::Reconstruction,
    hull::Hull,
    lof::Lof,
    dbscan::Dbscan,
    knn::Knn,
    mahalanobis::Mahalanobis,
    centroid::Centroid,
    zscore::ZScore,
    iqr::Fences,
    allround::AllRound,
    autoencoder::Autoencoder,
    sketches::Sketches,
];

/// All that the rest of the program knows about a kind of detector.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    pub explanation: &'static str,
    pub citation: &'static str,
    pub parameters: &'static [Parameter],
    #[serde(skip)]
    pub(crate) method: fn(&Options) -> Box<dyn Method>,
    #[serde(skip)]
    pub(crate) rule: fn(&Options) -> Rule,
}

impl Entry {
    /// The detector that `options` name. The default is the all-round one, but the forest for images
    /// and for those who set the forest's own options.
    pub fn chosen(options: &Options) -> Result<&'static Self> {
        let wants_forest =
            options.features.is_some() || options.trees.or(options.max_samples).is_some();
        let default = if wants_forest { &forest::ENTRY } else { &allround::ENTRY };
        let id = options.detector.as_deref().unwrap_or(default.id);
        REGISTRY.into_iter().find(|entry| entry.id == id).ok_or_else(|| Error::UnknownDetector {
            given: id.into(),
            known: REGISTRY.map(|entry| entry.id).to_vec(),
        })
    }
}
