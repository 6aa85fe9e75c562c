//! The benchmark. See docs/speed.md.

mod boot;
mod cluster;
mod features;
mod peers;
mod replay;
mod timing;
mod work;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
pub struct Options {
    /// Only the tables whose titles hold one of these
    words: Vec<String>,
    /// The program
    #[arg(long)]
    chainsaw: Option<PathBuf>,
    /// The program
    #[arg(long)]
    kuttl: Option<PathBuf>,
    /// How many scenarios the tools are compared on
    #[arg(long, value_delimiter = ',', default_value = "1,100,1000")]
    sizes: Vec<usize>,
    /// With their best flags, the peers and the replay are tried with so many at a time
    #[arg(long, value_delimiter = ',', default_value = "16,48,128")]
    parallel: Vec<usize>,
    /// A run that takes longer is stopped, and gives a lower bound
    #[arg(long, default_value = "10m", value_parser = humantime::parse_duration)]
    limit: Duration,
    /// A case is run up to five times, until it has taken this long
    #[arg(long, default_value = "1m", value_parser = humantime::parse_duration)]
    budget: Duration,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    if let Some(exit) = features::as_test_binary() {
        return exit;
    }
    #[allow(deprecated)]
    let mut provider = rustls::crypto::ring::default_provider();
    // The replay is a floor only if its handshakes are as cheap as kubetrial's.
    provider.kx_groups.retain(|group| group.name() == rustls::NamedGroup::X25519);
    provider.install_default().ok();
    let mut options = Options::parse();
    for path in [&mut options.chainsaw, &mut options.kuttl].into_iter().flatten() {
        *path = which::which(&*path).unwrap_or_else(|_| panic!("{} is no program", path.display()));
    }
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    features::measure(&options, folder.path());
    peers::measure(&options, folder.path());
    ExitCode::SUCCESS
}
