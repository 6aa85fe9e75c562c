//! Files as text and YAML, with positions. Talks to the file system only.

pub mod manifest;
mod problem;
mod scalar;
mod spelling;
mod tree;
pub mod words;
mod yaml;

use std::io::{Read, Write};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use problem::{Excerpt, Problem};
pub use spelling::did_you_mean;
pub use yaml::{Dialect, Entry, Kind, Node, parse, to_yaml};

use crate::secrets::Secrets;

const MAX_FILE_MIB: u64 = 32;

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The Secret values written in this file, which its excerpts hide.
    pub secrets: Secrets,
    line_ends: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            text: text.replace("\r\n", "\n"),
            secrets: Secrets::default(),
            line_ends: OnceLock::new(),
        })
    }

    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        let file = std::fs::File::open(path).map_err(|error| unreadable(path, error))?;
        Self::from_reader(path, file)
    }

    pub fn from_reader(path: &Path, reader: impl Read) -> Result<Arc<Self>, Problem> {
        let limit = MAX_FILE_MIB << 20;
        let mut bytes = Vec::new();
        reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
        if bytes.len() as u64 > limit {
            return Err(unreadable(path, format!("it is larger than the limit of {MAX_FILE_MIB} MiB")));
        }
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Self::new(path, &text)),
            _ => Err(unreadable(path, "it is not UTF-8 text").hint("save it as UTF-8")),
        }
    }

    /// The folder that paths written in this file start from.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let clamp = |offset: usize| self.text.floor_char_boundary(offset);
        Span { source: self.clone(), range: clamp(range.start)..clamp(range.end) }
    }
}

/// `root` if it is a file, or else the wanted files below it, by name. Hidden names and `passed_over` are left out.
pub fn files_at(root: &Path, passed_over: &[&str], is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>, Problem> {
    if !root.is_dir() {
        return if root.exists() { Ok(vec![root.to_owned()]) } else { Err(manifest::missing_file(root)) };
    }
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !passed_over.contains(&&*name)
    };
    let entries =
        walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_searched);
    let entries = entries.collect::<Result<Vec<_>, _>>().map_err(|error| Problem::new(error.to_string()))?;
    Ok(entries.into_iter().map(walkdir::DirEntry::into_path).filter(|it| it.is_file() && is_wanted(it)).collect())
}

/// Writes the file whole or not at all, with the permissions that it had.
pub fn write_whole(path: &Path, text: &str) -> anyhow::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let write = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let mut file =
            tempfile::Builder::new().permissions(std::fs::Permissions::from_mode(0o666)).tempfile_in(folder)?;
        path.metadata().into_iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
        file.write_all(text.as_bytes())?;
        anyhow::Ok(file.persist(path).map(drop)?)
    };
    write().map_err(|error| error.context(format!("cannot write {}", shown(path))))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot read {}: {cause}", shown(path)))
}

/// With links and `..` resolved, if it exists.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default()
}

/// A path as messages give it: from the working folder when it lies under it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let has_detour =
        path.components().skip_while(|part| *part == Component::ParentDir).any(|it| it == Component::ParentDir);
    let path = &if has_detour { real(path) } else { path.to_owned() };
    let relative = path.strip_prefix(&here).unwrap_or(path);
    let tidy: PathBuf = relative.components().filter(|part| *part != Component::CurDir).collect();
    if tidy.as_os_str().is_empty() { ".".into() } else { tidy.display().to_string() }
}

#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    pub fn line(&self) -> usize {
        let ends =
            self.source.line_ends.get_or_init(|| self.source.text.match_indices('\n').map(|(at, _)| at).collect());
        ends.partition_point(|end| *end < self.range.start) + 1
    }

    /// From the start of this span to the end of `other`, or of this one if that is later.
    pub fn through(&self, other: &Span) -> Span {
        self.source.span(self.range.start..self.range.end.max(other.range.end))
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        let excerpt = Excerpt::new(self, self, &self.source.secrets);
        Problem { message: self.source.secrets.hide(&message.into()), hint: None, excerpt: Some(Box::new(excerpt)) }
    }
}

#[cfg(test)]
mod kubectl_tests;
#[cfg(test)]
mod tests;
