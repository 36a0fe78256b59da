//! Which rows a fit does not see.

use crate::numeric::seeded;
use rand::seq::SliceRandom;

pub struct Holdout {
    shuffled: Vec<usize>,
    /// How many rows each fold holds out. At least one is kept.
    pub held: usize,
}

impl Holdout {
    /// The last `taught` rows are always kept, and change nothing for the others.
    pub fn new(rows: usize, taught: usize, share: f64, seed: u32) -> Self {
        let count = rows - taught;
        let held = ((share * count as f64).round() as usize).min(count.saturating_sub(1));
        let mut shuffled: Vec<usize> = (0..count).collect();
        if held > 0 {
            shuffled.shuffle(&mut seeded(seed));
        }
        shuffled.extend(count..rows);
        Self { shuffled, held }
    }

    /// The rows that are kept, and those that are held out. A model is the fit of fold 0.
    pub fn split(&self, fold: usize) -> (Vec<usize>, Vec<usize>) {
        let mut kept = self.shuffled.clone();
        let held_out = kept.drain(fold * self.held..(fold + 1) * self.held).collect();
        (kept, held_out)
    }
}
