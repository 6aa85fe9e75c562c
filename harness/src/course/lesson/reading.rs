//! One run through a lesson: each command in turn, and after a failure on from the next heading.

use tokio::time::Instant;

use super::desk::Desk;
use super::pattern::ANYTHING;
use super::rewrite::{Edits, rewrite};
use super::{Command, Lesson};
use crate::course::{first_with_others, pointing_at};
use crate::failure::{Cause, Failure, Result};
use crate::runner::{Outcome, Verdict, requirements};
use crate::scenario::Scenario;
use crate::secrets::HIDDEN;
use crate::session::Session;
use crate::source::shown;
use crate::steps::Stage;
use crate::text::counted;

pub struct Reading<'a> {
    scenario: &'a Scenario,
    lesson: &'a Lesson,
    /// Rewrite stale output, and do not fail for it.
    pub updates: bool,
    /// An unmet `needs` is a failure.
    pub no_skips: bool,
    commands_run: usize,
    faults: Vec<Failure>,
    skips: Vec<(usize, String)>,
    deprecations: Vec<(usize, String)>,
    edits: Edits,
}

impl<'a> Reading<'a> {
    pub fn new(scenario: &'a Scenario, lesson: &'a Lesson) -> Self {
        let (faults, skips, deprecations, edits) = Default::default();
        Self { scenario, lesson, updates: false, no_skips: false, commands_run: 0, faults, skips, deprecations, edits }
    }

    /// Fails only if it cannot go on. The lesson's own faults come with [`Reading::conclude`].
    pub async fn part(&mut self, index: usize, stage: &Stage) -> Result<()> {
        let mut desk = Desk::new(self.lesson, stage).await?;
        let mut failed_section = None;
        for command in &self.lesson.parts[index] {
            if failed_section == Some(command.section) {
                self.skips.push((command.span.line(), "it follows a failure under the same heading".into()));
                continue;
            }
            let result = match (&command.skip, self.unmet(command, &desk.session).await?) {
                (None, None) => self.carry_out(command, &mut desk).await,
                (None, Some(need)) if self.no_skips => Err(Failure::mismatch(format!("the command {need}"))),
                (skip, need) => {
                    self.skips
                        .extend(skip.clone().or(need.map(|it| format!("it {it}"))).map(|it| (command.span.line(), it)));
                    Ok(())
                }
            };
            if let Err(failure) = result {
                let last = command.shown.iter().flat_map(|shown| shown.lines.last()).next();
                let around = command.span.through(last.map_or(&command.span, |line| &line.span));
                let failure = failure.map_text(|text| stage.log.secrets.hide(text));
                let failure = pointing_at(failure, &around, &command.span, &stage.log.secrets);
                if failure.cause == Cause::Unchecked {
                    return Err(failure);
                }
                self.faults.push(failure);
                failed_section = Some(command.section);
            }
        }
        Ok(())
    }

    async fn unmet(&self, command: &Command, session: &Session) -> Result<Option<String>> {
        let implied = command.nature.needs_containers.then(|| "containers".to_owned());
        let needs = command.directives.needs.iter().cloned().chain(implied).collect();
        let kubernetes = command.directives.kubernetes.clone();
        requirements::unmet(&Scenario { needs, kubernetes, ..self.scenario.clone() }, Some(&session.site)).await
    }

    async fn carry_out(&mut self, command: &Command, desk: &mut Desk<'_>) -> Result<()> {
        let (started, line, log) = (Instant::now(), command.span.line(), desk.stage.log.clone());
        let result = desk.judged(command).await.and_then(|judgement| {
            desk.names = judgement.names;
            self.deprecations.extend(judgement.deprecations.iter().map(|warning| (line, log.secrets.hide(warning))));
            let Some((revised, shown)) = judgement.revised.zip(command.shown.as_ref()).filter(|_| self.updates) else {
                return judgement.fault.map_or(Ok(()), Err);
            };
            for (old, new) in shown.lines.iter().zip(revised).filter(|(old, new)| *new != [old.text.as_str()]) {
                let safe = |text: &String| {
                    if *text == old.text { text.clone() } else { log.secrets.hide(text).replace(HIDDEN, ANYTHING) }
                };
                self.edits.insert(old.span.line(), new.iter().map(|text| shown.margin.clone() + &safe(text)).collect());
            }
            Ok(())
        });
        self.commands_run += usize::from(!command.nature.is_ours);
        let label = command.span.text().lines().next().unwrap_or_default().trim();
        desk.stage.record(label.into(), line, started, result.is_ok(), None);
        result
    }

    /// Adds what was found to the outcome of the parts, and gives the notes for the user.
    pub fn conclude(mut self, outcome: &mut Outcome) -> Vec<String> {
        let file = shown(&self.lesson.source.path);
        if !self.edits.is_empty() && outcome.failure.is_none() {
            match rewrite(self.lesson, &self.edits) {
                Ok(()) => outcome.snapshots_written.push(file.clone()),
                Err(error) => self.faults.push(error.into()),
            }
        }
        self.faults.extend(outcome.failure.take());
        outcome.failure = first_with_others(self.faults).err();
        let is_idle = self.commands_run == 0 && outcome.failure.is_none();
        outcome.verdict =
            outcome.failure.as_ref().map_or(if is_idle { Verdict::Skipped } else { Verdict::Passed }, Verdict::from);
        let listed = |what: &str, all: &[(usize, String)]| {
            let lines: Vec<String> = all.iter().map(|(line, _)| line.to_string()).collect();
            (!all.is_empty())
                .then(|| format!("{what} line{} {}", if all.len() > 1 { "s" } else { "" }, lines.join(", ")))
        };
        let remarks: Vec<String> = listed("skipped", &self.skips)
            .into_iter()
            .chain(listed("a deprecation warning at", &self.deprecations))
            .collect();
        let count = counted(self.commands_run, "command");
        outcome.reason = (!remarks.is_empty()).then(|| format!("ran {count}; {}", remarks.join("; ")));
        let skips = self.skips.iter().map(|(line, reason)| format!("{file}:{line}: skipped: {reason}"));
        let warning = |(line, text): &(usize, String)| format!("{file}:{line}: the lesson does not show this: {text}");
        skips.chain(self.deprecations.iter().map(warning)).collect()
    }
}
