//! A private folder for one cluster's keys and data. Its lock tells whether its run is still alive.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

const PREFIX: &str = "kubetrial-run-";
const MEMORY_DISK: &str = "/dev/shm";
/// etcd alone allocates 128 MiB at start, and a container's /dev/shm is often 64 MiB.
const ROOM_NEEDED: u64 = 1 << 30;
/// Marks a folder that `--keep` left on purpose.
const KEPT: &str = "kept";

pub struct Scratch {
    folder: TempDir,
    _lock: File,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        // They hold credentials and memory, so no run waits for `clean` to remove them.
        abandoned().filter(|folder| !folder.join(KEPT).exists()).for_each(|folder| _ = remove(&folder));

        let roomy = rustix::fs::statvfs(MEMORY_DISK).is_ok_and(|disk| disk.f_bavail * disk.f_frsize >= ROOM_NEEDED);
        let base =
            if roomy && std::env::var_os("TMPDIR").is_none() { MEMORY_DISK.into() } else { std::env::temp_dir() };
        let folder = private_folder(&base, PREFIX)?;
        // Locked before it has its name, or another run could take the folder for abandoned.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        lock.as_file().lock()?;
        let lock = lock.persist(folder.path().join("lock"))?;
        Ok(Self { folder, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path().join(name);
        write_private(&path, content).map(|()| path)
    }

    /// Leaves the folder, and the processes that use it, until `clean`.
    pub fn keep(&mut self) -> Result<()> {
        self.write(KEPT, "")?;
        self.folder.disable_cleanup(true);
        Ok(())
    }
}

/// For a file in a private folder.
pub fn write_private(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(fs::set_permissions(path, fs::Permissions::from_mode(0o600))?)
}

pub fn private_folder(base: &Path, prefix: &str) -> Result<TempDir> {
    let made = tempfile::Builder::new().prefix(prefix).permissions(fs::Permissions::from_mode(0o700)).tempdir_in(base);
    made.with_context(|| format!("cannot make a folder in {}", base.display()))
}

fn abandoned() -> impl Iterator<Item = PathBuf> {
    let bases =
        std::env::var_os("TMPDIR").map_or(vec![MEMORY_DISK.into(), std::env::temp_dir()], |base| vec![base.into()]);
    let entries = bases.into_iter().flat_map(|base: PathBuf| base.read_dir().into_iter().flatten().flatten());
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
        .filter(|entry| {
            entry.metadata().is_ok_and(|meta| meta.is_dir() && meta.uid() == rustix::process::geteuid().as_raw())
        })
        .map(|entry| entry.path())
        .filter(|folder| File::open(folder.join("lock")).is_ok_and(|lock| lock.try_lock().is_ok()))
}

/// Removes the folders of runs that are over, with the servers kept in them, and names each.
pub fn clean() -> Result<Vec<String>> {
    abandoned()
        .map(|folder| remove(&folder).map(|()| format!("the files and servers of {}", folder.display())))
        .collect()
}

/// Only the servers of a `--keep` run can outlive it. They are known by a flag that names the folder.
fn remove(folder: &Path) -> Result<()> {
    let flags = ["--data-dir", "--cert-dir"].map(|flag| format!("\0{flag}={}", folder.display()));
    for pid in crate::process::all() {
        let command = fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        if flags.iter().any(|flag| command.contains(flag)) {
            rustix::process::kill_process(pid, rustix::process::Signal::KILL)?;
        }
    }
    fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))
}
