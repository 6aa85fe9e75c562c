//! Downloads that are checked before they are unpacked, and appear in the cache whole or not at all.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use sha2::{Digest, Sha256};

use crate::api::{install_tls_provider, root_cause};
use crate::cache;
use crate::failure::Failure;

const STALL: Duration = Duration::from_secs(30);
const MAX_DOWNLOAD: u64 = 1 << 30;

#[derive(Debug, Clone)]
pub struct Download {
    pub name: String,
    pub done: u64,
    pub total: Option<u64>,
    pub finished: bool,
}

#[derive(Clone, Default)]
pub struct Progress(pub Option<Arc<dyn Fn(Download) + Send + Sync>>);

#[derive(Debug, thiserror::Error)]
#[error("{0} does not exist")]
pub struct NotFound(String);

/// The cache's folder `name`, made by `fill(staging)` if it is not there yet.
pub async fn entry(
    name: impl AsRef<Path>,
    fill: impl FnOnce(&Path) -> Result<()> + Send + 'static,
) -> Result<PathBuf, Failure> {
    let folder = cache::folder()?.join(name);
    if !folder.is_dir() {
        // A thread of its own, so that Ctrl-C need not wait for it.
        let (sender, receiver) = tokio::sync::oneshot::channel();
        let destination = folder.clone();
        std::thread::spawn(move || sender.send(cache::fill_once(&destination, fill)));
        let offline = "without a network, give the programs with --binaries DIR, or name a --mirror";
        receiver.await.context("the download stopped")?.map_err(|error| {
            let is_full = format!("{error:#}").contains("No space left on device");
            let failure = Failure::from(error);
            let hint = if is_full { "make room, or set KUBETRIAL_CACHE" } else { offline };
            if failure.hint.is_some() { failure } else { failure.hint(hint) }
        })?;
    }
    Ok(folder)
}

fn open(url: &str) -> Result<reqwest::blocking::Response> {
    install_tls_provider();
    let mut client = reqwest::blocking::Client::builder().timeout(STALL).connect_timeout(Duration::from_secs(10));
    if crate::cluster::is_loopback(url) {
        client = client.no_proxy();
    }
    let answer = client.build().and_then(|client| client.get(url).send());
    let response = answer.map_err(|error| anyhow!("cannot fetch {}: {}", without_login(url), root_cause(&error)))?;
    ensure!(response.status() != 404, NotFound(without_login(url)));
    ensure!(response.status().is_success(), "cannot fetch {}: {}", without_login(url), response.status());
    Ok(response)
}

fn without_login(url: &str) -> String {
    let Ok(mut url) = reqwest::Url::parse(url) else { return url.to_owned() };
    url.set_password(None).and(url.set_username("")).ok();
    url.into()
}

pub fn fetch_text(url: &str) -> Result<String> {
    std::io::read_to_string(open(url)?.take(1 << 20)).with_context(|| format!("cannot fetch {}", without_login(url)))
}

pub fn fetch_file(url: &str, sha256: &str, to: &Path, progress: &Progress) -> Result<()> {
    let name = url.rsplit('/').next().unwrap_or(url);
    let response = open(url)?;
    let total = response.content_length();
    let report =
        |done, finished| progress.0.iter().for_each(|tell| tell(Download { name: name.into(), done, total, finished }));
    let (mut body, mut file, mut hash) = (response.take(MAX_DOWNLOAD), File::create(to)?, Sha256::new());
    let (mut buffer, mut done) = (vec![0; 1 << 20], 0);
    let mut copy = || loop {
        report(done, false);
        let count =
            body.read(&mut buffer).map_err(|error| anyhow!("the download of {name} broke: {}", root_cause(&error)))?;
        if count == 0 {
            return anyhow::Ok(());
        }
        hash.update(&buffer[..count]);
        file.write_all(&buffer[..count]).with_context(|| format!("cannot write {}", to.display()))?;
        done += count as u64;
    };
    let copied = copy();
    report(done, true);
    copied?;
    let found = hex::encode(hash.finalize());
    ensure!(found.eq_ignore_ascii_case(sha256), "{name} has the SHA-256 {found}, and should have {sha256}");
    Ok(())
}
