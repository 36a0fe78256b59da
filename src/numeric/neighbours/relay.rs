//! Shares a fit's search for neighbours among workers that share no memory.
//!
//! Each worker begins the same fit, does its own part of the work, and stops. One then fits
//! again with all that they found. The model is the same as from one worker, bit for bit.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page uses it"))]

use crate::error::{Error, Result};
use std::cell::Cell;

pub struct Relay {
    /// This worker's part, and how many there are. `None` in the last fit.
    part: Option<[usize; 2]>,
    /// What the search found, in a form of its own choosing.
    pub found: Cell<Vec<u32>>,
}

impl Relay {
    pub fn searching(part: usize, parts: usize) -> Self {
        Self { part: Some([part, parts]), found: Cell::default() }
    }

    /// `found` is what each part found, in order.
    pub fn finishing(found: Vec<u32>) -> Self {
        Self { part: None, found: Cell::new(found) }
    }

    /// Searches this worker's part and stops the fit, or else gives what all have found, once.
    pub(super) fn exchange(
        &self,
        search: impl FnOnce([usize; 2]) -> Result<Vec<u32>>,
    ) -> Result<Vec<u32>> {
        let Some(part) = self.part else {
            return Ok(self.found.take());
        };
        self.found.set(search(part)?);
        Err(Error::Stopped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;
    use crate::progress::Context;
    use crate::{Dataset, Options, fit_dataset, fit_with};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn parts_make_the_same_model(
            rows in 3usize..900, columns in 1usize..24, is_wide: bool, parts in 1usize..5, which in 0usize..4, coarse: bool, seed: u32,
        ) {
            let data = Dataset::new(testing::uniform(rows, if is_wide { 200 } else { columns }, seed).mapv(|v| if coarse { v.round() } else { v }));
            let options = Options::for_detector(["knn", "lof", "hull", "dbscan"][which]);
            let found = Vec::from_iter((0..parts).flat_map(|part| {
                let context = Context::default();
                let relay = context.join(Relay::searching(part, parts));
                assert_eq!(fit_with(&data, &options, &context).err(), Some(Error::Stopped));
                relay.found.take()
            }));
            assert!(!found.is_empty());
            let context = Context::default();
            let relay = context.join(Relay::finishing(found));
            assert_eq!(fit_with(&data, &options, &context).unwrap().save(), fit_dataset(&data, &options).unwrap().save());
            assert!(relay.found.take().is_empty());
        }
    }
}
