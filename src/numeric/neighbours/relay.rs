//! Shares a fit's search for neighbours among workers that share no memory.
//!
//! Each worker begins the same fit, and stops where the search would start. It then does pieces of
//! the search for as long as any are left, so a slow core holds up no other. One worker fits again
//! with all that they found. The model is the same as from one worker, bit for bit.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page uses it"))]

use super::mutual::Shortlists;
use super::{Hit, Neighbours, Visitor};
use crate::error::{Error, Result};
use crate::numeric::rows::{Matrix, each_row, row};
use crate::numeric::vector::squared_distance;
use crate::progress::Progress;
use std::cell::Cell;
use std::ops::Range;

/// A search is cut into this many equal pieces.
pub const PIECES: usize = 128;
/// A longer list of neighbours is not worth passing between workers, and the last searches by itself.
const MOST_LINKS: usize = 20_000_000;

pub enum Relay {
    /// Stops the fit and takes over its search.
    Starting(Box<Cell<Option<SharedSearch>>>),
    /// Gives the fit what the workers found, laid end to end.
    Finishing(Cell<Vec<u32>>),
}

impl Relay {
    pub(super) fn exchange(&self, index: &Neighbours, count: usize) -> Result<Vec<u32>> {
        match self {
            Self::Finishing(found) => Ok(found.take()),
            Self::Starting(search) => {
                search.set(SharedSearch::new(index, count));
                Err(Error::Stopped)
            }
        }
    }

    pub fn take_search(&self) -> Option<SharedSearch> {
        let Self::Starting(search) = self else {
            return None;
        };
        search.take()
    }
}

pub enum SharedSearch {
    Pairs(Shortlists),
    /// `links` has each point that was done, followed by its `count` nearest.
    Points {
        index: Neighbours,
        count: usize,
        links: Vec<u32>,
    },
}

impl SharedSearch {
    fn new(index: &Neighbours, count: usize) -> Option<Self> {
        index.shortlists(count).map(Self::Pairs).or_else(|| {
            (count <= MOST_LINKS / index.points.nrows()).then(|| Self::Points {
                index: index.clone(),
                count,
                links: Vec::new(),
            })
        })
    }

    /// Each piece must be done once, by any worker.
    pub fn run(&mut self, pieces: Range<usize>, progress: Progress) -> Result<()> {
        match self {
            Self::Pairs(lists) => lists.search(pieces, progress),
            Self::Points { index, count, links } => {
                let total = index.points.nrows();
                let points = total * pieces.start / PIECES..total * pieces.end / PIECES;
                let mut own = points.start as u32;
                index.visit_points(points, *count, progress, &mut |hits| {
                    links.push(own);
                    links.extend(hits.iter().map(|hit| hit.point as u32));
                    own += 1;
                })
            }
        }
    }

    pub fn found(&self) -> &[u32] {
        match self {
            Self::Pairs(lists) => lists.words(),
            Self::Points { links, .. } => links,
        }
    }
}

/// Visits the points in order, from the `links` of all workers.
pub(super) fn visit_links(points: &Matrix, count: usize, links: &[u32], visit: Visitor) {
    let mut lists: Vec<&[u32]> = vec![&[]; points.nrows()];
    links.chunks(count + 1).for_each(|list| lists[list[0] as usize] = &list[1..]);
    for (own, nearest) in each_row(points).zip(lists) {
        let hit = |point| Hit { distance: squared_distance(row(points, point), own), point };
        visit(&mut Vec::from_iter(nearest.iter().map(|&point| hit(point as usize))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;
    use crate::progress::{Context, SILENT};
    use crate::{Dataset, Options, fit_dataset, fit_with};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn pieces_make_the_same_model_whoever_does_them(
            rows in 3usize..900, columns in 1usize..24, is_wide: bool, takers in proptest::collection::vec(0usize..3, 1..9), which in 0usize..4, coarse: bool, seed: u32,
        ) {
            let data = Dataset::new(testing::uniform(rows, if is_wide { 200 } else { columns }, seed).mapv(|v| if coarse { v.round() } else { v }));
            let options = Options::for_detector(["knn", "lof", "hull", "dbscan"][which]);
            let found = Vec::from_iter((0..3).flat_map(|worker| {
                let context = Context::default();
                let relay = context.join(Relay::Starting(Box::default()));
                assert_eq!(fit_with(&data, &options, &context).err(), Some(Error::Stopped));
                let mut search = relay.take_search().unwrap();
                for turn in (0..takers.len()).filter(|&turn| takers[turn] == worker) {
                    search.run(PIECES * turn / takers.len()..PIECES * (turn + 1) / takers.len(), SILENT).unwrap();
                }
                search.found().to_vec()
            }));
            assert!(!found.is_empty());
            let context = Context::default();
            let relay = context.join(Relay::Finishing(found.into()));
            assert_eq!(fit_with(&data, &options, &context).unwrap().save(), fit_dataset(&data, &options).unwrap().save());
            assert!(matches!(relay, Relay::Finishing(left) if left.take().is_empty()));
        }
    }
}
