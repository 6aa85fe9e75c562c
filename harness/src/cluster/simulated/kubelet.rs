//! One task for each bound pod, which keeps its status true and finishes its deletion.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::behaviour::{self, Containers, Moment};
use super::node::MAX_PODS;
use super::pod_status::Reporter;
use super::{references, spawn};
use crate::api::{Api, News, Request, Route, follow};
use crate::cluster::NodeState;
use crate::failure::Result;
use crate::json::{Json, now};

const METADATA_ONLY: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";
const RETRY: Duration = Duration::from_millis(200);
const FIRST_POD_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 244, 0, 2);

pub struct Kubelet {
    api: Api,
    nodes: Arc<BTreeMap<String, watch::Sender<NodeState>>>,
    minor: u64,
    running: CancellationToken,
    /// The latest state of each pod, by uid. Removing one ends its task.
    pods: Mutex<HashMap<String, watch::Sender<Arc<Value>>>>,
    /// Of every pod so far.
    pub namespaces: Mutex<HashSet<String>>,
    addresses_given: AtomicU32,
}

/// What a kubelet remembers of a pod.
struct Sandbox {
    address: String,
    started: Option<Instant>,
    /// The version that our last write made. What is older is no news.
    written: u64,
    reported_trouble: Option<String>,
}

impl Kubelet {
    pub fn new(
        api: &Api,
        nodes: Arc<BTreeMap<String, watch::Sender<NodeState>>>,
        minor: u64,
        running: CancellationToken,
    ) -> Self {
        let (pods, namespaces, addresses_given) = Default::default();
        Self { api: api.clone(), nodes, minor, running, pods, namespaces, addresses_given }
    }

    pub async fn run(self: Arc<Self>) {
        let bound = Request::get("/api/v1/pods").query("fieldSelector", "spec.nodeName!=");
        follow(&self.api, bound, |news| match news {
            News::Changed(pod) => self.hear(pod),
            News::Gone(pod) => drop(self.pods.lock().unwrap().remove(pod.uid())),
            News::All(pods) => {
                let present: HashSet<&str> = pods.iter().map(|pod| pod.uid()).collect();
                self.pods.lock().unwrap().retain(|uid, _| present.contains(uid.as_str()));
                pods.into_iter().for_each(|pod| self.hear(pod));
            }
        })
        .await;
    }

    pub fn is_crowded_by(&self, namespace: &str) -> bool {
        let pods = self.pods.lock().unwrap();
        let full = pods.len() > self.nodes.len() * MAX_PODS / 3;
        pods.values().any(|pod| {
            let pod = pod.borrow();
            let holds_room = pod["status"]["qosClass"] != "BestEffort" || pod["spec"]["affinity"].is_object();
            pod.namespace() == namespace && (full || holds_room)
        })
    }

    fn hear(self: &Arc<Self>, pod: &Value) {
        let Some(node) = self.nodes.get(pod["spec"]["nodeName"].text()) else { return };
        let mut pods = self.pods.lock().unwrap();
        if let Some(known) = pods.get(pod.uid()) {
            known.send_replace(Arc::new(pod.clone()));
        } else {
            let (sender, receiver) = watch::channel(Arc::new(pod.clone()));
            pods.insert(pod.uid().to_owned(), sender);
            self.namespaces.lock().unwrap().insert(pod.namespace().to_owned());
            spawn(&self.running, self.clone().tend(receiver, node.subscribe()));
        }
    }

    async fn tend(self: Arc<Self>, mut pod: watch::Receiver<Arc<Value>>, mut node: watch::Receiver<NodeState>) {
        let address =
            Ipv4Addr::from(u32::from(FIRST_POD_ADDRESS) + self.addresses_given.fetch_add(1, Ordering::Relaxed));
        let mut sandbox = Sandbox { address: address.to_string(), started: None, written: 0, reported_trouble: None };
        loop {
            let latest = pod.borrow_and_update().clone();
            let is_up = *node.borrow_and_update() == NodeState::Running;
            let wake = match is_up && version(&latest) >= sandbox.written {
                true => self.sync(&latest, &mut sandbox).await.unwrap_or_else(|_| Some(Instant::now() + RETRY)),
                false => None,
            };
            tokio::select! {
                changed = pod.changed() => if changed.is_err() { return },
                Ok(()) = node.changed() => {}
                () = tokio::time::sleep_until(wake.unwrap_or_else(Instant::now)), if wake.is_some() => {}
            }
        }
    }

    /// Does what is due, and says when to look again if the pod stays as it is.
    async fn sync(&self, pod: &Value, sandbox: &mut Sandbox) -> Result<Option<Instant>> {
        let route = Route::new("v1", "pods").within(pod.namespace()).named(pod.name());
        let has_ended = ["Succeeded", "Failed"].contains(&pod["status"]["phase"].text());
        if pod.is_terminating() {
            // Only a finalizer keeps the pod long enough for its last status to be read.
            if !has_ended && pod["metadata"]["finalizers"].is_array() {
                self.report(pod, &route, &Containers::Exited { code: 137 }.into(), sandbox).await?;
            } else if pod["metadata"]["deletionGracePeriodSeconds"] != 0 {
                let options = json!({"gracePeriodSeconds": 0, "preconditions": {"uid": pod.uid()}});
                self.api.call(Request::delete(&route, &options)).await?;
            }
            return Ok(None);
        }
        if has_ended {
            return Ok(None);
        }
        if sandbox.started.is_none()
            && let Some(blocked) = references::blocker(&self.api, pod).await?
        {
            self.report(pod, &route, &blocked.into(), sandbox).await?;
            return Ok(Some(Instant::now() + RETRY));
        }
        let started = *sandbox.started.get_or_insert_with(Instant::now);
        let moment = behaviour::moment(pod, started.elapsed());
        self.report(pod, &route, &moment, sandbox).await?;
        Ok(moment.until.map(|age| started + age))
    }

    async fn report(&self, pod: &Value, route: &Route, moment: &Moment, sandbox: &mut Sandbox) -> Result<()> {
        let status = Reporter { pod, moment, address: &sandbox.address, minor: self.minor, now: &now() }.status();
        if status != pod["status"] {
            let mut updated = pod.clone();
            updated["status"] = status;
            updated["metadata"]["managedFields"].take();
            let request = Request::put(&route.clone().sub("status"), &updated).query("fieldManager", "kubelet");
            sandbox.written = version(&self.api.call(request.header("accept", METADATA_ONLY)).await?);
        }
        let (reason, message) = match &moment.containers {
            Containers::Waiting { reason: "ContainerCreating", message } => ("FailedMount", message.as_str()),
            Containers::Waiting { message, .. } => ("Failed", message.as_str()),
            Containers::BackingOff { .. } => ("BackOff", "Back-off restarting failed container"),
            _ => return Ok(()),
        };
        if sandbox.reported_trouble.replace(message.to_owned()).as_deref() != Some(message) {
            self.warn(pod, reason, message).await?;
        }
        Ok(())
    }

    async fn warn(&self, pod: &Value, reason: &str, message: &str) -> Result<()> {
        let name = format!("{}.{:x}", pod.name(), jiff::Timestamp::now().as_nanosecond());
        let event = json!({
            "metadata": {"name": name},
            "involvedObject": {"apiVersion": "v1", "kind": "Pod", "namespace": pod.namespace(), "name": pod.name(), "uid": pod.uid()},
            "source": {"component": "kubelet", "host": pod["spec"]["nodeName"]},
            "type": "Warning", "reason": reason, "message": message,
            "count": 1, "firstTimestamp": now(), "lastTimestamp": now(),
        });
        let request = Request::post(&Route::new("v1", "events").within(pod.namespace()), &event);
        self.api.send(&request.query("fieldManager", "kubelet")).await.map(drop)
    }
}

/// Versions are opaque in general, but ours come from one etcd.
fn version(pod: &Value) -> u64 {
    pod["metadata"]["resourceVersion"].text().parse().unwrap_or(0)
}
