//! Runs one command until it has done what the lesson says, or clearly will not.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::judge::{Judgement, judge};
use super::names::Names;
use super::nature::Pace;
use super::shell::{Home, Shell};
use super::{Command, Lesson, syntax};
use crate::api::Backoff;
use crate::failure::{Failure, Result};
use crate::session::Session;
use crate::session::calm;
use crate::snapshot::Context;
use crate::source::Source;
use crate::steps::{MAIN, Stage};
use crate::text::tail;

/// How long a command that follows for ever gets to fail, when the lesson shows no output to wait for.
const GLANCE: Duration = Duration::from_secs(1);
/// On simulated nodes, a read that still differs after this long will not come right. Deleting a namespace, the slowest
/// thing that lessons commonly wait for, takes 5 to 10 s.
const READ_PATIENCE: Duration = Duration::from_secs(12);

/// What lasts for one part of the lesson.
pub struct Desk<'a> {
    pub stage: &'a Stage,
    pub session: Arc<Session>,
    home: Home,
    shell: Shell,
    pub names: Names,
    context: Context,
    /// Nothing has been written since the cluster was last calm.
    is_calm: bool,
}

impl<'a> Desk<'a> {
    pub async fn new(lesson: &Lesson, stage: &'a Stage) -> Result<Self> {
        let session = stage.session(MAIN)?;
        let (proxy, site) = (session.proxy().await?, &session.site);
        let home = Home::new(proxy.folder(), &proxy.kubeconfig(), &site.cluster.search_path().await?)?;
        let typed: String = lesson.commands().map(|command| format!("{}\n", command.text)).collect();
        let nodes = site.node_names().await.iter().map(|node| (node.clone(), "[node]")).collect();
        let context = Context { names: nodes, sources: vec![Source::new("", &typed)] };
        Ok(Self {
            stage,
            shell: Shell::start(&home).await?,
            home,
            session,
            names: Names::default(),
            context,
            is_calm: false,
        })
    }

    pub async fn judged(&mut self, command: &Command) -> Result<Judgement> {
        let (pace, timeout) = (command.nature.pace, command.directives.timeout.unwrap_or(self.stage.timeout));
        let script = syntax::scan(&command.text);
        if script.is_unfinished {
            let hint = "a quote, a loop or a here-document is not closed; its last line must not be indented further";
            return Err(Failure::mismatch("the command does not end within its block").hint(hint));
        }
        if self.shell.is_over {
            self.shell = Shell::start(&self.home).await?;
        }
        // A learner types more slowly than pods start.
        if !self.is_calm && !command.nature.is_ours {
            calm::wait(&self.session, "", Instant::now() + self.stage.timeout).await?;
            self.is_calm = true;
        }
        self.is_calm &= pace == Pace::Read || command.nature.is_ours;
        let is_quick = self.session.site.cluster.info.simulated_nodes && command.directives.timeout.is_none();
        let patience = if is_quick { timeout.min(READ_PATIENCE) } else { timeout };
        let (text, started) = (self.names.realised(&command.text), Instant::now());
        let mut pause =
            Backoff::until(started + patience, Duration::from_millis(if pace == Pace::Read { 500 } else { 50 }));
        self.session.proxy().await?.take_incidents();
        self.enter(&text, pace, timeout).await?;
        if script.is_background {
            tokio::time::sleep(GLANCE).await;
        }
        let judgement = loop {
            let has_ended = pace == Pace::Once || self.shell.has_ended_by_itself();
            let printed = self.shell.printed()?;
            let judgement = judge(command, &printed, &self.names, &self.context);
            let is_too_early = pace == Pace::Follow && command.shown.is_none() && started.elapsed() < GLANCE;
            let may_change = !has_ended && !judgement.is_hopeless && !self.shell.is_over;
            if !(may_change && (judgement.fault.is_some() || is_too_early) && pause.wait().await) {
                break judgement;
            }
            if pace == Pace::Read {
                self.enter(&text, pace, timeout).await?;
            }
        };
        if pace == Pace::Follow {
            self.shell.stop().await;
        }
        match self.session.proxy().await?.take_incidents().blocked {
            Some(failure) if judgement.fault.is_some() => Err(failure),
            _ => Ok(judgement),
        }
    }

    async fn enter(&mut self, text: &str, pace: Pace, timeout: Duration) -> Result<()> {
        let (shell, deadline) = (&mut self.shell, Instant::now() + timeout);
        let in_time =
            if pace == Pace::Follow { shell.follow(text, deadline).await? } else { shell.run(text, deadline).await? };
        let failure = match (in_time, shell.is_over) {
            (true, false) => return Ok(()),
            (true, true) => Failure::mismatch("the command ended the lesson's shell"),
            (false, _) => Failure::mismatch(format!("still running after {}", humantime::format_duration(timeout)))
                .hint("give the block longer with <!-- kubetrial: timeout=2m -->"),
        };
        Err(failure.detail("output", tail(&shell.printed()?.text, 30)))
    }
}
