//! Finds the programs that clusters are made of, fetching them into the user's cache when needed.

mod catalog;
mod conda;
mod download;
mod upstream;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use catalog::{Package, RELEASES, Release};
pub use download::{Download, Progress};

use crate::failure::{Failure, Result};

const HAS_PINNED_PACKAGES: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
const OLDEST_MINOR: u64 = 24;

/// A Kubernetes release as users name it: `1.34` or `1.36.4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wanted {
    pub minor: u64,
    pub patch: Option<u64>,
}

impl Default for Wanted {
    fn default() -> Self {
        Self { minor: RELEASES[RELEASES.len() - 1].version.minor, patch: None }
    }
}

/// `1.31.2` of `v1.31.2-eks-7f9249a`: a builder's suffix is no pre-release.
pub fn release_in(text: &str) -> &str {
    text.trim_start_matches('v').split(['-', '+', '_']).next().unwrap_or_default()
}

impl Wanted {
    /// Of any age.
    pub fn from_numbers(text: &str) -> Option<Self> {
        match text.split('.').map(|number| number.parse().ok()).collect::<Option<Vec<u64>>>()?[..] {
            [1, minor] => Some(Self { minor, patch: None }),
            [1, minor, patch] => Some(Self { minor, patch: Some(patch) }),
            _ => None,
        }
    }

    pub fn admits(&self, version: &semver::Version) -> bool {
        version.minor == self.minor && self.patch.is_none_or(|patch| patch == version.patch)
    }

    fn pinned(&self) -> Option<&'static Release> {
        RELEASES.iter().find(|release| HAS_PINNED_PACKAGES && self.admits(&release.version))
    }
}

impl FromStr for Wanted {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Self::from_numbers(text.trim_start_matches('v')) {
            Some(wanted) if wanted.minor >= OLDEST_MINOR => Ok(wanted),
            Some(_) => Err(format!("Kubernetes {text} is too old: the oldest that `local` runs is 1.{OLDEST_MINOR}")),
            None => Err(format!("`{text}` is not a Kubernetes version such as 1.34 or 1.36.4")),
        }
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "1.{}", self.minor)?;
        self.patch.map_or(Ok(()), |patch| write!(out, ".{patch}"))
    }
}

pub struct Servers {
    pub etcd: PathBuf,
    pub api_server: PathBuf,
    pub controller_manager: PathBuf,
    pub scheduler: PathBuf,
}

impl Servers {
    /// As the API server's program gives it: `Kubernetes v1.34.3`.
    pub async fn release(&self) -> Option<Wanted> {
        let said = tokio::process::Command::new(&self.api_server).arg("--version").output().await.ok()?.stdout;
        release_in(String::from_utf8_lossy(&said).split_whitespace().nth(1)?).parse().ok()
    }
}

#[derive(Clone, Default)]
pub struct Binaries {
    /// `--binaries`: take the programs from here, and fetch nothing.
    pub folder: Option<PathBuf>,
    /// `--mirror`: where to fetch from instead of the projects' own sites.
    pub mirror: Option<String>,
    pub progress: Progress,
}

impl Binaries {
    pub async fn servers(&self, wanted: Wanted) -> Result<Servers> {
        if !cfg!(target_os = "linux") {
            let failure = Failure::unchecked("`local` needs Linux: Kubernetes builds its servers for nothing else");
            return Err(failure.hint("use --on kind:FILE or --on context:NAME"));
        }
        let server = |name| self.kubernetes(name, wanted, wanted.pinned().map(|release| &release.server));
        // Each pair is awaited to its end, since a download that the run's exit cut off would leave its staging folder.
        let (etcd, api_server) = tokio::join!(self.etcd(wanted), server("kube-apiserver"));
        let (etcd, api_server) = (etcd?, api_server?);
        let (controller_manager, scheduler) = tokio::join!(server("kube-controller-manager"), server("kube-scheduler"));
        Ok(Servers { etcd, api_server, controller_manager: controller_manager?, scheduler: scheduler? })
    }

    /// A kubectl of this minor version.
    pub async fn kubectl(&self, version: &semver::Version) -> Result<PathBuf> {
        let pinned = Wanted { minor: version.minor, patch: None }.pinned();
        let exact = Wanted { minor: version.minor, patch: Some(version.patch) };
        self.kubernetes("kubectl", exact, pinned.map(|release| &release.client)).await
    }

    /// The user's kind, or ours.
    pub async fn kind(&self) -> Result<PathBuf> {
        let install = "install kind (https://kind.sigs.k8s.io) and put it on PATH";
        let given = self.given("kind", Wanted::default());
        match (given, which::which("kind")) {
            (Some(Ok(path)), _) | (_, Ok(path)) => Ok(path),
            (None, _) if HAS_PINNED_PACKAGES => {
                conda::program(self, &catalog::KIND, "kind").await.map_err(|failure| failure.hint(install))
            }
            _ => Err(Failure::unchecked("there is no kind program").hint(install)),
        }
    }

    async fn etcd(&self, wanted: Wanted) -> Result<PathBuf> {
        match self.given("etcd", wanted) {
            Some(given) => given,
            None if wanted.pinned().is_some() => conda::program(self, &catalog::ETCD, "etcd").await,
            None => upstream::etcd(self, wanted).await,
        }
    }

    async fn kubernetes(&self, name: &str, wanted: Wanted, pinned: Option<&'static Package>) -> Result<PathBuf> {
        match (self.given(name, wanted), pinned) {
            (Some(given), _) => given,
            (None, Some(package)) => conda::program(self, package, name).await,
            (None, None) => upstream::kubernetes(self, name, wanted).await,
        }
    }

    /// The program under `--binaries`, where each version may have a folder of its own.
    fn given(&self, name: &str, wanted: Wanted) -> Option<Result<PathBuf>> {
        let folder = self.folder.as_ref()?;
        let places = [wanted.to_string(), format!("1.{}", wanted.minor), String::new()];
        let found = places.iter().map(|place| folder.join(place).join(name)).find(|path| path.is_file());
        Some(found.and_then(|path| std::path::absolute(path).ok()).ok_or_else(|| {
            Failure::unchecked(format!("--binaries {} has no {name}", folder.display()))
                .hint("it needs etcd, kube-apiserver, kube-controller-manager, kube-scheduler and kubectl")
        }))
    }
}
