//! Reads kubeconfigs, and writes our private ones.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use kube::config::{KubeConfigOptions, Kubeconfig};
use secrecy::ExposeSecret;
use serde_json::json;

use crate::api::root_cause;
use crate::failure::{Failure, Result};
use crate::secrets::Secrets;
use crate::source::{did_you_mean, to_yaml};

pub const CONTEXT: &str = "kubetrial";

pub fn with_token(server: &str, authority: &str, token: &str, namespace: &str) -> String {
    let cluster = json!({"server": server, "certificate-authority-data": BASE64_STANDARD.encode(authority)});
    to_yaml(&json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": CONTEXT,
        "clusters": [{"name": CONTEXT, "cluster": cluster}],
        "users": [{"name": CONTEXT, "user": {"token": token}}],
        "contexts": [{"name": CONTEXT, "context": {"cluster": CONTEXT, "user": CONTEXT, "namespace": namespace}}],
    }))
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
        let mut all = Kubeconfig::default();
        for path in &files {
            // kube's own message would quote the file, credentials and all.
            let unreadable = |error: kube::config::KubeconfigError| {
                let cause = root_cause(&error);
                let cause = cause.lines().next().unwrap_or_default();
                Failure::unchecked(format!("cannot read the kubeconfig {}: {cause}", path.display()))
            };
            all = Kubeconfig::read_from(path).and_then(|next| all.merge(next)).map_err(unreadable)?;
        }
        if files.is_empty() {
            let none = || Failure::unchecked("there is no kubeconfig").hint("name one with --kubeconfig or KUBECONFIG");
            all = own_account().filter(|_| context.is_none()).ok_or_else(none)?;
        }
        let no_current = || Failure::unchecked("the kubeconfig has no current context").hint("use --on context:NAME");
        let context = context.map(str::to_owned).or(all.current_context.clone()).ok_or_else(no_current)?;
        let names: Vec<&str> = all.contexts.iter().map(|named| named.name.as_str()).collect();
        let Some(chosen) =
            all.contexts.iter().find(|named| named.name == context).and_then(|named| named.context.clone())
        else {
            let hint = did_you_mean(&context, &names).unwrap_or_else(|| format!("it has: {}", names.join(", ")));
            return Err(Failure::unchecked(format!("the kubeconfig has no context `{context}`")).hint(hint));
        };
        all.contexts.retain(|named| named.name == context);
        all.clusters.retain(|named| named.name == chosen.cluster);
        all.auth_infos.retain(|named| Some(&named.name) == chosen.user.as_ref());
        all.current_context = Some(context.clone());
        let text = to_yaml(&serde_json::to_value(&all).map_err(anyhow::Error::from)?);
        let config = kube::Config::from_custom_kubeconfig(all, &KubeConfigOptions::default()).await;
        let config =
            config.map_err(|error| Failure::unchecked(format!("cannot use the context `{context}`: {error}")))?;
        Ok(Self { config, context, text })
    }

    pub fn secrets(&self) -> Secrets {
        let (user, secrets) = (&self.config.auth_info, Secrets::default());
        [&user.token, &user.password].into_iter().flatten().for_each(|value| secrets.learn(value.expose_secret()));
        secrets.learn_secret(&json!({"data": {"key": user.client_key_data.as_ref().map(ExposeSecret::expose_secret)}}));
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

fn own_account() -> Option<Kubeconfig> {
    let config = kube::Config::incluster().ok()?;
    let token_file = config.auth_info.token_file?;
    let mut own =
        Kubeconfig::from_yaml(&with_token(&config.cluster_url.to_string(), "", "", &config.default_namespace)).ok()?;
    let cluster = own.clusters[0].cluster.as_mut()?;
    cluster.certificate_authority_data = None;
    cluster.certificate_authority = Some(config.root_cert_file?.to_string_lossy().into_owned());
    let user = own.auth_infos[0].auth_info.as_mut()?;
    (user.token, user.token_file) = (None, Some(token_file));
    Some(own)
}
