//! Our record of a kind cluster. Its nodes mount a folder under a random name that the record holds, so a cluster of
//! the same name that somebody else made is never taken for ours.

use std::fs::{self, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bollard::models::ContainerSummary;
use futures::future::try_join_all;
use serde_json::{Value, json};

use super::engine::Engine;
use crate::cache;
use crate::cluster::pki;
use crate::source::write_whole;

pub struct Claim {
    pub name: String,
    folder: PathBuf,
    mark: String,
    _lock: File,
}

pub fn root() -> Result<PathBuf> {
    Ok(cache::folder()?.join("kind"))
}

impl Claim {
    /// `None` while another run holds this name.
    pub fn take(engine: &Engine, name: &str) -> Result<Option<Self>> {
        let folder = root()?.join(&engine.id).join(name);
        let private = |path| fs::DirBuilder::new().recursive(true).mode(0o700).create(path);
        private(root()?.join(&engine.id)).with_context(|| format!("cannot make {}", folder.display()))?;
        let lock = File::create(folder.with_added_extension("lock"))?;
        if lock.try_lock().is_err() {
            return Ok(None);
        }
        private(folder.join("empty"))?;
        // A kind that was killed leaves it, and no later one would touch the kubeconfig.
        fs::remove_file(folder.join("kubeconfig.lock")).ok();
        let mark = fs::read_to_string(folder.join("mark")).or_else(|_| {
            let mark = format!("/kubetrial/{}", pki::token()?);
            write_whole(&folder.join("mark"), &mark)?;
            anyhow::Ok(mark)
        })?;
        Ok(Some(Self { name: name.to_owned(), folder, mark, _lock: lock }))
    }

    /// The names that have a record on this engine.
    pub fn names(engine: &Engine) -> Result<Vec<String>> {
        let entries = root()?.join(&engine.id).read_dir().into_iter().flatten().flatten();
        Ok(entries
            .filter(|entry| entry.path().is_dir())
            .map(|entry| entry.file_name().to_string_lossy().into())
            .collect())
    }

    pub fn mount(&self) -> Value {
        json!({"hostPath": self.folder.join("empty"), "containerPath": self.mark, "readOnly": true})
    }

    pub fn made(&self, container: &ContainerSummary) -> bool {
        container.mounts.iter().flatten().any(|mount| mount.destination.as_ref() == Some(&self.mark))
    }

    /// Whether these are our nodes and no others. kind's load balancer takes no mounts.
    pub fn made_all(&self, containers: &[ContainerSummary]) -> bool {
        let is_balancer = |container: &ContainerSummary| {
            container
                .labels
                .as_ref()
                .and_then(|labels| labels.get("io.x-k8s.kind.role"))
                .is_some_and(|role| role.starts_with("external-"))
        };
        containers.iter().any(|it| self.made(it)) && containers.iter().all(|it| self.made(it) || is_balancer(it))
    }

    /// Says whether there were any. Not with kind, which goes by the name, and would also delete a cluster that
    /// somebody made under it at the same moment.
    pub async fn remove_nodes(&self, engine: &Engine) -> Result<bool> {
        let present = engine.containers(&self.name).await?;
        let are_all_ours = self.made_all(&present);
        let ours = present.iter().filter(|container| are_all_ours || self.made(container));
        let removed = try_join_all(ours.map(|it| engine.remove(it.id.as_deref().unwrap_or_default()))).await?;
        Ok(!removed.is_empty())
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.folder.join("kubeconfig")
    }

    /// The config of the cluster, if `--keep` left it.
    pub fn kept(&self) -> Option<Value> {
        serde_json::from_slice(&fs::read(self.folder.join("kept")).ok()?).ok()
    }

    pub fn keep(&self, config: &Value) -> Result<()> {
        write_whole(&self.folder.join("kept"), &config.to_string())
    }

    pub fn hand_over(&self) -> Result<()> {
        write_whole(&self.folder.join("handed-over"), "")
    }

    pub fn is_handed_over(&self) -> bool {
        self.folder.join("handed-over").exists()
    }

    /// While a run uses a kept cluster, it is not known to be in order.
    pub fn unkeep(&self) {
        ["kept", "handed-over"].iter().for_each(|name| _ = fs::remove_file(self.folder.join(name)));
    }

    pub fn forget(&self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}
