//! Reads kubeconfigs, and writes our private ones.

mod merged;

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use kube::config::{KubeConfigOptions, Kubeconfig};
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::secrets::Secrets;
use crate::source::to_yaml;
use merged::Merged;

pub const CONTEXT: &str = "kubetrial";

pub fn with_token(server: &str, authority: &str, token: &str, namespace: &str) -> String {
    let cluster = json!({"server": server, "certificate-authority-data": BASE64_STANDARD.encode(authority)});
    to_yaml(&single(cluster, json!({"token": token}), namespace))
}

fn single(cluster: Value, user: Value, namespace: &str) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": CONTEXT,
        "clusters": [{"name": CONTEXT, "cluster": cluster}],
        "users": [{"name": CONTEXT, "user": user}],
        "contexts": [{"name": CONTEXT, "context": {"cluster": CONTEXT, "user": CONTEXT, "namespace": namespace}}],
    })
}

/// A way into a cluster.
pub struct Access {
    pub config: kube::Config,
    pub context: String,
    /// A kubeconfig with that context alone.
    pub text: String,
}

impl Access {
    /// From `file`, or from where kubectl looks, or from the pod's own account.
    pub async fn load(file: Option<&Path>, context: Option<&str>) -> Result<Self> {
        let files = file.map_or_else(usual_files, |file| vec![file.to_owned()]);
        let mut all = Merged::default();
        files.iter().try_for_each(|path| all.add_file(path))?;
        if files.is_empty() {
            let none = || Failure::unchecked("there is no kubeconfig").hint("name one with --kubeconfig or KUBECONFIG");
            all.add(&own_account().filter(|_| context.is_none()).ok_or_else(none)?, Path::new("/"));
        }
        let no_current = || Failure::unchecked("the kubeconfig has no current context").hint("use --on context:NAME");
        let context = context.map(str::to_owned).or(all.current.clone()).ok_or_else(no_current)?;
        let chosen = all.only(&context)?;
        let unusable = |cause: &str| Failure::unchecked(format!("cannot use the context `{context}`: {cause}"));
        // Between its first word and its last, serde's message quotes the value.
        let typed: Kubeconfig = serde_json::from_value(chosen.clone()).map_err(|error| {
            unusable(&format!(
                "a value in it is not {}",
                error.to_string().rsplit("expected ").next().unwrap_or_default()
            ))
        })?;
        let config = kube::Config::from_custom_kubeconfig(typed, &KubeConfigOptions::default()).await;
        let mut config = config.map_err(|error| unusable(&error.to_string()))?;
        // As for kubectl, the environment's proxy is not for loopback.
        if super::is_loopback(&config.cluster_url.to_string())
            && chosen["clusters"][0]["cluster"]["proxy-url"].is_null()
        {
            config.proxy_url = None;
        }
        Ok(Self { config, context, text: to_yaml(&chosen) })
    }

    pub fn secrets(&self) -> Secrets {
        let (user, secrets) = (&self.config.auth_info, Secrets::default());
        [&user.token, &user.password].into_iter().flatten().for_each(|value| secrets.learn(value.expose_secret()));
        user.client_key_data.iter().for_each(|key| secrets.learn_encoded("key", key.expose_secret()));
        let provided = user.auth_provider.iter().flat_map(|provider| &provider.config);
        provided
            .filter(|(key, _)| key.ends_with("-token") || key.ends_with("-secret"))
            .for_each(|(_, it)| secrets.learn(it));
        let files = [&user.token_file, &user.client_key].into_iter().flatten();
        files.flat_map(std::fs::read_to_string).for_each(|text| secrets.learn(&text));
        secrets
    }
}

/// Like kubectl, it passes over listed files that do not exist.
fn usual_files() -> Vec<PathBuf> {
    let listed = std::env::var_os("KUBECONFIG").filter(|list| !list.is_empty());
    let home = || dirs::home_dir().map(|home| home.join(".kube/config")).into_iter().collect();
    let mut files: Vec<PathBuf> = listed.map_or_else(home, |list| std::env::split_paths(&list).collect());
    files.retain(|file| file.exists());
    files
}

fn own_account() -> Option<Value> {
    let config = kube::Config::incluster().ok()?;
    let cluster = json!({"server": config.cluster_url.to_string(), "certificate-authority": config.root_cert_file?});
    Some(single(cluster, json!({"tokenFile": config.auth_info.token_file?}), &config.default_namespace))
}
