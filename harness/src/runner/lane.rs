//! One cluster from its start to its end, and each scenario's turn on it.

use std::sync::{Arc, Mutex};

use futures::{FutureExt, StreamExt, stream};
use tokio::time::Instant;
use tokio_util::task::TaskTracker;

use super::order::to_run_alone;
use super::play::play;
use super::{Event, Outcome, Run, Trouble, Verdict, Warm, clusters_at_once, requirements, simulation};
use crate::cluster::{Cluster, Spec, Target};
use crate::expr::Scope;
use crate::failure::{Failure, Result};
use crate::scenario::group::Group;
use crate::scenario::{Body, Scenario};
use crate::session::{Leftovers, Site};
use crate::steps::{MAIN, Stage, demand, reach};

pub(super) type Scenarios = Vec<Arc<Scenario>>;

pub(super) struct Lane {
    pub run: Arc<Run>,
    pub target: Target,
    pub site: Option<Arc<Site>>,
    pub setup: Option<Arc<Stage>>,
    /// Whether the cluster goes on to serve another run.
    pub stays_warm: bool,
    pub group: Option<Arc<Group>>,
    /// Finished scenarios whose clean-up waits for the lane's end.
    pub put_off: Mutex<Vec<(String, Stage)>>,
    /// Clean-up that no scenario waits for.
    pub tidying: TaskTracker,
    /// Namespaces that are empty or harmless, and still terminating.
    pub ending: Mutex<Leftovers>,
    /// For a cluster whose tests are not known beforehand: harmless namespaces, left until one must be alone.
    pub litter: Option<Arc<Mutex<Leftovers>>>,
    /// Those that turned out to need the whole cluster.
    pub again: Mutex<Scenarios>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Shared,
    Alone,
    /// Alone, and nothing runs after it.
    Last,
}

/// A group or a lesson is a lane of its own, and so has a cluster of its own.
pub(super) async fn run(run: Arc<Run>, target: Target) {
    let can_have_own = !matches!(target.spec, Spec::Existing(_)) && !run.settings.compare;
    let (lessons, others): (Vec<_>, Vec<_>) =
        run.plan.scenarios.iter().cloned().partition(|it| it.is_lesson() && can_have_own);
    let (mut grouped, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|it| it.group.is_some());
    let again = run_lane(run.clone(), target.clone(), others, run.warm.as_ref()).await;
    run_lane(run.clone(), target.clone(), again, None).await;
    while let Some(group) = grouped.first().and_then(|first| first.group.clone()) {
        let members = grouped.extract_if(.., |it| it.group.as_ref().is_some_and(|its| Arc::ptr_eq(its, &group)));
        let members = members.collect();
        run_lane(run.clone(), group.adapt(target.clone()), members, None).await;
    }
    // kind clusters from one config have one name.
    let room = if matches!(target.spec, Spec::Local(_)) { clusters_at_once(&run.plan.targets) } else { 1 };
    let at_once = (room / run.plan.targets.len()).min(run.plan.jobs_on(&target, None)).max(1);
    let read = |lesson| run_lane(run.clone(), target.clone(), vec![lesson], None).map(drop);
    stream::iter(lessons).for_each_concurrent(at_once, read).await;
}

/// Gives back those that need a fresh cluster, since this one is littered with what the others left.
pub(super) async fn run_lane(run: Arc<Run>, target: Target, scenarios: Scenarios, warm: Option<&Warm>) -> Scenarios {
    let (site, setup) = warm.and_then(|warm| warm.take(&target)).unzip();

    let group = scenarios.first().and_then(|first| first.group.clone());
    let stays_warm = warm.is_some() && !run.plan.scenarios.is_empty();
    let mut lane = Lane { site, setup: setup.flatten(), stays_warm, group, ..Lane::new(run, target) };
    let is_needed = scenarios
        .iter()
        .any(|scenario| scenario.skip.is_none() && scenario.uses_main() && lane.objection(scenario).is_none());
    let opened = if is_needed && !lane.run.stopping.is_cancelled() { lane.open().await } else { Ok(()) };
    lane.stays_warm &= opened.is_ok();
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
    lane.finish_tidying().await;
    let has_controller_died = lane.setup.as_ref().is_some_and(|setup| setup.check_background().is_err());
    let is_alive = |site: &&Arc<Site>| site.cluster.death().now_or_never().is_none() && !has_controller_died;
    match (warm.filter(|_| lane.stays_warm), lane.site.as_ref().filter(is_alive)) {
        (Some(warm), Some(site)) => warm.put(&lane.target, site, &lane.setup),
        _ => lane.close().await,
    }
    lane.take_again()
}

impl Lane {
    pub fn new(run: Arc<Run>, target: Target) -> Self {
        let (site, setup, stays_warm, group, put_off, tidying, ending, litter, again) = Default::default();
        Self { run, target, site, setup, stays_warm, group, put_off, tidying, ending, litter, again }
    }

    pub async fn open(&mut self) -> Result<()> {
        let (started, settings) = (Instant::now(), &self.run.settings);
        if let Some(site) = &self.site {
            (self.run.emit)(Event::ClusterReady { info: site.cluster.info.clone(), seconds: 0.0 });
            return Ok(());
        }
        (self.run.emit)(Event::ClusterStarting { target: self.target.name.clone() });
        let cluster = Cluster::start_early(&self.target, &settings.host).await?;
        let site = self.site.insert(Site::on(cluster, &settings.host, settings.access).await?);
        if self.run.announced.lock().unwrap().insert(self.target.name.clone()) {
            let (info, seconds) = (site.cluster.info.clone(), started.elapsed().as_secs_f64());
            (self.run.emit)(Event::ClusterReady { info, seconds });
        }
        let of_group = self.group.as_ref().and_then(|group| group.setup.as_ref());
        let setups: Vec<&Scenario> = self.run.plan.setup.as_deref().into_iter().chain(of_group).collect();
        let Some(setup) = setups.first() else { return Ok(()) };
        let stage = self.setup.insert(Arc::new(Stage::new(setup, settings)));
        let steps = async {
            for setup in &setups {
                stage.perform(&setup.steps, &Scope::default()).await?;
            }
            Ok(())
        };
        let failure = play(setup, stage, &self.target.name, Some(site), None, steps).await.failure;
        stage.take_warnings().for_each(|line| (self.run.emit)(Event::Warning(line)));
        failure.map_or(Ok(()), |failure| Err(failure.while_doing("setup failed")))?;
        site.cluster.secrets.learn_from(&stage.log.secrets);
        stage.session(MAIN)?.settle(crate::session::Settle::All, Instant::now() + setup.timeout).await
    }

    pub async fn take_turn(self: Arc<Self>, scenario: Arc<Scenario>, turn: Turn) {
        let site = self.site.as_ref().filter(|_| scenario.uses_main());
        if let Some((verdict, reason)) = self.obstacle(&scenario, site.map(|site| &**site)).await {
            return self.finish(Outcome::unplayed(&scenario, &self.target.name, verdict, Some(reason)));
        }
        (self.run.emit)(Event::Started { name: scenario.name.clone() });
        match &scenario.body {
            Body::Steps => {
                let (mut stage, no_locals) = (Stage::new(&scenario, &self.run.settings), Scope::default());
                stage.confinement = (turn == Turn::Shared && reach::can_be_confined(&scenario)).then(Arc::default);
                if let Some(site) = site.filter(|_| turn == Turn::Shared && self.setup.is_none())
                    && let Ok(discovery) = site.cluster.api.discovery().await
                {
                    stage.demand = demand::of(&scenario, &discovery);
                }
                let steps = stage.perform(&scenario.steps, &no_locals);
                let outcome = play(&scenario, &stage, &self.target.name, site, self.setup.as_deref(), steps).await;
                if stage.confinement.as_ref().is_some_and(|it| it.calls_for_another_turn()) {
                    self.again.lock().unwrap().push(to_run_alone(&scenario));
                } else if self.run.plan.targets_were_named {
                    self.finish(outcome);
                } else {
                    self.finish(simulation::discount(outcome, &scenario, &stage));
                }
                stage.take_warnings().for_each(|line| (self.run.emit)(Event::Warning(line)));
                self.leave(&scenario, stage, turn).await;
            }
            Body::Broken(problem) => {
                let unplayed = Outcome::unplayed(&scenario, &self.target.name, Verdict::Invalid, None);
                self.finish(Outcome { failure: Some(problem.clone().into()), ..unplayed });
            }
            Body::Exercise(exercise) => self.finish(self.prove(&scenario, exercise, turn).await),
            Body::Lesson(lesson) => self.finish(self.read(&scenario, lesson).await),
        }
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
        if let Some(failure) = site.and_then(|site| site.cluster.death().now_or_never()) {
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
            (Body::Steps | Body::Broken(_), _) => None,
            _ if self.run.settings.compare => Some("exercises and lessons are not compared; `run` takes several --on"),
            (Body::Lesson(_), Spec::Existing(_)) => Some("a lesson needs a cluster of its own: local or kind"),
            _ => None,
        }
    }

    fn finish(&self, outcome: Outcome) {
        if self.run.plan.fail_fast && outcome.verdict > Verdict::Skipped {
            self.run.stopping.cancel();
        }
        (self.run.emit)(Event::Finished(Arc::new(outcome)));
    }

    pub fn report(&self, failure: Failure) {
        (self.run.emit)(Event::Trouble(Trouble { target: self.target.name.clone(), failure }));
    }
}
