//! A bounded store of kernel rows that evicts the least recently used.

use std::rc::Rc;

const BUDGET_BYTES: usize = 32 << 20;

pub struct RowCache {
    rows: Vec<Option<Rc<Vec<f32>>>>,
    last_used: Vec<u64>,
    held: Vec<usize>,
    capacity: usize,
    clock: u64,
}

impl RowCache {
    pub fn new(count: usize) -> Self {
        Self::with_capacity(count, BUDGET_BYTES / (count * size_of::<f32>()))
    }

    fn with_capacity(count: usize, capacity: usize) -> Self {
        Self {
            rows: vec![None; count],
            last_used: vec![0; count],
            held: Vec::new(),
            capacity,
            clock: 0,
        }
    }

    pub fn holds(&self, index: usize) -> bool {
        self.rows[index].is_some()
    }

    pub fn get(&mut self, index: usize) -> Option<Rc<Vec<f32>>> {
        self.clock += 1;
        self.last_used[index] = self.clock;
        self.rows[index].clone()
    }

    pub fn insert(&mut self, index: usize, row: Vec<f32>) {
        if self.held.len() >= self.capacity {
            let oldest = (0..self.held.len()).min_by_key(|&place| self.last_used[self.held[place]]);
            self.rows[self.held.swap_remove(oldest.unwrap_or(0))] = None;
        }
        self.held.push(index);
        self.last_used[index] = self.clock;
        self.rows[index] = Some(Rc::new(row));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_drops_the_row_unused_for_longest() {
        let mut cache = RowCache::with_capacity(3, 2);
        cache.insert(0, vec![0.0]);
        cache.insert(1, vec![1.0]);
        cache.get(0);
        cache.insert(2, vec![2.0]);
        assert_eq!([0, 1, 2].map(|index| cache.holds(index)), [true, false, true]);
    }
}
