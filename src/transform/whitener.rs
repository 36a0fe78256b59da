//! Ridge whitening: afterwards, Euclidean distance is Mahalanobis distance under the covariance
//! plus `ridge` times its mean eigenvalue.

use crate::error::Result;
use crate::numeric::cholesky::inverse_factor;
use crate::numeric::covariance::Covariance;
use crate::numeric::projection::Projection;
use crate::numeric::rows::{Matrix, Rows, each_row};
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
        let width = rows.columns();
        let [summing, inverting] = progress.split([rows.count() as f64, width as f64]);
        let covariance = Covariance::of(rows, summing)?;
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
        Ok(Self(Projection::new(covariance.mean, inverse_factor(ridged, width, inverting)?)))
    }

    pub fn takes(&self, columns: usize) -> bool {
        self.0.takes(columns) && self.0.axes.nrows() == columns
    }

    pub fn apply(&self, rows: &Rows) -> Matrix {
        self.0.apply(rows)
    }
}
