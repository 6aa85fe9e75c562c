//! The keeper's side of one test's connection.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use serde::Serialize;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::net::unix::OwnedWriteHalf;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::Environment;
use super::installs::{self, Installs};
use super::protocol::{Ask, GREETING, Place};
use crate::failure::{Failure, Result};
use crate::report::Results;
use crate::runner::{Events, Resident};
use crate::scenario::{Project, Scenario};
use crate::steps::{MAIN, Stage};

/// What the tests of a run share.
pub struct House {
    resident: Resident,
    project: Project,
    installs: Installs,
    suites: Mutex<HashMap<PathBuf, Vec<Arc<Scenario>>>>,
    turns: Mutex<HashMap<String, Weak<Turn>>>,
}

/// One for each test: its second sandbox would otherwise queue behind a test that waits for its first to end.
struct Turn {
    is_alone: bool,
    permit: OnceCell<OwnedSemaphorePermit>,
}

impl House {
    pub fn new(resident: Resident, project: Project) -> Self {
        let (installs, suites, turns) = Default::default();
        Self { resident, project, installs, suites, turns }
    }

    pub async fn close(&self) {
        self.resident.close(self.installs.take().await.as_ref()).await
    }

    async fn turn(&self, test: String, is_alone: bool) -> Result<Arc<Turn>> {
        let turn = {
            let mut turns = self.turns.lock().unwrap();
            let held = turns.get(&test).and_then(Weak::upgrade);
            let turn = held.unwrap_or_else(|| Arc::new(Turn { is_alone, permit: OnceCell::new() }));
            turns.insert(test, Arc::downgrade(&turn));
            turn
        };
        if is_alone && !turn.is_alone {
            let failure = Failure::invalid("this test has a shared sandbox, which an exclusive one would wait for");
            return Err(failure.hint("ask for the exclusive one first"));
        }
        turn.permit.get_or_init(|| self.resident.turn(turn.is_alone)).await;
        Ok(turn)
    }

    fn scenario(&self, path: &Path, name: &str) -> Result<Scenario> {
        let mut suites = self.suites.lock().unwrap();
        if !suites.contains_key(path) {
            let suite = Environment::read().suite(path, &self.project).map_err(|mut stop| stop.0.swap_remove(0))?;
            suites.insert(path.to_owned(), suite.scenarios);
        }
        let found = suites[path].iter().find(|scenario| scenario.name == name);
        // nextest asks for an ignored test only when it is told to run it.
        let unskipped = found.map(|scenario| Scenario { skip: None, ..(**scenario).clone() });
        unskipped.ok_or_else(|| Failure::invalid(format!("there is no scenario `{name}`")))
    }
}

pub struct Guest {
    asks: mpsc::UnboundedReceiver<Ask>,
    answers: OwnedWriteHalf,
    /// Cancelled when the test or the run ends.
    gone: CancellationToken,
}

impl Guest {
    /// The connection counts among `connections` until the test closes it, also while the keeper is busy for it.
    pub fn new(stream: UnixStream, connections: &TaskTracker, ending: &CancellationToken) -> Self {
        let ((reader, answers), (sender, asks)) = (stream.into_split(), mpsc::unbounded_channel());
        let gone = ending.child_token();
        let hang_up = gone.clone().drop_guard();
        connections.spawn(gone.clone().run_until_cancelled_owned(async move {
            let (mut lines, _hang_up) = (BufReader::new(reader).lines(), hang_up);
            while let Some(ask) = lines.next_line().await.ok().flatten().and_then(|it| serde_json::from_str(&it).ok()) {
                sender.send(ask).ok();
            }
        }));
        Self { asks, answers, gone }
    }

    pub async fn visit(mut self, house: Arc<House>) {
        self.answers.write_all(GREETING.as_bytes()).await.ok();
        match self.asks.recv().await {
            Some(Ask::Play { path, name }) => self.answer(self.play(&house, &path, &name).await).await,
            Some(Ask::Enter { test, name, alone }) => match self.stay(&house, test, &name, alone).await {
                Ok(()) => {}
                refused => self.answer(refused).await,
            },
            _ => {}
        }
    }

    async fn answer(&mut self, answer: Result<impl Serialize>) {
        let line = serde_json::to_string(&answer).unwrap_or_default() + "\n";
        self.answers.write_all(line.as_bytes()).await.ok();
    }

    async fn play(&self, house: &House, path: &Path, name: &str) -> Result<Results> {
        let (scenario, (events, results)) = (house.scenario(path, name)?, listen());
        // A kuttl suite may name its own cluster.
        let plan = Environment::read().plan(&house.project, vec![Arc::new(scenario)])?;
        house.resident.play(plan, &self.gone, events).await?;
        Ok(std::mem::take(&mut results.lock().unwrap()))
    }

    async fn stay(&mut self, house: &House, test: String, name: &str, is_alone: bool) -> Result<()> {
        let (site, stage) = (house.resident.site().await?, house.resident.stage(&house.project, name));
        let turn = house.turn(test, is_alone).await?;
        let enter = async {
            stage.join(MAIN, &site).await?;
            let kubeconfig = stage.session(MAIN)?.proxy().await?.kubeconfig();
            Ok(Place { namespace: stage.namespace.clone(), kubeconfig })
        };
        let mut told = Vec::new();
        self.answer(enter.await).await;
        while let Some(ask) = self.asks.recv().await {
            let applied = match ask {
                Ask::Apply(objects) => installs::apply(&stage, &objects).await,
                Ask::Install(objects) => house.installs.add(&house.resident, &house.project, objects).await,
                Ask::Leave { has_failed } => {
                    told.extend(house.resident.verdict(&stage, has_failed).await);
                    break;
                }
                _ => break,
            };
            self.answer(applied).await;
        }
        told.extend(clean_up(house, name, &stage, turn.is_alone).await);
        drop(turn);
        self.answer(Ok(told)).await;
        Ok(())
    }
}

async fn clean_up(house: &House, name: &str, stage: &Stage, is_alone: bool) -> Vec<Failure> {
    let (events, results) = listen();
    house.resident.dismiss(name, stage, is_alone, events).await;
    results.lock().unwrap().troubles.drain(..).map(|trouble| trouble.failure).collect()
}

fn listen() -> (Events, Arc<Mutex<Results>>) {
    let results = Arc::new(Mutex::new(Results::default()));
    let heard = results.clone();
    (Arc::new(move |event| heard.lock().unwrap().absorb(&event)), results)
}
