//! Asks one cluster what it makes of plain manifests. All are dry runs; only what others depend on is then stored.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Answer, Subject};
use crate::api::{Log, Request, Response, Route};
use crate::cluster::Target;
use crate::failure::Result;
use crate::json::Json;
use crate::runner::{Event, Events};
use crate::session::{Session, Settle, Site};
use crate::snapshot::{Context, normalise};
use crate::source::{Node, shown};
use crate::steps::Settings;

const PATIENCE: Duration = Duration::from_secs(60);
const AT_ONCE: usize = 16;
/// Stored for real, in this order, before the rest is asked about.
const PREREQUISITES: [&[&str]; 2] =
    [&["Namespace", "CustomResourceDefinition"], &["ServiceAccount", "PriorityClass", "RuntimeClass"]];

pub struct Manifests {
    objects: Vec<(Subject, Value)>,
    context: Context,
    namespace: String,
    log: Arc<Log>,
}

impl Manifests {
    pub fn new(nodes: &[Node]) -> Self {
        let (namespace, log) = (format!("kt-compare-{}", crate::random_suffix()), Arc::new(Log::default()));
        let mut sources: Vec<_> = nodes.iter().map(|node| node.span.source.clone()).collect();
        sources.dedup_by(|a, b| Arc::ptr_eq(a, b));
        sources.iter().for_each(|source| log.secrets.learn_from(&source.secrets));
        let entry = |node: &Node| {
            let object = node.to_json();
            let place =
                if object.namespace().is_empty() { String::new() } else { format!(" in {}", object.namespace()) };
            (
                Subject { file: shown(&node.span.source.path), line: node.span.line(), label: object.label() + &place },
                object,
            )
        };
        let context = Context { names: vec![(namespace.clone(), "[namespace]")], sources };
        Self { objects: nodes.iter().map(entry).collect(), context, namespace, log }
    }

    pub async fn ask(
        self: Arc<Self>,
        target: Target,
        settings: Settings,
        emit: Events,
    ) -> Result<Vec<(Subject, Answer)>> {
        let started = Instant::now();
        emit(Event::ClusterStarting { target: target.name.clone() });
        let site = Site::open(&target, &settings.host, settings.access).await?;
        emit(Event::ClusterReady { info: site.cluster.info.clone(), seconds: started.elapsed().as_secs_f64() });
        let session = Session::new(&site, &self.namespace, &self.log);
        let answers = settings.host.unless_interrupted(self.ask_all(&session)).await;
        let tidy = async {
            if !site.cluster.is_own() {
                session.undo(PATIENCE, false).await?.finish(&site.cluster, PATIENCE).await?;
            }
            site.remove_sentinels(PATIENCE).await
        };
        let tidied = tidy.await.inspect_err(|_| site.leave_behind());
        let closed = site.close().await;
        answers
            .and_then(|answers| tidied.and(closed).map(|_| answers))
            .map_err(|failure| failure.map_text(|text| self.log.secrets.hide(text)))
    }

    async fn ask_all(&self, session: &Arc<Session>) -> Result<Vec<(Subject, Answer)>> {
        session.enter(false, Instant::now() + PATIENCE).await?;
        let mut answers = Vec::new();
        for round in 0..=PREREQUISITES.len() {
            let round_of =
                |object: &Value| PREREQUISITES.iter().position(|kinds| kinds.contains(&object["kind"].text()));
            let due: Vec<usize> = (0..self.objects.len())
                .filter(|at| round_of(&self.objects[*at].1).unwrap_or(PREREQUISITES.len()) == round)
                .collect();
            let asked =
                stream::iter(due).map(|at| self.ask_one(session, &self.objects[at], round < PREREQUISITES.len()));
            answers.extend(asked.buffer_unordered(AT_ONCE).try_collect::<Vec<_>>().await?);
            if round == 0 {
                self.create_missing_namespaces(session).await?;
            }
            session.settle(Settle::Prerequisites, Instant::now() + PATIENCE).await?;
        }
        Ok(answers)
    }

    /// Charts leave their namespace to the installer.
    async fn create_missing_namespaces(&self, session: &Arc<Session>) -> Result<()> {
        let named: BTreeSet<&str> =
            self.objects.iter().map(|(_, object)| object.namespace()).filter(|name| !name.is_empty()).collect();
        for name in named {
            session.send(Request::post(&Route::new("v1", "namespaces"), &json!({"metadata": {"name": name}}))).await?;
        }
        Ok(())
    }

    async fn ask_one(
        &self,
        session: &Arc<Session>,
        (subject, object): &(Subject, Value),
        store: bool,
    ) -> Result<(Subject, Answer)> {
        let (api_version, kind) = (object["apiVersion"].text(), object["kind"].text());
        let response = match session.api.discovery().await?.of_kind(api_version, kind) {
            None => Response {
                code: 404,
                body: format!("this cluster has no kind `{kind}` in `{api_version}`").into(),
                ..Response::default()
            },
            Some(resource) => {
                let collection = resource.route(object["metadata"]["namespace"].as_str().unwrap_or(&self.namespace));
                let dry =
                    |request: Request| session.send(request.query("dryRun", "All").query("fieldValidation", "Strict"));
                let create = Request::post(&collection, object).query("fieldManager", "kubetrial");
                match dry(create.clone()).await? {
                    taken if taken.body["reason"] == "AlreadyExists" => {
                        dry(Request::apply(&collection.named(object.name()), object, "kubetrial")
                            .query("force", "true"))
                        .await?
                    }
                    accepted if store && accepted.is_success() => {
                        // As the default, a PriorityClass would reach other people's pods.
                        let mut stored = object.clone();
                        stored.as_object_mut().map(|fields| fields.remove("globalDefault"));
                        session.send(create.json(&stored)).await.map(|_| accepted)?
                    }
                    other => other,
                }
            }
        };
        let record = json!({"code": response.code, "warnings": response.warnings, "body": response.body});
        let record = normalise(&record, &self.context, &self.log.secrets, |whole| whole);
        Ok((subject.clone(), Answer::all_in(&record).remove(0)))
    }
}
