//! One running scenario: its values, its clusters, its background commands and its record.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::Instant;
use tokio_util::task::TaskTracker;

use super::demand::Demand;
use super::origins::Origin;
use crate::api::{Exchange, Log};
use crate::cluster::{Host, Target};
use crate::expr::Scope;
use crate::failure::{Detail, Failure, Result};
use crate::process::Running;
use crate::scenario::Scenario;
use crate::session::{Access, Confinement, Session, Site};
use crate::snapshot::{Recorder, Update};
use crate::source::Source;
use crate::text::tail;

pub const MAIN: &str = "main";

/// What is the same for every scenario of a run.
#[derive(Clone, Default)]
pub struct Settings {
    pub host: Host,
    pub access: Access,
    pub update: Update,
    /// Keep each request for the reports.
    pub keep_exchanges: bool,
    /// Record every answer, and go on past those that a step did not expect.
    pub compare: bool,
    /// The scenarios are known to be right, and the cluster is not.
    pub tests_cluster: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StepRecord {
    pub label: String,
    pub line: usize,
    pub seconds: f64,
    pub passed: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<Exchange>,
    /// What came back, normalised. Only `compare` asks for it.
    #[serde(skip)]
    pub answer: Option<Value>,
}

/// How long an exercise's check waits to come true.
#[derive(Clone, Copy)]
pub enum Patience {
    /// Unless the step has a `timeout` of its own.
    Usual(Duration),
    AtMost(Duration),
}

pub struct Stage {
    pub settings: Arc<Settings>,
    pub log: Arc<Log>,
    pub namespace: String,
    pub has_fixed_namespace: bool,
    /// The steps' default.
    pub timeout: Duration,
    pub patience: Option<Patience>,
    /// Set while it shares `main` with others, if it can be started again.
    pub confinement: Option<Arc<Confinement>>,
    pub demand: Demand,
    pub folder: PathBuf,
    pub snapshots: Recorder,
    pub sources: Mutex<Vec<Arc<Source>>>,
    pub records: Mutex<Vec<StepRecord>>,
    pub(super) warnings: Mutex<BTreeSet<String>>,
    /// What steps see while `on-failure` runs.
    pub(super) collected: Mutex<Option<Vec<Detail>>>,
    pub(super) origins: Mutex<BTreeMap<String, Option<Origin>>>,
    scope: Mutex<Scope>,
    sessions: Mutex<BTreeMap<String, Arc<Session>>>,
    /// The clusters that steps made, which are in `sessions` only once they are ready.
    created: Arc<Mutex<BTreeMap<String, Arc<Site>>>>,
    creations: TaskTracker,
    background: Mutex<Vec<(String, Running)>>,
}

impl Stage {
    pub fn new(scenario: &Scenario, settings: &Arc<Settings>) -> Self {
        let log = Arc::new(Log::new(settings.keep_exchanges));
        scenario.sources.iter().for_each(|source| log.secrets.learn_from(&source.secrets));
        let namespace = scenario.namespace.clone().unwrap_or_else(|| scenario.fresh_namespace());
        Self {
            settings: settings.clone(),
            log,
            has_fixed_namespace: scenario.namespace.is_some(),
            timeout: scenario.timeout,
            patience: None,
            confinement: None,
            demand: Demand::Everything,
            folder: scenario.sources[0].folder().to_owned(),
            snapshots: Recorder::new(&scenario.sources[0].path, scenario.snapshots.clone(), settings.update),
            sources: scenario.sources.clone().into(),
            records: Mutex::default(),
            warnings: Mutex::default(),
            collected: Mutex::default(),
            origins: Mutex::default(),
            scope: Scope::default().with("namespace", json!(namespace)).with("clusters", json!({})).into(),
            namespace,
            sessions: Mutex::default(),
            created: Arc::default(),
            creations: TaskTracker::new(),
            background: Mutex::default(),
        }
    }

    /// A stage with this one's values and clusters, on which nothing can be written.
    pub fn onlooker(&self, scenario: &Scenario, patience: Patience) -> Self {
        let fresh = Self::new(scenario, &self.settings);
        fresh.log.secrets.learn_from(&self.log.secrets);
        for (name, session) in self.sessions() {
            let reader = Session::with_access(&session.site, &self.namespace, &fresh.log, Access::ReadOnly);
            fresh.sessions.lock().unwrap().insert(name, reader);
        }
        Self { namespace: self.namespace.clone(), scope: self.scope().into(), patience: Some(patience), ..fresh }
    }

    pub fn sessions(&self) -> BTreeMap<String, Arc<Session>> {
        self.sessions.lock().unwrap().clone()
    }

    pub fn scope(&self) -> Scope {
        self.scope.lock().unwrap().clone()
    }

    pub fn save(&self, name: &str, value: Value) {
        self.scope.lock().unwrap().set(name, value);
    }

    /// Gives the scenario a namespace on this cluster, and the cluster a name in the scenario.
    pub async fn join(&self, name: &str, site: &Arc<Site>) -> Result<()> {
        let (confinement, cluster) = (self.confinement.clone().filter(|_| name == MAIN), &site.cluster);
        let session = Arc::new(Session::confined(site, &self.namespace, &self.log, confinement));
        self.sessions.lock().unwrap().insert(name.to_owned(), session.clone());
        let about = json!({
            "kubeconfig": cluster.kubeconfig,
            "context": cluster.context,
            "version": cluster.info.version,
            "minor": cluster.info.version.minor,
            "simulated": cluster.info.simulated_nodes,
        });
        let mut clusters = self.scope().get("clusters").cloned().unwrap_or_default();
        clusters[name] = about.clone();
        self.save("clusters", clusters);
        if name == MAIN {
            self.save("cluster", about);
        }
        match self.demand {
            Demand::Bare => {}
            Demand::Furnished => cluster.await_nodes().await?,
            Demand::Everything => cluster.await_defaults().await?,
        }
        session.enter(self.has_fixed_namespace, Instant::now() + self.timeout).await?;
        if self.demand == Demand::Bare {
            session.expect_nothing();
        }
        Ok(())
    }

    pub fn session(&self, name: &str) -> Result<Arc<Session>> {
        let missing = || Failure::invalid(format!("there is no cluster `{name}` at this point")).at("cluster");
        self.sessions.lock().unwrap().get(name).cloned().ok_or_else(missing)
    }

    pub async fn add_cluster(&self, target: Target, kubeconfig: Option<PathBuf>, deadline: Instant) -> Result<()> {
        let (name, usual, access) = (&target.name.clone(), &self.settings.host, self.settings.access);
        if self.sessions.lock().unwrap().contains_key(name) {
            return Err(Failure::invalid(format!("there is a cluster `{name}` already")));
        }
        // In a task of its own, so that a half-made cluster is removed even if the step is dropped.
        let (interrupted, kubeconfig) = (usual.interrupted.child_token(), kubeconfig.or(usual.kubeconfig.clone()));
        let host = Host { interrupted, kubeconfig, ..usual.clone() };
        let _give_up = host.interrupted.clone().drop_guard();
        let (created, key) = (self.created.clone(), name.to_owned());
        let creation = self.creations.spawn(async move {
            let site = Site::open(&target, &host, access).await?;
            created.lock().unwrap().insert(key, site.clone());
            Ok::<_, Failure>(site)
        });
        let late = |_| Failure::unchecked("the cluster was not ready in time");
        let site = tokio::time::timeout_at(deadline, creation).await.map_err(late)?.map_err(anyhow::Error::from)??;
        self.join(name, &site).await
    }

    pub async fn delete_cluster(&self, name: &str) -> Result<()> {
        let missing = || Failure::invalid(format!("this scenario has no cluster `{name}` of its own"));
        let site =
            self.created.lock().unwrap().get(name).filter(|it| it.cluster.is_own()).cloned().ok_or_else(missing)?;
        self.sessions.lock().unwrap().remove(name);
        site.destroy().await?;
        self.created.lock().unwrap().remove(name);
        Ok(())
    }

    /// Ends the background commands, and gives up the clusters that the scenario made and did not delete.
    pub async fn strike(&self) -> Vec<Arc<Site>> {
        self.background.lock().unwrap().clear();
        self.creations.close();
        self.creations.wait().await;
        std::mem::take(&mut *self.created.lock().unwrap()).into_values().collect()
    }

    pub fn take_warnings(&self) -> impl Iterator<Item = String> {
        std::mem::take(&mut *self.warnings.lock().unwrap()).into_iter()
    }

    pub fn keep_running(&self, label: String, command: Running) {
        self.background.lock().unwrap().push((label, command));
    }

    pub fn has_background(&self) -> bool {
        !self.background.lock().unwrap().is_empty()
    }

    /// Fails if a background command has ended in failure.
    pub fn check_background(&self) -> Result<()> {
        let mut commands = self.background.lock().unwrap();
        let failed = commands
            .iter_mut()
            .find_map(|(label, command)| Some((label, command.exit_code().filter(|code| *code != 0)?)));
        failed.map_or(Ok(()), |(label, code)| {
            Err(Failure::mismatch(format!("the background `{label}` exited with {code}")))
        })
    }

    pub fn with_background_logs(&self, failure: Failure) -> Failure {
        self.background.lock().unwrap().iter().fold(failure, |failure, (label, command)| {
            let output = command.so_far();
            failure.detail(format!("the end of the log of `{label}`"), tail(&(output.stdout + &output.stderr), 20))
        })
    }
}
