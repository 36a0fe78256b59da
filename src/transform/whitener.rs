//! Ridge whitening: afterwards, Euclidean distance is Mahalanobis distance under the covariance
//! plus `ridge` times its mean eigenvalue.

use crate::error::{Error, Result};
use crate::numeric::cholesky::inverse_factor;
use crate::numeric::covariance::Covariance;
use crate::numeric::narrow::{FEWEST_COLUMNS, MOST_CANCELLED, SAFE_SQUARES, gains, rounded};
use crate::numeric::projection::Projection;
use crate::numeric::rows::{Matrix, Rows, each_row, map_cells};
use crate::options::Options;
use crate::progress::Progress;
use serde::{Deserialize, Serialize};

/// Keeps the matrix positive definite through rounding, even with no ridge.
const LEAST_RIDGE: f64 = 1e-10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ridge {
    Fixed(f64),
    /// Less, the more rows there are for each column, since their covariance is then well known.
    ByScarcity,
}

impl Ridge {
    pub fn resolve(options: &Options) -> Self {
        const FOR_IMAGES: f64 = 1.0;
        options.ridge.or(options.features.map(|_| FOR_IMAGES)).map_or(Self::ByScarcity, Self::Fixed)
    }

    pub fn value_for(self, rows: &Rows) -> f64 {
        match self {
            Self::Fixed(ridge) => ridge,
            Self::ByScarcity => (rows.columns() as f64 / rows.count() as f64).min(1.0),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Whitener(Projection);

impl Whitener {
    pub fn fit(rows: &Rows, ridge: f64, progress: Progress) -> Result<Self> {
        let [summing, inverting] = progress.split([rows.count() as f64, rows.columns() as f64]);
        if rows.columns() >= FEWEST_COLUMNS && matches!(rows, Rows::Floats(_)) {
            let rough = Covariance::roughly(rows, summing)?;
            match Self::of(&rough, ridge, inverting) {
                Ok(whitener) if whitener.forgives(&rough) => {
                    let axes = map_cells(&whitener.0.axes, |_, weight| rounded(weight));
                    return Ok(Self(Projection::new(rough.mean, axes)));
                }
                Err(Error::Stopped) => return Err(Error::Stopped),
                _ => {}
            }
        }
        Self::of(&Covariance::of(rows, summing)?, ridge, inverting)
    }

    /// Whether f32's error in the covariance stays small. A column that the others nearly predict
    /// magnifies it by its variance inflation factor.
    fn forgives(&self, rough: &Covariance) -> bool {
        let gains = gains(&self.0.axes);
        gains.iter().all(|gain| SAFE_SQUARES.contains(&gain.powi(2)))
            && rough.varying.iter().zip(rough.matrix.diag()).all(|(&column, variance)| {
                SAFE_SQUARES.contains(variance)
                    && variance * gains[column].powi(2) <= MOST_CANCELLED
            })
    }

    fn of(covariance: &Covariance, ridge: f64, progress: Progress) -> Result<Self> {
        let width = covariance.mean.len();
        let mean_eigenvalue = covariance.total_variance() / width as f64;
        let unit = if mean_eigenvalue > 0.0 { mean_eigenvalue } else { 1.0 };
        let mut ridged = vec![0.0; width * width];
        for (&i, row) in covariance.varying.iter().zip(each_row(&covariance.matrix)) {
            for (&j, &value) in covariance.varying.iter().zip(row) {
                ridged[i * width + j] = value;
            }
        }
        for variance in ridged.iter_mut().step_by(width + 1) {
            *variance +=
                ridge * unit + LEAST_RIDGE * if *variance > 0.0 { *variance } else { unit };
        }
        Ok(Self(Projection::new(covariance.mean.clone(), inverse_factor(ridged, width, progress)?)))
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.0.takes(columns) && self.0.axes.nrows() == columns
    }

    pub fn apply(&self, rows: &Rows) -> Matrix {
        self.0.apply(rows)
    }

    pub fn lengths(&self, rows: &Matrix) -> Vec<f64> {
        self.0.lengths(rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{testing, vector::dot};
    use crate::progress::SILENT;
    use ndarray::{Axis, concatenate};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn single_precision_stays_within_its_stated_error(
            width in FEWEST_COLUMNS..150, own_share in -4.0..0.0f64, wild_units: bool, seed: u32,
        ) {
            let mut rows = testing::uniform(500, width, seed);
            for mut row in rows.rows_mut() {
                row[1] = row[0] + row[1] * 10f64.powf(own_share / 2.0);
                row[2] += 1e9;
                row[3] *= if wild_units { 1e-30 } else { 1e6 };
            }
            let fresh = testing::uniform(9, width, !seed) * 1e50;
            let mut queries = concatenate![Axis(0), rows, fresh].as_standard_layout().to_shared();
            // This one lies along the direction that is known worst.
            queries[[0, 1]] += 50.0;
            let rows = Rows::Floats(rows);
            let found = Whitener::fit(&rows, 0.0, SILENT).unwrap().lengths(&queries);
            let exact = Whitener::of(&Covariance::of(&rows, SILENT).unwrap(), 0.0, SILENT).unwrap();
            for (found, exact) in found.iter().zip(each_row(&exact.apply(&queries.into()))) {
                assert!((found / dot(exact, exact).sqrt() - 1.0).abs() < 1e-4);
            }
        }
    }
}
