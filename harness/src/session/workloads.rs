//! What it takes for a write to a workload, or to its pods, to have been seen.

use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::effects::Effect;
use super::{QUIET, Session, calm};
use crate::api::{Api, Request, Route, Watch};
use crate::failure::Result;
use crate::json::Json;
use crate::judge::ready;

/// A workload as it was just before its deletion, with its pods' uids.
pub struct Doomed(Value, Vec<String>);

impl Session {
    pub(super) fn note_workload(&self, effect: fn(Route) -> Effect, route: Route) {
        let mut workloads = self.effects.workloads.lock().unwrap();
        if !workloads.contains(&route) {
            workloads.push(route.clone());
        }
        self.effects.expect(effect(route));
    }

    /// Whether it, or a controller in one of its namespaces, has made pods for `local` to simulate.
    pub fn has_simulated_pods(&self) -> bool {
        let (Some(local), ledger) = (self.site.cluster.local(), self.ledger.lock().unwrap()) else { return false };
        !self.effects.workloads.lock().unwrap().is_empty()
            || ledger.created.iter().any(|it| it.route.resource == "pods")
            || ledger.namespaces().chain([&*self.namespace]).any(|name| local.nodes.have_had_pods_of(name))
    }

    pub(super) async fn note_lost_pods(&self, route: &Route, answer: &Value) -> Result<()> {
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
        self.note_owners_of(pods).await
    }

    async fn note_owners_of(&self, objects: Vec<Value>) -> Result<()> {
        for mut object in objects {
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

    /// What this deletion will take with it. Afterwards the selector is no longer there to be read.
    pub(super) async fn doomed_by(&self, route: &Route, request: &Request) -> Vec<Doomed> {
        let keeps_pods = format!("{} {}", request.path, String::from_utf8_lossy(&request.body)).contains("Orphan");
        if request.method != http::Method::DELETE || !is_workload(route) || keeps_pods {
            return Vec::new();
        }
        let mut doomed = Vec::new();
        for workload in self.affected(route, request).await.unwrap_or_default() {
            let is_its = |pod: &&Value| {
                let set = format!("{}-{}", workload.name(), pod["metadata"]["labels"]["pod-template-hash"].text());
                pod.controller().is_some_and(|owner| owner["uid"] == workload.uid() || owner["name"] == set)
            };
            let pods = self.api.selected_by(&workload, Route::new("v1", "pods")).await.unwrap_or_default();
            let uids = pods.iter().filter(is_its).map(|pod| pod.uid().to_owned()).collect();
            doomed.push(Doomed(workload, uids));
        }
        doomed
    }

    pub(super) async fn note_doomed(&self, route: &Route, doomed: Vec<Doomed>) -> Result<()> {
        for Doomed(workload, pods) in doomed {
            self.effects.expect(Effect::Collected(route.clone().named(workload.name()), pods));
            self.note_owners_of(vec![workload]).await?;
        }
        Ok(())
    }

    /// Waits until each workload written so far is ready, or is stuck and has stopped changing.
    pub async fn settle_workloads(&self, deadline: Instant) -> Result<()> {
        let workloads = self.effects.workloads.lock().unwrap().clone();
        for route in workloads {
            let mut watch = Watch::start(&self.api, route.list_of_one()).await?;
            while let Some(workload) = watch.objects().find(|it| ready::not_ready(it).is_some()).cloned() {
                match timeout_at(deadline.min(Instant::now() + QUIET), watch.next()).await {
                    Ok(change) => drop(change?),
                    Err(_) if Instant::now() < deadline && self.is_only_slow(&workload).await? => {}
                    Err(_) => break,
                }
            }
        }
        Ok(())
    }

    /// On a busy cluster a second's silence proves nothing: its pods, or its status, may still be on the way.
    async fn is_only_slow(&self, workload: &Value) -> Result<bool> {
        let pods = self.api.selected_by(workload, Route::new("v1", "pods")).await?;
        let is_simulated = self.site.cluster.info.simulated_nodes;
        let ready = pods.iter().filter(|pod| ready::not_ready(pod).is_none()).count() as i64;
        Ok(pods.iter().any(|pod| calm::is_on_its_way(pod, is_simulated))
            || ready::is_workload(workload) && ready != ready::ready_pods(workload))
    }
}

pub fn is_workload(route: &Route) -> bool {
    matches!(
        (route.group(), route.resource.as_str()),
        ("apps", "deployments" | "replicasets" | "statefulsets" | "daemonsets")
            | ("batch", "jobs")
            | ("", "replicationcontrollers")
    )
}

pub async fn is_observed(api: &Api, route: &Route) -> Result<bool> {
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

pub async fn counts_no_lost_pod(api: &Api, route: &Route) -> Result<bool> {
    let Some(workload) = api.get(&route.path()).await?.filter(|it| !it.is_terminating()) else { return Ok(true) };
    let pods = api.selected_by(&workload, Route::new("v1", "pods")).await?;
    Ok(ready::ready_pods(&workload) <= pods.iter().filter(|pod| ready::not_ready(pod).is_none()).count() as i64)
}

pub async fn are_collected(api: &Api, route: &Route, doomed: &[String]) -> Result<bool> {
    // A finalizer holds the workload, and with it its pods.
    if doomed.is_empty() || api.get(&route.path()).await?.is_some_and(|workload| workload.is_terminating()) {
        return Ok(true);
    }
    let pods = api.call(Request::get(&Route::new("v1", "pods").within(&route.namespace))).await?;
    let lives_on =
        |pod: &Value| !pod.is_terminating() && pod.controller().is_some() && doomed.iter().any(|uid| uid == pod.uid());
    Ok(!pods["items"].list().iter().any(lives_on))
}
