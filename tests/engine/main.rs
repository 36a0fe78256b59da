//! The crate as its users see it. These are one program, so that what they share is compiled once.

mod accounts;
mod awkward;
mod common;
mod contract;
mod defaults;
mod evaluation;
mod saving;
mod scenes;
mod sklearn;
mod tables;
