//! Ready-made options for images.

use crate::options::{Features, Options, Scale};
use serde::Serialize;

pub(crate) const PAPER_COMPONENTS: usize = 50;

/// Options with a name.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Preset {
    pub id: &'static str,
    pub options: Options,
    /// With this, the page offers it beside the detectors.
    pub listing: Option<Listing>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Listing {
    pub name: &'static str,
    pub explanation: &'static str,
}

pub fn all() -> Vec<Preset> {
    vec![
        Preset { id: "paperOcsvm", options: paper_ocsvm(), listing: None },
        Preset { id: "paperForest", options: paper_forest(), listing: None },
        Preset {
            id: "best",
            options: best(),
            listing: Some(Listing {
                name: "Best pipeline",
                explanation: "It describes an image by the directions of its strokes, and blends \
                    the ten most similar normal images into the closest match it can make. The \
                    score is how far the image still is from that blend.",
            }),
        },
    ]
}

/// The paper's preparation: pixels, 50 principal components, standardised.
fn paper(detector: &str) -> Options {
    Options {
        features: Some(Features::Pixels),
        pca: Some(PAPER_COMPONENTS),
        scale: Some(Scale::Standard),
        ..Options::for_detector(detector)
    }
}

pub fn paper_ocsvm() -> Options {
    Options { nu: Some(0.05), ..paper("ocsvm") }
}

pub fn paper_forest() -> Options {
    Options {
        trees: Some(100),
        max_samples: Some(256),
        contamination: Some(0.1),
        seed: Some(42),
        ..paper("iforest")
    }
}

/// Chosen on a split of the training images by `benches/choose-best.js`. Whitening first does no
/// better there over the two data sets, at three times the cost.
pub fn best() -> Options {
    Options {
        features: Some(Features::Strokes),
        neighbors: Some(10),
        holdout: Some(0.2),
        ..Options::for_detector("hull")
    }
}
