//! Asks every cluster, and turns the answers into a run's results.

use std::collections::HashSet;
use std::sync::Arc;

use futures::{StreamExt, stream};

use super::manifests::Manifests;
use super::{Answer, Answers, Kind, find};
use crate::cluster::Target;
use crate::report::{Listener, Results};
use crate::runner::{self, Event, Events, Outcome, Plan, Trouble, Verdict};
use crate::source::{Node, shown};
use crate::text::counted;

/// How often a scenario whose answers differ is run again, to tell the versions' doing from timing's.
const CONFIRMATIONS: usize = 4;

pub async fn run(plan: Plan, objects: &[Node], listener: &Listener) -> Results {
    let mut answers = Answers::default();
    gather(plan, objects, listener, &mut answers).await;
    let mut results = listener.results();
    results.compared = Some(answers.by_subject.values().filter(|by_target| by_target.len() > 1).count());
    results.findings = find(&answers, &results.clusters_oldest_first());
    // A version that did not start might have accepted it.
    let have_all_started = results.clusters.len() == results.targets.len();
    results.findings.retain(|finding| finding.kind != Kind::AlwaysRefused || have_all_started);
    keep_the_unanswered(&mut results);
    results
}

/// A scenario that a refusal stopped on some versions and not on others is a finding. One that stopped for another
/// reason, or everywhere, has steps that were never compared.
fn keep_the_unanswered(results: &mut Results) {
    let passed = results.scenarios.iter().filter(|outcome| outcome.verdict == Verdict::Passed);
    let completed: HashSet<String> = passed.map(|outcome| outcome.name.clone()).collect();
    results.scenarios.retain(|outcome| match outcome.verdict {
        Verdict::Passed => false,
        Verdict::Skipped | Verdict::Unchecked => true,
        Verdict::Failed | Verdict::Invalid => !(completed.contains(&outcome.name) && ended_in_refusal(outcome)),
    });
    results.scenarios.dedup_by(|a, b| a.name == b.name && a.target == b.target);
}

fn ended_in_refusal(outcome: &Outcome) -> bool {
    let failed = outcome.steps.iter().filter(|step| !step.passed);
    failed.filter_map(|step| step.answer.as_ref()).flat_map(Answer::all_in).any(|answer| answer.refusal.is_some())
}

async fn gather(plan: Plan, objects: &[Node], listener: &Listener, answers: &mut Answers) {
    if !objects.is_empty() {
        ask_about_manifests(&plan, objects, listener.events(), answers).await;
    }
    if plan.scenarios.is_empty() {
        return;
    }
    let steps_of = |results: &Results| {
        let mut answers = Answers::default();
        results.scenarios.iter().for_each(|outcome| answers.add_steps(outcome));
        answers
    };
    runner::run(plan.clone(), listener.events()).await;
    let first = listener.results();
    let findings = find(&steps_of(&first), &first.clusters_oldest_first());
    let files: HashSet<&str> =
        findings.iter().flat_map(|finding| &finding.subjects).map(|subject| subject.file.as_str()).collect();
    let doubtful = plan.scenarios.iter().filter(|scenario| files.contains(&*shown(&scenario.sources[0].path)));
    let scenarios: Vec<_> =
        doubtful.flat_map(|scenario| std::iter::repeat_n(scenario.clone(), CONFIRMATIONS)).collect();
    if !scenarios.is_empty() {
        listener.events()(Event::Note(format!(
            "running {} again, to rule timing out",
            counted(files.len(), "scenario")
        )));
        runner::run(Plan { scenarios, ..plan }, listener.events()).await;
    }
    answers.by_subject.extend(steps_of(&listener.results()).by_subject);
}

async fn ask_about_manifests(plan: &Plan, objects: &[Node], emit: Events, answers: &mut Answers) {
    let (manifests, mut settings) = (Arc::new(Manifests::new(objects)), plan.settings.clone());
    runner::announce_downloads(&mut settings.host, &emit);
    let ask = |target: &Target| {
        let (name, asking) =
            (target.name.clone(), tokio::spawn(manifests.clone().ask(target.clone(), settings.clone(), emit.clone())));
        async move { (name, asking.await.unwrap_or_else(|panic| Err(anyhow::Error::from(panic).into()))) }
    };
    let mut asked = stream::iter(&plan.targets).map(ask).buffer_unordered(runner::clusters_at_once(&plan.targets));
    while let Some((target, result)) = asked.next().await {
        for (subject, answer) in result.unwrap_or_else(|failure| {
            emit(Event::Trouble(Trouble { target: target.clone(), failure }));
            Vec::new()
        }) {
            answers.manifests.insert(subject.clone());
            answers.add(subject, &target, answer);
        }
    }
}
