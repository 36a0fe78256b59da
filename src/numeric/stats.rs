//! Means, spreads, order and quantiles.

use super::rows::{Matrix, Rows, each_row, visit_columns};

/// Summed as differences from the first value, so a large offset costs no precision and the mean
/// of equal values is exactly that value.
pub fn mean(values: &[f64]) -> f64 {
    let total: f64 = values.iter().map(|value| value - values[0]).sum();
    values[0] + total / values.len() as f64
}

/// For each column, the mean of `term(value − origin)`.
#[inline(never)]
fn column_averages(rows: &Rows, origin: &[f64], term: impl Fn(f64) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; origin.len()];
    for block in rows.float_blocks() {
        for row in each_row(&block) {
            for ((sum, value), origin) in sums.iter_mut().zip(row).zip(origin) {
                *sum += term(value - origin);
            }
        }
    }
    sums.iter().map(|sum| sum / rows.count() as f64).collect()
}

/// [`mean`] of each column.
pub fn column_means(rows: &Rows) -> Vec<f64> {
    let first: Vec<f64> = rows.slice(0..1).floats().into_iter().collect();
    let offsets = column_averages(rows, &first, |offset| offset);
    first.iter().zip(offsets).map(|(first, offset)| first + offset).collect()
}

/// Population variances: divided by n.
pub fn column_variances(rows: &Rows, means: &[f64]) -> Vec<f64> {
    column_averages(rows, means, |offset| offset * offset)
}

pub fn mean_deviation(values: &[f64], centre: f64) -> f64 {
    values.iter().map(|value| (value - centre).abs()).sum::<f64>() / values.len() as f64
}

const NO_RANGE: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

#[inline(always)]
fn widen([low, high]: [f64; 2], value: f64) -> [f64; 2] {
    [if value < low { value } else { low }, if value > high { value } else { high }]
}

/// The smallest and the largest value. NaN is neither.
pub fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold(NO_RANGE, widen)
}

/// [`range`] of each column.
pub fn column_ranges(values: &Matrix) -> Vec<[f64; 2]> {
    let mut ranges = vec![NO_RANGE; values.ncols()];
    for row in each_row(values) {
        ranges.iter_mut().zip(row).for_each(|(range, &value)| *range = widen(*range, value));
    }
    ranges
}

/// Maps a float's bits to an integer that sorts as it does and compares much faster, and back.
fn sortable(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut keys = Vec::from_iter(values.iter().map(|value| sortable(value.to_bits() as i64)));
    keys.sort_unstable();
    keys.into_iter().map(|key| f64::from_bits(sortable(key) as u64)).collect()
}

/// Borrows the sort of floats, since each type's own sort adds to the download.
pub fn sort_indices(indices: &mut [usize]) {
    let ascending = sorted(&Vec::from_iter(indices.iter().map(|&index| index as f64)));
    indices.iter_mut().zip(ascending).for_each(|(index, value)| *index = value as usize);
}

/// Indices from the smallest value to the largest; equal values keep their order.
pub fn order(values: &[f64]) -> Vec<usize> {
    // Single integers sort twice as fast as pairs, so each index takes the place of its key's low bits.
    let shift = values.len().next_power_of_two().ilog2();
    let low = (1 << shift) - 1;
    let key = |index: i64| sortable((values[index as usize] + 0.0).to_bits() as i64);
    let mut packed =
        Vec::from_iter((0..values.len() as i64).map(|index| key(index) & !low | index));
    packed.sort_unstable();
    for close in
        packed.chunk_by_mut(|a, b| a >> shift == b >> shift).filter(|close| close.len() > 1)
    {
        close.iter_mut().for_each(|one| *one = (key(*one & low) & low) << shift | *one & low);
        close.sort_unstable();
    }
    packed.into_iter().map(|one| (one & low) as usize).collect()
}

/// Indices from the largest value to the smallest; equal values keep their order.
pub fn descending_order(values: &[f64]) -> Vec<usize> {
    order(&values.iter().map(|value| -value).collect::<Vec<_>>())
}

/// Moves the value of that rank to its place, with none smaller after it, in linear time.
pub fn nth_least(values: &mut [f64], rank: usize) -> f64 {
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// Interpolates linearly, as NumPy does by default. It reorders `values`, in linear time.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    let position = share * (values.len() - 1) as f64;
    let low = nth_least(values, position as usize);
    if position.fract() == 0.0 {
        return low;
    }
    low + position.fract() * (range(values[position as usize + 1..].iter().copied())[0] - low)
}

/// The median of each column's values that are not NaN, or 0 where there is none.
pub fn column_medians(rows: &Rows) -> Vec<f64> {
    let mut medians = Vec::new();
    visit_columns(&rows.floats(), &mut |_, present| {
        present.retain(|value| !value.is_nan());
        medians.push(if present.is_empty() { 0.0 } else { quantile(present, 0.5) });
    });
    medians
}

/// Two for each of `sorted` below `value`, and one for each equal to it.
pub fn halves_below(sorted: &[f64], value: f64) -> u64 {
    let below = sorted.partition_point(|&other| other < value);
    let tied = sorted.get(below) == Some(&value);
    let through = if tied { sorted.partition_point(|&other| other <= value) } else { below };
    (below + through) as u64
}

/// The share of `sorted` below `value`, with equal values counting half.
pub fn share_below(sorted: &[f64], value: f64) -> f64 {
    halves_below(sorted, value) as f64 / (2 * sorted.len()) as f64
}

/// Each value's [`share_below`] among them all.
pub fn rank_shares(values: &[f64]) -> Vec<f64> {
    let sorted = sorted(values);
    values.iter().map(|&value| share_below(&sorted, value)).collect()
}

/// Each different value once, ascending.
pub fn distinct(values: &[i32]) -> Vec<i32> {
    let mut distinct = sorted(&Vec::from_iter(values.iter().map(|&value| f64::from(value))));
    distinct.dedup();
    distinct.into_iter().map(|value| value as i32).collect()
}

pub fn pick<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| values[index]).collect()
}

/// Undoes a split: each part gives the places of its values.
pub fn interleave<T: Copy + Default>(parts: [(&[usize], &[T]); 2]) -> Vec<T> {
    let mut whole = vec![T::default(); parts[0].0.len() + parts[1].0.len()];
    for (places, values) in parts {
        places.iter().zip(values).for_each(|(&place, &value)| whole[place] = value);
    }
    whole
}

/// Whether the parts together hold each place from 0 on exactly once.
pub fn is_partition<'a>(parts: impl IntoIterator<Item = &'a Vec<usize>>) -> bool {
    let mut places: Vec<usize> = parts.into_iter().flatten().copied().collect();
    sort_indices(&mut places);
    places.iter().copied().eq(0..places.len())
}

/// `0..count` without `left_out`, which is ascending.
pub fn indices_except(count: usize, left_out: &[usize]) -> Vec<usize> {
    indices_where(count, |index| left_out.binary_search(&index).is_err())
}

pub fn indices_where(count: usize, keep: impl Fn(usize) -> bool) -> Vec<usize> {
    (0..count).filter(|&index| keep(index)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;

    #[test]
    fn quantiles_interpolate() {
        let at = |share| quantile(&mut [7.0, 0.0, 20.0, 3.0, 1.0], share);
        assert_eq!([at(0.0), at(0.5), at(0.875), at(1.0)], [0.0, 3.0, 13.5, 20.0]);
    }

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn order_is_a_stable_sort(values in proptest::collection::vec(-3i8..3, 0..40)) {
            let mut expected: Vec<usize> = (0..values.len()).collect();
            expected.sort_by_key(|&index| values[index]);
            assert_eq!(order(&values.into_iter().map(f64::from).collect::<Vec<_>>()), expected);
        }

        #[test]
        fn order_tells_values_apart_by_their_last_bits(steps in proptest::collection::vec(-200i16..200, 0..300)) {
            let value = |&step: &i16| (1.0 + f64::from(step.abs()) * f64::EPSILON).copysign(step.into());
            let mut expected: Vec<usize> = (0..steps.len()).collect();
            expected.sort_by_key(|&index| steps[index]);
            assert_eq!(order(&Vec::from_iter(steps.iter().map(value))), expected);
        }
    }
}
