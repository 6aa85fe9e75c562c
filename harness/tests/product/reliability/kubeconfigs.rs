//! A kubeconfig that kubectl accepts works, and makes us the same user.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::support::{Existing, Project, until};

const WHO: &str = "{apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview}";

/// A certificate that the cluster has signed for the user carol, and its key.
fn client_certificate(project: &Project, cluster: &Existing) -> (String, String) {
    let (key, mut params) = (rcgen::KeyPair::generate().unwrap(), rcgen::CertificateParams::default());
    params.distinguished_name.push(rcgen::DnType::CommonName, "carol");
    let request = BASE64_STANDARD.encode(params.serialize_request(&key).unwrap().pem().unwrap());
    let spec =
        json!({"request": request, "signerName": "kubernetes.io/kube-apiserver-client", "usages": ["client auth"]});
    let kind = "CertificateSigningRequest";
    let object = json!({"apiVersion": "certificates.k8s.io/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    cluster.kubectl(&format!("create -f {}", project.write("csr.json", object.to_string()).path("csr.json").display()));
    cluster.kubectl("certificate approve a");
    let mut signed = String::new();
    until("the certificate", || {
        signed = cluster.kubectl("get csr a -o jsonpath={.status.certificate}");
        !signed.is_empty()
    });
    (String::from_utf8(BASE64_STANDARD.decode(signed).unwrap()).unwrap(), key.serialize_pem())
}

fn config(cluster: &Value, user: Value) -> String {
    let contexts = json!([{"name": "a", "context": {"cluster": "a", "user": "a"}}]);
    let (clusters, users) = (json!([{"name": "a", "cluster": cluster}]), json!([{"name": "a", "user": user}]));
    json!({"current-context": "a", "contexts": contexts, "clusters": clusters, "users": users}).to_string()
}

#[test]
#[ignore = "long: `just stress`"]
fn a_kubeconfig_that_kubectl_accepts_makes_us_the_same_user() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    let own: Value = serde_json::from_str(&cluster.kubectl("config view --raw -o json")).unwrap();
    let (server, token) = (&own["clusters"][0]["cluster"], own["users"][0]["user"]["token"].as_str().unwrap());
    let (url, authority) = (server["server"].as_str().unwrap(), server["certificate-authority-data"].as_str().unwrap());
    let (certificate, key) = client_certificate(&project, &cluster);
    project
        .write("my kube/ca ü.crt", BASE64_STANDARD.decode(authority).unwrap())
        .write("my kube/token", format!("{token}\r\n"));
    project.write("my kube/a.crt", certificate.replace('\n', "\r\n")).write("my kube/a.key", &key);
    project.write(
        "my kube/log in",
        "#!/bin/sh\necho \"$KUBERNETES_EXEC_INFO\" >>\"$HOME/logins\"; printf %s \"$ANSWER\"; exit $1",
    );
    std::fs::set_permissions(project.path("my kube/log in"), PermissionsExt::from_mode(0o755)).unwrap();
    let plugin = |status: Value, exit: &str| {
        let version = "client.authentication.k8s.io/v1";
        let answer = json!({"apiVersion": version, "kind": "ExecCredential", "status": status}).to_string();
        let env = json!([{"name": "ANSWER", "value": answer}, {"name": "EMPTY", "value": null}]);
        let exec = json!({"apiVersion": version, "command": "./log in", "args": [exit], "env": env, "interactiveMode": "IfAvailable", "provideClusterInfo": true});
        config(server, json!({"exec": exec}))
    };
    let untidy = format!(
        "\u{feff}# 説明\n---\npreferences: {{}}\ncolour: blue\ncurrent-context: a\nextensions:
contexts:\n- {{name: empty}}\n- {{name: bare, context: {{}}}}\n- {{name: a, context: {{cluster: a, user: a, namespace: ''}}}}
clusters:\n- name: a\n  cluster:\n    server: {url}/\n    certificate-authority: ''\n    proxy-url: ''\n    extensions: [{{name: a}}]
    certificate-authority-data: |\n      {}\n      {}
users:\n- {{name: other, user: null}}\n- {{name: a, user: {{token: {token}, client-key: '', as: '', as-groups: null, exec: null}}}}\n---\n",
        &authority[..64],
        &authority[64..]
    );
    let with_files = json!({"server": url, "certificate-authority": "ca ü.crt"});
    let first = json!({"current-context": "", "clusters": null, "users": [{"name": "a", "user": {"token": token, "as": "first"}}]});
    project.write("first", first.to_string()).write("empty", "");

    let kubectl = Path::new(&cluster.kubeconfig).with_file_name("bin/kubectl");
    let run = |files: &str, text: &str, more: &str| {
        project.write("my kube/config", text);
        let mut oracle = Command::new(&kubectl);
        oracle.args(["auth", "whoami", "-o", "jsonpath={.status.userInfo.username}"]).current_dir(project.path(""));
        let oracle = oracle.env("KUBECONFIG", files).env("HOME", project.path("home")).output().unwrap();
        project.write("home/logins", "");
        let step = format!("{{request: POST /apis/authentication.k8s.io/v1/selfsubjectreviews, body: {WHO}");
        let who =
            format!("{step}, that: object.status.userInfo.username == '{}'}}", String::from_utf8_lossy(&oracle.stdout));
        project
            .write("scenarios/a.yaml", format!("namespace: default\nsteps: [{who}, {}]", more.replace("ASK", &step)));
        let ran = project.start(project.command("run --on current --repeat 2 -v").env("KUBECONFIG", files)).finish();
        assert_eq!(oracle.status.success(), ran.text.contains("2 passed"), "{oracle:?}\n{}", ran.text);
        ran.never_says(token);
        ran
    };
    let alone = |text: &str| run("my kube/config", text, "");
    let direct = "{script: 'kubectl --kubeconfig \"$F\" auth whoami', env: {F: '${{ cluster.kubeconfig }}'}}";

    alone(&untidy.replace('\n', "\r\n")).exits(0);
    run("my kube/config", &config(&with_files, json!({"tokenFile": "token", "token": "stale"})), direct).exits(0);
    alone(&config(&with_files, json!({"client-certificate": "a.crt", "client-key": "a.key"}))).exits(0);
    run("missing::empty:first:my kube/config", &config(server, json!({"token": "wrong"})), "").exits(0);
    let as_bob = "ASK, as: bob, that: \"!('wheel' in object.status.userInfo.groups)\"}";
    run(
        "my kube/config",
        &config(server, json!({"token": token, "as": "root", "as-groups": ["system:masters", "wheel"]})),
        as_bob,
    )
    .exits(0);

    for status in [json!({"token": token}), json!({"clientCertificateData": certificate, "clientKeyData": key})] {
        alone(&plugin(status, "0")).exits(0);
        assert_eq!(project.read("home/logins").lines().count(), 1);
        assert_eq!(project.json("home/logins")["spec"]["cluster"]["server"], url);
    }
    alone(&plugin(json!({"token": token, "expirationTimestamp": "2020-01-01T00:00:00Z"}), "0")).exits(0);
    assert!(project.read("home/logins").lines().count() > 1);
    alone(&plugin(json!({"token": token}), "1")).exits(3).says("the credential plug-in").says("failed");
    alone(&format!("users: [{{token: {token}")).exits(3).says("cannot read the kubeconfig my kube/config:");
}
