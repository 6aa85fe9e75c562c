//! Marks a learner's work. Every check runs, all at once, and nothing is written.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use serde_json::Value;

use super::marks::ExerciseMarks;
use super::record::{self, Record};
use super::{Exercise, Finding};
use crate::cluster::{Host, Spec, Target};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::runner::{begin, requirements};
use crate::scenario::Scenario;
use crate::session::{Access, Site};
use crate::steps::{MAIN, Patience, Settings, Stage};

/// `scenario` has its namespace fixed, and `site` is read-only.
pub async fn grade(
    scenario: &Scenario,
    exercise: &Exercise,
    site: &Arc<Site>,
    settings: &Arc<Settings>,
    wait: Duration,
) -> ExerciseMarks {
    let stage = Stage::new(scenario, settings);
    let for_all = |finding: &dyn Fn() -> Finding| exercise.checks.iter().map(|_| finding()).collect();
    let findings = match prepare(scenario, exercise, &stage, site).await {
        Ok(None) => {
            let all = exercise.checks.iter().map(|check| check.examine(scenario, &stage, Patience::Usual(wait)));
            join_all(all).await.into_iter().map(|(finding, _)| finding).collect()
        }
        Ok(Some(absence)) => for_all(&|| Finding::Wrong(absence.clone())),
        Err(failure) => for_all(&|| Finding::Open(failure.clone().map_text(|text| stage.log.secrets.hide(text)))),
    };
    ExerciseMarks::new(scenario, exercise, findings)
}

/// Gives the reason if there is no work to mark.
async fn prepare(scenario: &Scenario, exercise: &Exercise, stage: &Stage, site: &Arc<Site>) -> Result<Option<Failure>> {
    if let Some(reason) = requirements::unmet(scenario, Some(site)).await? {
        return Err(Failure::unchecked(format!("the exercise {reason}")));
    }
    let (namespace, hint) = (&stage.namespace, "`kubetrial start` sets the exercise up");
    let needs_start = !scenario.steps.is_empty();
    let saved = match record::read(&site.cluster.api, scenario).await? {
        Record::Started(saved) => saved,
        Record::NoNamespace if needs_start => {
            return Ok(Some(Failure::unknown(format!("there is no namespace `{namespace}`")).hint(hint)));
        }
        Record::Missing if needs_start => {
            return Ok(Some(
                Failure::unknown(format!("the exercise was not started in the namespace `{namespace}`")).hint(hint),
            ));
        }
        Record::Unreadable if !exercise.saved.is_empty() => {
            let message = format!("the values that `setup` saved cannot be read from the namespace {namespace}");
            return Err(Failure::unchecked(message).hint(hint));
        }
        Record::NoNamespace | Record::Missing | Record::Unreadable => Value::Null,
    };
    rejoin(scenario, stage, site, &saved).await.map(|()| None)
}

/// Gives the stage the values and clusters that it had when `setup` ended.
pub(super) async fn rejoin(scenario: &Scenario, stage: &Stage, site: &Arc<Site>, saved: &Value) -> Result<()> {
    begin(scenario, stage, Some(site)).await?;
    // Only the names that `setup` saves: the note is on the learner's cluster, and must not replace `vars`.
    let names = scenario.exercise().map(|exercise| &exercise.saved[..]).unwrap_or_default();
    saved.fields().filter(|(name, _)| names.contains(name)).for_each(|(name, value)| stage.save(name, value.clone()));
    for name in record::other_clusters(scenario) {
        let kubeconfig = record::kubeconfig_of(&*stage.session(MAIN)?, scenario, &name)?;
        let host = Host { kubeconfig: Some(kubeconfig.clone()), keep: false, ..stage.settings.host.clone() };
        let target = Target { name: name.clone(), spec: Spec::Existing(None) };
        stage.join(&name, &Site::open(&target, &host, Access::ReadOnly).await?).await?;
        let mut clusters = stage.scope().get("clusters").cloned().unwrap_or_default();
        clusters[&name]["kubeconfig"] = kubeconfig.to_string_lossy().into();
        stage.save("clusters", clusters);
    }
    Ok(())
}
