//! Programs from the Kubernetes and etcd projects' own releases, checked against their published checksums.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use anyhow::{Context, anyhow};

use super::download::{self, NotFound};
use super::{Binaries, Wanted};
use crate::failure::{Failure, Result};

const KUBERNETES: &str = "https://dl.k8s.io/release";
const ETCD: &str = "https://github.com/etcd-io/etcd/releases/download";

pub async fn kubernetes(binaries: &Binaries, name: &str, wanted: Wanted) -> Result<PathBuf> {
    let base = site(binaries, KUBERNETES, "kubernetes");
    let (os, arch) = platform()?;
    let version = exact_version(&base, wanted).await?;
    let url = format!("{base}/v{version}/bin/{os}/{arch}/{name}");
    let (progress, file) = (binaries.progress.clone(), name.to_owned());
    let folder = download::entry(format!("{name}-{version}-{os}-{arch}"), move |staging| {
        let checksum = download::fetch_text(&format!("{url}.sha256")).map_err(|error| no_release(error, wanted))?;
        let program = staging.join(file);
        download::fetch_file(&url, checksum.split_whitespace().next().unwrap_or_default(), &program, &progress)?;
        Ok(fs::set_permissions(program, fs::Permissions::from_mode(0o755))?)
    });
    Ok(folder.await?.join(name))
}

/// An etcd of the line that kubeadm installs with this Kubernetes.
pub async fn etcd(binaries: &Binaries, wanted: Wanted) -> Result<PathBuf> {
    // Asked first, so that a version that does not exist is reported as that.
    exact_version(&site(binaries, KUBERNETES, "kubernetes"), wanted).await?;
    let version = if wanted.minor >= 34 { "v3.6.5" } else { "v3.5.21" };
    let name = format!("etcd-{version}-linux-{}", platform()?.1);
    let base = format!("{}/{version}", site(binaries, ETCD, "etcd"));
    let (progress, file) = (binaries.progress.clone(), format!("{name}.tar.gz"));
    let folder = download::entry(name.clone(), move |staging| {
        let sums = download::fetch_text(&format!("{base}/SHA256SUMS"))?;
        let line =
            sums.lines().find(|line| line.ends_with(&file)).with_context(|| format!("SHA256SUMS lacks {file}"))?;
        let archive = staging.join(&file);
        download::fetch_file(
            &format!("{base}/{file}"),
            line.split(' ').next().unwrap_or_default(),
            &archive,
            &progress,
        )?;
        tar::Archive::new(flate2::read::GzDecoder::new(fs::File::open(&archive)?)).unpack(staging)?;
        Ok(fs::remove_file(archive)?)
    });
    Ok(folder.await?.join(name).join("etcd"))
}

/// A minor version stands for its newest patch on the day it is first asked for, and then stays so.
async fn exact_version(base: &str, wanted: Wanted) -> Result<String> {
    if wanted.patch.is_some() {
        return Ok(wanted.to_string());
    }
    let url = format!("{base}/stable-{wanted}.txt");
    let folder = download::entry(format!("stable-{wanted}"), move |staging| {
        let text = download::fetch_text(&url).map_err(|error| no_release(error, wanted))?;
        let newest =
            text.trim().parse::<Wanted>().map_err(|_| anyhow!("stable-{wanted}.txt does not hold a version"))?;
        Ok(fs::write(staging.join("version"), newest.to_string())?)
    });
    Ok(fs::read_to_string(folder.await?.join("version")).context("cannot read the cache")?)
}

fn no_release(error: anyhow::Error, wanted: Wanted) -> anyhow::Error {
    if !error.is::<NotFound>() {
        return error;
    }
    let failure = Failure::unchecked(format!("there is no Kubernetes {wanted} for this platform: {error}"));
    failure.hint("https://kubernetes.io/releases lists the versions").into()
}

fn site(binaries: &Binaries, own: &str, under_mirror: &str) -> String {
    binaries.mirror.as_ref().map_or(own.to_owned(), |mirror| format!("{}/{under_mirror}", mirror.trim_end_matches('/')))
}

fn platform() -> Result<(&'static str, &'static str)> {
    use std::env::consts::{ARCH, OS};
    match (OS, ARCH) {
        ("linux", "x86_64") => Ok(("linux", "amd64")),
        ("linux", "aarch64") => Ok(("linux", "arm64")),
        ("macos", "x86_64") => Ok(("darwin", "amd64")),
        ("macos", "aarch64") => Ok(("darwin", "arm64")),
        _ => {
            Err(Failure::unchecked(format!("kubetrial fetches no programs for {OS} on {ARCH}"))
                .hint("use --binaries DIR"))
        }
    }
}
