//! Whether a scenario must run alone, told from its steps before it runs.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::claims::Claims;
use super::target;
use crate::api::{Discovery, Resource, Route};
use crate::expr::Scope;
use crate::json::Json;
use crate::judge::privacy::Privacy;
use crate::scenario::{Arg, Body, Scenario, Step};

/// Stands for the scenario's own namespace.
pub const OWN: &str = "own-namespace-of-the-scenario";

pub fn must_run_alone(scenario: &Scenario, discovery: &Discovery, claims: &Claims) -> bool {
    // A step on a cluster of the scenario's own disturbs nobody.
    let disturbs = |sketch: Sketch| {
        sketch.step.is_on_main() && (sketch.step.verb.disturbs)(&Sketch { claims: Some(claims), ..sketch })
    };
    scenario.exclusive || scenario.namespace.is_some() || Sketch::all(scenario, discovery).into_iter().any(disturbs)
}

/// Whether it may be stopped at a write, and started again. What a script does outside the cluster cannot be undone.
pub fn can_be_confined(scenario: &Scenario) -> bool {
    let is_script = |step: &&Step| ["script", "run"].contains(&step.verb.name());
    matches!(scenario.body, Body::Steps) && scenario.group.is_none() && !scenario.all_steps().iter().any(is_script)
}

/// A step with as much worked out as can be.
pub struct Sketch<'a> {
    pub step: &'a Step,
    scope: Arc<Scope>,
    pub discovery: &'a Discovery,
    claims: Option<&'a Claims>,
    /// Each write is looked at again as it is sent, so a doubt is no reason to run alone.
    is_confined: bool,
    has_kubectl: bool,
}

/// The resource, the name if there is one, and all that the step says of the object.
pub type Subject = (Arc<Resource>, String, String);

impl<'a> Sketch<'a> {
    pub fn all(scenario: &'a Scenario, discovery: &'a Discovery) -> Vec<Self> {
        let scope = Arc::new(scenario.sketch_vars(Scope::default().with("namespace", json!(OWN))));
        let (steps, is_confined) = (scenario.all_steps(), can_be_confined(scenario));
        let has_kubectl = steps.iter().any(|step| step.find("kubectl").is_some());
        steps
            .into_iter()
            .map(|step| Self { step, scope: scope.clone(), discovery, claims: None, is_confined, has_kubectl })
            .collect()
    }

    /// The step's target or objects, if they can be told.
    pub fn subjects(&self) -> Option<Vec<Subject>> {
        let Arg::Manifests(manifests) = &self.step.given[0].arg else {
            return self.target().map(|(resource, name)| vec![(resource, name, String::new())]);
        };
        let objects = manifests.iter().map(|it| it.sketch(&self.scope)).collect::<Option<Vec<_>>>()?.concat();
        let subject = |object: &Value| {
            let resource = self.discovery.of_kind(object["apiVersion"].text(), object["kind"].text())?;
            Some((resource, object.name().to_owned(), object.to_string()))
        };
        objects.iter().map(subject).collect()
    }

    pub fn value(&self, key: &str) -> Value {
        self.step.template(key).map(|template| template.sketch(&self.scope)).unwrap_or_default()
    }

    pub fn subject(&self) -> Value {
        self.value(self.step.verb.name())
    }

    pub fn privacy(&self) -> Privacy<'_> {
        Privacy { own: OWN, discovery: self.discovery }
    }

    fn is_set(&self, key: &str) -> bool {
        ![Value::Null, Value::Bool(false)].contains(&self.value(key))
    }

    fn target(&self) -> Option<(Arc<Resource>, String)> {
        let subject = self.subject();
        let (word, name) = subject.text().split_once('/').unwrap_or((subject.text(), ""));
        Some((self.discovery.named(target::split(word).ok()?.0)?, name.to_owned()))
    }

    /// Whether a selector leaves only what is the scenario's own.
    fn is_narrowed(&self) -> bool {
        ["selector", "field-selector"].iter().any(|key| selects_own(self.value(key).text()))
    }

    /// Lists that other scenarios add to.
    pub fn reads_widely(&self) -> bool {
        let is_shared = self.target().is_some_and(|(resource, name)| name.is_empty() && is_shared_list(&resource));
        (is_shared || self.is_set("all-namespaces")) && !self.is_narrowed()
    }

    pub fn writes_target_widely(&self) -> bool {
        let namespace = self.value("namespace");
        let is_wide = match self.target() {
            _ if self.is_set("all-namespaces") => true,
            None => !self.is_confined,
            Some(_) if self.is_confined && self.is_narrowed() && namespace.is_null() => false,
            Some((resource, name)) => {
                let ends_a_resource = resource.kind == "CustomResourceDefinition" && self.step.verb.name() == "delete";
                ends_a_resource || self.is_outside(&resource.route(namespace.as_str().unwrap_or(OWN)).named(&name))
            }
        };
        is_wide
            || ["merge", "strategic", "json"].iter().any(|key| self.privacy().takes_what_is_scarce(&self.value(key)))
    }

    pub fn writes_objects_widely(&self) -> bool {
        let Arg::Manifests(manifests) = &self.step.given[0].arg else { return true };
        let is_wide = |object: &Value| self.is_wide(object, self.value("namespace").as_str());
        let any_is_wide = |objects: Vec<Value>| objects.iter().any(is_wide);
        self.value("dry-run") != true
            && manifests.iter().any(|it| it.sketch(&self.scope).map_or(!self.is_confined, any_is_wide))
    }

    pub fn writes_file_widely(&self, name: &str) -> bool {
        let folder: &Path = self.step.span.source.folder();
        crate::source::manifest::read(folder, name)
            .ok()
            .is_none_or(|nodes| nodes.iter().any(|node| self.is_wide(&node.to_json(), None)))
    }

    pub fn is_wide(&self, object: &Value, namespace: Option<&str>) -> bool {
        let namespace = object["metadata"]["namespace"].as_str().or(namespace).unwrap_or(OWN);
        let name = object["metadata"]["generateName"].as_str().unwrap_or(object.name());
        let Some(resource) = self.discovery.of_kind(object["apiVersion"].text(), object["kind"].text()) else {
            return !self.is_confined;
        };
        let route = resource.route(namespace).named(name);
        match resource.kind.as_str() {
            _ if self.claims.is_some_and(|it| it.cover(object))
                && (resource.namespaced || object.namespace().is_empty()) =>
            {
                self.privacy().takes_what_is_scarce(object)
            }
            _ if self.is_outside(&route) => true,
            _ if resource.namespaced => self.privacy().takes_what_is_scarce(object),
            // kubectl could take a short name for that of another scenario's CRD.
            "CustomResourceDefinition" if self.has_kubectl || self.step.verb.name() == "delete" => true,
            _ => {
                let privacy = self.privacy();
                !(privacy.is_inside(&route) || privacy.is_private(&route, object) || is_unknown(&object.to_string()))
            }
        }
    }

    pub fn is_outside(&self, route: &Route) -> bool {
        let may_be_own = match route.namespace.as_str() {
            "" if route.resource == "nodes" => false,
            "" => route.name.contains(OWN) || is_unknown(&route.name),
            namespace => is_unknown(namespace),
        };
        !(self.privacy().is_inside(route) || self.is_confined && may_be_own)
    }

    pub fn is_confined(&self) -> bool {
        self.is_confined
    }
}

/// Scenarios that share the cluster make cluster-wide objects of their own, though never nodes.
pub fn is_shared_list(resource: &Resource) -> bool {
    !resource.namespaced && resource.plural != "nodes"
}

/// Of a selector, or of a URL with one.
pub fn selects_own(text: &str) -> bool {
    text.contains(OWN) && !text.contains('!') && !text.contains("notin")
}

pub fn is_unknown(text: &str) -> bool {
    text.contains("${{")
}
