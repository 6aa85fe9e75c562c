//! The command line: arguments in, exit code out.

mod changes;
mod clean;
mod compare;
mod conformance;
pub mod flags;
mod grade;
mod init;
mod learner;
mod merge;
mod review;
mod run;
mod run_flags;
mod schema;
mod shell;
mod start;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::exit::Exit;
use crate::failure::Failure;
use crate::report::render;
use crate::source::Problem;

const EXIT_CODES: &str =
    "Exit codes: 0 passed, 1 a check failed, 2 wrong file or usage, 3 could not check, 4 nothing ran";

/// Kubernetes scenario tests against a real control plane
#[derive(Parser)]
#[command(name = "kubetrial", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a first scenario, a kubetrial.yaml, and their schemas for editors
    Init(init::Init),
    /// Run scenarios
    Run(Box<run::Run>),
    /// Run the built-in suite that tells a correct cluster from a broken one
    Conformance(Box<conformance::Conformance>),
    /// Load and check files, with no cluster
    Check(run::Check),
    /// Join the JSON reports of a run's shards into one verdict and any report
    Merge(merge::Merge),
    /// Accept or reject pending snapshots
    Review(review::Review),
    /// Send the same requests to several clusters, and show where the answers differ
    Compare(Box<compare::Compare>),
    /// Set exercises up on a learner's cluster, and print their tasks
    Start(start::Start),
    /// Mark a learner's work on an exercise, or on a folder of them
    Grade(grade::Grade),
    /// A fresh cluster for the life of a shell or a command
    Shell(shell::Shell),
    /// Remove what killed and kept runs left
    Clean(clean::Clean),
    /// Print the JSON Schema of a scenario or of kubetrial.yaml, for editors
    Schema {
        #[arg(default_value = "scenario")]
        of: schema::Subject,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

/// Why a command ended early.
pub struct Stop(pub Vec<Failure>);

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self(vec![failure])
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Failure::from(problem).into()
    }
}

impl From<Vec<Problem>> for Stop {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems.into_iter().map(Failure::from).collect())
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Failure::from(error).into()
    }
}

impl Stop {
    pub fn report(self) -> Exit {
        self.0.iter().for_each(|failure| eprintln!("{}", render::failure(failure, console::colors_enabled_stderr())));
        if self.0.iter().any(|failure| failure.cause == crate::failure::Cause::Unchecked) {
            Exit::Unchecked
        } else {
            Exit::Invalid
        }
    }
}

pub fn main() -> ExitCode {
    let code = |result: Result<Exit, Stop>| result.map(ExitCode::from);
    let result = match Cli::parse().command {
        Command::Run(run) => code(run.execute()),
        Command::Conformance(conformance) => code(conformance.execute()),
        Command::Check(check) => code(check.execute()),
        Command::Review(review) => code(review.execute()),
        Command::Compare(compare) => code(compare.execute()),
        Command::Init(init) => code(init.execute()),
        Command::Merge(merge) => code(merge.execute()),
        Command::Schema { of } => print(of.text().as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "kubetrial", &mut script);
            print(&script)
        }
        Command::Start(start) => code(start.execute()),
        Command::Grade(grade) => code(grade.execute()),
        Command::Shell(shell) => shell.execute(),
        Command::Clean(clean) => code(clean.execute()),
    };
    result.unwrap_or_else(|stop| stop.report().into())
}

fn print(bytes: &[u8]) -> Result<ExitCode, Stop> {
    match std::io::Write::write_all(&mut std::io::stdout(), bytes) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(anyhow::Error::from(error).into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Runs `work` to its end, with Ctrl-C cancelling `host.interrupted`.
pub fn block_on<T>(host: &crate::cluster::Host, work: impl Future<Output = T>) -> anyhow::Result<T> {
    runtime()?.block_on(async {
        crate::runner::cancel_on_signal(&host.interrupted)?;
        Ok(Box::pin(work).await)
    })
}

fn runtime() -> anyhow::Result<tokio::runtime::Runtime> {
    Ok(tokio::runtime::Builder::new_multi_thread().enable_all().thread_stack_size(8 << 20).build()?)
}
