//! Points in a kernel's feature space, seen through `D(x, y) = ½ |φ(x) − φ(y)|²`.
//!
//! That is `1 − K` for the RBF kernel and half the squared distance for the linear one.

use crate::numeric::gaussians::{Gaussians, Sum};
use crate::numeric::rows::{Matrix, each_row, row, select};
use crate::numeric::vector::{add_scaled, dot, squared_distance};

#[derive(Clone, Copy, PartialEq)]
pub enum Geometry {
    Linear,
    Rbf { precise: bool },
}

pub struct Space {
    points: Matrix,
    gaussians: Option<Gaussians>,
}

impl Space {
    pub fn new(geometry: Geometry, points: &Matrix, members: &[usize]) -> Self {
        let points = select(points, members);
        let gaussians = match geometry {
            Geometry::Rbf { precise } => Some(Gaussians::new(points.clone(), precise)),
            Geometry::Linear => None,
        };
        Self { points, gaussians }
    }

    pub fn points(&self) -> &Matrix {
        &self.points
    }

    /// For each of `indices`, its `D` to every member.
    #[inline(never)]
    pub fn rows(&self, indices: &[usize]) -> Vec<Vec<f32>> {
        let linear = |&index: &usize| {
            let half = |other| (squared_distance(row(&self.points, index), other) / 2.0) as f32;
            each_row(&self.points).map(half).collect()
        };
        match &self.gaussians {
            Some(gaussians) => gaussians.complements(indices),
            None => indices.iter().map(linear).collect(),
        }
    }

    /// `−Σ weight × D(member, query)` for each query, up to one constant.
    pub fn closeness(&self, weights: &[f64], queries: &Matrix) -> Vec<Sum> {
        if let Some(gaussians) = &self.gaussians {
            return gaussians.sums(weights, queries);
        }
        let (pull, total) = (self.weighted_sum(weights), weights.iter().sum::<f64>());
        let factor = |query| dot(&pull, query) - total * dot(query, query) / 2.0;
        each_row(queries).map(|query| Sum { exponent: 0.0, factor: factor(query) }).collect()
    }

    pub fn weighted_sum(&self, weights: &[f64]) -> Vec<f64> {
        let mut sum = vec![0.0; self.points.ncols()];
        for (point, &weight) in each_row(&self.points).zip(weights) {
            add_scaled(&mut sum, weight, point);
        }
        sum
    }

    pub fn into_gaussians(self) -> Option<Gaussians> {
        self.gaussians
    }
}
