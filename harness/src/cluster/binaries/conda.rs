//! Programs out of conda-forge's packages, with no conda client.

use std::path::PathBuf;

use anyhow::Context;
use rattler_conda_types::{Channel, ChannelConfig, Subdir};

use super::catalog::Package;
use super::{Binaries, download};
use crate::failure::Result;

pub async fn program(binaries: &Binaries, package: &'static Package, name: &str) -> Result<PathBuf> {
    let url = match &binaries.mirror {
        Some(mirror) => format!("{}/conda-forge/linux-64/{}", mirror.trim_end_matches('/'), package.file),
        None => {
            let channel = Channel::from_name("conda-forge", &ChannelConfig::default_with_root_dir(PathBuf::new()));
            format!("{}{}", channel.platform_url(Subdir::Linux64), package.file)
        }
    };
    let progress = binaries.progress.clone();
    let folder =
        download::entry(package.file.trim_end_matches(".conda").trim_end_matches(".tar.bz2"), move |staging| {
            let archive = staging.join(package.file);
            download::fetch_file(&url, package.sha256, &archive, &progress)?;
            rattler_package_streaming::fs::extract(&archive, staging)
                .with_context(|| format!("cannot unpack {}", package.file))?;
            Ok(std::fs::remove_file(archive)?)
        });
    Ok(folder.await?.join("bin").join(name))
}
