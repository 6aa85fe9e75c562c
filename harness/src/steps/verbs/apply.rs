//! `apply`: server-side apply, or a merge patch that creates what is missing.

use serde_json::Value;

use crate::api::{Request, Response, Route};
use crate::failure::Result;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::{AS, DRY_RUN, MATCH, NAMESPACE, REFUSAL, RESULT, RETRY, TEMPLATE, WARNS, WRITING};
use crate::steps::{Act, Seen, objects};

const OWN: &[Key] = &[
    Key::new("force-conflicts", Shape::Flag, "Take fields over from their other managers"),
    Key::new("merge", Shape::Flag, "Send each object as a JSON merge patch, and create it if it is missing"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, WRITING, DRY_RUN, TEMPLATE, NAMESPACE, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    vet: |step| step.exclude("merge", &["force-conflicts"]),
    disturbs: |sketch| sketch.writes_objects_widely(),
    ..Verb::new(objects::key("apply", "Apply objects, server-side"), |act| Box::pin(apply(act)))
};

async fn apply(act: &Act<'_>) -> Result<Seen> {
    objects::send_each(act, |route, object| async move {
        objects::require_name(&route, &object)?;
        if act.is_set("merge") {
            return merge(act, &route, &object).await;
        }
        let request = Request::patch(&route, "apply-patch+yaml", &object);
        act.write(request.maybe_query("force", act.is_set("force-conflicts").then_some("true")), "kubetrial").await
    })
    .await
}

async fn merge(act: &Act<'_>, route: &Route, object: &Value) -> Result<Response> {
    let mut patch = object.clone();
    patch["metadata"].as_object_mut().map(|metadata| metadata.remove("resourceVersion"));
    let update = || act.write(Request::merge(route, &patch), "kubetrial");
    let mut response = update().await?;
    if response.code == 404 {
        response = act.write(Request::post(&route.clone().named(""), object), "kubetrial").await?;
    }
    // Somebody else made it in between.
    if response.body["reason"] == "AlreadyExists" {
        response = update().await?;
    }
    for warning in response.warnings.iter().filter(|it| it.starts_with("unknown field") && !act.is_set("warns")) {
        act.warn(&format!("the server dropped an {warning}"));
    }
    Ok(response)
}
