//! Times whole runs of the built program beside a bare boot of the same four servers. See docs/speed.md.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

const CONFIG_MAP: &str = "steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: blue}}
  - get: configmap/settings
    match: {data: {colour: blue}}
  - patch: configmap/settings
    merge: {data: {colour: green}}
  - get: configmap/settings
    match: {data: {colour: green}}
  - delete: configmap/settings
";

const ROLLOUT: &str = "steps:
  - apply: ../web.yaml
  - expect: deployment/web
    ready: true
  - scale: deployment/web
    replicas: 5
  - expect: deployment/web
    ready: true
  - apply: ../web.yaml
    fails: Conflict
";

const WEB: &str = include_str!("../../scenarios/fixtures/web.yaml");

fn kubetrial(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kubetrial"));
    command.args(arguments).current_dir(folder).env_remove("KUBETRIAL_ON").stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn main() {
    let work = tempfile::tempdir_in("/dev/shm").unwrap();
    let folder = work.path();
    fs::write(folder.join("web.yaml"), WEB.replace("replicas: 2", "replicas: 3")).unwrap();
    for (name, text, count) in [("one", CONFIG_MAP, 1), ("maps", CONFIG_MAP, 100), ("rollouts", ROLLOUT, 100)] {
        fs::create_dir(folder.join(name)).unwrap();
        (0..count).for_each(|number| fs::write(folder.join(format!("{name}/{number}.yaml")), text).unwrap());
    }
    let manifests: String =
        (0..500).map(|number| format!("---\n{}", WEB.replace(": web", &format!(": web-{number}")))).collect();
    fs::write(folder.join("manifests.yaml"), manifests).unwrap();

    let bare = BareBoot::copy_of_ours(folder);
    let timed = |arguments: &[&str], code| {
        let started = Instant::now();
        assert_eq!(kubetrial(folder, arguments).status().unwrap().code(), Some(code), "kubetrial {arguments:?}");
        started.elapsed()
    };
    let cases: [(&str, &dyn Fn() -> Duration); 5] = [
        ("bare boot", &|| bare.time()),
        ("1 scenario", &|| timed(&["run", "one"], 0)),
        ("100 ConfigMap scenarios", &|| timed(&["run", "maps"], 0)),
        ("100 rollouts", &|| timed(&["run", "rollouts"], 0)),
        ("compare 500 manifests", &|| timed(&["compare", "--on", "local:1.33..1.34", "manifests.yaml"], 1)),
    ];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let cases: Vec<_> = cases.iter().filter(|(name, _)| wanted.split(',').any(|part| name.contains(part))).collect();
    // In turn, so that a slow minute of the machine's falls on all alike. The first round fills caches.
    let rounds: Vec<Vec<Duration>> = (0..=ROUNDS).map(|_| cases.iter().map(|(_, time)| time()).collect()).collect();
    for (index, (name, _)) in cases.iter().enumerate() {
        let mut times: Vec<f64> = rounds[1..].iter().map(|round| round[index].as_secs_f64()).collect();
        times.sort_by(f64::total_cmp);
        println!("{name:24} median {:.2} s, from {:.2} to {:.2}", times[ROUNDS / 2], times[0], times[ROUNDS - 1]);
    }
}

/// The servers of a `local` cluster, with its flags and files, and with nothing of kubetrial running.
struct BareBoot {
    files: std::path::PathBuf,
    /// etcd, the API server, and then the other two.
    commands: Vec<Vec<String>>,
}

impl BareBoot {
    fn copy_of_ours(folder: &Path) -> Self {
        let copy = r#"ours=$(dirname "$KUBECONFIG"); cp -r "$ours" files
            for id in $(cat /proc/$PPID/task/*/children); do tr '\0' ' ' </proc/$id/cmdline; echo; done |
                sed "s|$ours|$PWD/files|g" >commands"#;
        assert!(kubetrial(folder, &["shell", "--", "sh", "-c", copy]).status().unwrap().success());
        let lines = fs::read_to_string(folder.join("commands")).unwrap();
        let command = |name: &str| {
            let mut all = lines.lines().map(|line| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
            all.find(|words| words.first().is_some_and(|program| program.ends_with(name))).unwrap()
        };
        let commands = ["/etcd", "/kube-apiserver", "/kube-controller-manager", "/kube-scheduler"].map(command).into();
        Self { files: folder.join("files"), commands }
    }

    /// Until the controller manager has made the default ServiceAccount.
    fn time(&self) -> Duration {
        fs::remove_dir_all(self.files.join("etcd")).ok();
        let port = self.commands[1].iter().find_map(|word| word.strip_prefix("--secure-port=")).unwrap();
        let tokens = fs::read_to_string(self.files.join("tokens.csv")).unwrap();
        #[allow(deprecated)]
        rustls::crypto::ring::default_provider().install_default().ok();
        let authority = reqwest::Certificate::from_pem(&fs::read(self.files.join("ca.crt")).unwrap()).unwrap();
        let client = reqwest::blocking::Client::builder().tls_certs_only([authority]).no_proxy().build().unwrap();
        let started = Instant::now();
        let wait_for = |path: &str| {
            let get =
                || client.get(format!("https://127.0.0.1:{port}{path}")).bearer_auth(tokens.split(',').next().unwrap());
            while !get().send().is_ok_and(|answer| answer.status() == 200) {
                assert!(started.elapsed() < Duration::from_secs(60), "the bare servers did not start");
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        let spawn = |words: &Vec<String>| {
            let mut command = Command::new(&words[0]);
            Server(
                command
                    .args(&words[1..])
                    .env("GOGC", "400")
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn()
                    .unwrap(),
            )
        };
        let mut servers: Vec<Server> = self.commands[..2].iter().map(spawn).collect();
        wait_for("/readyz");
        servers.extend(self.commands[2..].iter().map(spawn));
        wait_for("/api/v1/namespaces/default/serviceaccounts/default");
        started.elapsed()
    }
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
