//! `kubetrial run` and `kubetrial check`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use clap::Args;

use super::flags::{ClusterFlags, FileFlags, ReportFlags};
use super::{Stop, block_on};
use crate::exit::Exit;
use crate::failure::counted;
use crate::report::{Destination, Listener, Rerun, Results, Terminal};
use crate::runner::{self, Plan};
use crate::scenario::{Scenario, Suite};
use crate::session::Access;
use crate::snapshot::Update;
use crate::source::shown;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    files: FileFlags,
}

impl Check {
    pub fn execute(self) -> Result<Exit, Stop> {
        let suite = self.files.load(&self.files.project()?)?;
        suite.unused_snapshots.iter().for_each(|path| println!("warning: no step uses {}", shown(path)));
        if suite.scenarios.is_empty() {
            return Ok(none_found(&self.files));
        }
        println!("{}, no problems", counted(suite.scenarios.len(), "scenario"));
        Ok(Exit::Passed)
    }
}

pub fn none_found(files: &FileFlags) -> Exit {
    let places: Vec<String> = files.paths.iter().map(|path| shown(path)).collect();
    eprintln!("no scenarios found in {}", if places.is_empty() { "scenarios/".into() } else { places.join(", ") });
    eprintln!("a scenario is a .yaml file with `steps`; manifests and what lies under fixtures/ are passed over");
    Exit::NothingRan
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    files: FileFlags,
    /// Only scenarios whose name or title contains this
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Only scenarios with this tag; `!TAG` leaves those out
    #[arg(long)]
    tag: Vec<String>,
    /// How many scenarios run at a time on a cluster [default: 32, or 4 for each core on kind]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run each scenario this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    repeat: u32,
    /// Accept missing and different snapshots
    #[arg(long)]
    update: bool,
    /// Start no more scenarios after one has failed
    #[arg(long)]
    fail_fast: bool,
    /// Fail a scenario whose `kubernetes` or `needs` is not met
    #[arg(long)]
    no_skips: bool,
    /// Leave the cluster and what the scenarios made
    #[arg(long)]
    keep: bool,
    /// On an existing cluster, let steps change what the run did not create
    #[arg(long)]
    allow_foreign: bool,
    /// Show each request
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Run {
    pub fn execute(self) -> Result<Exit, Stop> {
        let project = self.files.project()?;
        let Suite { scenarios: found, unused_snapshots } = self.files.load(&project)?;
        let selected: Vec<Arc<Scenario>> = found.iter().filter(|scenario| self.selects(scenario)).cloned().collect();
        let mut plan = self.cluster.plan(&project, (0..self.repeat).flat_map(|_| selected.clone()).collect())?;
        if found.is_empty() {
            return Ok(none_found(&self.files));
        }
        if selected.is_empty() {
            eprintln!("--filter and --tag select none of the {}", counted(found.len(), "scenario"));
            return Ok(Exit::NothingRan);
        }
        self.adjust(&mut plan);
        let reports = self.reports.destinations(&project)?;
        plan.settings.keep_exchanges = self.verbose || reports.iter().any(Destination::shows_requests);
        let mut terminal = Terminal::new(plan.scenarios.len() * plan.targets.len());
        (terminal.is_verbose, terminal.rerun) = (self.verbose, Some(self.rerun_command()));
        let listener = Listener::new(&plan, terminal);
        block_on(&plan.settings.host.clone(), runner::run(plan, listener.events()))?;
        let unused_snapshots = unused_snapshots.iter().map(|path| shown(path)).collect();
        let results = Results { unused_snapshots, ..listener.results() };
        Ok(listener.conclude(&results, &reports)?)
    }

    fn selects(&self, scenario: &Scenario) -> bool {
        let mentions = |text: &String| {
            scenario.name.contains(text) || scenario.title.as_ref().is_some_and(|title| title.contains(text))
        };
        let has = |tag: &str| scenario.tags.iter().any(|own| own == tag);
        let (unwanted, wanted): (Vec<_>, Vec<_>) = self.tag.iter().partition(|tag| tag.starts_with('!'));
        (self.filter.is_empty() || self.filter.iter().any(mentions))
            && (wanted.is_empty() || wanted.iter().any(|tag| has(tag)))
            && !unwanted.iter().any(|tag| has(&tag[1..]))
    }

    fn adjust(&self, plan: &mut Plan) {
        plan.jobs = self.jobs.map(usize::from).or(plan.jobs);
        plan.fail_fast |= self.fail_fast;
        plan.no_skips |= self.no_skips;
        let settings = &mut plan.settings;
        settings.update = if self.update { Update::Accept } else { settings.update };
        settings.access = if self.allow_foreign { Access::Anything } else { Access::OwnObjects };
        settings.host.keep = self.keep;
    }

    fn rerun_command(&self) -> Rerun {
        let paths = [("--kubeconfig", &self.cluster.kubeconfig), ("--binaries", &self.cluster.binaries)];
        let mut flags: Vec<String> = paths
            .iter()
            .flat_map(|(flag, path)| path.iter().flat_map(|path| [flag.to_string(), shown(path)]))
            .collect();
        // A value may be a secret, so it is left for the reader to fill in.
        flags.extend(
            self.files
                .set
                .iter()
                .flat_map(|pair| ["--set".into(), format!("{}=…", pair.split('=').next().unwrap_or_default())]),
        );
        flags.extend(self.allow_foreign.then(|| "--allow-foreign".into()));
        let is_default = self.cluster.on.is_empty();
        Box::new(move |outcome| {
            let one_of_each = outcome.name.ends_with(']').then_some(["--filter", &outcome.name]);
            let target = (!is_default || outcome.target != "local").then_some(["--on", &outcome.target]);
            let words =
                ["kubetrial", "run", &outcome.file].into_iter().chain(one_of_each.into_iter().chain(target).flatten());
            shell_words::join(words.chain(flags.iter().map(String::as_str)))
        })
    }
}
