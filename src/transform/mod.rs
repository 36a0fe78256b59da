//! Changes of representation that are learned from training rows and then applied to any rows.

mod dataset;
mod pca;
mod scaler;
mod snap;
mod step;
mod whitener;

pub use dataset::Dataset;
pub use pca::Pca;
pub use scaler::Scaler;
pub use snap::Snap;
pub use step::{Recipe, Step, apply_all, columns_after};
pub use whitener::{Ridge, Whitener};
