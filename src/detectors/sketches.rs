//! The neighbour blend for a handful of images. Each comes with bent copies, which stand in for the
//! examples that there are not.

use super::account::{Account, Question};
use super::cutoff::z_with_tails;
use super::hull::{Hull, NEIGHBORS};
use super::neighbourhoods::Neighbourhoods;
use super::working::{Query, Working};
use super::{Detector, Fitted};
use crate::images::bend::COPIES;
use crate::note::Departure;
use crate::numeric::neighbours::{Hit, Neighbours};
use crate::numeric::rows::{Matrix, Rows, each_row, row};
use crate::numeric::stats::order;
use crate::numeric::vector::squared_distance;
use crate::options::Options;
use serde::{Deserialize, Serialize};

/// From this many images, their own held-out scores are enough to set a threshold.
pub const FEW: usize = 40;
/// Stroke features have unit length, so scores mean the same for any symbol. With n examples, those
/// of other people's drawings are about log-normal, with a median of `MEDIAN × n^DECAY`. Fitted to
/// Omniglot's Latin and Balinese letters.
const MEDIAN: f64 = 0.254;
const DECAY: f64 = -0.195;
const LOG_DEVIATION: f64 = 0.33;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sketches(Hull);

impl Sketches {
    /// `features` has [`COPIES`] rows for each of at least two images. Each image is scored without
    /// itself and its copies.
    pub fn fit(features: &Matrix, neighbors: Option<usize>) -> Fitted {
        let count = NEIGHBORS.or_default::<usize>(neighbors).min(features.nrows() - COPIES);
        let hull = Hull(Neighbourhoods { index: Neighbours::new(features), count });
        let index = &hull.0.index;
        let points = index.per_row(&Vec::from_iter(0..index.points.nrows()));
        let score = |image: usize| {
            let own = row(features, image * COPIES);
            let distances =
                Vec::from_iter(each_row(features).map(|other| squared_distance(own, other)));
            let others = order(&distances).into_iter().filter(|other| other / COPIES != image);
            let hit =
                |other: usize| Hit { point: points[other], distance: distances[other].sqrt() };
            hull.distance_to(&Vec::from_iter(others.take(count).map(hit)))
        };
        Fitted {
            scores: Some((0..features.nrows() / COPIES).map(score).collect()),
            used: Options { neighbors: Some(count), ..Options::default() },
            note: Some(Departure::BentCopies { copies: COPIES - 1 }.into()),
            ..Fitted::new(Self(hull))
        }
    }

    /// A few images say little about how the next will score, so `own`, the threshold that they give
    /// for flagging `share`, counts only as they grow in number.
    pub fn threshold(images: usize, share: f64, own: f64) -> f64 {
        let spread = (LOG_DEVIATION * z_with_tails(2.0 * share)).exp();
        let usual = MEDIAN * (images as f64).powf(DECAY) * spread;
        usual + (images as f64 / FEW as f64).powi(2) * (own - usual)
    }
}

impl Detector for Sketches {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        self.0.score(rows)
    }

    fn is_sound(&self, rows: usize, columns: usize) -> bool {
        self.0.is_sound(rows * COPIES, columns)
    }

    fn working(&self, query: &Query) -> Working {
        let mut working = self.0.working(query);
        working.neighbours.iter_mut().for_each(|row| *row /= COPIES);
        working
    }

    fn account(&self, question: &Question) -> Account {
        let mut account = self.0.account(question);
        if let Account::Blend { neighbours, .. } = &mut account {
            for one in neighbours {
                (one.row, one.copy) = (one.row / COPIES, one.row % COPIES);
            }
        }
        account
    }
}
