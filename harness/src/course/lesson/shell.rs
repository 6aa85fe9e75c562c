//! The one Bash in which a lesson runs, with a home of its own and none of the user's environment.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::Signal;
use shell_words::quote;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::net::UnixStream;
use tokio::time::Instant;

use super::judge::Printed;
use super::nature::NOT_RUN;
use crate::cluster::scratch::{private_folder, write_private};
use crate::process::{Child, MAX_OUTPUT_MIB, exit_code, with_descendants};

const INHERITED: [&str; 8] =
    ["USER", "LOGNAME", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"];
/// A program whose reader, such as `head`, has had enough.
const BROKEN_PIPE: i32 = 141;

/// The trap notes every failure that the command does not handle, also inside a loop or `$(…)`.
const PRELUDE: &str = r#"exec 7<&1 >/dev/null; set -E -o pipefail; shopt -s expand_aliases
trap 'echo $? >>"$kubetrial_command.exits"' ERR
"#;

/// What lasts when a shell has to be replaced.
pub struct Home {
    folder: TempDir,
    search_path: std::ffi::OsString,
}

impl Home {
    pub fn new(within: &Path, kubeconfig: &Path, search_path: &std::ffi::OsStr) -> Result<Self> {
        let folder = private_folder(within, "lesson-")?;
        let path = |name: &str| folder.path().join(name);
        ["home/.kube", "tmp", "bin", "commands"].iter().try_for_each(|name| fs::create_dir_all(path(name)))?;
        write_private(&path("home/.kube/config"), fs::read(kubeconfig)?)?;
        // For those that a script of the lesson calls, where no reading of the lesson finds them.
        write_private(&path("refusal"), "#!/bin/sh\necho \"bash: ${0##*/}: not run in a lesson\" >&2\nexit 126\n")?;
        fs::set_permissions(path("refusal"), fs::Permissions::from_mode(0o700))?;
        for program in NOT_RUN.iter().flat_map(|(_, programs)| programs.split(' ')) {
            std::os::unix::fs::symlink(path("refusal"), path("bin").join(program))?;
        }
        let search_path = std::env::join_paths([path("bin")].into_iter().chain(std::env::split_paths(search_path)))?;
        Ok(Self { folder, search_path })
    }
}

pub struct Shell {
    bash: Child,
    input: UnixStream,
    /// Bash answers with exit codes here, and a command that follows for ever is stopped by a line from us.
    control: Lines<BufReader<UnixStream>>,
    folder: PathBuf,
    /// The files of the latest command start with this.
    stem: String,
    last_exit: i32,
    pub is_over: bool,
}

fn socket() -> Result<(UnixStream, Stdio)> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    ours.set_nonblocking(true)?;
    Ok((UnixStream::from_std(ours)?, OwnedFd::from(theirs).into()))
}

impl Shell {
    pub async fn start(home: &Home) -> Result<Self> {
        let path = |name: &str| home.folder.path().join(name);
        let ((mut input, stdin), (control, stdout)) = (socket()?, socket()?);
        let mut bash = with_descendants("bash");
        bash.args(["--noprofile", "--norc"])
            .current_dir(path("home"))
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::null());
        bash.env_clear().envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        bash.env("PATH", &home.search_path).env("HOME", path("home")).env("TMPDIR", path("tmp"));
        bash.env("KUBECONFIG", path("home/.kube/config"));
        bash.envs([("LANG", "C.UTF-8"), ("TERM", "dumb"), ("EDITOR", "false"), ("no_proxy", "localhost,127.0.0.1")]);
        let bash = Child::spawn(&mut bash, Some(Signal::TERM))?;
        input.write_all(PRELUDE.as_bytes()).await.context("cannot start bash")?;
        let (control, folder) = (BufReader::new(control).lines(), path("commands"));
        Ok(Self { bash, input, control, folder, stem: String::new(), last_exit: 0, is_over: false })
    }

    /// Gives `false`, and ends the shell, if the command is still running at the deadline.
    pub async fn run(&mut self, text: &str, deadline: Instant) -> Result<bool> {
        // `(exit N) && :` gives the command the `$?` of the one before.
        let line = format!(
            r#"{{ (exit {}) && :; . "$kubetrial_command"; }} >"$kubetrial_command.out" 2>&1 </dev/null 7>&-"#,
            self.last_exit
        );
        self.send(text, &line, deadline).await
    }

    /// Starts a command in a process group of its own, which ends at [`Shell::stop`], or when we do.
    pub async fn follow(&mut self, text: &str, deadline: Instant) -> Result<bool> {
        let line = r#"set -m; ( { read -r _ <&7; kill -s KILL 0; } & . "$kubetrial_command"; : >"$kubetrial_command.ended"; wait ) \
            >"$kubetrial_command.out" 2>&1 </dev/null & disown; set +m"#;
        self.send(text, line, deadline).await
    }

    pub async fn stop(&mut self) {
        self.control.get_mut().write_all(b"\n").await.ok();
    }

    pub fn has_ended_by_itself(&self) -> bool {
        self.file("ended").exists()
    }

    async fn send(&mut self, text: &str, line: &str, deadline: Instant) -> Result<bool> {
        self.stem = self.folder.join(crate::random_suffix()).to_string_lossy().into_owned();
        write_private(Path::new(&self.stem), format!("{text}\n"))?;
        let line = format!("kubetrial_command={}; {line}; echo $? >&7; set +e\n", quote(&self.stem));
        self.input.write_all(line.as_bytes()).await.ok();
        loop {
            tokio::select! {
                biased;
                Ok(Some(exit)) = self.control.next_line() => self.last_exit = exit.parse().context("bash gave no exit code")?,
                status = self.bash.wait() => (self.last_exit, self.is_over) = (exit_code(status?).max(1), true),
                _ = tokio::time::sleep(Duration::from_millis(50)) => {
                    if Instant::now() < deadline && !self.has_overflowed() {
                        continue;
                    }
                    self.bash.kill().await;
                    self.is_over = true;
                    return Ok(false);
                }
            }
            return Ok(true);
        }
    }

    fn file(&self, ending: &str) -> PathBuf {
        format!("{}.{ending}", self.stem).into()
    }

    fn has_overflowed(&self) -> bool {
        self.file("out").metadata().is_ok_and(|file| file.len() > (MAX_OUTPUT_MIB as u64) << 20)
    }

    /// Of the latest command, so far.
    pub fn printed(&self) -> Result<Printed> {
        anyhow::ensure!(!self.has_overflowed(), "the output is longer than the limit of {MAX_OUTPUT_MIB} MiB");
        let read = |ending| String::from_utf8_lossy(&fs::read(self.file(ending)).unwrap_or_default()).into_owned();
        let own_file = regex::Regex::new(&format!(r"{}: (?:line \d+: )?", regex::escape(&self.stem)))?;
        let text = own_file.replace_all(&console::strip_ansi_codes(&read("out")), "bash: ").into_owned();
        let noted: Vec<i32> = read("exits").lines().filter_map(|line| line.parse().ok()).collect();
        let failed = noted.into_iter().chain([self.last_exit]).find(|exit| ![0, BROKEN_PIPE].contains(exit));
        Ok(Printed { failed, text })
    }
}
