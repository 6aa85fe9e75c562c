//! One server process, watched for its death.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Context;
use rustix::process::Signal;
use tokio::sync::{oneshot, watch};
use tokio_util::task::AbortOnDropHandle;

use crate::failure::{Failure, Result};
use crate::process::Child;
use crate::text::tail;

#[derive(Clone)]
pub struct Launch {
    pub name: &'static str,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub log: PathBuf,
    /// Where etcd's socket is.
    pub etcd_folder: PathBuf,
    pub outlives_us: bool,
}

impl Launch {
    pub fn with_log(&self, failure: Failure) -> Failure {
        let log = std::fs::read(&self.log).unwrap_or_default();
        let failure = failure.maybe_hint(crate::cluster::scratch::full_disk_hint(&self.log));
        failure.detail(format!("the end of {}'s log", self.name), tail(&String::from_utf8_lossy(&log), 8))
    }
}

enum Fate {
    Kill,
    Release,
}

pub struct Server {
    pub launch: Launch,
    fate: oneshot::Sender<Fate>,
    watcher: AbortOnDropHandle<()>,
}

impl Server {
    pub fn start(launch: Launch, died: watch::Sender<Option<Failure>>) -> Result<Self> {
        let log = File::create(&launch.log).with_context(|| format!("cannot write {}", launch.log.display()))?;
        let mut command = tokio::process::Command::new(&launch.program);
        // An empty environment: `ETCD_*` and proxy settings would change what the servers do.
        command.args(&launch.arguments).env_clear().envs([("GOGC", "400"), ("GOMEMLIMIT", "2GiB")]);
        if launch.name == super::ETCD {
            command.current_dir(&launch.etcd_folder);
        }
        command.stdin(File::open(&launch.etcd_folder).context("cannot open etcd's folder")?);
        command.stdout(log.try_clone().context("cannot share the log")?).stderr(log);
        let mut child = Child::spawn(&mut command, (!launch.outlives_us).then_some(Signal::KILL))?;

        let ((fate, decided), watched) = (oneshot::channel(), launch.clone());
        let watcher = tokio::spawn(async move {
            tokio::select! {
                status = child.wait() => {
                    child.release();
                    let how = status.map_or_else(|error| error.to_string(), |status| status.to_string());
                    let failure = watched.with_log(Failure::unchecked(format!("{} died ({how})", watched.name)));
                    died.send_modify(|first| _ = first.get_or_insert(failure));
                }
                fate = decided => match fate {
                    Ok(Fate::Release) => child.release(),
                    _ => child.kill().await,
                },
            }
        });
        Ok(Self { launch, fate, watcher: AbortOnDropHandle::new(watcher) })
    }

    pub async fn stop(self) -> Launch {
        self.fate.send(Fate::Kill).ok();
        self.watcher.await.ok();
        self.launch
    }

    pub async fn release(self) {
        self.fate.send(Fate::Release).ok();
        self.watcher.await.ok();
    }
}
