//! Principal component analysis by the eigenvectors of the covariance matrix.

use crate::error::{Error, Result};
use crate::note::{Departure, Note};
use crate::numeric::covariance::Covariance;
use crate::numeric::eigen;
use crate::numeric::projection::Projection;
use crate::numeric::rows::{Matrix, Rows, each_row, matrix};
use crate::numeric::vector::{add_scaled, squared_distance};
use crate::progress::Progress;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pca {
    projection: Projection,
    /// The variance along each component, divided by n − 1, largest first.
    pub variance: Vec<f64>,
    pub total_variance: f64,
    /// Says so if there are fewer components than were asked for.
    pub note: Option<Note>,
}

/// An eigenvector's sign is arbitrary; as in scikit-learn, its largest entry is positive.
#[inline(never)]
fn set_axis(axis: &mut [f64], columns: &[usize], vector: &[f64]) {
    let larger = |a: f64, &b: &f64| if b.abs() > a.abs() * (1.0 + 1e-6) { b } else { a };
    let sign = vector.iter().fold(0.0, larger).signum();
    for (&column, value) in columns.iter().zip(vector) {
        axis[column] = sign * value;
    }
}

impl Pca {
    /// The rows must have passed [`Rows::check_training`].
    pub(crate) fn fit(rows: &Rows, components: usize, progress: Progress) -> Result<Self> {
        let [summing, solving] = progress.split([rows.count() as f64, 20.0 * components as f64]);
        let covariance = Covariance::of(rows, summing)?;
        let pairs = eigen::largest(&covariance.matrix, components.min(rows.count() - 1), solving)?;
        let (rank, width) = (pairs.len(), rows.columns());
        let mut axes = vec![0.0; rank * width];
        for (axis, pair) in axes.chunks_exact_mut(width).zip(&pairs) {
            set_axis(axis, &covariance.varying, &pair.vector);
        }
        Ok(Self {
            total_variance: covariance.total_variance(),
            projection: Projection::new(covariance.mean, matrix(rank, width, axes)),
            variance: pairs.iter().map(|pair| pair.value).collect(),
            note: (rank < components)
                .then(|| Departure::CappedByRank { wanted: components, used: rank }.into()),
        })
    }

    pub(crate) fn takes(&self, columns: usize) -> bool {
        self.projection.takes(columns) && self.axes().nrows() == self.variance.len()
    }

    pub fn mean(&self) -> &[f64] {
        &self.projection.mean
    }

    /// One unit vector a row.
    pub fn axes(&self) -> &Matrix {
        &self.projection.axes
    }

    pub fn variance_ratio(&self) -> Vec<f64> {
        self.variance.iter().map(|variance| variance / self.total_variance).collect()
    }

    pub fn cumulative_ratio(&self) -> Vec<f64> {
        let running = |total: &mut f64, ratio: f64| {
            *total += ratio;
            Some(*total)
        };
        self.variance_ratio().into_iter().scan(0.0, running).collect()
    }

    /// How many components keep `share` of the variance, if the fitted ones reach it.
    pub fn components_for(&self, share: f64) -> Option<usize> {
        self.cumulative_ratio().iter().position(|&kept| kept >= share).map(|last| last + 1)
    }

    pub fn transform(&self, rows: impl Into<Rows>) -> Result<Matrix> {
        let rows = rows.into();
        if !self.takes(self.mean().len()) {
            return Err(Error::DamagedModel);
        }
        rows.check(self.mean().len(), false)?;
        Ok(self.project(&rows))
    }

    pub(crate) fn project(&self, rows: &Rows) -> Matrix {
        self.projection.apply(rows)
    }

    /// The row that has these first coordinates and nothing else.
    pub fn rebuild(&self, coordinates: &[f64]) -> Vec<f64> {
        self.add_axes(self.mean().to_vec(), coordinates)
    }

    /// The squared length of what `coordinates` leave out of `row`.
    pub(crate) fn squared_residual(&self, row: &[f64], coordinates: &[f64]) -> f64 {
        let mut centred = row.to_vec();
        add_scaled(&mut centred, -1.0, self.mean());
        squared_distance(&centred, &self.add_axes(vec![0.0; row.len()], coordinates))
    }

    fn add_axes(&self, mut row: Vec<f64>, coordinates: &[f64]) -> Vec<f64> {
        for (axis, &coordinate) in each_row(self.axes()).zip(coordinates) {
            add_scaled(&mut row, coordinate, axis);
        }
        row
    }
}
