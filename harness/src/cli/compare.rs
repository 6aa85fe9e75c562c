//! `kubetrial compare`.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;

use super::flags::{ClusterFlags, FileFlags, ReportFlags};
use super::{Stop, block_on};
use crate::cluster::Target;
use crate::compare::{self, accepted, inputs};
use crate::exit::Exit;
use crate::report::{Listener, Terminal};
use crate::scenario::load_suite;
use crate::snapshot::Update;
use crate::source::{Problem, shown};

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
        let mut inputs = inputs::sort(&paths, self.accepted.as_deref())?;
        let mut plan = self.cluster.plan(&project, load_suite(&inputs.scenarios, &project)?.scenarios)?;
        inputs.take_in_strays(&plan.scenarios)?;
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
        let mut results = block_on(&plan.settings.host.clone(), compare::run(plan, &inputs.objects, &listener))?;
        accepted::mark(&mut results.findings, &known);
        if let Some(path) = self.accepted.as_ref().filter(|_| self.update && !results.interrupted) {
            eprintln!("added {} to {}", accepted::add(path, &mut results.findings)?, shown(path));
        }
        Ok(listener.conclude(&results, &reports)?)
    }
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
