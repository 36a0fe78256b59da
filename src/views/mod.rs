//! Results arranged for the page. Only the bindings use these.
#![cfg_attr(test, allow(dead_code, reason = "tests are built without the bindings"))]

pub mod plane;
pub mod rarity;
pub mod report;
pub mod spectrum;
pub mod table;
pub mod training;
