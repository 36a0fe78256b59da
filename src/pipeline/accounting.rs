//! A model's account of one row's score.

use super::Model;
use crate::detectors::account::{Account, Focus, Question};
use crate::detectors::forest;
use crate::detectors::overview::Overview;
use crate::detectors::working::Query;
use crate::error::{Result, check_length};
use crate::numeric::rows::Rows;
use crate::numeric::stats::pick;

impl Model {
    /// The parts that add up to the first row's score, taken as a new row. A forest also follows
    /// the other rows down its tree.
    pub fn account(&self, rows: impl Into<Rows>, focus: &Focus) -> Result<Account> {
        let rows = rows.into();
        let (features, trained, members) = self.scorer().judge_of(&rows)?;
        let prepared = |features: &Rows| trained.chain.prepare(features).floats();
        let threshold = focus.threshold.unwrap_or(self.threshold);
        let mut account = trained.chain.detector.account(&Question {
            query: Query { row: prepared(&features), in_training: false, threshold },
            focus,
            options: self.options(),
            companions: prepared(&self.scorer().features(&rows.slice(1..rows.count()))?),
        });
        account.renumber(trained.seen());
        members.into_iter().for_each(|members| account.renumber(members));
        Ok(account)
    }

    /// What the detector makes of the `training` rows that it learned from, with those rows' numbers.
    /// Shapes are in the rows' own units, unless they were reduced or whitened.
    pub fn overview(&self, training: impl Into<Rows>) -> Result<(Overview, Vec<usize>)> {
        let training = training.into();
        let (_, trained, None) = self.scorer().judge_of(&training)? else {
            return Ok((Overview::None, Vec::new()));
        };
        check_length("training", trained.row_count(), training.count())?;
        let seen = self.scorer().features(&training.select(trained.seen()))?;
        Ok((trained.chain.overview(&seen, self.options()), trained.seen().to_vec()))
    }

    /// Which of the `training` rows one tree of a forest was grown from. None, for other models.
    pub fn tree_sample(&self, training: impl Into<Rows>, tree: usize) -> Result<Vec<usize>> {
        let training = training.into();
        let (_, trained, None) = self.scorer().judge_of(&training)? else {
            return Ok(Vec::new());
        };
        check_length("training", trained.row_count(), training.count())?;
        let seen =
            trained.chain.prepare(&self.scorer().features(&training.select(trained.seen()))?);
        let sample = forest::sample_of_tree(&seen.floats(), self.options(), tree);
        Ok(pick(trained.seen(), &sample.unwrap_or_default()))
    }
}
