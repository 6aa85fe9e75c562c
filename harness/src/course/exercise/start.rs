//! Sets an exercise up on a learner's cluster, and leaves it there.

use std::sync::Arc;

use serde_json::Value;
use tokio::time::Instant;

use super::grade::rejoin;
use super::record::{self, Record};
pub use super::record::{placed, require_distinct};
use crate::cluster::Backend;
use crate::expr::Scope;
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::runner::{play, requirements};
use crate::scenario::{Scenario, Step};
use crate::session::Site;
use crate::session::calm;
use crate::steps::{MAIN, Settings, Stage};

pub struct Started {
    pub task: String,
    /// An earlier `start` had set it up, and nothing was changed.
    pub was_there: bool,
}

/// `scenario` is an exercise, or the project's `setup`, with its namespace fixed. A failure leaves nothing behind.
pub async fn start(scenario: &Scenario, site: &Arc<Site>, settings: &Arc<Settings>) -> Result<Started> {
    let mut steps = scenario.steps.iter().flat_map(Step::and_nested);
    if let Some(given) = steps.find_map(|step| step.find("background")) {
        return Err(given.span.problem("a background script would end together with `start`").into());
    }
    if let Some(reason) = requirements::unmet(scenario, Some(site)).await? {
        return Err(Failure::unchecked(format!("{} {reason}", scenario.name)));
    }
    let stage = Stage::new(scenario, settings);
    if let Record::Started(saved) = record::read(&site.cluster.api, scenario).await? {
        let again =
            |failure: Failure| failure.hint(format!("to begin again, delete the namespace {}", stage.namespace));
        rejoin(scenario, &stage, site, &saved).await.map_err(again)?;
        return Ok(Started { task: task(scenario, &stage)?, was_there: true });
    }
    let failure = play(scenario, &stage, "", Some(site), None, set_up(scenario, &stage)).await.failure;
    let others = stage.strike().await;
    let Some(mut failure) = failure else {
        for other in others {
            other.close().await?;
        }
        return Ok(Started { task: task(scenario, &stage)?, was_there: false });
    };
    let undo = async {
        for other in others {
            other.destroy().await?;
        }
        let Ok(session) = stage.session(MAIN) else { return Ok(()) };
        session.undo(stage.timeout, false).await?.finish(&site.cluster, stage.timeout).await
    };
    if let Err(also) = undo.await {
        site.leave_behind();
        failure = failure.detail("cannot clean up", stage.log.secrets.hide(&also.message));
    }
    Err(failure.while_doing(&format!("cannot set {} up", scenario.name)))
}

async fn set_up(scenario: &Scenario, stage: &Stage) -> Result<()> {
    stage.perform(&scenario.steps, &Scope::default()).await?;
    let (main, scope) = (stage.session(MAIN)?, stage.scope());
    let mut clusters = scope.get("clusters").cloned().unwrap_or_default();
    for (name, session) in stage.sessions() {
        calm::wait(&session, &stage.namespace, Instant::now() + stage.timeout).await?;
        let kept = match &session.site.cluster.backend {
            Backend::Kind(kind) => kind.hand_over()?,
            Backend::Local(_) => session.site.cluster.kubeconfig.clone(),
            Backend::Existing => continue,
        };
        record::note_cluster(&main, scenario, &name, &kept)?;
        clusters[&name]["kubeconfig"] = kept.to_string_lossy().into();
    }
    stage.save("clusters", clusters);
    task(scenario, stage)?;
    let names = scenario.exercise().into_iter().flat_map(|exercise| &exercise.saved);
    let saved = names.filter_map(|name| Some((name.clone(), scope.get(name)?.clone())));
    record::write(&main, scenario, Value::Object(saved.collect())).await
}

fn task(scenario: &Scenario, stage: &Stage) -> Result<String> {
    let Some(exercise) = scenario.exercise() else { return Ok(String::new()) };
    let task =
        exercise.task.render(&stage.scope()).map_err(|it| Failure::invalid(format!("`task`: {}", it.message)))?;
    Ok(task.plain())
}
