//! The one-class SVM (a plane) and SVDD (a sphere), as two formulations over one solver.
//!
//! With the RBF kernel all rows have the same length in feature space, so the two coincide.

mod boundary;
mod cache;
mod smo;
mod solver;
mod space;

pub use boundary::Boundary;

use super::method::MOSTLY_FITTING;
use super::{Entry, Fitted, Guard, Method, Rule};
use crate::error::Result;
use crate::note::Departure;
use crate::numeric::rows::each_row;
use crate::numeric::stats::{column_means, column_variances};
use crate::numeric::vector::dot;
use crate::options::{GAMMA, KERNEL, Kernel, NU, Options};
use crate::progress::Progress;
use crate::transform::Dataset;
use boundary::Embedding;
use solver::Problem;
use space::Geometry;

/// libsvm's stopping tolerance, for weights between 0 and 1.
const TOLERANCE: f64 = 1e-3;

pub static ONE_CLASS: Entry = Entry {
    id: "ocsvm",
    name: "One-class SVM",
    explanation: "It draws a smooth boundary around most of the normal rows, resting on a few \
        called support vectors. The score is how far outside that boundary a row lies.",
    citation: "Schölkopf, Platt, Shawe-Taylor, Smola and Williamson (2001), Estimating the support \
        of a high-dimensional distribution",
    parameters: &[NU, GAMMA, KERNEL],
    method: |options| Box::new(Parameters::new(Formulation::Plane, options)),
    rule,
};

pub static SPHERE: Entry = Entry {
    id: "svdd",
    name: "SVDD",
    explanation: "It finds the smallest sphere that holds most of the normal rows. With the linear \
        kernel that is a plain circle or ball, and with RBF it equals the one-class SVM.",
    citation: "Tax and Duin (2004), Support vector data description",
    parameters: &[NU, GAMMA, KERNEL],
    method: |options| Box::new(Parameters::new(Formulation::Sphere, options)),
    rule,
};

#[derive(Clone, Copy, PartialEq)]
enum Formulation {
    Plane,
    Sphere,
}

/// `nu` comes before `contamination`.
fn rule(options: &Options) -> Rule {
    match (options.nu, options.contamination) {
        (None, Some(share)) => Rule::Share(share),
        (nu, _) => Rule::AtMost { share: NU.or_default(nu) },
    }
}

struct Parameters {
    formulation: Formulation,
    kernel: Kernel,
    nu: f64,
    /// Absent: from the data.
    gamma: Option<f64>,
}

impl Parameters {
    fn new(formulation: Formulation, options: &Options) -> Self {
        let kernel = options.kernel.unwrap_or(Kernel::Rbf);
        let gamma = options.gamma.filter(|_| kernel == Kernel::Rbf);
        Self { formulation, kernel, nu: NU.or_default(options.nu), gamma }
    }
}

impl Method for Parameters {
    /// A gross row would set gamma, and would vouch for itself through its own kernel term.
    fn guard(&self) -> Option<Guard> {
        (self.kernel == Kernel::Rbf && self.gamma.is_none()).then_some(Guard::GrossRows)
    }

    fn effort(&self) -> [f64; 2] {
        MOSTLY_FITTING
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        let Self { formulation, kernel, nu, .. } = *self;
        let (rows, count) = (data.rows(), data.rows().count());
        let mean = column_means(rows);
        let variance: f64 = column_variances(rows, &mean).iter().sum();
        let natural_gamma = if variance > 0.0 { 1.0 / variance } else { 1.0 };
        let linear = kernel == Kernel::Linear;
        let gamma = self.gamma.unwrap_or(natural_gamma);
        // A very wide kernel has tiny differences, so the tolerance shrinks with them.
        let spread = (gamma / natural_gamma).clamp(1e-9, 1.0);
        let geometry =
            if linear { Geometry::Linear } else { Geometry::Rbf { precise: spread < 0.01 } };
        let embedding = Embedding { mean, scale: gamma.sqrt() };
        let points = embedding.apply(&rows.floats());

        // Below a total of 1 no weight can reach its bound, so all such problems have one solution.
        let total = (nu * count as f64).max(1.0);
        let linear_term = if linear && formulation == Formulation::Plane {
            // ½ total × K(x, x), less a constant, written so that a large mean does not cancel.
            let term = |x| total * (dot(x, x) / 2.0 + embedding.scale * dot(x, &embedding.mean));
            each_row(&points).map(term).collect()
        } else {
            vec![0.0; count]
        };
        let problem = Problem {
            geometry,
            points: &points,
            linear_term,
            total,
            // Gradients shrink with the total weight, so small problems are solved more tightly.
            tolerance: TOLERANCE * spread * (total / 100.0).min(1.0),
        };
        let [solving, scoring] = progress.split([5.0, 1.0]);
        let solution = problem.solve(solving)?;
        let (boundary, scores) =
            Boundary::new(formulation, embedding, &problem, &solution, scoring)?;

        // Only rows at their bound may be flagged, and there are at most nu × n of those.
        let may_flag = |row: usize| solution.alpha[row] == 1.0 && nu * count as f64 >= 1.0;
        let threshold =
            (0..count).filter(|&row| !may_flag(row)).map(|row| scores[row]).fold(0.0, f64::max);
        Ok(Fitted {
            detector: boundary.into(),
            used: Options {
                nu: Some(nu),
                gamma: (!linear).then_some(gamma),
                kernel: Some(kernel),
                ..Options::default()
            },
            scores: Some(scores),
            own_threshold: Some(threshold),
            note: (!solution.converged).then(|| Departure::Unconverged.into()),
        })
    }
}
