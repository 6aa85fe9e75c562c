//! A private folder for one cluster's keys and data. Its lock tells whether its run is still alive.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

pub const PREFIX: &str = "kubetrial-run-";
pub const LOCK: &str = "lock";
const USUAL_BASE: &str = "/tmp";
const MEMORY_DISK: &str = "/dev/shm";
/// etcd alone allocates 128 MiB at start, and a container's /dev/shm is often 64 MiB.
const ROOM_NEEDED: u64 = 1 << 30;
/// Marks a folder that `--keep` left on purpose.
const KEPT: &str = "kept";
/// A folder is without its lock only for a moment, as it is made and as it is removed.
const LOCKED_WITHIN: Duration = Duration::from_secs(60);
/// With less room than this, a server's death is put down to the disk.
const NEARLY_FULL: u64 = 64 << 20;

pub struct Scratch {
    folder: PathBuf,
    is_kept: bool,
    _lock: File,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        // They hold credentials and memory, so no run waits for `clean` to remove them.
        abandoned(false).for_each(|(folder, _lock)| _ = remove(&folder));

        let roomy = room(Path::new(MEMORY_DISK)).is_some_and(|room| room >= ROOM_NEEDED);
        let base = chosen_base().unwrap_or_else(|| if roomy { MEMORY_DISK } else { USUAL_BASE }.into());
        let folder = private_folder(&base, PREFIX)?;
        // Locked before it has its name, or another run could take the folder for abandoned.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        lock.as_file().lock()?;
        let lock = lock.persist(folder.path().join(LOCK))?;
        Ok(Self { folder: folder.keep(), is_kept: false, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path().join(name);
        write_private(&path, content).map(|()| path)
    }

    /// Leaves the folder, and the processes that use it, until `clean`.
    pub fn keep(&mut self) -> Result<()> {
        self.write(KEPT, "")?;
        self.is_kept = true;
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !self.is_kept {
            remove_files(&self.folder).ok();
        }
    }
}

fn room(place: &Path) -> Option<u64> {
    rustix::fs::statvfs(place).ok().map(|disk| disk.f_bavail * disk.f_frsize)
}

/// A server that dies of a full disk cannot write that to its log.
pub fn full_disk_hint(place: &Path) -> Option<String> {
    let room = room(place).filter(|room| *room < NEARLY_FULL)? >> 20;
    Some(format!("the disk of the temporary folder has {room} MiB left: make room, or set TMPDIR"))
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

fn chosen_base() -> Option<PathBuf> {
    std::env::var_os("TMPDIR").filter(|base| !base.is_empty()).map(PathBuf::from)
}

/// Each with its lock, which keeps another run from removing it at the same time.
fn abandoned(also_kept: bool) -> impl Iterator<Item = (PathBuf, Option<File>)> {
    let bases = chosen_base().map_or(vec![MEMORY_DISK.into(), USUAL_BASE.into()], |base| vec![base]);
    let entries = bases.into_iter().flat_map(|base: PathBuf| base.read_dir().into_iter().flatten().flatten());
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX))
        .filter(|entry| {
            entry.metadata().is_ok_and(|meta| meta.is_dir() && meta.uid() == rustix::process::geteuid().as_raw())
        })
        .map(|entry| entry.path())
        .filter(move |folder| also_kept || !folder.join(KEPT).exists())
        .filter_map(|folder| match File::open(folder.join(LOCK)) {
            Ok(lock) => lock.try_lock().is_ok().then_some((folder, Some(lock))),
            Err(_) => {
                (folder.metadata().ok()?.modified().ok()?.elapsed().ok()? > LOCKED_WITHIN).then_some((folder, None))
            }
        })
}

/// Removes the folders of runs that are over, with the servers kept in them, and names each.
pub fn clean() -> Result<Vec<String>> {
    abandoned(true)
        .map(|(folder, _lock)| remove(&folder).map(|()| format!("the files and servers of {}", folder.display())))
        .collect()
}

/// Only the servers of a `--keep` run can outlive it. They are known by a flag that names the folder.
fn remove(folder: &Path) -> Result<()> {
    let flags = ["--data-dir", "--cert-dir"].map(|flag| format!("\0{flag}={}", folder.display()));
    for pid in crate::process::all() {
        let command = fs::read_to_string(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        if flags.iter().any(|flag| command.contains(flag)) {
            rustix::process::kill_process(pid, rustix::process::Signal::KILL).ok();
        }
    }
    // A server that is dying may still make a file.
    let again = |_| {
        std::thread::sleep(Duration::from_millis(200));
        remove_files(folder)
    };
    remove_files(folder).or_else(again).with_context(|| format!("cannot remove {}", folder.display()))
}

/// The lock goes last, so that what a kill leaves meanwhile is still known to be ours.
fn remove_files(folder: &Path) -> std::io::Result<()> {
    for entry in folder.read_dir()?.flatten().filter(|entry| entry.file_name() != LOCK) {
        if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path())? } else { fs::remove_file(entry.path())? }
    }
    fs::remove_dir_all(folder)
}
