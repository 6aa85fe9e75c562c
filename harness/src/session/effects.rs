//! Writes whose effect lags behind the server's answer, and the wait for each.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::sentinels::Cache;
use super::workloads::{are_collected, counts_no_lost_pod, is_observed, is_workload};
use super::{Session, is_deletion};
use crate::api::{Backoff, Request, Response, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;

/// How long a workload that is not ready must stay unchanged to count as settled.
pub const QUIET: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq)]
pub(super) enum Effect {
    /// The namespace gets its ServiceAccount and its CA bundle.
    Namespace(String),
    Quota(Route),
    Definition(Route),
    Aggregation,
    Cache(Cache),
    /// The workload's controller sees its new spec.
    Workload(Route),
    /// The workload's status stops counting a pod that is gone.
    LostPod(Route),
    /// The garbage collector takes these pods of a deleted workload, each given with its uid.
    Collected(Route, Vec<String>),
}

/// Which pending effects to wait for.
#[derive(Clone, Copy)]
pub enum Settle<'a> {
    All,
    /// A wait on this object judges only fresh status, so it needs no other wait for its controller.
    ExceptStatusOf(&'a Route),
    /// What decides how the next request is answered.
    Rules,
    /// What the next object in the same step may need.
    Prerequisites,
}

#[derive(Default)]
pub struct Effects {
    pending: Mutex<VecDeque<Effect>>,
    /// Every workload written so far.
    pub workloads: Mutex<Vec<Route>>,
}

impl Effects {
    pub fn expect(&self, effect: Effect) {
        let mut pending = self.pending.lock().unwrap();
        // A wait for a cache covers the writes before it, so it moves to the end.
        pending.retain(|known| *known != effect);
        pending.push_back(effect);
    }

    pub fn forget(&self) {
        self.pending.lock().unwrap().clear();
    }
}

impl Session {
    pub(super) async fn note_effects(&self, route: &Route, request: &Request, response: &Response) -> Result<()> {
        let (effects, is_new) = (&self.effects, response.code == 201);
        let name = if route.name.is_empty() { response.body.name() } else { &route.name };
        let object = route.clone().named(name).sub("");
        let is_deleted = is_deletion(route, request);
        match (route.group(), route.resource.as_str()) {
            ("", "namespaces") if is_new => effects.expect(Effect::Namespace(name.to_owned())),
            ("", "namespaces") if is_deleted => {}
            ("", "resourcequotas") if !is_deleted => effects.expect(Effect::Quota(object)),
            ("policy", _) if !is_deleted => effects.expect(Effect::Workload(object)),
            ("apiextensions.k8s.io", _) if !name.is_empty() => effects.expect(Effect::Definition(object)),
            ("", "pods") if is_deleted => return self.note_lost_pods(&object, &response.body).await,
            _ if is_workload(route) && !is_deleted && route.subresource != "status" => {
                self.note_workload(Effect::Workload, object);
            }
            _ => {}
        }
        // A new namespace or CRD has its own wait.
        if !(is_new || is_deleted) || !["namespaces", "customresourcedefinitions"].contains(&route.resource.as_str()) {
            self.note_cached(route);
        }
        Ok(())
    }

    pub(super) fn note_undone(&self, route: &Route) {
        match route.resource.as_str() {
            "customresourcedefinitions" => self.effects.expect(Effect::Definition(route.clone())),
            "namespaces" => {}
            _ => self.note_cached(route),
        }
    }

    fn note_cached(&self, route: &Route) {
        if route.resource == "clusterroles" {
            self.effects.expect(Effect::Aggregation);
        }
        Cache::of(route).into_iter().for_each(|cache| self.effects.expect(Effect::Cache(cache)));
    }

    /// For a scenario that cannot tell whether its namespace has been furnished.
    pub fn expect_nothing(&self) {
        self.effects.forget();
    }

    /// Says that this workload was just seen fully rolled out.
    pub fn saw_ready(&self, route: &Route) {
        self.effects.pending.lock().unwrap().retain(|effect| !matches!(effect, Effect::Workload(it) if it == route));
    }

    /// Waits until earlier writes are in force.
    pub async fn settle(&self, which: Settle<'_>, deadline: Instant) -> Result<()> {
        let is_due = |effect: &&Effect| match (which, effect) {
            (Settle::ExceptStatusOf(route), Effect::Workload(workload)) => route != workload,
            (
                Settle::Rules | Settle::Prerequisites,
                Effect::Workload(_) | Effect::LostPod(_) | Effect::Collected(..),
            ) => false,
            (Settle::Prerequisites, Effect::Aggregation | Effect::Cache(Cache::Roles | Cache::ClusterRoles)) => false,
            _ => true,
        };
        loop {
            let Some(effect) = self.effects.pending.lock().unwrap().iter().find(is_due).cloned() else { return Ok(()) };
            self.await_effect(&effect, deadline).await?;
            self.effects.pending.lock().unwrap().retain(|known| *known != effect);
        }
    }

    async fn await_effect(&self, effect: &Effect, deadline: Instant) -> Result<()> {
        let api = &self.api;
        let is_the_servers_own =
            matches!(effect, Effect::Definition(_) | Effect::Cache(_)) && *effect != Effect::Cache(Cache::Quotas);
        if !is_the_servers_own && self.site.cluster.local().is_some_and(|local| !local.has_controllers) {
            return Ok(());
        }
        match effect {
            Effect::Namespace(name) => self.await_furniture(name, deadline).await,
            Effect::Quota(route) => {
                let is_counted = |quota: &Value| quota["spec"]["hard"] == quota["status"]["hard"];
                let check = async || Ok(api.get(&route.path()).await?.as_ref().is_none_or(is_counted));
                poll(&format!("the controller to count {}", route.label()), deadline, check).await
            }
            Effect::Definition(route) => self.await_definition(route, deadline).await,
            Effect::Aggregation => poll("ClusterRoles to be aggregated", deadline, || api.are_roles_aggregated()).await,
            Effect::Cache(cache) => self.site.await_cache(*cache, api, deadline).await,
            Effect::Workload(route) => {
                poll(&format!("the controller to see {}", route.label()), deadline, async || {
                    is_observed(api, route).await
                })
                .await
            }
            Effect::Collected(route, pods) => {
                let what = format!("the garbage collector to take the pods of {}", route.label());
                poll(&what, deadline, async || are_collected(api, route, pods).await).await
            }
            Effect::LostPod(route) => {
                let what = format!("{} to notice its lost pod", route.label());
                poll(&what, deadline, async || counts_no_lost_pod(api, route).await).await
            }
        }
    }
}

/// For effects that take milliseconds, where opening a watch would cost more than asking again.
pub async fn poll<F: Future<Output = Result<bool>>>(
    what: &str,
    deadline: Instant,
    check: impl Fn() -> F,
) -> Result<()> {
    let mut pause = Backoff::until(deadline, Duration::from_millis(100));
    loop {
        let asked = Instant::now();
        if check().await? {
            return Ok(());
        }
        // A server that is slow to answer is busy, and is asked less often.
        tokio::time::sleep_until(deadline.min(Instant::now() + asked.elapsed().min(QUIET / 10))).await;
        if !pause.wait().await {
            return Err(Failure::overdue(what));
        }
    }
}
