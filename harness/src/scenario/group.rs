//! Scenarios that have a cluster and a set-up to themselves, as those of a kuttl suite do.

use super::Scenario;
use crate::cluster::local::{API_SERVER, CONTROLLER_MANAGER, SCHEDULER};
use crate::cluster::{Spec, Target};
use crate::source::Problem;

#[derive(Default)]
pub struct Group {
    /// Runs after the project's own.
    pub setup: Option<Scenario>,
    /// The cluster to take when none is named, or why one must be.
    pub usual_target: Option<Result<Target, Problem>>,
    /// `local` is to be etcd and the API server alone.
    pub is_bare: bool,
    /// To be loaded into kind's nodes.
    pub images: Vec<String>,
    /// The default for `--jobs`.
    pub jobs: Option<usize>,
    /// On a cluster that ends with the run, nothing is cleaned up.
    pub leaves_all: bool,
}

impl Group {
    /// A local cluster that `kubetrial.yaml` names stays as it is described there.
    pub fn adapt(&self, mut target: Target) -> Target {
        match &mut target.spec {
            Spec::Local(spec) if self.is_bare && target.name.split(':').next() == Some("local") => {
                (spec.nodes, spec.without) = (Some(0), vec![CONTROLLER_MANAGER.into(), SCHEDULER.into()]);
                // Nothing would make the account that a pod needs.
                spec.flags.insert(API_SERVER.into(), vec!["--disable-admission-plugins=ServiceAccount".into()]);
            }
            Spec::Kind(spec) => spec.load.extend(self.images.clone()),
            _ => {}
        }
        target
    }
}

/// The cluster that these scenarios ask for when none is named.
pub fn usual_target<'a>(scenarios: impl Iterator<Item = &'a Scenario> + Clone) -> Result<Option<Target>, Problem> {
    let mut asked = scenarios.map(|it| it.group.as_ref().and_then(|group| group.usual_target.clone()));
    let Some(target) = asked.clone().flatten().next().transpose()? else { return Ok(None) };
    if asked.all(|other| other.is_some_and(|other| other.is_ok_and(|other| other.name == target.name))) {
        return Ok(Some(target));
    }
    Err(Problem::new(format!("some of these tests ask for {}, and others do not", target.name))
        .hint("run them apart, or name one cluster for all with --on"))
}
