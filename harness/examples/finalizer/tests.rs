//! The controller as a task of each test, watching only that test's namespace.

use std::time::Duration;

use anyhow::Result;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::DynamicObject;
use kube::{Api, ResourceExt};
use kubetrial::Sandbox;
use serde_json::json;
use tokio::task::JoinHandle;

use crate::controller::{self, FINALIZER};

fn start_controller(sandbox: &Sandbox) -> JoinHandle<()> {
    tokio::spawn(controller::run(sandbox.client(), Some(sandbox.namespace().into())))
}

async fn sandbox_with(names: &[&str]) -> Result<(Sandbox, Api<DynamicObject>)> {
    let sandbox = Sandbox::new().await?;
    sandbox.install("harness/examples/finalizer/crd.yaml").await?;
    let members = controller::members(sandbox.client(), Some(sandbox.namespace()));
    for name in names {
        let member = json!({
            "apiVersion": "team.example.com/v1",
            "kind": "Member",
            "metadata": {"name": name},
            "spec": {"role": "pilot"},
        });
        members.create(&Default::default(), &serde_json::from_value(member)?).await?;
    }
    Ok((sandbox, members))
}

async fn roster(sandbox: &Sandbox) -> Result<Vec<String>> {
    let roster = Api::<ConfigMap>::default_namespaced(sandbox.client()).get_opt("roster").await?;
    Ok(roster.and_then(|roster| roster.data).unwrap_or_default().into_keys().collect())
}

async fn eventually(check: impl AsyncFn() -> Result<bool>) -> Result<()> {
    let wait = async {
        while !check().await? {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(())
    };
    tokio::time::timeout(Duration::from_secs(30), wait).await?
}

#[tokio::test]
async fn a_deleted_member_leaves_the_roster() -> Result<()> {
    let (sandbox, members) = sandbox_with(&["ada", "bob"]).await?;
    start_controller(&sandbox);
    eventually(async || Ok(roster(&sandbox).await? == ["ada", "bob"])).await?;

    members.delete("ada", &Default::default()).await?;
    eventually(async || Ok(members.get_opt("ada").await?.is_none())).await?;
    assert_eq!(roster(&sandbox).await?, ["bob"]);
    Ok(())
}

#[tokio::test]
async fn a_member_deleted_while_the_controller_is_down_waits_for_it() -> Result<()> {
    let (sandbox, members) = sandbox_with(&["ada"]).await?;
    let controller = start_controller(&sandbox);
    eventually(async || Ok(roster(&sandbox).await? == ["ada"])).await?;
    controller.abort();

    members.delete("ada", &Default::default()).await?;
    assert_eq!(members.get("ada").await?.finalizers(), [FINALIZER]);

    start_controller(&sandbox);
    eventually(async || Ok(members.get_opt("ada").await?.is_none())).await?;
    assert_eq!(roster(&sandbox).await?, [""; 0]);
    Ok(())
}
