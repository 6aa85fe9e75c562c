//! The user's cache folder: programs, the built-in suite, and our records of clusters.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub fn folder() -> Result<PathBuf> {
    let chosen = std::env::var_os("KUBETRIAL_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("kubetrial")));
    Ok(std::path::absolute(folder.context("there is no cache folder: set KUBETRIAL_CACHE")?)?)
}

/// `folder` appears whole or not at all, also when several runs ask for it together.
pub fn fill_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let root = folder.parent().context("the cache has no folder")?;
    let unwritable = || format!("cannot write to the cache {}", root.display());
    fs::create_dir_all(root).with_context(unwritable)?;
    let lock = File::create(folder.with_added_extension("lock")).with_context(unwritable)?;
    lock.lock()?;
    if folder.is_dir() {
        return Ok(());
    }
    // Under the lock, a staging folder that exists is a killed run's.
    let staging = folder.with_added_extension("partial");
    fs::remove_dir_all(&staging).ok();
    fs::create_dir(&staging).with_context(unwritable)?;
    let result = fill(&staging).and_then(|()| Ok(fs::rename(&staging, folder)?));
    fs::remove_dir_all(&staging).ok();
    result
}
