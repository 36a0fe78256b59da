//! What a detector implements: a [`Method`] before the fit, and a [`Detector`] after it.

use super::AnyDetector;
use super::account::{Account, Question};
use super::overview::Overview;
use super::working::{Query, Working};
use crate::error::Result;
use crate::note::{Departure, Note};
use crate::numeric::rows::{Matrix, Rows};
use crate::options::{CONTAMINATION, Options, Parameter};
use crate::progress::Progress;
use crate::transform::Dataset;

/// A detector's own parameters, resolved as far as they can be without the data.
pub trait Method {
    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted>;

    /// What a table needs before this method, with these parameters, gives a sensible answer.
    fn guard(&self) -> Option<Guard> {
        None
    }

    /// The different rows that it needs to tell a far row from its own.
    fn fewest_rows(&self) -> usize {
        5
    }

    /// Roughly how time divides between fitting and then scoring the training rows.
    fn effort(&self) -> [f64; 2] {
        [1.0, 1.0]
    }

    /// Whether to fit it again on other folds of a small set, for a steadier held-out threshold.
    fn is_worth_refitting(&self) -> bool {
        true
    }

    /// The option that is the threshold by another name.
    fn threshold_option(&self) -> Option<&'static Parameter> {
        None
    }
}

/// Help for a method that is left to its defaults. One whose defining parameter the caller gave
/// gets none, so that its textbook failures can be seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Guard {
    /// Gross rows are left out of the scaling alone, where one would flatten its column.
    Scaling,
    /// Gross rows are scored, but not learned from.
    GrossRows,
    /// The columns are also standardised, so that their units change nothing.
    GrossRowsAndUnits,
}

/// The [`Method::effort`] of a fit that comes by the training rows' scores.
pub(super) const MOSTLY_FITTING: [f64; 2] = [50.0, 1.0];
/// That of a fit that does little more than store the rows.
pub(super) const MOSTLY_SCORING: [f64; 2] = [1.0, 50.0];

pub trait Detector {
    /// Scores rows that were not in the training set. Higher is odder.
    fn score(&self, rows: &Rows) -> Vec<f64>;

    /// Whether its parts fit each other and training rows of this shape. Loading checks this, so
    /// that no saved bytes can reach a panic.
    fn is_sound(&self, rows: usize, columns: usize) -> bool;

    /// Whether it keeps its training rows, and so can give [`Self::own_scores`].
    fn holds_rows(&self) -> bool {
        false
    }

    /// Scores the rows that it holds. No row counts as its own neighbour.
    fn own_scores(&self, _progress: Progress) -> Result<Vec<f64>> {
        Ok(Vec::new())
    }

    /// What to draw to show how a row comes by its score.
    fn working(&self, _query: &Query) -> Working {
        Working::default()
    }

    /// The parts that add up to a new row's score.
    fn account(&self, _question: &Question) -> Account {
        Account::Whole
    }

    /// What to draw for `rows`, which it was fitted on with these `options`.
    fn overview(&self, _rows: &Matrix, _options: &Options) -> Overview {
        Overview::None
    }

    fn forms_clusters(&self) -> bool {
        false
    }

    /// The clusters of its training rows, and of `others`. Noise is −1.
    fn clusters(&self, _threshold: f64, _others: &Rows) -> [Vec<i32>; 2] {
        Default::default()
    }
}

pub struct Fitted {
    pub detector: AnyDetector,
    /// The values that its parameters took.
    pub used: Options,
    /// The training rows' scores, if the fit came by them anyway.
    pub scores: Option<Vec<f64>>,
    /// For [`Rule::Own`].
    pub own_threshold: Option<f64>,
    pub note: Option<Note>,
}

impl Fitted {
    pub(super) fn new(detector: impl Into<AnyDetector>) -> Self {
        Self {
            detector: detector.into(),
            used: Options::default(),
            scores: None,
            own_threshold: None,
            note: None,
        }
    }
}

/// Where flagging starts.
#[derive(Debug, Clone, Copy)]
pub enum Rule {
    /// The top share of normal rows.
    Share(f64),
    /// The method's own threshold or, when rows are held out, the top share of those.
    Own { share: f64 },
    /// As `Own`, but never with more than `share` of the training rows flagged.
    AtMost { share: f64 },
    /// A threshold that the caller chose.
    Fixed(f64),
}

impl Rule {
    pub(crate) fn by_contamination(options: &Options) -> Self {
        Self::Share(CONTAMINATION.or_default(options.contamination))
    }

    /// `cutoff` if given, else `contamination` if given, else the method's own.
    pub(super) fn by_cutoff(options: &Options) -> Self {
        let chosen = options.cutoff.map(Self::Fixed).or(options.contamination.map(Self::Share));
        chosen.unwrap_or(Self::Own { share: CONTAMINATION.or_default(None) })
    }
}

/// How many nearby rows to use, of `rows`. A given count is capped at `most`, with a note. The
/// default stays within half of the rows, so that an outlier is not everybody's neighbour.
pub(super) fn nearby_count(
    option: &Parameter,
    given: Option<usize>,
    rows: usize,
    [least, most]: [usize; 2],
) -> (usize, Option<Note>) {
    let Some(wanted) = given else {
        return (option.or_default::<usize>(None).min(rows / 2).max(least).min(most), None);
    };
    let note = || Departure::CappedByRows { option: option.name.into(), wanted, used: most }.into();
    (wanted.min(most), (wanted > most).then(note))
}
