//! Mahalanobis distance with a ridge: the length of a row after whitening.

use super::account::{Account, Question};
use super::{Detector, Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::numeric::rows::Rows;
use crate::options::{CONTAMINATION, Options, RIDGE};
use crate::progress::Progress;
use crate::transform::{Dataset, Recipe, Ridge, Step};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub static ENTRY: Entry = Entry {
    id: "mahalanobis",
    name: "Mahalanobis",
    explanation: "It measures distance from the mean in units of the data's own spread in each \
        direction. So it catches values that are ordinary alone and odd together.",
    citation: "Mahalanobis (1936), On the generalised distance in statistics",
    parameters: &[RIDGE, CONTAMINATION],
    method: |options| Box::new(Parameters { ridge: Ridge::resolve(options) }),
    rule: Rule::by_contamination,
};

struct Parameters {
    ridge: Ridge,
}

impl Method for Parameters {
    /// The ridge is the same in every column, so it would drown one with small units.
    fn guard(&self) -> Option<Guard> {
        (self.ridge == Ridge::ByScarcity).then_some(Guard::GrossRowsAndUnits)
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        let ridge = self.ridge.value_for(data.rows());
        let whitening = data.learn(Recipe::Whiten { ridge }, progress)?;
        let used = Options { ridge: Some(ridge), ..Options::default() };
        Ok(Fitted { used, ..Fitted::new(Mahalanobis(whitening)) })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mahalanobis(Arc<Step>);

impl Detector for Mahalanobis {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        let Step::Whiten(whitener) = &*self.0 else {
            unreachable!("a sound model holds a whitening");
        };
        whitener.lengths(&rows.floats())
    }

    fn account(&self, question: &Question) -> Account {
        Account::of_squares(
            self.0.apply(&question.query.row.clone().into()).floats().into_iter(),
            true,
            0.0,
        )
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        matches!(&*self.0, Step::Whiten(whitener) if whitener.takes(columns))
    }
}
