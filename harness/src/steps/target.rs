//! A target as kubectl spells it (`deploy/web`, `pods`), and the options that narrow it.

use std::sync::Arc;

use serde_json::Value;

use super::grammar::{Key, Shape};
use super::{Act, Seen};
use crate::api::{Api, Request, Resource, Response, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::path::Path;
use crate::judge::{misspelling, ready};
use crate::scenario::Step;
use crate::source::Problem;

pub const fn key(verb: &'static str, help: &'static str) -> Key {
    Key::new(verb, Shape::Custom(check), help)
}

fn check(value: &Value) -> Result<(), String> {
    if value.is_object()
        || crate::source::manifest::is_manifest_name(value.text().as_ref()) && !value.text().contains('/')
    {
        return Err("expected a target such as `deploy/web`; it is `assert` that waits for partial objects".into());
    }
    misspelling::require_expanded(split(value.text())?.1)
}

/// The resource, and the name or nothing.
pub fn split(target: &str) -> Result<(&str, &str), String> {
    let (resource, name) = target.split_once('/').unwrap_or((target, ""));
    let is_word = !resource.is_empty() && resource.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c));
    if !is_word || target.ends_with('/') || name.contains(['/', ' ', ',']) || [".", ".."].contains(&name) {
        return Err(format!("expected RESOURCE or RESOURCE/NAME, such as `pods` or `deploy/web`, found `{target}`"));
    }
    Ok((resource, name))
}

pub fn vet(step: &Step) -> Result<(), Problem> {
    step.exclude("namespace", &["all-namespaces"])?;
    let has_name = step
        .subject_as_written()
        .is_some_and(|target| target.split("${{").next().is_some_and(|start| start.contains('/')));
    match ["selector", "field-selector", "all-namespaces", "limit"].into_iter().find_map(|key| step.find(key)) {
        Some(given) if has_name => {
            Err(given.span.problem(format!("`{}` goes with a resource, not with a name", given.key.name)))
        }
        _ => Ok(()),
    }
}

pub struct Selection<'a> {
    act: &'a Act<'a>,
    pub resource: Arc<Resource>,
    /// Of the object if it is named, otherwise of the collection.
    pub route: Route,
}

impl<'a> Selection<'a> {
    pub async fn of(act: &'a Act<'a>) -> Result<Self> {
        let (word, name) = split(act.subject().text()).map_err(Failure::invalid)?;
        let resource = act.session().resource(word).await?;
        if let Some(key) =
            ["namespace", "all-namespaces"].into_iter().find(|key| !resource.namespaced && act.is_set(key))
        {
            return Err(Failure::invalid(format!("{} have no namespace", resource.plural)).at(key));
        }
        let route =
            resource.route(&if act.is_set("all-namespaces") { String::new() } else { act.namespace() }).named(name);
        act.session().require_namespace(&route.namespace).await?;
        Ok(Self { act, resource, route })
    }

    pub fn is_named(&self) -> bool {
        !self.route.name.is_empty()
    }

    /// The list that holds the selected objects, before `where` and `limit`.
    pub fn list(&self) -> Request {
        let name = self.is_named().then(|| self.route.name_selector());
        let fields: Vec<String> = name.into_iter().chain(self.act.text("field-selector")).collect();
        Request::get(&self.route.clone().named(""))
            .maybe_query("labelSelector", self.act.text("selector").as_deref())
            .maybe_query("fieldSelector", (!fields.is_empty()).then(|| fields.join(",")).as_deref())
    }

    /// Applies `where` and `limit`. An object that lacks a field which `where` reads is not selected.
    pub fn narrow<'o>(&self, objects: impl IntoIterator<Item = &'o Value>) -> Result<Vec<Value>> {
        let mut selected = Vec::new();
        for object in objects.into_iter().filter(|object| !self.act.session().site.is_sentinel(object)) {
            let passes = |expr: &crate::expr::Expr| match expr.is_true(&self.act.scope.with("object", object.clone())) {
                Err(error) if error.not_there => Ok(false),
                other => other.map_err(|error| Failure::from(error).at("where")),
            };
            if self
                .act
                .step
                .expressions("where")
                .iter()
                .map(passes)
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .all(|passed| passed)
            {
                selected.push(object.clone());
            }
        }
        selected.truncate(self.act.count("limit").unwrap_or(usize::MAX));
        Ok(selected)
    }

    pub fn where_fields(&self) -> Vec<(&'static str, Path)> {
        self.act
            .step
            .expressions("where")
            .iter()
            .flat_map(|expr| expr.object_fields())
            .map(|path| ("where", path))
            .collect()
    }

    pub async fn require_fields(&self, fields: &[(&'static str, Path)]) -> Result<()> {
        self.act.session().api.require_fields(&self.route.api_version, &self.resource.kind, fields).await
    }

    /// Narrows the answer to a read of [`Selection::list`].
    pub async fn narrow_answer(&self, body: Value) -> Result<Vec<Value>> {
        let listed = Api::items(body);
        self.require_fields(&super::verdict::unconfirmed(self.where_fields(), &listed)).await?;
        self.narrow(&listed)
    }

    /// The selected objects, read as the run's own user.
    pub async fn objects(&self) -> Result<Vec<Value>> {
        let response = self.act.session().send(self.list()).await?;
        if response.code == 400 {
            return Err(Failure::invalid(format!("the server cannot select so: {}", response.message())));
        }
        self.narrow_answer(response.into_body()?).await
    }

    /// Sends `request(route)` for each selected object. One that is named needs no read first, and the server can
    /// then say that it is missing.
    pub async fn send_to_each<F: Future<Output = Result<Response>>>(&self, send: impl Fn(Route) -> F) -> Result<Seen> {
        let routes = match self.is_named() && self.act.step.find("where").is_none() {
            true => vec![self.route.clone()],
            false => self.objects().await?.iter().map(|object| self.resource.route_of(object)).collect(),
        };
        let forgives = self.act.is_set("ignore-not-found");
        if routes.is_empty() && !forgives {
            return Err(self.nothing_selected());
        }
        let mut responses = Vec::new();
        for route in routes {
            let response = send(route).await?;
            if !(forgives && response.code == 404) {
                let goes_on = self.act.goes_on_after(&response);
                responses.push(response);
                if !goes_on {
                    break;
                }
            }
        }
        Ok(responses.into())
    }

    pub fn nothing_selected(&self) -> Failure {
        Failure::mismatch(format!("nothing is selected among {}", self.route.label()))
    }

    /// The one that the step names, or nothing.
    pub fn subresource(&self) -> Result<String> {
        let Some(name) = self.act.text("subresource") else { return Ok(String::new()) };
        self.resource.require_subresource(&name).map(|()| name).map_err(|failure| failure.at("subresource"))
    }

    pub async fn one(&self) -> Result<Value> {
        match &self.objects().await?[..] {
            [] => Err(self.nothing_selected()),
            [one] => Ok(one.clone()),
            several => {
                Err(Failure::mismatch(format!("{} objects are selected, and this step takes one", several.len()))
                    .hint("add `limit: 1`"))
            }
        }
    }

    /// The one pod that is meant. For a workload, a Job or a Service it is the first of its pods, ready ones first.
    pub async fn pod(&self) -> Result<Value> {
        let object = self.one().await?;
        if object["kind"] == "Pod" {
            return Ok(object);
        }
        let pods = self.act.session().api.selected_by(&object, Route::new("v1", "pods")).await?;
        let first = pods.into_iter().min_by_key(|pod| ready::not_ready(pod).is_some());
        first.ok_or_else(|| Failure::mismatch(format!("{} has no pods", object.label())))
    }
}

/// The container that the step names, or the one that kubectl would take.
pub fn container(act: &Act, pod: &Value) -> String {
    let preferred = pod["metadata"]["annotations"]["kubectl.kubernetes.io/default-container"].as_str();
    act.text("container").unwrap_or_else(|| preferred.unwrap_or(pod["spec"]["containers"][0]["name"].text()).to_owned())
}
