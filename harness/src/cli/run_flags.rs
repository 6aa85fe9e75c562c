//! What `run` and `conformance` share: from flags and a suite to a run that is ready to start.

use std::num::NonZeroUsize;
use std::sync::Arc;

use clap::Args;

use super::flags::{ClusterFlags, ReportFlags};
use super::{Stop, block_on};
use crate::exit::Exit;
use crate::report::{Destination, Listener, Results, Terminal};
use crate::runner::{self, Outcome, Plan, Warm};
use crate::scenario::{Part, Project, Scenario, Selection, Shard, Suite};
use crate::source::{Problem, shown};
use crate::text::counted;

#[derive(Args)]
pub struct RunFlags {
    /// Only scenarios whose name or title contains this
    #[arg(long, alias = "test", value_name = "TEXT")]
    filter: Vec<String>,
    /// Only scenarios with this tag; `!TAG` leaves those out
    #[arg(long)]
    pub tag: Vec<String>,
    /// Only the Ith of N equal parts; I+1/N takes an index that counts from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many scenarios run at a time on a cluster [default: 32, or 4 for each core on kind]
    #[arg(short, long, alias = "parallel", value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Start no more scenarios after one has failed
    #[arg(long)]
    fail_fast: bool,
    /// Fail a scenario whose `kubernetes` or `needs` is not met
    #[arg(long)]
    no_skips: bool,
    /// Leave the cluster and what the scenarios made
    #[arg(long)]
    keep: bool,
    /// Show each request
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    pub cluster: ClusterFlags,
}

pub struct Job {
    pub plan: Plan,
    pub terminal: Terminal,
    /// Under `--watch`, what did not pass in earlier rounds and is not run in this one.
    pub standing: Vec<Arc<Outcome>>,
    reports: Vec<Destination>,
    unused_snapshots: Vec<String>,
    warnings: Vec<String>,
    shard: Option<Part>,
}

impl RunFlags {
    pub fn selection(&self, project: &Project) -> Selection {
        Selection::new(project, &self.filter, &self.tag)
    }

    /// `None`, with the reason printed, if nothing is selected.
    pub fn job(&self, project: &Project, suite: Suite, repeat: u32) -> Result<Option<Job>, Stop> {
        let selection = self.selection(project);
        let selected: Vec<Arc<Scenario>> = suite.scenarios.iter().filter(|it| selection.takes(it)).cloned().collect();
        let mut plan = self.cluster.plan(project, (0..repeat).flat_map(|_| selected.clone()).collect())?;
        if selected.is_empty() {
            eprintln!("--filter and --tag select none of the {}", counted(suite.scenarios.len(), "scenario"));
            return Ok(None);
        }
        selection.idle(&suite.scenarios).iter().for_each(|flag| eprintln!("warning: {flag} selects nothing"));
        let reports = self.reports.destinations(project)?;
        plan.jobs = self.jobs.map(usize::from).or(plan.jobs);
        plan.fail_fast |= self.fail_fast;
        plan.no_skips |= self.no_skips;
        let settings = format!("{} {}", project.defaults["vars"], plan.no_skips);
        let shard = self.shard.map(|shard| shard.narrow(&mut plan.scenarios, plan.setup.as_deref(), &settings));
        plan.settings.host.keep = self.keep;
        plan.settings.keep_exchanges = self.verbose || reports.iter().any(Destination::shows_requests);
        let mut terminal = Terminal::new(plan.scenarios.len() * plan.targets.len());
        terminal.is_verbose = self.verbose;
        let unused_snapshots = suite.unused_snapshots.iter().map(|path| shown(path)).collect();
        let warnings = suite.warnings.iter().map(Problem::in_a_line).collect();
        Ok(Some(Job { plan, terminal, standing: Vec::new(), reports, unused_snapshots, warnings, shard }))
    }

    /// Should this shard end early, `merge` must not take an earlier run's report for its own.
    pub fn withdraw_shards_reports(&self, project: &Project) {
        let reports = self.shard.and_then(|_| self.reports.destinations(project).ok());
        reports.iter().flatten().for_each(Destination::withdraw);
    }

    /// The flags that a rerun needs to find the same cluster.
    pub fn cluster_paths(&self) -> Vec<String> {
        let paths = [("--kubeconfig", &self.cluster.kubeconfig), ("--binaries", &self.cluster.binaries)];
        paths.iter().flat_map(|(flag, path)| path.iter().flat_map(|path| [flag.to_string(), shown(path)])).collect()
    }
}

impl Job {
    pub fn run(self) -> Result<Exit, Stop> {
        Ok(block_on(&self.plan.settings.host.clone(), self.run_on(None))??.exit())
    }

    pub async fn run_on(self, warm: Option<&Warm>) -> anyhow::Result<Results> {
        let listener = Listener::new(&self.plan, self.terminal);
        runner::run_on(self.plan, listener.events(), warm).await;
        let mut results = Results { unused_snapshots: self.unused_snapshots, shard: self.shard, ..listener.results() };
        results.warnings.extend(self.warnings);
        results.scenarios.extend(self.standing);
        results.sort();
        listener.conclude(&results, &self.reports).map(|_| results)
    }
}
