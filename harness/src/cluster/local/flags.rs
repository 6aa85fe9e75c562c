//! The files and flags that the four servers start with.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use tokio_rustls::TlsAcceptor;

use super::server::Launch;
use super::{API_SERVER, CONTROLLER_MANAGER, ETCD, SCHEDULER};
use crate::cluster::binaries::Servers;
use crate::cluster::pki::{self, Authority, Credential};
use crate::cluster::scratch::Scratch;
use crate::cluster::{LocalSpec, kubeconfig};

/// etcd 3.4 takes a socket only by a name like this, in its working folder.
const ETCD_SOCKET: &str = "localhost:0";

pub struct Layout {
    pub etcd_socket: PathBuf,
    pub kubeconfig: PathBuf,
    /// As the API server.
    pub api_tls: TlsAcceptor,
    pub launches: [Launch; 4],
}

impl Layout {
    pub fn write(scratch: &Scratch, port: u16, spec: &LocalSpec, programs: &Servers, keep: bool) -> Result<Self> {
        let (kubeconfig, api_tls) = write_files(scratch, port)?;
        let etcd_folder = scratch.path().join(ETCD);
        std::fs::remove_dir_all(&etcd_folder).ok();
        std::fs::create_dir(&etcd_folder).with_context(|| format!("cannot make {}", etcd_folder.display()))?;
        let folder = scratch.path().to_string_lossy();
        let gates: Vec<String> = spec.feature_gates.iter().map(|(gate, on)| format!("{gate}={on}")).collect();
        let launch = |name: &'static str, program: &PathBuf, flags: &[&str]| {
            let fill = |flag: &&str| {
                flag.replace("{etcd}", ETCD_SOCKET).replace("{port}", &port.to_string()).replace("{dir}", &folder)
            };
            let mut arguments: Vec<String> = flags.iter().map(fill).collect();
            // The pinned etcd sends no progress events, so with this gate a watch with no resourceVersion ends in 504.
            let old_etcd = name == API_SERVER && spec.version.is_none_or(|version| (32..=34).contains(&version.minor));
            let gates = old_etcd.then_some("WatchList=false").into_iter().chain(gates.iter().map(String::as_str));
            arguments.extend(gates.filter(|_| name != ETCD).map(|gate| format!("--feature-gates={gate}")));
            arguments.extend(spec.flags.get(name).into_iter().flatten().cloned());
            let (log, outlives_us) =
                (scratch.path().join(format!("{name}.log")), keep && [ETCD, API_SERVER].contains(&name));
            Launch { name, program: program.clone(), arguments, log, etcd_folder: etcd_folder.clone(), outlives_us }
        };
        let launches = [
            launch(ETCD, &programs.etcd, ETCD_FLAGS),
            launch(API_SERVER, &programs.api_server, API_SERVER_FLAGS),
            launch(CONTROLLER_MANAGER, &programs.controller_manager, &[CLIENT_FLAGS, CONTROLLER_FLAGS].concat()),
            launch(SCHEDULER, &programs.scheduler, CLIENT_FLAGS),
        ];
        Ok(Self { etcd_socket: etcd_folder.join(ETCD_SOCKET), kubeconfig, api_tls, launches })
    }
}

/// Whether the flags leave this controller on, under its old name or its new one.
pub fn runs_controller(spec: &LocalSpec, name: &str) -> bool {
    let squeeze = |name: &str| name.trim_end_matches("-controller").replace('-', "");
    let flags = spec.flags.get(CONTROLLER_MANAGER).into_iter().flatten();
    let listed: Vec<&str> =
        flags.filter_map(|flag| flag.strip_prefix("--controllers=")).flat_map(|l| l.split(',')).collect();
    let mention = listed.iter().find(|entry| squeeze(entry) == squeeze(name));
    let on = mention.map_or(listed.is_empty() || listed.contains(&"*"), |entry| !entry.starts_with('-'));
    on && !spec.without.iter().any(|server| server == CONTROLLER_MANAGER)
}

/// Gives the administrator's kubeconfig.
fn write_files(scratch: &Scratch, port: u16) -> Result<(PathBuf, TlsAcceptor)> {
    let save = |name: &str, credential: Credential| {
        scratch.write(&format!("{name}.crt"), credential.certificate)?;
        scratch.write(&format!("{name}.key"), credential.key)
    };
    let cluster = Authority::new("kubernetes")?;
    save("ca", cluster.own())?;
    let api = cluster.issue("kube-apiserver")?;
    let api_tls = api.acceptor()?;
    save("api", api)?;
    save("accounts", cluster.issue("service-accounts")?)?;

    // The API server would otherwise dial the made-up addresses of nodes, pods and Services on the real network.
    let nowhere =
        json!({"proxyProtocol": "HTTPConnect", "transport": {"uds": {"udsName": "/simulated-nodes-run-nothing"}}});
    let egress = json!({
        "apiVersion": "apiserver.k8s.io/v1beta1",
        "kind": "EgressSelectorConfiguration",
        "egressSelections": [{"name": "cluster", "connection": nowhere}],
    });
    scratch.write("egress.json", egress.to_string())?;

    let token = pki::token()?;
    scratch.write("tokens.csv", format!("{token},kubernetes-admin,,system:masters\n"))?;
    let server = format!("https://127.0.0.1:{port}");
    let config = kubeconfig::with_token(&server, &cluster.own().certificate, &token, "default");
    Ok((scratch.write("admin.conf", config)?, api_tls))
}

/// The private folder is what keeps others out. Over TLS, etcd would serve gRPC through Go's slower HTTP server.
const ETCD_FLAGS: &[&str] = &[
    "--data-dir={dir}/etcd/data",
    "--listen-client-urls=unix://{etcd}",
    "--advertise-client-urls=unix://{etcd}",
    "--listen-peer-urls=unix://localhost:1",
    "--initial-advertise-peer-urls=unix://localhost:1",
    "--initial-cluster=default=unix://localhost:1",
    "--heartbeat-interval=10",
    "--election-timeout=50",
    "--unsafe-no-fsync",
    "--logger=zap",
    "--log-level=error",
];

const API_SERVER_FLAGS: &[&str] = &[
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    "--secure-port={port}",
    "--cert-dir={dir}",
    "--tls-cert-file={dir}/api.crt",
    "--tls-private-key-file={dir}/api.key",
    "--client-ca-file={dir}/ca.crt",
    "--token-auth-file={dir}/tokens.csv",
    "--authorization-mode=Node,RBAC",
    "--enable-admission-plugins=NodeRestriction",
    "--allow-privileged",
    // Its standard input is etcd's folder, whose own path may be longer than a socket's can be.
    "--etcd-servers=unix:///proc/self/fd/0/{etcd}",
    "--service-account-issuer=https://kubernetes.default.svc.cluster.local",
    "--service-account-key-file={dir}/accounts.crt",
    "--service-account-signing-key-file={dir}/accounts.key",
    "--service-cluster-ip-range=10.96.0.0/16",
    "--egress-selector-config-file={dir}/egress.json",
    "--profiling=false",
];

const CLIENT_FLAGS: &[&str] = &[
    "--kubeconfig={dir}/admin.conf",
    "--leader-elect=false",
    "--secure-port=0",
    "--kube-api-qps=10000",
    "--kube-api-burst=10000",
];

const CONTROLLER_FLAGS: &[&str] = &[
    "--root-ca-file={dir}/ca.crt",
    "--service-account-private-key-file={dir}/accounts.key",
    "--cluster-signing-cert-file={dir}/ca.crt",
    "--cluster-signing-key-file={dir}/ca.key",
    "--flex-volume-plugin-dir={dir}/flex",
    "--concurrent-namespace-syncs=32",
];
