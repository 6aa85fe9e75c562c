//! Holds a scenario that shares the cluster to what is its own. What its steps will write cannot always be told
//! beforehand, so the first write that could reach another scenario is stopped, and it starts again, alone.

use std::sync::atomic::{AtomicBool, Ordering};

use http::Method;

use super::Session;
use crate::api::{Request, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::privacy::Privacy;

#[derive(Default)]
pub struct Confinement {
    was_broken: AtomicBool,
    had_failed: AtomicBool,
}

impl Confinement {
    pub fn calls_for_another_turn(&self) -> bool {
        self.was_broken.load(Ordering::SeqCst) && !self.had_failed.load(Ordering::SeqCst)
    }

    /// A failure stands, whatever `finally` goes on to write, unless a write that was held back is its cause.
    pub fn note_failure(&self) {
        self.had_failed.store(!self.was_broken.load(Ordering::SeqCst), Ordering::SeqCst);
    }

    pub(super) fn hold_back(&self, route: &Route) -> Failure {
        self.was_broken.store(true, Ordering::SeqCst);
        Failure::unchecked(format!("writing to {} takes the whole cluster", route.label()))
    }
}

impl Session {
    pub(super) async fn confine(&self, route: &Route, request: &Request) -> Result<()> {
        match &self.confinement {
            Some(confinement) if !request.is_dry_run() && !self.concerns_nobody_else(route, request).await? => {
                Err(confinement.hold_back(route))
            }
            _ => Ok(()),
        }
    }

    async fn concerns_nobody_else(&self, route: &Route, request: &Request) -> Result<bool> {
        let discovery = self.api.discovery().await?;
        let privacy = Privacy { own: &self.namespace, discovery: &discovery };
        if !route.namespace.is_empty() {
            let body = request.body_json();
            // An object that is sent back holds the addresses and ports that the server gave it.
            let is_sent_back = request.method == Method::PUT && !body.uid().is_empty() && body["kind"] == "Service";
            return Ok(privacy.is_inside(route) && (is_sent_back || !privacy.takes_what_is_scarce(&body)));
        }
        if route.resource == "namespaces" && request.method != Method::DELETE {
            let body = request.body_json();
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
        let rehearsal = self.send_when_ready(&request.clone().query("dryRun", "All")).await?;
        let (object, named) = (&rehearsal.body, route.clone().named(rehearsal.body.name()));
        // A conflict may be over by the time that the write itself arrives.
        let is_harmless_refusal =
            (400..500).contains(&rehearsal.code) && (rehearsal.code != 409 || route.name.contains(privacy.own));
        Ok(is_harmless_refusal || privacy.is_inside(&named) || privacy.is_private(route, object))
    }
}
