//! kuttl's suites and tests become scenarios. Talks to the file system, and to no cluster.

mod checks;
mod commands;
mod deletions;
mod draft;
mod finder;
mod keys;
mod layout;
mod selector;
mod step_files;
mod suite;
mod template;
mod test;
#[cfg(test)]
mod tests;

pub use finder::{Finder, named_suite};

pub const FILE_NAME: &str = "kuttl-test.yaml";

/// Stands for a test's namespace while its templates are expanded, since it has none until it runs.
const NAMESPACE: &str = "namespace-of-this-test";

/// What kuttl would pass over in silence.
type Warnings = Vec<crate::source::Problem>;
