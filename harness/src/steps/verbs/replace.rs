//! `replace`: PUT.

use serde_json::Value;

use crate::api::{Request, Response, Route};
use crate::failure::Result;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::{AS, DRY_RUN, MATCH, NAMESPACE, REFUSAL, RESULT, RETRY, TEMPLATE, WARNS, WRITING};
use crate::steps::{Act, Seen, objects};

const OWN: &[Key] = &[
    Key::new("resource-version", Shape::Text, "The version to send in place of the object's own, or `latest`"),
    Key::new("subresource", Shape::Text, "Such as status"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, WRITING, DRY_RUN, TEMPLATE, NAMESPACE, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    disturbs: |sketch| sketch.writes_objects_widely(),
    ..Verb::new(objects::key("replace", "Replace objects"), |act| Box::pin(replace(act)))
};

async fn replace(act: &Act<'_>) -> Result<Seen> {
    objects::send_each(act, |route, object| replace_one(act, route, object)).await
}

async fn replace_one(act: &Act<'_>, route: Route, mut object: Value) -> Result<Response> {
    objects::require_name(&route, &object)?;
    let destination = route.clone().sub(&act.text("subresource").unwrap_or_default());
    let wants_latest = *act.value("resource-version") == "latest";
    loop {
        let version = match act.text("resource-version") {
            Some(_) if wants_latest => {
                act.session().api.get(&route.path()).await?.map(|it| it["metadata"]["resourceVersion"].clone())
            }
            given => given.map(Value::from),
        };
        if let Some(version) = version {
            object["metadata"]["resourceVersion"] = version;
        }
        let response = act.write(Request::put(&destination, &object), "kubetrial").await?;
        if !(wants_latest && lost_a_race(&response)) {
            return Ok(response);
        }
    }
}

/// A controller wrote between our read and our write.
pub fn lost_a_race(response: &Response) -> bool {
    response.code == 409 && response.message().contains("has been modified")
}
