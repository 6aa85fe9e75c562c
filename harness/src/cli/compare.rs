//! `kubetrial compare`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use futures::{StreamExt, stream};

use super::flags::{ClusterFlags, FileFlags, ReportFlags};
use super::{Stop, block_on};
use crate::cluster::Target;
use crate::compare::manifests::Manifests;
use crate::compare::{self, Answers, accepted, inputs};
use crate::exit::Exit;
use crate::report::{Listener, Results, Terminal};
use crate::runner::{self, Event, Events, Plan, Trouble, Verdict};
use crate::scenario::load_suite;
use crate::snapshot::Update;
use crate::source::{Node, Problem, shown};

/// How often a scenario whose answers differ is run again, to tell the versions' doing from timing's.
const CONFIRMATIONS: usize = 4;

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.help("Scenarios, manifests and folders of either; - is standard input [default: scenarios]")))]
pub struct Compare {
    #[command(flatten)]
    files: FileFlags,
    /// A file of known differences, which do not fail the run
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
    /// Add what is found to that file
    #[arg(long, requires = "accepted")]
    update: bool,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Compare {
    pub fn execute(self) -> Result<Exit, Stop> {
        let project = self.files.project()?;
        let paths =
            if self.files.paths.is_empty() { vec![PathBuf::from("scenarios")] } else { self.files.paths.clone() };
        let inputs = inputs::sort(&paths, self.accepted.as_deref())?;
        let mut plan = self.cluster.plan(&project, load_suite(&inputs.scenarios, &project)?.scenarios)?;
        plan.targets = distinctly_named(self.cluster.targets(&project)?)?;
        (plan.settings.compare, plan.settings.update, plan.fail_fast) = (true, Update::Ignore, false);
        let known = self.accepted.iter().filter(|path| !self.update || path.exists()).map(|path| accepted::read(path));
        let known = known.collect::<Result<Vec<_>, _>>()?.pop().unwrap_or_default();
        let reports = self.reports.destinations(&Default::default())?;
        if plan.scenarios.is_empty() && inputs.objects.is_empty() {
            eprintln!("nothing to compare in {}", paths.iter().map(|path| shown(path)).collect::<Vec<_>>().join(", "));
            return Ok(Exit::NothingRan);
        }

        let listener = Listener::new(&plan, Terminal::aside());
        let mut answers = Answers::default();
        let host = plan.settings.host.clone();
        block_on(&host, gather(plan, &inputs.objects, &listener, &mut answers))?;
        let mut results = listener.results();
        results.compared = Some(answers.by_subject.values().filter(|by_target| by_target.len() > 1).count());
        results.findings = compare::find(&answers, &results.clusters_oldest_first());
        keep_the_unanswered(&mut results);
        accepted::mark(&mut results.findings, &known);
        if let Some(path) = self.accepted.as_ref().filter(|_| self.update && !results.interrupted) {
            eprintln!("added {} to {}", accepted::add(path, &mut results.findings)?, shown(path));
        }
        Ok(listener.conclude(&results, &reports)?)
    }
}

/// A scenario that stopped on some versions and not on others is a finding. One that got to its end on none has
/// steps that were never compared.
fn keep_the_unanswered(results: &mut Results) {
    let passed = results.scenarios.iter().filter(|outcome| outcome.verdict == Verdict::Passed);
    let completed: HashSet<String> = passed.map(|outcome| outcome.name.clone()).collect();
    results
        .scenarios
        .retain(|it| [Verdict::Skipped, Verdict::Unchecked].contains(&it.verdict) || !completed.contains(&it.name));
    results.scenarios.dedup_by(|a, b| a.name == b.name && a.target == b.target);
}

/// A version may be compared with itself.
fn distinctly_named(mut targets: Vec<Target>) -> Result<Vec<Target>, Problem> {
    if targets.len() < 2 {
        return Err(Problem::new("`compare` needs at least two clusters")
            .hint("give --on local:1.33 --on local:1.34, or --on local:1.29..1.34"));
    }
    let mut seen = HashSet::new();
    for (index, target) in targets.iter_mut().enumerate().filter(|(_, target)| !seen.insert(target.name.clone())) {
        target.name = format!("{} (#{})", target.name, index + 1);
    }
    Ok(targets)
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
    let findings = compare::find(&steps_of(&first), &first.clusters_oldest_first());
    let files: HashSet<&str> =
        findings.iter().flat_map(|finding| &finding.subjects).map(|subject| subject.file.as_str()).collect();
    let doubtful = plan.scenarios.iter().filter(|scenario| files.contains(&*shown(&scenario.sources[0].path)));
    let scenarios: Vec<_> =
        doubtful.flat_map(|scenario| std::iter::repeat_n(scenario.clone(), CONFIRMATIONS)).collect();
    if !scenarios.is_empty() {
        listener.events()(Event::Note(format!(
            "running {} again, to rule timing out",
            crate::failure::counted(files.len(), "scenario")
        )));
        runner::run(Plan { scenarios, ..plan }, listener.events()).await;
    }
    answers.by_subject.extend(steps_of(&listener.results()).by_subject);
}

async fn ask_about_manifests(plan: &Plan, objects: &[Node], emit: Events, answers: &mut Answers) {
    let (manifests, mut settings) = (Arc::new(Manifests::new(objects)), plan.settings.clone());
    let downloads = emit.clone();
    settings.host.binaries.progress.0 = Some(Arc::new(move |download| downloads(Event::Download(download))));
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
