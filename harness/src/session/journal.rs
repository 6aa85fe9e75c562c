//! What a run created on a cluster that outlives it, kept on disk so that `clean` can finish after a kill.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;

use super::cleanup::Leftovers;
use super::doubt::{self, Doubt};
use super::ledger::Created;
use crate::api::Route;
use crate::cache;
use crate::cluster::Cluster;
use crate::failure::Result;

const PATIENCE: Duration = Duration::from_secs(90);

/// Its first line is the server's address and the context; each other is a path and a uid. In the place of the uid,
/// `?` and a time say that a write is about to be sent, and `!` that its answer has come.
pub struct Journal {
    /// `None` on a cluster that ends with the run.
    heading: Option<String>,
    file: Mutex<Option<(PathBuf, File)>>,
    preserved: AtomicBool,
}

fn folder() -> anyhow::Result<PathBuf> {
    Ok(cache::folder()?.join("journals"))
}

impl Journal {
    pub(super) fn new(cluster: &Cluster) -> Self {
        let heading = cluster.local().is_none().then(|| format!("{} {}", cluster.api.url(), cluster.context));
        Self { heading, file: Mutex::default(), preserved: false.into() }
    }

    /// For a name that nobody else can have, noted before the object is made.
    pub(super) fn intend(&self, route: &Route) -> Result<()> {
        self.note(&Created { route: route.clone(), uid: String::new() })
    }

    pub(super) fn note(&self, created: &Created) -> Result<()> {
        self.append(&created.route, &created.uid)
    }

    pub(super) fn doubt(&self, doubt: &Doubt) -> Result<()> {
        self.append(&doubt.route, &format!("?{}", doubt.sent))
    }

    pub(super) fn dispel(&self, doubt: &Doubt) -> Result<()> {
        self.append(&doubt.route, "!")
    }

    fn append(&self, route: &Route, fact: &str) -> Result<()> {
        let Some(heading) = &self.heading else { return Ok(()) };
        let append = || {
            let mut slot = self.file.lock().unwrap();
            if slot.is_none() {
                fs::create_dir_all(folder()?)?;
                let (mut file, path) = tempfile::Builder::new().prefix("run-").tempfile_in(folder()?)?.keep()?;
                file.lock()?;
                writeln!(file, "{heading}")?;
                *slot = Some((path, file));
            }
            let line = format!("{} {fact}\n", route.path());
            anyhow::Ok(slot.iter_mut().try_for_each(|(_, file)| file.write_all(line.as_bytes()))?)
        };
        Ok(append().context("cannot write the clean-up journal")?)
    }

    pub(super) fn preserve(&self) {
        self.preserved.store(true, Ordering::SeqCst);
    }

    pub(super) fn discard(&self, cluster_lives_on: bool) {
        let is_needed = cluster_lives_on && self.preserved.load(Ordering::SeqCst);
        if let Some((path, _lock)) = self.file.lock().unwrap().take().filter(|_| !is_needed) {
            fs::remove_file(path).ok();
        }
    }
}

struct Abandoned {
    path: PathBuf,
    server: String,
    context: String,
    created: Vec<Created>,
    doubts: Vec<Doubt>,
}

fn abandoned() -> Result<Vec<Abandoned>> {
    let read = |path: PathBuf| {
        File::open(&path).ok()?.try_lock().ok()?;
        let text = fs::read_to_string(&path).ok()?;
        let mut pairs = text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')?.split_once(' '));
        let (server, context) = pairs.next()?;
        let (mut created, mut doubts) = (Vec::new(), Vec::<Doubt>::new());
        for (route, fact) in pairs.filter_map(|(path, fact)| Some((Route::parse(path)?, fact))) {
            match fact.strip_prefix('?') {
                Some(time) => doubts.extend(time.parse().map(|sent| Doubt { route, sent })),
                None if fact == "!" => _ = doubts.iter().rposition(|it| it.route == route).map(|at| doubts.remove(at)),
                None => created.push(Created { route, uid: fact.to_owned() }),
            }
        }
        Some(Abandoned { server: server.to_owned(), context: context.to_owned(), created, doubts, path })
    };
    Ok(folder()?.read_dir().into_iter().flatten().flatten().filter_map(|entry| read(entry.path())).collect())
}

/// The contexts on which runs that are over may have left something.
pub fn contexts() -> Result<std::collections::BTreeSet<String>> {
    Ok(abandoned()?.into_iter().map(|journal| journal.context).collect())
}

/// Drops the journals of a cluster that is gone.
pub fn forget(context: &str) -> Result<()> {
    abandoned()?
        .iter()
        .filter(|journal| journal.context == context)
        .for_each(|journal| _ = fs::remove_file(&journal.path));
    Ok(())
}

/// Removes what runs that are over left on this cluster, and says how many runs that was.
pub async fn replay(cluster: &Cluster) -> Result<usize> {
    let mut journals = abandoned()?;
    journals.retain(|journal| journal.server == cluster.api.url());
    let mut created = journals.iter().flat_map(|journal| journal.created.clone()).collect();
    let doubts: Vec<Doubt> = journals.iter().flat_map(|journal| journal.doubts.clone()).collect();
    let unresolved = doubt::resolve(&cluster.api, &doubts, &mut created).await?;
    Leftovers::of(created).remove(cluster, PATIENCE).await?;
    journals.iter().for_each(|journal| _ = fs::remove_file(&journal.path));
    // On a cluster of ours, what may be left is nobody's loss.
    unresolved.filter(|_| !cluster.is_own()).map_or(Ok(()), Err)?;
    Ok(journals.len())
}
