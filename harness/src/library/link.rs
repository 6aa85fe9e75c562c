//! A test's connection to the keeper, which the first test to need it starts.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, Once};
use std::time::Duration;

use anyhow::{Context, ensure};
use rustix::process::{Pid, Signal};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::nextest;
use super::protocol::{Ask, CHARTER, Charter, GREETING, SOCKET};
use crate::cluster::scratch::{LOCK, PREFIX};
use crate::failure::{Failure, Result};
use crate::scenario::Project;

#[expect(unsafe_code)]
// SAFETY: these are the C library's signatures, and neither function asks anything of its caller.
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
    safe fn _exit(code: std::ffi::c_int) -> !;
}

/// The keepers that end with this process.
static STARTED: Mutex<Vec<Started>> = Mutex::new(Vec::new());

pub struct Link(BufReader<UnixStream>);

impl Link {
    /// `project` was found from `path`.
    pub fn open(path: &Path, project: &Project, target: &str) -> Result<Self> {
        let charter = charter(path, project, target)?;
        loop {
            if let Some(link) = Self::greeted(&charter) {
                return Ok(link);
            }
            let Some(mut keeper) = start(&charter).context("cannot start the process that holds the cluster")? else {
                std::thread::sleep(Duration::from_millis(10));
                continue;
            };
            let Some(link) = Self::greeted(&charter) else {
                let last_words = keeper.end().unwrap_or_default();
                fs::remove_dir_all(&charter.folder).ok();
                return Err(lost().detail("it said", last_words));
            };
            if nextest::run_id().is_none() {
                static REGISTERED: Once = Once::new();
                REGISTERED.call_once(|| _ = atexit(end_keepers));
                STARTED.lock().unwrap().push(keeper);
            }
            return Ok(link);
        }
    }

    fn greeted(charter: &Charter) -> Option<Self> {
        is_private(&charter.folder).then_some(())?;
        let mut stream = BufReader::new(UnixStream::connect(charter.folder.join(SOCKET)).ok()?);
        let mut line = String::new();
        stream.read_line(&mut line).ok()?;
        (line == GREETING).then_some(Self(stream))
    }

    pub fn ask<T: DeserializeOwned>(&mut self, ask: &Ask) -> Result<T> {
        let (question, mut answer) = (serde_json::to_string(ask).map_err(anyhow::Error::from)? + "\n", String::new());
        self.0.get_mut().write_all(question.as_bytes()).and_then(|()| self.0.read_line(&mut answer)).ok();
        serde_json::from_str(&answer).map_err(|_| lost())?
    }
}

fn lost() -> Failure {
    Failure::unchecked("the process that holds the cluster has ended")
}

/// Tests share a keeper if they are of one run, and want the same cluster with the same `setup`.
fn charter(path: &Path, project: &Project, target: &str) -> anyhow::Result<Charter> {
    static THIS_PROCESS: LazyLock<String> = LazyLock::new(crate::random_suffix);
    let (run, owner) = match nextest::run_id() {
        Some(run) => (run, rustix::process::getppid()),
        None => (format!("{}{}", std::process::id(), *THIS_PROCESS), Some(rustix::process::getpid())),
    };
    let key = format!("{:?}", (run, std::env::current_dir()?, &project.folder, target, env!("CARGO_PKG_VERSION")));
    // Named as a cluster's folder is, so that a later run removes it should the keeper be killed.
    let name = format!("{PREFIX}{}", hex::encode(&Sha256::digest(key)[..8]));
    let folder = std::path::absolute(std::env::temp_dir().join(name))?;
    Ok(Charter { folder, owner: Pid::as_raw(owner), path: path.to_owned(), target: target.to_owned() })
}

fn is_private(folder: &Path) -> bool {
    let user = rustix::process::geteuid().as_raw();
    folder.symlink_metadata().is_ok_and(|it| it.is_dir() && it.uid() == user && it.mode() & 0o077 == 0)
}

/// `None` while another keeper has the lock: it is starting, or has yet to finish cleaning up.
fn start(charter: &Charter) -> anyhow::Result<Option<Started>> {
    let folder = &charter.folder;
    match fs::DirBuilder::new().mode(0o700).create(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
        made => made.with_context(|| format!("cannot make {}", folder.display()))?,
    }
    ensure!(is_private(folder) || !folder.exists(), "{} is not a private folder of this user", folder.display());
    let lock = match File::create(folder.join(LOCK)) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        lock => lock?,
    };
    match lock.try_lock() {
        Err(fs::TryLockError::WouldBlock) => return Ok(None),
        locked => locked?,
    }
    // The last keeper removed the file before it let go of it.
    if lock.metadata()?.nlink() == 0 {
        return Ok(None);
    }
    spawn(charter, lock).map(Some).inspect_err(|_| _ = fs::remove_dir_all(folder))
}

/// The socket and the lock pass to the keeper as its standard input and output, so neither is ever without a holder.
fn spawn(charter: &Charter, lock: File) -> anyhow::Result<Started> {
    let socket = charter.folder.join(SOCKET);
    fs::remove_file(&socket).ok();
    let listener = UnixListener::bind(&socket).with_context(|| format!("cannot listen on {}", socket.display()))?;
    let log = tempfile::tempfile()?;
    let mut command = Command::new(std::env::current_exe()?);
    // No test harness takes this flag, so a program that failed to become a keeper would not run its tests again.
    command.arg0("kubetrial-keeper").arg("--kubetrial-keeper").arg(&charter.folder);
    command.env(CHARTER, serde_json::to_string(charter)?);
    let process = command.stdin(OwnedFd::from(listener)).stdout(lock).stderr(log.try_clone()?).spawn()?;
    Ok(Started { process, log })
}

struct Started {
    process: Child,
    log: File,
}

impl Started {
    /// Waits for its clean-up. If that went wrong, the answer is what it said.
    fn end(&mut self) -> Option<String> {
        rustix::process::kill_process(Pid::from_child(&self.process), Signal::TERM).ok();
        let status = self.process.wait().ok().filter(|status| !status.success())?;
        let mut said = String::new();
        self.log.rewind().and_then(|()| self.log.read_to_string(&mut said)).ok();
        Some(if said.is_empty() { format!("{} ({status})\n", lost()) } else { said })
    }
}

/// A failed clean-up fails the test binary, with libtest's own exit code.
extern "C" fn end_keepers() {
    let troubles: String = STARTED.lock().unwrap().iter_mut().filter_map(Started::end).collect();
    if !troubles.is_empty() {
        std::io::stderr().write_all(troubles.as_bytes()).ok();
        _exit(101);
    }
}
