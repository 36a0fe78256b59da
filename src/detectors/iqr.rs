//! Tukey's fences: how many interquartile ranges a row's worst value lies outside the quartiles.

use super::account::{Account, CellScore, Question};
use super::cutoff::{self, CellRule, Line};
use super::method::MOSTLY_FITTING;
use super::working::{Query, Working};
use super::{Detector, Entry, Fitted, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::Rows;
use crate::numeric::stats::{mean_deviation, quantile, range};
use crate::options::{CUTOFF, Parameter};
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};

/// The standard Gaussian's upper quartile.
const QUARTILE_Z: f64 = 0.674_489_750_196_081_7;

pub static ENTRY: Entry = Entry {
    id: "iqr",
    name: "IQR fences",
    explanation: "It sets fences about 1.5 interquartile ranges outside each column's middle half. A few \
        huge values cannot move quartiles, but it still sees one column at a time.",
    citation: "Tukey (1977), Exploratory Data Analysis",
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
        let values = data.rows().floats();
        let [sorting, scoring] = progress.split([3.0, 1.0]);
        let quartiles = sorting.in_blocks(values.ncols(), 1, |columns| {
            columns.map(|column| Quartiles::of(values.column(column).to_vec())).collect()
        })?;
        cutoff::fit(Fences(quartiles), data.rows(), scoring)
    }

    fn threshold_option(&self) -> Option<&'static Parameter> {
        Some(&CUTOFF)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Quartiles {
    low: f64,
    high: f64,
    spread: f64,
}

impl Quartiles {
    fn of(mut values: Vec<f64>) -> Self {
        let (low, high) = (quantile(&mut values, 0.25), quantile(&mut values, 0.75));
        // Where the middle half is one value, the mean deviation still ranks the others.
        let spread = if high > low { high - low } else { mean_deviation(&values, low) };
        let spread = if spread > 0.0 { spread } else { 1.0 };
        Self { low, high, spread }
    }

    /// Negative between the quartiles.
    fn excess(&self, value: f64) -> f64 {
        range([self.low - value, value - self.high])[1] / self.spread
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fences(Vec<Quartiles>);

impl CellRule for Fences {
    const USUAL: f64 = 1.5;
    const ON_GAUSSIAN: Line = Line { offset: -0.5, slope: 0.5 / QUARTILE_Z };

    fn cell_score(&self, column: usize, value: f64) -> f64 {
        self.0[column].excess(value)
    }
}

impl Detector for Fences {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.worst_cells(rows)
    }

    fn account(&self, question: &Question) -> Account {
        let cell = |(column, &value): (usize, &f64)| {
            let Quartiles { low, high, spread } = self.0[column];
            CellScore {
                column,
                value,
                middle: [low, high],
                spread,
                score: self.cell_score(column, value),
            }
        };
        Account::of_cells(question.query.row.iter().enumerate().map(cell).collect())
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        self.0.len() == columns
    }

    fn working(&self, query: &Query) -> Working {
        let fence = |q: &Quartiles| {
            [q.low - query.threshold * q.spread, q.high + query.threshold * q.spread]
        };
        Working { fences: self.0.iter().map(fence).collect(), ..Working::default() }
    }
}
