//! Clusters made by the real kind program.

mod claim;
mod engine;
mod spec;
mod verify;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::Value;
use tokio::sync::Mutex;

pub use engine::Engine;
pub use spec::KindSpec;

use super::kubeconfig::Access;
use super::scratch::{Scratch, private_folder};
use super::{Host, NodeState};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::process::{self, Running};
use crate::text::tail;
use claim::Claim;

pub struct Kind {
    program: PathBuf,
    engine: Engine,
    claim: Claim,
    config: Value,
    /// The nodes that are not running.
    faults: Mutex<BTreeMap<String, NodeState>>,
}

/// Ends early, and removes what it made, when `host.interrupted` is cancelled.
pub async fn start(spec: &KindSpec, host: &Host, scratch: &Scratch) -> Result<(Kind, Access)> {
    let prepare = async {
        let engine = Engine::connect().await?;
        let program = host.binaries.kind().await?;
        which::which("docker").map_err(|_| Failure::unchecked("kind needs the `docker` program on PATH"))?;
        verify::images_are_here(&engine, spec).await?;
        choose_name(spec, program, engine).await
    };
    let (kind, is_reused) = host.unless_interrupted(prepare).await?;
    let bring_up = async {
        if !is_reused {
            kind.create(scratch).await?;
        }
        let access = Access::load(Some(&kind.claim.kubeconfig()), None).await?;
        tokio::try_join!(verify::cluster(&kind, spec, &access), kind.load(&spec.load))?;
        Ok(access)
    };
    match host.unless_interrupted(bring_up).await {
        Ok(access) => Ok((kind, access)),
        Err(failure) => {
            let logs = if host.interrupted.is_cancelled() { None } else { kind.export_logs().await };
            let removed = kind.delete().await.err().map(|also| also.message).unwrap_or_default();
            let hint = logs.map(|folder| format!("the nodes' logs are in {}", folder.display()));
            Err(failure.maybe_hint(hint).detail("and it could not be deleted", removed))
        }
    }
}

/// The spec's name, or with a number after it while that is another's. Says also whether a kept cluster is there.
async fn choose_name(spec: &KindSpec, program: PathBuf, engine: Engine) -> Result<(Kind, bool)> {
    if !spec.name.starts_with(char::is_alphanumeric)
        || !spec.name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '.' | '-'))
    {
        return Err(Failure::invalid(format!("kind takes only a-z, 0-9, `.` and `-` in a name, not `{}`", spec.name)));
    }
    let names = std::iter::once(spec.name.clone()).chain((2..100).map(|number| format!("{}-{number}", spec.name)));
    for name in names {
        let Some(claim) = Claim::take(&engine, &name)? else { continue };
        let present = engine.containers(&name).await?;
        if !present.is_empty() && !claim.made_all(&present) {
            claim.forget();
            continue;
        }
        let kept = claim.kept().filter(|_| !present.is_empty());
        if kept.as_ref().is_some_and(|config| *config != spec.config || claim.is_handed_over()) {
            continue;
        }
        claim.unkeep();
        let all_run =
            present.iter().all(|node| node.state.as_ref().is_some_and(|state| state.to_string() == "running"));
        let kind = Kind { program, engine, claim, config: spec.config.clone(), faults: Mutex::default() };
        let is_reused = kept.is_some() && all_run;
        if !is_reused {
            kind.claim.remove_nodes(&kind.engine).await?;
        }
        return Ok((kind, is_reused));
    }
    Err(Failure::unchecked(format!("too many kind clusters are named {}", spec.name))
        .hint("`kubetrial clean` removes ours"))
}

impl Kind {
    async fn run<S: AsRef<OsStr>>(&self, what: &str, arguments: impl IntoIterator<Item = S>) -> Result<()> {
        let mut command = process::with_descendants(&self.program);
        command.args(what.split(' ')).args(["--name", &self.claim.name]).args(arguments);
        // kind writes to `KUBECONFIG`.
        command.env("KUBECONFIG", self.claim.kubeconfig()).env("KIND_EXPERIMENTAL_PROVIDER", "docker");
        let output = Running::start(command, "")?.finish().await?;
        if output.exit == Some(0) {
            return Ok(());
        }
        let cause = output.stderr.lines().find_map(|line| line.strip_prefix("ERROR: ")).unwrap_or("see its output");
        Err(Failure::unchecked(format!("`kind {what}` failed: {cause}"))
            .detail("kind's output", tail(&output.stderr, 20)))
    }

    async fn create(&self, scratch: &Scratch) -> Result<()> {
        let mut config = self.config.clone();
        for node in config["nodes"].as_array_mut().into_iter().flatten() {
            node["extraMounts"] = node["extraMounts"].list().iter().cloned().chain([self.claim.mount()]).collect();
        }
        let file = scratch.write("kind.json", config.to_string())?;
        // Without --retain, a failure would make kind delete by name.
        self.run("create cluster", [OsStr::new("--retain"), OsStr::new("--config"), file.as_os_str()]).await
    }

    async fn load(&self, images: &[String]) -> Result<()> {
        if images.is_empty() { Ok(()) } else { self.run("load docker-image", images).await }
    }

    async fn export_logs(&self) -> Option<PathBuf> {
        self.claim.made_all(&self.engine.containers(&self.claim.name).await.ok()?).then_some(())?;
        let folder = private_folder(&crate::cache::folder().ok()?, "kind-logs-").ok()?.keep();
        // It fails when any one log is missing, and has the others all the same.
        tokio::time::timeout(std::time::Duration::from_secs(60), self.run("export logs", [&folder])).await.ok();
        Some(folder)
    }

    pub async fn delete(&self) -> Result<()> {
        self.claim.remove_nodes(&self.engine).await.map(|_| self.claim.forget()).map_err(Failure::from)
    }

    /// Deletes it, or with `keep` gives the kubeconfig that stays.
    pub async fn stop(&self, keep: bool) -> Result<Option<PathBuf>> {
        if !keep {
            return self.delete().await.map(|()| None);
        }
        self.claim.keep(&self.config)?;
        Ok(Some(self.claim.kubeconfig()))
    }

    /// Makes it a learner's, which no later run may reuse, and gives the kubeconfig that stays.
    pub fn hand_over(&self) -> Result<PathBuf> {
        self.claim.hand_over()?;
        Ok(self.claim.kubeconfig())
    }

    /// `node` is the name of one of this cluster's Nodes.
    pub async fn set_node(&self, node: &str, state: NodeState) -> Result<()> {
        let present = self.engine.containers(&self.claim.name).await?;
        let is_it = |container: &&bollard::models::ContainerSummary| {
            self.claim.made(container)
                && container.names.iter().flatten().any(|name| name.trim_start_matches('/') == node)
        };
        present
            .iter()
            .find(is_it)
            .ok_or_else(|| Failure::unknown(format!("this cluster has no container `{node}`")))?;
        let mut faults = self.faults.lock().await;
        let failed = || format!("cannot change the state of {node}");
        if let Some(before) = faults.get(node) {
            self.engine.switch(node, *before, false).await.with_context(failed)?;
            faults.remove(node);
        }
        self.engine.switch(node, state, true).await.with_context(failed)?;
        faults.insert(node.to_owned(), state);
        Ok(())
    }
}

/// Deletes the clusters that runs which are over have left on this engine, and names each.
pub async fn clean() -> Result<Vec<String>> {
    let has_records = |engine: std::fs::DirEntry| {
        engine.path().read_dir().into_iter().flatten().flatten().any(|it| it.path().is_dir())
    };
    if !claim::root()?.read_dir().into_iter().flatten().flatten().any(has_records) {
        return Ok(Vec::new());
    }
    let engine = Engine::connect().await.map_err(|failure| failure.while_doing("kind clusters may be left"))?;
    let mut removed = Vec::new();
    for name in Claim::names(&engine)? {
        let Some(claim) = Claim::take(&engine, &name)? else { continue };
        removed.extend(claim.remove_nodes(&engine).await?.then_some(name));
        claim.forget();
    }
    Ok(removed)
}
