//! The largest absolute z-score among a row's columns.

use super::account::{Account, CellScore, Question};
use super::cutoff::{self, CellRule, Line};
use super::method::MOSTLY_FITTING;
use super::working::{Query, Working};
use super::{Detector, Entry, Fitted, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::Rows;
use crate::options::{CUTOFF, Parameter};
use crate::progress::Progress;
use crate::transform::{Dataset, Scaler};
use serde::{Deserialize, Serialize};

pub static ENTRY: Entry = Entry {
    id: "zscore",
    name: "Z-score",
    explanation: "It counts how many standard deviations a value lies from its column's mean, and \
        takes the row's largest. One huge value inflates the deviation and can hide the others.",
    citation: "Grubbs (1969), Procedures for detecting outlying observations in samples",
    parameters: &[CUTOFF],
    method: |_| Box::new(Parameters),
    rule: Rule::by_cutoff,
};

struct Parameters;

impl Method for Parameters {
    fn effort(&self) -> [f64; 2] {
        MOSTLY_FITTING
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        cutoff::fit(ZScore(Scaler::fit(data.rows())), data.rows(), progress)
    }

    fn threshold_option(&self) -> Option<&'static Parameter> {
        Some(&CUTOFF)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ZScore(Scaler);

impl CellRule for ZScore {
    const USUAL: f64 = 3.0;
    const ON_GAUSSIAN: Line = Line { offset: 0.0, slope: 1.0 };

    fn cell_score(&self, column: usize, value: f64) -> f64 {
        self.0.scale(column, value).abs()
    }
}

impl Detector for ZScore {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.worst_cells(rows)
    }

    fn account(&self, question: &Question) -> Account {
        let cell = |(column, &value): (usize, &f64)| CellScore {
            column,
            value,
            middle: [self.0.mean[column]; 2],
            spread: self.0.deviation[column],
            score: self.cell_score(column, value),
        };
        Account::of_cells(question.query.row.iter().enumerate().map(cell).collect())
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        self.0.takes(columns)
    }

    fn working(&self, query: &Query) -> Working {
        let fence = |column| [-query.threshold, query.threshold].map(|z| self.0.restore(column, z));
        Working { fences: (0..query.row.ncols()).map(fence).collect(), ..Working::default() }
    }
}
