//! `kubetrial conformance`: the project's own scenarios, built into the program.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use include_dir::{Dir, File, include_dir};
use sha2::{Digest, Sha256};

use super::Stop;
use super::flags::FileFlags;
use super::run_flags::RunFlags;
use crate::cache;
use crate::cluster::Spec;
use crate::exit::Exit;
use crate::scenario::{Project, Suite};
use crate::snapshot::Update;

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
/// These make clusters of their own, and say nothing of the target.
const NOT_OF_THE_TARGET: &str = "kind";
const TIMEOUT_ON_REAL_NODES: Duration = Duration::from_secs(120);

#[derive(Args)]
pub struct Conformance {
    /// Also run the scenarios that wait for a clock, which take minutes
    #[arg(long)]
    slow: bool,
    /// The steps' default deadline [default: 30s on local, and 2m where containers have to start]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    flags: RunFlags,
}

impl Conformance {
    pub fn execute(mut self) -> Result<Exit, Stop> {
        // The user's project names clusters. Its `setup`, values, tags and reports are for its own scenarios.
        let mut project = Project::find(Path::new("."), &[])?;
        (project.setup, project.defaults["tag"], project.defaults["report"]) = Default::default();
        self.flags.withdraw_shards_reports(&project);
        let files = FileFlags { paths: vec![unpack()?], ..FileFlags::default() };
        let is_local = self.flags.cluster.targets(&project)?.iter().all(|it| matches!(it.spec, Spec::Local(_)));
        let timeout = self.timeout.or((!is_local).then_some(TIMEOUT_ON_REAL_NODES));
        let suite = Suite { unused_snapshots: Vec::new(), ..files.load(&Project::plain(timeout))? };
        self.slow |= self.flags.tag.iter().any(|tag| tag == "slow");
        if !self.slow {
            let selection = self.flags.selection(&project);
            let slow =
                suite.scenarios.iter().filter(|it| selection.takes(it) && it.tags.iter().any(|tag| tag == "slow"));
            if let count @ 1.. = slow.count() {
                eprintln!("without --slow, {} left out", crate::text::counted(count, "scenario"));
            }
            self.flags.tag.push("!slow".into());
        }
        let Some(mut job) = self.flags.job(&project, suite, 1)? else { return Ok(Exit::NothingRan) };
        (job.plan.settings.update, job.plan.settings.tests_cluster) = (Update::Ignore, true);
        let mut flags = self.flags.cluster_paths();
        flags.extend(self.slow.then(|| "--slow".into()));
        flags.extend(self.timeout.map(|timeout| format!("--timeout={}", humantime::format_duration(timeout))));
        job.terminal.is_by_area = true;
        job.terminal.rerun = Some(Box::new(move |outcome| {
            let words = ["kubetrial", "conformance", "--on", &outcome.target, "--filter", &outcome.name];
            shell_words::join(words.into_iter().chain(flags.iter().map(String::as_str)))
        }));
        job.run()
    }
}

/// Into the cache, where scripts have a folder to run in and the user can open the file that a failure names.
fn unpack() -> anyhow::Result<PathBuf> {
    let files = files_in(&SCENARIOS);
    let mut hash = Sha256::new();
    for file in &files {
        hash.update(file.path().as_os_str().as_encoded_bytes());
        hash.update(file.contents());
    }
    let folder = cache::folder()?.join(format!("conformance-{}", &hex::encode(hash.finalize())[..12]));
    let write = |staging: &Path| {
        files.iter().try_for_each(|file| {
            crate::source::write_whole(
                &staging.join("scenarios").join(file.path()),
                file.contents_utf8().unwrap_or_default(),
            )
        })
    };
    if !folder.is_dir() {
        cache::fill_once(&folder, write)?;
    }
    Ok(folder.join("scenarios"))
}

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let folders = folder.dirs().filter(|inner| inner.path() != Path::new(NOT_OF_THE_TARGET));
    folder.files().chain(folders.flat_map(files_in)).collect()
}
