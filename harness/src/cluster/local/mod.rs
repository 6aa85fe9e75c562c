//! A real control plane as child processes on loopback.

mod boot;
mod flags;
mod head_start;
mod server;

use std::sync::atomic::{AtomicBool, Ordering};

use futures::future::BoxFuture;
use tokio::sync::{Mutex, OnceCell, watch};

pub use boot::start;

use super::simulated::Nodes;
use crate::api::Api;
use crate::failure::{Failure, Result};
use server::{Launch, Server};

pub const ETCD: &str = "etcd";
pub const API_SERVER: &str = "kube-apiserver";
pub const CONTROLLER_MANAGER: &str = "kube-controller-manager";
pub const SCHEDULER: &str = "kube-scheduler";

pub const SERVERS: [&str; 4] = [ETCD, API_SERVER, CONTROLLER_MANAGER, SCHEDULER];

pub struct Local {
    api: Api,
    pub nodes: Nodes,
    pub has_controllers: bool,
    servers: Mutex<Vec<Server>>,
    died: watch::Sender<Option<Failure>>,
    aggregates_roles: bool,
    untaints_nodes: bool,
    has_nodes: OnceCell<Result<()>>,
    has_defaults: OnceCell<Result<()>>,
    /// Set when a CRD has come or gone since the controller manager last read the list of resources.
    controllers_are_behind: AtomicBool,
}

async fn first_death(died: &watch::Sender<Option<Failure>>) -> Failure {
    let mut news = died.subscribe();
    let failure = news.wait_for(Option::is_some).await.ok().and_then(|failure| failure.clone());
    failure.expect("the sender is borrowed, so the wait ends only with a failure")
}

impl Local {
    pub async fn death(&self) -> Failure {
        first_death(&self.died).await
    }

    /// Until they take pods, which shows that the controllers run.
    pub async fn await_nodes(&self) -> Result<()> {
        let wait = boot::until(async || !self.untaints_nodes || self.nodes.are_schedulable().await);
        self.once(&self.has_nodes, Box::pin(wait)).await
    }

    /// Until the default roles and priority classes are there too, and the health endpoints say so.
    pub async fn await_defaults(&self) -> Result<()> {
        let wait = async {
            self.await_nodes().await?;
            boot::until_ok(&self.api, "/readyz").await?;
            boot::until(async || !self.aggregates_roles || self.api.are_roles_aggregated().await.unwrap_or(false)).await
        };
        self.once(&self.has_defaults, Box::pin(wait)).await
    }

    async fn once(&self, outcome: &OnceCell<Result<()>>, wait: BoxFuture<'_, Result<()>>) -> Result<()> {
        let wait_or_die = async || tokio::select! { result = wait => result, failure = self.death() => Err(failure) };
        outcome.get_or_init(wait_or_die).await.clone()
    }

    pub fn note_changed_resources(&self) {
        self.controllers_are_behind.store(true, Ordering::SeqCst);
    }

    /// Garbage collection and quota take up to a minute to notice a new CRD, and a restart takes a moment.
    pub async fn refresh_controllers(&self) -> Result<()> {
        let mut servers = self.servers.lock().await;
        if self.controllers_are_behind.swap(false, Ordering::SeqCst)
            && let Some(at) = servers.iter().position(|server| server.launch.name == CONTROLLER_MANAGER)
        {
            let launch: Launch = servers.remove(at).stop().await;
            servers.push(Server::start(launch, self.died.clone())?);
        }
        Ok(())
    }

    pub async fn stop(&self) {
        self.nodes.stop();
        futures::future::join_all(self.servers.lock().await.drain(..).map(Server::stop)).await;
    }

    /// Leaves etcd and the API server running. The simulated nodes end with us, so the controllers must too, or they
    /// would evict every pod.
    pub async fn freeze(&self) {
        self.nodes.stop();
        for server in self.servers.lock().await.drain(..) {
            if server.launch.outlives_us { server.release().await } else { drop(server.stop().await) }
        }
    }
}
