//! An exercise: a task, checks that are worth points, and the solutions and mistakes that prove the checks.

pub mod grade;
mod load;
pub mod marks;
mod proof;
mod record;
pub mod start;

use std::time::Duration;

pub use load::{CHECK_KEYS, KEYS, MISTAKE_KEYS, read};
pub use proof::Trial;

use crate::expr::{Scope, Template};
use crate::failure::{Cause, Failure, Result};
use crate::scenario::{Scenario, Step};
use crate::source::Span;
use crate::steps::{Patience, Stage, StepRecord};

/// How long `grade` lets a check wait to come true. A solution is held to the same.
pub const GRADING_WAIT: Duration = Duration::from_secs(1);

pub struct Exercise {
    pub task: Template,
    pub checks: Vec<Check>,
    pub solutions: Vec<Attempt>,
    pub mistakes: Vec<Attempt>,
    /// The names that `setup` saves, which `start` must leave for `grade`.
    saved: Vec<String>,
    /// Of the key `checks`.
    span: Span,
}

pub struct Check {
    pub title: String,
    pub points: f64,
    pub hint: Option<String>,
    /// True from the start, and must stay so.
    pub guard: bool,
    steps: Vec<Step>,
    span: Span,
}

/// A solution or a mistake.
pub struct Attempt {
    name: String,
    steps: Vec<Step>,
    /// The titles of the checks that it fails. A mistake that names none must fail some.
    loses: Vec<(String, Span)>,
    span: Span,
}

impl Exercise {
    /// All but those of `setup`.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let attempts = self.solutions.iter().chain(&self.mistakes).flat_map(|attempt| &attempt.steps);
        self.checks.iter().flat_map(|check| &check.steps).chain(attempts)
    }
}

enum Finding {
    Right,
    Wrong(Failure),
    /// Could not check, or the check is wrong in itself.
    Open(Failure),
}

impl Check {
    /// The one way in which a check is judged, in a proof and in a grade.
    async fn examine(&self, scenario: &Scenario, stage: &Stage, patience: Patience) -> (Finding, Vec<StepRecord>) {
        let onlooker = stage.onlooker(scenario, patience);
        let result: Result<()> = onlooker.perform(&self.steps, &Scope::default()).await;
        let records = std::mem::take(&mut *onlooker.records.lock().unwrap());
        let finding = match result.map_err(|failure| failure.map_text(|text| onlooker.log.secrets.hide(text))) {
            Ok(()) if records.is_empty() => Finding::Open(Failure::unchecked("`if` left no step of it to run")),
            Ok(()) => Finding::Right,
            Err(failure) if [Cause::Mismatch, Cause::Unknown].contains(&failure.cause) => Finding::Wrong(failure),
            Err(failure) => Finding::Open(failure),
        };
        (finding, records)
    }
}
