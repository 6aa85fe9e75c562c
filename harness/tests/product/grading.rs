//! `start` and `grade`, on a cluster that plays a learner's.

use serde_json::{Value, json};

use crate::support::{Existing, Project, REPOSITORY, Ran, until};

const LABELS: &str = "\
title: Labels
task: Label the ConfigMap in ${{ namespace }}.
setup:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    save: {uid: object.metadata.uid}
checks:
  - title: it has a team
    points: 1.5
    hint: Use kubectl label.
    expect: configmap/a
    match: {metadata: {labels: {team: blue}}}
  - title: it has a tier
    points: 0.5
    steps:
      - kubectl: get configmap a --show-labels
        contains: tier=web
  - title: it is the same one
    guard: true
    expect: configmap/a
    that: object.metadata.uid == uid
";

const RIGHTS: &str = "\
title: Rights
task: Let bob list pods.
namespace: shop
checks:
  - {title: bob lists pods, can-i: list pods, as: bob}
";

fn marks(ran: &Ran) -> Value {
    serde_json::from_str(&ran.text).unwrap_or_else(|error| panic!("{error}: {}", ran.text))
}

fn of_checks(marks: &Value, key: &str) -> Value {
    let exercises = marks["exercises"].as_array().unwrap();
    exercises.iter().flat_map(|it| it["checks"].as_array().unwrap()).map(|check| check[key].clone()).collect()
}

/// A kubeconfig like the cluster's own, changed by `kubectl config`.
fn altered(project: &Project, cluster: &Existing, name: &str, change: &str) -> String {
    project.write(name, std::fs::read(&cluster.kubeconfig).unwrap());
    cluster.kubectl(&format!("config --kubeconfig {} {change}", project.path(name).display()));
    format!("--on current --kubeconfig {name}")
}

#[test]
#[ignore = "long: `just more`"]
fn an_exam_is_marked_as_the_learner_works() {
    let project = Project::new();
    project.write("exam/labels.yaml", LABELS).write("exam/rights.yaml", RIGHTS);
    let cluster = Existing::start(&project, "local");
    let grade = |more: &str| project.run(&format!("grade {} --wait 0s {more}", cluster.flags()));
    grade("exam").exits(1).says("there is no namespace `kt-labels-").says("0 of 4 points");

    let started = project.run(&format!("start exam {}", cluster.flags()));
    started.exits(0).says("Let bob list pods.").says("namespace: shop, points: 1");
    let namespace = started.text.split("ConfigMap in ").nth(1).unwrap().split('.').next().unwrap();
    grade("exam").exits(1).says("0 of 4 points").says("hint: Use kubectl label.").says("counts once another");

    cluster.kubectl(&format!("label configmap a team=blue -n {namespace}"));
    project.run(&format!("start exam {}", cluster.flags())).exits(0).says("started before");
    let partly = marks(grade("exam --json").exits(1));
    assert_eq!(of_checks(&partly, "status"), json!(["right", "wrong", "right", "wrong"]));
    assert_eq!(
        (&partly["points"], &partly["percent"], &partly["result"]),
        (&json!(2.5), &json!(62.5), &json!("failed"))
    );
    assert_eq!(of_checks(&partly, "saw")[3], "bob may not list pods");
    grade("exam --pass-mark 62.5%").exits(0).says("passed: 2.5 of 4 points (62.5%)");
    grade("exam --pass-mark 63").exits(1).says("not passed");
    grade("exam --pass-mark 0.7").exits(2);

    cluster.kubectl(&format!("label configmap a tier=web -n {namespace}"));
    project.write("elsewhere/labels.yaml", LABELS);
    grade("elsewhere/labels.yaml").exits(0).says("3 of 3 points");

    cluster.kubectl(&format!("delete configmap a -n {namespace}"));
    cluster.kubectl(&format!("create configmap a -n {namespace}"));
    cluster.kubectl(&format!("label configmap a team=blue tier=web -n {namespace}"));
    grade("exam/labels.yaml").exits(1).says("WRONG 0/1 it is the same one");
    grade("exam -n mine").exits(2).says("is written for the namespace shop");
    project.run("grade exam").exits(2).says("name the learner's cluster");
    project.write("none/plain.yaml", "steps: [{get: pods}]");
    grade("none").exits(4);

    let broken = LABELS.replace("checks:", "  - kubectl: crate\nchecks:");
    project.write("broken.yaml", broken).run(&format!("start broken.yaml -n shop {}", cluster.flags())).exits(3);
    assert_eq!(cluster.kubectl("get configmap a -n shop --ignore-not-found"), "");
}

#[test]
#[ignore = "long: `just more`"]
fn grading_writes_nothing_and_needs_only_read_rights() {
    let project = Project::new();
    let (policy, log) = (project.path("policy.yaml"), project.path("audit.log"));
    let flags = [format!("--audit-policy-file={}", policy.display()), format!("--audit-log-path={}", log.display())];
    let config = json!({"clusters": {"audited": {"local": "1.34", "flags": {"kube-apiserver": flags}}}});
    let rules = "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: Metadata}]\n";
    project.write("kubetrial.yaml", config.to_string()).write("policy.yaml", rules);
    let writing = "task: None.\nchecks: [{title: writes, kubectl: create configmap stray}]";
    project.write("exam/labels.yaml", LABELS).write("exam/rights.yaml", RIGHTS).write("writing.yaml", writing);
    let cluster = Existing::start(&project, "audited");
    project.run(&format!("start exam -n shop {}", cluster.flags())).exits(0);
    cluster.kubectl("label configmap a team=blue tier=web -n shop");
    let user = |name: &str, binding: &str| {
        cluster.kubectl(&format!("create serviceaccount {name} -n shop"));
        cluster.kubectl(&format!("create {binding} {name} --serviceaccount=shop:{name} -n shop"));
        until("the binding", || {
            cluster
                .kubectl(&format!("auth can-i --list -n shop --as system:serviceaccount:shop:{name}"))
                .lines()
                .any(|line| line.starts_with("pods ") || line.starts_with("*.*"))
        });
        let token = cluster.kubectl(&format!("create token {name} -n shop"));
        altered(&project, &cluster, name, &format!("set-credentials kubetrial --token {token}"))
    };
    let reader = user("reader", "rolebinding --clusterrole=view");
    let grader = user("grader", "clusterrolebinding --clusterrole=cluster-admin");

    project.run(&format!("grade exam/labels.yaml -n shop {reader}")).exits(0).says("3 of 3 points");
    let open = marks(project.run(&format!("grade exam -n shop --json {reader}")).exits(3));
    assert_eq!(of_checks(&open, "status"), json!(["right", "right", "right", "unchecked"]));
    assert!(of_checks(&open, "hint")[3].as_str().unwrap().contains("needs a right"));
    assert_eq!((&open["result"], &open["unchecked"]), (&json!("unchecked"), &json!(1.0)));

    project.run(&format!("grade exam -n shop {grader}")).exits(1).says("3 of 4 points");
    project.run(&format!("grade writing.yaml -n shop {grader}")).exits(2).says("only reads are allowed here");
    let audit = project.read("audit.log");
    let events: Vec<Value> = audit.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let by_grader = || events.iter().filter(|it| it["user"]["username"] == "system:serviceaccount:shop:grader");
    assert!(by_grader().any(|event| event["objectRef"]["resource"] == "configmaps"));
    let others = by_grader().filter(|event| !["get", "list", "watch"].contains(&event["verb"].as_str().unwrap()));
    let posted: std::collections::BTreeSet<_> =
        others.map(|it| it["objectRef"]["resource"].as_str().unwrap()).collect();
    assert_eq!(posted, ["selfsubjectaccessreviews"].into());

    let stranger = altered(&project, &cluster, "stranger", "set-credentials kubetrial --token expired");
    project.run(&format!("grade exam -n shop {stranger}")).exits(3).never_says("points");
    drop(cluster);
    project.run(&format!("grade exam -n shop {grader}")).exits(3).says("cannot reach the cluster").never_says("points");
    let unreachable = project.run(&format!("grade exam -n shop --json {grader}"));
    unreachable.exits(3).says(r#""result": "unchecked""#).never_says("points");
}

#[test]
#[ignore = "long: `just more`"]
fn a_second_cluster_outlives_start_and_is_found_by_grade() {
    struct Cleaned(Project);
    impl Drop for Cleaned {
        fn drop(&mut self) {
            // Not `kubetrial clean`, which would also remove the kind clusters that the user has kept.
            let servers = ["etcd", "kube-"].into_iter().flat_map(|word| self.0.processes(word));
            servers.for_each(|id| _ = rustix::process::kill_process(id, rustix::process::Signal::KILL));
        }
    }
    let cleaned = Cleaned(Project::new());
    let (project, file) = (&cleaned.0, format!("{REPOSITORY}/docs/course/exercises/01-second-cluster.yaml"));
    let cluster = Existing::start(project, "local");
    let flags = format!("{} -n lab {}", shell_words::quote(&file), cluster.flags());
    let started = project.run(&format!("start {flags}"));
    let second = started.exits(0).text.split("described in ").nth(1).unwrap().split(".\n").next().unwrap();
    project.run(&format!("grade {flags} --wait 0s")).exits(1).says("0 of 3 points");
    cluster.kubectl(&format!("--kubeconfig {second} -n lab create configmap release --from-literal=channel=staging"));
    project.run(&format!("grade {flags}")).exits(0).says("3 of 3 points");
    std::fs::remove_file(second).unwrap();
    project.run(&format!("grade {flags}")).exits(3).says("is not on this machine");
}

#[test]
fn an_exercise_that_was_not_started_earns_nothing() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    let check = "{title: it is gone, expect: cm/old, absent: true}";
    project.write("e.yaml", format!("task: Delete it.\nsetup: [{{kubectl: create cm old}}]\nchecks: [{check}]"));
    let run = |command: &str| project.run(&format!("{command} e.yaml -n default {}", cluster.flags()));
    run("grade").exits(1).says("was not started");
    run("start").exits(0);
    cluster.kubectl("delete cm old");
    run("grade").exits(0);
}

#[test]
#[ignore = "long: `just more`"]
fn each_course_gets_its_own_setup_on_a_learners_cluster() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    for course in ["first", "second"] {
        project.write(&format!("{course}/labels.yaml"), LABELS);
        project.write(&format!("{course}/kubetrial.yaml"), format!("setup: [{{kubectl: create configmap {course}}}]"));
        (0..2).for_each(|_| _ = project.run(&format!("start {course} -n {course} {}", cluster.flags())).exits(0));
    }
    cluster.kubectl("get configmap first second -n kubetrial-setup");
}
