//! A pod does not start until the ConfigMaps and Secrets that it needs exist.

use serde_json::Value;

use super::behaviour::Containers;
use crate::api::{Api, Route};
use crate::failure::Result;
use crate::json::{Json, walk};

struct Reference<'a> {
    kind: &'static str,
    name: &'a str,
    keys: Vec<&'a str>,
}

/// How the pod is stuck, if it is.
pub async fn blocker(api: &Api, pod: &Value) -> Result<Option<Containers>> {
    let spec = &pod["spec"];
    // Admission adds the account's volume to every pod, and its ConfigMap is in every namespace.
    let volumes = spec["volumes"].list().iter().filter(|volume| !volume["name"].text().starts_with("kube-api-access-"));
    let containers = spec["initContainers"].list().iter().chain(spec["containers"].list());
    let users =
        volumes.map(|it| ("ContainerCreating", it)).chain(containers.map(|it| ("CreateContainerConfigError", it)));
    let needed: Vec<_> =
        users.flat_map(|(reason, user)| references(user).into_iter().map(move |it| (reason, it))).collect();
    for (reason, Reference { kind, name, keys }) in needed {
        let lower = kind.to_lowercase();
        let route = Route::new("v1", &format!("{lower}s")).within(pod.namespace()).named(name);
        let message = match api.get(&route.path()).await? {
            None => Some(format!("{lower} {name:?} not found")),
            Some(found) => keys
                .iter()
                .find(|key| found["data"].get(key).or(found["binaryData"].get(key)).is_none())
                .map(|key| format!("couldn't find key {key} in {kind} {}/{name}", pod.namespace())),
        };
        if let Some(message) = message {
            return Ok(Some(Containers::Waiting { reason, message }));
        }
    }
    Ok(None)
}

fn references(user: &Value) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    walk(user, &mut |inner| {
        for (field, source) in inner.fields().filter(|(_, source)| source["optional"] != true) {
            let kind = match field.as_str() {
                "configMap" | "configMapRef" | "configMapKeyRef" => "ConfigMap",
                "secret" | "secretRef" | "secretKeyRef" => "Secret",
                _ => continue,
            };
            let keys = source["items"].list().iter().chain([source]).filter_map(|item| item["key"].as_str()).collect();
            found.extend(source["name"].as_str().or(source["secretName"].as_str()).map(|name| Reference {
                kind,
                name,
                keys,
            }));
        }
    });
    found
}
