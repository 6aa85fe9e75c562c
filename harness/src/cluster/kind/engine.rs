//! The container engine, through its API.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bollard::Docker;
use bollard::exec::StartExecResults;
use bollard::models::{ContainerSummary, ExecConfig};
use bollard::query_parameters::{ListContainersOptions, RemoveContainerOptions, StopContainerOptions};
use futures::TryStreamExt;

use super::spec::Image;
use crate::api::root_cause;
use crate::cluster::NodeState;
use crate::failure::Failure;
use crate::process::Running;
use crate::text::tail;

const CLUSTER_LABEL: &str = "io.x-k8s.kind.cluster";
/// A pull that says nothing for this long has not reached its registry.
const FIRST_SIGN_OF_PULL: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Engine {
    docker: Docker,
    pub id: String,
}

impl Engine {
    pub async fn connect() -> Result<Self, Failure> {
        let connect = async {
            let docker = Docker::connect_with_defaults()?.negotiate_version().await?;
            let id = docker.info().await?.id.unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "");
            Ok::<_, bollard::errors::Error>(Self { docker, id })
        };
        let connected =
            tokio::time::timeout(Duration::from_secs(5), connect).await.map_err(|_| "no answer in 5s".to_owned());
        connected.and_then(|engine| engine.map_err(|error| root_cause(&error))).map_err(|cause| {
            Failure::unchecked(format!("kind needs a container engine, and none answers: {cause}"))
                .hint("start Docker or set DOCKER_HOST; `--on local` needs no engine")
        })
    }

    /// The engine's id for the image with this digest, pulled if need be.
    pub async fn image_id(&self, image: &Image<'_>) -> Result<String, Failure> {
        let reference = image.by_digest();
        if self.local_image(&reference).await.is_none() {
            pull(&reference).await.map_err(|error| {
                Failure::unchecked(format!("cannot get the image {reference}: {error:#}"))
                    .hint("check its name and digest, and that `docker pull` can reach its registry")
            })?;
        }
        let found = self.docker.inspect_image(&reference, None::<bollard::query_parameters::InspectImageOptions>).await;
        let found = found.with_context(|| format!("cannot inspect {reference}"))?;
        match found.repo_digests.iter().flatten().any(|known| known.ends_with(image.digest)) {
            true => Ok(found.id.unwrap_or_default()),
            false => Err(Failure::unchecked(format!("the engine's {reference} does not have that digest"))),
        }
    }

    pub async fn local_image(&self, reference: &str) -> Option<String> {
        self.docker.inspect_image(reference, None::<bollard::query_parameters::InspectImageOptions>).await.ok()?.id
    }

    pub async fn containers(&self, cluster: &str) -> Result<Vec<ContainerSummary>> {
        let filters = HashMap::from([("label".to_owned(), vec![format!("{CLUSTER_LABEL}={cluster}")])]);
        let options = ListContainersOptions { all: true, filters: Some(filters), ..Default::default() };
        self.docker.list_containers(Some(options)).await.context("cannot list containers")
    }

    pub async fn remove(&self, container: &str) -> Result<()> {
        let options = RemoveContainerOptions { force: true, v: true, ..Default::default() };
        self.docker.remove_container(container, Some(options)).await.context("cannot remove a node")
    }

    /// Puts a running node into `state`, or with `on` false takes it out of it again.
    pub async fn switch(&self, node: &str, state: NodeState, on: bool) -> Result<()> {
        match (state, on) {
            (NodeState::Running, _) => {}
            (NodeState::Stopped, true) => {
                // As a power cut: an orderly shutdown would tell the API server.
                let at_once = StopContainerOptions { t: Some(0), ..Default::default() };
                self.docker.stop_container(node, Some(at_once)).await.map(drop)?;
            }
            (NodeState::Stopped, false) => self.docker.start_container(node, None).await.map(drop)?,
            (NodeState::Paused, true) => self.docker.pause_container(node).await?,
            (NodeState::Paused, false) => self.docker.unpause_container(node).await?,
            // Leaving the engine's network instead could bring the node back with another address.
            (NodeState::Partitioned, _) => {
                // kind's network has both families, and a kubelet that loses one tries the other.
                let has_ipv6 = self.exec(node, "test -e /proc/net/if_inet6").await.is_ok();
                let action = if on { "-I" } else { "-D" };
                for table in std::iter::once("iptables").chain(has_ipv6.then_some("ip6tables")) {
                    for rule in ["INPUT -i", "FORWARD -i", "OUTPUT -o", "FORWARD -o"] {
                        self.exec(node, &format!("{table} -w {action} {rule} eth0 -j DROP")).await?;
                    }
                }
            }
        }
        Ok(())
    }

    async fn exec(&self, node: &str, command: &str) -> Result<()> {
        let cmd = Some(command.split(' ').map(str::to_owned).collect());
        let config = ExecConfig { cmd, attach_stderr: Some(true), ..Default::default() };
        let id = self.docker.create_exec(node, config).await?.id;
        let StartExecResults::Attached { output, .. } = self.docker.start_exec(&id, None).await? else {
            bail!("`{command}` did not start")
        };
        let said: String = output.map_ok(|chunk| chunk.to_string()).try_collect().await?;
        ensure!(self.docker.inspect_exec(&id).await?.exit_code == Some(0), "`{command}` failed: {said}");
        Ok(())
    }
}

/// Through the `docker` program, which kind needs anyway and which knows the user's registry logins.
async fn pull(reference: &str) -> Result<()> {
    let mut command = tokio::process::Command::new("docker");
    command.args(["pull", reference]);
    let mut pull = Running::start(command, "")?;
    let output = match tokio::time::timeout(FIRST_SIGN_OF_PULL, pull.finish()).await {
        Ok(output) => output?,
        Err(_) if pull.so_far().stdout.is_empty() => bail!("no answer in {FIRST_SIGN_OF_PULL:?}"),
        Err(_) => pull.finish().await?,
    };
    ensure!(output.exit == Some(0), "{}", tail(&output.stderr, 1));
    Ok(())
}
