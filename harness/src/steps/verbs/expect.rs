//! `expect`: watches the target until all its checks are true together.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use crate::api::{Change, Response, Watch};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::checks::{Checks, Shortfall};
use crate::judge::{outdated, ready};
use crate::scenario::Step;
use crate::session::Access;
use crate::source::Problem;
use crate::steps::grammar::{Key, Pace, Shape, Verb};
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen, verdict};

/// Most waits are over before this, and so never cost the server a schema.
const SCHEMA_AFTER: Duration = Duration::from_millis(300);
/// The watch is on the pods, and says nothing of their owners.
const OWNER_RECHECK: Duration = Duration::from_millis(25);

const OWN: &[Key] = &[
    Key::new("ready", Shape::Flag, "Whether each object is ready"),
    Key::new(
        "condition",
        Shape::Custom(|value| conditions(value).map(drop)),
        "A condition that is True, or {Type: status}",
    ),
    Key::new("count", Shape::Count, "How many are selected, terminating ones included"),
    Key::new("absent", Shape::Flag, "That none is selected"),
    Key::new("holds", Shape::Duration, "How long the checks must then stay true"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, NARROW, NAMESPACE, ALL_NAMESPACES, AS, RETRY, WARNS, MATCH, RESULT],
    pace: Pace::Watching,
    vet,
    disturbs: |sketch| sketch.reads_widely(),
    only_reads: |act| !act.is_set("holds"),
    ..Verb::new(target::key("expect", "Wait until the target passes every check"), |act| Box::pin(expect(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    let of_each = ["ready", "condition", "match"];
    if let Some(count) = step.find("count").filter(|_| step.fixed("count") == Some(&json!(0)))
        && let Some(key) = of_each.iter().find(|key| step.find(key).is_some()).or(step
            .expressions("that")
            .iter()
            .any(|it| it.uses("object"))
            .then_some(&"that"))
    {
        return Err(count
            .span
            .problem(format!("with `count: 0`, `{key}` has nothing to check"))
            .hint("select with `where`"));
    }
    if step.fixed("absent") == Some(&json!(true)) {
        step.exclude("absent", &[&of_each[..], &["that", "count", "limit"]].concat())?;
    }
    target::vet(step).and(step.exclude("count", &["limit"]))
}

fn conditions(value: &Value) -> Result<Vec<(String, String)>, String> {
    let status = |wanted: &Value| match wanted.plain().to_lowercase().as_str() {
        "true" => Ok("True"),
        "false" => Ok("False"),
        "unknown" => Ok("Unknown"),
        _ => Err(format!("a condition is true, false or Unknown, not {wanted}")),
    };
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Object(wanted) if !wanted.is_empty() => {
            wanted.iter().map(|(kind, it)| Ok((kind.clone(), status(it)?.into()))).collect()
        }
        _ => Shape::Texts
            .check(value)
            .map(|()| value.one_or_many().iter().map(|kind| (kind.plain(), "True".into())).collect()),
    }
}

async fn expect(act: &Act<'_>) -> Result<Seen> {
    let session = act.session();
    let selection = Selection::of(act).await?;
    let checks = Checks {
        count: if act.is_set("absent") { Some(0) } else { act.count("count") },
        ready: act.value("ready").as_bool(),
        conditions: conditions(act.value("condition")).map_err(Failure::invalid)?,
        fresh_status: true,
        ..verdict::checks(act)?
    };
    let watch = Watch::start(&session.api, selection.list().impersonating(&act.identity())).await?;
    let mut wait = Wait { act, selection, checks, watch };
    let mut objects = wait.until_true().await?;
    if let Some(period) = act.duration("holds") {
        objects = wait.while_true(period).await?;
    }
    let Wait { selection, watch, .. } = wait;
    if let [workload] = &objects[..]
        && selection.is_named()
        && ready::is_workload(workload)
        && ready::not_ready(workload).is_none()
    {
        session.saw_ready(&selection.route);
    }
    let is_selection = !selection.is_named() || objects.is_empty();
    let body = if is_selection { json!({"items": objects}) } else { objects[0].clone() };
    let responses = vec![Response { code: 200, warnings: watch.warnings, body, ..Response::default() }];
    Ok(Seen { responses, objects, is_selection, is_judged: true, ..Seen::default() })
}

struct Wait<'a> {
    act: &'a Act<'a>,
    selection: Selection<'a>,
    checks: Checks<'a>,
    watch: Watch,
}

impl Wait<'_> {
    fn look(&self) -> Result<(Vec<Value>, Option<Shortfall>)> {
        let objects = self.selection.narrow(self.watch.objects())?;
        match self.checks.judge(&objects, &self.act.scope)? {
            None => Ok((objects, self.reliance_on_the_outdated()?)),
            shortfall => Ok((objects, shortfall)),
        }
    }

    fn reliance_on_the_outdated(&self) -> Result<Option<Shortfall>> {
        let blanked: Vec<Option<Value>> = self.watch.objects().map(outdated::blanked).collect();
        let Some(first) = blanked.iter().flatten().next() else { return Ok(None) };
        let current = self.watch.objects().zip(&blanked).map(|(object, blanked)| blanked.as_ref().unwrap_or(object));
        let shortfall = self.checks.judge(&self.selection.narrow(current)?, &self.act.scope)?;
        Ok(shortfall.map(|it| Shortfall::new(it.key, first.label(), outdated::IS_ALL_THAT_MATCHES)))
    }

    async fn check_schema(&self) -> Result<()> {
        let listed: Vec<Value> = self.watch.objects().cloned().collect();
        let fields = [self.checks.fields(), self.selection.where_fields()].concat();
        self.selection.require_fields(&verdict::unconfirmed(fields, &listed)).await
    }

    async fn until_true(&mut self) -> Result<Vec<Value>> {
        let mut schema_due = Some(self.act.waits_until.min(Instant::now() + SCHEMA_AFTER));
        let mut finished_owners = None;
        loop {
            let (objects, mut shortfall) = self.look()?;
            let mut wake = schema_due.unwrap_or(self.act.waits_until);
            if shortfall.is_none() {
                // Pods count only in a list made after their owners were seen to have finished.
                let owners = self.owners(&objects);
                if owners.is_empty() || finished_owners.take().as_ref() == Some(&owners) {
                    return self.check_schema().await.map(|()| objects);
                }
                shortfall = self.owner_mid_rollout(&objects).await?;
                if shortfall.is_none() {
                    finished_owners = Some(owners);
                    self.watch.relist().await?;
                    continue;
                }
                wake = wake.min(Instant::now() + OWNER_RECHECK);
            }
            finished_owners = None;
            if schema_due.take_if(|due| *due <= Instant::now()).is_some() {
                self.check_schema().await?;
            }
            if let Some(shortfall) = shortfall.filter(|_| Instant::now() >= self.act.waits_until) {
                // A watch that has gone silent must not be taken for a cluster that has.
                self.watch.relist().await?;
                return match self.look()? {
                    (objects, None) if self.owners(&objects).is_empty() => Ok(objects),
                    (_, latest) => Err(self.timed_out(latest.unwrap_or(shortfall))),
                };
            }
            if let Ok(change) = timeout_at(wake, self.watch.next()).await {
                change?;
            }
        }
    }

    fn timed_out(&self, shortfall: Shortfall) -> Failure {
        let (target, waited) = (self.act.subject().text(), humantime::format_duration(self.act.timeout));
        let is_read_only = self.act.session().access == Access::ReadOnly;
        shortfall.into_failure(format!(
            "`expect: {target}` is not met{}",
            if is_read_only { String::new() } else { format!(" after {waited}") }
        ))
    }

    async fn while_true(&mut self, period: Duration) -> Result<Vec<Value>> {
        let (began, gap) =
            (Instant::now(), || Failure::unchecked("the watch broke, so part of the period was not seen").at("holds"));
        self.watch.open().await?;
        let held = |wait: &Self, change: Option<Change>| match (change, wait.look()?) {
            (Some(Change::Gap), _) => Err(gap()),
            (_, (objects, None)) => Ok(objects),
            (_, (_, Some(shortfall))) => {
                let message =
                    format!("{} held for only {:.1?}", wait.act.subject().text(), began.elapsed().min(period));
                Err(Shortfall { key: "holds", ..shortfall }.into_failure(message))
            }
        };
        while let Ok(change) = timeout_at(began + period, self.watch.next()).await {
            held(self, Some(change?))?;
        }
        // Only on a cluster of ours does nothing stand in between that could hold a stream back.
        if self.act.session().site.cluster.is_own() && self.watch.is_streaming() {
            self.watch.relist().await?;
        } else {
            for _ in 0..self.watch.recall().await? {
                let change = self.watch.next().await?;
                held(self, Some(change))?;
            }
        }
        held(self, None)
    }

    /// The uids of the controllers whose rollout decides whether these pods are ready.
    fn owners(&self, objects: &[Value]) -> BTreeSet<String> {
        let pods = objects.iter().filter(|object| self.checks.ready == Some(true) && object["kind"] == "Pod");
        pods.filter_map(|pod| Some(pod.controller()?["uid"].plain())).collect()
    }

    async fn owner_mid_rollout(&self, pods: &[Value]) -> Result<Option<Shortfall>> {
        let mut asked = BTreeSet::new();
        for pod in pods
            .iter()
            .filter(|pod| pod.controller().is_some_and(|owner| asked.insert(owner["uid"].plain())))
            .collect::<Vec<_>>()
        {
            let mut object = pod.clone();
            while let Some((_, owner)) =
                self.act.session().api.controller_of(&object).await?.filter(|(_, it)| ready::is_workload(it))
            {
                if let Some(reason) = ready::mid_rollout(&owner) {
                    return Ok(Some(Shortfall::new(
                        "ready",
                        pod.label(),
                        format!("{} is mid-rollout: {reason}", owner.label()),
                    )));
                }
                object = owner;
            }
        }
        Ok(None)
    }
}
