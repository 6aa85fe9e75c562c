//! `kubetrial shell`.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use anyhow::Context;
use clap::Args;
use rustix::process::{Pid, Signal};
use tokio::signal::unix::{SignalKind, signal};

use super::Stop;
use super::flags::ClusterFlags;
use crate::cluster::{Cluster, Host, Target};
use crate::failure::{Failure, Result};
use crate::process::exit_code;
use crate::report::Terminal;
use crate::runner::{Event, Events, announce_downloads};
use crate::scenario::Project;
use crate::source::Problem;

#[derive(Args)]
pub struct Shell {
    /// The command to run [default: $SHELL]
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Shell {
    pub fn execute(self) -> Result<ExitCode, Stop> {
        let project = Project::find(Path::new("."), &[])?;
        let [target] = &self.cluster.targets(&project)?[..] else {
            return Err(Problem::new("`shell` takes one --on").into());
        };
        let code = super::runtime()?.block_on(Box::pin(self.enter(target, self.cluster.host(&project))))?;
        Ok(ExitCode::from(code as u8))
    }

    async fn enter(&self, target: &Target, mut host: Host) -> Result<i32> {
        let terminal = Arc::new(Mutex::new(Terminal::aside()));
        let shown_on = terminal.clone();
        let show: Events = Arc::new(move |event| shown_on.lock().unwrap().show(&event));
        announce_downloads(&mut host, &show);
        let listen = |kind| signal(kind).context("cannot listen for signals");
        let (mut interrupt, mut terminate, mut hangup) =
            (listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?, listen(SignalKind::hangup())?);

        let started = std::time::Instant::now();
        show(Event::ClusterStarting { target: target.name.clone() });
        let mut start = Box::pin(Cluster::start(target, &host));
        let cluster = loop {
            tokio::select! {
                cluster = &mut start => break cluster,
                _ = async { tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hangup.recv() => {} } } => host.interrupted.cancel(),
            }
        };
        let cluster = cluster.inspect_err(|_| terminal.lock().unwrap().clear())?;
        let session = async {
            let path = cluster.search_path().await.inspect_err(|_| terminal.lock().unwrap().clear())?;
            show(Event::ClusterReady { info: cluster.info.clone(), seconds: started.elapsed().as_secs_f64() });
            terminal.lock().unwrap().clear();
            let mut child = self.spawn(&cluster, &path)?;
            loop {
                // Ctrl-C reaches the command from the terminal, and is the command's to act on.
                let passed_on = tokio::select! {
                    status = child.wait() => return Ok(exit_code(status.context("lost the command")?)),
                    _ = terminate.recv() => Signal::TERM,
                    _ = hangup.recv() => Signal::HUP,
                };
                child
                    .id()
                    .and_then(|id| Pid::from_raw(id as i32))
                    .inspect(|pid| _ = rustix::process::kill_process(*pid, passed_on));
            }
        };
        let code = session.await;
        let died = futures::FutureExt::now_or_never(cluster.death());
        cluster.stop(false).await?;
        died.map_or(code, Err)
    }

    fn spawn(&self, cluster: &Cluster, path: &OsString) -> Result<tokio::process::Child> {
        let shell = [std::env::var_os("SHELL").unwrap_or_else(|| "sh".into())];
        let words = if self.command.is_empty() { &shell[..] } else { &self.command };
        if self.command.is_empty() {
            eprintln!("kubectl now talks to this cluster; `exit` ends it");
        }
        let mut command = tokio::process::Command::new(&words[0]);
        command
            .args(&words[1..])
            .env("PATH", path)
            .env("KUBECONFIG", &cluster.kubeconfig)
            .env("KUBECACHEDIR", cluster.folder.join("cache"));
        command.spawn().map_err(|error| Failure::invalid(format!("cannot run {}: {error}", words[0].display())))
    }
}
