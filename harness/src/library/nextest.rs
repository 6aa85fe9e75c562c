//! Scenarios under cargo-nextest, which starts a process for each test and knows no skip after its listing.

use std::path::Path;

use super::Environment;
use super::link::Link;
use super::protocol::Ask;
use crate::cluster::binaries::Wanted;
use crate::cluster::{Host, Spec, Target};
use crate::failure::{Failure, Result};
use crate::report::Results;
use crate::scenario::Scenario;
use crate::steps::grammar::Needs;

pub fn run_id() -> Option<String> {
    std::env::var("NEXTEST_RUN_ID").ok()
}

pub fn is_running() -> bool {
    std::env::var_os("NEXTEST").is_some()
}

/// Has the run's keeper play the test of this name. It loads the files once, where each process would load them all.
pub fn play(path: &Path, test: &str) -> Result<Results> {
    let (project, plan) = Environment::read().project(path)?;
    let on = |target: &Target| match plan.targets.len() {
        1 => Some(test),
        _ => test.strip_suffix(&format!("@{}", target.name)),
    };
    let (name, target) = (plan.targets.iter().find_map(|target| Some((on(target)?, target))))
        .ok_or_else(|| Failure::invalid(format!("`{test}` is on none of the clusters")))?;
    Link::open(path, &project, &target.name)?.ask(&Ask::Play { path: path.to_owned(), name: name.to_owned() })
}

/// Whether it is known, with no cluster, that the scenario would be skipped.
pub fn is_sure_to_skip(scenario: &Scenario, target: &Target, host: &Host, has_engine: bool) -> bool {
    let needs = |name: &str| scenario.needs.iter().any(|need| need == name);
    let excludes = |wanted: Wanted| {
        let admits = |versions: &semver::VersionReq| {
            let mut patches = wanted.patch.map_or(0..=99, |patch| patch..=patch);
            patches.any(|patch| versions.matches(&semver::Version::new(1, wanted.minor, patch)))
        };
        !scenario.kubernetes.as_ref().is_none_or(admits)
    };
    let is_unmet = match &target.spec {
        Spec::Local(local) => {
            let usual = host.binaries.folder.is_none().then(Wanted::default);
            let wants_containers = needs("containers") || scenario.needs_on_main(Needs::Containers);
            wants_containers || needs("on-kind") || local.version.or(usual).is_some_and(excludes)
        }
        Spec::Kind(_) => false,
        Spec::Existing(_) => {
            let wants_ours = needs("own-cluster") || needs("on-kind") || scenario.needs_on_main(Needs::OwnCluster);
            wants_ours || scenario.is_lesson()
        }
    };
    is_unmet || needs("kind") && !has_engine
}
