//! Times commands, and prints tables of medians.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Options;

const ROUNDS: usize = 5;

#[derive(Clone, Copy, Default)]
pub struct Run {
    pub time: Duration,
    pub was_stopped: bool,
    /// Of that process alone.
    pub peak_mib: u64,
}

impl From<Duration> for Run {
    fn from(time: Duration) -> Self {
        Self { time, ..Self::default() }
    }
}

pub type Case<'a> = (String, Box<dyn Fn() -> Run + 'a>);

pub fn case<'a>(name: impl Into<String>, run: impl Fn() -> Run + 'a) -> Case<'a> {
    (name.into(), Box::new(run))
}

pub fn command(program: impl AsRef<Path>, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments.split_whitespace()).current_dir(folder).stdin(Stdio::null());
    command.env_remove("KUBETRIAL_ON").env_remove("GITHUB_ACTIONS").stderr(Stdio::null());
    command
}

pub fn kubetrial(folder: &Path, arguments: &str) -> Command {
    command(env!("CARGO_BIN_EXE_kubetrial"), folder, arguments)
}

/// From start to exit. Unless it is stopped, it must exit with `code`, and `is_right` must accept its output.
pub fn time(command: &mut Command, options: &Options, code: i32, is_right: impl Fn(&str) -> bool) -> Run {
    let log = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let output = File::create(log.path()).unwrap();
    let started = Instant::now();
    let mut child = command.stdout(output.try_clone().unwrap()).stderr(output).spawn().unwrap();
    let mut run = Run::default();
    let status = loop {
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
        run.peak_mib = peak_mib(child.id()).unwrap_or(run.peak_mib);
        run.was_stopped = started.elapsed() > options.limit && child.kill().is_ok();
        std::thread::sleep((started.elapsed() / 200).clamp(Duration::from_millis(1), Duration::from_millis(50)));
    };
    run.time = started.elapsed();
    let said = fs::read_to_string(log.path()).unwrap();
    let end = &said[said.floor_char_boundary(said.len().saturating_sub(3000))..];
    assert!(run.was_stopped || status.code() == Some(code) && is_right(&said), "{command:?}: {status}\n{end}");
    run
}

fn peak_mib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? >> 10)
}

impl Options {
    pub fn wants(&self, title: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| title.contains(word))
    }

    /// The cases run in turn, so that a slow minute of the machine's falls on all alike. With `against_first`, each is
    /// also given as a multiple of the first.
    pub fn table(&self, title: &str, against_first: bool, cases: &[Case]) {
        let mut runs: Vec<Vec<Run>> = vec![Vec::new(); cases.len()];
        for _ in 0..ROUNDS {
            for ((_, run), runs) in cases.iter().zip(&mut runs) {
                if runs.iter().map(|run| run.time).sum::<Duration>() < self.budget {
                    runs.push(run());
                }
            }
        }
        runs.iter_mut().for_each(|runs| runs.sort_by_key(|run| run.time));
        let median = |runs: &[Run]| (runs[(runs.len() - 1) / 2].time + runs[runs.len() / 2].time).as_secs_f64() / 2.0;
        println!("\n{title}");
        for ((name, _), own) in cases.iter().zip(&runs) {
            let over = if own.iter().any(|run| run.was_stopped) { ">" } else { " " };
            let ratio = against_first.then(|| format!("{over}{:.2}x", median(own) / median(&runs[0])));
            let (fastest, slowest) = (own[0].time.as_secs_f64(), own[own.len() - 1].time.as_secs_f64());
            let peak = own.iter().map(|run| run.peak_mib).max().filter(|peak| *peak > 0);
            println!(
                "  {name:48} {over}{:7.3} s {:>9}   {fastest:.3} to {slowest:.3} in {} runs{}",
                median(own),
                ratio.unwrap_or_default(),
                own.len(),
                peak.map(|peak| format!(", {peak} MiB")).unwrap_or_default(),
            );
        }
    }
}
