//! Undoes a ledger: nodes come back, changed objects are as they were, created ones are gone.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::future::join_all;
use futures::{StreamExt, stream};
use http::Method;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::ledger::{Created, Ledger};
use super::{Session, Settle, doubt, sweep};
use crate::api::{Api, Request, Route, Watch};
use crate::cluster::local::Local;
use crate::cluster::{Cluster, NodeState};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::ready;

/// Real nodes need time to come back, and real pods their grace period.
const EXTRA_FOR_REAL_NODES: Duration = Duration::from_secs(60);
/// Each CRD, policy and webhook that stays makes the server a little slower.
const MOST_LEFT_CLUSTER_WIDE: usize = 300;
const NAMESPACES_AT_ONCE: usize = 8;

/// Objects to delete, or to wait for.
#[derive(Default)]
pub struct Leftovers {
    objects: Vec<Created>,
    patience: Duration,
}

impl Session {
    /// Whether leaving what it made on a cluster of ours, which ends with the run, would harm nobody and hide no
    /// stuck finalizer.
    pub fn can_be_left(&self, is_last: bool) -> bool {
        let ledger = self.ledger.lock().unwrap();
        let cluster_wide = ledger.created.len() - ledger.namespaces().count();
        let is_private = self.confinement.is_some();
        let has_room =
            || self.site.left_cluster_wide.fetch_add(cluster_wide, Ordering::SeqCst) < MOST_LEFT_CLUSTER_WIDE;
        let is_harmless = ledger.changed.is_empty() && (cluster_wide == 0 || is_private && has_room());
        let takes_no_room = |local: &Local| !ledger.namespaces().any(|name| local.nodes.is_crowded_by(name));
        !ledger.needs_sweep && (is_last || is_harmless && self.site.cluster.local().is_some_and(takes_no_room))
    }

    /// How many objects outside its own namespace it has changed, and how many it has created.
    pub fn footprint(&self) -> (usize, usize) {
        let ledger = self.ledger.lock().unwrap();
        let is_elsewhere = |it: &&Created| it.route.resource != "namespaces" || it.route.name != self.namespace;
        (ledger.changed.len(), ledger.created.iter().filter(is_elsewhere).count())
    }

    /// All the clean-up there is under `--keep`.
    pub async fn revive_nodes(&self, patience: Duration) -> Result<()> {
        let (nodes, deadline) = (self.take_ledger().await.nodes, deadline(&self.site.cluster, patience));
        join_all(nodes.iter().map(|node| self.revive(node, deadline))).await.into_iter().collect()
    }

    /// Gives what it created, for somebody else to remove.
    pub async fn abandon(&self) -> Leftovers {
        Leftovers::of(self.take_ledger().await.created)
    }

    pub(super) async fn stop_writes(&self) {
        self.proxy.get().inspect(|proxy| proxy.close());
        self.writes.close();
        self.writes.wait().await;
    }

    async fn take_ledger(&self) -> Ledger {
        self.stop_writes().await;
        std::mem::take(&mut *self.ledger.lock().unwrap())
    }

    /// Undoes all that could affect another scenario, and waits until that is in force. What it gives back are
    /// empty namespaces that the cluster has yet to finish with.
    pub async fn undo(self: &Arc<Self>, patience: Duration, others_follow: bool) -> Result<Leftovers> {
        let cluster = &self.site.cluster;
        let deadline = deadline(cluster, patience);
        let Ledger { mut created, changed, nodes, doubts, .. } = self.take_ledger().await;
        let mut results = join_all(nodes.iter().map(|node| self.revive(node, deadline))).await;
        results.push(doubt::resolve(&self.api, &doubts, &mut created).await.and_then(|it| it.map_or(Ok(()), Err)));
        results.push(claims_made_for(&self.api, &created).await.map(|claims| drop(created.splice(0..0, claims))));
        self.effects.forget();
        for route in created.iter().map(|it| &it.route).chain(changed.iter().map(|(route, _)| route)) {
            self.note_undone(route);
        }
        let namespaces =
            Leftovers::of(created.iter().filter(|it| it.route.resource == "namespaces").cloned().collect());
        results.push(Leftovers::of(created).delete(cluster, others_follow, deadline).await);
        if !cluster.is_own() && !others_follow && results.iter().all(Result::is_ok) {
            self.end_workloads_in(&namespaces).await;
        }
        for (route, before) in changed.iter().rev() {
            results.push(restore(&self.api, route, before).await);
        }
        if others_follow {
            results.push(self.settle(Settle::All, deadline).await);
        }
        results
            .into_iter()
            .collect::<Result<()>>()
            .map(|()| if cluster.is_own() { Leftovers::default() } else { namespaces })
    }

    /// The namespace controller starts after five seconds, and takes five more if it still finds pods then. What fails
    /// here is left to it.
    async fn end_workloads_in(&self, namespaces: &Leftovers) {
        let mut workloads = self.effects.workloads.lock().unwrap().clone();
        workloads.retain(|it| namespaces.objects.iter().any(|namespace| namespace.route.name == it.namespace));
        for route in workloads {
            delete_one(&self.api, &Created { route, uid: String::new() }).await.ok();
        }
    }

    async fn revive(&self, node: &str, deadline: Instant) -> Result<()> {
        self.site.cluster.set_node(node, NodeState::Running).await?;
        let usable = async || {
            let found = self.api.get(&Route::new("v1", "nodes").named(node).path()).await;
            // The API server itself may be on the node that is coming back.
            Ok(found.is_ok_and(|found| found.as_ref().and_then(ready::node_not_usable).is_none()))
        };
        super::effects::poll(&format!("the node {node} to be ready again"), deadline, usable).await
    }
}

fn deadline(cluster: &Cluster, patience: Duration) -> Instant {
    Instant::now()
        + patience
        + if cluster.info.simulated_nodes && cluster.is_own() { Duration::ZERO } else { EXTRA_FOR_REAL_NODES }
}

impl Leftovers {
    pub(super) fn of(objects: Vec<Created>) -> Self {
        Self { objects, patience: Duration::ZERO }
    }

    pub fn add(&mut self, more: Self, patience: Duration) {
        self.objects.extend(more.objects);
        self.patience = self.patience.max(patience);
    }

    /// Deletes them, and waits until they are gone.
    pub async fn remove(self, cluster: &Cluster, patience: Duration) -> Result<()> {
        let (deadline, all) = (deadline(cluster, patience), Self::of(self.objects.clone()));
        self.delete(cluster, false, deadline).await?;
        all.wait(cluster, deadline).await
    }

    /// As [`Leftovers::remove`], with time for each batch, however many there are.
    pub async fn remove_in_batches(self, cluster: &Cluster) -> Result<()> {
        for batch in self.objects.chunks(NAMESPACES_AT_ONCE * 4) {
            Self::of(batch.to_vec()).remove(cluster, self.patience).await?;
        }
        Ok(())
    }

    /// Waits until what has been deleted is gone.
    pub async fn finish(self, cluster: &Cluster, patience: Duration) -> Result<()> {
        self.wait(cluster, deadline(cluster, patience.max(self.patience))).await
    }

    async fn wait(&self, cluster: &Cluster, deadline: Instant) -> Result<()> {
        // One after the other: they go at about the same time, and each wait holds a connection.
        for Created { route, uid } in &self.objects {
            wait_until_gone(&cluster.api, route, uid, deadline).await?;
        }
        Ok(())
    }

    /// On an existing cluster, namespaces may still be terminating afterwards; with `empty_them` they hold nothing.
    async fn delete(self, cluster: &Cluster, empty_them: bool, deadline: Instant) -> Result<()> {
        let api = &cluster.api;
        // These can veto or stall every other deletion.
        let is_gate =
            |it: &Created| ["admissionregistration.k8s.io", "apiregistration.k8s.io"].contains(&it.route.group());
        let (gates, rest): (Vec<_>, Vec<_>) = self.objects.into_iter().rev().partition(is_gate);
        let (namespaces, objects): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|it| it.route.resource == "namespaces");
        let mut results = Vec::new();
        for gate in &gates {
            results.push(delete_one(api, gate).await.map(drop));
        }
        let remove_namespace = async |namespace: Created| match delete_one(api, &namespace).await? {
            true if empty_them || cluster.is_own() => sweep::namespace(cluster, &namespace.route.name, deadline).await,
            _ => Ok(()),
        };
        results.extend(
            stream::iter(namespaces).map(remove_namespace).buffered(NAMESPACES_AT_ONCE).collect::<Vec<_>>().await,
        );
        for object in &objects {
            results.push(delete_one(api, object).await.map(drop));
        }
        for Created { route, uid } in objects.iter().chain(&gates) {
            results.push(wait_until_gone(api, route, uid, deadline).await);
        }
        results.into_iter().collect()
    }
}

/// Says whether it was still there.
async fn delete_one(api: &Api, Created { route, uid }: &Created) -> Result<bool> {
    let same_object = (!uid.is_empty()).then(|| json!({"uid": uid}));
    let options = json!({"propagationPolicy": "Background", "preconditions": same_object});
    match api.send(&Request::delete(route, &options).idempotent()).await? {
        // A conflict means that another object has the name now.
        response if [404, 409].contains(&response.code) => Ok(false),
        response => {
            response.into_body().map(|_| true).map_err(|it| it.while_doing(&format!("cannot delete {}", route.label())))
        }
    }
}

/// `uid` may be empty for any object of that name.
pub async fn wait_until_gone(api: &Api, route: &Route, uid: &str, deadline: Instant) -> Result<()> {
    let is_it = |object: &&Value| uid.is_empty() || object.uid() == uid;
    if api.get(&route.path()).await?.as_ref().filter(is_it).is_none() {
        return Ok(());
    }
    let mut watch = Watch::start(api, route.list_of_one()).await?;
    while let Some(object) = watch.objects().find(is_it).cloned() {
        match timeout_at(deadline, watch.next()).await {
            Ok(Ok(_)) => {}
            Ok(Err(failure)) => return api.get(&route.path()).await?.map_or(Ok(()), |_| Err(failure)),
            Err(_) => return Err(sweep::stuck(api, route, &object).await),
        }
    }
    Ok(())
}

async fn restore(api: &Api, route: &Route, before: &Value) -> Result<()> {
    let failed = |failure: Failure| failure.while_doing(&format!("cannot put {} back as it was", route.label()));
    let mut response = None;
    for _ in 0..10 {
        let mut object = before.clone();
        let metadata = &mut object["metadata"];
        let request = match api.get(&route.path()).await? {
            // Its controller makes another.
            None if before.controller().is_some() || !route.subresource.is_empty() => return Ok(()),
            None => {
                (metadata["resourceVersion"], metadata["uid"]) = (Value::Null, Value::Null);
                Request::new(Method::POST, &route.clone().named(""))
            }
            Some(now) if now.is_terminating() && before.controller().is_some() => return Ok(()),
            Some(now) => {
                (metadata["resourceVersion"], metadata["uid"]) =
                    (now["metadata"]["resourceVersion"].clone(), now.uid().into());
                Request::new(Method::PUT, route)
            }
        };
        if response.insert(api.send(&request.json(&object).idempotent()).await?).code != 409 {
            break;
        }
    }
    response.map_or(Ok(()), |response| response.into_body().map(drop).map_err(failed))
}

/// A StatefulSet's claims have no owner, so deleting it leaves them. Those that were there before it stay.
async fn claims_made_for(api: &Api, created: &[Created]) -> Result<Vec<Created>> {
    let mut claims = Vec::new();
    for Created { route, uid } in created.iter().filter(|it| it.route.resource == "statefulsets") {
        let Some(set) = api
            .get(&route.path())
            .await?
            .filter(|set| set.uid() == uid && set["spec"]["volumeClaimTemplates"].is_array())
        else {
            continue;
        };
        let collection = Route::new("v1", "persistentvolumeclaims").within(&route.namespace);
        let born = |object: &Value| object["metadata"]["creationTimestamp"].plain();
        let is_its = |claim: &&Value| {
            let stem = claim.name().trim_end_matches(|c: char| c.is_ascii_digit());
            let templates = set["spec"]["volumeClaimTemplates"].list();
            let by_controller =
                claim["metadata"]["managedFields"].list().iter().all(|it| it["manager"].text().starts_with("kube-"));
            by_controller
                && born(claim) >= born(&set)
                && templates.iter().any(|it| stem == format!("{}-{}-", it.name(), set.name()))
        };
        let found = api.selected_by(&set, collection.clone()).await?;
        claims.extend(
            found
                .iter()
                .filter(is_its)
                .map(|it| Created { route: collection.clone().named(it.name()), uid: it.uid().into() }),
        );
    }
    Ok(claims)
}
