//! A cluster, with what the sessions on it share.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::OnceCell;

use super::cleanup::Leftovers;
use super::furnishing::Furnished;
use super::journal::{self, Journal};
use super::sentinels::Sentinels;
use crate::api::Request;
use crate::cluster::{Backend, Cluster, Host, Target};
use crate::failure::Result;
use crate::json::Json;

/// What steps may do on a cluster that we did not create.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Access {
    /// Change only what the run created.
    #[default]
    OwnObjects,
    /// `--allow-foreign`.
    Anything,
    ReadOnly,
}

pub struct Site {
    pub cluster: Cluster,
    pub access: Access,
    pub(super) journal: Journal,
    pub(super) sentinels: Sentinels,
    /// The uids of what any of the run's sessions created outside its own namespaces, and these namespaces' names.
    pub(super) created: Mutex<HashSet<String>>,
    pub(super) furnished: Furnished,
    pub(super) left_cluster_wide: AtomicUsize,
    node_names: OnceCell<Vec<String>>,
    keep: bool,
}

impl Site {
    pub async fn open(target: &Target, host: &Host, access: Access) -> Result<Arc<Self>> {
        Self::on(Cluster::start(target, host).await?, host, access).await
    }

    pub async fn on(cluster: Cluster, host: &Host, access: Access) -> Result<Arc<Self>> {
        let journal = Journal::new(&cluster);
        let (sentinels, created, furnished, left_cluster_wide, node_names) = Default::default();
        let site = Arc::new(Self {
            cluster,
            access,
            journal,
            sentinels,
            created,
            furnished,
            left_cluster_wide,
            node_names,
            keep: host.keep,
        });
        // A kept kind cluster starts as new. Any other journal under its name is of one that it has replaced.
        if matches!(site.cluster.backend, Backend::Kind(_))
            && let Err(failure) =
                journal::replay(&site.cluster).await.and_then(|_| journal::forget(&site.cluster.context))
        {
            site.destroy().await?;
            return Err(failure);
        }
        Ok(site)
    }

    /// Whether this is one of the objects by which we tell that a change is in force. Steps do not see them.
    pub fn is_sentinel(&self, object: &Value) -> bool {
        let name = &self.sentinels.name;
        object.namespace() == name || object.name().contains(name)
    }

    /// As they were when first asked for. None, for a user who may not list nodes.
    pub async fn node_names(&self) -> &[String] {
        let list = async || {
            let nodes = self.cluster.api.call(Request::get("/api/v1/nodes")).await.unwrap_or_default();
            nodes["items"].list().iter().map(|node| node.name().to_owned()).collect()
        };
        self.node_names.get_or_init(list).await
    }

    /// Deletes a cluster of ours, also under `--keep`.
    pub async fn destroy(&self) -> Result<()> {
        self.cluster.stop(false).await.map(|_| self.journal.discard(false))
    }

    fn outlives_us(&self) -> bool {
        !self.cluster.is_own() || self.keep && self.cluster.local().is_none()
    }

    pub async fn remove_sentinels(&self, patience: Duration) -> Result<()> {
        let sentinels = Leftovers::of(self.sentinels.take_ledger().created);
        if self.outlives_us() { sentinels.remove(&self.cluster, patience).await } else { Ok(()) }
    }

    /// Stops the cluster. Under `--keep` the answer says how to reach it.
    pub async fn close(&self) -> Result<Option<String>> {
        if self.keep {
            self.leave_behind();
        }
        self.journal.discard(self.outlives_us());
        self.cluster.stop(self.keep).await
    }

    /// Leaves the journal for `clean`, because something could not be removed or is meant to stay.
    pub fn leave_behind(&self) {
        self.journal.preserve();
    }
}
