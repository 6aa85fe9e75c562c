//! Tells kuttl's suites and tests from scenarios and plain manifests, and finds each test's suite.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde_json::Value;

use super::layout::{self, Role, looks_numbered};
use super::step_files::Reader;
use super::suite::{self, Suite};
use super::{FILE_NAME, Warnings, selector, test};
use crate::scenario::Scenario;
use crate::scenario::load::{DEFAULT_TIMEOUT, Surroundings};
use crate::source::{self, Dialect, Problem, Source, real, shown};

pub struct Finder {
    pub warnings: Warnings,
    /// A suite file that was named together with folders, which then take the place of its `testDirs`.
    settings: Option<PathBuf>,
    vars: Value,
    timeout: Duration,
    /// By their files' real paths. The empty path has kuttl's defaults.
    suites: HashMap<PathBuf, Rc<Suite>>,
    loaded: HashSet<PathBuf>,
}

/// The suite file among these paths, if there is just one.
pub fn named_suite(paths: &[PathBuf]) -> Option<&PathBuf> {
    let mut suites = paths.iter().filter(|path| path.is_file() && suite::in_file(path).is_some());
    suites.next().filter(|_| suites.next().is_none())
}

impl Finder {
    pub fn new(paths: &[PathBuf], surroundings: &Surroundings) -> Self {
        let has_steps = |root: &PathBuf| {
            source::files_at(root, &[], looks_numbered).is_ok_and(|files| files.iter().any(|it| !is_scenario(it)))
        };
        let settings = named_suite(paths).filter(|_| paths.iter().filter(|it| it.is_dir()).any(has_steps)).cloned();
        // As `--template-var` does, `--set` takes its values as YAML.
        let typed = |value: &Value| {
            let parsed = value.as_str().and_then(|text| source::parse(&Source::new("", text), Dialect::Kubectl).ok());
            parsed.and_then(|mut documents| documents.pop()).map_or(value.clone(), |node| node.to_json())
        };
        let set = surroundings.set.iter().map(|(name, value)| (name.clone(), typed(value)));
        let vars = surroundings.vars.clone().into_iter().chain(set).collect();
        let timeout = surroundings.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let suites = HashMap::from([(PathBuf::new(), Rc::new(Suite::usual(timeout)))]);
        Self { warnings: Vec::new(), settings, vars, timeout, suites, loaded: HashSet::new() }
    }

    /// Loads the kuttl tests at `root`, and takes what is theirs out of its YAML `files`.
    pub fn take(&mut self, root: &Path, files: &mut Vec<PathBuf>) -> Result<Vec<Scenario>, Problem> {
        let is_suite =
            |file: &mut PathBuf| (*file == root || file.ends_with(FILE_NAME)) && suite::in_file(file).is_some();
        let suite_files: Vec<PathBuf> = files.extract_if(.., is_suite).collect();
        let mut tests = Vec::new();
        for file in suite_files.iter().filter(|_| self.settings.is_none()).collect::<Vec<_>>() {
            let suite = self.suite(file)?;
            if suite.test_dirs.is_empty() && *file == root {
                let hint = format!("name the tests too: kubetrial run {} FOLDER", shown(file));
                return Err(Problem::new(format!("{} has no `testDirs`", shown(file))).hint(hint));
            }
            tests.extend(suite.tests(&mut self.warnings)?.into_iter().map(|folder| (folder, suite.clone())));
        }
        let candidates = candidates(root, files);
        if tests.is_empty() && candidates.is_empty() {
            return Ok(Vec::new());
        }
        let scenarios: Vec<PathBuf> = files.iter().filter(|file| is_scenario(file)).map(|file| real(file)).collect();
        let has_scenarios = |folder: &Path| scenarios.iter().any(|file| file.starts_with(folder));
        // With `testDirs: [.]`, a folder of scenarios is listed too.
        tests.retain(|(test, _)| !has_scenarios(&real(test)) || step_files(test).iter().any(|it| !is_scenario(it)));
        let mut taken: HashSet<PathBuf> = tests.iter().map(|(test, _)| real(test)).collect();
        let has_listed_tests = !tests.is_empty();
        for folder in candidates {
            if is_within(&folder, &taken) || !self.is_test(&real(&folder), has_scenarios) {
                continue;
            }
            taken.insert(real(&folder));
            if has_listed_tests {
                self.warnings.push(Problem::new(format!("{} is ignored: it is not in `testDirs`", shown(&folder))));
            } else {
                let file = self.settings.clone().or_else(|| nearest_suite_file(&real(&folder)));
                tests.push((folder, self.suite(&file.unwrap_or_default())?));
            }
        }
        // Tests keep values files and the like beside them.
        let test_dirs: Vec<PathBuf> = taken.iter().filter_map(|test| Some(test.parent()?.to_owned())).collect();
        taken.extend(test_dirs.into_iter().filter(|folder| !has_scenarios(folder)));
        files.retain(|file| !is_within(file, &taken) || is_scenario(file));
        tests.retain(|(test, _)| self.loaded.insert(real(test)));
        tests.iter().map(|(folder, suite)| self.load(folder, suite)).collect()
    }

    fn load(&mut self, folder: &Path, suite: &Suite) -> Result<Scenario, Problem> {
        let (vars, warnings) = (&self.vars, &mut self.warnings);
        let labels = &selector::labels(&vars["test_run_labels"])?;
        Ok(test::load(Reader { folder, suite, vars, labels, sources: Vec::new(), warnings }))
    }

    fn suite(&mut self, file: &Path) -> Result<Rc<Suite>, Problem> {
        if let Some(known) = self.suites.get(&real(file)) {
            return Ok(known.clone());
        }
        let Some(node) = suite::in_file(file) else {
            source::manifest::in_source(&Source::read(file)?)?;
            return Err(Problem::new(format!("{} holds no TestSuite", shown(file))));
        };
        let suite = Rc::new(Suite::read(&node, self.timeout, &mut self.warnings)?);
        self.suites.insert(real(file), suite.clone());
        Ok(suite)
    }

    /// Numbered manifests alone could be anything, so their company decides.
    fn is_test(&self, folder: &Path, has_scenarios: impl Fn(&Path) -> bool) -> bool {
        let is_evident = |folder: &Path| step_files(folder).iter().any(|file| is_telling(file));
        let is_among_tests = |parent: &Path| {
            !has_scenarios(parent) && layout::entries(parent).unwrap_or_default().iter().any(|it| is_evident(it))
        };
        let is_listed = || {
            let node = nearest_suite_file(folder).and_then(|file| suite::in_file(&file));
            node.is_some_and(|node| Suite::read(&node, self.timeout, &mut Vec::new()).is_ok_and(|it| it.lists(folder)))
        };
        !has_scenarios(folder)
            && !step_files(folder).is_empty()
            && (self.settings.is_some()
                || is_evident(folder)
                || folder.parent().is_some_and(is_among_tests)
                || is_listed())
    }
}

fn is_within(path: &Path, folders: &HashSet<PathBuf>) -> bool {
    real(path).ancestors().any(|folder| folders.contains(folder))
}

/// The folders that hold something numbered, outer ones first.
fn candidates(root: &Path, files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let numbered = files.iter().flat_map(|file| file.ancestors().take(2)).filter(|path| looks_numbered(path));
    numbered.filter_map(Path::parent).filter(|folder| folder.starts_with(root)).map(Path::to_owned).collect()
}

/// A numbered folder with numbered files in it is taken for a test, and not for a step.
fn step_files(folder: &Path) -> Vec<PathBuf> {
    let within = |path: PathBuf| match layout::entries(&path) {
        Ok(inner) if inner.iter().any(|it| looks_numbered(it)) => Vec::new(),
        Ok(inner) => inner,
        Err(_) => vec![path],
    };
    layout::entries(folder).unwrap_or_default().into_iter().filter(|it| looks_numbered(it)).flat_map(within).collect()
}

/// Whether only kuttl would have such a file.
fn is_telling(file: &Path) -> bool {
    let is_named_so = layout::parse(file).is_some_and(|name| name.role != Role::Apply || name.is_template);
    (is_named_so || Source::read(file).is_ok_and(|source| source.text.contains("kuttl.dev/"))) && !is_scenario(file)
}

/// One that does not parse counts too, so that its mistake is reported.
fn is_scenario(file: &Path) -> bool {
    let Ok(source) = Source::read(file) else { return false };
    let documents = source::parse(&source, Dialect::Kubectl);
    ["steps", "step", "checks", "task"].iter().any(|key| match &documents {
        Ok(documents) => documents.first().is_some_and(|first| first.get(key).is_some()),
        Err(_) => source.text.lines().any(|line| line.starts_with(&format!("{key}:"))),
    })
}

/// Above the test within its repository, or else in the working folder, where kuttl looks.
fn nearest_suite_file(test: &Path) -> Option<PathBuf> {
    let depth = test.ancestors().position(|folder| folder.join(".git").exists()).map_or(usize::MAX, |top| top + 1);
    let folders = test.ancestors().take(depth).chain([Path::new(".")]);
    folders.map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file())
}
