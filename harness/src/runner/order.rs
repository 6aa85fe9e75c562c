//! The order of a lane's scenarios: those that must run alone first, while the cluster is untouched, then the rest side
//! by side.

use std::sync::Arc;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt, stream};

use super::clusters_at_once;
use super::lane::{Lane, Scenarios, Turn, run_lane};
use crate::cluster::Spec;
use crate::failure::{Failure, Result};
use crate::scenario::Scenario;
use crate::steps::claims::Claims;
use crate::steps::reach;

const WORTH_A_SECOND_CLUSTER: usize = 12;

pub fn to_run_alone(scenario: &Scenario) -> Arc<Scenario> {
    Arc::new(Scenario { exclusive: true, ..scenario.clone() })
}

/// kind clusters are too heavy to be made many at a time, and on a joined one nothing keeps scenarios apart.
pub fn adds_cluster(scenario: &Scenario) -> bool {
    scenario.all_steps().iter().any(|step| step.adds_cluster().is_some())
}

impl Lane {
    pub async fn split(&self, scenarios: &[Arc<Scenario>]) -> Result<(Scenarios, Scenarios)> {
        let discovery = match self.site.as_ref().filter(|_| !scenarios.is_empty()) {
            Some(site) => self
                .run
                .settings
                .host
                .unless_interrupted(site.cluster.api.discovery())
                .await
                .map_err(|it| it.while_doing("cannot list the cluster's resources"))?,
            None => Arc::default(),
        };
        let claims = Claims::among(scenarios);
        Ok(scenarios
            .iter()
            .cloned()
            .partition(|scenario| reach::must_run_alone(scenario, &discovery, &claims) || adds_cluster(scenario)))
    }

    pub async fn run_all(self: &Arc<Self>, alone: Scenarios, shared: Scenarios) {
        let (elsewhere, alone) = self.for_second_cluster(alone, &shared);
        self.run_alone(&alone, shared.is_empty()).await;
        // Now, and not at the first deletion, when others would be judged while it is down.
        if let Some(local) = self.site.as_ref().and_then(|site| site.cluster.local()).filter(|_| !shared.is_empty()) {
            local.refresh_controllers().await.unwrap_or_else(|failure| self.report(failure));
        }
        tokio::join!(self.run_shared(shared), self.run_elsewhere(elsewhere));
        let is_littered = matches!(self.target.spec, Spec::Local(_)) && !self.stays_warm;
        if !is_littered && !self.again.lock().unwrap().is_empty() {
            self.finish_tidying().await;
            self.await_all_endings().await;
            self.run_alone(&self.take_again(), true).await;
        }
    }

    /// Those that need only the cluster to themselves, and not the machine, if they are enough to be worth a boot.
    fn for_second_cluster(&self, alone: Scenarios, shared: &[Arc<Scenario>]) -> (Scenarios, Scenarios) {
        let can_move = |scenario: &Arc<Scenario>| {
            !scenario.exclusive && reach::can_be_confined(scenario) && !adds_cluster(scenario)
        };
        let plan = &self.run.plan;
        let is_worth_it = matches!(self.target.spec, Spec::Local(_))
            && self.setup.is_none()
            && !(self.stays_warm || plan.settings.host.keep || plan.jobs == Some(1))
            && clusters_at_once(&plan.targets) >= 2 * plan.targets.len()
            && alone.iter().filter(|it| can_move(it)).count().min(shared.len()) >= WORTH_A_SECOND_CLUSTER;
        alone.into_iter().partition(|scenario| is_worth_it && can_move(scenario))
    }

    fn run_elsewhere(&self, scenarios: Scenarios) -> BoxFuture<'static, ()> {
        let (run, target) = (self.run.clone(), self.target.clone());
        match scenarios.iter().map(|scenario| to_run_alone(scenario)).collect::<Scenarios>() {
            none if none.is_empty() => async {}.boxed(),
            scenarios => run_lane(run, target, scenarios, None).map(drop).boxed(),
        }
    }

    async fn run_shared(self: &Arc<Self>, shared: Scenarios) {
        let turns = shared.into_iter().map(|scenario| tokio::spawn(self.clone().take_turn(scenario, Turn::Shared)));
        let jobs = self.group.as_ref().and_then(|group| group.jobs).filter(|_| self.run.plan.jobs.is_none());
        let usual = self.run.plan.jobs_on(&self.target, self.site.as_ref().map(|site| &site.cluster));
        let mut turns = stream::iter(turns).buffer_unordered(jobs.unwrap_or(usual));
        while let Some(ended) = turns.next().await {
            ended.unwrap_or_else(|panic| self.report(Failure::unchecked(format!("kubetrial has a bug: {panic}"))));
        }
    }

    async fn run_alone(self: &Arc<Self>, scenarios: &[Arc<Scenario>], are_last: bool) {
        for (index, scenario) in scenarios.iter().enumerate() {
            let is_last = are_last && index + 1 == scenarios.len() && !self.stays_warm;
            self.clone().take_turn(scenario.clone(), if is_last { Turn::Last } else { Turn::Alone }).await;
        }
    }

    pub fn take_again(&self) -> Scenarios {
        std::mem::take(&mut self.again.lock().unwrap())
    }
}
