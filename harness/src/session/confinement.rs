//! Holds a scenario that shares the cluster to what is its own. What its steps will write cannot always be told
//! beforehand, so the first write that could reach another scenario is stopped, and it starts again, alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use http::Method;
use serde_json::Value;

use super::Session;
use crate::api::{Discovery, Request, Resource, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::privacy::Privacy;

#[derive(Default)]
pub struct Confinement {
    was_broken: AtomicBool,
}

impl Confinement {
    pub fn was_broken(&self) -> bool {
        self.was_broken.load(Ordering::SeqCst)
    }
}

impl Session {
    pub(super) async fn confine(&self, route: &Route, request: &Request) -> Result<()> {
        match &self.confinement {
            Some(confinement) if !request.is_dry_run() && !self.concerns_nobody_else(route, request).await? => {
                confinement.was_broken.store(true, Ordering::SeqCst);
                Err(Failure::unchecked(format!("writing to {} takes the whole cluster", route.label())))
            }
            _ => Ok(()),
        }
    }

    async fn concerns_nobody_else(&self, route: &Route, request: &Request) -> Result<bool> {
        let api = &self.site.cluster.api;
        let discovery = api.discovery().await?;
        let privacy = Privacy { own: &self.namespace, discovery: &discovery };
        if !route.namespace.is_empty() {
            let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
            // An object that is sent back holds the addresses and ports that the server gave it.
            let is_sent_back = request.method == Method::PUT && !body.uid().is_empty() && body["kind"] == "Service";
            return Ok(privacy.is_inside(route) && (is_sent_back || !privacy.takes_what_is_scarce(&body)));
        }
        if route.resource == "namespaces" && request.method != Method::DELETE {
            let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
            if privacy.is_inside(route) || privacy.is_inside(&route.clone().named(body.name())) {
                return Ok(true);
            }
        }
        if request.method == Method::DELETE || !route.subresource.is_empty() {
            // The garbage collector stands still for half a minute if a resource goes just as it starts to watch it.
            let ends_a_resource = route.resource == "customresourcedefinitions" && route.subresource.is_empty();
            let affected = self.affected(route, request).await?;
            let ledger = self.ledger.lock().unwrap();
            return Ok(!ends_a_resource && affected.iter().all(|object| ledger.owns(object.uid())));
        }
        let rehearsal = api.send(&request.clone().query("dryRun", "All")).await?;
        let (object, named) = (&rehearsal.body, route.clone().named(rehearsal.body.name()));
        // A conflict may be over by the time that the write itself arrives.
        let is_harmless_refusal =
            !rehearsal.is_success() && (rehearsal.code != 409 || route.name.contains(privacy.own));
        Ok(is_harmless_refusal || privacy.is_inside(&named) || privacy.is_private(route, object))
    }

    /// The resource that `word` means here: the scenario's own CRDs come first, and another's are not seen.
    pub async fn resource(&self, word: &str) -> Result<Arc<Resource>> {
        let found = self.api.resource(word).await?;
        let discovery = self.api.discovery().await?;
        let privacy = Privacy { own: &self.namespace, discovery: &discovery };
        let is_own = |resource: &Resource| privacy.is_own_group(&resource.group);
        let is_anothers = |resource: &Resource| {
            let created = self.site.created.lock().unwrap();
            resource.group.split('.').any(|part| part.starts_with("kt-") && created.contains(part)) && !is_own(resource)
        };
        if !found.group.contains('.') || is_own(&found) {
            return Ok(found);
        }
        let among = |is_wanted: &dyn Fn(&Resource) -> bool| {
            let resources = discovery.resources.iter().filter(|resource| is_wanted(resource)).cloned().collect();
            Discovery { resources, ..Discovery::default() }.named(word)
        };
        among(&is_own)
            .or_else(|| if is_anothers(&found) { among(&|resource| !is_anothers(resource)) } else { Some(found) })
            .ok_or_else(|| Failure::unknown(format!("this cluster has no resource `{word}`")))
    }
}
