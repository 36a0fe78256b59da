//! Images with their class labels.

use crate::error::{Error, Result, check_length};
use crate::images::bend::{COPIES, with_copies};
use crate::images::{self, PIXELS};
use crate::numeric::rows::{Rows, cells, matrix};
use crate::numeric::seeded;
use crate::numeric::stats::{indices_except, indices_where, pick};
use crate::transform::Dataset;
use rand::seq::SliceRandom;

#[derive(Debug, Clone)]
pub struct Labelled {
    pub(crate) images: Dataset,
    pub(crate) labels: Vec<i32>,
    /// How many images at the end a fit must not hold out.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page uses it"))]
    pub(crate) taught: usize,
}

impl Labelled {
    pub fn new(images: impl Into<Rows>, labels: Vec<i32>) -> Result<Self> {
        let images = images.into();
        check_length("labels", images.count(), labels.len())?;
        images::check(&images)?;
        if labels.is_empty() {
            return Err(Error::Empty);
        }
        images.check_values(false)?;
        let images = Dataset::new(images.as_bytes(1.0).unwrap_or(images));
        Ok(Self { images, labels, taught: 0 })
    }

    pub fn images(&self) -> &Dataset {
        &self.images
    }

    pub fn labels(&self) -> &[i32] {
        &self.labels
    }

    /// The distinct labels, ascending.
    pub fn classes(&self) -> Vec<i32> {
        crate::numeric::stats::distinct(&self.labels)
    }

    pub fn rows_of(&self, class: i32) -> Vec<usize> {
        indices_where(self.labels.len(), |row| self.labels[row] == class)
    }

    pub(crate) fn subset(&self, rows: &[usize]) -> Self {
        Self { images: self.images.subset(rows, 2), labels: pick(&self.labels, rows), taught: 0 }
    }

    /// One class, or all if there is none.
    pub fn normal(&self, class: Option<i32>) -> Result<Self> {
        let Some(class) = class else {
            return Ok(self.clone());
        };
        let rows = self.rows_of(class);
        if rows.is_empty() {
            return Err(Error::NoSuchClass { label: class });
        }
        Ok(self.subset(&rows))
    }

    /// One class, with images of the others added until they are `share` of the whole. A larger share
    /// keeps those of a smaller one.
    pub fn mixed(&self, class: i32, share: f64) -> Self {
        let mut rows = self.rows_of(class);
        let mut others = indices_except(self.labels.len(), &rows);
        others.shuffle(&mut seeded(0));
        others.truncate((rows.len() as f64 * share / (1.0 - share)).round() as usize);
        rows.extend(others);
        self.subset(&rows)
    }

    pub fn joined(&self, more: &Self) -> Self {
        let pixels = [self, more].map(|set| set.images.rows().bytes());
        let labels = [&self.labels[..], &more.labels].concat();
        let pixels = matrix(labels.len(), PIXELS, pixels.each_ref().map(cells).concat());
        Self { images: Dataset::new(pixels), labels, taught: 0 }
    }

    /// Adds examples, each with bent copies, so that one drawing counts among hundreds.
    pub fn taught(&self, examples: &Self) -> Self {
        let labels = Vec::from_iter(examples.labels.iter().flat_map(|&label| [label; COPIES]));
        let copies =
            Self { images: Dataset::new(with_copies(examples.images.rows())), labels, taught: 0 };
        Self { taught: copies.labels.len(), ..self.joined(&copies) }
    }

    /// The first `count` images of each class, and at least one.
    pub fn first_of_each(&self, count: usize) -> Self {
        let first = |class| self.rows_of(class).into_iter().take(count.max(1));
        self.subset(&self.classes().into_iter().flat_map(first).collect::<Vec<_>>())
    }

    pub fn anomalous(&self, class: Option<i32>) -> Vec<bool> {
        self.labels.iter().map(|&label| class.is_some_and(|class| class != label)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_others_make_up_the_share() {
        let images = matrix(400, PIXELS, vec![0u8; 400 * PIXELS]);
        let set = Labelled::new(images, (0..400).map(|row| row % 5).collect()).unwrap();
        let [few, many] = [0.1, 0.2].map(|share| set.mixed(3, share).labels);
        assert_eq!((many.len(), many.iter().filter(|&&label| label != 3).count()), (100, 20));
        assert!(few.len() == 89 && many.starts_with(&few));
    }
}
