//! One scenario from its first step to its verdict.

use std::sync::Arc;

use tokio::time::Instant;

use super::{Outcome, Verdict};
use crate::expr::Scope;
use crate::failure::{Cause, Failure, Result};
use crate::scenario::{Body, Scenario};
use crate::session::Site;
use crate::source::shown;
use crate::steps::{MAIN, Stage};

const LONGEST_LINE: usize = 2000;

impl Outcome {
    /// Of a scenario that did not start.
    pub fn unplayed(scenario: &Scenario, target: &str, verdict: Verdict, reason: Option<String>) -> Self {
        Self {
            name: scenario.name.clone(),
            title: scenario.title.clone(),
            file: shown(&scenario.sources[0].path),
            tags: scenario.tags.clone(),
            upstream: scenario.upstream.clone(),
            target: target.to_owned(),
            verdict,
            seconds: 0.0,
            reason,
            failure: None,
            steps: Vec::new(),
            snapshots_written: Vec::new(),
        }
    }
}

/// `setup` is the stage of the project's set-up, whose background logs belong in every failure. `work` is what the
/// scenario does once it has its namespace and its values.
pub async fn play(
    scenario: &Scenario,
    stage: &Stage,
    target: &str,
    site: Option<&Arc<Site>>,
    setup: Option<&Stage>,
    work: impl Future<Output = Result<()>>,
) -> Outcome {
    let started = Instant::now();
    let death = async {
        match site {
            Some(site) => site.cluster.death().await,
            None => std::future::pending().await,
        }
    };
    let result = tokio::select! {
        biased;
        failure = death => Err(failure),
        result = all_steps(scenario, stage, site, setup, work) => result,
    };
    let failure = result.err().map(|failure| {
        let failure = if stage.settings.tests_cluster { failure.blamed_on_cluster() } else { failure };
        let stages = || [stage].into_iter().chain(setup);
        let failure = stages().fold(failure, |failure, stage| stage.with_background_logs(failure));
        stages()
            .fold(failure, |failure, stage| failure.map_text(|text| stage.log.secrets.hide(text)))
            // Only now: half a secret would not be recognised as one.
            .map_text(cut_long_lines)
    });
    let did_nothing =
        failure.is_none() && matches!(scenario.body, Body::Steps) && stage.records.lock().unwrap().is_empty();
    let reason = did_nothing.then(|| "the `if` of every step is false".to_owned());
    let verdict = failure.as_ref().map_or(if did_nothing { Verdict::Skipped } else { Verdict::Passed }, Verdict::from);
    Outcome {
        failure,
        seconds: started.elapsed().as_secs_f64(),
        steps: std::mem::take(&mut stage.records.lock().unwrap()),
        snapshots_written: std::mem::take(&mut stage.snapshots.written.lock().unwrap()),
        ..Outcome::unplayed(scenario, target, verdict, reason)
    }
}

fn cut_long_lines(text: &str) -> String {
    let cut = |line| console::truncate_str(line, LONGEST_LINE, "…");
    text.split('\n').map(cut).collect::<Vec<_>>().join("\n")
}

/// Gives the scenario its namespace and its `vars`.
pub async fn begin(scenario: &Scenario, stage: &Stage, site: Option<&Arc<Site>>) -> Result<()> {
    if let Some(site) = site {
        stage.settings.host.unless_interrupted(stage.join(MAIN, site)).await?;
    }
    for (name, template) in &scenario.vars {
        stage.save(
            name,
            template
                .render(&stage.scope())
                .map_err(|error| Failure::invalid(format!("`vars.{name}`: {}", error.message)))?,
        );
    }
    Ok(())
}

async fn all_steps(
    scenario: &Scenario,
    stage: &Stage,
    site: Option<&Arc<Site>>,
    setup: Option<&Stage>,
    work: impl Future<Output = Result<()>>,
) -> Result<()> {
    let (host, no_locals) = (&stage.settings.host, Scope::default());
    begin(scenario, stage, site).await?;
    let mut result = host.unless_interrupted(work).await;
    if let Some(Err(died)) = setup.map(Stage::check_background) {
        result = Err(died.while_doing("setup"));
    }
    stage.confinement.iter().filter(|_| result.is_err()).for_each(|it| it.note_failure());
    if let Err(failure) = &mut result
        && !host.interrupted.is_cancelled()
        && !stage.confinement.as_ref().is_some_and(|it| it.calls_for_another_turn())
    {
        if failure.cause == Cause::Unchecked && site.is_some_and(|site| site.cluster.local().is_some()) {
            // A broken connection can reach us just before the news of the server's death, which says more.
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
        failure.details.extend(stage.collect(&scenario.on_failure).await);
        if site.is_some() {
            failure.details.extend(stage.collect(&scenario.on_any_failure).await);
        }
    }
    // Each on its own: one that fails must not keep the next from tidying up.
    for step in scenario.finally.iter() {
        result = match (result, stage.perform(std::slice::from_ref(step), &no_locals).await) {
            (Err(first), Err(also)) => Err(first.along_with("`finally` failed too", also)),
            (first, last) => first.and(last),
        };
    }
    result
}
