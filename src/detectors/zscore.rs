//! The largest absolute z-score among a row's columns.

use super::working::{Query, Working};
use super::{Detector, Entry, Fitted, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::Rows;
use crate::numeric::stats::range;
use crate::options::{CUTOFF, Parameter};
use crate::progress::Progress;
use crate::transform::{Dataset, Scaler};
use serde::{Deserialize, Serialize};

const USUAL_CUTOFF: f64 = 3.0;

pub static ENTRY: Entry = Entry {
    id: "zscore",
    name: "Z-score",
    explanation: "It counts how many standard deviations a value lies from its column's mean, and \
        takes the row's largest. One huge value inflates the deviation and can hide the others.",
    citation: "Grubbs (1969), Procedures for detecting outlying observations in samples",
    parameters: &[CUTOFF.with_default(USUAL_CUTOFF)],
    python: "return np.abs(StandardScaler().fit(train).transform(test)).max(axis=1)",
    method: |_| Box::new(Parameters),
    rule: Rule::by_cutoff,
};

struct Parameters;

impl Method for Parameters {
    fn fit(&self, data: &Dataset, _progress: Progress) -> Result<Fitted> {
        let detector = ZScore(Scaler::fit(data.rows()));
        Ok(Fitted { own_threshold: Some(USUAL_CUTOFF), ..Fitted::new(detector) })
    }

    fn threshold_option(&self) -> Option<&'static Parameter> {
        Some(&CUTOFF)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ZScore(Scaler);

impl Detector for ZScore {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        let size = |(column, &value): (usize, &f64)| self.0.scale(column, value).abs();
        rows.map_rows(|row| range(row.iter().enumerate().map(size))[1])
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        self.0.takes(columns)
    }

    fn working(&self, query: &Query) -> Working {
        let fence = |column| [-query.threshold, query.threshold].map(|z| self.0.restore(column, z));
        Working { fences: (0..query.row.ncols()).map(fence).collect(), ..Working::default() }
    }
}
