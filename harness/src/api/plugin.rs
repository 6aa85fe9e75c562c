//! Runs a kubeconfig's credential plug-in.

use std::io::IsTerminal;
use std::process::Stdio;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::Timestamp;
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::source::{self, Dialect, Source};

/// Time for a person to log in through a browser.
const PATIENCE: Duration = Duration::from_secs(300);

/// Gives `user` what the plug-in prints, and says when that runs out. Its other stream is the terminal's.
pub(super) async fn run(exec: &ExecConfig, user: &mut AuthInfo) -> Result<Option<Timestamp>> {
    let program = exec.command.as_deref().unwrap_or_default();
    let failed = |cause: String| Failure::unchecked(format!("the credential plug-in {program} {cause}"));
    let interactive = exec.interactive_mode != Some(ExecInteractiveMode::Never) && std::io::stdin().is_terminal();
    if !interactive && exec.interactive_mode == Some(ExecInteractiveMode::Always) {
        return Err(failed("needs a terminal".into()));
    }
    let mut spec = json!({"interactive": interactive});
    exec.cluster.iter().for_each(|cluster| spec["cluster"] = json!(cluster));
    let question = json!({"apiVersion": exec.api_version, "kind": "ExecCredential", "spec": spec});

    let mut command = tokio::process::Command::new(program);
    command.args(exec.args.iter().flatten()).kill_on_drop(true).stdout(Stdio::piped());
    command.stdin(if interactive { Stdio::inherit() } else { Stdio::null() });
    let variables = exec.env.iter().flatten();
    command.envs(variables.filter_map(|it| Some((it.get("name")?, it.get("value").map_or("", String::as_str)))));
    command.env("KUBERNETES_EXEC_INFO", question.to_string());
    let output = tokio::time::timeout(PATIENCE, async { command.spawn()?.wait_with_output().await }).await;
    let output = output
        .map_err(|_| failed(format!("gave no answer in {PATIENCE:?}")))?
        .map_err(|error| failed(format!("cannot be started: {error}")).maybe_hint(exec.install_hint.clone()))?;
    if !output.status.success() {
        return Err(failed(format!("failed ({})", output.status)));
    }

    let printed = source::parse(&Source::new(program, &String::from_utf8_lossy(&output.stdout)), Dialect::Kubectl);
    let status = printed.ok().and_then(|documents| Some(documents.first()?.get("status")?.to_json()));
    let status: Value = status.unwrap_or_default();
    let given = |key: &str| Some(status[key].text()).filter(|text| !text.is_empty());
    user.token = given("token").map(Into::into);
    user.client_certificate_data = given("clientCertificateData").map(|pem| BASE64_STANDARD.encode(pem));
    user.client_key_data = given("clientKeyData").map(|pem| BASE64_STANDARD.encode(pem).into());
    if user.token.is_none() && user.client_key_data.is_none() {
        return Err(failed("printed no ExecCredential with a token or a certificate".into()));
    }
    let expiry = given("expirationTimestamp").map(str::parse).transpose();
    expiry.map_err(|_| failed("printed an expirationTimestamp that is no time".into()))
}
