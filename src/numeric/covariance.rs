//! Sample covariance of the columns that vary.

use super::panels::{Element, Float, Pair, Panels, centre};
use super::rows::{Matrix, Rows, blocks, cells, matrix, varying_columns};
use super::stats::{column_means, indices_where, pick};
use crate::error::Result;
use crate::progress::Progress;
use ndarray::ArcArray2;

/// Rows whose products are summed before they join the totals, which bounds f32's error.
const FLOAT_BLOCK: usize = 192;

pub struct Covariance {
    /// The mean of every column.
    pub mean: Vec<f64>,
    /// The columns that are not constant. A fifth of the pixels of a digit are always blank.
    pub varying: Vec<usize>,
    /// Covariances among the varying columns, divided by n − 1.
    pub matrix: Matrix,
}

impl Covariance {
    pub fn of(rows: &Rows, progress: Progress) -> Result<Self> {
        Self::by(float_scatter::<f64>, rows, progress)
    }

    /// Multiplies floats in f32, after centring in f64. An entry errs by less than 2⁻¹⁶ of the
    /// product of its columns' deviations, if the squares of those are well within f32's range.
    pub fn roughly(rows: &Rows, progress: Progress) -> Result<Self> {
        Self::by(float_scatter::<f32>, rows, progress)
    }

    fn by(
        float_scatter: fn(&Matrix, Progress) -> Result<Scatter>,
        rows: &Rows,
        progress: Progress,
    ) -> Result<Self> {
        // Images often arrive as floats, but their sums can still be exact integers.
        let bytes = rows.as_bytes(1.0).or_else(|| rows.as_bytes(255.0));
        let (mean, varying, mut sums) = match bytes.as_ref().unwrap_or(rows) {
            Rows::Bytes { values, unit } => byte_scatter(values, *unit, progress)?,
            Rows::Floats(values) => float_scatter(values, progress)?,
        };
        let (size, divisor) = (varying.len(), (rows.count() - 1).max(1) as f64);
        (0..size)
            .for_each(|i| divide_and_mirror(&mut sums[i * (size + 1)..], size - i, size, divisor));
        Ok(Self { mean, varying, matrix: matrix(size, size, sums) })
    }

    pub fn total_variance(&self) -> f64 {
        self.matrix.diag().sum()
    }
}

/// Means, varying columns, and the upper triangle of their centred sums of products.
type Scatter = (Vec<f64>, Vec<usize>, Vec<f64>);

/// `places` gives each of `columns` its row and column in `sums`, which is `size` wide.
fn add_upper_products<T: Element<Sum: Into<f64>>>(
    columns: &Panels<T>,
    places: &[usize],
    size: usize,
    sums: &mut [f64],
) {
    let mut products = Vec::new();
    // One panel's columns at a time waste the fewest products below the diagonal.
    for block in blocks(places.len(), T::WIDTH) {
        let later = block.start..columns.stride();
        columns.multiply_tiles(&columns.tiles_of(block.clone()), later.clone(), &mut products);
        for (i, products) in block.zip(products.chunks(later.len())) {
            add_at(
                &mut sums[places[i] * size..][..size],
                &places[i..],
                &products[i - later.start..],
            );
        }
    }
}

// Browsers optimise a function only between calls, so hot loops stay in short calls of their own.
#[inline(never)]
fn add_at<S: Copy + Into<f64>>(sums: &mut [f64], places: &[usize], products: &[S]) {
    let first = places[0];
    if places[places.len() - 1] - first < places.len() {
        let together = &mut sums[first..][..places.len()];
        together.iter_mut().zip(products).for_each(|(sum, &product)| *sum += product.into());
    } else {
        places.iter().zip(products).for_each(|(&place, &product)| sums[place] += product.into());
    }
}

/// For the `count` cells of a row from the diagonal on, in a matrix that is `size` wide.
#[inline(never)]
fn divide_and_mirror(sums: &mut [f64], count: usize, size: usize, divisor: f64) {
    for j in 0..count {
        sums[j] /= divisor;
        sums[j * size] = sums[j];
    }
}

#[inline(never)]
fn subtract_means(sums: &mut [f64], mean: f64, totals: &[f64], unit: f64) {
    sums.iter_mut().zip(totals).for_each(|(sum, total)| *sum = (*sum - mean * total) * unit * unit);
}

#[inline(never)]
fn add_bytes(totals: &mut [u32], row: &[u8]) {
    totals.iter_mut().zip(row).for_each(|(total, &value)| *total += u32::from(value));
}

/// The chosen columns of two rows. The second may be missing.
#[inline(never)]
fn pair_up(rows: &[u8], width: usize, columns: &[usize], pairs: &mut [Pair]) {
    let (upper, lower) = rows.split_at(width);
    for (pair, &column) in pairs.iter_mut().zip(columns) {
        *pair = [upper[column], lower.get(column).copied().unwrap_or(0)].map(i16::from);
    }
}

fn float_scatter<T: Float>(values: &Matrix, progress: Progress) -> Result<Scatter> {
    let (mean, varying) = (column_means(&Rows::Floats(values.clone())), varying_columns(values));
    let (size, width, cells) = (varying.len(), values.ncols(), cells(values));
    let (mut sums, places) = (vec![0.0; size * size], Vec::from_iter(0..size));
    let centres = pick(&mean, &varying);
    let mut columns = Panels::zeroed(size, FLOAT_BLOCK.min(values.nrows()));
    let mut centred = vec![T::zeroed(); columns.stride()];
    for block in blocks(values.nrows(), FLOAT_BLOCK) {
        if block.start > 0 && block.len() < FLOAT_BLOCK {
            columns = Panels::zeroed(size, block.len());
        }
        for (position, row) in
            cells[block.start * width..block.end * width].chunks(width).enumerate()
        {
            if size == width {
                centre(row, &centres, &mut centred);
            } else {
                centre(&pick(row, &varying), &centres, &mut centred);
            }
            columns.set_position(position, &centred);
        }
        add_upper_products(&columns, &places, size, &mut sums);
        progress.count(block.end, values.nrows())?;
    }
    Ok((mean, varying, sums))
}

fn byte_scatter(values: &ArcArray2<u8>, unit: f64, progress: Progress) -> Result<Scatter> {
    let (count, varying) = (values.nrows() as f64, varying_columns(values));
    let (size, width) = (varying.len(), values.ncols());
    let (mut totals, mut sums) = (vec![0u32; width], vec![0.0; size * size]);
    for rows in blocks(values.nrows(), 512) {
        let block = &cells(values)[rows.start * width..rows.end * width];
        let before = totals.clone();
        block.chunks_exact(width).for_each(|row| add_bytes(&mut totals, row));
        // Pixels near the edge are blank in most blocks.
        let inked = indices_where(size, |j| totals[varying[j]] > before[varying[j]]);
        let columns = pick(&varying, &inked);
        let mut panels = Panels::zeroed(inked.len(), rows.len().div_ceil(2));
        let mut pairs = vec![[0; 2]; panels.stride()];
        for (position, two) in block.chunks(2 * width).enumerate() {
            pair_up(two, width, &columns, &mut pairs);
            panels.set_position(position, &pairs);
        }
        add_upper_products(&panels, &inked, size, &mut sums);
        progress.count(rows.end, values.nrows())?;
    }
    let kept = Vec::from_iter(varying.iter().map(|&column| f64::from(totals[column])));
    for i in 0..size {
        subtract_means(&mut sums[i * size..][i..size], kept[i] / count, &kept[i..], unit);
    }
    let mean = totals.iter().map(|&total| f64::from(total) / count * unit);
    Ok((mean.collect(), varying, sums))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;
    use crate::progress::SILENT;
    use ndarray::Axis;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn bytes_and_floats_match_the_definition(rows in 5usize..700, columns in 1usize..40, seed: u32) {
            let bytes = testing::uniform(rows, columns, seed).mapv(|v| (v * 128.0 + 128.0) as u8);
            let floats = bytes.mapv(|v| f64::from(v) + 0.5);
            let centred = &floats - &floats.mean_axis(Axis(0)).unwrap();
            let expected = centred.t().dot(&centred) / (rows - 1) as f64;
            for rows in [Rows::from(bytes), Rows::from(floats)] {
                let error = &Covariance::of(&rows, SILENT).unwrap().matrix - &expected;
                assert!(error.iter().all(|error| error.abs() < 1e-8));
            }
        }
    }
}
