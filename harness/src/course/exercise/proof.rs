//! Proves an exercise: no check but the guards passes before any work, each solution earns full marks, and each
//! mistake loses what it says.

use std::time::Duration;

use futures::future::{join_all, try_join_all};
use tokio::time::Instant;

use super::{Attempt, Check, Exercise, Finding, GRADING_WAIT};
use crate::course::{first_with_others, pointing_at};
use crate::expr::Scope;
use crate::failure::{Cause, Failure, Result};
use crate::scenario::Scenario;
use crate::session::calm;
use crate::steps::{MAIN, Patience, Stage, StepRecord};

/// Once the pods are calm, the time left for other controllers to make a check true that is meant to be false.
const LAST_CHANCE: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
enum Work<'a> {
    Nothing,
    Solution(&'a Attempt),
    Mistake(&'a Attempt),
}

/// `setup`, then one attempt, then the checks.
pub struct Trial<'a> {
    scenario: &'a Scenario,
    exercise: &'a Exercise,
    work: Work<'a>,
    /// Checks write nothing, so the first trial can also look at the state before any work.
    is_first: bool,
}

impl<'a> Trial<'a> {
    pub fn all(scenario: &'a Scenario, exercise: &'a Exercise) -> Vec<Self> {
        let mut works: Vec<Work> = exercise.solutions.iter().map(Work::Solution).collect();
        match works.is_empty() {
            true => works.push(Work::Nothing),
            false => works.extend(exercise.mistakes.iter().map(Work::Mistake)),
        }
        works
            .into_iter()
            .enumerate()
            .map(|(index, work)| Self { scenario, exercise, work, is_first: index == 0 })
            .collect()
    }

    pub async fn run(&self, stage: &Stage) -> Result<()> {
        let no_locals = Scope::default();
        let (Work::Solution(attempt) | Work::Mistake(attempt)) = self.work else {
            let failure = Failure::invalid("the exercise has no solution, so nothing shows that it can be done")
                .hint("add `solutions`, with a list of steps under a name");
            return Err(pointing_at(failure, &self.exercise.span, &self.exercise.span, &stage.log.secrets));
        };
        stage.perform(&self.scenario.steps, &no_locals).await.map_err(setup_failed)?;
        let mut faults = Vec::new();
        if self.is_first {
            self.exercise
                .task
                .render(&stage.scope())
                .map_err(|it| Failure::invalid(format!("`task`: {}", it.message)))?;
            faults = self.faults_after(Work::Nothing, stage).await?;
        }
        // What an attempt saves must not reach the checks, since a learner saves nothing.
        let after_setup = stage.scope();
        match stage.perform(&attempt.steps, &no_locals).await {
            Ok(()) => {
                self.exercise.saved.iter().chain(self.scenario.vars.iter().map(|(name, _)| name)).for_each(|name| {
                    stage.save(name, after_setup.get(name).cloned().unwrap_or_default());
                });
                faults.extend(self.faults_after(self.work, stage).await?);
            }
            Err(failure) => faults.push(led_by(&format!("{} cannot be carried out", self.work), failure)),
        }
        first_with_others(faults)
    }

    async fn faults_after(&self, work: Work<'_>, stage: &Stage) -> Result<Vec<Failure>> {
        let (sessions, deadline) = (stage.sessions(), Instant::now() + stage.timeout);
        let namespaces = self.namespaces_checked(stage);
        let places = sessions.values().flat_map(|session| namespaces.iter().map(move |name| (session, name)));
        try_join_all(places.map(|(session, name)| calm::wait(session, name, deadline)).collect::<Vec<_>>()).await?;
        let is_simulated = stage.session(MAIN)?.site.cluster.info.simulated_nodes;
        let examine = async |check: &Check| {
            let patience = match work.should_pass(check) {
                Some(false) if is_simulated => Patience::AtMost(LAST_CHANCE),
                Some(false) => Patience::AtMost(GRADING_WAIT),
                _ => Patience::Usual(GRADING_WAIT),
            };
            check.examine(self.scenario, stage, patience).await
        };
        let findings = join_all(self.exercise.checks.iter().map(examine).collect::<Vec<_>>()).await;
        let loses_nothing = findings.iter().all(|(finding, _)| matches!(finding, Finding::Right));
        let mut faults = Vec::new();
        for (check, (finding, records)) in self.exercise.checks.iter().zip(findings) {
            let word = if matches!(finding, Finding::Right) { "passes" } else { "fails" };
            let fault = work.fault(check, finding, stage);
            stage.records.lock().unwrap().push(StepRecord {
                label: format!("{work}: `{}` {word}", check.title),
                line: check.span.line(),
                seconds: records.iter().map(|record| record.seconds).sum(),
                passed: fault.is_none(),
                requests: records.into_iter().flat_map(|record| record.requests).collect(),
                answer: None,
            });
            faults.extend(fault);
        }
        if let (Work::Mistake(mistake), true) = (work, loses_nothing && faults.is_empty()) {
            let failure = Failure::mismatch(format!("{work} goes unpunished: it earns full marks"));
            faults.push(pointing_at(failure, &mistake.span, &mistake.span, &stage.log.secrets));
        }
        Ok(faults)
    }

    fn namespaces_checked(&self, stage: &Stage) -> std::collections::BTreeSet<String> {
        let steps = self.exercise.checks.iter().flat_map(|check| &check.steps).flat_map(|step| step.and_nested());
        let named = steps.filter_map(|step| Some(step.template("namespace")?.sketch(&stage.scope()).as_str()?.into()));
        named.chain([stage.namespace.clone()]).collect()
    }
}

impl Work<'_> {
    /// `None` if the author has not said.
    fn should_pass(self, check: &Check) -> Option<bool> {
        match self {
            Self::Nothing => Some(check.guard),
            Self::Solution(_) => Some(true),
            Self::Mistake(mistake) if mistake.loses.is_empty() => None,
            Self::Mistake(mistake) => Some(mistake.loses.iter().all(|(title, _)| *title != check.title)),
        }
    }

    fn fault(self, check: &Check, finding: Finding, stage: &Stage) -> Option<Failure> {
        let (title, secrets) = (&check.title, &stage.log.secrets);
        let wrong = |lead: String, failure| Failure { cause: Cause::Mismatch, ..led_by(&lead, failure) };
        Some(match (finding, self.should_pass(check), self) {
            (Finding::Open(failure), ..) => led_by(&format!("{self}: cannot judge `{title}`"), failure),
            (Finding::Right, Some(false), Self::Mistake(mistake)) => {
                let (_, said) = mistake.loses.iter().find(|(lost, _)| lost == title)?;
                let failure = Failure::mismatch(format!("{self} goes unpunished: `{title}` still passes"));
                pointing_at(failure, &mistake.span.through(said), said, secrets)
            }
            (Finding::Right, Some(false), _) => {
                let failure = Failure::mismatch(format!("the check `{title}` passes before any work"))
                    .hint("make it stricter, or mark it `guard: true` if it is meant to stay true");
                pointing_at(failure, &check.span, &check.span, secrets)
            }
            (Finding::Wrong(why), Some(true), Self::Nothing) => wrong(format!("the guard `{title}` fails {self}"), why),
            (Finding::Wrong(why), Some(true), Self::Solution(_)) => {
                wrong(format!("{self} falls short of `{title}`"), why)
            }
            (Finding::Wrong(why), Some(true), Self::Mistake(_)) => {
                wrong(format!("{self} also loses `{title}`"), why).hint("`loses` names every check that it fails")
            }
            _ => return None,
        })
    }
}

impl std::fmt::Display for Work<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Nothing => write!(out, "before any work"),
            Self::Solution(attempt) => write!(out, "the solution `{}`", attempt.name),
            Self::Mistake(attempt) => write!(out, "the mistake `{}`", attempt.name),
        }
    }
}

fn led_by(lead: &str, failure: Failure) -> Failure {
    Failure { message: format!("{lead}: {}", failure.message), ..failure }
}

fn setup_failed(failure: Failure) -> Failure {
    if failure.cause == Cause::Invalid { led_by("setup failed", failure) } else { failure.while_doing("setup failed") }
}
