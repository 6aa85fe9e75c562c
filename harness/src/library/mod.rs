//! A cluster for Rust tests. Each test has a runtime of its own, and under nextest a process of its own, so the
//! cluster belongs to none of them: a second process, the keeper, holds it and outlasts them just long enough to
//! clean up. Tests talk to the keeper over a socket in a private folder.

mod environment;
mod guest;
mod installs;
mod keeper;
mod link;
pub mod nextest;
mod protocol;
mod sandbox;

pub use environment::Environment;
pub use sandbox::{Error, Sandbox};
