//! The floor for a boot: the servers of a `local` cluster, with its flags and files, and nothing of kubetrial running.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::timing::kubetrial;

pub const SERVING: &str = "/api/v1/namespaces/default";
pub const CONTROLLED: &str = "/api/v1/namespaces/default/serviceaccounts/default";

pub struct BareBoot {
    files: std::path::PathBuf,
    /// etcd, the API server, and then the other two.
    commands: Vec<Vec<String>>,
}

impl BareBoot {
    pub fn copy_of_ours(folder: &Path) -> Self {
        let copy = r#"ours=$(dirname "$KUBECONFIG"); cp -r "$ours" files
            for id in $(cat /proc/$PPID/task/*/children); do tr '\0' ' ' </proc/$id/cmdline; echo; done |
                sed "s|$ours|$PWD/files|g" >commands"#;
        assert!(kubetrial(folder, "shell -- sh -c").arg(copy).status().unwrap().success());
        let lines = fs::read_to_string(folder.join("commands")).unwrap();
        let command = |name: &str| {
            let mut all = lines.lines().map(|line| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
            all.find(|words| words.first().is_some_and(|program| program.ends_with(name))).unwrap()
        };
        let commands = ["/etcd", "/kube-apiserver", "/kube-controller-manager", "/kube-scheduler"].map(command).into();
        Self { files: folder.join("files"), commands }
    }

    /// Until the API server answers at `path`. The other two servers start once it says that it is ready.
    pub fn until(&self, path: &str) -> Duration {
        let etcd = self.files.join("etcd");
        fs::remove_dir_all(&etcd).and_then(|()| fs::create_dir(&etcd)).unwrap();
        let port = self.commands[1].iter().find_map(|word| word.strip_prefix("--secure-port=")).unwrap();
        let tokens = fs::read_to_string(self.files.join("tokens.csv")).unwrap();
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
            command.args(&words[1..]).env("GOGC", "400").current_dir(&etcd).stdin(fs::File::open(&etcd).unwrap());
            Server(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
        };
        let mut servers: Vec<Server> = self.commands[..2].iter().map(spawn).collect();
        if path != SERVING {
            wait_for("/readyz");
            servers.extend(self.commands[2..].iter().map(spawn));
        }
        wait_for(path);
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
