//! `http`: a GET to a pod or a Service, through the API server's proxy.

use crate::api::{Request, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::process::Output;
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::{CONTAINS, MATCH, NAMESPACE, NARROW, REFUSAL, RESULT, RETRY};
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

const OWN: &[Key] = &[
    Key::new("port", Shape::Text, "The port's number or name, if it is not the first"),
    Key::new("path", Shape::Text, "The path and query (default /)"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, NARROW, NAMESPACE, RETRY, REFUSAL, CONTAINS, MATCH, RESULT],
    needs: Needs::Containers,
    vet: target::vet,
    ..Verb::new(target::key("http", "Send a GET to a pod or a Service"), |act| Box::pin(http(act)))
};

async fn http(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    let is_service = selection.resource.plural == "services" && selection.resource.group.is_empty();
    let object = if is_service { selection.one().await? } else { selection.pod().await? };
    let first = &object["spec"]["ports"][0]["port"];
    let port = act.text("port").or_else(|| is_service.then(|| first.plain()));
    let name = port.map_or(object.name().to_owned(), |port| format!("{}:{port}", object.name()));
    let route = Route::new("v1", if is_service { "services" } else { "pods" })
        .within(object.namespace())
        .named(&name)
        .sub("proxy");
    let path = act.text("path").unwrap_or_default();
    let request = Request::get(format!("{}/{}", route.path(), path.trim_start_matches('/')));
    let response = act.session().api.send_once(&request).await?;
    if (response.denies_us(&request) || response.is_overload()) && response.body["kind"] == "Status" {
        return Err(response.failure());
    }
    // This is the API server speaking, so it is no refusal by the application.
    if response.body["kind"] == "Status" && response.body["status"] == "Failure" {
        return Err(Failure::mismatch(format!("no answer from {}: {}", object.label(), response.message())));
    }
    let output = Output { stdout: String::from_utf8_lossy(&response.bytes).into_owned(), ..Output::default() };
    Ok(Seen { output: Some(output), ..vec![response].into() })
}
