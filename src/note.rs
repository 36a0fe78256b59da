//! Where a fit had to depart from its options, as a code with arguments. `Display` gives English.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    /// The class that it is about, in a fit with `classes`.
    pub class: Option<i32>,
    pub departure: Departure,
}

// Saved models hold a variant's place, so add new ones last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Departure {
    CappedByRows {
        option: String,
        wanted: usize,
        used: usize,
    },
    CappedByRank {
        wanted: usize,
        used: usize,
    },
    NothingHeldOut,
    Unconverged,
    /// The class has fewer than `needed` different rows.
    SmallClass {
        needed: usize,
    },
    AllClassesSmall {
        needed: usize,
    },
    BentCopies {
        copies: usize,
    },
}

impl From<Departure> for Note {
    fn from(departure: Departure) -> Self {
        Self { class: None, departure }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(class) = self.class {
            write!(out, "class {class}: ")?;
        }
        match &self.departure {
            Departure::CappedByRows { option, wanted, used } => {
                write!(
                    out,
                    "{option} was capped at {used}, from {wanted}, as there are too few rows"
                )
            }
            Departure::CappedByRank { wanted, used } => {
                write!(
                    out,
                    "components were capped at {used}, from {wanted}, as no other direction has measurable variance"
                )
            }
            Departure::NothingHeldOut => write!(out, "there were too few rows to hold any out"),
            Departure::BentCopies { copies } => write!(
                out,
                "there are few images, so it learned from all of them, and {copies} bent copies of each"
            ),
            Departure::Unconverged => write!(out, "the solver stopped at its iteration limit"),
            Departure::AllClassesSmall { needed } => {
                write!(out, "no class has {needed} different rows, so far rows may pass")
            }
            Departure::SmallClass { needed } => write!(
                out,
                "it has fewer than {needed} different rows, too few to learn from, so rows are \
                 judged by the larger classes"
            ),
        }
    }
}
