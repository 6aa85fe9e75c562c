//! Child processes that do not outlive us.

use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio_util::task::AbortOnDropHandle;

pub const MAX_OUTPUT_MIB: usize = 16;

/// A session of its own, out of reach of the terminal's Ctrl-C, and killed when this is dropped.
pub struct Child {
    process: tokio::process::Child,
    group: Option<Pid>,
}

impl Child {
    /// The child gets `last_signal` when we die, however that happens. On Linux "we" is the spawning thread, so
    /// this is called only from the runtime's own threads, never from its blocking pool.
    pub fn spawn(command: &mut Command, last_signal: Option<Signal>) -> Result<Self> {
        let parent = rustix::process::getpid();
        let detach = move || {
            rustix::process::setsid()?;
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(last_signal)?;
            let orphaned = last_signal.is_some() && rustix::process::getppid() != Some(parent);
            if orphaned { Err(std::io::ErrorKind::Interrupted.into()) } else { Ok(()) }
        };
        // SAFETY: between fork and exec, `detach` makes system calls and allocates nothing.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(detach)
        };
        let program = Path::new(command.as_std().get_program()).display().to_string();
        let process = command.spawn().with_context(|| format!("cannot start {program}"))?;
        Ok(Self { group: process.id().and_then(|id| Pid::from_raw(id as i32)), process })
    }

    pub async fn wait(&mut self) -> Result<ExitStatus> {
        Ok(self.process.wait().await?)
    }

    pub fn signal(&self, signal: Signal) {
        self.group.inspect(|group| _ = rustix::process::kill_process_group(*group, signal));
    }

    pub async fn kill(&mut self) {
        self.kill_session();
        self.process.wait().await.ok();
    }

    /// Programs such as `timeout` move to a process group of their own, and stay in the session.
    fn kill_session(&mut self) {
        self.signal(Signal::KILL);
        let Some(leader) = self.group.take() else { return };
        for pid in all().filter(|pid| session_of(*pid) == Some(leader.to_string())) {
            rustix::process::kill_process(pid, Signal::KILL).ok();
        }
    }

    /// Lets it run on.
    pub fn release(&mut self) {
        self.group = None;
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill_session();
    }
}

/// Every process, where there is a /proc.
pub fn all() -> impl Iterator<Item = Pid> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// Not through rustix, which cannot express the session 0 of a container's first process.
fn session_of(pid: Pid) -> Option<String> {
    stat(pid, 3)
}

/// Also one that nobody has reaped, as happens in a container with no init.
pub fn has_ended(pid: Pid) -> bool {
    rustix::process::test_kill_process(pid).is_err() || stat(pid, 0).is_some_and(|state| state == "Z")
}

/// A field of the kernel's line about a process, counted from the one after its name.
fn stat(pid: Pid, field: usize) -> Option<String> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    stat.rsplit_once(") ")?.1.split(' ').nth(field).map(str::to_owned)
}

#[derive(Debug, Clone, Default)]
pub struct Output {
    /// `None` while it runs. A signal gives 128 and its number, as in a shell.
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// More came than is kept; the text is the latest.
    pub overflowed: bool,
}

pub fn exit_code(status: ExitStatus) -> i32 {
    use std::os::unix::process::ExitStatusExt;
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default())
}

/// A command whose output is being collected.
pub struct Running {
    child: Child,
    streams: [Collector; 2],
    _feeder: AbortOnDropHandle<()>,
}

impl Running {
    pub fn start(mut command: Command, input: &str) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Child::spawn(&mut command, Some(Signal::TERM))?;
        let pipes = (child.process.stdin.take(), child.process.stdout.take(), child.process.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else { anyhow::bail!("the child has no pipes") };
        let input = input.to_owned();
        let feeder = tokio::spawn(async move { _ = stdin.write_all(input.as_bytes()).await });
        let streams = [Collector::new(stdout), Collector::new(stderr)];
        Ok(Self { child, streams, _feeder: AbortOnDropHandle::new(feeder) })
    }

    /// Waits for the command's end, and ends whatever it left running.
    pub async fn finish(&mut self) -> Result<Output> {
        let status = self.child.wait().await?;
        self.child.kill().await;
        for stream in &mut self.streams {
            // A process that left the group may hold the pipe open for ever.
            if let Some(reader) = stream.reader.take() {
                tokio::time::timeout(Duration::from_secs(2), reader).await.ok();
            }
        }
        Ok(Output { exit: Some(exit_code(status)), ..self.so_far() })
    }

    /// `None` while it runs.
    pub fn exit_code(&mut self) -> Option<i32> {
        self.child.process.try_wait().ok().flatten().map(exit_code)
    }

    pub fn so_far(&self) -> Output {
        let [(stdout, cut_out), (stderr, cut_err)] = self.streams.each_ref().map(Collector::text);
        Output { exit: None, stdout, stderr, overflowed: cut_out || cut_err }
    }
}

struct Collector {
    bytes: Arc<Mutex<(Vec<u8>, bool)>>,
    reader: Option<AbortOnDropHandle<()>>,
}

impl Collector {
    fn new(mut pipe: impl AsyncRead + Unpin + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new((Vec::new(), false)));
        let shared = bytes.clone();
        let reader = tokio::spawn(async move {
            let mut chunk = vec![0; 64 << 10];
            while let Ok(count @ 1..) = pipe.read(&mut chunk).await {
                let (kept, overflowed) = &mut *shared.lock().unwrap();
                kept.extend(&chunk[..count]);
                if kept.len() > MAX_OUTPUT_MIB << 20 {
                    kept.drain(..kept.len() / 2);
                    *overflowed = true;
                }
            }
        });
        Self { bytes, reader: Some(AbortOnDropHandle::new(reader)) }
    }

    fn text(&self) -> (String, bool) {
        let (bytes, overflowed) = &*self.bytes.lock().unwrap();
        (String::from_utf8_lossy(bytes).into_owned(), *overflowed)
    }
}

/// Runs `program` under a shell that takes its whole session with it when we die, since the kernel tells only
/// our direct child.
pub fn with_descendants(program: impl AsRef<std::ffi::OsStr>) -> Command {
    const WRAPPER: &str = r#"end_session() {
        for stat in /proc/[0-9]*/stat; do
            read -r pid _ _ _ _ session _ <"$stat" && [ "$session" = $$ ] && [ "$pid" != $$ ] && kill -s KILL "$pid"
        done 2>/dev/null
        kill -s KILL 0
    }
    trap end_session TERM; exec 3<&0; "$@" <&3 3<&- & wait $!"#;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", WRAPPER, "kubetrial"]).arg(program);
    command
}
