//! Hears of saved files. It watches folders, since editors save by putting a new file in the old one's place.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecursiveMode, Watcher};
use tokio::sync::mpsc;

use crate::source::manifest::is_manifest_name;
use crate::source::{Source, real};

/// One save is several events.
const QUIET: Duration = Duration::from_millis(20);

pub struct Changes {
    watcher: notify::RecommendedWatcher,
    events: mpsc::UnboundedReceiver<PathBuf>,
    trees: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
    /// Those that a run may write as well as read.
    mentioned: HashSet<PathBuf>,
    /// Those of them that have changed while a run went on, and not between runs since.
    suspects: HashSet<PathBuf>,
    pending: HashSet<PathBuf>,
}

impl Changes {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::unbounded_channel();
        let hear = move |event: notify::Result<notify::Event>| {
            let writes = event.into_iter().filter(|event| !event.kind.is_access());
            writes.flat_map(|event| event.paths).for_each(|path| _ = sender.send(path));
        };
        let watcher = notify::recommended_watcher(hear).context("cannot watch files")?;
        let (trees, folders, files, mentioned, suspects, pending) = Default::default();
        Ok(Self { watcher, events, trees, folders, files, mentioned, suspects, pending })
    }

    pub fn watch_under(&mut self, root: &Path) -> Result<()> {
        let root = real(root);
        match root.is_dir() {
            true if self.trees.insert(root.clone()) => self.add(&root, RecursiveMode::Recursive),
            true => Ok(()),
            false => self.watch_file(&root),
        }
    }

    pub fn watch_file(&mut self, file: &Path) -> Result<()> {
        self.files.insert(real(file));
        self.watch_mentioned(file)
    }

    pub fn watch_mentioned(&mut self, file: &Path) -> Result<()> {
        let file = real(file);
        let folder = file.with_file_name("");
        self.mentioned.insert(file);
        if self.is_in_a_tree(&folder) || !self.folders.insert(folder.clone()) {
            return Ok(());
        }
        self.add(&folder, RecursiveMode::NonRecursive)
    }

    /// A watch ends with its folder, so each must be asked for again once a folder has come back.
    pub fn start_over(&mut self) {
        self.trees.drain().chain(self.folders.drain()).for_each(|folder| _ = self.watcher.unwatch(&folder));
    }

    fn is_watched_folder(&self, path: &Path) -> bool {
        self.trees.contains(path) || self.folders.contains(path)
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        self.watcher.watch(folder, mode).with_context(|| format!("cannot watch {}", folder.display()))
    }

    fn is_in_a_tree(&self, path: &Path) -> bool {
        let is_hidden = |rest: &Path| rest.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        self.trees.iter().any(|tree| path.strip_prefix(tree).is_ok_and(|rest| !is_hidden(rest)))
    }

    /// A script that writes beside its scenario would otherwise start the next run. A file that a command names may
    /// as well have been saved by the user, and is given the benefit of the doubt once.
    pub async fn forget_what_the_run_wrote(&mut self) {
        self.gather().await;
        let is_scenario = |path: &Path| {
            let has_steps =
                || Source::read(path).is_ok_and(|it| it.text.lines().any(|line| line.starts_with("steps:")));
            path.extension().is_some_and(|it| it == "yaml" || it == "yml") && has_steps()
        };
        let mut pending = std::mem::take(&mut self.pending);
        pending.retain(|path| {
            let is_users = self.files.contains(path) || self.is_watched_folder(path) || is_scenario(path);
            is_users || self.mentioned.contains(path) && self.suspects.insert(path.clone())
        });
        self.pending = pending;
    }

    async fn gather(&mut self) {
        // A file that is written without pause, such as a log, must not put the next run off for ever.
        let latest = Instant::now() + QUIET * 10;
        while Instant::now() < latest
            && let Ok(Some(path)) = tokio::time::timeout(QUIET, self.events.recv()).await
        {
            self.pending.insert(path);
        }
    }

    /// The files that were saved, or removed, since the last call.
    pub async fn next(&mut self) -> HashSet<PathBuf> {
        loop {
            let is_backup =
                |path: &Path| ["~", "#", ".snap.new"].iter().any(|end| path.to_string_lossy().ends_with(end));
            let mut saved = std::mem::take(&mut self.pending);
            // A folder or a glob may take in a new manifest.
            let is_news = |path: &Path| self.is_in_a_tree(path) && !is_backup(path) || is_manifest_name(path);
            saved.retain(|it| self.mentioned.contains(it) || self.is_watched_folder(it) || it.is_file() && is_news(it));
            if saved.iter().any(|path| self.is_watched_folder(path)) {
                self.start_over();
            }
            if !saved.is_empty() {
                return saved;
            }
            self.pending.extend(self.events.recv().await);
            self.gather().await;
            self.suspects.retain(|path| !self.pending.contains(path));
        }
    }
}
