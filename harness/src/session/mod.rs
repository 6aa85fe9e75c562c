//! One scenario's use of one cluster. Every write passes through here, kubectl's too, so that it is guarded,
//! undone at the end, and in force before the next step.

pub mod calm;
mod cleanup;
mod confinement;
mod definitions;
mod doubt;
mod effects;
mod finalizers;
mod furnishing;
mod guard;
pub mod journal;
mod ledger;
mod lookup;
mod proxy;
mod sentinels;
mod site;
mod sweep;
mod workloads;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use http::Method;
use serde_json::json;
use tokio::sync::OnceCell;
use tokio::time::Instant;
use tokio_util::task::TaskTracker;

pub use cleanup::Leftovers;
pub use confinement::Confinement;
pub use effects::{QUIET, Settle};
pub use proxy::Proxy;
pub use site::{Access, Site};

use crate::api::{Api, Backoff, Log, Request, Response, Route};
use crate::cluster::NodeState;
use crate::failure::{Failure, Result};
use crate::json::Json;
use effects::Effects;
use ledger::Ledger;

const NOT_READY_PATIENCE: Duration = Duration::from_secs(20);

pub struct Session {
    pub site: Arc<Site>,
    /// For reads. Writes go through [`Session::send`].
    pub api: Api,
    pub namespace: String,
    pub access: Access,
    confinement: Option<Arc<Confinement>>,
    ledger: Mutex<Ledger>,
    effects: Effects,
    definitions: definitions::Definitions,
    /// Writes that clean-up must know the end of.
    writes: TaskTracker,
    proxy: OnceCell<Proxy>,
}

impl Session {
    pub fn new(site: &Arc<Site>, namespace: &str, log: &Arc<Log>) -> Arc<Self> {
        Self::with_access(site, namespace, log, site.access)
    }

    pub fn with_access(site: &Arc<Site>, namespace: &str, log: &Arc<Log>, access: Access) -> Arc<Self> {
        Arc::new(Self { access, ..Self::confined(site, namespace, log, None) })
    }

    pub fn confined(site: &Arc<Site>, namespace: &str, log: &Arc<Log>, to: Option<Arc<Confinement>>) -> Self {
        log.secrets.learn_from(&site.cluster.secrets);
        Self {
            site: site.clone(),
            api: site.cluster.api.logging_to(log.clone()),
            namespace: namespace.to_owned(),
            access: site.access,
            confinement: to,
            ledger: Mutex::default(),
            effects: Effects::default(),
            definitions: Default::default(),
            writes: TaskTracker::new(),
            proxy: OnceCell::new(),
        }
    }

    /// Makes the namespace. One with a fixed name may be there already, and is then used and left.
    pub async fn enter(self: &Arc<Self>, is_fixed: bool, deadline: Instant) -> Result<()> {
        let route = Route::new("v1", "namespaces").named(&self.namespace);
        if self.access == Access::ReadOnly {
            return Ok(());
        }
        if is_fixed {
            let found = self.api.send(&Request::get(&route)).await?;
            if found.code == 403 || found.is_success() && !found.body.is_terminating() {
                return Ok(());
            }
            cleanup::wait_until_gone(&self.api, &route, found.body.uid(), deadline).await?;
        } else {
            self.site.journal.intend(&route)?;
        }
        let labels = json!({"app.kubernetes.io/managed-by": "kubetrial"});
        let namespace = json!({"metadata": {"name": self.namespace, "labels": labels}});
        let made = self.send(Request::post(&route.named(""), &namespace)).await.and_then(Response::into_body);
        let hint = "each scenario needs a namespace of its own; with `namespace:` it uses one that exists";
        made.map(drop).map_err(|failure| failure.while_doing("cannot create a namespace").hint(hint))
    }

    /// Sends a step's request. A refusal is an answer, unless it is of the run's own user.
    pub async fn send(self: &Arc<Self>, request: Request) -> Result<Response> {
        let response = self.relay(request.clone()).await?;
        if response.denies_us(&request) { Err(response.failure()) } else { Ok(response) }
    }

    async fn relay(self: &Arc<Self>, request: Request) -> Result<Response> {
        let route = Route::parse(&request.path).filter(|_| request.is_write());
        let Some(route) = route else { return self.api.send(&request).await };
        // In a task of its own: were the step dropped now, nobody would know what the write had made.
        let session = self.clone();
        let write = self.writes.spawn(async move { session.write(&route, &request).await });
        write.await.map_err(anyhow::Error::from)?
    }

    async fn write(&self, route: &Route, request: &Request) -> Result<Response> {
        let admission = self.admit(route, request).await?;
        self.confine(route, request).await?;
        self.prepare_controllers(route, request).await?;
        let doomed = self.doomed_by(route, request).await;
        admission.doubt.iter().try_for_each(|doubt| self.site.journal.doubt(doubt))?;
        let outcome = self.send_when_ready(request).await;
        self.enter_in_ledger(route, request, &outcome, admission)?;
        let response = outcome?;
        if route.resource == "secrets"
            && !route.name.is_empty()
            && !(response.is_success() && response.body["kind"] == "Secret")
        {
            // A refusal may quote the stored Secret, which the log can hide only if it has seen it.
            self.api.send(&Request::get(&route.clone().sub(""))).await?;
        }
        if response.is_success() && !request.is_dry_run() {
            self.note_effects(route, request, &response).await?;
            self.note_doomed(route, doomed).await?;
        }
        Ok(response)
    }

    async fn send_when_ready(&self, request: &Request) -> Result<Response> {
        let mut pause = Backoff::until(Instant::now() + NOT_READY_PATIENCE, Duration::from_millis(100));
        loop {
            let response = self.api.send(request).await?;
            if !is_not_ready(&response) {
                return Ok(response);
            }
            if !pause.wait().await {
                return Err(response.failure().while_doing("the cluster is not ready"));
            }
        }
    }

    pub async fn set_node(&self, node: &str, state: NodeState) -> Result<()> {
        self.ledger.lock().unwrap().nodes.insert(node.to_owned());
        self.site.cluster.set_node(node, state).await
    }

    pub fn has_faulted(&self, node: &str) -> bool {
        self.ledger.lock().unwrap().nodes.contains(node)
    }

    pub async fn await_deletion(&self, route: &Route, uid: &str, deadline: Instant) -> Result<()> {
        cleanup::wait_until_gone(&self.api, route, uid, deadline).await
    }

    /// The door through which this scenario's kubectl and scripts reach the cluster.
    pub async fn proxy(self: &Arc<Self>) -> Result<&Proxy> {
        self.proxy.get_or_try_init(|| Proxy::start(self)).await
    }

    /// Fails if the namespace is not there, since a list in it would be empty and no error.
    pub async fn require_namespace(&self, name: &str) -> Result<()> {
        let is_known = name.is_empty() || name == self.namespace && self.access != Access::ReadOnly;
        if !is_known && self.api.send(&Request::get(&Route::new("v1", "namespaces").named(name))).await?.code == 404 {
            return Err(Failure::unknown(format!("there is no namespace `{name}`")).at("namespace"));
        }
        Ok(())
    }
}

/// Refusals that say only that a controller has yet to do its first work.
fn is_not_ready(response: &Response) -> bool {
    let causes =
        ["status unknown for quota", "serviceaccount \"default\" not found", "not yet ready to handle request"];
    response.code == 403 && causes.iter().any(|cause| response.message().contains(cause))
        || response.code == 429 && response.body["details"].to_string().contains("still being processed")
}

fn is_deletion(route: &Route, request: &Request) -> bool {
    request.method == Method::DELETE || route.subresource == "eviction"
}
