//! The cache of shared stages: rows, with what was last derived from them.

use super::{Recipe, Step};
use crate::error::Result;
use crate::numeric::rows::Rows;
use crate::progress::Progress;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const KEPT_STEPS: usize = 4;
const KEPT_TRANSFORMS: usize = 2;

/// Rows that remember the stages computed on them.
///
/// A later fit on the same `Dataset` repeats only the stages whose options changed, and detectors
/// that need the same PCA share it. Entries are found by value and only a few recent ones are kept,
/// so the cache never changes a result and its size is bounded. Clones share it; models never do.
#[derive(Debug, Clone)]
pub struct Dataset {
    rows: Rows,
    cache: Arc<Mutex<Cache>>,
}

#[derive(Debug, Default)]
struct Cache {
    steps: Recent<Recipe, Arc<Step>>,
    transformed: Recent<Arc<Step>, Dataset>,
    subsets: Recent<Vec<usize>, Dataset>,
}

/// The most recently used entry is first.
#[derive(Debug)]
struct Recent<K, V>(Vec<(K, V)>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V: Clone> Recent<K, V> {
    fn find<Q: ?Sized>(&mut self, wanted: &Q) -> Option<V>
    where
        K: PartialEq<Q>,
    {
        let place = self.0.iter().position(|(key, _)| key == wanted)?;
        self.0[..=place].rotate_right(1);
        Some(self.0[0].1.clone())
    }

    fn keep(&mut self, capacity: usize, key: K, value: V) -> V {
        self.0.truncate(capacity - 1);
        self.0.insert(0, (key, value.clone()));
        value
    }
}

impl Dataset {
    pub fn new(rows: impl Into<Rows>) -> Self {
        Self { rows: rows.into(), cache: Arc::default() }
    }

    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// Frees the remembered stages.
    pub fn forget(&self) {
        *self.cache() = Cache::default();
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn learn(&self, recipe: Recipe, progress: Progress) -> Result<Arc<Step>> {
        if let Some(step) = self.cache().steps.find(&recipe) {
            return Ok(step);
        }
        let step = Arc::new(recipe.learn(&self.rows, progress)?);
        Ok(self.cache().steps.keep(KEPT_STEPS, recipe, step))
    }

    pub(crate) fn through(&self, step: &Arc<Step>, progress: Progress) -> Result<Self> {
        if let Some(transformed) = self.cache().transformed.find(step) {
            return Ok(transformed);
        }
        let transformed = Self::new(step.apply_reporting(&self.rows, progress)?);
        Ok(self.cache().transformed.keep(KEPT_TRANSFORMS, step.clone(), transformed))
    }

    pub(crate) fn through_all(&self, steps: &[Arc<Step>], progress: Progress) -> Result<Self> {
        let mut data = self.clone();
        for (index, step) in steps.iter().enumerate() {
            data = data.through(step, progress.nth(index, steps.len()))?;
        }
        Ok(data)
    }

    /// Remembers the `keep` most recent subsets.
    pub(crate) fn subset(&self, indices: &[usize], keep: usize) -> Self {
        if let Some(subset) = self.cache().subsets.find(indices) {
            return subset;
        }
        let subset = Self::new(self.rows.select(indices));
        self.cache().subsets.keep(keep, indices.to_vec(), subset)
    }
}
