//! Starts the four servers, each when the one before it can answer: one that finds it cannot sleeps for a second.

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::Context;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::flags::{self, Layout};
use super::head_start::{self, HeldQuestion};
use super::server::Server;
use super::{API_SERVER, CONTROLLER_MANAGER, ETCD, Local, SCHEDULER, first_death};
use crate::api::{Api, Backoff, Request};
use crate::cluster::kubeconfig::Access;
use crate::cluster::scratch::Scratch;
use crate::cluster::simulated::Nodes;
use crate::cluster::{Host, LocalSpec, server_version};
use crate::failure::{Failure, Result};

const BOOT_TIMEOUT: Duration = Duration::from_secs(90);
const DEFAULT_NODES: usize = 3;

/// All works when this returns, except what [`Local::await_defaults`] waits for.
pub async fn start(spec: &LocalSpec, host: &Host, scratch: &Scratch) -> Result<(Local, Access)> {
    let programs = host.binaries.servers(spec.version.unwrap_or_default()).await?;
    let spec = &match (spec.version, &host.binaries.folder) {
        (None, Some(_)) => LocalSpec { version: programs.release().await, ..spec.clone() },
        _ => spec.clone(),
    };
    let mut attempts = 0;
    loop {
        let api_port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot listen on 127.0.0.1")?;
        let port = api_port.local_addr().context("cannot listen on 127.0.0.1")?.port();
        let layout = Layout::write(scratch, port, spec, &programs, host.keep)?;
        let died = watch::Sender::new(None);
        let boot = Boot { spec, layout: &layout, died: &died, servers: Vec::new() };
        let booted = tokio::select! {
            biased;
            failure = first_death(&died) => Err(failure),
            booted = timeout(BOOT_TIMEOUT, boot.run(api_port)) => booted.unwrap_or_else(|_| {
                Err(layout.launches.iter().fold(not_ready(), |failure, launch| launch.with_log(failure)))
            }),
        };
        attempts += 1;
        match booted {
            // Another process took the port between our asking for it and the server's binding it.
            Err(failure)
                if attempts < 3 && failure.details.iter().any(|log| log.text.contains("address already in use")) => {}
            booted => return booted,
        }
    }
}

struct Boot<'a> {
    spec: &'a LocalSpec,
    layout: &'a Layout,
    died: &'a watch::Sender<Option<Failure>>,
    servers: Vec<Server>,
}

impl Boot<'_> {
    async fn run(mut self, api_port: TcpListener) -> Result<(Local, Access)> {
        let (spec, layout) = (self.spec, self.layout);
        self.launch(ETCD)?;
        let question = self.hold_controller_manager(api_port).await?;
        until(async || layout.etcd_socket.exists()).await?;
        self.launch(API_SERVER)?;
        let access = Access::load(Some(&layout.kubeconfig), None).await?;
        let api = Api::connect(access.config.clone())?;
        self.start_controller_manager(&api, question).await?;
        self.launch(SCHEDULER)?;

        let version = server_version(&api).await?;
        if let Some(wanted) = spec.version.filter(|wanted| !wanted.admits(&version)) {
            return Err(Failure::unchecked(format!("the API server is {version}, and {wanted} was asked for")));
        }
        let nodes = Nodes::start(&api, spec.nodes.unwrap_or(DEFAULT_NODES), &version).await?;
        let local = Local {
            api,
            nodes,
            has_controllers: !spec.without.iter().any(|off| off == super::CONTROLLER_MANAGER),
            servers: self.servers.into(),
            died: self.died.clone(),
            aggregates_roles: flags::runs_controller(spec, "clusterrole-aggregation"),
            untaints_nodes: flags::runs_controller(spec, "nodelifecycle"),
            has_nodes: Default::default(),
            has_defaults: Default::default(),
            controllers_are_behind: false.into(),
        };
        // A flag of the user's may keep a server from starting, which no scenario should pass without noticing.
        if !spec.flags.is_empty() || !spec.feature_gates.is_empty() {
            local.await_nodes().await?;
        }
        Ok((local, access))
    }

    fn launch(&mut self, name: &str) -> Result<()> {
        let is_wanted = !self.spec.without.iter().any(|off| off == name);
        for launch in self.layout.launches.iter().filter(|launch| launch.name == name && is_wanted) {
            self.servers.push(Server::start(launch.clone(), self.died.clone())?);
        }
        Ok(())
    }

    /// With flags of the user's, the controller manager may well need the default roles.
    async fn hold_controller_manager(&mut self, api_port: TcpListener) -> Result<Option<HeldQuestion>> {
        if !self.spec.flags.is_empty() || !self.spec.without.is_empty() {
            return Ok(None);
        }
        self.launch(CONTROLLER_MANAGER)?;
        let question = timeout(head_start::PATIENCE, HeldQuestion::take(api_port, self.layout.api_tls.clone())).await;
        Ok(question.ok().and_then(Result::ok))
    }

    async fn start_controller_manager(&mut self, api: &Api, question: Option<HeldQuestion>) -> Result<()> {
        if let Some(question) = &question
            && let Ok(ready) = timeout(head_start::PATIENCE, until_ok(api, head_start::READY_BUT_FOR_DEFAULTS)).await
        {
            question.answer();
            return ready;
        }
        if let Some(at) = self.servers.iter().position(|server| server.launch.name == CONTROLLER_MANAGER) {
            self.servers.remove(at).stop().await;
        }
        until_ok(api, "/readyz").await?;
        self.launch(CONTROLLER_MANAGER)
    }
}

pub async fn until_ok(api: &Api, path: &str) -> Result<()> {
    until(async || api.open(&Request::get(path)).await.is_ok_and(|answer| answer.status() == 200)).await
}

pub async fn until<F: Future<Output = bool>>(mut check: impl FnMut() -> F) -> Result<()> {
    let mut pause = Backoff::until(Instant::now() + BOOT_TIMEOUT, Duration::from_millis(20));
    while !check().await {
        if !pause.wait().await {
            return Err(not_ready());
        }
    }
    Ok(())
}

fn not_ready() -> Failure {
    Failure::unchecked(format!("the control plane was not ready in {BOOT_TIMEOUT:?}"))
}
