//! Whatever goes wrong on the way to the server, the verdict is right or "could not check", no write is made twice,
//! and nothing is left behind unreported.

use std::sync::Arc;

use regex::Regex;
use rustix::process::Signal;

use super::effort;
use super::fault_proxy::{FaultProxy, Rule};
use crate::support::{Existing, Project, check_cases, until};

const ON: &str = "--on current --kubeconfig faulty";
const LEFTOVERS: &str = "get namespaces,clusterroles -o name";
const ROLE: &str = "apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole";

/// The project's file `faulty` is then a kubeconfig that leads through the proxy.
fn proxy_to(project: &Project, cluster: &Existing) -> Arc<FaultProxy> {
    let config = std::fs::read_to_string(&cluster.kubeconfig).unwrap();
    let server = Regex::new("https://127.0.0.1:[0-9]+").unwrap().find(&config).unwrap().as_str();
    let proxy = FaultProxy::start(server);
    project.write("faulty", config.replace(server, &proxy.address));
    proxy
}

fn set_rules(proxy: &FaultProxy, rules: &[&str]) {
    *proxy.rules.lock().unwrap() = rules.iter().copied().map(Rule::parse).collect();
}

/// A case's `# FAULT TIMES PATTERN` lines, in which `NS` is its namespace.
fn rules_of(case: &str) -> impl Iterator<Item = Rule> {
    let namespace = format!("kt-{}-[a-z0-9]{{8}}", case.split(' ').next().unwrap());
    case.lines().filter_map(move |line| Some(Rule::parse(&line.strip_prefix("  # ")?.replace("NS", &namespace))))
}

#[test]
fn each_fault_gives_the_right_verdict_or_none() {
    let (project, cases) = (Project::with_fixtures(), include_str!("../cases/faults.txt"));
    let cluster = Existing::start(&project, "local");
    let (proxy, before) = (proxy_to(&project, &cluster), cluster.kubectl(LEFTOVERS));
    *proxy.rules.lock().unwrap() = cases.split("\n== ").skip(1).flat_map(rules_of).collect();
    check_cases(&project, cases, ON);
    for rule in proxy.rules.lock().unwrap().iter() {
        assert!(rule.spoilt > 0, "no request met {}", rule.text);
        let is_steps_write = rule.text.contains(" ^POST /api/v1/namespaces/") || rule.text.contains(" ^PATCH /api/");
        assert!(!is_steps_write || rule.forwarded <= 1, "{} was sent {} times", rule.text, rule.forwarded);
    }
    assert_eq!(cluster.kubectl(LEFTOVERS), before);

    // A fixed namespace spares each of these runs the wait for its own to go.
    let run = |rules: &[&str], steps: &str| {
        set_rules(&proxy, rules);
        project.write("one.yaml", format!("namespace: default\nsteps: [{steps}]"));
        project.start(&mut project.command(&format!("run one.yaml {ON}")))
    };
    let absent = "{expect: deploy/none, absent: true}";
    run(&["hang-up 1 ^GET /version", "503 1 ^GET /api ", "cut 1 ^GET /apis "], absent).finish().exits(0);
    run(&["hollow * ^GET /apis "], absent).finish().exits(3).says("not a list of API groups");

    let nameless = format!("{{create: {{{ROLE}, metadata: {{generateName: lost-}}}}}}");
    let ran = run(&["cut 1 ^POST .*clusterroles"], &nameless).finish();
    ran.exits(3).says("what it created is not known").says("one of the clusterroles");
    project.run(&format!("clean {ON}")).exits(3).says("one of the clusterroles");

    let killed =
        run(&["mute-after 1 ^POST .*clusterroles"], &format!("{{create: {{{ROLE}, metadata: {{name: mine}}}}}}"));
    until("the write", || cluster.kubectl(LEFTOVERS).contains("/mine"));
    killed.signal(Signal::KILL);
    killed.finish();
    project.run(&format!("clean {ON}")).says("removed what 1 run left");
    assert!(!cluster.kubectl(LEFTOVERS).contains("/mine"));

    cluster.kubectl("create clusterrole theirs --verb=get --resource=pods");
    run(&["cut 1 ^POST .*clusterroles"], &format!("{{create: {{{ROLE}, metadata: {{name: theirs}}}}}}"))
        .finish()
        .exits(3);
    assert!(cluster.kubectl(LEFTOVERS).contains("/theirs"));
}

#[test]
#[ignore = "just stress"]
fn random_faults_never_turn_a_verdict() {
    let project = Project::with_fixtures();
    let cluster = Existing::start(&project, "local");
    let (proxy, before) = (proxy_to(&project, &cluster), cluster.kubectl(LEFTOVERS));
    set_rules(&proxy, &["random * kt-|kubetrial-sentinels"]);
    let start = format!(
        "steps:
  - create: [{{apiVersion: v1, kind: ConfigMap, metadata: {{generateName: a-, labels: {{a: b}}}}}}, {{{ROLE}, metadata: {{name: '${{{{ namespace }}}}'}}}}]
  - {{expect: configmaps, selector: a=b, count: 1, holds: 200ms}}
  - apply: fixtures/web.yaml
  - watch: deploy/web
    during: [{{scale: deploy/web, replicas: 1}}]
    sees: [{{match: {{spec: {{replicas: 1}}}}}}]
    always: object.spec.replicas > 0
  - {{get: cm/none, fails: 404}}"
    );
    let wrong = [
        "{expect: deploy/web, absent: true, timeout: 1s}",
        "{get: deploy/web, fails: 404}",
        "{kubectl: get deploy web, exit: 1}",
        "{watch: cm/settings, during: [{apply: fixtures/settings.yaml}, {delete: cm/settings}], always: size(objects) == 0}",
    ];
    project.write("scenarios/right.yaml", &start);
    for (index, step) in wrong.iter().enumerate() {
        project.write(&format!("scenarios/wrong-{index}.yaml"), format!("{start}\n  - {step}"));
    }
    let ran = project.run(&format!("run {ON} --repeat {} --report json=report.json", effort().min(6)));
    let report = project.json("report.json");
    let outcomes = report["scenarios"].as_array().unwrap();
    for outcome in outcomes {
        let right = if outcome["name"].as_str().unwrap().starts_with("right") { "passed" } else { "failed" };
        assert!(outcome["verdict"] == right || outcome["verdict"] == "unchecked", "{}\n{}", outcome["name"], ran.text);
    }
    assert!(outcomes.iter().any(|outcome| outcome["verdict"] != "unchecked"), "{}", ran.text);
    assert_eq!(cluster.kubectl(LEFTOVERS), before, "{}", ran.text);
}

#[test]
#[ignore = "just stress"]
fn an_old_servers_discovery_and_an_endless_answer_are_no_verdict() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local:1.25");
    let proxy = proxy_to(&project, &cluster);
    project.write("scenarios/a.yaml", "namespace: default\nneeds: [apps/v1]\ntimeout: 5m\nsteps: [{get: deploy}]");
    set_rules(&proxy, &["503 * ^GET /apis/apps/v1 "]);
    project.run(&format!("run {ON}")).exits(3).says("cannot list the cluster's resources");
    set_rules(&proxy, &["endless * /deployments"]);
    project.run(&format!("run {ON}")).exits(3).says("limit of 256 MiB");
}
