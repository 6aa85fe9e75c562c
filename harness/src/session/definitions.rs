//! What a new CRD needs before it can be used: to be served and watchable, and on `local` to be known to the garbage
//! collector and to quota.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http::Method;
use serde_json::json;
use tokio::time::Instant;

use super::Session;
use super::effects::poll;
use crate::api::{Request, Route};
use crate::failure::Result;
use crate::json::Json;

/// What a session has done that decides whether the controller manager is restarted.
#[derive(Default)]
pub struct Definitions {
    has_quota: AtomicBool,
    has_dependents: AtomicBool,
    /// It shares the cluster, and made a CRD that the controller manager may not know yet.
    has_unannounced_resource: AtomicBool,
}

impl Session {
    pub(super) async fn prepare_controllers(&self, route: &Route, request: &Request) -> Result<()> {
        let Some(local) = self.site.cluster.local() else { return Ok(()) };
        let (noted, is_quota) = (&self.definitions, route.resource == "resourcequotas");
        let says = |word| request.path.contains(word) || String::from_utf8_lossy(&request.body).contains(word);
        noted.has_quota.fetch_or(is_quota, Ordering::SeqCst);
        if self.confinement.is_some()
            && ["ownerReferences", "Foreground", "Orphan", "orphanDependents"].into_iter().any(says)
        {
            noted.has_dependents.store(true, Ordering::SeqCst);
        }
        if !is_quota && request.method != Method::DELETE {
            return Ok(());
        }
        let matters = is_quota || noted.has_dependents.load(Ordering::SeqCst);
        match &self.confinement {
            // Nobody else's checks may run while the controller manager is down.
            Some(confinement) if matters && noted.has_unannounced_resource.load(Ordering::SeqCst) => {
                Err(confinement.hold_back(route))
            }
            _ => local.refresh_controllers().await,
        }
    }

    pub(super) async fn await_definition(&self, route: &Route, deadline: Instant) -> Result<()> {
        let api = &self.api;
        let is_served = async || {
            let definition = api.get(&route.path()).await?.unwrap_or_default();
            let is_refused = definition.condition("NamesAccepted").is_some_and(|it| it["status"] == "False");
            let served = definition["spec"]["versions"].list().iter().filter(|version| version["served"] == true);
            let wanted: std::collections::BTreeSet<&str> = served.map(|version| version["name"].text()).collect();
            let discovery = api.rediscover().await?;
            let ours = discovery.resources.iter().filter(|it| format!("{}.{}", it.plural, it.group) == route.name);
            Ok(is_refused || definition.is_terminating() || wanted == ours.map(|it| it.version.as_str()).collect())
        };
        poll(&format!("the server to serve {}", route.name), deadline, is_served).await?;
        self.await_watch_cache(route, deadline).await?;
        let Some(local) = self.site.cluster.local() else { return Ok(()) };
        let has_quota = self.definitions.has_quota.load(Ordering::SeqCst);
        match &self.confinement {
            Some(confinement) if has_quota => return Err(confinement.hold_back(route)),
            Some(_) => self.definitions.has_unannounced_resource.store(true, Ordering::SeqCst),
            None => local.note_changed_resources(),
        }
        if has_quota {
            local.refresh_controllers().await?;
        }
        // For five seconds after a CRD is established, each create sleeps for two so that other API servers can
        // catch up. There are none here.
        let definition = api.get(&route.path()).await?.unwrap_or_default();
        if let Some(index) = definition["status"]["conditions"].list().iter().position(|it| it["type"] == "Established")
        {
            let earlier = format!("{:.0}", jiff::Timestamp::now() - Duration::from_secs(6));
            let patch = json!([{"op": "replace", "path": format!("/status/conditions/{index}/lastTransitionTime"), "value": earlier}]);
            api.send(
                &Request::patch(&route.clone().sub("status"), "json-patch+json", &patch)
                    .query("fieldManager", "kube-apiserver"),
            )
            .await?;
        }
        Ok(())
    }

    /// The cache is made at the first request, and a watch from a list before it is ready ends in 410.
    async fn await_watch_cache(&self, definition: &Route, deadline: Instant) -> Result<()> {
        let discovery = self.api.discovery().await?;
        for resource in discovery.resources.iter().filter(|it| format!("{}.{}", it.plural, it.group) == definition.name)
        {
            let from_cache = Request::get(&resource.route(&self.namespace)).query("resourceVersion", "0");
            let is_ready = async || Ok(self.api.send_once(&from_cache).await?.code != 429);
            poll(&format!("the server to cache {}", definition.name), deadline, is_ready).await?;
        }
        Ok(())
    }
}
