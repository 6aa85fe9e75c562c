//! Faults on the way to the server, untidy files, kills, full disks and limits. `just stress` runs the longer forms.

mod disks;
mod fault_proxy;
mod faults;
mod kills;
mod kubeconfigs;
mod limits;

use std::process::Command;

use crate::support::{Project, Ran};

/// How many times its usual rounds a seeded test makes.
fn effort() -> u64 {
    std::env::var("KUBETRIAL_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Runs `program` as the `"$@"` of a Bash script, which `launcher` starts.
fn run_under(project: &Project, launcher: &str, script: &str, program: &Command) -> Ran {
    let mut wrapped = Command::new("env");
    wrapped.args(launcher.split_whitespace()).args(["bash", "-o", "pipefail", "-c", script, "-"]);
    wrapped.arg(program.get_program()).args(program.get_args()).current_dir(project.path(""));
    for (name, value) in program.get_envs() {
        match value {
            Some(value) => wrapped.env(name, value),
            None => wrapped.env_remove(name),
        };
    }
    project.start(&mut wrapped).finish()
}
