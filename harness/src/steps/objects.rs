//! The objects of `apply`, `create`, `replace` and `delete`, each with the route that it goes to.

use serde_json::Value;

use super::grammar::{Key, Shape};
use super::{Act, Seen};
use crate::api::{Response, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::scenario::{Arg, Manifest};
use crate::session::Settle;

pub const fn key(verb: &'static str, help: &'static str) -> Key {
    Key::new(verb, Shape::Manifests, help)
}

/// Sends `request(route, object)` for each of the step's objects, in order.
pub async fn send_each<F: Future<Output = Result<Response>>>(
    act: &Act<'_>,
    send: impl Fn(Route, Value) -> F,
) -> Result<Seen> {
    let Arg::Manifests(manifests) = &act.step.given[0].arg else { return Ok(Seen::default()) };
    send_all(act, render(act, manifests)?, send).await
}

pub fn render(act: &Act, manifests: &[Manifest]) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for manifest in manifests {
        let mut sources = act.stage.sources.lock().unwrap();
        objects.extend(manifest.objects(
            &act.scope,
            act.step.span.source.folder(),
            act.is_set("template"),
            &mut sources,
        )?);
    }
    objects.iter().for_each(|object| act.stage.log.secrets.learn_within(object));
    Ok(objects)
}

pub async fn send_all<F: Future<Output = Result<Response>>>(
    act: &Act<'_>,
    objects: Vec<Value>,
    send: impl Fn(Route, Value) -> F,
) -> Result<Seen> {
    let mut responses = Vec::new();
    for object in objects {
        // A CRD or a namespace may be just before it in the same file.
        act.session().settle(Settle::Prerequisites, act.deadline).await?;
        let response = send(route_of(act, &object).await?, object).await?;
        if act.is_set("ignore-not-found") && response.code == 404 {
            continue;
        }
        let goes_on = act.goes_on_after(&response);
        responses.push(response);
        if !goes_on {
            break;
        }
    }
    Ok(responses.into())
}

async fn route_of(act: &Act<'_>, object: &Value) -> Result<Route> {
    let resource = act.session().api.resource_of(object).await?;
    let namespace = match (object.namespace(), act.text("namespace")) {
        ("", _) => act.namespace(),
        (own, Some(given)) if own != given => {
            return Err(Failure::invalid(format!("{} is in the namespace `{own}`, not `{given}`", object.label()))
                .at("namespace"));
        }
        (own, _) => own.to_owned(),
    };
    let route = resource.route(&namespace).named(object.name());
    act.session().require_namespace(&route.namespace).await.map(|()| route)
}

/// All but `create` need one.
pub fn require_name(route: &Route, object: &Value) -> Result<()> {
    if route.name.is_empty() {
        let hint =
            object["metadata"]["generateName"].is_string().then(|| "only `create` can generate a name".to_owned());
        return Err(Failure::invalid(format!("this {} has no metadata.name", object["kind"].text())).maybe_hint(hint));
    }
    Ok(())
}
