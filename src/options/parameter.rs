//! What is known about one option: its limit, its default, and the words and stops of its control.

use crate::error::{Error, Result, spell};
use serde::Serialize;
use std::fmt;

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Parameter {
    /// The option's name in JavaScript and in links.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub limit: Limit,
    /// Absent where the default is a choice's first, or depends on the data.
    pub default: Option<f64>,
    /// Useful values, ascending: the stops of a slider, and the axis of a grid search.
    pub stops: &'static [f64],
    /// The values of an option that is not a number.
    pub choices: &'static [&'static str],
}

/// The values that a numeric option may take.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Limit {
    pub min: f64,
    pub max: f64,
    pub excludes_min: bool,
    pub whole: bool,
}

impl Parameter {
    pub(super) const fn between(min: f64, max: f64) -> Self {
        let limit = Limit { min, max, excludes_min: false, whole: false };
        Self { name: "", label: "", help: "", limit, default: None, stops: &[], choices: &[] }
    }

    pub(super) const fn positive(max: f64) -> Self {
        let mut parameter = Self::between(0.0, max);
        parameter.limit.excludes_min = true;
        parameter
    }

    pub(super) const fn whole(min: u32, max: u32) -> Self {
        let mut parameter = Self::between(min as f64, max as f64);
        parameter.limit.whole = true;
        parameter
    }

    pub(super) const fn one_of(choices: &'static [&'static str]) -> Self {
        Self { choices, ..Self::whole(0, choices.len() as u32 - 1) }
    }

    pub(super) const fn with_stops(self, stops: &'static [f64]) -> Self {
        Self { stops, ..self }
    }

    pub(crate) const fn with_default(self, default: f64) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(crate) fn or_default<T: Value>(&self, given: Option<T>) -> T {
        given.unwrap_or_else(|| T::from_number(self.default.expect("its default is fixed")))
    }

    pub(crate) fn check(&self, value: f64) -> Result<()> {
        if self.limit.allows(value) {
            return Ok(());
        }
        Err(Error::OutOfRange { option: self.name, limit: self.limit, value })
    }
}

impl Limit {
    pub fn allows(&self, value: f64) -> bool {
        let above_min = value > self.min || value == self.min && !self.excludes_min;
        above_min && value <= self.max && (!self.whole || value.fract() == 0.0)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (min, max) = (spell(self.min), spell(self.max));
        match (self.whole, self.excludes_min) {
            (true, _) => write!(out, "a whole number from {min} to {max}"),
            (_, true) => write!(out, "a number above {min} and at most {max}"),
            _ => write!(out, "a number from {min} to {max}"),
        }
    }
}

/// Lets code treat all options alike. A choice's number is its place among the choices.
pub(crate) trait Value: Copy {
    fn to_number(self) -> f64;
    /// `number` must be within the option's limit.
    fn from_number(number: f64) -> Self;
}

macro_rules! numeric_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn to_number(self) -> f64 {
                self as f64
            }

            fn from_number(number: f64) -> Self {
                number as Self
            }
        }
    )*};
}
numeric_values!(f64, usize, u32);
