//! Files become one model, with source positions. Talks to the file system, and to no cluster.

pub mod cluster_spec;
pub mod fields;
mod find;
pub mod group;
pub mod load;
mod manifests;
mod mentions;
mod project;
mod selection;
mod shard;
mod step;
pub mod step_reader;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use find::{Suite, is_yaml, load_suite, name_of};
pub use load::KEYS;
pub use manifests::Manifest;
pub use project::{FILE_NAME as PROJECT_FILE, KEYS as PROJECT_KEYS, Project};
pub use selection::Selection;
pub use shard::{Part, Shard};
pub use step::{Arg, Given, Sighting, Step};

use crate::course::exercise::Exercise;
use crate::course::lesson::Lesson;
use crate::expr::{Scope, Template};
use crate::source::{Problem, Source};
use crate::steps::grammar::Needs;

#[derive(Clone, Default)]
pub enum Body {
    #[default]
    Steps,
    /// The scenario's `steps` are its `setup`.
    Exercise(Arc<Exercise>),
    Lesson(Arc<Lesson>),
    /// A kuttl test that does not load. As in kuttl, the others still run.
    Broken(Problem),
}

/// One run of a scenario file: a file with `each` gives several.
#[derive(Clone, Default)]
pub struct Scenario {
    /// Its path under `scenarios/` without the extension, and its `each` values.
    pub name: String,
    pub title: Option<String>,
    pub tags: Vec<String>,
    /// The names of the upstream conformance behaviours that it checks.
    pub upstream: Vec<String>,
    /// In order: each may use those before it.
    pub vars: Vec<(String, Template)>,
    pub body: Body,
    pub steps: Arc<[Step]>,
    pub finally: Arc<[Step]>,
    pub on_failure: Arc<[Step]>,
    /// The `on-failure` of `kubetrial.yaml`.
    pub on_any_failure: Arc<[Step]>,
    pub timeout: Duration,
    pub namespace: Option<String>,
    pub kubernetes: Option<semver::VersionReq>,
    pub needs: Vec<String>,
    pub exclusive: bool,
    pub skip: Option<String>,
    /// Its own file, then those that it names.
    pub sources: Vec<Arc<Source>>,
    pub snapshots: PathBuf,
    pub group: Option<Arc<group::Group>>,
}

impl Scenario {
    /// For what is not read from a scenario file.
    pub fn blank(name: String, sources: Vec<Arc<Source>>, timeout: Duration) -> Self {
        // It takes no snapshots, and its own path is one that no scenario's snapshots have.
        Self { name, snapshots: sources[0].path.clone(), sources, timeout, ..Self::default() }
    }

    /// Nested ones too.
    pub fn all_steps(&self) -> Vec<&Step> {
        let own = self.steps.iter().chain(&*self.finally).chain(&*self.on_failure);
        own.chain(self.exercise().into_iter().flat_map(Exercise::steps)).flat_map(Step::and_nested).collect()
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.body, Body::Lesson(_))
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        if let Body::Exercise(exercise) = &self.body { Some(exercise) } else { None }
    }

    /// Whether the `--on` cluster must be started for it.
    pub fn uses_main(&self) -> bool {
        let asks_about_it = self.kubernetes.is_some()
            || !matches!(self.body, Body::Steps | Body::Broken(_))
            || self.needs.iter().any(|need| need != "kind")
            || self.vars.iter().any(|(_, template)| template.uses("cluster"));
        asks_about_it || self.all_steps().iter().any(|step| step.is_on_main() || step.uses("cluster"))
    }

    pub fn needs_on_main(&self, what: Needs) -> bool {
        self.all_steps().iter().any(|step| step.is_on_main() && step.verb.needs == what)
    }

    /// `scope` with as many of its `vars` as can be told before it runs.
    pub fn sketch_vars(&self, mut scope: Scope) -> Scope {
        self.vars.iter().for_each(|(name, template)| scope.set(name, template.sketch(&scope)));
        scope
    }

    fn sketch_objects(&self) -> Vec<serde_json::Value> {
        let scope = self.sketch_vars(Scope::default());
        let of_step = |step: &Step| match &step.given[0].arg {
            Arg::Manifests(manifests) => manifests.iter().filter_map(|it| it.sketch(&scope)).flatten().collect(),
            _ => Vec::new(),
        };
        self.all_steps().into_iter().flat_map(of_step).collect()
    }

    /// A name that says whose it is, and leaves room for a suffix.
    pub fn fresh_namespace(&self) -> String {
        self.namespace_ending_in(&crate::random_suffix())
    }

    pub fn namespace_ending_in(&self, suffix: &str) -> String {
        let file = self.name.split('[').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let slug: String = file
            .chars()
            .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' })
            .take(20)
            .collect();
        ["kt", slug.trim_matches('-'), suffix].join("-").replace("--", "-")
    }
}
