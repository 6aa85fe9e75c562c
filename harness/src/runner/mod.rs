//! Plans, isolates and cleans up. Emits events, and never prints.

mod event;
mod lane;
mod order;
mod play;
pub mod requirements;
mod resident;
mod rounds;
mod signals;
mod simulation;
mod tidy;
mod warm;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use futures::{StreamExt, stream};
use tokio_util::sync::CancellationToken;

pub use event::{Event, Outcome, Trouble, Verdict};
pub use play::{begin, play};
pub use resident::Resident;
pub use signals::cancel_on_signal;
pub use warm::Warm;

use crate::cluster::binaries::Progress;
use crate::cluster::{Cluster, Host, Spec, Target};
use crate::scenario::Scenario;
use crate::steps::Settings;

/// Scenarios mostly wait, so there are more at a time than cores.
const DEFAULT_JOBS: usize = 32;
/// Where their containers start on this machine too.
const KIND_JOBS_PER_CORE: usize = 4;
const MEMORY_FOR_LOCAL: u64 = 1500 << 20;
const MEMORY_FOR_KIND: u64 = 3 << 30;

pub type Events = Arc<dyn Fn(Event) + Send + Sync>;

#[derive(Clone)]
pub struct Plan {
    pub scenarios: Vec<Arc<Scenario>>,
    pub targets: Vec<Target>,
    /// By `--on` or `kubetrial.yaml`.
    pub targets_were_named: bool,
    pub setup: Option<Arc<Scenario>>,
    pub settings: Settings,
    pub jobs: Option<usize>,
    pub fail_fast: bool,
    /// An unmet `kubernetes` or `needs` is a failure.
    pub no_skips: bool,
}

impl Plan {
    fn jobs_on(&self, target: &Target, cluster: Option<&Cluster>) -> usize {
        let usual = if matches!(target.spec, Spec::Kind(_)) || cluster.is_some_and(Cluster::runs_containers_here) {
            DEFAULT_JOBS.min(KIND_JOBS_PER_CORE * cores())
        } else {
            DEFAULT_JOBS
        };
        self.jobs.unwrap_or(usual).max(1)
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What the lanes of one run share.
struct Run {
    plan: Plan,
    settings: Arc<Settings>,
    emit: Events,
    /// Cancelled by Ctrl-C, or by a failure under `--fail-fast`. No scenario starts after it.
    stopping: CancellationToken,
    /// The targets whose first cluster is ready. Each lesson starts another.
    announced: Mutex<HashSet<String>>,
    warm: Option<Warm>,
}

/// Runs every scenario on every target. Each gets a `Finished` event, also if it never started.
pub async fn run(plan: Plan, emit: Events) {
    run_on(plan, emit, None).await
}

/// As [`run`]. Given `warm`, it takes its clusters from there, and leaves them there.
pub async fn run_on(plan: Plan, emit: Events, warm: Option<&Warm>) {
    let warm = warm.cloned();
    let mut settings = plan.settings.clone();
    announce_downloads(&mut settings.host, &emit);
    let stopping = settings.host.interrupted.child_token();
    let run = Arc::new(Run { plan, settings: Arc::new(settings), emit, stopping, announced: Mutex::default(), warm });
    let lanes = run.plan.targets.clone().into_iter().map(|target| lane::run(run.clone(), target));
    stream::iter(lanes).buffer_unordered(clusters_at_once(&run.plan.targets)).collect::<()>().await;
}

pub fn announce_downloads(host: &mut Host, emit: &Events) {
    let emit = emit.clone();
    host.binaries.progress = Progress(Some(Arc::new(move |download| emit(Event::Download(download)))));
}

/// One more than there are cores, so that one boots while the others work, if the memory is there.
pub fn clusters_at_once(targets: &[Target]) -> usize {
    let each = if targets.iter().any(|target| matches!(target.spec, Spec::Kind(_))) {
        MEMORY_FOR_KIND
    } else {
        MEMORY_FOR_LOCAL
    };
    (available_memory().map_or(2, |bytes| bytes / each) as usize).clamp(1, cores() + 1)
}

/// The least of what the machine has free and what our container may use.
fn available_memory() -> Option<u64> {
    let read = |path| std::fs::read_to_string(path).ok();
    let free = read("/proc/meminfo")?
        .lines()
        .find_map(|line| line.strip_prefix("MemAvailable:")?.split_whitespace().next()?.parse::<u64>().ok());
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    limits.into_iter().filter_map(|path| read(path)?.trim().parse().ok()).chain(free.map(|kib| kib << 10)).min()
}
