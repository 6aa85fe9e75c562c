//! What else a reader of a failure needs: the events, the pods that are in trouble, and their logs.

use std::time::Duration;

use serde_json::Value;

use crate::api::{Api, Request, Route};
use crate::failure::Failure;
use crate::json::Json;
use crate::session::Session;

const MAX_EVENTS: usize = 10;
const MAX_PODS: usize = 5;

pub async fn add_context(failure: Failure, session: &Session, namespace: &str) -> Failure {
    // A different snapshot says all that there is to say.
    if failure.key == Some("snapshot") {
        return failure;
    }
    let blocks = tokio::time::timeout(Duration::from_secs(3), gather(session, namespace)).await.unwrap_or_default();
    blocks.into_iter().fold(failure, |failure, (title, text)| failure.detail(title, text))
}

async fn gather(session: &Session, namespace: &str) -> Vec<(String, String)> {
    let list = async |resource| {
        let listed = session.api.call(Request::get(&Route::new("v1", resource).within(namespace))).await;
        listed.map(Api::items).unwrap_or_default()
    };
    let (mut events, mut pods) = tokio::join!(list("events"), list("pods"));
    // Warnings last, so that they are the ones that are kept.
    events.sort_by_key(|event| (event["type"] == "Warning", event["metadata"]["creationTimestamp"].plain()));
    let events: String = events[events.len().saturating_sub(MAX_EVENTS)..].iter().map(event_line).collect();
    pods.retain(|pod| !pod.has_condition("Ready") && pod["status"]["phase"] != "Succeeded");
    pods.truncate(MAX_PODS);
    let mut blocks =
        vec![("pods that are not ready".into(), pods.iter().map(pod_line).collect()), ("events".into(), events)];
    for pod in pods.iter().filter(|_| !session.site.cluster.info.simulated_nodes).take(2) {
        for container in containers(pod).filter(|container| container["ready"] != true) {
            let previous = container["state"]["waiting"].is_object().then_some("true");
            let route = Route::new("v1", "pods").within(namespace).named(pod.name()).sub("log");
            let request = Request::get(&route).query("container", container["name"].text()).query("tailLines", "15");
            let log = session.api.call(request.maybe_query("previous", previous)).await.unwrap_or_default();
            blocks.push((format!("the log of {} in {}", container["name"].text(), pod.label()), log.text().to_owned()));
        }
    }
    blocks
}

fn containers(pod: &Value) -> impl Iterator<Item = &Value> {
    pod["status"]["initContainerStatuses"].list().iter().chain(pod["status"]["containerStatuses"].list())
}

fn event_line(event: &Value) -> String {
    let about = &event["involvedObject"];
    let (kind, name) = (about["kind"].text().to_lowercase(), about["name"].text());
    format!("{} {} {kind}/{name}: {}\n", event["type"].text(), event["reason"].text(), event["message"].text())
}

fn pod_line(pod: &Value) -> String {
    let states = containers(pod).flat_map(|container| container["state"].fields().map(|(_, state)| state));
    let causes = states.chain(pod.condition("PodScheduled")).filter(|state| state["reason"].is_string());
    let why: String = causes.map(|cause| format!(", {} {}", cause["reason"].text(), cause["message"].text())).collect();
    format!("{}: {}{}\n", pod.label(), pod["status"]["phase"].text(), why.trim_end())
}
