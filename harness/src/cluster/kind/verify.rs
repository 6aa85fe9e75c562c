//! What kind itself does not check: the digest, the version, and that every node is ready.

use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::{Engine, Kind, KindSpec};
use crate::api::{Api, Backoff, Request, Watch};
use crate::cluster::kubeconfig::Access;
use crate::cluster::server_version;
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::ready;

const READY_TIMEOUT: Duration = Duration::from_secs(180);

/// Before kind starts, since it would retry a missing image for a long time.
pub async fn images_are_here(engine: &Engine, spec: &KindSpec) -> Result<()> {
    for name in &spec.load {
        let missing =
            || Failure::unchecked(format!("the engine has no image `{name}` to load")).hint("build or pull it first");
        engine.local_image(name).await.ok_or_else(missing)?;
    }
    for (_, image) in spec.nodes(&spec.name)? {
        engine.image_id(&image).await?;
    }
    Ok(())
}

pub async fn cluster(kind: &Kind, spec: &KindSpec, access: &Access) -> Result<()> {
    let (nodes, api) = (spec.nodes(&kind.claim.name)?, Api::connect(access.config.clone())?);
    let containers = kind.engine.containers(&kind.claim.name).await?;
    for (name, image) in &nodes {
        let container = containers.iter().find(|it| it.names.iter().flatten().any(|known| known[1..] == *name));
        if container.and_then(|it| it.image_id.clone()) != Some(kind.engine.image_id(image).await?) {
            return Err(Failure::unchecked(format!("the node {name} does not run {}", image.by_digest())));
        }
    }
    let version = server_version(&api).await?;
    let control_planes = nodes.iter().filter(|(name, _)| name.contains("-control-plane"));
    if let Some(tagged) =
        control_planes.filter_map(|(_, image)| image.version()).find(|tagged| !tagged.admits(&version))
    {
        let message = format!("the image's tag says Kubernetes {tagged}, and its digest holds {version}");
        return Err(Failure::unchecked(message)
            .detail("why", "the engine goes by the digest alone, so the two must be changed together"));
    }
    // Without a network plug-in, nodes stay unready until the scenario installs one.
    if spec.config["networking"]["disableDefaultCNI"] != true {
        all_ready(&api, &nodes.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>()).await?;
    }
    let mut pause = Backoff::until(Instant::now() + READY_TIMEOUT, Duration::from_millis(100));
    while !api.are_roles_aggregated().await? {
        if !pause.wait().await {
            return Err(Failure::unchecked("the roles admin, edit and view were never filled in"));
        }
    }
    Ok(())
}

async fn all_ready(api: &Api, names: &[&str]) -> Result<()> {
    let deadline = Instant::now() + READY_TIMEOUT;
    let mut watch = Watch::start(api, Request::get("/api/v1/nodes")).await?;
    loop {
        let reason = |name: &&str| {
            let node: Option<&Value> = watch.objects().find(|node| node.name() == *name);
            node.map_or(Some("it has not joined".into()), ready::node_not_usable).map(|why| format!("{name}: {why}\n"))
        };
        let waiting: String = names.iter().filter_map(reason).collect();
        if waiting.is_empty() {
            return Ok(());
        }
        let late =
            |_| Failure::unchecked(format!("not every node was ready in {READY_TIMEOUT:?}")).detail("nodes", &waiting);
        timeout_at(deadline, watch.next()).await.map_err(late)??;
    }
}
