//! Hears of saved files. It watches folders, since editors save by putting a new file in the old one's place.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecursiveMode, Watcher};
use tokio::sync::mpsc;

use crate::source::{Source, real};

/// One save is several events.
const QUIET: Duration = Duration::from_millis(20);

pub struct Changes {
    watcher: notify::RecommendedWatcher,
    events: mpsc::UnboundedReceiver<PathBuf>,
    trees: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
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
        let (trees, folders, files, pending) = Default::default();
        Ok(Self { watcher, events, trees, folders, files, pending })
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
        let file = real(file);
        let folder = file.with_file_name("");
        self.files.insert(file);
        if self.is_in_a_tree(&folder) || !self.folders.insert(folder.clone()) {
            return Ok(());
        }
        self.add(&folder, RecursiveMode::NonRecursive)
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        self.watcher.watch(folder, mode).with_context(|| format!("cannot watch {}", folder.display()))
    }

    fn is_in_a_tree(&self, path: &Path) -> bool {
        let is_hidden = |rest: &Path| rest.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        self.trees.iter().any(|tree| path.strip_prefix(tree).is_ok_and(|rest| !is_hidden(rest)))
    }

    /// A script that writes beside its scenario would otherwise start the next run.
    pub async fn forget_what_the_run_wrote(&mut self) {
        self.gather().await;
        let is_scenario = |path: &Path| {
            let has_steps =
                || Source::read(path).is_ok_and(|it| it.text.lines().any(|line| line.starts_with("steps:")));
            path.extension().is_some_and(|it| it == "yaml" || it == "yml") && has_steps()
        };
        self.pending.retain(|path| self.files.contains(path) || is_scenario(path));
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
            saved.retain(|path| {
                self.files.contains(path) || self.is_in_a_tree(path) && path.is_file() && !is_backup(path)
            });
            if !saved.is_empty() {
                return saved;
            }
            self.pending.extend(self.events.recv().await);
            self.gather().await;
        }
    }
}
