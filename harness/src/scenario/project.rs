//! `kubetrial.yaml`: named clusters, defaults for the flags, and `setup`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::fields::Fields;
use super::load::{self, Surroundings};
use super::step_reader::check_name;
use super::{Scenario, cluster_spec};
use crate::cluster::Spec;
use crate::course::lesson::is_lesson;
use crate::json::Json;
use crate::source::{self, Dialect, Entry, Kind, Node, Problem, Source};
use crate::steps::grammar::{self, Key, Shape};

pub const FILE_NAME: &str = "kubetrial.yaml";
const NEAR_MISS: &str = "kubetrial.yml";

pub const KEYS: &[Key] = &[
    Key::new("on", Shape::Texts, "The default for --on"),
    Key::new("clusters", Shape::Map, "Clusters that --on can name"),
    Key::new("vars", Shape::Map, "Values for every scenario"),
    Key::new("lessons", Shape::Texts, "The Markdown files to run, by path or glob"),
    Key::new("setup", Shape::Steps, "Steps that run once on each cluster"),
    Key::new("on-failure", Shape::Steps, "Steps that run after any scenario's failure"),
    Key::new("timeout", Shape::Duration, "The steps' default deadline"),
    Key::new("jobs", Shape::Count, "The default for --jobs"),
    Key::new("tag", Shape::Texts, "The default for --tag"),
    Key::new("report", Shape::Texts, "The default for --report"),
    Key::new("binaries", Shape::Text, "The default for --binaries"),
    Key::new("mirror", Shape::Text, "The default for --mirror"),
    Key::new("no-skips", Shape::Flag, "The default for --no-skips"),
    Key::new("fail-fast", Shape::Flag, "The default for --fail-fast"),
];

#[derive(Default)]
pub struct Project {
    /// Where its paths start from.
    pub folder: PathBuf,
    pub clusters: BTreeMap<String, Spec>,
    pub setup: Option<Scenario>,
    pub lessons: Vec<PathBuf>,
    /// The keys that are defaults for flags.
    pub defaults: Value,
    pub(super) surroundings: Surroundings,
}

impl Project {
    /// The nearest file at or above `start`, no higher than the top of its repository. `set` is `--set`.
    pub fn find(start: &Path, set: &[String]) -> Result<Self, Problem> {
        let mut project = Self::default();
        for given in set {
            project.surroundings.set.extend(match given.strip_prefix('@') {
                Some(file) => values_in(Path::new(file))?,
                None => vec![assignment(given)?],
            });
        }
        match Self::locate(start) {
            Some(file) if file.ends_with(NEAR_MISS) => {
                let problem = Problem::new(format!("{} would not be read", source::shown(&file)));
                Err(problem.hint(format!("rename it to {FILE_NAME}")))
            }
            Some(file) => project.read(&file),
            None => Ok(project),
        }
    }

    pub fn locate(start: &Path) -> Option<PathBuf> {
        let start = std::path::absolute(start).ok()?;
        let file_in =
            |folder: &Path| [FILE_NAME, NEAR_MISS].map(|name| folder.join(name)).into_iter().find(|it| it.is_file());
        start.ancestors().find(|it| file_in(it).is_some() || it.join(".git").exists()).and_then(file_in)
    }

    /// One with no file.
    pub fn plain(timeout: Option<std::time::Duration>) -> Self {
        Self { surroundings: Surroundings { timeout, ..Surroundings::default() }, ..Self::default() }
    }

    fn read(mut self, path: &Path) -> Result<Self, Problem> {
        let source = Source::read(path)?;
        self.folder = source.folder().to_owned();
        let documents = source::parse(&source, Dialect::Strict)?;
        let document = match &documents[..] {
            [] => return Ok(self),
            [one] => one,
            [_, second, ..] => return Err(second.span.problem(format!("{FILE_NAME} holds one document"))),
        };
        let fields = Fields::read_fixed(document, KEYS, FILE_NAME)?;
        self.defaults = KEYS.iter().map(|key| (key.name, fields.value(key.name))).collect();
        self.surroundings.timeout = grammar::duration(&self.defaults["timeout"]);
        self.surroundings.vars.extend(fields.node("vars").map(values).transpose()?.unwrap_or_default());
        for entry in fields.node("clusters").and_then(Node::entries).unwrap_or_default() {
            self.clusters.insert(entry.key.clone(), cluster(entry, &self.folder)?);
        }
        for node in fields.node("lessons").map(Node::one_or_many).unwrap_or_default() {
            self.lessons.extend(lessons(node, &self.folder)?);
        }
        self.setup = self.steps_under(&fields, "setup")?;
        if let Some(scenario) = self.steps_under(&fields, "on-failure")? {
            self.surroundings.on_failure = scenario.steps;
        }
        Ok(self)
    }

    fn steps_under(&self, fields: &Fields, name: &str) -> Result<Option<Scenario>, Problem> {
        let Some((_, entry)) = fields.0.iter().find(|(key, _)| key.name == name) else { return Ok(None) };
        let steps = Entry { key: "steps".into(), ..(*entry).clone() };
        let as_scenario = Node { span: entry.span(), kind: Kind::Map(vec![steps]) };
        Ok(load::scenarios(&as_scenario, name, &self.surroundings)?.pop())
    }

    pub fn texts(&self, key: &str) -> Vec<String> {
        self.defaults[key].one_or_many().iter().map(Json::plain).collect()
    }
}

/// A file, a glob, or a folder with all the Markdown under it.
fn lessons(node: &Node, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let text = node.to_json().plain();
    let escaped = |path: &Path| glob::Pattern::escape(&path.to_string_lossy());
    let pattern = match folder.join(&text) {
        path if path.is_dir() => format!("{}/**/*", escaped(&path)),
        path if path.exists() => escaped(&path),
        _ => format!("{}/{text}", escaped(folder)),
    };
    let found = glob::glob(&pattern).map_err(|error| node.span.problem(format!("`{text}`: {}", error.msg)))?;
    match found.flatten().filter(|path| path.is_file() && is_lesson(path)).collect::<Vec<_>>() {
        none if none.is_empty() => Err(node.span.problem(format!("`{text}` names no Markdown file"))),
        files => Ok(files),
    }
}

fn cluster(entry: &Entry, folder: &Path) -> Result<Spec, Problem> {
    if let Some([only]) = entry.value.entries()
        && let ("context", Some(context)) = (only.key.as_str(), only.value.as_str())
    {
        return Ok(Spec::Existing(Some(context.to_owned())));
    }
    let fields = Fields::read_fixed(&entry.value, cluster_spec::KEYS, "a cluster")?;
    let options: Value = cluster_spec::KEYS.iter().map(|key| (key.name, fields.value(key.name))).collect();
    cluster_spec::parse(&entry.key, &options, folder).map_err(|problem| problem.or_at(&entry.key_span))
}

/// As with Helm, whole numbers, `true` and `false` are typed, and all else is text.
fn assignment(pair: &str) -> Result<(String, Value), Problem> {
    let (name, text) =
        pair.split_once('=').ok_or_else(|| Problem::new(format!("--set takes KEY=VALUE, not `{pair}`")))?;
    check_name(name).map_err(|cause| Problem::new(format!("--set: {cause}")))?;
    let typed = serde_json::from_str(text).ok().filter(|value: &Value| value.is_i64() || value.is_boolean());
    Ok((name.to_owned(), typed.unwrap_or_else(|| text.into())))
}

fn values_in(file: &Path) -> Result<Vec<(String, Value)>, Problem> {
    let documents = source::parse(&Source::read(file)?, Dialect::Strict)?;
    Ok(documents.iter().map(values).collect::<Result<Vec<_>, _>>()?.concat())
}

fn values(map: &Node) -> Result<Vec<(String, Value)>, Problem> {
    let value = |entry: &Entry| {
        check_name(&entry.key).map_err(|cause| entry.key_span.problem(cause))?;
        Ok((entry.key.clone(), entry.value.to_json()))
    };
    map.entries().ok_or_else(|| map.span.problem("expected a map of names to values"))?.iter().map(value).collect()
}
