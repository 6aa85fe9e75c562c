//! Writes whose effect lags behind the server's answer, and the wait for each.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http::Method;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::sentinels::Cache;
use super::{Session, is_deletion};
use crate::api::{Api, Backoff, Request, Response, Route, Watch};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::{aggregation, ready};

/// How long a workload that is not ready must stay unchanged to count as settled.
pub const QUIET: Duration = Duration::from_secs(1);

#[derive(Clone, PartialEq)]
enum Effect {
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
    workloads: Mutex<Vec<Route>>,
    has_quota: AtomicBool,
}

impl Effects {
    fn expect(&self, effect: Effect) {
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
    pub(super) async fn prepare_controllers(&self, route: &Route, request: &Request) -> Result<()> {
        let is_quota = route.resource == "resourcequotas";
        self.effects.has_quota.fetch_or(is_quota, Ordering::SeqCst);
        match self.site.cluster.local() {
            Some(local) if is_quota || request.method == Method::DELETE => local.refresh_controllers().await,
            _ => Ok(()),
        }
    }

    pub(super) async fn note_effects(&self, route: &Route, request: &Request, response: &Response) -> Result<()> {
        let (effects, is_new) = (&self.effects, response.code == 201);
        let name = if route.name.is_empty() { response.body.name() } else { &route.name };
        let object = route.clone().named(name).sub("");
        let is_deleted = is_deletion(route, request);
        match (route.group(), route.resource.as_str()) {
            ("", "namespaces") if is_new => effects.expect(Effect::Namespace(name.to_owned())),
            ("", "namespaces") if is_deleted => {}
            ("", "resourcequotas") if !is_deleted => effects.expect(Effect::Quota(object)),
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

    fn note_workload(&self, effect: fn(Route) -> Effect, route: Route) {
        let mut workloads = self.effects.workloads.lock().unwrap();
        if !workloads.contains(&route) {
            workloads.push(route.clone());
        }
        self.effects.expect(effect(route));
    }

    async fn note_lost_pods(&self, route: &Route, answer: &Value) -> Result<()> {
        let pods = match answer["kind"].text() {
            "Pod" => vec![answer.clone()],
            "PodList" => answer["items"].list().to_vec(),
            // An eviction does not say which pod it was. It may be gone by now, so every workload here is asked.
            _ => {
                let known = self.effects.workloads.lock().unwrap().clone();
                known
                    .into_iter()
                    .filter(|it| it.namespace == route.namespace)
                    .for_each(|it| self.note_workload(Effect::LostPod, it));
                Vec::new()
            }
        };
        for mut object in pods {
            // Not having the right to look is no reason to fail the write.
            while let Ok(Some((route, owner))) = self.api.controller_of(&object).await
                && ready::is_workload(&owner)
            {
                self.note_workload(Effect::LostPod, route);
                object = owner;
            }
        }
        Ok(())
    }

    /// Says that this workload was just seen fully rolled out.
    pub fn saw_ready(&self, route: &Route) {
        self.effects.pending.lock().unwrap().retain(|effect| !matches!(effect, Effect::Workload(it) if it == route));
    }

    /// Waits until earlier writes are in force.
    pub async fn settle(&self, which: Settle<'_>, deadline: Instant) -> Result<()> {
        let is_due = |effect: &&Effect| match (which, effect) {
            (Settle::ExceptStatusOf(route), Effect::Workload(workload)) => route != workload,
            (Settle::Rules | Settle::Prerequisites, Effect::Workload(_) | Effect::LostPod(_)) => false,
            (Settle::Prerequisites, Effect::Aggregation | Effect::Cache(Cache::Roles | Cache::ClusterRoles)) => false,
            _ => true,
        };
        loop {
            let Some(effect) = self.effects.pending.lock().unwrap().iter().find(is_due).cloned() else { return Ok(()) };
            self.await_effect(&effect, deadline).await?;
            self.effects.pending.lock().unwrap().retain(|known| *known != effect);
        }
    }

    /// Waits until each workload written so far is ready or has stopped changing.
    pub async fn settle_workloads(&self, deadline: Instant) -> Result<()> {
        let workloads = self.effects.workloads.lock().unwrap().clone();
        for route in workloads {
            let mut watch = Watch::start(&self.api, route.list_of_one()).await?;
            while watch.objects().any(|workload| ready::not_ready(workload).is_some()) {
                let Ok(change) = timeout_at(deadline.min(Instant::now() + QUIET), watch.next()).await else { break };
                change?;
            }
        }
        Ok(())
    }

    async fn await_effect(&self, effect: &Effect, deadline: Instant) -> Result<()> {
        let api = &self.api;
        match effect {
            Effect::Namespace(name) => {
                for (resource, object) in [("serviceaccounts", "default"), ("configmaps", "kube-root-ca.crt")] {
                    let read = Request::get(&Route::new("v1", resource).within(name).named(object));
                    let is_there = async || Ok(api.send(&read).await?.code != 404 || self.is_gone(name).await?);
                    poll(&format!("the controller manager to put {resource}/{object} in {name}"), deadline, is_there)
                        .await?;
                }
                Ok(())
            }
            Effect::Quota(route) => {
                let is_counted = |quota: &Value| {
                    let (hard, status) = (&quota["spec"]["hard"], &quota["status"]);
                    *hard == status["hard"] && hard.fields().all(|(name, _)| status["used"].get(name).is_some())
                };
                let check = async || Ok(api.get(&route.path()).await?.as_ref().is_none_or(is_counted));
                poll(&format!("the controller to count {}", route.label()), deadline, check).await
            }
            Effect::Definition(route) => self.await_definition(route, deadline).await,
            Effect::Aggregation => {
                let roles = async || api.call(Request::get("/apis/rbac.authorization.k8s.io/v1/clusterroles")).await;
                poll("ClusterRoles to be aggregated", deadline, async || Ok(aggregation::is_complete(&roles().await?)))
                    .await
            }
            Effect::Cache(cache) => self.site.await_cache(*cache, api, deadline).await,
            Effect::Workload(route) => {
                poll(&format!("the controller to see {}", route.label()), deadline, async || {
                    is_observed(api, route).await
                })
                .await
            }
            Effect::LostPod(route) => {
                let what = format!("{} to notice its lost pod", route.label());
                poll(&what, deadline, async || counts_no_lost_pod(api, route).await).await
            }
        }
    }

    /// Only a namespace that a step made can have been deleted again before its first wait.
    async fn is_gone(&self, name: &str) -> Result<bool> {
        let path = Route::new("v1", "namespaces").named(name).path();
        Ok(name != self.namespace && self.api.get(&path).await?.is_none_or(|namespace| namespace.is_terminating()))
    }

    async fn await_definition(&self, route: &Route, deadline: Instant) -> Result<()> {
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
        let Some(local) = self.site.cluster.local() else { return Ok(()) };
        local.note_changed_resources();
        if self.effects.has_quota.load(Ordering::SeqCst) {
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
}

fn is_workload(route: &Route) -> bool {
    matches!(
        (route.group(), route.resource.as_str()),
        ("apps", "deployments" | "replicasets" | "statefulsets" | "daemonsets")
            | ("batch", "jobs")
            | ("", "replicationcontrollers")
    )
}

async fn is_observed(api: &Api, route: &Route) -> Result<bool> {
    let Some(workload) = api.get(&route.path()).await?.filter(|it| !it.is_terminating()) else { return Ok(true) };
    let is_for_another_controller =
        workload["spec"]["managedBy"].as_str().is_some_and(|it| it != "kubernetes.io/job-controller");
    if is_for_another_controller || ready::stale(&workload).is_some() || workload["kind"] != "Deployment" {
        return Ok(is_for_another_controller || ready::stale(&workload).is_none());
    }
    // A ReplicaSet reports a generation only after it has made or deleted that generation's pods.
    let sets = api.selected_by(&workload, Route::new("apps/v1", "replicasets")).await?;
    Ok(sets.iter().all(|set| ready::stale(set).is_none()))
}

async fn counts_no_lost_pod(api: &Api, route: &Route) -> Result<bool> {
    let Some(workload) = api.get(&route.path()).await?.filter(|it| !it.is_terminating()) else { return Ok(true) };
    let pods = api.selected_by(&workload, Route::new("v1", "pods")).await?;
    Ok(ready::ready_pods(&workload) <= pods.iter().filter(|pod| ready::not_ready(pod).is_none()).count() as i64)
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
            return Err(Failure::unchecked(format!("timed out waiting for {what}")));
        }
    }
}
