//! kuttl's tests cannot name an object after their namespace, so they give each a name that no other test uses.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use crate::expr::Scope;
use crate::json::Json;
use crate::scenario::{Arg, Scenario, Step};

/// The namespaces and cluster-wide RBAC objects that one scenario of a group makes, and no other mentions.
#[derive(Default)]
pub struct Claims(BTreeSet<String>);

impl Claims {
    pub fn among(scenarios: &[Arc<Scenario>]) -> Self {
        let (mut made, mut mentions) = (BTreeSet::new(), BTreeMap::<String, usize>::new());
        for scenario in scenarios.iter().filter(|scenario| scenario.group.is_some()) {
            let steps = scenario.all_steps();
            let applied = steps.iter().filter(|step| step.find("apply").is_some()).flat_map(|step| objects(step));
            made.extend(applied.filter(|object| object.namespace().is_empty()).filter_map(|object| claim(&object)));
            let named: BTreeSet<String> = steps.into_iter().flat_map(objects).filter_map(|it| claim(&it)).collect();
            named.into_iter().for_each(|name| *mentions.entry(name).or_default() += 1);
        }
        let is_built_in =
            |name: &str| name == "Namespace/default" || name.contains("/kube-") || name.contains("/system:");
        Self(made.into_iter().filter(|name| mentions[name] == 1 && !is_built_in(name)).collect())
    }

    pub fn cover(&self, object: &Value) -> bool {
        claim(object).is_some_and(|name| self.0.contains(&name))
    }
}

fn objects(step: &Step) -> Vec<Value> {
    let Arg::Manifests(manifests) = &step.given[0].arg else { return Vec::new() };
    let mut objects: Vec<Value> = manifests.iter().filter_map(|it| it.sketch(&Scope::default())).flatten().collect();
    if let Some(namespace) = step.fixed("namespace") {
        objects.iter_mut().for_each(|object| object["metadata"]["namespace"] = namespace.clone());
    }
    objects
}

fn claim(object: &Value) -> Option<String> {
    match (object["kind"].text(), object.namespace()) {
        (kind @ ("Namespace" | "ClusterRole" | "ClusterRoleBinding"), _) => Some(format!("{kind}/{}", object.name())),
        (_, "") => None,
        (_, namespace) => Some(format!("Namespace/{namespace}")),
    }
}
