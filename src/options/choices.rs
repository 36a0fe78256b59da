//! The options whose values are words. Saved models hold a choice's place, so add new ones last.

use super::parameter::Value;
use serde::{Deserialize, Serialize};

macro_rules! choices {
    ($($type:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub enum $type {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $type {
            pub(super) const WORDS: &[&str] = &[$($word),*];
        }

        impl Value for $type {
            fn to_number(self) -> f64 {
                f64::from(self as u8)
            }

            fn from_number(place: f64) -> Self {
                [$(Self::$variant),*][place as usize]
            }
        }
    )*};
}

choices! {
    Features {
        /// Images, rescaled from 0–255 to 0–1.
        Pixels = "pixels",
        /// Images, described by the directions of their strokes.
        Strokes = "strokes",
    }
    Scale {
        Standard = "standard",
        /// Also removes correlations, softened by `ridge`.
        Whiten = "whiten",
    }
    Kernel {
        Rbf = "rbf",
        Linear = "linear",
    }
    Missing {
        Error = "error",
        Median = "median",
    }
}
