//! `kubetrial run` and `kubetrial check`.

use clap::Args;

use super::Stop;
use super::flags::FileFlags;
use super::run_flags::{Job, RunFlags};
use crate::exit::Exit;
use crate::report::Rerun;
use crate::scenario::{Body, Project, Suite};
use crate::session::Access;
use crate::snapshot::Update;
use crate::source::shown;
use crate::text::counted;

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
        let problems = suite.scenarios.iter().filter_map(|scenario| match &scenario.body {
            Body::Broken(problem) => Some(problem.clone().into()),
            _ => None,
        });
        let stop = Stop(problems.collect());
        if !stop.0.is_empty() {
            return Err(stop);
        }
        let found = match suite.warnings.len() + suite.unused_snapshots.len() {
            0 => "no problems".to_owned(),
            warnings => format!("no errors, {}", counted(warnings, "warning")),
        };
        println!("{}, {found}", counted(suite.scenarios.len(), "scenario"));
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
    pub files: FileFlags,
    /// Run each scenario this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    repeat: u32,
    /// Accept missing and different snapshots
    #[arg(long)]
    update: bool,
    /// On an existing cluster, let steps change what the run did not create
    #[arg(long)]
    allow_foreign: bool,
    /// Keep the cluster, and run a scenario again whenever one of its files is saved
    #[arg(long, conflicts_with = "keep")]
    watch: bool,
    #[command(flatten)]
    flags: RunFlags,
}

impl Run {
    pub fn execute(self) -> Result<Exit, Stop> {
        if self.watch {
            return super::watch::watch(&self);
        }
        let project = self.files.project();
        self.flags.withdraw_shards_reports(project.as_ref().unwrap_or(&Project::default()));
        let project = project?;
        self.job(&project, self.files.load(&project)?)?.map_or(Ok(Exit::NothingRan), Job::run)
    }

    /// `None`, with the reason printed, if there is nothing to run.
    pub fn job(&self, project: &Project, suite: Suite) -> Result<Option<Job>, Stop> {
        if suite.scenarios.is_empty() {
            self.flags.cluster.targets(project)?;
            none_found(&self.files);
            return Ok(None);
        }
        let Some(mut job) = self.flags.job(project, suite, self.repeat)? else { return Ok(None) };
        let settings = &mut job.plan.settings;
        settings.update = if self.update { Update::Accept } else { settings.update };
        settings.access = if self.allow_foreign { Access::Anything } else { Access::OwnObjects };
        job.terminal.rerun = Some(self.rerun_command());
        Ok(Some(job))
    }

    fn rerun_command(&self) -> Rerun {
        let mut flags = self.flags.cluster_paths();
        // A value may be a secret, so it is left for the reader to fill in.
        let without_value =
            |given: &String| given.split_once('=').map_or(given.clone(), |(name, _)| format!("{name}=…"));
        flags.extend(self.files.set.iter().flat_map(|given| ["--set".into(), without_value(given)]));
        flags.extend(self.allow_foreign.then(|| "--allow-foreign".into()));
        flags.extend(self.flags.tag.iter().flat_map(|tag| ["--tag".into(), tag.clone()]));
        let kuttl_suite = crate::kuttl::named_suite(&self.files.paths).map(|path| shown(path));
        let is_default = self.flags.cluster.on.is_empty();
        Box::new(move |outcome| {
            let one_of_each = outcome.name.ends_with(']').then_some(["--filter", &outcome.name]);
            let target = (!is_default || outcome.target != "local").then_some(["--on", &outcome.target]);
            // A kuttl test is a folder.
            let settings = kuttl_suite.as_deref().filter(|_| std::path::Path::new(&outcome.file).is_dir());
            let words = ["kubetrial", "run"].into_iter().chain(settings).chain([outcome.file.as_str()]);
            let words = words.chain(one_of_each.into_iter().chain(target).flatten());
            shell_words::join(words.chain(flags.iter().map(String::as_str)))
        })
    }
}
