//! A Node object, and the lease that says it is alive.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;

use super::LABEL;
use crate::api::{Api, Request};
use crate::cluster::NodeState;
use crate::failure::Result;
use crate::json::{Json, now};

pub const MAX_PODS: usize = 1000;
const HEARTBEAT: Duration = Duration::from_secs(10);

fn number(name: &str) -> usize {
    name.rsplit('-').next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

pub fn address(name: &str) -> String {
    format!("172.18.0.{}", number(name) + 1)
}

pub async fn register(api: &Api, name: &str, version: &semver::Version) -> Result<Value> {
    let arch = if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" };
    let room = json!({"cpu": "16", "memory": "64Gi", "ephemeral-storage": "100Gi", "pods": MAX_PODS.to_string()});
    let labels =
        json!({"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": arch, LABEL: "true"});
    let node = json!({
        "metadata": {"name": name, "labels": labels},
        "status": {
            "capacity": room,
            "allocatable": room,
            "conditions": healthy(),
            "addresses": [{"type": "InternalIP", "address": address(name)}, {"type": "Hostname", "address": name}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": 10250}},
            "nodeInfo": {
                "kubeletVersion": format!("v{version}"),
                "containerRuntimeVersion": "simulated://0",
                "operatingSystem": "linux",
                "architecture": arch,
                "osImage": "simulated by kubetrial",
            },
        },
    });
    let node = api.call(Request::post("/api/v1/nodes", &node).query("fieldManager", "kubelet")).await?;
    // The server makes the leases' namespace on its own schedule, which may be after it says that it is ready.
    let namespace = json!({"metadata": {"name": "kube-node-lease"}});
    if renew_lease(api, &node).await.is_err() {
        api.send(&Request::post("/api/v1/namespaces", &namespace)).await?;
        renew_lease(api, &node).await?;
    }
    Ok(node)
}

pub async fn keep_alive(api: Api, node: Value, mut state: watch::Receiver<NodeState>) {
    loop {
        tokio::time::timeout(HEARTBEAT, state.changed()).await.ok();
        if *state.borrow_and_update() == NodeState::Running {
            // An error is the next heartbeat's to mend.
            heartbeat(&api, &node).await.ok();
        }
    }
}

async fn heartbeat(api: &Api, node: &Value) -> Result<()> {
    let path = format!("/api/v1/nodes/{}", node.name());
    let Some(current) = api.get(&path).await? else { return Ok(()) };
    renew_lease(api, &current).await?;
    if !current.has_condition("Ready") {
        let status = json!({"status": {"conditions": healthy()}});
        let patch = Request::patch(path + "/status", "strategic-merge-patch+json", &status);
        api.call(patch.query("fieldManager", "kubelet")).await?;
    }
    Ok(())
}

async fn renew_lease(api: &Api, node: &Value) -> Result<Value> {
    let owner = json!({"apiVersion": "v1", "kind": "Node", "name": node.name(), "uid": node.uid()});
    let lease = json!({
        "apiVersion": "coordination.k8s.io/v1",
        "kind": "Lease",
        "metadata": {"name": node.name(), "ownerReferences": [owner]},
        "spec": {
            "holderIdentity": node.name(),
            "leaseDurationSeconds": 40,
            "renewTime": format!("{:.6}", jiff::Timestamp::now()),
        },
    });
    let path = format!("/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/{}", node.name());
    api.call(Request::apply(path, &lease, "kubelet").query("force", "true")).await
}

fn healthy() -> Value {
    let conditions = [
        ("MemoryPressure", "False", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"),
        ("DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"),
        ("PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"),
        ("Ready", "True", "KubeletReady", "kubelet is posting ready status"),
    ];
    let condition = |(kind, status, reason, message)| {
        json!({
            "type": kind, "status": status, "reason": reason, "message": message,
            "lastHeartbeatTime": now(), "lastTransitionTime": now(),
        })
    };
    conditions.into_iter().map(condition).collect()
}
