//! One cluster for tests that come and go on their own: Rust tests, and scenarios under nextest. None is known
//! beforehand, so one that must be alone waits for its turn, and for the others' namespaces to go.

use std::sync::{Arc, Mutex};

use futures::FutureExt;
use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use super::lane::{Lane, Turn};
use super::{Events, Plan, Run};
use crate::cluster::Spec;
use crate::failure::{Failure, Result};
use crate::scenario::{Project, Scenario, load};
use crate::session::{Leftovers, Site};
use crate::source::Source;
use crate::steps::{MAIN, Stage, grammar};

pub struct Resident {
    /// With one target, and no scenarios.
    plan: Plan,
    /// Hears what no test waits for.
    emit: Events,
    /// Holds the cluster and `setup`, also one that failed half-way.
    home: OnceCell<(Lane, Result<()>)>,
    litter: Arc<Mutex<Leftovers>>,
    jobs: u32,
    turns: Arc<Semaphore>,
}

impl Resident {
    pub fn new(plan: Plan, emit: Events) -> Result<Self> {
        let [target] = &plan.targets[..] else { return Err(Failure::invalid("the tests name no one cluster")) };
        let jobs = plan.jobs_on(target, None).min(100_000) as u32;
        Ok(Self {
            plan,
            emit,
            home: OnceCell::new(),
            litter: Arc::default(),
            jobs,
            turns: Arc::new(Semaphore::new(jobs as usize)),
        })
    }

    /// A lane for one test, on the cluster if that has started.
    fn lane(&self, plan: Plan, emit: Events) -> Lane {
        let (settings, stopping) = (Arc::new(plan.settings.clone()), plan.settings.host.interrupted.child_token());
        let target = plan.targets[0].clone();
        let run = Arc::new(Run { plan, settings, emit, stopping, announced: Mutex::default(), warm: None });
        let (site, setup) =
            self.home.get().map(|(home, _)| (home.site.clone(), home.setup.clone())).unwrap_or_default();
        Lane { site, setup, stays_warm: true, litter: Some(self.litter.clone()), ..Lane::new(run, target) }
    }

    /// Starts the cluster and runs `setup`, the first time.
    pub async fn site(&self) -> Result<Arc<Site>> {
        let open = async || {
            let mut lane = self.lane(self.plan.clone(), self.emit.clone());
            let opened = lane.open().await;
            (Lane { stays_warm: false, ..lane }, opened)
        };
        let (home, opened) = self.home.get_or_init(open).await;
        let site = opened.clone().and_then(|()| home.site.clone().ok_or_else(Failure::interrupted))?;
        let death = site.cluster.death().now_or_never();
        death.map_or(Ok(site), Err)
    }

    /// First come, first served. One that is to be alone also waits until the others' namespaces are gone.
    pub async fn turn(&self, is_alone: bool) -> OwnedSemaphorePermit {
        let turn = self.turns.clone().acquire_many_owned(if is_alone { self.jobs } else { 1 }).await;
        if let Some((home @ Lane { site: Some(site), .. }, _)) = self.home.get().filter(|_| is_alone)
            && let Err(failure) = self.clear(home, site).await
        {
            site.leave_behind();
            home.report(failure.while_doing("cannot clean up"));
        }
        turn.expect("the semaphore is never closed")
    }

    async fn clear(&self, home: &Lane, site: &Site) -> Result<()> {
        let litter = std::mem::take(&mut *self.litter.lock().unwrap());
        litter.remove_in_batches(&site.cluster).await.and(home.await_endings(site).await)
    }

    /// Of a matrix, only this cluster's part is played.
    pub async fn play(&self, mut plan: Plan, interrupted: &CancellationToken, emit: Events) -> Result<()> {
        plan.settings.host.interrupted = interrupted.clone();
        if plan.targets.len() > 1 {
            plan.targets = self.plan.targets.clone();
        }
        let (scenarios, is_existing) = (plan.scenarios.clone(), matches!(plan.targets[0].spec, Spec::Existing(_)));
        if scenarios.iter().any(|it| it.is_lesson() || it.group.is_some() || !it.uses_main()) {
            // On an existing cluster it has nothing to itself, and does and undoes its set-up there.
            let _turn = self.turn(is_existing || scenarios.iter().any(|it| super::order::adds_cluster(it))).await;
            super::run(plan, emit).await;
            return Ok(());
        }
        self.site().await?;
        let lane = Arc::new(self.lane(plan, emit));
        let (mut alone, shared) = lane.split(&scenarios).await?;
        for scenario in shared {
            let _turn = self.turn(false).await;
            lane.clone().take_turn(scenario, Turn::Shared).await;
            self.take_over(&lane).await;
        }
        alone.extend(lane.take_again());
        for scenario in alone {
            let _turn = self.turn(true).await;
            lane.clone().take_turn(scenario, Turn::Alone).await;
            self.take_over(&lane).await;
        }
        Ok(())
    }

    /// Waits for a test's clean-up, except for namespaces that the cluster has yet to finish with.
    async fn take_over(&self, lane: &Lane) {
        lane.tidying.close();
        lane.tidying.wait().await;
        let ending = std::mem::take(&mut *lane.ending.lock().unwrap());
        self.home.get().inspect(|(home, _)| home.ending.lock().unwrap().add(ending, load::DEFAULT_TIMEOUT));
    }

    /// For a Rust test, which is a scenario whose steps are taken elsewhere.
    pub fn stage(&self, project: &Project, name: &str) -> Stage {
        let timeout = grammar::duration(&project.defaults["timeout"]).unwrap_or(load::DEFAULT_TIMEOUT);
        let blank = Scenario::blank(name.to_owned(), vec![Source::new(name, "")], timeout);
        Stage::new(&blank, &Arc::new(self.plan.settings.clone()))
    }

    /// What fails a Rust test whatever it asserted. For one that has failed, what may explain that.
    pub async fn verdict(&self, stage: &Stage, has_failed: bool) -> Option<Failure> {
        let (session, setup) = (stage.session(MAIN).ok()?, self.home.get()?.0.setup.as_deref());
        let incidents = session.proxy().await.ok()?.take_incidents().allowing_hang_ups();
        let died = setup.and_then(|setup| setup.check_background().err()).map(|died| died.while_doing("setup"));
        let trouble = self.site().await.err().or(died).or(incidents.blocked).or(incidents.denied);
        let mut failure = trouble.clone().unwrap_or_else(|| Failure::mismatch(format!("in {}", stage.namespace)));
        if has_failed {
            failure = crate::steps::add_context(failure, &session, &stage.namespace).await;
        }
        let failure = setup.into_iter().fold(failure, |failure, setup| setup.with_background_logs(failure));
        let is_worth_telling = trouble.is_some() || has_failed && !failure.details.is_empty();
        let hide = |failure: Failure, stage: &Stage| failure.map_text(|text| stage.log.secrets.hide(text));
        is_worth_telling.then(|| setup.into_iter().chain([stage]).fold(failure, hide))
    }

    /// Cleans up after a Rust test. Its controllers end with it, so nothing else would take their finalizers off.
    pub async fn dismiss(&self, name: &str, stage: &Stage, was_alone: bool, emit: Events) {
        let lane = self.lane(self.plan.clone(), emit);
        if let (Ok(session), Ok(_)) = (stage.session(MAIN), self.site().await)
            && let Err(failure) = session.release_finalizers().await
        {
            lane.report(failure.while_doing(&format!("cannot clean up after {name}")));
        }
        lane.tidy(name, stage, if was_alone { Turn::Alone } else { Turn::Shared }).await;
        self.take_over(&lane).await;
    }

    pub async fn close(&self, installed: Option<&Stage>) {
        let Some((home, _)) = self.home.get() else { return };
        if let Some(stage) = installed {
            home.tidy("install", stage, Turn::Last).await;
        }
        home.close().await;
    }
}
