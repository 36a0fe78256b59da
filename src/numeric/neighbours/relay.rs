//! Shares a fit's search for neighbours among workers that share no memory.
//!
//! Each worker begins the same fit, searches for its own part of the rows, and stops. One then fits
//! again with all that they found. The model is the same as from one worker, bit for bit.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page uses it"))]

use super::{Hit, Neighbours};
use crate::error::{Error, Result};
use crate::numeric::rows::slice_rows;
use crate::progress::Progress;
use std::cell::Cell;

/// A longer list of neighbours is not worth the memory, and the last fit searches by itself.
const MOST_LINKS: usize = 20_000_000;

pub struct Relay {
    /// This worker's part, and how many there are. `None` in the last fit.
    part: Option<[usize; 2]>,
    /// Each point's nearest points, nearest first.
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
        index: &Neighbours,
        count: usize,
        progress: Progress,
    ) -> Result<Option<Vec<u32>>> {
        let total = index.points.nrows();
        let Some([part, parts]) = self.part else {
            return Ok(Some(self.found.take()).filter(|found| found.len() / count == total));
        };
        if count <= MOST_LINKS / total {
            let own = slice_rows(&index.points, total * part / parts..total * (part + 1) / parts);
            self.found.set(progress.in_blocks(own.nrows(), 256, |block| {
                let mut found = Vec::new();
                let note = |hits: &[Hit]| found.extend(hits.iter().map(|hit| hit.point as u32));
                index.map_nearest(&slice_rows(&own, block), count, note);
                found
            })?);
        }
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
            rows in 3usize..300, columns in 1usize..24, parts in 1usize..5, which in 0usize..4, coarse: bool, seed: u32,
        ) {
            let data = Dataset::new(testing::uniform(rows, columns, seed).mapv(|v| if coarse { v.round() } else { v }));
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
