//! `kubetrial run --watch`: keeps the clusters, and runs again what a saved file touches.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::changes::Changes;
use super::run::Run;
use super::{Stop, block_on};
use crate::cluster::Host;
use crate::exit::Exit;
use crate::report::{Listener, Terminal};
use crate::runner::{Plan, Warm};
use crate::scenario::{Project, Scenario};
use crate::source::real;

pub fn watch(run: &Run) -> Result<Exit, Stop> {
    let host = Host::default();
    let mut watch = Watch { run, host: &host, changes: Changes::new()?, warm: Warm::default(), last: None };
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
}

impl Watch<'_> {
    async fn until_interrupted(&mut self) -> Result<(), Stop> {
        let mut saved = HashSet::new();
        loop {
            let roots = self.run.files.roots(&self.run.files.project().unwrap_or_default());
            roots.iter().try_for_each(|root| self.changes.watch_under(root))?;
            self.changes.watch_file(&self.run.files.project_file())?;
            // What was saved while a file was wrong is still to be run once it is right.
            match self.run_again(&saved).await {
                Ok(()) => saved.clear(),
                Err(stop) => _ = stop.report(),
            }
            if self.host.interrupted.is_cancelled() {
                return Ok(());
            }
            self.changes.forget_what_the_run_wrote().await;
            println!("waiting for a change; Ctrl-C ends");
            let Some(more) = self.host.interrupted.run_until_cancelled(self.changes.next()).await else {
                return Ok(());
            };
            saved.extend(more);
        }
    }

    async fn run_again(&mut self, saved: &HashSet<PathBuf>) -> Result<(), Stop> {
        let project = self.run.files.project()?;
        let mut suite = self.run.files.load(&project)?;
        let all = suite.scenarios.iter().map(|it| &**it).chain(&project.setup);
        let known: HashSet<PathBuf> = all.flat_map(files_of).collect();
        known.iter().try_for_each(|file| self.changes.watch_file(file))?;
        let of_suites = suite.scenarios.iter().filter_map(|it| it.group.as_ref()?.setup.as_ref()).flat_map(files_of);
        of_suites.collect::<HashSet<_>>().iter().try_for_each(|file| self.changes.watch_file(file))?;
        let is_touched = |scenario: &Scenario| files_of(scenario).any(|file| saved.contains(&file));
        if saved.contains(&real(&self.run.files.project_file())) || project.setup.as_ref().is_some_and(is_touched) {
            self.end_clusters().await;
        }
        // A file that no scenario names may be read by any script.
        if self.last.is_some() && saved.is_subset(&known) {
            suite.scenarios.retain(|scenario: &Arc<Scenario>| is_touched(scenario));
        }
        self.start(&project, suite).await
    }

    async fn start(&mut self, project: &Project, suite: crate::scenario::Suite) -> Result<(), Stop> {
        let Some(mut job) = self.run.job(project, suite)? else { return Ok(()) };
        job.plan.settings.host.interrupted = self.host.interrupted.clone();
        self.last = Some(job.plan.clone());
        Ok(job.run_on(Some(&self.warm)).await.map(drop)?)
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

fn files_of(scenario: &Scenario) -> impl Iterator<Item = PathBuf> {
    scenario.sources.iter().map(|source| real(&source.path))
}
