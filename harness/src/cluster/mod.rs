//! Starts, reaches and stops clusters. Talks to programs, the container engine and the API.

pub mod binaries;
pub mod kind;
pub mod kubeconfig;
pub mod local;
pub mod pki;
pub mod scratch;
mod simulated;
mod target;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use futures::FutureExt;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, OnceCell};
use tokio_util::sync::CancellationToken;

pub use target::{LocalSpec, Spec, Target};

use crate::api::{Api, Request};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::secrets::Secrets;
use binaries::Binaries;
use kubeconfig::Access;
use scratch::Scratch;

const REACH_TIMEOUT: Duration = Duration::from_secs(10);

/// How clusters are to be had on this machine.
#[derive(Clone, Default)]
pub struct Host {
    pub binaries: Binaries,
    pub kubeconfig: Option<PathBuf>,
    /// Leave clusters running at the end.
    pub keep: bool,
    /// Cancelled by Ctrl-C.
    pub interrupted: CancellationToken,
}

impl Host {
    /// Not an `async fn`, whose callers would all have room for `work` in their own futures.
    pub fn unless_interrupted<T>(&self, work: impl Future<Output = Result<T>>) -> impl Future<Output = Result<T>> {
        let ended = self.interrupted.run_until_cancelled(Box::pin(work));
        ended.map(|result| result.unwrap_or_else(|| Err(Failure::interrupted())))
    }
}

/// What every report says of a cluster.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Info {
    pub target: String,
    pub version: semver::Version,
    pub simulated_nodes: bool,
}

impl std::fmt::Display for Info {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let nodes = if self.simulated_nodes { "simulated" } else { "real" };
        write!(out, "{} (Kubernetes {}, {nodes} nodes)", self.target, self.version)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeState {
    Running,
    Stopped,
    Paused,
    Partitioned,
}

pub enum Backend {
    Local(local::Local),
    Kind(kind::Kind),
    Existing,
}

pub struct Cluster {
    pub info: Info,
    pub api: Api,
    /// A private kubeconfig, with `context` alone.
    pub kubeconfig: PathBuf,
    pub context: String,
    /// Its credentials.
    pub secrets: Secrets,
    pub backend: Backend,
    pub folder: PathBuf,
    host: Host,
    tools: OnceCell<PathBuf>,
    /// Last, so that the servers end before their files go.
    scratch: Mutex<Option<Scratch>>,
}

impl Cluster {
    /// Ends early at Ctrl-C, and leaves nothing.
    pub async fn start(target: &Target, host: &Host) -> Result<Self> {
        let cluster = Self::start_early(target, host).await?;
        cluster.await_defaults().await.map(|()| cluster)
    }

    /// A `local` cluster serves a second before it has its default roles and priority classes.
    pub async fn await_defaults(&self) -> Result<()> {
        let Some(local) = self.local() else { return Ok(()) };
        self.host.unless_interrupted(local.await_defaults()).await
    }

    /// It also serves before its controllers have started, and its nodes take pods.
    pub async fn await_nodes(&self) -> Result<()> {
        let Some(local) = self.local() else { return Ok(()) };
        self.host.unless_interrupted(local.await_nodes()).await
    }

    /// Leaves [`Cluster::await_defaults`], which covers the nodes too, to the caller.
    pub async fn start_early(target: &Target, host: &Host) -> Result<Self> {
        let scratch = Scratch::new()?;
        let (backend, access) = match &target.spec {
            Spec::Local(spec) => host
                .unless_interrupted(local::start(spec, host, &scratch))
                .await
                .map(|(it, way)| (Backend::Local(it), way))?,
            Spec::Kind(spec) => kind::start(spec, host, &scratch).await.map(|(it, way)| (Backend::Kind(it), way))?,
            Spec::Existing(context) => {
                (Backend::Existing, Access::load(host.kubeconfig.as_deref(), context.as_deref()).await?)
            }
        };
        let reach = async {
            let api = Api::connect(access.config.clone())?;
            let info = Info {
                target: target.name.clone(),
                version: server_version(&api).await?,
                simulated_nodes: matches!(backend, Backend::Local(_)) || simulated::runs_on(&api).await,
            };
            Ok((info, api, scratch.write("kubeconfig", &access.text)?))
        };
        let reached = host.unless_interrupted(reach).await;
        if let (Err(_), Backend::Kind(kind)) = (&reached, &backend) {
            kind.delete().await?;
        }
        let (info, api, kubeconfig) = reached?;
        Ok(Self {
            info,
            api,
            kubeconfig,
            secrets: access.secrets(),
            context: access.context,
            backend,
            folder: scratch.path().to_owned(),
            host: host.clone(),
            tools: OnceCell::new(),
            scratch: Mutex::new(Some(scratch)),
        })
    }

    /// Whether it is ours to change at will.
    pub fn is_own(&self) -> bool {
        !matches!(self.backend, Backend::Existing)
    }

    /// As kind does, ours or not.
    pub fn runs_containers_here(&self) -> bool {
        !self.info.simulated_nodes && is_loopback(self.api.url())
    }

    pub fn local(&self) -> Option<&local::Local> {
        if let Backend::Local(local) = &self.backend { Some(local) } else { None }
    }

    /// A folder that holds its version's `kubectl` and nothing else, for `PATH`.
    pub async fn tools(&self) -> Result<&Path> {
        let link = async || {
            let kubectl = self.host.binaries.kubectl(&self.info.version).await?;
            let folder = self.folder.join("bin");
            std::fs::create_dir_all(&folder)
                .and_then(|()| std::os::unix::fs::symlink(kubectl, folder.join("kubectl")))
                .context("cannot link kubectl")?;
            Ok::<_, Failure>(folder)
        };
        Ok(self.tools.get_or_try_init(link).await?)
    }

    /// `PATH` with its kubectl first.
    pub async fn search_path(&self) -> Result<std::ffi::OsString> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::iter::once(self.tools().await?.to_owned()).chain(std::env::split_paths(&inherited));
        Ok(std::env::join_paths(folders).context("cannot extend PATH")?)
    }

    /// A copy of its kubeconfig whose context has this namespace.
    pub fn write_kubeconfig(&self, path: &Path, namespace: &str) -> Result<()> {
        let mut config = kube::config::Kubeconfig::read_from(&self.kubeconfig).context("cannot read our kubeconfig")?;
        config
            .contexts
            .iter_mut()
            .flat_map(|named| &mut named.context)
            .for_each(|it| it.namespace = Some(namespace.into()));
        Ok(scratch::write_private(path, serde_json::to_string(&config).context("cannot write a kubeconfig")?)?)
    }

    /// Resolves if one of its servers dies.
    pub async fn death(&self) -> Failure {
        match self.local() {
            Some(local) => local.death().await,
            None => std::future::pending().await,
        }
    }

    pub async fn set_node(&self, node: &str, state: NodeState) -> Result<()> {
        match &self.backend {
            Backend::Local(local) => local.nodes.set_state(node, state),
            Backend::Kind(kind) => kind.set_node(node, state).await,
            Backend::Existing => Err(Failure::invalid("`node` works only on local and kind clusters")),
        }
    }

    /// Stops it. With `keep` it stays instead, and the answer says how to reach it.
    pub async fn stop(&self, keep: bool) -> Result<Option<String>> {
        let Some(mut scratch) = self.scratch.lock().await.take() else { return Ok(None) };
        let reach =
            |kubeconfig: &Path| format!("kept {}: export KUBECONFIG={}", self.info.target, kubeconfig.display());
        match &self.backend {
            Backend::Local(local) if keep => {
                self.await_defaults().await.ok();
                local.freeze().await;
                scratch.keep()?;
                Ok(Some(reach(&self.kubeconfig)))
            }
            Backend::Local(local) => {
                local.stop().await;
                Ok(None)
            }
            Backend::Kind(kind) => Ok(kind.stop(keep).await?.as_deref().map(reach)),
            Backend::Existing => Ok(None),
        }
    }
}

fn is_loopback(url: &str) -> bool {
    let url: http::Uri = url.parse().unwrap_or_default();
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
}

pub async fn server_version(api: &Api) -> Result<semver::Version> {
    api.log_in().await?;
    let silent = || Failure::unchecked(format!("no answer from the API server at {} in {REACH_TIMEOUT:?}", api.url()));
    let answer = tokio::time::timeout(REACH_TIMEOUT, api.call(Request::get("/version"))).await.map_err(|_| silent())?;
    let answer = answer.map_err(|failure| failure.while_doing("cannot reach the cluster"))?;
    let release = binaries::release_in(answer["gitVersion"].text());
    release.parse().map_err(|_| Failure::unchecked(format!("{} is not a Kubernetes API server", api.url())))
}
