//! How `grade` finds what `start` made: the namespace's name, a note on that namespace, and links to the
//! kubeconfigs of the clusters that `setup` created.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::api::{Request, Route};
use crate::cache;
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::scenario::{Scenario, Step};
use crate::session::Session;

fn digest(parts: &[&str], bytes: usize) -> String {
    hex::encode(&Sha256::digest(parts.join("\n"))[..bytes])
}

/// The same wherever the file lies, and from whichever folder it is named.
fn identity(scenario: &Scenario, bytes: usize) -> String {
    let file = scenario.sources[0].path.file_stem().unwrap_or_default().to_string_lossy();
    digest(&[&file, scenario.title.as_deref().unwrap_or_default()], bytes)
}

/// The scenario with the namespace that it has on a learner's cluster. `chosen` is `--namespace`.
pub fn placed(scenario: &Scenario, chosen: Option<&str>) -> Result<Scenario> {
    let namespace = match (&scenario.namespace, chosen) {
        (Some(own), Some(chosen)) if own != chosen => {
            return Err(Failure::invalid(format!(
                "{} is written for the namespace {own}, not {chosen}",
                scenario.name
            )));
        }
        (own, chosen) => own.clone().or(chosen.map(str::to_owned)),
    };
    let namespace = namespace.unwrap_or_else(|| scenario.namespace_ending_in(&identity(scenario, 2)));
    Ok(Scenario { namespace: Some(namespace), ..scenario.clone() })
}

/// Two exercises with one identity would each find the other's note, and the other's work.
pub fn require_distinct(scenarios: &[Scenario]) -> Result<()> {
    let mut seen = std::collections::HashMap::new();
    for scenario in scenarios {
        if let Some(other) = seen.insert((identity(scenario, 6), &scenario.namespace), &scenario.name) {
            let failure = Failure::invalid(format!("{other} and {} cannot be told apart", scenario.name));
            return Err(failure.hint("give each a `title` of its own"));
        }
    }
    Ok(())
}

pub enum Record {
    NoNamespace,
    Missing,
    /// There is no right to read the note.
    Unreadable,
    /// With the values that `setup` saved.
    Started(Value),
}

fn annotation(scenario: &Scenario) -> String {
    format!("kubetrial/started-{}", identity(scenario, 6))
}

fn route(namespace: &str) -> Route {
    Route::new("v1", "namespaces").named(namespace)
}

pub async fn read(api: &crate::api::Api, scenario: &Scenario) -> Result<Record> {
    let answer = api.send(&Request::get(&route(scenario.namespace.as_deref().unwrap_or_default()))).await?;
    if answer.code == 401 {
        return Err(answer.failure());
    }
    if answer.code == 404 || answer.body.is_terminating() {
        return Ok(Record::NoNamespace);
    }
    if let Ok(saved) = serde_json::from_str(answer.body["metadata"]["annotations"][annotation(scenario)].text()) {
        return Ok(Record::Started(saved));
    }
    let map = api.send(&Request::get(&config_map(scenario))).await?;
    let otherwise = if answer.is_success() && map.code == 404 { Record::Missing } else { Record::Unreadable };
    Ok(serde_json::from_str(map.body["data"]["saved"].text()).map_or(otherwise, Record::Started))
}

fn config_map(scenario: &Scenario) -> Route {
    let namespace = scenario.namespace.as_deref().unwrap_or_default();
    Route::new("v1", "configmaps").within(namespace).named(&annotation(scenario).replace('/', "-"))
}

/// A namespace that is not ours is not changed, and gets the note as a ConfigMap.
pub async fn write(session: &Session, scenario: &Scenario, saved: Value) -> Result<()> {
    if session.api.log.secrets.hide_in(&saved) != saved {
        let failure = Failure::invalid("`setup` saves a Secret's value, which would be left where others can read it");
        return Err(failure.hint("save the Secret's uid or resourceVersion instead"));
    }
    let route = route(&session.namespace);
    let namespace = session.api.send(&Request::get(&route)).await?.body;
    let is_ours = namespace["metadata"]["labels"]["app.kubernetes.io/managed-by"] == "kubetrial";
    let request = match is_ours {
        true => {
            Request::merge(&route, &json!({"metadata": {"annotations": {annotation(scenario): saved.to_string()}}}))
        }
        false => {
            let route = config_map(scenario);
            let note = json!({"metadata": {"name": route.name}, "data": {"saved": saved.to_string()}});
            Request::post(&route.named(""), &note)
        }
    };
    let noted = session.api.call(request.query("fieldManager", "kubetrial")).await;
    noted.map(drop).map_err(|failure| failure.while_doing("cannot note that the exercise is started"))
}

/// The clusters that `setup` creates and does not delete.
pub fn other_clusters(scenario: &Scenario) -> Vec<String> {
    let named = |verb| {
        let steps = scenario.steps.iter().flat_map(Step::and_nested);
        steps.filter_map(|step| step.fixed(verb).map(Json::plain)).collect::<Vec<_>>()
    };
    named("create-cluster").into_iter().filter(|name| !named("delete-cluster").contains(name)).collect()
}

/// On this machine and not on the cluster, where a learner could point the grader at any kubeconfig.
fn link(main: &Session, scenario: &Scenario, cluster: &str) -> Result<PathBuf> {
    let name = digest(&[main.api.url(), &main.namespace, &identity(scenario, 6), cluster], 12);
    Ok(cache::folder()?.join("exercises").join(name))
}

pub fn note_cluster(main: &Session, scenario: &Scenario, cluster: &str, kubeconfig: &Path) -> Result<()> {
    let link = link(main, scenario, cluster)?;
    let folder = link.parent().context("no folder")?;
    let stale = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    stale.filter(|old| *old == link || !old.exists()).for_each(|old| _ = std::fs::remove_file(old));
    let made = std::fs::create_dir_all(folder).and_then(|()| std::os::unix::fs::symlink(kubeconfig, &link));
    Ok(made.with_context(|| format!("cannot note where the cluster `{cluster}` is"))?)
}

pub fn kubeconfig_of(main: &Session, scenario: &Scenario, cluster: &str) -> Result<PathBuf> {
    link(main, scenario, cluster)?.canonicalize().map_err(|_| {
        Failure::unchecked(format!("the exercise's cluster `{cluster}` is not on this machine"))
            .hint("`kubetrial start` makes it, and `kubetrial clean` removes it")
    })
}
