//! Waits for the two objects that the controller manager puts in every new namespace.

use std::collections::HashSet;
use std::sync::OnceLock;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};
use tokio_util::task::AbortOnDropHandle;

use super::effects::poll;
use super::{QUIET, Session};
use crate::api::{Api, News, Request, Route, follow};
use crate::failure::Result;
use crate::json::Json;

const FURNITURE: [(&str, &str); 2] = [("serviceaccounts", "default"), ("configmaps", "kube-root-ca.crt")];

/// For each of the two, the namespaces that have it. One watch serves all scenarios, where each would ask five times.
#[derive(Default)]
pub struct Furnished(OnceLock<[Tracker; 2]>);

type Tracker = (watch::Receiver<HashSet<String>>, AbortOnDropHandle<()>);

fn keep_track(api: Api, (resource, name): (&str, &str)) -> Tracker {
    let (sender, receiver) = watch::channel(HashSet::new());
    let list = Route::new("v1", resource).named(name).list_of_one();
    let hear = move |news: News| {
        sender.send_modify(|present| match news {
            News::All(all) => *present = all.iter().map(|object| object.namespace().to_owned()).collect(),
            News::Changed(object) => _ = present.insert(object.namespace().to_owned()),
            News::Gone(object) => _ = present.remove(object.namespace()),
        })
    };
    (receiver, AbortOnDropHandle::new(tokio::spawn(async move { follow(&api, list, hear).await })))
}

impl Session {
    pub(super) async fn await_furniture(&self, namespace: &str, deadline: Instant) -> Result<()> {
        // Only on a cluster of ours is it known that we may watch every namespace. A name that may have been used
        // before could be in the set from then.
        let is_tracked = self.site.cluster.is_own() && namespace == self.namespace && namespace.starts_with("kt-");
        let track = || FURNITURE.map(|piece| keep_track(self.site.cluster.api.clone(), piece));
        for (index, (resource, name)) in FURNITURE.into_iter().enumerate() {
            if is_tracked {
                let mut present = self.site.furnished.0.get_or_init(track)[index].0.clone();
                let arrival = present.wait_for(|present| present.contains(namespace));
                if timeout_at(deadline.min(Instant::now() + QUIET * 10), arrival).await.is_ok_and(|seen| seen.is_ok()) {
                    continue;
                }
            }
            let read = Request::get(&Route::new("v1", resource).within(namespace).named(name));
            let is_there = async || Ok(self.api.send(&read).await?.code != 404 || self.is_gone(namespace).await?);
            poll(&format!("the controller manager to put {resource}/{name} in {namespace}"), deadline, is_there)
                .await?;
        }
        Ok(())
    }

    /// Only a namespace that a step made can have been deleted again before its first wait.
    async fn is_gone(&self, name: &str) -> Result<bool> {
        let path = Route::new("v1", "namespaces").named(name).path();
        Ok(name != self.namespace && self.api.get(&path).await?.is_none_or(|namespace| namespace.is_terminating()))
    }
}
