//! How much of a fresh cluster and a fresh namespace a scenario can do without, so that it need not wait for them.
//! What cannot be told counts as needed.

use super::reach::Sketch;
use crate::api::Discovery;
use crate::scenario::{Body, Scenario};

/// Those whose every request is about the objects that the step names.
const PLAIN_VERBS: [&str; 12] =
    ["apply", "create", "replace", "edit", "patch", "scale", "delete", "evict", "get", "expect", "assert", "watch"];
/// No controller acts on these because of what a namespace is given, nor makes pods for them.
const PASSIVE: [&str; 6] = ["configmaps", "secrets", "leases", "ingresses", "networkpolicies", "podtemplates"];
const ABOUT_RIGHTS: [&str; 4] =
    ["rbac.authorization.k8s.io", "authorization.k8s.io", "authentication.k8s.io", "scheduling.k8s.io"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    /// A namespace with nothing in it, and controllers that may still be starting.
    Bare,
    /// Its ServiceAccount and its CA bundle, and nodes that take pods.
    Furnished,
    /// The default roles and priority classes too.
    Everything,
}

pub fn of(scenario: &Scenario, discovery: &Discovery) -> Demand {
    match scenario.body {
        Body::Steps => Sketch::all(scenario, discovery).iter().map(of_step).max().unwrap_or(Demand::Bare),
        _ => Demand::Everything,
    }
}

fn of_step(sketch: &Sketch) -> Demand {
    let step = sketch.step;
    let is_plain =
        PLAIN_VERBS.contains(&step.verb.name()) && ["as", "as-group"].iter().all(|it| step.find(it).is_none());
    let subjects = match step.verb.name() {
        "use" | "sleep" | "together" | "verify" => Some(Vec::new()),
        _ => sketch.subjects().filter(|_| is_plain),
    };
    let of_subject = |(resource, name, text): &super::reach::Subject| {
        let is_furniture = name.is_empty() || name == "kube-root-ca.crt" || text.contains("service-account");
        match resource.group.as_str() {
            group if ABOUT_RIGHTS.contains(&group) => Demand::Everything,
            _ if PASSIVE.contains(&resource.plural.as_str()) && !is_furniture && !super::reach::is_unknown(name) => {
                Demand::Bare
            }
            _ => Demand::Furnished,
        }
    };
    // That nothing happens for a while proves nothing of controllers that have yet to start.
    let lets_time_pass = ["sleep", "watch", "holds"].iter().any(|key| step.find(key).is_some());
    let least = if lets_time_pass { Demand::Furnished } else { Demand::Bare };
    subjects.map_or(Demand::Everything, |subjects| subjects.iter().map(of_subject).fold(least, Demand::max))
}
