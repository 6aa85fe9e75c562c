//! `assert`: waits until the cluster has an object that contains each partial object.

use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use crate::api::{Api, Request, Resource, Route, Watch};
use crate::failure::{Cause, Failure, Result};
use crate::json::{Json, quoted};
use crate::judge::matching::{Pattern, missing_from};
use crate::judge::path::{Path, Segment};
use crate::judge::{misspelling, outdated};
use crate::scenario::{Arg, Manifest};
use crate::source::{self, Dialect, Excerpt, Node};
use crate::steps::grammar::{Key, Pace, Shape, Verb};
use crate::steps::options::{NAMESPACE, RESULT, TEMPLATE};
use crate::steps::reach::{self, Sketch};
use crate::steps::{Act, Seen, objects, verdict};

const OWN: &[Key] = &[
    Key::new("absent", Shape::Flag, "That no object contains it"),
    Key::new("validate", Shape::Flag, "With false, an outdated status counts, and an unknown field is no error"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, TEMPLATE, NAMESPACE, std::slice::from_ref(&RESULT[1])],
    pace: Pace::Watching,
    disturbs,
    only_reads: |_| true,
    ..Verb::new(objects::key("assert", "Wait until an object contains each of these partial ones"), |act| {
        Box::pin(assert(act))
    })
};

fn disturbs(sketch: &Sketch) -> bool {
    let Arg::Manifests(manifests) = &sketch.step.given[0].arg else { return true };
    let is_shared = |object: Value| {
        let resource = sketch.discovery.of_kind(object["apiVersion"].text(), object["kind"].text());
        object.name().is_empty() && resource.is_some_and(|resource| reach::is_shared_list(&resource))
    };
    manifests.iter().filter_map(|it| Manifest::sketch(it, &Default::default())).flatten().any(is_shared)
}

async fn assert(act: &Act<'_>) -> Result<Seen> {
    let Arg::Manifests(manifests) = &act.step.given[0].arg else { return Ok(Seen::default()) };
    let mut found = Vec::new();
    for expected in objects::render(act, manifests)? {
        let resource = act.session().api.resource_of(&expected).await?;
        let namespace = if expected.namespace().is_empty() { act.namespace() } else { expected.namespace().into() };
        let route = resource.route(&namespace).named(expected.name());
        if is_strict(act) {
            act.session().require_namespace(&route.namespace).await?;
        }
        found.extend(Search { act, resource: &resource, route, expected }.wait().await?);
    }
    Ok(Seen { objects: found, is_judged: true, ..Seen::default() })
}

/// Otherwise it judges as kuttl does.
fn is_strict(act: &Act) -> bool {
    *act.value("validate") != false
}

struct Search<'a> {
    act: &'a Act<'a>,
    resource: &'a Resource,
    /// Of the object if it is named, otherwise of the collection.
    route: Route,
    expected: Value,
}

impl Search<'_> {
    /// Gives the object that contains the expected one, unless none is to.
    async fn wait(&self) -> Result<Option<Value>> {
        let mut candidates = self.read().await?;
        if !self.is_met(&candidates) && Instant::now() < self.act.waits_until && self.resource.can("watch") {
            let mut watch = Watch::start(&self.act.session().api, self.list()).await?;
            while !self.is_met(watch.objects())
                && let Ok(change) = timeout_at(self.act.waits_until, watch.next()).await
            {
                change?;
            }
            // A watch that has gone silent must not be taken for a cluster that has.
            candidates =
                if self.is_met(watch.objects()) { watch.objects().cloned().collect() } else { self.read().await? };
        }
        let is_met = self.is_met(&candidates);
        let misspelling = self.misspelling(&candidates).await?;
        match (is_met, misspelling) {
            (_, Some(failure)) if is_strict(self.act) => Err(failure),
            (false, misspelling) => Err(self.shortfall(&candidates).maybe_hint(misspelling.map(one_line))),
            (true, misspelling) => {
                misspelling
                    .into_iter()
                    .for_each(|it| self.act.warn(&format!("this can never match: {}", one_line(it))));
                Ok(self.first_match(&candidates).cloned())
            }
        }
    }

    fn list(&self) -> Request {
        if !self.route.name.is_empty() {
            return self.route.list_of_one();
        }
        Request::get(&self.route).maybe_query("labelSelector", self.selector().as_deref())
    }

    fn selector(&self) -> Option<String> {
        let labels = self.expected["metadata"]["labels"].fields();
        let pairs: Vec<String> = labels.map(|(key, value)| format!("{key}={}", value.plain())).collect();
        (!pairs.is_empty()).then(|| pairs.join(","))
    }

    async fn read(&self) -> Result<Vec<Value>> {
        let session = self.act.session();
        if !self.route.name.is_empty() {
            return Ok(session.api.get(&self.route.path()).await?.into_iter().collect());
        }
        session.send(self.list()).await?.into_body().map(Api::items)
    }

    fn first_match<'v>(&self, candidates: impl IntoIterator<Item = &'v Value>) -> Option<&'v Value> {
        let site = &self.act.session().site;
        let matches = |object: &Value| missing_from(&self.expected, object).is_empty();
        let wants_fresh = is_strict(self.act) && !self.act.is_set("absent");
        let is_fresh = |object| outdated::blanked(object).is_none_or(|current| matches(&current));
        candidates.into_iter().find(|it| !site.is_sentinel(it) && matches(it) && (!wants_fresh || is_fresh(it)))
    }

    fn is_met<'v>(&self, candidates: impl IntoIterator<Item = &'v Value>) -> bool {
        self.first_match(candidates).is_none() == self.act.is_set("absent")
    }

    /// Why no object could ever match.
    async fn misspelling(&self, candidates: &[Value]) -> Result<Option<Failure>> {
        let unexpanded = [&self.route.name, &self.route.namespace]
            .into_iter()
            .find_map(|it| misspelling::require_expanded(it).err());
        if let Some(slip) = unexpanded.or_else(|| self.misquoted(candidates)) {
            return Ok(Some(Failure::invalid(slip)));
        }
        let fields = Pattern { expected: self.expected.clone(), ..Pattern::default() }.fields();
        let is_universal = |path: &Path| {
            ["", "apiVersion", "kind", "metadata", "metadata.name", "metadata.namespace", "metadata.uid"]
                .contains(&path.to_string().as_str())
        };
        let fields = fields.into_iter().filter(|path| !is_universal(path)).map(|path| ("assert", path)).collect();
        let fields = verdict::unconfirmed(fields, candidates);
        match self.act.session().api.require_fields(&self.route.api_version, &self.resource.kind, &fields).await {
            Err(failure) if failure.cause == Cause::Invalid => Ok(Some(failure)),
            other => other.map(|()| None),
        }
    }

    /// An object that would be found, were it not for quotes around a number or a flag.
    fn misquoted(&self, candidates: &[Value]) -> Option<String> {
        let is_near = |object: &&Value| missing_from(&quoted(&self.expected), &quoted(object)).is_empty();
        let near = candidates.iter().filter(|_| self.act.is_set("absent")).find(is_near)?;
        let (_, difference) = missing_from(&self.expected, near).into_iter().next()?;
        Some(format!("{} differs only by quotes, at {difference}", near.label()))
    }

    fn shortfall(&self, candidates: &[Value]) -> Failure {
        if let Some(found) = self.first_match(candidates) {
            return Failure::mismatch(format!("{} matches, and nothing should", found.label()));
        }
        let compared = candidates.iter().map(|object| (object, missing_from(&self.expected, object)));
        let Some((nearest, missing)) = compared.min_by_key(|(_, missing)| missing.len()) else {
            let labelled = self.selector().filter(|_| self.route.name.is_empty());
            let labelled = labelled.map(|selector| format!(" labelled {selector}")).unwrap_or_default();
            let place = if self.route.namespace.is_empty() { "the cluster" } else { &self.route.namespace };
            return Failure::mismatch(format!("there is no {}{labelled} in {place}", self.expected.label()));
        };
        let message = match candidates.len() {
            1 => format!("{} does not match", nearest.label()),
            count => format!("none of {count} {} matches", self.resource.plural),
        };
        let mut lines: Vec<&str> = missing.iter().map(|(_, line)| line.as_str()).collect();
        lines.extend(missing.is_empty().then_some(outdated::IS_ALL_THAT_MATCHES));
        let excerpt = missing.first().and_then(|(path, _)| self.excerpt_at(path)).map(Box::new);
        Failure { excerpt, ..Failure::mismatch(message).detail(nearest.label(), lines.join("\n")) }
    }

    /// The line of a field, where the step is a whole document of a file.
    fn excerpt_at(&self, path: &Path) -> Option<Excerpt> {
        let span = &self.act.step.span;
        let documents = source::parse(&span.source, Dialect::Kubectl).ok()?;
        let mut node: &Node = documents.iter().find(|document| document.span.range == span.range)?;
        let mut focus = span.clone();
        for segment in &path.0 {
            (focus, node) = match segment {
                Segment::Field(name) => {
                    node.entries()?.iter().rfind(|entry| entry.key == *name).map(|it| (it.span(), &it.value))?
                }
                Segment::Index(index) => node.one_or_many().get(*index).map(|item| (item.span.clone(), item))?,
                Segment::Every => return None,
            };
        }
        Some(Excerpt::new(span, &focus, &self.act.stage.log.secrets))
    }
}

fn one_line(failure: Failure) -> String {
    [failure.message].into_iter().chain(failure.hint).collect::<Vec<_>>().join("; ")
}
