//! All the scenarios on one target: those that must run alone first, while the cluster is untouched, then the rest
//! side by side.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::{StreamExt, stream};
use tokio::time::Instant;
use tokio_util::task::TaskTracker;

use super::play::play;
use super::{Event, Outcome, Run, Trouble, Verdict, clusters_at_once, requirements};
use crate::cluster::{Spec, Target};
use crate::expr::Scope;
use crate::failure::{Failure, Result};
use crate::scenario::{Body, Scenario};
use crate::session::{Leftovers, Site};
use crate::steps::{MAIN, Stage, reach};

const CLOSING_PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Lane {
    pub run: Arc<Run>,
    pub target: Target,
    pub site: Option<Arc<Site>>,
    pub setup: Option<Stage>,
    /// Clean-up that no scenario waits for.
    tidying: TaskTracker,
    /// Namespaces that are empty or harmless, and still terminating.
    ending: Mutex<Leftovers>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Shared,
    Alone,
    /// Alone, and nothing runs after it.
    Last,
}

/// A lesson is a lane of its own, and so has a cluster of its own.
pub(super) async fn run(run: Arc<Run>, target: Target) {
    let can_have_own = !matches!(target.spec, Spec::Existing(_)) && !run.settings.compare;
    let (lessons, others): (Vec<_>, Vec<_>) =
        run.plan.scenarios.iter().cloned().partition(|it| it.is_lesson() && can_have_own);
    run_lane(run.clone(), target.clone(), others).await;
    // kind clusters from one config have one name.
    let room = if matches!(target.spec, Spec::Local(_)) { clusters_at_once(&run.plan.targets) } else { 1 };
    let at_once = (room / run.plan.targets.len()).min(run.plan.jobs_on(&target)).max(1);
    stream::iter(lessons).for_each_concurrent(at_once, |it| run_lane(run.clone(), target.clone(), vec![it])).await;
}

async fn run_lane(run: Arc<Run>, target: Target, scenarios: Vec<Arc<Scenario>>) {
    let mut lane = Lane { run, target, site: None, setup: None, tidying: TaskTracker::new(), ending: Mutex::default() };
    let is_needed = scenarios
        .iter()
        .any(|scenario| scenario.skip.is_none() && scenario.uses_main() && lane.objection(scenario).is_none());
    let opened = if is_needed && !lane.run.stopping.is_cancelled() { lane.open().await } else { Ok(()) };
    let lane = Arc::new(lane);
    match opened.and(lane.split(&scenarios).await) {
        Ok((alone, shared)) => lane.run_all(alone, shared).await,
        Err(failure) => {
            let reason = failure.message.clone();
            lane.report(failure);
            for scenario in &scenarios {
                lane.finish(Outcome::unplayed(scenario, &lane.target.name, Verdict::Unchecked, Some(reason.clone())));
            }
        }
    }
    lane.close().await;
}

impl Lane {
    async fn open(&mut self) -> Result<()> {
        let (started, settings) = (Instant::now(), &self.run.settings);
        (self.run.emit)(Event::ClusterStarting { target: self.target.name.clone() });
        let site = self.site.insert(Site::open(&self.target, &settings.host, settings.access).await?);
        if self.run.announced.lock().unwrap().insert(self.target.name.clone()) {
            let (info, seconds) = (site.cluster.info.clone(), started.elapsed().as_secs_f64());
            (self.run.emit)(Event::ClusterReady { info, seconds });
        }
        let Some(setup) = &self.run.plan.setup else { return Ok(()) };
        let stage = self.setup.insert(Stage::new(setup, settings));
        let failure =
            play(setup, stage, &self.target.name, Some(site), None, stage.perform(&setup.steps, &Scope::default()))
                .await
                .failure;
        failure.map_or(Ok(()), |failure| Err(failure.while_doing("setup failed")))?;
        site.cluster.secrets.learn_from(&stage.log.secrets);
        stage.session(MAIN)?.settle(crate::session::Settle::All, Instant::now() + setup.timeout).await
    }

    async fn split(&self, scenarios: &[Arc<Scenario>]) -> Result<(Vec<Arc<Scenario>>, Vec<Arc<Scenario>>)> {
        let discovery = match &self.site {
            Some(site) => self
                .run
                .settings
                .host
                .unless_interrupted(site.cluster.api.discovery())
                .await
                .map_err(|it| it.while_doing("cannot list the cluster's resources"))?,
            None => Arc::default(),
        };
        // kind clusters are too heavy to be made many at a time.
        let is_heavy =
            |scenario: &Scenario| scenario.all_steps().iter().any(|step| step.find("create-cluster").is_some());
        Ok(scenarios
            .iter()
            .cloned()
            .partition(|scenario| reach::must_run_alone(scenario, &discovery) || is_heavy(scenario)))
    }

    async fn run_all(self: &Arc<Self>, alone: Vec<Arc<Scenario>>, shared: Vec<Arc<Scenario>>) {
        for (index, scenario) in alone.iter().enumerate() {
            let turn = if index + 1 == alone.len() && shared.is_empty() { Turn::Last } else { Turn::Alone };
            self.clone().take_turn(scenario.clone(), turn).await;
        }
        let turns = shared.into_iter().map(|scenario| tokio::spawn(self.clone().take_turn(scenario, Turn::Shared)));
        let mut turns = stream::iter(turns).buffer_unordered(self.run.plan.jobs_on(&self.target));
        while let Some(ended) = turns.next().await {
            ended.unwrap_or_else(|panic| self.report(Failure::unchecked(format!("kubetrial has a bug: {panic}"))));
        }
    }

    async fn take_turn(self: Arc<Self>, scenario: Arc<Scenario>, turn: Turn) {
        let site = self.site.as_ref().filter(|_| scenario.uses_main());
        if let Some((verdict, reason)) = self.obstacle(&scenario, site.map(|site| &**site)).await {
            return self.finish(Outcome::unplayed(&scenario, &self.target.name, verdict, Some(reason)));
        }
        (self.run.emit)(Event::Started { name: scenario.name.clone() });
        match &scenario.body {
            Body::Steps => {
                let (stage, no_locals) = (Stage::new(&scenario, &self.run.settings), Scope::default());
                let steps = stage.perform(&scenario.steps, &no_locals);
                self.finish(play(&scenario, &stage, &self.target.name, site, self.setup.as_ref(), steps).await);
                self.leave(&scenario, stage, turn).await;
            }
            Body::Exercise(exercise) => self.finish(self.prove(&scenario, exercise, turn).await),
            Body::Lesson(lesson) => self.finish(self.read(&scenario, lesson).await),
        }
    }

    /// Cleans up; while others share the cluster, in the background.
    pub async fn leave(self: &Arc<Self>, scenario: &Scenario, stage: Stage, turn: Turn) {
        let (lane, name) = (self.clone(), scenario.name.clone());
        let tidy = async move { lane.tidy(&name, &stage, turn).await };
        if turn == Turn::Shared { drop(self.tidying.spawn(tidy)) } else { tidy.await }
    }

    async fn obstacle(&self, scenario: &Scenario, site: Option<&Site>) -> Option<(Verdict, String)> {
        if let Some(reason) = &scenario.skip {
            return Some((Verdict::Skipped, reason.clone()));
        }
        if self.run.settings.host.interrupted.is_cancelled() {
            return Some((Verdict::Unchecked, "interrupted".into()));
        }
        if self.run.stopping.is_cancelled() {
            return Some((Verdict::Skipped, "an earlier scenario failed, and --fail-fast is on".into()));
        }
        if let Some(failure) = site.and_then(|site| futures::FutureExt::now_or_never(site.cluster.death())) {
            return Some((Verdict::Unchecked, failure.message));
        }
        let unmet = if self.run.plan.no_skips { Verdict::Failed } else { Verdict::Skipped };
        match requirements::unmet(scenario, site).await {
            Ok(reason) => self.objection(scenario).map(String::from).or(reason).map(|reason| (unmet, reason)),
            Err(failure) => Some((Verdict::Unchecked, failure.message)),
        }
    }

    fn objection(&self, scenario: &Scenario) -> Option<&'static str> {
        match (&scenario.body, &self.target.spec) {
            (Body::Steps, _) => None,
            _ if self.run.settings.compare => Some("exercises and lessons are not compared; `run` takes several --on"),
            (Body::Lesson(_), Spec::Existing(_)) => Some("a lesson needs a cluster of its own: local or kind"),
            _ => None,
        }
    }

    /// Background commands end last, since they may be what removes a finalizer.
    async fn tidy(&self, name: &str, stage: &Stage, turn: Turn) {
        let cleaned = self.clean_main(name, stage, turn).await;
        let mut results = vec![cleaned.inspect_err(|_| self.site.iter().for_each(|site| site.leave_behind()))];
        for site in stage.strike().await {
            results.push(self.close_site(&site).await);
        }
        for failure in results.into_iter().filter_map(Result::err) {
            self.report(
                failure
                    .while_doing(&format!("cannot clean up after {name}"))
                    .map_text(|text| stage.log.secrets.hide(text)),
            );
        }
    }

    async fn clean_main(&self, name: &str, stage: &Stage, turn: Turn) -> Result<()> {
        let Ok(session) = stage.session(MAIN) else { return Ok(()) };
        let cluster = &session.site.cluster;
        if self.run.settings.host.keep && turn != Turn::Alone {
            session.site.leave_behind();
            (self.run.emit)(Event::Note(format!("kept the namespace {} of {name}", stage.namespace)));
            return session.revive_nodes(stage.timeout).await;
        }
        let has_controller = stage.has_background() || self.setup.as_ref().is_some_and(Stage::has_background);
        let is_needless =
            cluster.is_own() && !has_controller && turn != Turn::Alone && session.can_be_left(turn == Turn::Last);
        let is_futile =
            cluster.local().is_some() && self.run.settings.host.interrupted.is_cancelled() && !has_controller;
        if is_needless || is_futile {
            return Ok(());
        }
        let clean = async {
            let ending = session.undo(stage.timeout, turn == Turn::Alone).await?;
            if stage.has_background() {
                return ending.finish(cluster, stage.timeout).await;
            }
            self.ending.lock().unwrap().add(ending, stage.timeout);
            Ok(())
        };
        tokio::select! {
            biased;
            _ = cluster.death() => Ok(()),
            result = clean => result,
        }
    }

    async fn close(&self) {
        self.tidying.close();
        if self.site.as_ref().is_some_and(|site| site.cluster.local().is_none()) {
            (self.run.emit)(Event::CleaningUp);
        }
        self.tidying.wait().await;
        let Some(site) = &self.site else { return };
        // Now, so that its namespace ends together with the others.
        let sentinels = site.remove_sentinels(CLOSING_PATIENCE);
        let (sentinels, scenarios) = tokio::join!(sentinels, self.await_endings(site));
        if let Some(setup) = &self.setup {
            self.tidy("setup", setup, Turn::Last).await;
        }
        let results = [sentinels, scenarios, self.await_endings(site).await];
        for failure in results.into_iter().filter_map(Result::err) {
            site.leave_behind();
            self.report(failure.while_doing("cannot clean up"));
        }
        self.close_site(site)
            .await
            .unwrap_or_else(|failure| self.report(failure.while_doing("cannot remove the cluster")));
    }

    async fn await_endings(&self, site: &Site) -> Result<()> {
        let ending = std::mem::take(&mut *self.ending.lock().unwrap());
        ending.finish(&site.cluster, Duration::ZERO).await
    }

    async fn close_site(&self, site: &Site) -> Result<()> {
        site.close().await.map(|kept| kept.into_iter().for_each(|note| (self.run.emit)(Event::Note(note))))
    }

    fn finish(&self, outcome: Outcome) {
        if self.run.plan.fail_fast && outcome.verdict > Verdict::Skipped {
            self.run.stopping.cancel();
        }
        (self.run.emit)(Event::Finished(Arc::new(outcome)));
    }

    fn report(&self, failure: Failure) {
        (self.run.emit)(Event::Trouble(Trouble { target: self.target.name.clone(), failure }));
    }
}
