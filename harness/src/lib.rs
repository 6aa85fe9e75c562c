//! Kubernetes scenario tests against a real control plane.
//!
//! A `#[tokio::test]` gets a [`kube::Client`] and a namespace of its own from a [`Sandbox`].
//!
//! To run the YAML scenarios in a crate's `scenarios/` folder with `cargo test`, add a test target with
//! `harness = false` whose whole source is:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     kubetrial::test_main("scenarios")
//! }
//! ```

mod api;
mod cache;
mod cli;
mod cluster;
mod compare;
mod course;
mod exit;
mod expr;
mod failure;
#[cfg(test)]
mod fuzz;
mod json;
mod judge;
mod kuttl;
mod library;
mod libtest;
mod process;
#[cfg(test)]
mod properties;
mod report;
mod runner;
mod scenario;
mod secrets;
mod session;
mod snapshot;
mod source;
mod steps;
mod text;

#[doc(hidden)]
pub use cli::main as cli_main;
pub use library::{Error, Sandbox};
pub use libtest::test_main;

/// With a digit and a vowel, so that no snapshot takes it for a name that Kubernetes generated.
fn random_suffix() -> String {
    let random: String = std::iter::repeat_with(|| fastrand::digit(36)).take(6).collect();
    format!("{random}e1")
}
