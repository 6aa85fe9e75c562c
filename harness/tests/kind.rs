//! The built program against real kind. They need a container engine and `KUBETRIAL_KIND_IMAGE`; `just kind` has both.

#[allow(dead_code)]
#[path = "product/support.rs"]
mod support;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Completion, Trial};
use rustix::process::Signal;
use support::{Existing, Project, REPOSITORY, check_cases, until};

/// Its name, and a function of the node image.
type Test = (&'static str, fn(&str));

fn main() -> ExitCode {
    let tests: [Test; 7] = [
        ("every_scenario_gives_the_verdict_and_snapshots_that_it_gives_on_local", fidelity),
        ("container_checks_fail_when_they_should_and_nodes_come_back", containers_and_faults),
        ("a_wrong_image_is_refused_and_a_failed_creation_leaves_its_logs", wrong_images),
        ("a_kept_cluster_is_reused_and_anothers_of_that_name_is_left_alone", keep_and_collide),
        ("a_learners_cluster_is_not_reused_by_a_run", learners_cluster),
        ("ctrl_c_removes_a_half_made_cluster_and_clean_removes_a_killed_runs", interruptions),
        ("the_indexed_job_runs_its_shards_in_pods_and_their_logs_merge", indexed_job),
    ];
    let trial = |(name, test): Test| {
        Trial::ignorable_test(name, move || match std::env::var("KUBETRIAL_KIND_IMAGE") {
            Ok(image) => {
                test(&image);
                assert_eq!(
                    docker("ps -aq --filter label=io.x-k8s.kind.cluster --filter name=kubetrial"),
                    "",
                    "nodes are left"
                );
                Ok(Completion::Completed)
            }
            Err(_) if std::env::var_os("KUBETRIAL_NO_SKIPS").is_some() => Err("KUBETRIAL_KIND_IMAGE is not set".into()),
            Err(_) => Ok(Completion::ignored_with("needs Docker and KUBETRIAL_KIND_IMAGE; run `just kind`")),
        })
        // nextest takes a skip that is not listed for a pass.
        .with_ignored_flag(std::env::var_os("NEXTEST").is_some() && std::env::var_os("KUBETRIAL_KIND_IMAGE").is_none())
    };
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, tests.map(trial).into()).exit_code()
}

fn docker(arguments: &str) -> String {
    let output = Command::new("docker").args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// With the cluster `kubetrial-lab`, and `more` in its entry.
fn project(image: &str, more: &str) -> Project {
    let project = Project::with_fixtures();
    project.write(
        "kubetrial.yaml",
        format!("on: kubetrial-lab\nclusters:\n  kubetrial-lab: {{image: '{image}', {more}}}"),
    );
    project.write("scenarios/a.yaml", "steps: [{expect: nodes, ready: true}]");
    project
}

fn fidelity(image: &str) {
    let project = Project::new();
    let config = std::fs::read_to_string(format!("{REPOSITORY}/kind-configs/three-nodes.yaml")).unwrap();
    project
        .write("kind.yaml", &*regex::Regex::new("image: .*").unwrap().replace_all(&config, format!("image: {image}")));
    let scenarios = shell_words::quote(&format!("{REPOSITORY}/scenarios")).into_owned();
    // The whole suite takes a quarter of an hour on two cores.
    let tag = std::env::var("KUBETRIAL_TEST_TAG").unwrap_or("core".into());
    let mut run = project
        .command(&format!("run {scenarios} --on kind:kind.yaml --set kind_image={image} --no-skips --tag {tag}"));
    project.start(run.env("INSTA_UPDATE", "no")).finish().exits(0).says("real nodes");
    assert_eq!(project.files("home/.kube"), [""; 0]);
}

fn containers_and_faults(image: &str) {
    if Command::new("docker").args(["inspect", "busybox:1.36"]).output().is_ok_and(|found| !found.status.success()) {
        docker("pull busybox:1.36");
    }
    docker("tag busybox:1.36 kubetrial.test/loaded:1");
    let project = project(image, "nodes: 2, load: kubetrial.test/loaded:1");
    project.write(
        "scenarios/fixtures/serve.yaml",
        "[{apply: hello.yaml}, {expect: deploy/hello, ready: true, timeout: 2m}]",
    );
    check_cases(&project, include_str!("product/cases/kind.txt"), "");
    docker("rmi kubetrial.test/loaded:1");
}

fn wrong_images(image: &str) {
    let digest = image.split_once('@').unwrap().1;
    let absent = format!("127.0.0.1:1/node@sha256:{}", "0".repeat(64));
    project(&absent, "").run("run").exits(3).says("cannot get the image").says("docker pull");
    project(image, "load: kubetrial.test/absent:1").run("run").exits(3).says("the engine has no image");

    let repository = image.split_once('@').unwrap().0.rsplit_once(':').unwrap().0;
    let ran = project(&format!("{repository}:v1.29.0@{digest}"), "").run("run");
    let logs = ran
        .exits(3)
        .says("tag says Kubernetes 1.29.0")
        .text
        .split("logs are in ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    assert!(std::path::Path::new(logs).join("kubetrial-lab-control-plane/kubelet.log").is_file());
    std::fs::remove_dir_all(logs).unwrap();
}

fn keep_and_collide(image: &str) {
    let project = project(image, "");
    let theirs = docker(
        "create --label io.x-k8s.kind.cluster=kubetrial-lab --name kubetrial-lab-control-plane busybox:1.36 true",
    );
    project.write("scenarios/b.yaml", "namespace: shop\nsteps: [{create: fixtures/settings.yaml}]");
    project.run("run scenarios/b.yaml --keep").exits(0).says("export KUBECONFIG=");
    let node = || docker("inspect -f {{.Id}} kubetrial-lab-2-control-plane");
    let first = node();
    project.run("run scenarios/b.yaml --keep").exits(0);
    assert_eq!(node(), first);
    project.run("clean").exits(0).says("removed the kind cluster kubetrial-lab-2").never_says("kind-kubetrial-lab-2");
    assert_eq!(docker("ps -aq --no-trunc --filter name=kubetrial-lab"), theirs);
    docker("rm kubetrial-lab-control-plane");
}

fn learners_cluster(image: &str) {
    let (project, host) = (project(image, ""), Project::new());
    let main = Existing::start(&host, "local");
    let setup = format!("setup: [{{create-cluster: kubetrial-lab, image: '{image}'}}]");
    project
        .write("task.yaml", format!("task: None.\n{setup}\nchecks: [{{title: a, get: cm/a, cluster: kubetrial-lab}}]"));
    project.run(&format!("start task.yaml {}", main.flags())).exits(0);
    let node = || docker("inspect -f {{.Id}} kubetrial-lab-control-plane");
    let learners = node();
    project.run("run scenarios/a.yaml").exits(0);
    assert_eq!(node(), learners);
    project.run("clean").exits(0).says("removed the kind cluster kubetrial-lab");
}

fn interruptions(image: &str) {
    let project = project(image, "");
    let stop_with = |signal| {
        let run = project.start(&mut project.command("run"));
        until("a node", || !docker("ps -q --filter name=kubetrial-lab").is_empty());
        run.signal(signal);
        run.finish()
    };
    stop_with(Signal::INT).exits(130);
    assert_eq!(docker("ps -aq --filter name=kubetrial-lab"), "");
    stop_with(Signal::KILL);
    until("kind to end", || project.processes("kind").is_empty());
    project.run("clean").exits(0).says("removed the kind cluster kubetrial-lab");
}

fn indexed_job(image: &str) {
    let (suite, program) = ("kubetrial.test/suite:1", env!("CARGO_BIN_EXE_kubetrial"));
    let project = project(image, &format!("load: {suite}"));
    project.run("init root/suite").exits(0);
    let settings = "{apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}}";
    for (name, value) in [("right", "b"), ("wrong", "c")] {
        let steps = format!("steps: [{settings}, {{get: configmap/a, match: {{data: {{a: {value}}}}}}}]");
        project.write(&format!("root/suite/scenarios/{name}.yaml"), steps);
    }
    let pack = r#"install -D "$0" bin/kubetrial; cp -L --parents $(ldd "$0" | grep -o '/[^ ]*') .; chmod -R a+rX .
        tar -c . | docker import --change 'ENV PATH=/bin' - "$1""#;
    let mut packing = Command::new("sh");
    project.start(packing.args(["-ec", pack, program, suite]).current_dir(project.path("root"))).finish().exits(0);
    let manifest = std::fs::read_to_string(format!("{REPOSITORY}/docs/ci/job.yaml")).unwrap();
    project.write("job.yaml", manifest.replace("example.com/my-suite:1", suite));

    let cluster = Existing::start(&project, "kubetrial-lab");
    cluster.kubectl(&format!("apply -f {}", project.path("job.yaml").display()));
    cluster.kubectl("-n kubetrial wait job/kubetrial --for=condition=Failed --timeout=8m");
    let logs = |more: &str| cluster.kubectl(&format!("-n kubetrial logs --tail=-1 -l job-name=kubetrial{more}"));
    project.write("all.log", logs("")).write("some.log", logs(",batch.kubernetes.io/job-completion-index!=2"));
    project.run("merge all.log").exits(1).says("real nodes").says("FAIL  wrong").says("2 passed, 1 failed in");
    project.run("merge some.log").exits(3).says("no report from shard 3/4");
    // The last shard got no scenario.
    assert_eq!(cluster.kubectl("-n kubetrial get job kubetrial -o jsonpath={.status.completedIndexes}"), "0,1,3");
    assert!(!cluster.kubectl("get namespaces -o name").contains("/kt-"));
    docker(&format!("rmi {suite}"));
}
