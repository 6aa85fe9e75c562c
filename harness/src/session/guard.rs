//! Decides whether a write may go out.

use http::Method;
use serde_json::Value;

use super::doubt::Doubt;
use super::{Access, Session};
use crate::api::{Api, Request, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;

const MAX_OWNER_DEPTH: usize = 8;

/// What clean-up must know of a write before it goes out.
#[derive(Default)]
pub struct Admission {
    /// The objects that it will change, to be put back.
    pub foreign: Vec<Value>,
    /// What it may create outside the session's namespaces.
    pub doubt: Option<Doubt>,
}

#[derive(PartialEq)]
enum Owner {
    Session,
    /// `setup`, or another scenario.
    Run,
    Somebody,
}

impl Session {
    pub(super) async fn admit(&self, route: &Route, request: &Request) -> Result<Admission> {
        if self.access == Access::ReadOnly {
            return Err(Failure::invalid(format!(
                "this would write to {}, and only reads are allowed here",
                route.label()
            )));
        }
        if request.is_dry_run() || self.ledger.lock().unwrap().owns_namespace(&route.namespace) {
            return Ok(Admission::default());
        }
        if self.access == Access::OwnObjects && !self.site.cluster.is_own() {
            self.refuse_adoption(route, request).await?;
        }
        if request.method == Method::POST && route.name.is_empty() {
            return Ok(Admission { doubt: self.doubt_of_creation(route, request).await?, ..Admission::default() });
        }
        let (affected, mut to_restore) = (self.affected(route, request).await?, Vec::new());
        let is_apply = request.header_value("content-type").is_some_and(|it| it.contains("apply-patch"));
        let may_create =
            affected.is_empty() && route.subresource.is_empty() && (is_apply || request.method == Method::PUT);
        for object in affected {
            match self.owner_of(&object).await? {
                Owner::Session => {}
                Owner::Run => to_restore.push(object),
                Owner::Somebody if self.site.cluster.is_own() => to_restore.push(object),
                Owner::Somebody if self.access == Access::Anything => {}
                Owner::Somebody if self.changes_nothing(&object, route, request).await? => {}
                Owner::Somebody => {
                    let label = route.clone().within(object.namespace()).named(object.name()).label();
                    let failure = Failure::invalid(format!("refused to change {label}, which this run did not create"));
                    return Err(failure.hint("--allow-foreign permits it on an existing cluster"));
                }
            }
        }
        Ok(Admission { foreign: to_restore, doubt: may_create.then(|| Doubt::now(route.clone())) })
    }

    /// As when a suite applies a CRD that is installed already.
    async fn changes_nothing(&self, object: &Value, route: &Route, request: &Request) -> Result<bool> {
        let rehearsal = request.clone().query("dryRun", "All");
        let is_patch = request.method == Method::PATCH && route.subresource.is_empty();
        Ok(is_patch && self.api.send(&rehearsal).await?.body == *object)
    }

    async fn doubt_of_creation(&self, collection: &Route, request: &Request) -> Result<Option<Doubt>> {
        // Nothing stands between us and a local server, and nothing outlives it.
        if self.site.cluster.local().is_some() {
            return Ok(None);
        }
        let route = collection.clone().named(request.body_json().name());
        if route.name.is_empty() || route.resource == "namespaces" && route.name == self.namespace {
            return Ok(Some(Doubt::now(route)));
        }
        Ok(match self.api.send(&Request::get(&route)).await?.code {
            200 => None,
            404 => Some(Doubt::now(route)),
            _ => Some(Doubt::now(collection.clone())),
        })
    }

    /// A command in a pod can change it as a write can. In read-only work it is the author's own affair.
    pub async fn admit_command(&self, route: &Route) -> Result<()> {
        if self.access != Access::OwnObjects || self.site.cluster.is_own() {
            return Ok(());
        }
        // A proxied Service or pod is named with its port.
        let name = route.name.rsplit(':').nth(1).unwrap_or(&route.name);
        self.admit(&route.clone().named(name), &Request::new(Method::POST, "")).await.map(drop)
    }

    /// A workload adopts what its selector matches and no controller owns, and clean-up would then delete that too.
    async fn refuse_adoption(&self, route: &Route, request: &Request) -> Result<()> {
        if !super::workloads::is_workload(route) || request.method == Method::DELETE || !route.subresource.is_empty() {
            return Ok(());
        }
        let workload = self.api.send(&request.clone().query("dryRun", "All")).await?.body;
        let children = if route.resource == "deployments" {
            Route::new("apps/v1", "replicasets")
        } else {
            Route::new("v1", "pods")
        };
        for child in self.api.selected_by(&workload, children).await? {
            if child.controller().is_none() && self.owner_of(&child).await? == Owner::Somebody {
                let message =
                    format!("{} would adopt {}, which this run did not create", workload.label(), child.label());
                return Err(Failure::invalid(message).hint("give it a selector of its own, or pass --allow-foreign"));
            }
        }
        Ok(())
    }

    pub(super) async fn affected(&self, route: &Route, request: &Request) -> Result<Vec<Value>> {
        let selected = |read: Request, selector| read.maybe_query(selector, request.query_value(selector).as_deref());
        let read = Request::get(&route.clone().sub(""));
        let read =
            if route.name.is_empty() { selected(selected(read, "labelSelector"), "fieldSelector") } else { read };
        match self.api.send(&read).await? {
            // The write will be refused for the same reason.
            response if [400, 404, 405].contains(&response.code) => Ok(Vec::new()),
            response if route.name.is_empty() => response.into_body().map(Api::items),
            response => response.into_body().map(|object| vec![object]),
        }
    }

    /// What a controller made for an object belongs to whoever that object does.
    async fn owner_of(&self, object: &Value) -> Result<Owner> {
        let mut object = object.clone();
        for _ in 0..MAX_OWNER_DEPTH {
            let is_provisioned = object["metadata"]["annotations"]["pv.kubernetes.io/provisioned-by"].is_string();
            let namespace =
                if is_provisioned { object["spec"]["claimRef"]["namespace"].text() } else { object.namespace() };
            let is_mine = {
                let ledger = self.ledger.lock().unwrap();
                ledger.owns(object.uid()) || ledger.owns_namespace(namespace)
            };
            if is_mine {
                return Ok(Owner::Session);
            }
            if [object.uid(), namespace].iter().any(|key| self.site.created.lock().unwrap().contains(*key)) {
                return Ok(Owner::Run);
            }
            let Some((_, controller)) = self.api.controller_of(&object).await? else { break };
            object = controller;
        }
        Ok(Owner::Somebody)
    }
}
