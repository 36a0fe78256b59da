//! A table of numbers. Images stay bytes for as long as they can: an eighth of the memory, and
//! exact integer kernels.

use super::vector::absolute_sum;
use crate::error::{Error, Quantity, Result, check_limit};
use ndarray::{ArcArray2, Array2, ArrayBase, ArrayView2, Data, Ix2, s};
use std::ops::Range;

/// Row-major and contiguous. Clones and row ranges share their memory.
pub type Matrix = ArcArray2<f64>;

pub const MAX_ROWS: u64 = 2_000_000;
pub const MAX_COLUMNS: u64 = 4_096;
pub const MAX_CELLS: u64 = 100_000_000;
/// Bytes that are only held or scored are never all widened to floats, so there may be more.
pub const MAX_BYTE_CELLS: u64 = 200_000_000;
/// Squared distances between values up to this size are still finite.
pub const MAX_MAGNITUDE: f64 = 1e100;

/// Rows to fit or score. Any `ndarray` matrix or view of `f64`, `f32` or `u8` converts into it.
#[derive(Debug, Clone)]
pub enum Rows {
    /// Each cell stands for `value × unit`.
    #[non_exhaustive]
    Bytes { values: ArcArray2<u8>, unit: f64 },
    #[non_exhaustive]
    Floats(Matrix),
}

/// Row `index` of a row-major matrix.
pub fn row<T>(matrix: &ArcArray2<T>, index: usize) -> &[T] {
    matrix.row(index).to_slice().expect("matrices are row-major")
}

pub fn cells<T>(matrix: &ArcArray2<T>) -> &[T] {
    matrix.as_slice().expect("matrices are row-major")
}

pub fn each_row<T>(matrix: &ArcArray2<T>) -> impl ExactSizeIterator<Item = &[T]> + Clone {
    let (cells, columns) = (cells(matrix), matrix.ncols());
    (0..matrix.nrows()).map(move |index| &cells[index * columns..][..columns])
}

pub fn matrix<T>(rows: usize, columns: usize, cells: Vec<T>) -> ArcArray2<T> {
    ArcArray2::from_shape_vec((rows, columns), cells).expect("the cells fill the shape")
}

pub fn select<T: Clone>(source: &ArcArray2<T>, indices: &[usize]) -> ArcArray2<T> {
    let mut cells = Vec::with_capacity(indices.len() * source.ncols());
    for &index in indices {
        cells.extend_from_slice(row(source, index));
    }
    matrix(indices.len(), source.ncols(), cells)
}

/// Consecutive rows, which share the memory of `source`.
pub fn slice_rows<T>(source: &ArcArray2<T>, rows: Range<usize>) -> ArcArray2<T> {
    source.clone().slice_move(s![rows, ..])
}

/// A matrix of the same shape, from `change(column, value)`.
#[inline(never)]
pub fn map_cells(source: &Matrix, change: impl Fn(usize, f64) -> f64) -> Matrix {
    let mut cells = Vec::with_capacity(source.len());
    for row in each_row(source) {
        cells.extend(row.iter().enumerate().map(|(j, &value)| change(j, value)));
    }
    matrix(source.nrows(), source.ncols(), cells)
}

/// Visits a copy of each column. A pass over the rows takes a cache line of each, so it serves as
/// many columns.
pub fn visit_columns(values: &Matrix, visit: &mut dyn FnMut(usize, &mut Vec<f64>)) {
    #[inline(never)]
    fn push_each(columns: &mut [Vec<f64>], values: &[f64]) {
        columns.iter_mut().zip(values).for_each(|(column, &value)| column.push(value));
    }
    let mut columns: [Vec<f64>; 8] = Default::default();
    for block in blocks(values.ncols(), columns.len()) {
        each_row(values).for_each(|row| push_each(&mut columns, &row[block.clone()]));
        for (place, column) in block.zip(&mut columns) {
            visit(place, column);
            column.clear();
        }
    }
}

/// The columns that are not constant. Most show it within a few rows, which ends the search.
#[inline(never)]
pub fn varying_columns<T: PartialEq>(values: &ArcArray2<T>) -> Vec<usize> {
    let first = row(values, 0);
    let mut varies = vec![false; first.len()];
    for (index, row) in each_row(values).enumerate() {
        for ((varies, value), first) in varies.iter_mut().zip(row).zip(first) {
            *varies |= value != first;
        }
        if index.is_power_of_two() && !varies.contains(&false) {
            break;
        }
    }
    (0..first.len()).filter(|&column| varies[column]).collect()
}

/// Splits `0..count` into consecutive ranges of at most `size`.
pub fn blocks(count: usize, size: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// For each row, the first that equals it.
#[inline(never)]
pub fn first_copies<T: Copy + PartialEq + Into<f64>>(rows: &ArcArray2<T>) -> Vec<usize> {
    let mut seen = std::collections::HashMap::<u64, usize>::with_capacity(rows.nrows());
    let mix = |hash: u64, &value: &T| {
        (hash.rotate_left(29) ^ (value.into() + 0.0).to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let first_of = |(index, values): (usize, &[T])| {
        let mut key = values.iter().fold(0, mix);
        loop {
            let first = *seen.entry(key).or_insert(index);
            if first == index || row(rows, first) == values {
                return first;
            }
            key = key.wrapping_add(1);
        }
    };
    each_row(rows).enumerate().map(first_of).collect()
}

#[inline(never)]
fn widened(bytes: &[u8], unit: f64) -> Vec<f64> {
    bytes.iter().map(|&byte| f64::from(byte) * unit).collect()
}

pub fn cell_limit(are_bytes: bool) -> u64 {
    if are_bytes { MAX_BYTE_CELLS } else { MAX_CELLS }
}

pub fn check_shape(rows: usize, columns: usize, most_cells: u64) -> Result<()> {
    check_limit(Quantity::Rows, MAX_ROWS, rows as u64)?;
    check_limit(Quantity::Columns, MAX_COLUMNS, columns as u64)?;
    check_limit(Quantity::Cells, most_cells, rows as u64 * columns as u64)
}

impl Rows {
    pub fn count(&self) -> usize {
        self.shape().0
    }

    pub fn columns(&self) -> usize {
        self.shape().1
    }

    fn shape(&self) -> (usize, usize) {
        match self {
            Self::Bytes { values, .. } => values.dim(),
            Self::Floats(values) => values.dim(),
        }
    }

    pub(crate) fn floats(&self) -> Matrix {
        match self {
            Self::Bytes { values, unit } => {
                matrix(values.nrows(), values.ncols(), widened(cells(values), *unit))
            }
            Self::Floats(values) => values.clone(),
        }
    }

    /// Whether all of them may be widened to floats at once.
    pub(crate) fn fit_in_memory(&self) -> bool {
        self.count() as u64 * self.columns() as u64 <= MAX_CELLS
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> f64 {
        match self {
            Self::Bytes { values, unit } => f64::from(values[[row, column]]) * unit,
            Self::Floats(values) => values[[row, column]],
        }
    }

    pub(crate) fn varying_columns(&self) -> Vec<usize> {
        match self {
            Self::Bytes { values, .. } => varying_columns(values),
            Self::Floats(values) => varying_columns(values),
        }
    }

    /// Whether at least `count` of the rows differ from each other.
    pub(crate) fn has_distinct(&self, count: usize) -> bool {
        let mut distinct = Vec::new();
        (0..self.count()).map(|index| self.slice(index..index + 1).floats()).any(|row| {
            if !distinct.contains(&row) {
                distinct.push(row);
            }
            distinct.len() >= count
        })
    }

    /// Pixels from 0 to 255, rounded if they are not whole.
    pub(crate) fn bytes(&self) -> ArcArray2<u8> {
        match self {
            Self::Bytes { values, .. } => values.clone(),
            Self::Floats(values) => values.mapv(|value| value.round() as u8).into_shared(),
        }
    }

    /// The same numbers as bytes, if each is exactly a byte divided by `divisor`.
    pub(crate) fn as_bytes(&self, divisor: f64) -> Option<Self> {
        let Self::Floats(values) = self else {
            return Some(self.clone());
        };
        let exact: [f64; 256] = std::array::from_fn(|byte| byte as f64 / divisor);
        let mut bytes = Vec::new();
        for row in each_row(values) {
            let start = bytes.len();
            // Adding 2^52 rounds to an integer and leaves it in the low bits.
            let rounded = |value: f64| (value * divisor + 4_503_599_627_370_496.0).to_bits() as u8;
            bytes.extend(row.iter().map(|&value| rounded(value)));
            let mut pairs = bytes[start..].iter().zip(row);
            if !pairs.all(|(&byte, &value)| exact[usize::from(byte)] == value) {
                return None;
            }
        }
        Some(Self::Bytes {
            values: matrix(values.nrows(), values.ncols(), bytes),
            unit: 1.0 / divisor,
        })
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        match self {
            Self::Bytes { values, unit } => {
                Self::Bytes { values: slice_rows(values, range), unit: *unit }
            }
            Self::Floats(values) => Self::Floats(slice_rows(values, range)),
        }
    }

    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        match self {
            Self::Bytes { values, unit } => {
                Self::Bytes { values: select(values, indices), unit: *unit }
            }
            Self::Floats(values) => Self::Floats(select(values, indices)),
        }
    }

    /// The rows as floats, a cache-sized block at a time, so that bytes are never all widened.
    pub(crate) fn float_blocks(&self) -> impl Iterator<Item = Matrix> {
        let size = (65_536 / self.columns().max(1)).max(32);
        blocks(self.count(), size).map(|range| self.slice(range).floats())
    }

    pub(crate) fn map_rows(&self, mut value: impl FnMut(&[f64]) -> f64) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.count());
        for block in self.float_blocks() {
            values.extend(each_row(&block).map(&mut value));
        }
        values
    }

    /// Scaling a far row can overflow, and searches need numbers that they can order.
    pub(crate) fn bounded(self, largest: f64) -> Self {
        let bound =
            |_, value: f64| if value.is_nan() { largest } else { value.clamp(-largest, largest) };
        match &self {
            Self::Bytes { .. } => self,
            Self::Floats(values) if absolute_sum(cells(values)) <= largest => self,
            Self::Floats(values) => Self::Floats(map_cells(values, bound)),
        }
    }

    /// Refuses rows that cannot be learned from.
    pub(crate) fn check_training(&self, allow_missing: bool) -> Result<()> {
        if self.count() == 0 || self.columns() == 0 {
            return Err(Error::Empty);
        }
        check_shape(self.count(), self.columns(), MAX_CELLS)?;
        self.check(self.columns(), allow_missing)
    }

    /// Refuses the wrong width, infinities, huge values and, unless allowed, NaN.
    pub(crate) fn check(&self, columns: usize, allow_missing: bool) -> Result<()> {
        check_shape(self.count(), self.columns(), cell_limit(matches!(self, Self::Bytes { .. })))?;
        if self.count() > 0 && self.columns() != columns {
            return Err(Error::Width { expected: columns, found: self.columns() });
        }
        self.check_values(allow_missing)
    }

    pub(crate) fn check_values(&self, allow_missing: bool) -> Result<()> {
        let Self::Floats(values) = self else {
            return Ok(());
        };
        let usable = |value: f64| value.abs() <= MAX_MAGNITUDE || allow_missing && value.is_nan();
        // A sum of sizes is quick to take, and small only if every value is usable.
        if absolute_sum(cells(values)) <= MAX_MAGNITUDE {
            return Ok(());
        }
        let Some(at) = cells(values).iter().position(|&value| !usable(value)) else {
            return Ok(());
        };
        let (row, column) = (at / values.ncols(), at % values.ncols());
        Err(match values[[row, column]] {
            value if value.is_nan() => Error::Missing { row, column },
            value => Error::HugeCell { row, column, value },
        })
    }
}

/// A type that a matrix's cells may have.
pub trait Cell: Clone {
    #[doc(hidden)]
    fn rows(values: ArcArray2<Self>) -> Rows;
}

fn row_major<T: Clone>(values: ArcArray2<T>) -> ArcArray2<T> {
    if values.is_standard_layout() { values } else { copied(values.view()) }
}

fn copied<T: Clone>(values: ArrayView2<T>) -> ArcArray2<T> {
    let cells = values.as_slice().map_or_else(|| values.iter().cloned().collect(), <[T]>::to_vec);
    matrix(values.nrows(), values.ncols(), cells)
}

impl Cell for f64 {
    fn rows(values: Matrix) -> Rows {
        Rows::Floats(row_major(values))
    }
}

impl Cell for f32 {
    fn rows(values: ArcArray2<Self>) -> Rows {
        values.mapv(f64::from).into()
    }
}

impl Cell for u8 {
    fn rows(values: ArcArray2<Self>) -> Rows {
        Rows::Bytes { values: row_major(values), unit: 1.0 }
    }
}

impl<T: Cell> From<ArcArray2<T>> for Rows {
    fn from(values: ArcArray2<T>) -> Self {
        T::rows(values)
    }
}

impl<T: Cell> From<Array2<T>> for Rows {
    fn from(values: Array2<T>) -> Self {
        T::rows(values.into_shared())
    }
}

impl<T: Cell> From<ArrayView2<'_, T>> for Rows {
    fn from(values: ArrayView2<T>) -> Self {
        T::rows(copied(values))
    }
}

impl<T: Cell, S: Data<Elem = T>> From<&ArrayBase<S, Ix2>> for Rows {
    fn from(values: &ArrayBase<S, Ix2>) -> Self {
        values.view().into()
    }
}

impl From<&Self> for Rows {
    fn from(rows: &Self) -> Self {
        rows.clone()
    }
}
