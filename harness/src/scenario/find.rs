//! Finds the scenario files under some paths, and loads them all.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Project, Scenario, load, project};
use crate::course::lesson;
use crate::source::{self, Dialect, Node, Problem, Source, shown};
use crate::{kuttl, snapshot};

#[derive(Default)]
pub struct Suite {
    pub scenarios: Vec<Arc<Scenario>>,
    /// Snapshot files of these paths that no step names.
    pub unused_snapshots: Vec<PathBuf>,
    /// What is passed over, and looks as if it was meant to count.
    pub warnings: Vec<Problem>,
}

/// Gives every file's first problem, so that one run shows them all.
pub fn load_suite(paths: &[PathBuf], project: &Project) -> Result<Suite, Vec<Problem>> {
    let (mut suite, mut problems, mut seen) = (Suite::default(), Vec::new(), HashSet::new());
    let mut kuttl = kuttl::Finder::new(paths, &project.surroundings);
    for root in paths {
        let mut files = source::files_at(root, &["fixtures", project::FILE_NAME], is_yaml).unwrap_or_else(|problem| {
            problems.push(problem);
            Vec::new()
        });
        match kuttl.take(root, &mut files) {
            Ok(tests) => suite.scenarios.extend(tests.into_iter().map(Arc::new)),
            Err(problem) => problems.push(problem),
        }
        let is_under_root = |file: &&PathBuf| {
            file.canonicalize().is_ok_and(|file| root.canonicalize().is_ok_and(|root| file.starts_with(root)))
        };
        files.extend(project.lessons.iter().filter(is_under_root).cloned());
        for file in files.iter().filter(|file| seen.insert(file.canonicalize().unwrap_or_default())) {
            match load_file(file, file == root, project, &mut suite.warnings) {
                Ok(scenarios) => suite.scenarios.extend(scenarios.into_iter().map(Arc::new)),
                Err(problem) => problems.push(problem),
            }
        }
    }
    problems.extend(shared_snapshot_folder(&suite.scenarios));
    if !problems.is_empty() {
        return Err(problems);
    }
    suite.warnings.extend(kuttl.warnings);
    suite.unused_snapshots = unused_snapshots(paths, &suite.scenarios);
    Ok(suite)
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"))
}

fn load_file(
    path: &Path,
    is_named: bool,
    project: &Project,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Scenario>, Problem> {
    let source = Source::read(path)?;
    if lesson::is_lesson(path) {
        let timeout = project.surroundings.timeout.unwrap_or(load::DEFAULT_TIMEOUT);
        // With its extension, since an exercise beside it may well have the same stem.
        return lesson::load(&source, shown(path), timeout).map(|lesson| vec![lesson]);
    }
    let is_manifest = |documents: &[Node]| {
        documents.first().is_some_and(|first| first.get("apiVersion").is_some() && first.get("steps").is_none())
    };
    let documents = source::parse(&source, Dialect::Strict).or_else(|problem| {
        source::parse(&source, Dialect::Kubectl).ok().filter(|documents| is_manifest(documents)).ok_or(problem)
    })?;
    match &documents[..] {
        [first, ..] if is_chainsaw_test(first) => {
            let problem = Problem::new(format!("{} is a test for Chainsaw, and is not run", shown(path)));
            let problem = problem.hint("docs/alternatives.md gives the step for each of its operations");
            if is_named {
                return Err(problem);
            }
            warnings.push(problem);
            Ok(Vec::new())
        }
        all if is_manifest(all) && is_named => {
            Err(Problem::new(format!("{} is a manifest, not a scenario", shown(path)))
                .hint("a scenario has `steps`, such as `- apply: FILE`"))
        }
        all if is_manifest(all) => Ok(Vec::new()),
        [] => Err(Problem::new(format!("{} is empty", shown(path)))
            .hint("a scenario has `steps`; other files go under fixtures/")),
        [one] => load::scenarios(one, &shown(&name_of(path).with_extension("")), &project.surroundings),
        [_, second, ..] => Err(second.span.problem("a scenario file holds one document")),
    }
}

fn is_chainsaw_test(document: &Node) -> bool {
    let text = |key| document.get(key).and_then(Node::as_str).unwrap_or_default();
    text("apiVersion").starts_with("chainsaw.kyverno.io/") && text("kind") == "Test"
}

/// Its path under `scenarios/`, or else from the working folder.
pub fn name_of(path: &Path) -> PathBuf {
    let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let under_root = snapshot::scenarios_root(&file).and_then(|root| file.strip_prefix(root).ok());
    under_root.unwrap_or(path).to_owned()
}

fn shared_snapshot_folder(scenarios: &[Arc<Scenario>]) -> Option<Problem> {
    let mut owners = HashMap::new();
    scenarios.iter().find_map(|scenario| {
        let (file, other) = (shown(&scenario.sources[0].path), owners.insert(&scenario.snapshots, scenario)?);
        Some(Problem::new(format!(
            "{file} and {} would have the same name and snapshots",
            shown(&other.sources[0].path)
        )))
    })
}

fn unused_snapshots(paths: &[PathBuf], scenarios: &[Arc<Scenario>]) -> Vec<PathBuf> {
    let names: HashMap<&Path, Vec<Option<String>>> = scenarios
        .iter()
        .map(|scenario| {
            (scenario.snapshots.as_path(), load::snapshot_names(scenario).into_iter().map(|(name, _)| name).collect())
        })
        .collect();
    let is_used = |file: &Path| {
        let taken = file.parent().and_then(|folder| names.get(folder));
        taken.is_some_and(|taken| taken.iter().any(|name| name.is_none() || name.as_deref() == snapshot::name_of(file)))
    };
    // A file's folder of snapshots may also hold those of a folder with the same name.
    let searched = paths.iter().filter(|path| path.is_dir() || !path.with_extension("").is_dir());
    let folders = searched.map(|path| snapshot::folder_under(path));
    let files = folders.flat_map(|folder| snapshot::files_under(&folder, ".snap"));
    files
        .filter(|file| !is_used(file) && snapshot::is_ours(file))
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}
