//! Operations on slices of numbers.

use wide::{f64x2, f64x4, i32x8};

/// Sums `term` over the pairs in four independent chains, which hides the latency of addition.
#[inline(always)]
fn sum_pairs(a: &[f64], b: &[f64], term: impl Fn(f64x2, f64x2) -> f64x2) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [f64x2::ZERO; 4];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        let (a, b): ([f64x2; 4], [f64x2; 4]) = (bytemuck::cast(*a), bytemuck::cast(*b));
        for i in 0..4 {
            sums[i] += term(a[i], b[i]);
        }
    }
    let mut total = ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_add();
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        total += term(f64x2::splat(a), f64x2::splat(b)).to_array()[0];
    }
    total
}

// Browsers optimise a function only between calls, and the callers of these run long.
#[inline(never)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| a * b)
}

pub fn absolute_sum(values: &[f64]) -> f64 {
    sum_pairs(values, values, |value, _| value.abs())
}

#[inline(never)]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    sum_pairs(a, b, |a, b| (a - b) * (a - b))
}

/// Reads each cache line once, so that the waits for many rows overlap.
#[inline(always)]
pub fn prefetch(values: &[f64]) {
    std::hint::black_box(values.iter().step_by(8).fold(0, |bits, value| bits ^ value.to_bits()));
}

/// `target += factor × source`
#[inline(never)]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// The products of `vector` with four others, for which it is read once.
#[inline(never)]
pub fn dot_four(vector: &[f64], others: &[Vec<f64>; 4]) -> [f64; 4] {
    let [a, b, c, d] = others.each_ref().map(|other| &other[..vector.len()]);
    let mut sums = [0.0f64; 4];
    for (at, value) in vector.iter().enumerate() {
        for (sum, other) in sums.iter_mut().zip([a[at], b[at], c[at], d[at]]) {
            *sum = sum.algebraic_add(value * other);
        }
    }
    sums
}

/// As [`add_scaled`], for four sources at once.
#[inline(never)]
pub fn add_four(target: &mut [f64], factors: [f64; 4], sources: &[Vec<f64>; 4]) {
    let [a, b, c, d] = sources.each_ref().map(|source| &source[..target.len()]);
    for (at, target) in target.iter_mut().enumerate() {
        *target +=
            (factors[0] * a[at] + factors[1] * b[at]) + (factors[2] * c[at] + factors[3] * d[at]);
    }
}

/// The product of a symmetric matrix and `vector`. Reading the cells takes longer than multiplying
/// them, so each one above the diagonal also stands for its mirror image.
#[inline(never)]
pub fn symmetric_product(cells: &[f64], vector: &[f64]) -> Vec<f64> {
    let size = vector.len();
    let mut product = vec![0.0; size];
    let row = |index: usize| &cells[index * size..][..size];
    // The rest of each pair's row is then a whole number of fours.
    let single = size % 4;
    for index in 0..single {
        product[index] += dot(row(index), vector);
        add_scaled(&mut product[single..], vector[index], &row(index)[single..]);
    }
    for first in (single..size).step_by(2) {
        let (corner, rest) = (first - (first - single) % 4, first + 4 - (first - single) % 4);
        let (rows, factors) = ([row(first), row(first + 1)], [vector[first], vector[first + 1]]);
        let sums = dot_and_add(
            rows.map(|row| &row[rest..]),
            &vector[rest..],
            factors,
            &mut product[rest..],
        );
        for at in 0..2 {
            product[first + at] += sums[at] + dot(&rows[at][corner..rest], &vector[corner..rest]);
        }
    }
    product
}

/// Gives each row's product with `vector`, and adds it times its factor to `target`.
#[inline(never)]
fn dot_and_add(
    rows: [&[f64]; 2],
    vector: &[f64],
    factors: [f64; 2],
    target: &mut [f64],
) -> [f64; 2] {
    let ([upper, lower], [a, b]) = (rows.map(|row| row.as_chunks().0), factors.map(f64x4::splat));
    let mut sums = [f64x4::ZERO; 2];
    let others = vector.as_chunks().0.iter().zip(target.as_chunks_mut().0);
    for ((&upper, &lower), (&vector, target)) in upper.iter().zip(lower).zip(others) {
        let [upper, lower, vector] = [upper, lower, vector].map(f64x4::from_array);
        sums = [sums[0] + upper * vector, sums[1] + lower * vector];
        *target = (f64x4::from_array(*target) + (a * upper + b * lower)).to_array();
    }
    sums.map(f64x4::reduce_add)
}

/// Scales to unit length, unless all is zero, and returns the length it had.
pub fn normalise(vector: &mut [f64]) -> f64 {
    let length = dot(vector, vector).sqrt();
    if length > 0.0 {
        vector.iter_mut().for_each(|value| *value /= length);
    }
    length
}

/// Lowers each of `least` to its partner in `other`. Their lengths are multiples of 8.
#[inline(never)]
pub fn keep_least(least: &mut [i32], other: &[i32]) {
    for (least, other) in least.as_chunks_mut::<8>().0.iter_mut().zip(other.as_chunks().0) {
        *least = i32x8::from_array(*least).min(i32x8::from_array(*other)).to_array();
    }
}

/// Puts `value` into an ascending list, whose length is a multiple of 4, and drops the largest.
/// Gives the largest that is left. It takes no branch, since most would be mispredicted.
#[inline(always)]
pub fn insert_sorted(list: &mut [f64], value: f64) -> f64 {
    let (value, mut last) = (f64x4::splat(value), f64::NEG_INFINITY);
    for four in list.as_chunks_mut().0 {
        let [a, b, c, d] = *four;
        let before = f64x4::from_array([std::mem::replace(&mut last, d), a, b, c]);
        *four = f64x4::from_array(*four).fast_min(value).fast_max(before).to_array();
    }
    list[list.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{
        rows::{cells, row},
        testing,
    };

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn symmetric_products_match_ndarray(size in 1usize..30, seed: u32) {
            let (half, vector) = (testing::uniform(size, size, seed), testing::uniform(size, 1, !seed));
            let matrix = (&half + &half.t()).as_standard_layout().to_shared();
            let found = symmetric_product(cells(&matrix), cells(&vector));
            assert!(matrix.dot(&vector).iter().zip(found).all(|(a, b)| (a - b).abs() < 1e-12));
        }

        #[test]
        fn sums_match_plain_loops(length in 0usize..40, seed: u32) {
            let pair = testing::uniform(2, length, seed);
            let (a, b) = (row(&pair, 0), row(&pair, 1));
            let sum = |term: fn(usize, &[f64], &[f64]) -> f64| (0..length).map(|i| term(i, a, b)).sum::<f64>();
            assert!((dot(a, b) - sum(|i, a, b| a[i] * b[i])).abs() < 1e-12);
            assert!((squared_distance(a, b) - sum(|i, a, b| (a[i] - b[i]).powi(2))).abs() < 1e-12);
        }
    }
}
