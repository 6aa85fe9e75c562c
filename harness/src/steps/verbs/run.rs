//! `run`: a program with no shell, or a plain `sh` script, judged by nothing but its exit code.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use kube::config::Kubeconfig;
use tokio::process::Command;

use crate::api::Backoff;
use crate::cluster::scratch::write_private;
use crate::failure::{Cause, Failure, Result};
use crate::judge::misspelling::CRLF_HINT;
use crate::process::{Output, Running, with_descendants};
use crate::scenario::Step;
use crate::source::{Problem, words};
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::{CONTAINS, ENV, EXIT, RESULT, RETRY};
use crate::steps::{Act, Seen, command, verdict};

const OWN: &[Key] = &[
    Key::new("shell", Shape::Flag, "Give the text to `sh -c` as it is"),
    Key::new("namespaced", Shape::Flag, "Add `--namespace $NAMESPACE`, unless the command names one"),
    Key::new("dir", Shape::Text, "The folder to run in"),
    Key::new("bin", Shape::Text, "A folder to put first on PATH"),
    Key::new("context-namespace", Shape::Text, "The namespace in its kubeconfig, if not the scenario's"),
    Key::new("ignore-failure", Shape::Flag, "Pass whatever the exit code, and if it runs out of time"),
    Key::new("quiet", Shape::Flag, "Discard its output"),
    Key::new("background", Shape::Flag, "Leave it running until the scenario has been cleaned up"),
    Key::new("detaches", Shape::Flag, "Leave what it starts running until the scenario has been cleaned up"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, ENV, EXIT, RETRY, CONTAINS, RESULT],
    needs: Needs::Kubectl,
    vet,
    ..Verb::new(Key::new("run", Shape::Script, "A program and its arguments"), |act| Box::pin(run(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    let text = step.subject_as_written().filter(|_| step.find("shell").is_none()).unwrap_or_default();
    words::refuse_operators(text, &words::split(text).unwrap_or_default())
        .map_err(|cause| step.given[0].span.problem(cause).hint("use `script`, or quote it"))?;
    let judging = ["exit", "retry", "contains", "that", "save", "snapshot"];
    step.exclude("background", &judging)?;
    step.exclude("ignore-failure", &judging)?;
    step.exclude("quiet", &judging[2..]).and(step.exclude("shell", &["namespaced"]))
}

async fn run(act: &Act<'_>) -> Result<Seen> {
    let command = prepare(act).await?;
    if act.is_set("background") {
        act.stage.keep_running(act.label(), Running::start(command, "")?);
        return Ok(Seen::default());
    }
    let proxy = act.session().proxy().await?;
    proxy.take_incidents();
    let ended = if act.is_set("detaches") { detach(act, command).await } else { command::finish(act, command).await };
    // That a write was kept from the cluster is never the command's own failure.
    if let Some(blocked) = proxy.take_incidents().blocked {
        return Err(ended.iter().fold(blocked, verdict::with_output));
    }
    match ended {
        Ok(output) if act.is_set("ignore-failure") => Ok(Output { exit: None, ..output }.into()),
        Err(failure) if act.is_set("ignore-failure") && failure.cause == Cause::Mismatch => Ok(Seen::default()),
        ended => ended.map(Seen::from),
    }
}

/// Waits for the command itself, and hands the rest of its session to the stage.
async fn detach(act: &Act<'_>, command: Command) -> Result<Output> {
    let mut running = Running::start(command, "")?;
    let mut pause = Backoff::until(act.deadline, Duration::from_millis(20));
    while running.exit_code().is_none() && pause.wait().await {}
    match running.exit_code() {
        None => Err(verdict::with_output(command::still_running(act), &running.so_far())),
        Some(0) => {
            let output = Output { exit: Some(0), ..running.so_far() };
            act.stage.keep_running(act.label(), running);
            Ok(output)
        }
        Some(_) => Ok(running.finish().await?),
    }
}

async fn prepare(act: &Act<'_>) -> Result<Command> {
    let is_unwatched = act.is_set("background") && act.is_set("ignore-failure");
    let (output, ending) = (
        if act.is_set("quiet") { " >/dev/null 2>&1" } else { "" },
        if is_unwatched { " || echo \"exited with $?\"" } else { "" },
    );
    let mut command = with_descendants("sh");
    command.args(["-c", &format!("{}\"$@\"{output}{ending}", if is_unwatched { "" } else { "exec " }), "sh"]);
    command::prepare(act, &mut command).await?;
    let beside = |key| std::path::absolute(act.stage.folder.join(act.text(key).unwrap_or(".".into())));
    let folder = beside("dir").context("cannot tell the working folder")?;
    let mut path: Vec<PathBuf> = std::env::split_paths(&variable(&command, "PATH")).collect();
    path.splice(0..0, beside("bin").ok().filter(|_| act.is_set("bin")));
    command.current_dir(&folder).env("PATH", std::env::join_paths(path).context("cannot extend PATH")?);
    if act.value("env").get("KUBECONFIG").is_none() {
        command.env("KUBECONFIG", kubeconfig(act).await?);
    }
    let words = words_of(act, &command, &folder)?;
    command.args(words);
    Ok(command)
}

/// As the command will see it.
fn variable(command: &Command, name: &str) -> String {
    let own = command.as_std().get_envs().find(|(key, _)| *key == name).and_then(|(_, value)| value);
    own.map(OsStr::to_owned).or_else(|| std::env::var_os(name)).unwrap_or_default().to_string_lossy().into_owned()
}

fn words_of(act: &Act, command: &Command, folder: &Path) -> Result<Vec<String>> {
    let text = act.text("run").unwrap_or_default();
    if act.is_set("shell") {
        return Ok(vec!["sh".into(), "-c".into(), text]);
    }
    let mut words = words::split(&words::expand(&text, |name| variable(command, name))).map_err(Failure::invalid)?;
    let program = words.first().ok_or_else(|| Failure::invalid("this command has no words"))?;
    let file = which::which_in(program, Some(variable(command, "PATH")), folder)
        .map_err(|_| Failure::mismatch(format!("there is no program `{program}`")))?;
    if has_crlf_shebang(&file) {
        return Err(Failure::mismatch(format!("`{program}` cannot be started")).hint(CRLF_HINT));
    }
    let names_one = |word: &String| word.starts_with("-n") || word.split('=').next() == Some("--namespace");
    if act.is_set("namespaced") && !words.iter().take_while(|word| *word != "--").any(names_one) {
        words.extend(["--namespace".into(), variable(command, "NAMESPACE")]);
    }
    Ok(words)
}

/// The shell would say only that it is not found.
fn has_crlf_shebang(program: &Path) -> bool {
    let first_line = File::open(program).ok().and_then(|file| BufReader::new(file).split(b'\n').next()?.ok());
    first_line.is_some_and(|line| line.starts_with(b"#!") && line.ends_with(b"\r"))
}

/// Written once, so that what one command changes in it holds for the next. A background command takes the direct
/// way, as a background script does.
async fn kubeconfig(act: &Act<'_>) -> Result<PathBuf> {
    let (session, proxy) = (act.session(), act.session().proxy().await?);
    let namespace = act.text("context-namespace").unwrap_or_else(|| session.namespace.clone());
    let way = if act.is_set("background") { "direct" } else { "proxied" };
    let path = proxy.folder().join(format!("{way}-{}", hex::encode(&namespace)));
    if path.exists() {
        return Ok(path);
    }
    if act.is_set("background") {
        return session.site.cluster.write_kubeconfig(&path, &namespace).map(|()| path);
    }
    let mut config = Kubeconfig::read_from(proxy.kubeconfig()).context("cannot read our kubeconfig")?;
    config.contexts.iter_mut().flat_map(|it| &mut it.context).for_each(|it| it.namespace = Some(namespace.clone()));
    write_private(&path, serde_json::to_string(&config).context("cannot write a kubeconfig")?)?;
    Ok(path)
}
