//! A test's folder becomes a scenario.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::commands::Workplace;
use super::draft::Draft;
use super::layout::{self, Layout};
use super::step_files::{Reader, StepFiles};
use super::{checks, deletions, keys};
use crate::scenario::fields::Fields;
use crate::scenario::{Body, Scenario, Step, name_of};
use crate::source::{Problem, Source, manifest, shown};

pub fn load(mut reader: Reader) -> Scenario {
    let (folder, suite) = (reader.folder, reader.suite);
    let (body, steps) = match steps(&mut reader) {
        Ok(steps) => (Body::Steps, steps),
        Err(problem) => (Body::Broken(problem), Vec::new()),
    };
    let is_idle = steps.is_empty() && matches!(body, Body::Steps);
    let sources = [vec![Source::new(folder, "")], reader.sources].concat();
    Scenario {
        body,
        namespace: suite.namespace.clone(),
        exclusive: suite.group.jobs == Some(1),
        skip: is_idle.then(|| "it has no steps that do anything".into()),
        group: Some(suite.group.clone()),
        ..scenario(shown(&name_of(folder)), steps, sources, suite.timeout)
    }
}

pub fn scenario(name: String, steps: Vec<Step>, sources: Vec<Arc<Source>>, timeout: Duration) -> Scenario {
    Scenario { tags: vec!["kuttl".into()], steps: steps.into(), ..Scenario::blank(name, sources, timeout) }
}

fn steps(reader: &mut Reader) -> Result<Vec<Step>, Problem> {
    let layout = Layout::of(reader.folder, &reader.suite.ignored)?;
    let mut steps = Vec::new();
    for (index, files) in &layout.steps {
        let files = reader.step(*index, files)?;
        steps.extend(of_one_step(&files, reader)?);
    }
    let ignored = layout.others.iter().filter_map(|path| why_ignored(path, &reader.sources));
    reader.warnings.extend(ignored);
    Ok(steps)
}

/// In kuttl's order: deletions, commands, objects, checks.
fn of_one_step(files: &StepFiles, reader: &mut Reader) -> Result<Vec<Step>, Problem> {
    let (timeout, warnings) = (reader.suite.timeout, &mut *reader.warnings);
    let place = Workplace::new(reader.folder, &reader.suite.base);
    let fields = files.test_step.as_ref().map(|node| keys::read(node, keys::STEP, "a TestStep", warnings));
    let fields = fields.transpose()?.unwrap_or(Fields(Vec::new()));
    if let Some(kubeconfig) = fields.node("kubeconfig") {
        let hint = "a scenario can use several clusters, with `create-cluster` and `cluster`";
        return Err(kubeconfig.span.problem("a step's `kubeconfig` is not supported").hint(hint));
    }
    let checks = checks::read(files, &place, timeout, warnings)?;
    let mut steps = deletions::steps(keys::items(&fields, "delete"), checks.timeout, warnings)?;
    for node in keys::items(&fields, "commands") {
        steps.push(place.of_step(node, timeout, warnings)?);
    }
    for node in &files.applies {
        steps.push(Draft::of_object("apply", node)?.with("merge", true).0);
    }
    steps.extend(checks.step);
    Ok(steps)
}

/// Scripts and the files that steps name are not worth a word.
fn why_ignored(path: &Path, sources: &[Arc<Source>]) -> Option<Problem> {
    let name = layout::file_name(path);
    let is_used = sources.iter().any(|source| source.path == *path || source.text.contains(&name));
    let is_suspect = layout::looks_numbered(path) || manifest::is_manifest_name(path);
    (is_suspect && !is_used && !name.starts_with('.')).then(|| {
        Problem::new(format!("{} is ignored: it is not named as a step, and no step names it", shown(path)))
            .hint("a step's file is NUMBER-NAME.yaml, with no other dot; `ignoreFiles` silences this")
    })
}
