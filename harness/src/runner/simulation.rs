//! kuttl's tests are written for real nodes, and on simulated ones every pod starts and every Job succeeds. So a pass
//! that may rest on that counts only if the user has named the cluster.

use super::{Outcome, Verdict};
use crate::expr::Scope;
use crate::failure::Failure;
use crate::scenario::{Arg, Scenario, Step};
use crate::steps::{MAIN, Stage};

pub fn discount(outcome: Outcome, scenario: &Scenario, stage: &Stage) -> Outcome {
    let is_in_doubt = outcome.verdict == Verdict::Passed
        && scenario.group.as_ref().is_some_and(|group| !group.is_bare)
        && stage.session(MAIN).is_ok_and(|session| session.has_simulated_pods())
        && scenario.all_steps().into_iter().any(may_see_containers);
    if !is_in_doubt {
        return outcome;
    }
    let failure = Failure::unchecked("its checks were met, but by simulated pods: no container ran")
        .hint("name a cluster with real nodes, as in `--on current`, or accept simulated ones with `--on local`");
    Outcome { verdict: Verdict::Unchecked, failure: Some(failure), ..outcome }
}

fn may_see_containers(step: &Step) -> bool {
    match (step.verb.name(), &step.given[0].arg) {
        ("assert", Arg::Manifests(manifests)) => {
            let mut objects = manifests.iter().filter_map(|it| it.sketch(&Scope::default())).flatten();
            objects.any(|object| ["status", "subsets", "endpoints"].iter().any(|key| object.get(key).is_some()))
        }
        (verb, _) => ["run", "verify"].contains(&verb),
    }
}
