//! `kubetrial run --watch`: keeps the clusters, and runs again what a saved file touches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::changes::Changes;
use super::run::Run;
use super::{Stop, block_on};
use crate::cluster::Host;
use crate::exit::Exit;
use crate::report::{Listener, Terminal};
use crate::runner::{Outcome, Plan, Verdict, Warm};
use crate::scenario::{Project, Scenario, Suite, load_suite};
use crate::source::real;

/// While a file is wrong, what would mend it may be anywhere.
const RELOAD: Duration = Duration::from_millis(500);

pub fn watch(run: &Run) -> Result<Exit, Stop> {
    let (host, (warm, last, standing)) = (Host::default(), Default::default());
    let mut watch = Watch { run, host: &host, changes: Changes::new()?, warm, last, standing };
    block_on(&host, async {
        let result = watch.until_interrupted().await;
        watch.end_clusters().await;
        result.map(|()| Exit::Interrupted)
    })?
}

struct Watch<'a> {
    run: &'a Run,
    host: &'a Host,
    changes: Changes,
    warm: Warm,
    /// The plan that the warm clusters were started for.
    last: Option<Plan>,
    /// The latest outcomes that are no pass and no skip.
    standing: Vec<Arc<Outcome>>,
}

impl Watch<'_> {
    async fn until_interrupted(&mut self) -> Result<(), Stop> {
        let mut saved = HashSet::new();
        loop {
            let project = self.run.files.project();
            let roots = self.run.files.roots(project.as_ref().unwrap_or(&Project::default()));
            roots.iter().try_for_each(|root| self.changes.watch_under(root))?;
            self.settings_files().iter().try_for_each(|file| self.changes.watch_file(file))?;
            let loaded = project.map_err(Stop::from).and_then(|project| Ok((self.run.files.load(&project)?, project)));
            let is_wrong = !loaded.as_ref().is_ok_and(|(suite, _)| !suite.scenarios.is_empty());
            // What was saved while a file was wrong is still to be run once it is right.
            match async { self.run_again(loaded?, &saved).await }.await {
                Ok(()) => saved.clear(),
                Err(stop) => _ = stop.report(),
            }
            if self.host.interrupted.is_cancelled() {
                return Ok(());
            }
            self.changes.forget_what_the_run_wrote().await;
            println!("waiting for a change; Ctrl-C ends");
            tokio::select! {
                biased;
                () = self.host.interrupted.cancelled() => return Ok(()),
                more = self.changes.next() => saved.extend(more),
                () = until_it_loads(self.run), if is_wrong => {
                    self.changes.start_over();
                    saved.extend(self.settings_files());
                }
            }
        }
    }

    fn settings_files(&self) -> Vec<PathBuf> {
        let of_values = self.run.files.set.iter().filter_map(|given| given.strip_prefix('@')).map(Path::new);
        of_values.chain([&*self.run.files.project_file()]).map(real).collect()
    }

    async fn run_again(
        &mut self,
        (mut suite, project): (Suite, Project),
        saved: &HashSet<PathBuf>,
    ) -> Result<(), Stop> {
        let of_suites = suite.scenarios.iter().filter_map(|it| it.group.as_ref()?.setup.as_ref());
        let all: Vec<&Scenario> = suite.scenarios.iter().map(|it| &**it).chain(&project.setup).collect();
        let read: HashSet<&Path> =
            all.iter().copied().chain(of_suites).flat_map(|it| &it.sources).map(|it| &*it.path).collect();
        read.iter().try_for_each(|file| self.changes.watch_file(file))?;
        let known: HashSet<PathBuf> = all.into_iter().flat_map(files_of).collect();
        known.iter().try_for_each(|file| self.changes.watch_mentioned(file))?;

        let is_touched = |scenario: &Scenario| files_of(scenario).any(|file| saved.contains(&file));
        let mut setups = project.setup.iter().chain(self.last.iter().filter_map(|plan| plan.setup.as_deref()));
        if self.settings_files().iter().any(|file| saved.contains(file)) || setups.any(is_touched) {
            self.end_clusters().await;
        }
        // A file that no scenario names may be read by any script.
        let is_partial = self.last.is_some() && saved.is_subset(&known);
        let spared: Vec<_> = suite.scenarios.extract_if(.., |it| is_partial && !is_touched(it)).collect();
        self.standing.retain(|outcome| spared.iter().any(|scenario| scenario.name == outcome.name));
        self.start(&project, suite).await
    }

    async fn start(&mut self, project: &Project, suite: Suite) -> Result<(), Stop> {
        let Some(mut job) = self.run.job(project, suite)? else { return Ok(()) };
        job.plan.settings.host.interrupted = self.host.interrupted.clone();
        (self.last, job.standing) = (Some(job.plan.clone()), self.standing.clone());
        self.standing = job.run_on(Some(&self.warm)).await?.scenarios;
        self.standing.retain(|outcome| outcome.verdict > Verdict::Skipped);
        Ok(())
    }

    async fn end_clusters(&mut self) {
        if let Some(plan) = self.last.take() {
            let terminal = Terminal::aside();
            terminal.clear();
            let events = Listener::new(&plan, terminal).events();
            self.warm.end(plan, events).await;
        }
    }
}

async fn until_it_loads(run: &Run) {
    let loads = |project| load_suite(&run.files.roots(&project), &project).is_ok_and(|it| !it.scenarios.is_empty());
    loop {
        tokio::time::sleep(RELOAD).await;
        if run.files.project().is_ok_and(loads) {
            // Time for the news of a save, which says what to run, to come first.
            return tokio::time::sleep(RELOAD).await;
        }
    }
}

fn files_of(scenario: &Scenario) -> impl Iterator<Item = PathBuf> {
    let read = scenario.sources.iter().map(|source| real(&source.path));
    read.chain(scenario.mentioned_files().into_iter().map(|file| real(&file)))
}
