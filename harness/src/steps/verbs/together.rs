//! `together`: repeats its steps until they all pass in one round.

use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};

use crate::failure::{Cause, Failure, Result};
use crate::scenario::Step;
use crate::source::Problem;
use crate::steps::grammar::{Key, Needs, Pace, Shape, Verb};
use crate::steps::{Act, Seen, diagnose, perform};

const CHECKS: [&str; 9] = ["assert", "expect", "get", "can-i", "verify", "run", "script", "kubectl", "http"];
/// While one step's watch waits, the others still get a turn this often.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
/// So that the last round's commands say what is wrong, and not that they were cut off.
const LEAST_TIME: Duration = Duration::from_secs(5);

pub static VERB: Verb = Verb {
    options: &[&[Key::new("on-failure", Shape::Steps, "Steps that run if it fails, whose output is shown with it")]],
    pace: Pace::Nesting,
    vet,
    ..Verb::new(Key::new("together", Shape::Steps, "Checks that must all pass in one round"), |act| {
        Box::pin(together(act))
    })
};

fn vet(step: &Step) -> Result<(), Problem> {
    for inner in step.steps("together") {
        if !CHECKS.contains(&inner.verb.name()) {
            let problem = inner.given[0].span.problem(format!("`{}` does not go under `together`", inner.verb.name()));
            return Err(problem.hint(format!("it takes {}", CHECKS.join(", "))));
        }
        let own_pace = ["if", "each", "timeout", "retry", "holds", "snapshot", "background"];
        if let Some(given) = own_pace.iter().find_map(|key| inner.find(key)) {
            return Err(given.span.problem(format!("`{}` does not go under `together`", given.key.name)));
        }
    }
    Ok(())
}

async fn together(act: &Act<'_>) -> Result<Seen> {
    let started = Instant::now();
    loop {
        let mut failures = round(act).await?.into_iter();
        let Some((step, first)) = failures.next() else { return Ok(Seen::default()) };
        let now = Instant::now();
        if now >= act.waits_until {
            return Err(give_up(act, first, failures.map(|(_, failure)| failure).collect()).await);
        }
        // Asking less often as time goes by makes the wait at most a fifth longer than it had to be.
        let pause = (started.elapsed() / 5).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        let is_watched = step.verb.pace == Pace::Watching
            && attempt(act, step, act.waits_until.min(now + LONGEST_PAUSE)).await.is_ok();
        if !is_watched {
            sleep_until(act.waits_until.min(now + pause)).await;
        }
    }
}

/// Each step once, but no command after one that has failed. Gives the failures that may yet pass.
async fn round<'a>(act: &Act<'a>) -> Result<Vec<(&'a Step, Failure)>> {
    let mut failures: Vec<(&Step, Failure)> = Vec::new();
    let is_command = |step: &Step| step.verb.needs == Needs::Kubectl;
    for step in act.step.steps("together") {
        if is_command(step) && failures.iter().any(|(failed, _)| is_command(failed)) {
            continue;
        }
        match attempt(act, step, Instant::now()).await.map_err(|failure| act.stage.locate(failure, step)) {
            Ok(()) => {}
            Err(failure) if [Cause::Mismatch, Cause::Unknown].contains(&failure.cause) => {
                failures.push((step, failure));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(failures)
}

async fn attempt(act: &Act<'_>, step: &Step, waits_until: Instant) -> Result<()> {
    let mut inner = Act::new(step, act.stage, act.stage.scope_with(&act.locals), act.locals.clone())?;
    inner.prepare().await?;
    let deadline = act.deadline.max(Instant::now() + act.timeout.min(LEAST_TIME));
    (inner.timeout, inner.deadline, inner.waits_until) = (act.timeout, deadline, waits_until);
    let silent = |_| Failure::unchecked("the server gave no answer in time");
    timeout_at(deadline + perform::GRACE, inner.run(&mut None)).await.map_err(silent)?
}

async fn give_up(act: &Act<'_>, mut failure: Failure, others: Vec<Failure>) -> Failure {
    let waited = format!("after {}", humantime::format_duration(act.timeout));
    if !failure.message.contains(&waited) {
        failure.message = format!("{waited}, {}", failure.message);
    }
    failure = others.into_iter().fold(failure, |failure, other| failure.along_with("also", other));
    failure = diagnose::add_context(failure, act.session(), &act.namespace()).await;
    failure.details.extend(act.stage.collect(act.step.steps("on-failure")).await);
    failure
}
