//! A real control plane as child processes on loopback.

mod flags;
mod server;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use tokio::sync::{Mutex, watch};
use tokio::time::Instant;

use super::kubeconfig::Access;
use super::scratch::Scratch;
use super::simulated::Nodes;
use super::{Host, LocalSpec, server_version};
use crate::api::{Api, Backoff, Request};
use crate::failure::{Failure, Result};
use crate::judge::aggregation;
use flags::{Layout, Ports};
use server::{Launch, Server};

pub const ETCD: &str = "etcd";
pub const API_SERVER: &str = "kube-apiserver";
pub const CONTROLLER_MANAGER: &str = "kube-controller-manager";
pub const SCHEDULER: &str = "kube-scheduler";

pub const SERVERS: [&str; 4] = [ETCD, API_SERVER, CONTROLLER_MANAGER, SCHEDULER];

const BOOT_TIMEOUT: Duration = Duration::from_secs(90);
const DEFAULT_NODES: usize = 3;

pub struct Local {
    pub nodes: Nodes,
    servers: Mutex<Vec<Server>>,
    died: watch::Sender<Option<Failure>>,
    /// Set when a CRD has come or gone since the controller manager last read the list of resources.
    controllers_are_behind: AtomicBool,
}

pub async fn start(spec: &LocalSpec, host: &Host, scratch: &Scratch) -> Result<(Local, Access)> {
    let programs = host.binaries.servers(spec.version.unwrap_or_default()).await?;
    let mut attempts = 0;
    loop {
        let layout = Layout::write(scratch, free_ports()?, spec, &programs, host.keep)?;
        let died = watch::Sender::new(None);
        let booted = tokio::select! {
            biased;
            failure = first_death(&died) => Err(failure),
            booted = tokio::time::timeout(BOOT_TIMEOUT, boot(spec, &layout, &died)) => booted.unwrap_or_else(|_| {
                let failure = Failure::unchecked(format!("the control plane was not ready in {BOOT_TIMEOUT:?}"));
                Err(layout.launches.iter().fold(failure, |failure, launch| launch.with_log(failure)))
            }),
        };
        attempts += 1;
        match booted {
            // Another process took a port between our asking for it and the server's binding it.
            Err(failure)
                if attempts < 3 && failure.details.iter().any(|log| log.text.contains("address already in use")) => {}
            booted => return booted,
        }
    }
}

async fn boot(spec: &LocalSpec, layout: &Layout, died: &watch::Sender<Option<Failure>>) -> Result<(Local, Access)> {
    let mut servers = Vec::new();
    let mut launch = |name: &str| -> Result<()> {
        let wanted =
            layout.launches.iter().filter(|launch| launch.name == name && !spec.without.iter().any(|off| off == name));
        servers.extend(wanted.map(|launch| Server::start(launch.clone(), died.clone())).collect::<Result<Vec<_>>>()?);
        Ok(())
    };
    // A server that finds the one before it not ready sleeps for a second, so each starts only when that one is.
    launch(ETCD)?;
    until(async || tokio::net::TcpStream::connect((Ipv4Addr::LOCALHOST, layout.ports.etcd)).await.is_ok()).await;
    launch(API_SERVER)?;
    let access = Access::load(Some(&layout.kubeconfig), None).await?;
    let api = Api::connect(access.config.clone())?;
    until(async || api.open(&Request::get("/readyz")).await.is_ok_and(|answer| answer.status() == 200)).await;
    launch(CONTROLLER_MANAGER)?;
    launch(SCHEDULER)?;

    let version = server_version(&api).await?;
    if let Some(wanted) = spec.version.filter(|wanted| !wanted.admits(&version)) {
        return Err(Failure::unchecked(format!("the API server is {version}, and {wanted} was asked for")));
    }
    let nodes = Nodes::start(&api, spec.nodes.unwrap_or(DEFAULT_NODES), &version).await?;
    let runs = |controller| flags::runs_controller(spec, controller);
    if runs("nodelifecycle") {
        until(async || nodes.are_schedulable().await).await;
    }
    if runs("clusterrole-aggregation") {
        let roles = || api.call(Request::get("/apis/rbac.authorization.k8s.io/v1/clusterroles"));
        until(async || roles().await.is_ok_and(|roles| aggregation::is_complete(&roles))).await;
    }
    let local = Local { nodes, servers: servers.into(), died: died.clone(), controllers_are_behind: false.into() };
    Ok((local, access))
}

async fn until<F: Future<Output = bool>>(mut check: impl FnMut() -> F) {
    let mut pause = Backoff::until(Instant::now() + BOOT_TIMEOUT * 2, Duration::from_millis(20));
    while !check().await && pause.wait().await {}
}

async fn first_death(died: &watch::Sender<Option<Failure>>) -> Failure {
    let mut news = died.subscribe();
    let failure = news.wait_for(Option::is_some).await.ok().and_then(|failure| failure.clone());
    failure.expect("the sender is borrowed, so the wait ends only with a failure")
}

fn free_ports() -> Result<Ports> {
    let listeners = [(); 3].map(|()| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)));
    let port = |index: usize| listeners[index].as_ref().ok()?.local_addr().ok().map(|address| address.port());
    let ports = || Some(Ports { etcd: port(0)?, etcd_peer: port(1)?, api: port(2)? });
    Ok(ports().context("cannot listen on 127.0.0.1")?)
}

impl Local {
    pub async fn death(&self) -> Failure {
        first_death(&self.died).await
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
