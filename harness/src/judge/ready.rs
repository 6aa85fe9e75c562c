//! What `ready` means for each kind. Each function gives the reason why not, or `None`.

use serde_json::Value;

use crate::json::Json;

/// Kinds whose controller reports the generation that it last saw.
pub fn is_workload(object: &Value) -> bool {
    let kind = object["kind"].text();
    object["apiVersion"] == "apps/v1" && ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"].contains(&kind)
        || object["apiVersion"] == "v1" && kind == "ReplicationController"
}

pub fn is_job(object: &Value) -> bool {
    object["apiVersion"] == "batch/v1" && object["kind"] == "Job"
}

/// Why the status does not speak of the latest spec.
pub fn stale(object: &Value) -> Option<String> {
    let generation = object["metadata"]["generation"].number();
    let observed = object["status"]["observedGeneration"].as_i64();
    let always_reports = is_workload(object) || object["kind"] == "PodDisruptionBudget";
    match observed {
        Some(observed) if observed >= generation => None,
        Some(observed) => Some(format!("status is from generation {observed}, and the spec is at {generation}")),
        None if always_reports || is_job(object) && object["status"].fields().next().is_none() => {
            Some("its controller has written no status yet".into())
        }
        None => None,
    }
}

/// `part` is the object's status, or one of its conditions.
pub(super) fn is_outdated(object: &Value, part: &Value) -> bool {
    // A pod's conditions keep the generation at which they last changed.
    let observed = part["observedGeneration"].as_i64().filter(|_| object["kind"] != "Pod");
    observed.is_some_and(|observed| observed < object["metadata"]["generation"].number())
}

pub fn condition_differs(object: &Value, kind: &str, wanted: &str) -> Option<String> {
    let Some(condition) = object.condition(kind) else {
        let present: Vec<&str> = object["status"]["conditions"].list().iter().map(|c| c["type"].text()).collect();
        let others = if present.is_empty() { String::new() } else { format!(" (it has {})", present.join(", ")) };
        return Some(format!("no condition {kind}{others}"));
    };
    if is_outdated(object, condition) {
        return Some(format!("condition {kind} is from before generation {}", object["metadata"]["generation"]));
    }
    let why: String =
        ["reason", "message"].iter().filter_map(|key| condition[key].as_str()).map(|t| format!(": {t}")).collect();
    (condition["status"] != wanted).then(|| format!("condition {kind} is {}{why}", condition["status"].text()))
}

/// Why a workload's pods are not yet the ones that its spec asks for, ready or not.
pub fn mid_rollout(workload: &Value) -> Option<String> {
    if !is_workload(workload) {
        return None;
    }
    let (spec, status) = (&workload["spec"], &workload["status"]);
    let wanted = wanted_pods(workload);
    let strategy = &spec["updateStrategy"];
    stale(workload).or_else(|| match workload["kind"].text() {
        "DaemonSet" if strategy["type"] == "OnDelete" => counter(status, "currentNumberScheduled", wanted),
        "DaemonSet" => counter(status, "updatedNumberScheduled", wanted),
        "Deployment" => counter(status, "updatedReplicas", wanted).or_else(|| counter(status, "replicas", wanted)),
        "StatefulSet" if strategy["type"] != "OnDelete" => {
            let to_update = wanted - strategy["rollingUpdate"]["partition"].number();
            let behind = counter(status, "updatedReplicas", to_update);
            behind.filter(|_| status["updatedReplicas"].number() < to_update).or(counter(status, "replicas", wanted))
        }
        _ => counter(status, "replicas", wanted),
    })
}

pub fn wanted_pods(workload: &Value) -> i64 {
    match workload["kind"].text() {
        "DaemonSet" => workload["status"]["desiredNumberScheduled"].number(),
        _ => workload["spec"]["replicas"].number(),
    }
}

pub fn ready_pods(workload: &Value) -> i64 {
    workload["status"][if workload["kind"] == "DaemonSet" { "numberReady" } else { "readyReplicas" }].number()
}

pub fn not_ready(object: &Value) -> Option<String> {
    if object.is_terminating() {
        return Some("it is being deleted".into());
    }
    let status = &object["status"];
    let condition = |kind| condition_differs(object, kind, "True");
    let phase = |wanted: &[&str]| {
        let found = status["phase"].text();
        (!wanted.contains(&found)).then(|| format!("status.phase is {found:?}, not {:?}", wanted[0]))
    };
    let has_address = || status["loadBalancer"]["ingress"].list().is_empty().then(|| "it has no address".to_owned());
    let group = object["apiVersion"].text().rsplit_once('/').map_or("", |(group, _)| group);
    stale(object).or_else(|| match (group, object["kind"].text()) {
        _ if is_workload(object) => {
            let available = if object["kind"] == "DaemonSet" { "numberAvailable" } else { "availableReplicas" };
            mid_rollout(object).or_else(|| counter(status, available, wanted_pods(object)))
        }
        ("batch", "Job") if object.has_condition("Failed") => condition_differs(object, "Failed", "False"),
        ("batch", "Job") => condition("Complete"),
        ("", "Namespace") => phase(&["Active"]),
        ("", "PersistentVolumeClaim") => phase(&["Bound"]),
        ("", "PersistentVolume") => phase(&["Available", "Bound"]),
        ("", "Service") if object["spec"]["type"] == "LoadBalancer" => has_address(),
        ("networking.k8s.io", "Ingress") => has_address(),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => condition("Established"),
        ("apiregistration.k8s.io", "APIService") => condition("Available"),
        ("policy", "PodDisruptionBudget") => {
            let (current, desired) = (status["currentHealthy"].number(), status["desiredHealthy"].number());
            (current < desired).then(|| format!("{current} of {desired} pods are healthy"))
        }
        _ => condition("Ready"),
    })
}

/// A node is tainted for a moment longer than it is unready.
pub fn node_not_usable(node: &Value) -> Option<String> {
    let mut taints = node["spec"]["taints"].list().iter().map(|taint| taint["key"].text());
    let unhealthy = taints.find(|key| ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"].contains(key));
    not_ready(node).or(unhealthy.map(|key| format!("it has the taint {key}")))
}

/// Built-in kinds that never become ready, so that asking is a mistake in the scenario.
pub fn has_no_readiness(object: &Value) -> bool {
    let kind = object["kind"].text();
    match object["apiVersion"].text() {
        "v1" if kind == "Service" => object["spec"]["type"] != "LoadBalancer",
        "v1" => ["ConfigMap", "Secret", "ServiceAccount", "Endpoints", "LimitRange", "ResourceQuota"].contains(&kind),
        "batch/v1" => kind == "CronJob",
        "networking.k8s.io/v1" => kind == "NetworkPolicy",
        version => ["rbac.authorization.k8s.io/v1", "discovery.k8s.io/v1", "storage.k8s.io/v1"].contains(&version),
    }
}

fn counter(status: &Value, name: &str, wanted: i64) -> Option<String> {
    let found = status[name].number();
    (found != wanted).then(|| format!("status.{name} is {found}, not {wanted}"))
}
