//! The local control plane: its programs, its doors, its deaths and what it leaves.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;

use rustix::process::{Signal, kill_process};
use sha2::{Digest, Sha256};

use crate::support::{Project, Started, cache, until};

const ONE: &str = "steps: [{get: nodes}]";
const SERVERS: [&str; 3] = ["kube-apiserver", "kube-controller-manager", "kube-scheduler"];

/// A program of this version, from the cache.
fn cached(name: &str, version: &str) -> PathBuf {
    Project::new().run(&format!("shell --on local:{version} -- true")).exits(0);
    let package = if name == "etcd" { "etcd-3.4*".into() } else { format!("kubernetes-*-{version}*") };
    glob::glob(&format!("{}/{package}/bin/{name}", cache().display())).unwrap().next().unwrap().unwrap()
}

fn waiting_run(project: &Project) -> Started {
    let script = "set -m; (exec -a $TMPDIR/helper sleep 600) & touch ../started; wait";
    project.write("scenarios/a.yaml", format!("steps: [{{script: '{script}', timeout: 10m}}]"));
    let run = project.start(&mut project.command("run"));
    until("the script", || std::fs::remove_file(project.path("started")).is_ok());
    run
}

#[test]
#[ignore = "long: `just more`"]
fn no_process_and_no_credential_is_left_however_the_run_ends() {
    let project = Project::new();
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let run = waiting_run(&project);
        until("four servers and the helper", || project.processes("").len() == 5);
        run.signal(signal);
        let ran = run.finish();
        until("the processes to end", || project.processes("").is_empty());
        match signal == Signal::KILL {
            true => project.run("clean").says("removed the files"),
            false => ran.exits(130),
        };
        assert_eq!(project.files("tmp"), [""; 0]);
    }
}

#[test]
fn a_server_that_dies_mid_run_is_exit_3() {
    let project = Project::new();
    let run = waiting_run(&project);
    kill_process(project.processes("kube-apiserver")[0], Signal::KILL).unwrap();
    run.finish().exits(3).says("kube-apiserver died").says("the end of kube-apiserver's log");
    until("the processes to end", || project.processes("").is_empty());
}

#[test]
fn a_server_that_dies_at_start_hides_no_other_targets_results() {
    let project = Project::new();
    project.write("scenarios/a.yaml", ONE);
    project.write("kubetrial.yaml", "clusters: {broken: {local: 1.34, flags: {kube-apiserver: [--no-such-flag]}}}");
    let ran = project.run("run --on broken --on local");
    ran.exits(3).says("kube-apiserver died").says("unknown flag: --no-such-flag").says("PASS  a on local");
}

#[test]
fn everything_listens_on_loopback_and_wants_credentials() {
    let project = Project::new();
    let _run = waiting_run(&project);
    let descriptors = project
        .processes("")
        .into_iter()
        .flat_map(|pid| std::fs::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten());
    let sockets: Vec<String> =
        descriptors.filter_map(|entry| Some(entry.path().read_link().ok()?.display().to_string())).collect();
    let tables =
        ["tcp", "tcp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default()).concat();
    let rows = tables.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening: Vec<&str> = rows
        .filter(|row| row[3] == "0A" && sockets.contains(&format!("socket:[{}]", row[9])))
        .map(|row| row[1])
        .collect();
    let [address] = listening[..] else { panic!("only the API server has a port: {listening:?}") };

    #[allow(deprecated)]
    rustls::crypto::ring::default_provider().install_default().ok();
    let client = reqwest::blocking::Client::builder().tls_danger_accept_invalid_certs(true).no_proxy().build().unwrap();
    let port = u16::from_str_radix(address.strip_prefix("0100007F:").expect("loopback"), 16).unwrap();
    assert_eq!(client.get(format!("https://127.0.0.1:{port}/metrics")).send().unwrap().status(), 403);

    let folder = std::fs::read_dir(project.path("tmp")).unwrap().next().unwrap().unwrap();
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    assert!(folder.path().join("etcd/localhost:0").metadata().unwrap().file_type().is_socket());
}

#[test]
fn it_boots_in_a_temporary_folder_whose_path_is_too_long_for_a_socket() {
    let project = Project::new();
    let folder = project.path(&format!("tmp/{}", "a 100% long name ".repeat(8)));
    std::fs::create_dir(&folder).unwrap();
    project.start(project.write("scenarios/a.yaml", ONE).command("run").env("TMPDIR", folder)).finish().exits(0);
}

#[test]
fn keep_leaves_the_cluster_until_clean() {
    let project = Project::with_fixtures();
    project.write("scenarios/a.yaml", "steps: [{apply: fixtures/settings.yaml}]");
    let ran = project.run("run --keep");
    let kubeconfig = ran.exits(0).text.split("KUBECONFIG=").nth(1).unwrap().lines().next().unwrap();
    let look = project.run(&format!("shell --on current --kubeconfig {kubeconfig} -- kubectl get configmaps -A"));
    project.run("clean").says("removed the files and servers");
    look.exits(0).says("settings");
    until("the servers to end", || project.processes("").is_empty());
}

#[test]
fn clean_says_when_it_cannot_look_for_kind_clusters_that_it_has_a_record_of() {
    let project = Project::new();
    let clean = || {
        let mut clean = project.command("clean");
        clean.env("DOCKER_HOST", format!("unix://{}", project.path("no.sock").display()));
        project.start(clean.env("KUBETRIAL_CACHE", project.path("cache"))).finish()
    };
    clean().exits(0).says("nothing to clean");
    project.write("cache/kind/engine/lab/mark", "/kubetrial/a");
    clean().exits(3).says("kind clusters may be left").says("start Docker");
}

#[test]
fn an_empty_tmpdir_puts_no_keys_in_the_working_folder() {
    let project = Project::new();
    let mut shell = project.command("shell -- sh -c 'echo at $KUBECONFIG'");
    let ran = project.start(shell.env("TMPDIR", "")).finish();
    ran.exits(0).says("at /").never_says(&format!("at {}", project.path("").display()));
}

#[test]
fn shell_exits_as_its_command_does() {
    Project::new().run("shell -- sh -c 'kubectl get nodes -o name; exit 9'").exits(9).says("node/node-3");
}

#[test]
#[ignore = "long: `just more`"]
fn setup_runs_once_and_its_controller_lives_through_clean_up() {
    let project = Project::new();
    project.write(
        "kubetrial.yaml",
        r#"setup:
  - background: true
    script: |
      echo controller started | tee -a starts
      while sleep 0.3; do
        kubectl get cm -A -o go-template='{{range .items}}{{if .metadata.deletionTimestamp}}{{.metadata.namespace}} {{end}}{{end}}' |
          xargs -r -n1 kubectl patch cm held --type=merge -p '{"metadata":{"finalizers":null}}' -n || true
      done
"#,
    );
    let held = "{create: {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}}";
    project.write("scenarios/a.yaml", format!("steps: [{held}, {{delete: cm/held}}, {held}, {{get: cm/none}}]"));
    project
        .run("run --repeat 2")
        .exits(1)
        .says("0 passed, 2 failed in")
        .says("controller started")
        .never_says("cannot clean up");
    assert_eq!(project.read("starts"), "controller started\n");
}

#[test]
#[ignore = "long: `just more`"]
fn binaries_serves_offline_use() {
    let project = Project::new();
    project.write("scenarios/a.yaml", ONE).write("bin/README", "");
    let offline =
        || project.start(project.command("run --binaries bin").env("KUBETRIAL_CACHE", project.path("cache"))).finish();
    offline().exits(3).says("--binaries bin has no");
    SERVERS
        .iter()
        .chain(&["etcd"])
        .for_each(|name| symlink(cached(name, "1.25"), project.path("bin").join(name)).unwrap());
    offline().exits(0);
    assert!(!project.path("cache").exists());
    project.run("run --binaries bin --on local:1.29").exits(3).says("the API server is 1.25.3, and 1.29 was asked for");
}

/// Serves the project's `mirror` folder, and notes each path asked for in `asked`. It cuts a `.cut` file short.
fn serve_mirror(project: &Project) -> String {
    let (listener, root) = (TcpListener::bind("127.0.0.1:0").unwrap(), project.path("mirror"));
    let address = format!("http://{}", listener.local_addr().unwrap());
    let mut asked = std::fs::File::create(project.path("asked")).unwrap();
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let mut head = [0; 4096];
            let length = socket.read(&mut head).unwrap_or(0);
            let Some(path) =
                String::from_utf8_lossy(&head[..length]).split(' ').nth(1).map(|path| path[1..].to_owned())
            else {
                continue;
            };
            writeln!(asked, "{path}").unwrap();
            let (status, body) =
                std::fs::read(root.join(&path)).map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            let promised = body.len() + usize::from(root.join(path + ".cut").exists());
            write!(socket, "HTTP/1.1 {status}\r\ncontent-length: {promised}\r\nconnection: close\r\n\r\n").ok();
            socket.write_all(&body).ok();
        }
    });
    address
}

/// Lays out a release as the two projects do. Each program is a script that runs the cached one.
fn publish(project: &Project, version: &str) {
    let launcher = |name| format!("#!/bin/sh\nexec {} \"$@\"\n", cached(name, "1.34").display());
    let arch = if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" };
    for name in SERVERS {
        let (path, program) = (format!("mirror/kubernetes/v{version}/bin/linux/{arch}/{name}"), launcher(name));
        project.write(&format!("{path}.sha256"), hex::encode(Sha256::digest(&program))).write(&path, program);
    }
    let (etcd, name) = (launcher("etcd"), format!("etcd-v3.6.5-linux-{arch}"));
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(etcd.len() as u64);
    header.set_mode(0o755);
    archive.append_data(&mut header, format!("{name}/etcd"), etcd.as_bytes()).unwrap();
    let archive = archive.into_inner().unwrap().finish().unwrap();
    let sums = format!("{}  other.zip\n{}  {name}.tar.gz\n", "0".repeat(64), hex::encode(Sha256::digest(&archive)));
    project.write("mirror/etcd/v3.6.5/SHA256SUMS", sums).write(&format!("mirror/etcd/v3.6.5/{name}.tar.gz"), archive);
}

#[test]
#[ignore = "long: `just more`"]
fn downloads_are_checked_made_once_and_never_half_kept() {
    let project = Project::new();
    let mirror = serve_mirror(&project);
    let start = |on: &str| {
        project.start(
            project.command(&format!("run --on {on} --mirror {mirror}")).env("KUBETRIAL_CACHE", project.path("cache")),
        )
    };
    let kept = || project.files("cache").into_iter().filter(|file| !file.ends_with(".lock")).collect::<Vec<_>>();
    project.write("scenarios/a.yaml", ONE);
    start("local:1.99").finish().exits(3).says("there is no Kubernetes 1.99");

    let pinned = ["etcd-3.4.16-ha8f183a_0.tar.bz2", "kubernetes-server-1.34.3-h6950dcc_0.conda"];
    pinned.iter().for_each(|file| _ = project.write(&format!("mirror/conda-forge/linux-64/{file}"), "something else"));
    start("local").finish().exits(3).says("and should have");
    pinned.iter().for_each(|file| _ = project.write(&format!("mirror/conda-forge/linux-64/{file}.cut"), ""));
    start("local").finish().exits(3).says("broke");
    assert_eq!(kept(), [""; 0]);

    // The programs are 1.34.3's under another name, so they are fetched and started, and then found out.
    publish(&project, "1.36.4");
    project.write("mirror/kubernetes/stable-1.36.txt", "v1.36.4\n");
    for run in [start("local:1.36.4"), start("local:1.36")] {
        run.finish().exits(3).says("the API server is 1.34.3, and 1.36");
    }
    assert_eq!(
        project
            .read("asked")
            .lines()
            .filter(|path| path.ends_with("/kube-apiserver") || path.ends_with(".tar.gz"))
            .count(),
        2
    );

    publish(&project, "1.36.5");
    let scheduler =
        glob::glob(&format!("{}/*/v1.36.5/bin/*/*/kube-scheduler", project.path("mirror").display())).unwrap().next();
    std::fs::write(scheduler.unwrap().unwrap(), "tampered").unwrap();
    start("local:1.36.5").finish().exits(3).says("kube-scheduler has the SHA-256");
    assert!(kept().iter().all(|file| !file.starts_with("kube-scheduler-1.36.5")));
}

#[test]
fn kind_without_an_engine_or_a_digest_says_what_to_do() {
    let project = Project::new();
    project.write("scenarios/a.yaml", ONE).write("bare.yaml", "kind: Cluster\nnodes: [{image: kindest/node:v1.34.0}]");
    project.run("run --on kind:bare.yaml").exits(2).says("bare.yaml:2:17").says("is not pinned").says("docker inspect");
    project.write("gates.yaml", "kind: Cluster\nfeatureGates: [A]");
    project.run("run --on kind:gates.yaml").exits(2).says("gates.yaml:2:").says("a map of names");
    for config in ["one-node", "three-nodes", "formation"] {
        let mut run = project.command("run --on");
        run.arg(format!("kind:{}/kind-configs/{config}.yaml", crate::support::REPOSITORY));
        run.env("DOCKER_HOST", format!("unix://{}", project.path("no.sock").display()));
        project.start(&mut run).finish().exits(3).says("kind needs a container engine").says("start Docker");
    }
}

#[test]
#[ignore = "long: `just more`"]
fn many_that_must_be_alone_get_a_second_control_plane() {
    let project = Project::with_fixtures();
    let noting = "{get: namespace/kube-system, save: {uid: object.metadata.uid}}, {get: nodes, title: '${{ uid }}'}";
    let only_its_own =
        "{get: cm, all-namespaces: true, field-selector: metadata.name=settings, that: size(objects) == 1}";
    for (name, more) in [("shared", "{get: cm/settings}"), ("alone", only_its_own)] {
        project.write(
            &format!("scenarios/{name}.yaml"),
            format!("steps: [{{create: fixtures/settings.yaml}}, {more}, {noting}]"),
        );
    }
    project.run("run --repeat 12 --report json=report.json").exits(0).says("24 passed");
    let report = project.json("report.json");
    let places = report["scenarios"].as_array().unwrap().iter().map(|it| it["steps"][3]["label"].to_string());
    let places: std::collections::BTreeSet<String> = places.collect();
    assert_eq!(places.len(), 2, "it takes 3 GiB of free memory");
    assert_eq!(project.processes(""), []);
}
