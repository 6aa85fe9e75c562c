//! What a Rust test holds.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::Value;

use super::Environment;
use super::link::Link;
use super::protocol::{Ask, Place};
use crate::cluster::kubeconfig::Access;
use crate::failure::Failure;
use crate::report::render;
use crate::source::{Node, manifest};

/// One test's namespace on the cluster that the tests of a run share.
///
/// The cluster is the one that `KUBETRIAL_ON` or `kubetrial.yaml` names, by default a local control plane. It starts
/// with the first sandbox, and ends with the test binary, or with the nextest run.
///
/// Dropping a sandbox removes its namespace and all else that its clients created. The drop panics if that fails, if
/// a request never reached the cluster, or if a background script of `setup` has died.
///
/// ```no_run
/// use k8s_openapi::api::core::v1::Pod;
///
/// # async fn test() -> Result<(), Box<dyn std::error::Error>> {
/// let sandbox = kubetrial::Sandbox::new().await?;
/// let pods = kube::Api::<Pod>::default_namespaced(sandbox.client());
/// assert!(pods.list(&Default::default()).await?.items.is_empty());
/// # Ok(())
/// # }
/// ```
#[must_use = "its namespace and its clients last only as long as it does"]
pub struct Sandbox {
    link: Arc<Mutex<Link>>,
    namespace: String,
    kubeconfig: PathBuf,
    config: kube::Config,
    client: kube::Client,
}

impl Sandbox {
    /// A sandbox beside those of other tests.
    pub async fn new() -> Result<Self, Error> {
        Self::enter(false).await
    }

    /// A sandbox for a test that changes or reads the whole cluster. It waits until no other test has one, and none
    /// gets one until it is dropped.
    pub async fn exclusive() -> Result<Self, Error> {
        Self::enter(true).await
    }

    async fn enter(alone: bool) -> Result<Self, Error> {
        let thread = std::thread::current();
        let name = thread.name().and_then(|name| name.rsplit("::").next()).unwrap_or("test").to_owned();
        // Each test has a runtime of its own.
        let test = format!("{} {}", std::process::id(), tokio::runtime::Handle::current().id());
        let (link, place): (_, Place) = blocking(move || {
            let mut link = open_link()?;
            link.ask(&Ask::Enter { test, name, alone }).map(|place| (link, place))
        })
        .await?;
        let config = Access::load(Some(&place.kubeconfig), None).await.map_err(Error::of)?.config;
        let client = connect(config.clone())?;
        let Place { namespace, kubeconfig } = place;
        Ok(Self { link: Arc::new(link.into()), namespace, kubeconfig, config, client })
    }

    /// The name of the test's own namespace.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// A client with the cluster's own rights, whose default namespace is the test's.
    ///
    /// After a write to RBAC, a quota, an admission policy or a CRD, its next request waits until that is in force.
    pub fn client(&self) -> kube::Client {
        self.client.clone()
    }

    /// A client that impersonates this user, such as `bob` or `system:serviceaccount:NAMESPACE:NAME`.
    pub fn client_as(&self, user: &str, groups: &[&str]) -> Result<kube::Client, Error> {
        if user.is_empty() {
            return Err(Error::of(Failure::invalid("the user's name is empty")));
        }
        let mut config = self.config.clone();
        config.auth_info.impersonate = Some(user.to_owned());
        config.auth_info.impersonate_groups = Some(groups.iter().map(|group| group.to_string()).collect());
        connect(config)
    }

    /// A kubeconfig for another program or library, which then acts as [`client`](Self::client) does.
    pub fn kubeconfig(&self) -> &Path {
        &self.kubeconfig
    }

    /// Applies the manifests in a file, a folder or a glob, and waits until they are in force. They are the test's
    /// own, and go with the sandbox.
    pub async fn apply(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.ask(Ask::Apply(read(path.as_ref())?)).await
    }

    /// As [`apply`](Self::apply), for what many tests need, such as CRDs. Each object is applied once however many
    /// tests ask, and stays until the run ends.
    pub async fn install(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.ask(Ask::Install(read(path.as_ref())?)).await
    }

    /// As [`install`](Self::install), for an object such as `Widget::crd()`.
    pub async fn install_object(&self, object: &impl Serialize) -> Result<(), Error> {
        let object = serde_json::to_value(object).map_err(|error| Error::of(Failure::invalid(error.to_string())))?;
        self.ask(Ask::Install(vec![object])).await
    }

    async fn ask(&self, ask: Ask) -> Result<(), Error> {
        let link = self.link.clone();
        blocking(move || link.lock().unwrap().ask(&ask)).await
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let has_failed = std::thread::panicking();
        let told = self.link.lock().unwrap().ask(&Ask::Leave { has_failed }).unwrap_or_else(|failure| vec![failure]);
        match told.iter().map(|failure| render::failure(failure, false)).collect::<String>() {
            text if has_failed => eprint!("{text}"),
            text => assert!(text.is_empty(), "{text}"),
        }
    }
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Sandbox").field("namespace", &self.namespace).finish_non_exhaustive()
    }
}

fn open_link() -> Result<Link, Failure> {
    let here = Path::new(".");
    let (project, plan) = Environment::read().project(here)?;
    match &plan.targets[..] {
        [target] => Link::open(here, &project, &target.name),
        several => Err(Failure::invalid(format!("a Rust test runs on one cluster, and {} are named", several.len()))
            .hint("run the tests once for each, with KUBETRIAL_ON")),
    }
}

fn connect(mut config: kube::Config) -> Result<kube::Client, Error> {
    crate::api::install_tls_provider();
    // The keeper is on loopback, and itself repeats what is safe to repeat.
    (config.proxy_url, config.default_retry) = (None, false);
    kube::Client::try_from(config).map_err(|error| Error::of(anyhow::Error::from(error)))
}

fn read(path: &Path) -> Result<Vec<Value>, Error> {
    let nodes = manifest::read(Path::new("."), &path.to_string_lossy()).map_err(Error::of)?;
    Ok(nodes.iter().map(Node::to_json).collect())
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| Error::of(anyhow::Error::from(panic)))?.map_err(Error::of)
}

/// Why there is no sandbox, or a manifest was not applied. `Debug` gives the same text as `Display`, so that `?` and
/// `unwrap` in a test show it whole.
pub struct Error(Box<Failure>);

impl Error {
    fn of(failure: impl Into<Failure>) -> Self {
        Self(Box::new(failure.into()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(render::failure(&self.0, false).trim_end())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
