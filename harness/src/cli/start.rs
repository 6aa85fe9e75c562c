//! `kubetrial start`.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use console::style;

use super::learner::{Assignment, LearnerFlags, say};
use super::{Stop, block_on};
use crate::cluster::Host;
use crate::course::exercise::start::{Started, start};
use crate::exit::Exit;
use crate::failure::Result;
use crate::report::render::printable;
use crate::scenario::Scenario;
use crate::session::{Access, Site};
use crate::steps::Settings;

/// Where the `setup` of `kubetrial.yaml` runs, once on each learner's cluster.
const PROJECT_NAMESPACE: &str = "kubetrial-setup";
const CLOSING_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Start {
    /// Let `setup` change what it did not create
    #[arg(long)]
    allow_foreign: bool,
    #[command(flatten)]
    learner: LearnerFlags,
}

impl Start {
    pub fn execute(self) -> Result<Exit, Stop> {
        let Some(assignment) = self.learner.assignment()? else { return Ok(Exit::NothingRan) };
        match block_on(&assignment.host, self.start_all(&assignment))? {
            Err(_) if assignment.host.interrupted.is_cancelled() => Ok(Exit::Interrupted),
            result => Ok(result.map(|()| Exit::Passed)?),
        }
    }

    async fn start_all(&self, assignment: &Assignment) -> Result<()> {
        let access = if self.allow_foreign { Access::Anything } else { Access::OwnObjects };
        let site = Site::open(&assignment.target, &assignment.host, access).await?;
        say(&style(printable(&format!("on {}", site.cluster.info))).dim().to_string());
        // The clusters that `setup` creates are the learner's to keep.
        let host = Host { keep: true, ..assignment.host.clone() };
        let settings = Arc::new(Settings { host, access, ..Settings::default() });
        let all = async {
            if let Some(setup) = assignment.project.setup.clone() {
                // Its note goes by its title, and every course's file has the same name.
                let title = Some(setup.steps.iter().flat_map(|step| step.span.text().split_whitespace()).collect());
                start(&Scenario { namespace: Some(PROJECT_NAMESPACE.into()), title, ..setup }, &site, &settings)
                    .await?;
            }
            for scenario in &assignment.exercises {
                say(&sheet(scenario, &start(scenario, &site, &settings).await?));
            }
            Ok(())
        };
        let result: Result<()> = all.await;
        let tidied = site.remove_sentinels(CLOSING_PATIENCE).await;
        result.and(tidied).and(site.close().await.map(drop))
    }
}

fn sheet(scenario: &Scenario, started: &Started) -> String {
    let namespace = scenario.namespace.as_deref().unwrap_or_default();
    let points: f64 = scenario.exercise().iter().flat_map(|it| &it.checks).map(|check| check.points).sum();
    let mut facts = format!("namespace: {namespace}, points: {}", (points * 1e6).round() / 1e6);
    if started.was_there {
        facts += "\nstarted before, and left as it is; to begin again, delete the namespace";
    }
    let title = printable(scenario.title.as_ref().unwrap_or(&scenario.name));
    format!("\n{}\n{}\n\n{}", style(title).bold(), style(facts).dim(), printable(started.task.trim_end()))
}
