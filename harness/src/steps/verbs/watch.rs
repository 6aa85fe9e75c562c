//! `watch`: what happens to the target while other steps run.

use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout, timeout_at};

use crate::api::{Change, Watch};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::checks::Checks;
use crate::judge::matching::Pattern;
use crate::scenario::{Arg, Given, Sighting, Step};
use crate::session::Settle;
use crate::source::Problem;
use crate::steps::grammar::{Key, Pace, Shape, Verb};
use crate::steps::options::{ALL_NAMESPACES, AS, NAMESPACE, NARROW};
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

/// How long the stream must be silent, once it agrees with a fresh list, to count as having told all.
const DRAINED_AFTER: Duration = Duration::from_millis(50);
const RECALL_PATIENCE: Duration = Duration::from_secs(10);

const OWN: &[Key] = &[
    Key::new("during", Shape::Steps, "The steps to run meanwhile"),
    Key::new("sees", Shape::Sightings, "Events that must come in this order: {type, match, that}"),
    Key::new("exactly", Shape::Flag, "Allow no other events"),
    Key::new("always", Shape::Cel(&["object", "objects"]), "CEL that is true of every state"),
    Key::new("from", Shape::Text, "The resource version to start from"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, NARROW.split_at(3).0, NAMESPACE, ALL_NAMESPACES, AS],
    pace: Pace::Nesting,
    vet,
    disturbs: |sketch| sketch.reads_widely(),
    ..Verb::new(target::key("watch", "Check the target's changes while other steps run"), |act| Box::pin(watch(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    if step.find("sees").is_none() && (step.find("always").is_none() || step.find("exactly").is_some()) {
        return Err(step.given[0].span.problem("this `watch` needs `sees`, or `always` without `exactly`"));
    }
    if step.find("always").is_some() && ["during", "sees", "from"].iter().all(|key| step.find(key).is_none()) {
        return Err(step.given[0].span.problem("`always` needs `during`: the steps that it must hold through"));
    }
    if let Some(Given { span, arg: Arg::Sightings(none), .. }) = step.find("sees")
        && none.is_empty()
        && step.find("exactly").is_none()
    {
        return Err(span.problem("an empty `sees` checks nothing").hint("to allow no events, add `exactly: true`"));
    }
    target::vet(step)
}

async fn watch(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    let wanted = if let Some(Arg::Sightings(wanted)) = act.step.find("sees").map(|given| &given.arg) {
        &wanted[..]
    } else {
        &[]
    };
    let wanted = wanted.iter().map(|sighting| checks_of(act, sighting)).collect::<Result<Vec<_>>>()?;
    let always = Checks { that: act.step.expressions("always"), ..Checks::default() };
    let fields = wanted.iter().map(|(_, checks)| checks).chain([&always]).flat_map(Checks::fields);
    selection.require_fields(&fields.chain(selection.where_fields()).collect::<Vec<_>>()).await?;

    let list = selection.list().impersonating(&act.identity());
    let watch = Watch::start_at(&act.session().api, list, act.text("from").as_deref()).await?;
    let mut observer =
        Observer { act, selection, watch, always, wanted, matched: 0, events: Vec::new(), saw_any: false };
    observer.check_state()?;
    observer.watch.open().await?;
    let mut during = act.stage.perform(act.step.steps("during"), &act.locals);
    loop {
        tokio::select! {
            result = &mut during => break result?,
            change = observer.watch.next() => observer.hear(change?)?,
        }
    }
    let deadline = Instant::now() + act.timeout;
    act.session().settle(Settle::All, deadline).await?;
    while observer.matched < observer.wanted.len() {
        let Ok(change) = timeout_at(deadline, observer.watch.next()).await else { break };
        observer.hear(change?)?;
    }
    let is_short = observer.matched < observer.wanted.len();
    if is_short || act.is_set("exactly") || !observer.always.that.is_empty() {
        // Only on a cluster of ours does nothing stand in between that could hold a stream back.
        match act.session().site.cluster.is_own() && !is_short {
            true => timeout_at(deadline, observer.drain()).await.map_err(|_| gap())??,
            false => timeout(act.timeout.max(RECALL_PATIENCE), observer.recall()).await.map_err(|_| gap())??,
        }
    }
    if observer.matched < observer.wanted.len() {
        return Err(observer.missing());
    }
    if !observer.saw_any && observer.always.that.iter().any(|expr| expr.uses("object")) {
        return Err(Failure::mismatch("no object was ever selected, so `always` checked nothing").at("always"));
    }
    let is_narrowed = observer.selection.is_named() || act.is_set("selector");
    if !observer.saw_any && is_narrowed && act.is_set("exactly") && observer.wanted.is_empty() {
        let failure = Failure::mismatch("no object was ever selected, so `sees` checked nothing").at("sees");
        return Err(failure.hint("for one that is never to be made, write `always: size(objects) == 0`"));
    }
    Ok(Seen::default())
}

fn checks_of<'a>(act: &Act, sighting: &'a Sighting) -> Result<(Option<&'a str>, Checks<'a>)> {
    let expected = sighting.pattern.as_ref().map(|pattern| pattern.render(&act.scope)).transpose()?;
    let pattern = expected.map(|expected| Pattern { expected, ..Pattern::default() });
    Ok((sighting.kind.as_deref(), Checks { pattern, that: &sighting.that, ..Checks::default() }))
}

fn gap() -> Failure {
    Failure::unchecked("the watch broke and could not be resumed, so some changes were not seen")
}

struct Observer<'a> {
    act: &'a Act<'a>,
    selection: Selection<'a>,
    watch: Watch,
    always: Checks<'a>,
    wanted: Vec<(Option<&'a str>, Checks<'a>)>,
    /// How many of `wanted` have come.
    matched: usize,
    events: Vec<String>,
    saw_any: bool,
}

impl Observer<'_> {
    fn hear(&mut self, change: Change) -> Result<()> {
        let Change::Event { kind, object } = change else { return Err(gap()) };
        let objects = self.selection.narrow([&object])?;
        if !objects.is_empty() {
            self.events.push(format!("{kind} {}", object.label()));
            let is_next = match self.wanted.get(self.matched) {
                Some((wanted, checks)) if wanted.is_none_or(|wanted| wanted == kind) => {
                    checks.judge(&objects, &self.act.scope)?.is_none()
                }
                _ => false,
            };
            self.matched += usize::from(is_next);
            if !is_next && self.act.is_set("exactly") {
                return Err(self
                    .with_events(Failure::mismatch(format!(
                        "an event came that `sees` does not list: {kind} {}",
                        object.label()
                    )))
                    .at("exactly"));
            }
        }
        self.check_state()
    }

    fn check_state(&mut self) -> Result<()> {
        let objects = self.selection.narrow(self.watch.objects())?;
        self.saw_any |= !objects.is_empty();
        // With the count given, a moment with no objects is judged by `objects` alone.
        // A named object that has been there must stay.
        let must_stay =
            self.saw_any && self.selection.is_named() && self.always.that.iter().any(|it| it.uses("object"));
        self.always.count = Some(if must_stay { 1 } else { objects.len() });
        let Some(shortfall) = self.always.judge(&objects, &self.act.scope)? else { return Ok(()) };
        let message = format!("`always` stopped being true of {}", self.act.subject().text());
        let hint = "a named object must stay; to allow its deletion, write `objects.all(it, …)`";
        let failure =
            shortfall.into_failure(message).maybe_hint((must_stay && objects.is_empty()).then(|| hint.into()));
        Err(self.with_events(Failure { key: Some("always"), ..failure }))
    }

    async fn recall(&mut self) -> Result<()> {
        for _ in 0..self.watch.recall().await? {
            let change = self.watch.next().await?;
            self.hear(change)?;
        }
        Ok(())
    }

    /// Hears every event up to now.
    async fn drain(&mut self) -> Result<()> {
        let versions =
            |watch: &Watch| watch.objects().map(|it| it["metadata"]["resourceVersion"].clone()).collect::<Vec<Value>>();
        loop {
            let present = versions(&Watch::start(&self.act.session().api, self.selection.list()).await?);
            let mut has_caught_up = versions(&self.watch) == present;
            while let Ok(change) = timeout(DRAINED_AFTER, self.watch.next()).await {
                self.hear(change?)?;
                if has_caught_up && !self.act.is_set("exactly") {
                    return Ok(());
                }
                has_caught_up |= versions(&self.watch) == present;
            }
            if has_caught_up && self.watch.is_streaming() {
                return Ok(());
            }
        }
    }

    fn missing(&self) -> Failure {
        self.with_events(Failure::mismatch(format!("item {} of `sees` never came", self.matched + 1)).at("sees"))
    }

    fn with_events(&self, failure: Failure) -> Failure {
        failure.detail("the last events on the watch", crate::text::tail(&self.events.join("\n"), 15))
    }
}
