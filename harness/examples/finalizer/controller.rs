//! Lists each Member in its namespace's ConfigMap `roster`. Garbage collection cannot remove one key of a ConfigMap,
//! so a finalizer holds a deleted Member until its entry is gone.

use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, Patch, WatchEvent};
use kube::{Api, Client, ResourceExt};
use serde_json::{Value, json};

pub const FINALIZER: &str = "team.example.com/roster";

/// Those of one namespace, or of all.
pub fn members(client: Client, namespace: Option<&str>) -> Api<DynamicObject> {
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("team.example.com", "v1", "Member"));
    match namespace {
        Some(namespace) => Api::namespaced_with(client, namespace, &resource),
        None => Api::all_with(client, &resource),
    }
}

pub async fn run(client: Client, namespace: Option<String>) {
    loop {
        // A new watch begins with every Member that there is, so what failed is tried again.
        if let Err(error) = follow(&client, namespace.as_deref()).await {
            eprintln!("{error}");
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }
}

async fn follow(client: &Client, namespace: Option<&str>) -> kube::Result<()> {
    let mut events = members(client.clone(), namespace).watch(&Default::default(), "0").await?.boxed();
    while let Some(event) = events.try_next().await? {
        if let WatchEvent::Added(member) | WatchEvent::Modified(member) = event {
            reconcile(client, &member).await?;
        }
    }
    Ok(())
}

async fn reconcile(client: &Client, member: &DynamicObject) -> kube::Result<()> {
    let mut finalizers = member.finalizers().to_vec();
    let is_held = finalizers.iter().any(|name| name == FINALIZER);
    match (member.metadata.deletion_timestamp.is_some(), is_held) {
        // The finalizer comes first, so that there is never an entry without it.
        (false, false) => finalizers.push(FINALIZER.into()),
        (false, true) => return set_entry(client, member, &member.data["spec"]["role"]).await,
        (true, true) => {
            set_entry(client, member, &Value::Null).await?;
            finalizers.retain(|name| name != FINALIZER);
        }
        (true, false) => return Ok(()),
    }
    let patch = json!({"metadata": {"resourceVersion": member.resource_version(), "finalizers": finalizers}});
    let members = members(client.clone(), member.namespace().as_deref());
    members.patch(&member.name_any(), &Default::default(), &Patch::Merge(patch)).await.map(drop)
}

/// Null removes the entry.
async fn set_entry(client: &Client, member: &DynamicObject, role: &Value) -> kube::Result<()> {
    let maps = Api::<ConfigMap>::namespaced(client.clone(), &member.namespace().unwrap_or_default());
    if maps.get_opt("roster").await?.is_none() {
        if role.is_null() {
            return Ok(());
        }
        let mut roster = ConfigMap::default();
        roster.metadata.name = Some("roster".into());
        maps.create(&Default::default(), &roster).await?;
    }
    eprintln!("{} is now {role}", member.name_any());
    let patch = Patch::Merge(json!({"data": {member.name_any(): role}}));
    maps.patch("roster", &Default::default(), &patch).await.map(drop)
}
