//! Runs `kubectl` and `script` against the scenario's cluster.

use tokio::process::Command;
use tokio::time::timeout_at;

use super::{Act, Seen, refusals, verdict};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::process::{Output, Running};
use crate::secrets::Secrets;
use crate::source::{self, Dialect, Source};

/// Sets the command up to reach the cluster, and no other, through the session's proxy.
pub async fn prepare(act: &Act<'_>, command: &mut Command) -> Result<()> {
    let words = act.texts(act.step.verb.name());
    let secrets = &act.stage.log.secrets;
    secrets.learn_command(&words.join(" "));
    // As words, a value with spaces in it is whole.
    let literals = words.iter().filter_map(|word| word.strip_prefix("--from-literal=")?.split_once('='));
    literals.filter(|_| words.iter().any(|word| word == "secret")).for_each(|(_, value)| secrets.learn(value));
    learn_printed(secrets, act.value("stdin").text());
    let (session, proxy) = (act.session(), act.session().proxy().await?);
    command.current_dir(&act.stage.folder).env("PATH", session.site.cluster.search_path().await?);
    command.env("KUBECONFIG", proxy.kubeconfig()).env("NAMESPACE", &session.namespace);
    // The user's aliases and cached discovery would make the same step differ between machines.
    command.env("KUBECACHEDIR", proxy.folder().join("cache")).env("KUBERC", "off");
    command.envs(act.value("env").fields().map(|(name, value)| (name, value.plain())));
    Ok(())
}

pub async fn run(act: &Act<'_>, command: Command) -> Result<Seen> {
    let proxy = act.session().proxy().await?;
    proxy.take_incidents();
    let (output, incidents) = (finish(act, command).await?, proxy.take_incidents());
    // A script can swallow a failure, as with `! kubectl get …`; kubectl alone exits 0 only if it did without.
    let denied = incidents.denied.filter(|_| output.exit != Some(0) || act.step.verb.name() == "script");
    match incidents.blocked.or(denied).or_else(|| refusals::misspelt_command(act, &output)) {
        Some(failure) => Err(verdict::with_output(failure, &output)),
        None => Ok(output.into()),
    }
}

/// Runs it to its end, or to the deadline.
pub async fn finish(act: &Act<'_>, command: Command) -> Result<Output> {
    let mut running = Running::start(command, &act.text("stdin").unwrap_or_default())?;
    let Ok(output) = timeout_at(act.deadline, running.finish()).await else {
        return Err(verdict::with_output(still_running(act), &running.so_far()));
    };
    Ok(output.inspect(|output| learn_printed(&act.stage.log.secrets, &output.stdout))?)
}

pub fn still_running(act: &Act) -> Failure {
    Failure::mismatch(format!("still running after {}", humantime::format_duration(act.timeout)))
}

/// A Secret that never reaches the server, as with `--dry-run=client`.
fn learn_printed(secrets: &Secrets, text: &str) {
    let source = Source::new("output", if text.contains("Secret") { text } else { "" });
    if source::parse(&source, Dialect::Kubectl).is_ok() {
        secrets.learn_from(&source.secrets);
    }
}
