//! Euclidean distance from the mean.

use super::account::{Account, Question};
use super::working::{Ball, Query, Working};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::{rows::Rows, stats::column_means, vector::squared_distance};
use crate::options::CONTAMINATION;
use crate::progress::Progress;
use crate::transform::Dataset;
use serde::{Deserialize, Serialize};

pub static ENTRY: Entry = Entry {
    id: "centroid",
    name: "Distance to centre",
    explanation: "It measures how far a row lies from the average of all rows. That works for one \
        round cloud, and misses anything odd that sits between two clusters.",
    citation: "Kloft and Laskov (2012), Security analysis of online centroid anomaly detection",
    parameters: &[CONTAMINATION],
    method: |_| Box::new(Parameters),
    rule: Rule::by_contamination,
};

struct Parameters;

impl Method for Parameters {
    /// A gross row would drag the centre away from all the others.
    fn guard(&self) -> Option<Guard> {
        Some(Guard::GrossRows)
    }

    fn fit(&self, data: &Dataset, _progress: Progress) -> Result<Fitted> {
        Ok(Fitted::new(Centroid(column_means(data.rows()))))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Centroid(Vec<f64>);

impl Detector for Centroid {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        rows.map_rows(|row| squared_distance(row, &self.0).sqrt())
    }

    fn account(&self, question: &Question) -> Account {
        Account::of_squares(
            question.query.row.iter().zip(&self.0).map(|(value, mean)| value - mean),
            true,
            0.0,
        )
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        self.0.len() == columns
    }

    fn working(&self, query: &Query) -> Working {
        Working { ball: Some(Ball::new(&self.0, query.threshold)), ..Working::default() }
    }
}
