//! Matrix kernels, eigenvectors, neighbours and order statistics. All SIMD code is here.

pub mod cholesky;
pub mod covariance;
pub mod descent;
pub mod eigen;
mod exponential;
pub mod fence;
pub mod gaussians;
pub mod narrow;
pub mod neighbours;
pub mod panels;
pub mod projection;
pub mod rows;
pub mod stats;
pub mod stored;
mod tridiagonal;
pub mod vector;

/// A generator whose stream is the same on every platform, so that a seed in a link means one thing.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub fn seeded(seed: u32) -> Random {
    rand::SeedableRng::seed_from_u64(seed.into())
}

#[cfg(test)]
pub(crate) mod testing {
    use super::rows::Matrix;
    use rand::RngExt;

    pub fn config() -> proptest::test_runner::Config {
        proptest::test_runner::Config {
            cases: 32,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    }

    pub fn uniform(rows: usize, columns: usize, seed: u32) -> Matrix {
        let mut random = super::seeded(seed);
        Matrix::from_shape_simple_fn((rows, columns), || random.random_range(-1.0..1.0))
    }
}
