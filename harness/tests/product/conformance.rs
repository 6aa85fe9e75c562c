//! `conformance`. The tests that take minutes are ignored; `just broken` runs them.

use serde_json::{Value, json};

use crate::support::{Existing, Project};

const API: &str = "kube-apiserver";
const CONTROLLERS: &str = "kube-controller-manager";

/// A server, the flag that breaks it or nothing to leave it out, and a scenario that must then fail.
const BROKEN: [(&str, &str, &str); 18] = [
    (API, "--authorization-mode=AlwaysAllow", "rbac/unbound-user"),
    (API, "--runtime-config=batch/v1=false", "workloads/jobs/lifecycle"),
    (API, "--anonymous-auth=false", "authentication/anonymous"),
    (API, "--disable-admission-plugins=LimitRanger", "admission/limit-range-updated"),
    (API, "--disable-admission-plugins=ResourceQuota", "admission/quota"),
    (API, "--disable-admission-plugins=PodSecurity", "admission/pod-security"),
    (API, "--disable-admission-plugins=ServiceAccount", "admission/service-account"),
    (API, "--disable-admission-plugins=NamespaceLifecycle", "admission/namespace-lifecycle"),
    (API, "--disable-admission-plugins=DefaultTolerationSeconds", "admission/default-toleration-seconds"),
    (API, "--disable-admission-plugins=ValidatingAdmissionPolicy", "admission/policies/deployment-replicas"),
    (CONTROLLERS, "--controllers=*,-garbagecollector", "garbage-collection/circle-of-owners"),
    (CONTROLLERS, "--controllers=*,-deployment", "workloads/deployments/recreate"),
    (CONTROLLERS, "--controllers=*,-statefulset", "workloads/stateful-sets/ordered-scaling"),
    (CONTROLLERS, "--controllers=*,-endpointslice", "services/slices-follow-service"),
    (CONTROLLERS, "--controllers=*,-namespace", "namespaces/deletion-removes-pods-and-services"),
    (CONTROLLERS, "--controllers=*,-resourcequota", "quota/status-is-calculated"),
    (CONTROLLERS, "--controllers=*,-clusterrole-aggregation", "rbac/cluster-role-aggregation"),
    ("kube-scheduler", "", "scheduling/capacity"),
];
/// No fault above touches it.
const BYSTANDER: &str = "api/empty-keys";

fn verdict<'a>(report: &'a Value, name: &str) -> &'a Value {
    let outcome = report["scenarios"].as_array().unwrap().iter().find(|outcome| outcome["name"] == name);
    &outcome.unwrap_or_else(|| panic!("{name} did not run"))["verdict"]
}

fn single_spaced(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_caught((server, flag, scenario): (&str, &str, &str)) {
    let project = Project::new();
    let fault = if flag.is_empty() { ("without", json!([server])) } else { ("flags", json!({server: [flag]})) };
    project.write("kubetrial.yaml", json!({"clusters": {"broken": {"local": "1.34", fault.0: fault.1}}}).to_string());
    let filters = format!("--filter {scenario} --filter {BYSTANDER}");
    let ran = project.run(&format!("conformance --on broken --timeout 10s {filters} --report json=report.json"));
    let report = project.json("report.json");
    assert_eq!([verdict(&report, scenario), verdict(&report, BYSTANDER)], ["failed", "passed"], "{flag}\n{}", ran.text);
    ran.exits(1).says(&format!("rerun: kubetrial conformance --on broken --filter {scenario}"));
}

#[test]
fn it_runs_from_an_empty_folder_and_reports_by_area_and_by_sig() {
    let project = Project::new();
    let some = "--filter api/watches/ --filter containers/logs-exec --shard 1/1";
    let whole = project.run(&format!("conformance {some} --report markdown=out.md --report json=out.json"));
    for ran in [whole, project.run("merge out.json")] {
        let rows: Vec<String> = ran.text.lines().map(single_spaced).collect();
        for row in ["api 5 0 0 0", "containers 0 0 0 1", "sig-api-machinery 95 5 5", "all 424 5 5"] {
            assert!(rows.iter().any(|it| it == row), "{row}\n{}", ran.text);
        }
        ran.exits(0).says("1 skipped: needs real containers");
    }
    assert!(project.read("out.md").contains("| sig-api-machinery | 95 | 5 | 5 |"));
    project.run("conformance --filter cron-jobs/on-the-minute").exits(4);
}

#[test]
#[ignore = "long: `just broken`"]
fn a_missing_api_is_the_clusters_failure() {
    is_caught(BROKEN[1]);
}

#[test]
#[ignore = "long: `just broken`"]
fn each_broken_control_plane_is_caught_by_a_scenario_named_for_the_cause() {
    for some in BROKEN.chunks(3) {
        std::thread::scope(|scope| some.iter().for_each(|fault| drop(scope.spawn(|| is_caught(*fault)))));
    }
}

#[test]
#[ignore = "long: `just broken`"]
fn an_existing_cluster_passes_and_is_left_as_it_was() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    let kinds = cluster.kubectl("api-resources --verbs=list -o name");
    let is_still = |kind: &&str| !["events", "leases", "componentstatuses"].iter().any(|busy| kind.starts_with(busy));
    let columns = "custom-columns=K:.kind,NS:.metadata.namespace,N:.metadata.name,V:.metadata.resourceVersion";
    let all = format!("get {} -A -o {columns}", kinds.lines().filter(is_still).collect::<Vec<_>>().join(","));
    let state = || cluster.kubectl(&all).lines().map(single_spaced).collect::<Vec<_>>();
    let before = state();
    project.run(&format!("conformance {}", cluster.flags())).exits(0).says("skipped: changes what it did not create");
    assert_eq!(state(), before);
}
