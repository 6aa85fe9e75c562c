//! Files become one model, with source positions. Talks to the file system, and to no cluster.

pub mod cluster_spec;
mod fields;
mod find;
mod load;
mod manifests;
mod project;
mod step;
mod step_reader;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use find::{Suite, load_suite};
pub use load::KEYS;
pub use manifests::Manifest;
pub use project::Project;
pub use step::{Arg, Sighting, Step};

use crate::expr::Template;
use crate::source::Source;
use crate::steps::grammar::Needs;

/// One run of a scenario file: a file with `each` gives several.
#[derive(Clone)]
pub struct Scenario {
    /// Its path under `scenarios/` without the extension, and its `each` values.
    pub name: String,
    pub title: Option<String>,
    pub tags: Vec<String>,
    /// In order: each may use those before it.
    pub vars: Vec<(String, Template)>,
    pub steps: Arc<[Step]>,
    pub finally: Arc<[Step]>,
    pub on_failure: Arc<[Step]>,
    pub timeout: Duration,
    pub namespace: Option<String>,
    pub kubernetes: Option<semver::VersionReq>,
    pub needs: Vec<String>,
    pub exclusive: bool,
    pub skip: Option<String>,
    /// Its own file, then those that it names.
    pub sources: Vec<Arc<Source>>,
    pub snapshots: PathBuf,
}

impl Scenario {
    /// Nested ones too.
    pub fn all_steps(&self) -> Vec<&Step> {
        self.steps.iter().chain(&*self.finally).chain(&*self.on_failure).flat_map(Step::and_nested).collect()
    }

    /// Whether the `--on` cluster must be started for it.
    pub fn uses_main(&self) -> bool {
        let asks_about_it = self.kubernetes.is_some()
            || self.needs.iter().any(|need| need != "kind")
            || self.vars.iter().any(|(_, template)| template.uses("cluster"));
        asks_about_it || self.all_steps().iter().any(|step| step.is_on_main() || step.uses("cluster"))
    }

    pub fn needs_on_main(&self, what: Needs) -> bool {
        self.all_steps().iter().any(|step| step.is_on_main() && step.verb.needs == what)
    }

    /// A name that says whose it is, and leaves room for a suffix.
    pub fn fresh_namespace(&self) -> String {
        let file = self.name.split('[').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let slug: String = file
            .chars()
            .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' })
            .take(20)
            .collect();
        ["kt", slug.trim_matches('-'), &crate::random_suffix()].join("-").replace("--", "-")
    }
}
