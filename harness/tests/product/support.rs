//! A throw-away project folder, the program, and a cluster that outlives one run.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};
use serde_json::Value;
use tempfile::TempDir;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const PATIENCE: Duration = Duration::from_secs(1800);

/// A working folder, with a home and a temporary folder of its own.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let memory = Path::new("/dev/shm");
        let roomy = rustix::fs::statvfs(memory).is_ok_and(|disk| disk.f_bavail * disk.f_frsize > 2 << 30);
        let project = Self(tempfile::tempdir_in(if roomy { memory.into() } else { std::env::temp_dir() }).unwrap());
        ["tmp", "home", ".git"].iter().for_each(|name| fs::create_dir(project.path(name)).unwrap());
        project
    }

    /// With the repository's fixtures under `scenarios/fixtures`.
    pub fn with_fixtures() -> Self {
        let project = Self::new();
        for file in fs::read_dir(Path::new(REPOSITORY).join("scenarios/fixtures")).unwrap().flatten() {
            project
                .write(&format!("scenarios/fixtures/{}", file.file_name().display()), fs::read(file.path()).unwrap());
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The files under a folder, sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.path(folder)).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.path().strip_prefix(self.path(folder)).unwrap().display().to_string()).collect()
    }

    /// The program with these arguments, which are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kubetrial"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("KUBETRIAL_CACHE", cache()).env("HOME", self.path("home")).env("TMPDIR", self.path("tmp"));
        let inherited =
            ["CI", "GITHUB_ACTIONS", "INSTA_UPDATE", "KUBECONFIG", "KUBERNETES_SERVICE_HOST", "KUBETRIAL_ON"];
        inherited.iter().for_each(|name| _ = command.env_remove(name));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.start(&mut self.command(arguments)).finish()
    }

    pub fn start(&self, command: &mut Command) -> Started {
        let log = tempfile::NamedTempFile::new_in(self.path("home")).unwrap();
        let child =
            command.stdout(log.as_file().try_clone().unwrap()).stderr(log.as_file().try_clone().unwrap()).spawn();
        Started { child: child.unwrap(), log }
    }

    /// The ids of the processes whose command line names this project's temporary folder and holds `word`.
    pub fn processes(&self, word: &str) -> Vec<Pid> {
        let folder = self.path("tmp").display().to_string();
        let is_ours = |entry: &fs::DirEntry| {
            let line = fs::read_to_string(entry.path().join("cmdline")).unwrap_or_default();
            line.contains(&folder) && line.split('\0').next().unwrap_or_default().contains(word)
        };
        let entries = fs::read_dir("/proc").unwrap().flatten().filter(is_ours);
        entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)).collect()
    }
}

/// The user's own, so that nothing is fetched twice.
pub fn cache() -> PathBuf {
    std::env::var_os("KUBETRIAL_CACHE").map_or_else(|| dirs::cache_dir().unwrap().join("kubetrial"), PathBuf::from)
}

pub struct Started {
    pub child: Child,
    log: tempfile::NamedTempFile,
}

impl Started {
    pub fn so_far(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn finish(mut self) -> Ran {
        until("the program to end", || self.child.try_wait().unwrap().is_some());
        Ran { code: self.child.wait().unwrap().code(), text: fs::read_to_string(&self.log).unwrap() }
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A finished run, with its two streams as one text.
pub struct Ran {
    code: Option<i32>,
    pub text: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.text.contains(part), "no {part:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn never_says(&self, part: &str) -> &Self {
        assert!(!self.text.contains(part), "{part:?} in:\n{}", self.text);
        self
    }
}

#[track_caller]
pub fn until(what: &str, mut check: impl FnMut() -> bool) {
    let started = Instant::now();
    while !check() {
        assert!(started.elapsed() < PATIENCE, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A cluster held open by `kubetrial shell`, to play an existing one.
pub struct Existing {
    shell: Child,
    pub kubeconfig: String,
    kubectl: String,
}

impl Existing {
    pub fn start(project: &Project, target: &str) -> Self {
        let mut command =
            project.command(&format!("shell --on {target} -- sh -c 'echo $KUBECONFIG; command -v kubectl; cat'"));
        let mut shell = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(shell.stdout.take().unwrap()).lines();
        let mut line = || lines.next().expect("the cluster starts").unwrap();
        Self { kubeconfig: line(), kubectl: line(), shell }
    }

    /// The flags that point a command at it.
    pub fn flags(&self) -> String {
        format!("--on current --kubeconfig {}", self.kubeconfig)
    }

    /// Its standard output. The command must succeed.
    #[track_caller]
    pub fn kubectl(&self, arguments: &str) -> String {
        let mut command = Command::new(&self.kubectl);
        command.args(["--kubeconfig", &self.kubeconfig, "--cache-dir", &format!("{}.cache", self.kubeconfig)]);
        let output = command.args(shell_words::split(arguments).unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Existing {
    fn drop(&mut self) {
        drop(self.shell.stdin.take());
        self.shell.wait().ok();
    }
}

/// Each case is a line `== NAME | VERDICT | words in the failure`, and then its steps.
pub fn check_cases(project: &Project, cases: &str, flags: &str) {
    let parse = |case: &'_ str| {
        let (heading, steps) = case.split_once('\n').unwrap();
        let parts: Vec<String> = heading.splitn(3, " | ").map(str::to_owned).collect();
        let timeout = if steps.contains("\ntimeout:") { "" } else { "timeout: 20s\n" };
        project.write(&format!("scenarios/{}.yaml", parts[0]), format!("{timeout}steps:\n{steps}\n"));
        parts
    };
    let cases: Vec<Vec<String>> = cases.split("\n== ").skip(1).map(parse).collect();
    check_report(project, &cases, &project.run(&format!("run --report json=report.json {flags}")));
}

/// Holds `report.json` against the headings of the cases.
pub fn check_report(project: &Project, cases: &[Vec<String>], ran: &Ran) {
    assert!(!project.read("report.json").is_empty(), "{}", ran.text);
    let report = project.json("report.json");
    let wrong = cases.iter().filter_map(|case| {
        let outcome =
            report["scenarios"].as_array().unwrap().iter().find(|outcome| outcome["name"] == case[0]).unwrap();
        let failure = &outcome["failure"];
        let details =
            failure["details"].as_array().into_iter().flatten().flat_map(|detail| [&detail["title"], &detail["text"]]);
        let texts = [&failure["message"], &failure["hint"], &outcome["reason"]].into_iter().chain(details);
        let said = texts.filter_map(|text| text.as_str()).collect::<Vec<_>>().join("\n");
        let is_right = outcome["verdict"] == case[1] && case.get(2).is_none_or(|words| said.contains(words));
        (!is_right).then(|| format!("{case:?}\n  was {}: {said}\n", outcome["verdict"]))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
    assert_eq!(report["troubles"], serde_json::json!([]));
}
