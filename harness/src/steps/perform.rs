//! Runs a step: `each`, `if`, the wait for earlier writes, the deadline, `retry`, and then the snapshot and `save`.

use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::grammar::{Needs, Pace};
use super::observe::Observer;
use super::target::Selection;
use super::{Act, Seen, Stage, StepRecord, verdict};
use crate::api::{Backoff, Exchange};
use crate::expr::Scope;
use crate::failure::{Cause, Detail, Failure, Result};
use crate::json::Json;
use crate::scenario::{Arg, Step};
use crate::session::{QUIET, Settle};
use crate::snapshot::Update;
use crate::source::Excerpt;

/// After the deadline, for a verb to say in its own words what it was waiting for.
pub(super) const GRACE: Duration = Duration::from_secs(5);
const SETTLE_PATIENCE: Duration = Duration::from_secs(20);

impl Stage {
    /// Stops at the first failure. `locals` are the `item` and `with` values of the steps around these.
    pub fn perform<'a>(&'a self, steps: &'a [Step], locals: &'a Scope) -> BoxFuture<'a, Result<()>> {
        async move {
            for step in steps {
                self.perform_each(step, locals).await.map_err(|failure| self.locate(failure, step))?;
            }
            Ok(())
        }
        .boxed()
    }

    /// Runs `on-failure` steps, each whatever became of the last, and gives what they saw.
    pub async fn collect(&self, steps: &[Step]) -> Vec<Detail> {
        *self.collected.lock().unwrap() = Some(Vec::new());
        for step in steps {
            if let Err(failure) = self.perform(std::slice::from_ref(step), &Scope::default()).await {
                self.note_collected(&format!("{} failed", step.label()), || failure.message);
            }
        }
        self.collected.lock().unwrap().take().unwrap_or_default()
    }

    fn note_collected(&self, title: &str, text: impl FnOnce() -> String) {
        if let Some(collected) = &mut *self.collected.lock().unwrap() {
            collected.push(Detail { title: format!("on-failure, {title}"), text: text().trim_end().to_owned() });
        }
    }

    pub(super) fn locate(&self, failure: Failure, step: &Step) -> Failure {
        let focus = failure.key.and_then(|key| step.find(key)).unwrap_or(&step.given[0]);
        let excerpt =
            failure.excerpt.or_else(|| Some(Box::new(Excerpt::new(&step.span, &focus.span, &self.log.secrets))));
        Failure { excerpt, ..failure }
    }

    pub(super) fn scope_with(&self, locals: &Scope) -> Scope {
        let mut scope = self.scope();
        scope.extend(locals.clone());
        scope
    }

    /// Notes a finished step, with the requests that were sent since the last one.
    pub fn record(&self, label: String, line: usize, started: Instant, passed: bool, answer: Option<Value>) {
        let hide = |exchange: Exchange| Exchange {
            path: self.log.secrets.hide(&exchange.path),
            request: self.log.secrets.hide_in(&exchange.request),
            response: self.log.secrets.hide_in(&exchange.response),
            ..exchange
        };
        let (label, seconds) = (self.log.secrets.hide(&label), started.elapsed().as_secs_f64());
        let requests = self.log.take().into_iter().map(hide).collect();
        self.records.lock().unwrap().push(StepRecord { label, line, seconds, passed, requests, answer });
    }

    async fn perform_each(&self, step: &Step, locals: &Scope) -> Result<()> {
        let Some(each) = step.template("each") else { return self.perform_once(step, locals).await };
        let items = each.render(&self.scope_with(locals)).map_err(|error| Failure::from(error).at("each"))?;
        match items.as_array().map(Vec::len) {
            None => {
                return Err(Failure::invalid(format!("`each`: expected a list, found {}", items.brief())).at("each"));
            }
            Some(0) => {
                return Err(Failure::mismatch("`each` is empty, so the step checks nothing")
                    .at("each")
                    .hint("guard it with `if`"));
            }
            Some(_) => {}
        }
        for item in items.list() {
            let result = self.perform_once(step, &locals.with("item", item.clone())).await;
            result.map_err(|failure| failure.detail("item", item.brief()))?;
        }
        Ok(())
    }

    async fn perform_once(&self, step: &Step, locals: &Scope) -> Result<()> {
        let scope = self.scope_with(locals);
        for condition in step.expressions("if") {
            if !condition.is_true(&scope).map_err(|error| Failure::invalid(error.message).at("if"))? {
                return Ok(());
            }
        }
        let mut act = Act::new(step, self, scope, locals.clone())?;
        let (started, mut answer) = (Instant::now(), None);
        act.prepare().await?;
        act.restart_clock();
        let result = match step.verb.pace {
            Pace::Own(_) | Pace::Nesting => act.run(&mut answer).await,
            _ => timeout_at(act.deadline + act.duration("holds").unwrap_or_default() + GRACE, act.run(&mut answer))
                .await
                .unwrap_or_else(|_| {
                    Err(Failure::unchecked(format!(
                        "the server gave no answer in {}",
                        humantime::format_duration(act.timeout)
                    )))
                }),
        };
        let result = result.and_then(|()| self.check_background());
        self.record(act.label(), step.span.line(), started, result.is_ok(), answer);
        match (result, act.session_if_any()) {
            (Err(failure), Some(session)) if failure.cause == Cause::Mismatch && failure.excerpt.is_none() => {
                Err(super::diagnose::add_context(failure, session, &act.namespace()).await)
            }
            (result, _) => result,
        }
    }
}

impl Act<'_> {
    /// What must be so before the step's own time starts: kubectl is here, and earlier writes are in force.
    pub(super) async fn prepare(&self) -> Result<()> {
        let Some(session) = self.session_if_any() else { return Ok(()) };
        if self.step.verb.needs == Needs::Kubectl {
            session.site.cluster.tools().await?;
        }
        let deadline = Instant::now() + self.timeout.max(self.stage.timeout).max(SETTLE_PATIENCE);
        session.settle(Settle::Rules, deadline).await?;
        let watched = if self.step.verb.pace == Pace::Watching { Selection::of(self).await.ok() } else { None };
        session.settle(watched.as_ref().map_or(Settle::All, |it| Settle::ExceptStatusOf(&it.route)), deadline).await?;
        if self.takes_snapshot() || self.stage.settings.compare {
            session.settle_workloads(deadline).await?;
        }
        Ok(())
    }

    fn takes_snapshot(&self) -> bool {
        self.is_set("snapshot") && self.stage.settings.update != Update::Ignore
    }

    pub(super) async fn run(&self, answer: &mut Option<Value>) -> Result<()> {
        self.require_saved_fields().await?;
        let mut seen = self.until_it_passes(answer).await?;
        self.stage.note_collected(&self.label(), || seen.as_text(&self.stage.log.secrets));
        if self.takes_snapshot() {
            seen = self.take_snapshot(seen).await.map_err(|failure| failure.at("snapshot"))?;
        }
        if let Some(Arg::Saves(saves)) = self.step.find("save").map(|given| &given.arg) {
            let scope = verdict::scope_for(self, &seen, saves.iter().map(|(_, expr)| expr))?;
            for (name, expr) in saves {
                if expr.uses("object") && seen.objects.len() != 1 {
                    let message = format!("`object` is one object, and the step saw {}", seen.objects.len());
                    return Err(Failure::mismatch(message)
                        .at("save")
                        .hint("use `objects[0]`, or narrow the selection"));
                }
                self.stage.save(name, expr.eval(&scope).map_err(|error| Failure::from(error).at("save"))?);
                self.note_origin(name, expr, &seen);
            }
        }
        Ok(())
    }

    async fn until_it_passes(&self, answer: &mut Option<Value>) -> Result<Seen> {
        let mut pause = Backoff::until(self.waits_until, Duration::from_millis(250));
        let mut last_whole_try = None;
        loop {
            let (seen, judged) = match (self.step.verb.act)(self).await {
                Ok(seen) => {
                    let judged = verdict::judge(self, &seen).await;
                    (Some(seen), judged)
                }
                // A try that the deadline cut short says less than the one before it.
                Err(failure) if Instant::now() >= self.deadline => {
                    (None, Err(last_whole_try.take().unwrap_or(failure)))
                }
                Err(failure) => (None, Err(failure)),
            };
            let may_yet_pass =
                judged.as_ref().is_err_and(|failure| [Cause::Mismatch, Cause::Unknown].contains(&failure.cause));
            if may_yet_pass && self.is_set("retry") && !self.wrote_unexpectedly(seen.as_ref()) && pause.wait().await {
                last_whole_try = judged.err();
                continue;
            }
            if self.stage.settings.compare && self.session_if_any().is_some() && (may_yet_pass || judged.is_ok()) {
                *answer = Some(Observer::new(self).await.for_comparison(seen.as_ref(), judged.as_ref().err()));
                if let Some(seen) = seen {
                    return Ok(seen);
                }
            }
            return judged.map(|()| seen.unwrap_or_default());
        }
    }

    /// A second try could be refused just because the first went through.
    fn wrote_unexpectedly(&self, seen: Option<&Seen>) -> bool {
        let writes = match self.text("request") {
            Some(request) => !request.starts_with("GET ") && !request.contains("dryRun"),
            None => self.step.verb.keys().any(|key| key.name == "dry-run") && !self.is_set("dry-run"),
        };
        writes && self.is_set("fails") && seen.is_some_and(|seen| seen.responses.iter().any(|it| it.is_success()))
    }

    /// An answer that differs from the stored one is asked for again until it has stopped changing.
    async fn take_snapshot(&self, mut seen: Seen) -> Result<Seen> {
        let wanted = crate::snapshot::Wanted::parse(self.value("snapshot")).map_err(Failure::invalid)?;
        let (observer, recorder) = (Observer::new(self).await, &self.stage.snapshots);
        let minor = self.session().site.cluster.info.version.minor;
        let (mut text, mut since) = (observer.for_snapshot(&seen, &wanted)?, Instant::now());
        while (self.step.verb.only_reads)(self)
            && since.elapsed() < QUIET
            && !recorder.matches(&wanted.name, minor, &text)?
        {
            if Instant::now() > self.deadline + QUIET {
                return Err(Failure::mismatch("the answer kept changing, so there is nothing settled to record")
                    .hint("`omit` what moves"));
            }
            tokio::time::sleep(QUIET / 20).await;
            seen = self.until_it_passes(&mut None).await?;
            let latest = observer.for_snapshot(&seen, &wanted)?;
            if latest != text {
                (text, since) = (latest, Instant::now());
            }
        }
        recorder.check(&wanted.name, minor, &text, &self.stage.log.secrets.hide(&self.step.label())).map(|()| seen)
    }
}
