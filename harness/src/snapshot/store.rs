//! The `.snap` files of one snapshot. Each says in its header which Kubernetes versions accepted it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use crate::source::{shown, to_yaml, write_whole};

/// The versions of a matrix share files.
pub static WRITING: Mutex<()> = Mutex::new(());

const VERSIONS: &str = "Kubernetes ";

#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
    minors: BTreeSet<u64>,
    source: String,
    step: String,
}

pub struct Entry<'a> {
    pub minor: u64,
    pub text: &'a str,
    pub source: &'a str,
    pub step: &'a str,
}

impl File {
    fn read(path: &Path) -> Result<Self> {
        // insta would take any other file for its oldest format, and empty.
        let has_header = fs::read(path).ok().is_none_or(|bytes| bytes.starts_with(b"---"));
        ensure!(
            has_header,
            "{} does not start with `---`: look for a merge conflict or a byte order mark",
            shown(path)
        );
        let snapshot =
            insta::Snapshot::from_file(path).map_err(|error| anyhow!("cannot read {}: {error}", shown(path)))?;
        let header = snapshot.metadata();
        let versions = header.description().and_then(|text| text.strip_prefix(VERSIONS)).unwrap_or_default();
        Ok(Self {
            path: path.to_owned(),
            text: snapshot.as_text().map(ToString::to_string).unwrap_or_default(),
            minors: versions.split(", ").filter_map(|version| version.strip_prefix("1.")?.parse().ok()).collect(),
            source: header.source().unwrap_or_default().to_owned(),
            step: header.expression().unwrap_or_default().to_owned(),
        })
    }

    fn write(&self) -> Result<()> {
        let versions: Vec<String> = self.minors.iter().map(|minor| format!("1.{minor}")).collect();
        let description = format!("{VERSIONS}{}", versions.join(", "));
        // In insta's order, so that a file which it accepts is the same as one of ours.
        let header =
            [json!({"source": self.source}), json!({"description": description}), json!({"expression": self.step})];
        let content = format!("---\n{}---\n{}\n", header.iter().map(to_yaml).collect::<String>(), self.text);
        write_whole(&self.path, &content)
    }
}

/// `conflict` for `conflict@1.33.snap` and `conflict.snap.new`.
pub fn name_of(path: &Path) -> Option<&str> {
    let file = path.file_name()?.to_str()?;
    file.strip_suffix(".new").unwrap_or(file).strip_suffix(".snap")?.split('@').next()
}

/// Whether it is one of ours, and not one of insta's own macros.
pub fn is_ours(path: &Path) -> bool {
    File::read(path).is_ok_and(|file| !file.minors.is_empty())
}

/// The files under `folder` whose names end in `suffix`.
pub fn files_under(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "target"
    };
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_searched).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.to_string_lossy().ends_with(suffix)).collect()
}

pub struct Shelf {
    shared: PathBuf,
    name: String,
    accepted: Vec<File>,
    proposed: Vec<File>,
}

impl Shelf {
    pub fn open(folder: &Path, name: &str) -> Result<Self> {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let paths: BTreeSet<PathBuf> = paths.filter(|path| name_of(path) == Some(name)).collect();
        let files = paths.iter().map(|path| File::read(path)).collect::<Result<Vec<_>>>()?;
        let (accepted, proposed) =
            files.into_iter().partition(|file| file.path.extension().is_some_and(|it| it == "snap"));
        Ok(Self { shared: folder.join(format!("{name}.snap")), name: name.to_owned(), accepted, proposed })
    }

    /// insta accepts a version's own file without taking the version out of the shared one, so the narrower wins.
    fn holder(&self, minor: u64) -> Option<&File> {
        let holders = self.accepted.iter().filter(|file| file.minors.contains(&minor));
        holders.min_by_key(|file| (file.minors.len(), file.path == self.shared))
    }

    /// The file that this version is held to. One that has accepted nothing yet may answer as the accepted version
    /// next below it or next above it does.
    pub fn standard_for(&self, minor: u64, text: &str) -> Option<&File> {
        let accepted = || self.accepted.iter().flat_map(|file| &file.minors).copied();
        let neighbours = [accepted().filter(|it| *it <= minor).max(), accepted().filter(|it| *it >= minor).min()];
        let candidates: Vec<&File> = neighbours.into_iter().flatten().filter_map(|it| self.holder(it)).collect();
        candidates.iter().find(|file| file.text == text).or(candidates.first()).copied().or(self.accepted.first())
    }

    fn own_path(&self, minors: &BTreeSet<u64>) -> PathBuf {
        let (first, last) = (minors.first().unwrap_or(&0), minors.last().unwrap_or(&0));
        let range = if first == last { format!("1.{first}") } else { format!("1.{first}-1.{last}") };
        self.shared.with_file_name(format!("{}@{range}.snap", self.name))
    }

    /// Moves the version to the file with this text, leaving every other version with the text that it had. Gives
    /// that file if anything changed.
    pub fn accept(self, entry: &Entry) -> Result<Option<PathBuf>> {
        if self.holder(entry.minor).is_some_and(|file| file.text == entry.text) {
            return self.withdraw(entry.minor).map(|()| None);
        }
        let mut files = self.accepted.clone();
        for file in &mut files {
            file.minors
                .retain(|minor| *minor != entry.minor && self.holder(*minor).is_some_and(|it| it.path == file.path));
        }
        match files.iter_mut().find(|file| file.text == entry.text) {
            Some(same) => drop(same.minors.insert(entry.minor)),
            None => files.push(entry.as_file(PathBuf::new())),
        }
        files.retain(|file| !file.minors.is_empty());
        let rank = |file: &File| (file.path == self.shared, file.minors.len(), file.minors.last().copied());
        let sharer = files.iter().map(rank).max();
        for file in &mut files {
            file.path = if Some(rank(file)) == sharer { self.shared.clone() } else { self.own_path(&file.minors) };
        }
        // In this order a full disk, or a kill, loses no text: the shared file gives up one that is saved already.
        files.sort_by_key(|file| file.path == self.shared);
        files.iter().try_for_each(File::write)?;
        self.withdraw(entry.minor)?;
        for old in self.accepted.iter().filter(|old| files.iter().all(|file| file.path != old.path)) {
            fs::remove_file(&old.path)?;
        }
        Ok(files.into_iter().find(|file| file.minors.contains(&entry.minor)).map(|file| file.path))
    }

    /// Leaves a `.snap.new` that insta can accept by renaming it, and gives its path.
    pub fn propose(&self, entry: &Entry) -> Result<PathBuf> {
        self.withdraw(entry.minor)?;
        let shelf = Self::open(self.shared.parent().context("no folder")?, &self.name)?;
        let is_first = shelf.accepted.is_empty();
        let same = shelf
            .proposed
            .iter()
            .find(|file| file.text == entry.text && is_first && file.path.with_extension("") == self.shared);
        let mut file = same.cloned().unwrap_or_else(|| entry.as_file(PathBuf::new()));
        file.minors.insert(entry.minor);
        let target = match shelf.holder(entry.minor) {
            Some(holder) if holder.minors.len() == 1 => holder.path.clone(),
            None if same.is_some() || is_first && shelf.proposed.is_empty() => self.shared.clone(),
            _ => self.own_path(&file.minors),
        };
        file.path = target.with_added_extension("new");
        file.write().map(|()| file.path)
    }

    /// Takes back what an earlier run proposed for this version.
    pub fn withdraw(&self, minor: u64) -> Result<()> {
        for mut file in self.proposed.iter().filter(|file| file.minors.contains(&minor)).cloned() {
            file.minors.remove(&minor);
            if file.minors.is_empty() { fs::remove_file(&file.path)? } else { file.write()? }
        }
        Ok(())
    }
}

impl Entry<'_> {
    fn as_file(&self, path: PathBuf) -> File {
        File {
            path,
            text: self.text.into(),
            minors: [self.minor].into(),
            source: self.source.into(),
            step: self.step.into(),
        }
    }
}

/// A `.snap.new` of ours.
pub struct Pending(File);

impl Pending {
    pub fn read(path: &Path) -> Result<Self> {
        File::read(path).map(Self)
    }

    fn shelf(&self) -> Result<Shelf> {
        Shelf::open(self.0.path.parent().context("no folder")?, name_of(&self.0.path).context("not a snapshot")?)
    }

    pub fn heading(&self) -> String {
        format!("{}\n{}, `{}`", shown(&self.0.path), self.0.source, self.0.step)
    }

    pub fn diff(&self) -> Result<String> {
        let (shelf, minor) = (self.shelf()?, self.0.minors.first().copied().unwrap_or_default());
        Ok(super::diff(shelf.standard_for(minor, &self.0.text).map_or("", |file| &file.text), &self.0.text))
    }

    pub fn accept(&self) -> Result<()> {
        let File { text, source, step, minors, .. } = &self.0;
        minors.iter().try_for_each(|&minor| self.shelf()?.accept(&Entry { minor, text, source, step }).map(drop))
    }

    pub fn reject(&self) -> Result<()> {
        Ok(fs::remove_file(&self.0.path)?)
    }
}
