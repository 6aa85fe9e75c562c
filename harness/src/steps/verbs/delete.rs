//! `delete`: a target, or the objects of manifests.

use std::sync::Mutex;

use serde_json::{Value, json};

use crate::api::{Request, Response, Route};
use crate::failure::{Cause, Failure, Result};
use crate::json::Json;
use crate::scenario::{Arg, Step};
use crate::source::Problem;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen, objects};

const OWN: &[Key] = &[
    Key::new(
        "cascade",
        Shape::OneOf(&["background", "foreground", "orphan"]),
        "What becomes of dependents (default background)",
    ),
    Key::new("grace-period", Shape::Count, "Seconds for a pod to stop"),
    Key::new("collection", Shape::Flag, "Delete all that is selected with one request"),
    Key::new("wait", Shape::Flag, "With false, do not wait until it is gone"),
];

pub static VERB: Verb = Verb {
    options: &[
        OWN,
        DRY_RUN,
        IGNORE_NOT_FOUND,
        TEMPLATE,
        NARROW,
        NAMESPACE,
        ALL_NAMESPACES,
        AS,
        RETRY,
        REFUSAL,
        WARNS,
        MATCH,
        RESULT,
    ],
    vet,
    disturbs: |sketch| {
        if has_files(sketch.step) { sketch.writes_objects_widely() } else { sketch.writes_target_widely() }
    },
    ..Verb::new(Key::new("delete", Shape::TargetOrManifests, "Delete a target, or the objects in a file"), |act| {
        Box::pin(delete(act))
    })
};

fn has_files(step: &Step) -> bool {
    matches!(step.given[0].arg, Arg::Manifests(_))
}

fn vet(step: &Step) -> Result<(), Problem> {
    let misplaced = if has_files(step) {
        &["selector", "field-selector", "where", "limit", "all-namespaces", "collection"][..]
    } else {
        &["template"]
    };
    match misplaced.iter().find_map(|key| step.find(key)) {
        Some(given) => Err(given.span.problem(format!("`{}` does not go with what this step deletes", given.key.name))),
        None => target::vet(step).and(step.exclude("collection", &["where", "limit", "all-namespaces"])),
    }
}

async fn delete(act: &Act<'_>) -> Result<Seen> {
    let deleted = Mutex::new(Vec::new());
    let mut seen = match has_files(act.step) {
        true => {
            let checked = |route: Route, object: Value| {
                let (named, deleted) = (objects::require_name(&route, &object), &deleted);
                async move { named.map(|()| delete_one(act, route, deleted))?.await }
            };
            objects::send_each(act, checked).await?
        }
        false if act.is_set("collection") => delete_collection(act, &deleted).await?,
        false => Selection::of(act).await?.send_to_each(|route| delete_one(act, route, &deleted)).await?,
    };
    let deleted: Vec<Deleted> = deleted.into_inner().unwrap();
    for Deleted { route, object, .. } in
        deleted.iter().filter(|it| it.lingers && *act.value("wait") != false && !act.is_set("dry-run"))
    {
        let gone = act.session().await_deletion(route, object.uid(), act.deadline).await;
        // That it stays is this step's finding, where in clean-up it would be an obstacle.
        let is_stuck = |failure: &Failure| failure.message.ends_with("is still there");
        gone.map_err(|failure| Failure {
            cause: if is_stuck(&failure) { Cause::Mismatch } else { failure.cause },
            ..failure
        })?;
    }
    if !act.is_set("fails") {
        seen.objects = deleted.into_iter().map(|it| it.object).collect();
    }
    Ok(seen)
}

struct Deleted {
    route: Route,
    /// As it last was.
    object: Value,
    lingers: bool,
}

async fn delete_one(act: &Act<'_>, route: Route, deleted: &Mutex<Vec<Deleted>>) -> Result<Response> {
    // For most kinds the server answers with a Status, and the object can no longer be read.
    let is_read = ["match", "that", "save"].iter().any(|key| act.step.find(key).is_some());
    let before = if is_read { act.session().api.get(&route.path()).await? } else { None };
    let response = act.send(Request::delete(&route, &options(act))).await?;
    if response.is_success() {
        let lingers = response.body["kind"] != "Status";
        let object = before.filter(|_| !lingers).unwrap_or_else(|| response.body.clone());
        deleted.lock().unwrap().push(Deleted { route, object, lingers });
    }
    Ok(response)
}

async fn delete_collection(act: &Act<'_>, deleted: &Mutex<Vec<Deleted>>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    let before = selection.objects().await?;
    if before.is_empty() && !act.is_set("ignore-not-found") {
        return Err(selection.nothing_selected());
    }
    let response = act.send(Request::delete(selection.list().path, &options(act))).await?;
    if response.is_success() {
        let entry = |object| Deleted { route: selection.resource.route_of(&object), object, lingers: true };
        deleted.lock().unwrap().extend(before.into_iter().map(entry));
    }
    Ok(vec![response].into())
}

fn options(act: &Act) -> Value {
    let cascade = act.text("cascade").unwrap_or_else(|| "background".into());
    json!({
        "propagationPolicy": cascade[..1].to_uppercase() + &cascade[1..],
        "gracePeriodSeconds": act.value("grace-period"),
        // With a body, the server takes no options from the query.
        "dryRun": act.is_set("dry-run").then_some(["All"]),
    })
}
