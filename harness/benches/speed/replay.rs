//! The floor for a run: the requests that the work cannot do without, and nothing else.

use std::path::Path;
use std::time::{Duration, Instant};

use futures::{AsyncBufReadExt, StreamExt, TryStreamExt, stream};
use kube::config::{KubeConfigOptions, Kubeconfig};
use serde_json::{Value, json};

use crate::work::{self, Work};

const APPLY: &str = "application/apply-patch+yaml";
const MERGE: &str = "application/merge-patch+json";
const JSON: &str = "application/json";

pub fn replay(kubeconfig: &Path, work: Work, count: usize, at_once: usize) -> Duration {
    let started = Instant::now();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let file = Kubeconfig::read_from(kubeconfig).unwrap();
        let mut config = kube::Config::from_custom_kubeconfig(file, &KubeConfigOptions::default()).await.unwrap();
        config.proxy_url = None;
        let client = kube::Client::try_from(config).unwrap();
        let runs = stream::iter(0..count).map(|number| tokio::spawn(Replay(client.clone()).one(work, number)));
        runs.buffer_unordered(at_once).try_collect::<()>().await.unwrap();
    });
    started.elapsed()
}

struct Replay(kube::Client);

impl Replay {
    async fn one(self, work: Work, number: usize) {
        let namespace = format!("replay-{number}");
        self.send("POST", "/api/v1/namespaces", JSON, json!({"metadata": {"name": namespace}}), 201).await;
        if work == Work::ConfigMaps {
            let path = format!("/api/v1/namespaces/{namespace}/configmaps/settings?fieldManager=replay");
            self.send("PATCH", &path, APPLY, work::settings("blue"), 201).await;
            self.send("GET", &path, JSON, Value::Null, 200).await;
            self.send("PATCH", &path, MERGE, json!({"data": {"colour": "green"}}), 200).await;
            self.send("GET", &path, JSON, Value::Null, 200).await;
            self.send("DELETE", &path, JSON, json!({}), 200).await;
            return;
        }
        let all = format!("/apis/apps/v1/namespaces/{namespace}/deployments");
        let web = format!("{all}/web?fieldManager=replay");
        let made = self.send("PATCH", &web, APPLY, work::web(), 201).await;
        let version = made["metadata"]["resourceVersion"].as_str().unwrap();
        let watch = http::Request::get(format!("{all}?watch=true&resourceVersion={version}")).body(Vec::new()).unwrap();
        let mut events = Box::pin(self.0.request_stream(watch).await.unwrap().lines());
        let mut until_available = async |count: u32| loop {
            let event: Value = serde_json::from_str(&events.next().await.unwrap().unwrap()).unwrap();
            if event["object"]["status"]["availableReplicas"] == count {
                break;
            }
        };
        until_available(3).await;
        let scale = format!("{all}/web/scale?fieldManager=scaler");
        self.send("PATCH", &scale, MERGE, json!({"spec": {"replicas": 5}}), 200).await;
        until_available(5).await;
        self.send("PATCH", &web, APPLY, work::web(), 409).await;
    }

    async fn send(&self, method: &str, path: &str, content_type: &str, body: Value, code: u16) -> Value {
        let bytes = if body.is_null() { Vec::new() } else { body.to_string().into_bytes() };
        let request = http::Request::builder().method(method).uri(path).header("content-type", content_type);
        let (head, body) = self.0.send(request.body(bytes.into()).unwrap()).await.unwrap().into_parts();
        assert_eq!(head.status, code, "{method} {path}");
        serde_json::from_slice(&body.collect_bytes().await.unwrap()).unwrap()
    }
}
