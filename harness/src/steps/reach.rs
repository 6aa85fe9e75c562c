//! Whether a scenario must run alone, told from its steps before it runs. What cannot be told counts as yes.

use std::path::Path;

use serde_json::{Value, json};

use super::target;
use crate::api::{Discovery, Resource, Route};
use crate::expr::Scope;
use crate::json::{Json, walk};
use crate::judge::quantity;
use crate::scenario::{Arg, Scenario, Step};

/// Stands for the scenario's own namespace.
pub const OWN: &str = "own-namespace-of-the-scenario";
/// Pods that ask for this much could keep other scenarios' pods from fitting.
const LARGE_REQUESTS: [(&str, f64); 2] = [("cpu", 1.0), ("memory", 2e9)];

pub fn must_run_alone(scenario: &Scenario, discovery: &Discovery) -> bool {
    let scope = scenario.sketch_vars(Scope::default().with("namespace", json!(OWN)));
    // A step on a cluster of the scenario's own disturbs nobody.
    let disturbs = |step: &Step| step.is_on_main() && (step.verb.disturbs)(&Sketch { step, scope: &scope, discovery });
    scenario.exclusive || scenario.namespace.is_some() || scenario.all_steps().into_iter().any(disturbs)
}

/// A step with as much worked out as can be.
pub struct Sketch<'a> {
    pub step: &'a Step,
    scope: &'a Scope,
    pub discovery: &'a Discovery,
}

impl Sketch<'_> {
    pub fn value(&self, key: &str) -> Value {
        self.step.template(key).map(|template| template.sketch(self.scope)).unwrap_or_default()
    }

    pub fn subject(&self) -> Value {
        self.value(self.step.verb.name())
    }

    fn is_set(&self, key: &str) -> bool {
        ![Value::Null, Value::Bool(false)].contains(&self.value(key))
    }

    fn target(&self) -> Option<(std::sync::Arc<Resource>, String)> {
        let subject = self.subject();
        let (word, name) = subject.text().split_once('/').unwrap_or((subject.text(), ""));
        Some((self.discovery.named(target::split(word).ok()?.0)?, name.to_owned()))
    }

    /// Lists that other scenarios add to.
    pub fn reads_widely(&self) -> bool {
        self.is_set("all-namespaces")
            || self.target().is_some_and(|(resource, name)| name.is_empty() && is_shared_list(&resource.plural))
    }

    pub fn writes_target_widely(&self) -> bool {
        let namespace = self.value("namespace");
        let is_wide = |(resource, name): (std::sync::Arc<Resource>, String)| {
            is_outside(&resource.route(namespace.as_str().unwrap_or(OWN)).named(&name))
        };
        let patches = ["merge", "strategic", "json"].map(|key| self.value(key));
        self.is_set("all-namespaces") || self.target().is_none_or(is_wide) || patches.iter().any(takes_what_is_scarce)
    }

    pub fn writes_objects_widely(&self) -> bool {
        let Arg::Manifests(manifests) = &self.step.given[0].arg else { return true };
        let is_wide = |object: &Value| self.is_wide(object, self.value("namespace").as_str());
        self.value("dry-run") != true
            && manifests.iter().any(|it| it.sketch(self.scope).is_none_or(|objects| objects.iter().any(is_wide)))
    }

    pub fn writes_file_widely(&self, name: &str) -> bool {
        let folder: &Path = self.step.span.source.folder();
        crate::source::manifest::read(folder, name)
            .ok()
            .is_none_or(|nodes| nodes.iter().any(|node| self.is_wide(&node.to_json(), None)))
    }

    pub fn is_wide(&self, object: &Value, namespace: Option<&str>) -> bool {
        let namespace = object["metadata"]["namespace"].as_str().or(namespace).unwrap_or(OWN);
        let resource = self.discovery.of_kind(object["apiVersion"].text(), object["kind"].text());
        resource.is_none_or(|resource| is_outside(&resource.route(namespace).named(object.name())))
            || takes_what_is_scarce(object)
    }
}

pub fn is_shared_list(resource: &str) -> bool {
    ["namespaces", "persistentvolumes", "ipaddresses"].contains(&resource)
}

/// Namespaces whose names start with the scenario's own are its own too.
pub fn is_outside(route: &Route) -> bool {
    let namespace = if route.resource == "namespaces" { &route.name } else { &route.namespace };
    !namespace.starts_with(OWN) && !route.is_review()
}

/// Fixed ports and addresses, much of a node, or the right to push other pods out.
pub fn takes_what_is_scarce(object: &Value) -> bool {
    let mut found = false;
    walk(object, &mut |inner| {
        let is_large = |(name, limit): &(&str, f64)| {
            ["requests", "limits"].iter().any(|kind| {
                inner["resources"][kind]
                    .get(name)
                    .is_some_and(|it| quantity::as_f64(it).is_none_or(|amount| amount >= *limit))
            })
        };
        found |= ["hostPort", "nodePort", "priorityClassName", "namespaceSelector"]
            .iter()
            .any(|key| inner.get(key).is_some() && object["kind"] != "NetworkPolicy")
            || inner["hostNetwork"] == true
            || inner["clusterIP"].text().contains('.')
            || LARGE_REQUESTS.iter().any(is_large);
    });
    found
}
