//! What a file's name means to kuttl, and which files make up each step of a test.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::source::{Problem, manifest, shown};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Apply,
    Assert,
    Errors,
}

#[derive(Debug, PartialEq)]
pub struct Name {
    pub index: Option<i32>,
    pub role: Role,
    /// The word that decides the role.
    pub word: String,
    pub is_template: bool,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `None` for a name that kuttl does not take.
pub fn parse(path: &Path) -> Option<Name> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:([0-9]+)-)?([^-.]+)(?:-[^.]+)?(?:(\.gotmpl)?\.yaml)?$").unwrap());
    let name = file_name(path);
    let parts = NAME.captures(&name)?;
    let index = parts.get(1).map(|digits| digits.as_str().parse()).transpose().ok()?;
    let word = parts[2].to_lowercase();
    let role = match word.as_str() {
        "assert" => Role::Assert,
        "errors" => Role::Errors,
        _ => Role::Apply,
    };
    Some(Name { index, role, word, is_template: parts.get(3).is_some() })
}

/// Whether it was presumably meant as a step, whatever kuttl makes of it.
pub fn looks_numbered(path: &Path) -> bool {
    file_name(path).starts_with(|first: char| first.is_ascii_digit())
        && (path.is_dir() || manifest::is_manifest_name(path))
}

/// As `01-asert.yaml` and `01-pod-assert.yaml` do.
pub fn looks_like_a_check(path: &Path, name: &Name) -> bool {
    let is_near = |word: &&str| strsim::damerau_levenshtein(word, &name.word) <= 1;
    let words = ["assert", "errors"];
    words.iter().chain(&["assertion"]).any(is_near) || file_name(path).split(['-', '.']).any(|it| words.contains(&it))
}

/// Sorted by name.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.map_err(|error| Problem::new(format!("cannot read {}: {error}", shown(folder))))?;
    paths.sort();
    Ok(paths)
}

#[derive(Default)]
pub struct Layout {
    pub steps: BTreeMap<i32, Vec<(PathBuf, Name)>>,
    /// What is no part of any step, and not in `ignoreFiles`.
    pub others: Vec<PathBuf>,
}

impl Layout {
    pub fn of(folder: &Path, ignored: &[glob::Pattern]) -> Result<Self, Problem> {
        let mut layout = Self::default();
        for path in entries(folder)? {
            if ignored.iter().any(|pattern| pattern.matches(&file_name(&path))) {
                continue;
            }
            let Some(index) = parse(&path).and_then(|name| name.index) else {
                layout.others.push(path);
                continue;
            };
            for file in if path.is_dir() { entries(&path)? } else { vec![path] } {
                let unknown = || {
                    Problem::new(format!("{} is in a step's folder, and is not named as a step's file", shown(&file)))
                        .hint("such a name ends in .yaml, and has no other dot")
                };
                let name = parse(&file).ok_or_else(unknown)?;
                layout.steps.entry(index).or_default().push((file, name));
            }
        }
        Ok(layout)
    }
}
