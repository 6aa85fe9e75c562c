//! Snapshots: what varies is masked, and the rest is held against a file.

mod mask;
mod normalise;
mod order;
mod select;
mod store;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

pub use mask::varying;
pub use normalise::{Context, normalise};
pub use store::{Pending, files_under, is_ours, name_of};

use crate::failure::{Failure, Result};
use crate::judge::path::Path as FieldPath;
use crate::source::shown;
use store::Shelf;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Update {
    /// Fail, and leave a `.snap.new` to review.
    #[default]
    Propose,
    /// Fail, and write nothing.
    Never,
    Accept,
    /// Accept what is missing, and propose what differs.
    Unseen,
    /// Take no snapshots.
    Ignore,
}

impl Update {
    /// As insta reads `INSTA_UPDATE` and `CI`.
    pub fn from_environment() -> Result<Self, String> {
        let variable = |name| std::env::var(name).unwrap_or_default();
        match variable("INSTA_UPDATE").as_str() {
            "" | "auto" if ["", "0", "false"].contains(&variable("CI").as_str()) => Ok(Self::Propose),
            "" | "auto" | "no" => Ok(Self::Never),
            "new" => Ok(Self::Propose),
            "always" | "1" | "force" => Ok(Self::Accept),
            "unseen" => Ok(Self::Unseen),
            other => Err(format!("INSTA_UPDATE is `{other}`: it must be auto, always, unseen, new or no")),
        }
    }
}

/// A step's `snapshot` option.
pub struct Wanted {
    pub name: String,
    only: Vec<FieldPath>,
    omit: Vec<FieldPath>,
}

impl Wanted {
    pub fn parse(value: &Value) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            name: String,
            #[serde(default)]
            only: Vec<String>,
            #[serde(default)]
            omit: Vec<String>,
        }
        let written = if value.is_object() { value.clone() } else { serde_json::json!({ "name": value }) };
        let Written { name, only, omit } = serde_json::from_value(written).map_err(|error| error.to_string())?;
        let is_fit = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_fit) {
            return Err(format!("`{name}` is not a snapshot name: use letters, digits, `-`, `_` and `.`"));
        }
        let paths = |texts: Vec<String>| texts.iter().map(|text| text.parse()).collect::<Result<Vec<_>, _>>();
        Ok(Self { name, only: paths(only)?, omit: paths(omit)? })
    }

    /// `object` with `only` and `omit` applied.
    pub fn narrow(&self, object: &Value) -> Value {
        let kept = if self.only.is_empty() { Some(object.clone()) } else { select::only(object, &self.only) };
        select::omit(&kept.unwrap_or_else(|| serde_json::json!({})), &self.omit)
    }

    /// An `only` path that finds nothing in any of `objects`, and so would record nothing.
    pub fn idle_path(&self, objects: &[Value]) -> Option<&FieldPath> {
        let finds = |path: &FieldPath| objects.iter().any(|it| select::only(it, std::slice::from_ref(path)).is_some());
        self.only.iter().find(|path| !finds(path))
    }
}

/// The nearest folder above `file` that is named `scenarios`.
pub fn scenarios_root(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.file_name().is_some_and(|name| name == "scenarios"))
}

/// The folder of a scenario file's snapshots: its place under `scenarios/`, but under `snapshots/`.
pub fn folder_for(scenario: &Path) -> PathBuf {
    let file = scenario.canonicalize().unwrap_or_else(|_| scenario.to_owned());
    let beside = file.parent().unwrap_or(Path::new("."));
    let root = scenarios_root(&file);
    let snapshots = root.and_then(Path::parent).unwrap_or(beside).join("snapshots");
    snapshots.join(file.strip_prefix(root.unwrap_or(beside)).unwrap_or(&file).with_extension(""))
}

/// Holds the snapshots of a scenario file, or of all that are in a folder.
pub fn folder_under(path: &Path) -> PathBuf {
    if path.is_dir() { folder_for(&crate::source::real(path).join("any")).with_file_name("") } else { folder_for(path) }
}

/// The snapshots of one run of one scenario.
pub struct Recorder {
    pub update: Update,
    folder: PathBuf,
    /// The scenario, from the folder that holds `snapshots/`.
    source: String,
    taken: Mutex<HashSet<String>>,
    /// The files that this run wrote.
    pub written: Mutex<Vec<String>>,
}

impl Recorder {
    pub fn new(scenario: &Path, folder: PathBuf, update: Update) -> Self {
        let file = scenario.canonicalize().unwrap_or_else(|_| scenario.to_owned());
        let source =
            folder.ancestors().find_map(|root| file.strip_prefix(root).ok()).unwrap_or(&file).display().to_string();
        Self { update, folder, source, taken: Mutex::default(), written: Mutex::default() }
    }

    pub fn matches(&self, name: &str, minor: u64, text: &str) -> Result<bool> {
        Ok(Shelf::open(&self.folder, name)?.standard_for(minor, text).is_some_and(|file| file.text == text))
    }

    /// Holds `text` against the stored snapshot, and writes what the update policy asks for.
    pub fn check(&self, name: &str, minor: u64, text: &str, step: &str) -> Result<()> {
        if !self.taken.lock().unwrap().insert(name.to_owned()) {
            let failure = Failure::invalid(format!("this scenario has already taken a snapshot named `{name}`"));
            return Err(failure.hint("under `each`, put `${{ item }}` in the name"));
        }
        let _one_at_a_time = store::WRITING.lock().unwrap();
        let shelf = Shelf::open(&self.folder, name)?;
        let standard = shelf.standard_for(minor, text).cloned();
        let entry = store::Entry { minor, text, source: &self.source, step };
        let is_same = standard.as_ref().is_some_and(|file| file.text == text);
        if self.update == Update::Accept || self.update == Update::Unseen && standard.is_none() {
            let changed = shelf.accept(&entry)?;
            self.written.lock().unwrap().extend(changed.as_deref().map(shown));
            return Ok(());
        }
        if is_same {
            return if self.update == Update::Never { Ok(()) } else { Ok(shelf.withdraw(minor)?) };
        }
        let hint = match self.update {
            Update::Never => "run with --update to accept it".to_owned(),
            _ => format!("accept {} with `kubetrial review`, or run with --update", shown(&shelf.propose(&entry)?)),
        };
        Err(match standard {
            None => Failure::mismatch(format!("there is no snapshot `{name}` yet")).detail("this run's answer", text),
            Some(file) => Failure::mismatch(format!("the answer differs from {}", shown(&file.path)))
                .detail(DIFF_TITLE, diff(&file.text, text)),
        }
        .hint(hint))
    }
}

pub const DIFF_TITLE: &str = "- stored, + this run";

/// A unified diff.
pub fn diff(old: &str, new: &str) -> String {
    let (old, new) = (format!("{}\n", old.trim_end()), format!("{}\n", new.trim_end()));
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&old, &new);
    diff.unified_diff().context_radius(3).to_string()
}

#[cfg(test)]
mod tests;
