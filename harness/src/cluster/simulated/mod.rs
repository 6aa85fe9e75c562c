//! Nodes that run nothing, and tell the API server what a kubelet would.

mod behaviour;
mod kubelet;
mod node;
mod pod_status;
mod references;
mod volumes;

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::future::try_join_all;
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::NodeState;
use crate::api::{Api, Request};
use crate::failure::{Failure, Result};
use crate::json::Json;
use kubelet::Kubelet;

const LABEL: &str = "kubetrial/simulated";

pub struct Nodes {
    api: Api,
    states: Arc<BTreeMap<String, watch::Sender<NodeState>>>,
    kubelet: Arc<Kubelet>,
    running: CancellationToken,
    _stop_on_drop: DropGuard,
}

impl Nodes {
    pub async fn start(api: &Api, count: usize, version: &semver::Version) -> Result<Self> {
        let names = (1..=count).map(|number| format!("node-{number}"));
        let states: Arc<BTreeMap<_, _>> =
            Arc::new(names.map(|name| (name, watch::Sender::new(NodeState::Running))).collect());
        let running = CancellationToken::new();
        let kubelet = Arc::new(Kubelet::new(api, states.clone(), version.minor, running.clone()));
        let nodes = Self { api: api.clone(), states, kubelet, _stop_on_drop: running.clone().drop_guard(), running };

        let registered = try_join_all(nodes.states.keys().map(|name| node::register(api, name, version)));
        let (registered, ()) = tokio::try_join!(registered, volumes::install_class(api))?;
        for (node, state) in registered.into_iter().zip(nodes.states.values()) {
            spawn(&nodes.running, node::keep_alive(api.clone(), node, state.subscribe()));
        }
        spawn(&nodes.running, nodes.kubelet.clone().run());
        spawn(&nodes.running, volumes::provision(api.clone()));
        Ok(nodes)
    }

    /// A new node is tainted until the controller manager has seen it ready.
    pub async fn are_schedulable(&self) -> bool {
        let nodes = self.api.call(Request::get("/api/v1/nodes")).await;
        nodes.is_ok_and(|nodes| nodes["items"].list().iter().all(|node| node["spec"]["taints"].is_null()))
    }

    pub fn set_state(&self, node: &str, state: NodeState) -> Result<()> {
        let unknown = || Failure::unknown(format!("there is no simulated node `{node}`"));
        self.states.get(node).ok_or_else(unknown)?.send_replace(state);
        Ok(())
    }

    /// Whether this namespace's pods hold something that other pods may need.
    pub fn is_crowded_by(&self, namespace: &str) -> bool {
        self.kubelet.is_crowded_by(namespace)
    }

    pub fn have_had_pods_of(&self, namespace: &str) -> bool {
        self.kubelet.namespaces.lock().unwrap().contains(namespace)
    }

    pub fn stop(&self) {
        self.running.cancel();
    }
}

/// Whether the cluster behind `api` is a `local` one, as under `kubetrial shell`.
pub async fn runs_on(api: &Api) -> bool {
    let nodes = api.call(Request::get("/api/v1/nodes").query("labelSelector", LABEL).query("limit", "1")).await;
    match nodes {
        Ok(nodes) => !nodes["items"].list().is_empty(),
        // For a user who may not list nodes: a server that advertises loopback can have no real ones.
        Err(_) => api.call(Request::get("/api")).await.is_ok_and(|about| about.to_string().contains("\"127.0.0.1:")),
    }
}

fn spawn(running: &CancellationToken, task: impl Future<Output = ()> + Send + 'static) {
    tokio::spawn(running.clone().run_until_cancelled_owned(task));
}
