//! Empties a terminating namespace at once. Its controller would wait five seconds first.

use std::sync::Arc;
use std::time::Duration;

use futures::future::try_join_all;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::api::{Api, Backoff, Request, Resource, Route};
use crate::cluster::Cluster;
use crate::failure::{Failure, Result};
use crate::json::Json;

const METADATA_ONLY: &str = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

pub async fn namespace(cluster: &Cluster, name: &str, deadline: Instant) -> Result<()> {
    let (api, route) = (&cluster.api, Route::new("v1", "namespaces").named(name));
    let mut resources = deletable(api).await?;
    let options = json!({"propagationPolicy": "Background", "gracePeriodSeconds": cluster.is_own().then_some(0)});
    let mut pause = Backoff::until(deadline, Duration::from_millis(250));
    let mut is_first_round = true;
    while !resources.is_empty() {
        let round = resources.iter().map(|resource| Request::delete(&resource.route(name), &options).idempotent());
        let answers =
            try_join_all(round.map(async |request| api.send(&request.header("accept", METADATA_ONLY)).await)).await?;
        // A controller may get one more pod in before admission learns that the namespace is ending.
        let mut had_any = answers.iter().map(|answer| !answer.body["items"].list().is_empty());
        resources.retain(|resource| had_any.next() == Some(true) || is_first_round && resource.plural == "pods");
        if !std::mem::take(&mut is_first_round) && !resources.is_empty() && !pause.wait().await {
            let failure = stuck(api, &route, &api.get(&route.path()).await?.unwrap_or_default()).await;
            if cluster.is_own() {
                release(api, name, &resources).await?;
            }
            return Err(failure);
        }
    }
    // Elsewhere the last word stays with the controller, which also knows what this user may not see.
    while cluster.is_own()
        && let Some(mut namespace) = api.get(&route.path()).await?
    {
        let had_any = namespace["spec"]["finalizers"].take().is_array();
        api.send(&Request::put(&route.clone().sub("finalize"), &namespace)).await?;
        if !had_any && !pause.wait().await {
            return Err(stuck(api, &route, &namespace).await);
        }
    }
    Ok(())
}

async fn deletable(api: &Api) -> Result<Vec<Arc<Resource>>> {
    let discovery = api.discovery().await?;
    let is_wanted = |it: &&Arc<Resource>| it.namespaced && it.can("deletecollection") && it.group != "events.k8s.io";
    Ok(discovery.preferred().filter(is_wanted).cloned().collect())
}

async fn contents(api: &Api, namespace: &str, resources: &[Arc<Resource>]) -> Result<Vec<(Route, Value)>> {
    let mut found = Vec::new();
    for resource in resources {
        let list = api.send(&Request::get(&resource.route(namespace)).header("accept", METADATA_ONLY)).await?;
        found.extend(Api::items(list.body).into_iter().map(|object| (resource.route_of(&object), object)));
    }
    Ok(found)
}

/// Takes the finalizers off, so that what is stuck cannot change another scenario's result.
async fn release(api: &Api, namespace: &str, resources: &[Arc<Resource>]) -> Result<()> {
    for (route, _) in contents(api, namespace, resources).await? {
        api.send(&Request::merge(&route, &json!({"metadata": {"finalizers": null}}))).await?;
    }
    Ok(())
}

/// Names what keeps a deleted object from going.
pub async fn stuck(api: &Api, route: &Route, object: &Value) -> Failure {
    let mut blockers = vec![(route.clone(), object.clone())];
    if route.resource == "namespaces" {
        let inside = async { contents(api, &route.name, &deletable(api).await?).await };
        blockers.extend(inside.await.unwrap_or_default());
    }
    let held = blockers.iter().filter_map(|(route, object)| {
        let finalizers: Vec<&str> = object["metadata"]["finalizers"].as_array()?.iter().map(Json::text).collect();
        Some(format!("{} has the finalizer {}\n", route.label(), finalizers.join(", ")))
    });
    let conditions = object["status"]["conditions"]
        .list()
        .iter()
        .filter(|it| it["status"] == "True" && route.resource == "namespaces");
    let held: Vec<String> = held.collect();
    let hint = "a finalizer stays until its controller, or a step under `finally`, removes it";
    let hint = (!held.is_empty()).then(|| hint.to_owned());
    let reasons: String = held.into_iter().chain(conditions.map(|it| format!("{}\n", it["message"].text()))).collect();
    Failure::unchecked(format!("{} was deleted and is still there", route.label()))
        .detail("what blocks it", reasons)
        .maybe_hint(hint)
}
