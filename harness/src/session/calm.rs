//! Waits until pods have got as far as they will, so that "not so" can be said without waiting out a time-out.

use std::time::Duration;

use kube::core::SelectorExt;
use serde_json::Value;
use tokio::time::Instant;

use super::{Session, Settle};
use crate::api::{Api, Backoff, Request, Route};
use crate::failure::Result;
use crate::json::Json;
use crate::judge::{aggregation, ready};

/// How long nothing must change before a workload that shows an obstacle is taken to be stuck.
const STATUS_LAG: Duration = Duration::from_millis(300);
/// The same for one that shows none, and more likely has a busy controller.
const CONTROLLER_LAG: Duration = Duration::from_secs(10);
const WORKLOADS: [(&str, &str); 5] = [
    ("apps/v1", "deployments"),
    ("apps/v1", "replicasets"),
    ("apps/v1", "statefulsets"),
    ("apps/v1", "daemonsets"),
    ("batch/v1", "jobs"),
];

/// Looks at every namespace if `namespace` is empty. What is still moving at the deadline is judged as it is.
pub async fn wait(session: &Session, namespace: &str, deadline: Instant) -> Result<()> {
    session.settle(Settle::All, deadline).await?;
    let list = async |(version, resource)| {
        let answer = session.api.send(&Request::get(&Route::new(version, resource).within(namespace))).await;
        answer.map(|answer| Api::items(answer.body))
    };
    let is_simulated = session.site.cluster.info.simulated_nodes;
    let mut pause = Backoff::until(deadline, Duration::from_millis(50));
    let (mut versions, mut changed) = (Vec::new(), Instant::now());
    loop {
        let workloads = futures::future::try_join_all(WORKLOADS.map(list)).await?.concat();
        let pods = list(("v1", "pods")).await?;
        let latest: Vec<String> =
            workloads.iter().chain(&pods).map(|object| object["metadata"]["resourceVersion"].plain()).collect();
        if latest != versions {
            (versions, changed) = (latest, Instant::now());
        }
        let unfinished = workloads.iter().filter(|it| ready::not_ready(it).is_some() && !it.is_terminating());
        let lag = |workload| if shows_obstacle(workload, &workloads, &pods) { STATUS_LAG } else { CONTROLLER_LAG };
        let is_moving = pods.iter().any(|pod| is_on_its_way(pod, is_simulated))
            || workloads.iter().any(|workload| ready::stale(workload).is_some())
            || unfinished.map(lag).any(|lag| changed.elapsed() < lag)
            || workloads.iter().any(|workload| miscounts(workload, &pods)) && changed.elapsed() < CONTROLLER_LAG
            || workloads.iter().any(is_about_to_finish);
        if !is_moving || !pause.wait().await {
            return Ok(());
        }
    }
}

/// Asked once no pod is on its way, so that one which is not ready is stuck. Those of an old revision are no obstacle.
fn shows_obstacle(workload: &Value, workloads: &[Value], pods: &[Value]) -> bool {
    let revision = |object: &Value| object["metadata"]["annotations"]["deployment.kubernetes.io/revision"].plain();
    let latest = workloads.iter().find(|set| owns(workload, set) && revision(set) == revision(workload));
    let is_stuck = |pod: &Value| !pod.has_condition("Ready") && pod["status"]["phase"] != "Succeeded";
    ["ReplicaFailure", "Failed", "Suspended"].iter().any(|kind| workload.has_condition(kind))
        || workload["spec"]["paused"] == true
        || pods.iter().any(|pod| owns(latest.unwrap_or(workload), pod) && is_stuck(pod))
}

/// Its controller has yet to see that a pod was relabelled or has gone, and will then make another.
fn miscounts(workload: &Value, pods: &[Value]) -> bool {
    let selector = aggregation::selector(&workload["spec"]["selector"]);
    let is_counted = |pod: &&Value| {
        let labels = pod["metadata"]["labels"].fields().map(|(key, value)| (key.clone(), value.plain())).collect();
        owns(workload, pod)
            && ready::not_ready(pod).is_none()
            && selector.as_ref().is_some_and(|it| it.matches(&labels))
    };
    let has_own_pods = ready::is_workload(workload) && workload["kind"] != "Deployment" && !workload.is_terminating();
    has_own_pods && pods.iter().filter(is_counted).count() as i64 != ready::ready_pods(workload)
}

fn owns(owner: &Value, object: &Value) -> bool {
    object.controller().is_some_and(|it| it["uid"] == owner.uid())
}

/// A Job's controller hears of its pods up to a second late.
fn is_about_to_finish(workload: &Value) -> bool {
    let has_ended = ["Complete", "Failed", "Suspended"].iter().any(|kind| workload.has_condition(kind));
    let status = &workload["status"];
    ready::is_job(workload) && !has_ended && status["failed"].number() == 0 && status["ready"].number() > 0
}

pub(super) fn is_on_its_way(pod: &Value, is_simulated: bool) -> bool {
    let status = &pod["status"];
    if pod.is_terminating() {
        return pod["metadata"]["finalizers"].list().is_empty();
    }
    if ["Succeeded", "Failed"].contains(&status["phase"].text()) {
        return false;
    }
    let is_stuck = |container: &Value| {
        let reason = container["state"]["waiting"]["reason"].text();
        container["restartCount"].number() > 0 || !["", "ContainerCreating", "PodInitializing"].contains(&reason)
    };
    let mut containers = status["containerStatuses"].list().iter().chain(status["initContainerStatuses"].list());
    if pod.condition("PodScheduled").is_some_and(|it| it["status"] == "False") || containers.any(is_stuck) {
        return false;
    }
    match (status["phase"].text(), pod.has_condition("Ready")) {
        (_, true) => pod.controller().is_some_and(|owner| owner["kind"] == "Job"),
        ("Running", _) if is_simulated => pod["metadata"]["annotations"]["kubetrial/simulate"] != "never-ready",
        ("Running", _) => awaits_its_first_probes(pod),
        _ => true,
    }
}

fn awaits_its_first_probes(pod: &Value) -> bool {
    let probes = pod["spec"]["containers"].list().iter().flat_map(|it| [&it["startupProbe"], &it["readinessProbe"]]);
    let due = probes.map(|probe| probe["initialDelaySeconds"].number() + probe["periodSeconds"].number()).sum::<i64>();
    let starts = pod["status"]["containerStatuses"].list().iter().map(|it| &it["state"]["running"]["startedAt"]);
    let latest = starts.filter_map(|at| at.text().parse::<jiff::Timestamp>().ok()).max();
    latest.is_some_and(|started| jiff::Timestamp::now().as_second() - started.as_second() <= due + 1)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_stuck_pod_of_the_latest_revision_is_an_obstacle() {
        let object = |uid, owner, revision| {
            let annotations = json!({"deployment.kubernetes.io/revision": revision});
            let owners = json!([{"uid": owner, "controller": true}]);
            json!({"metadata": {"uid": uid, "ownerReferences": owners, "annotations": annotations}})
        };
        let workloads = [object("web", "", "2"), object("old", "web", "1"), object("new", "web", "2")];
        assert!(!shows_obstacle(&workloads[0], &workloads, &[object("pod", "old", "")]));
        assert!(shows_obstacle(&workloads[0], &workloads, &[object("pod", "new", "")]));
    }

    #[test]
    fn a_pod_is_on_its_way_until_it_is_ready_or_shows_an_obstacle() {
        let waiting = |reason| json!({"containerStatuses": [{"state": {"waiting": {"reason": reason}}}]});
        let condition = |kind, status| json!({"phase": "Running", "conditions": [{"type": kind, "status": status}]});
        let started =
            |at| json!({"phase": "Running", "containerStatuses": [{"state": {"running": {"startedAt": at}}}]});
        for (status, expected) in [
            (json!({"phase": "Pending"}), true),
            (waiting("ContainerCreating"), true),
            (started(crate::json::now()), true),
            (started("2020-01-01T00:00:00Z".into()), false),
            (waiting("ImagePullBackOff"), false),
            (condition("PodScheduled", "False"), false),
            (condition("Ready", "True"), false),
            (json!({"phase": "Succeeded"}), false),
        ] {
            let spec = json!({"containers": [{"readinessProbe": {"periodSeconds": 600}}]});
            assert_eq!(is_on_its_way(&json!({"spec": spec, "status": status}), false), expected, "{status}");
        }
    }
}
