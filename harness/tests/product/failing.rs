//! Every check, seen to fail, with the verdict and the words that it should fail with.

use crate::support::{Project, check_cases};

#[test]
fn each_check_fails_when_it_should() {
    check_cases(&Project::with_fixtures(), include_str!("cases/failing.txt"), "");
}

#[test]
#[ignore = "long: `just more`"]
fn simulated_pods_do_what_their_annotations_ask() {
    check_cases(&Project::with_fixtures(), include_str!("cases/simulated.txt"), "");
}

#[test]
#[ignore = "long: `just more`"]
fn a_step_sees_the_effect_of_those_before_it() {
    let project = Project::with_fixtures();
    check_cases(&project, include_str!("cases/ordering.txt"), "");
    // The races show under load.
    project.run("run --filter busy- --repeat 25").exits(0);
}

#[test]
fn a_status_from_before_the_latest_spec_satisfies_nothing() {
    let project = Project::new();
    project.write(
        "scenarios/fixtures/reported.yaml",
        r#"
- create:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: "gauges.${{ namespace }}.test"}
      spec:
        group: ${{ namespace }}.test
        scope: Namespaced
        names: {kind: Gauge, plural: gauges}
        versions:
          - name: v1
            served: true
            storage: true
            subresources: {status: {}}
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    - {apiVersion: "${{ namespace }}.test/v1", kind: Gauge, metadata: {name: a}, spec: {size: 1}}
- {patch: gauge/a, merge: {spec: {size: 2}}}
- {patch: gauge/a, subresource: status, merge: {status: "${{ status }}"}}
"#,
    );
    check_cases(&project, include_str!("cases/outdated.txt"), "");
}

#[test]
fn what_one_scenario_leaves_never_reaches_another() {
    let project = Project::with_fixtures();
    project.write(
        "scenarios/fixtures/own-widgets.yaml",
        r#"
- create:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: "widgets.${{ namespace }}.test"}
      spec:
        group: ${{ namespace }}.test
        scope: Cluster
        names: {kind: Widget, plural: widgets}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    - {apiVersion: "${{ namespace }}.test/v1", kind: Widget, metadata: {name: "${{ namespace }}"}}
- sleep: 500ms
- {get: widgets, that: "objects.map(it, it.metadata.name) == [namespace]"}
"#,
    );
    check_cases(&project, include_str!("cases/isolation.txt"), "");
    // With none that runs alone ahead of them, these start before the cluster has its defaults.
    project.run("run --filter from-its-first-step").exits(0).says("2 passed");
}

#[test]
fn a_failure_shows_its_source_its_mismatch_the_events_and_how_to_rerun() {
    let project = Project::with_fixtures();
    project.write(
        "scenarios/my web.yaml",
        "steps:
  - apply: fixtures/web.yaml
  - expect: deploy/web
    ready: true
  - get: deploy/web
    match: {spec: {replicas: 3}}
on-failure:
  - kubectl: get deploy -o name
finally:
  - script: touch ../tidied
",
    );
    project.write("kubetrial.yaml", "on-failure: [{kubectl: get serviceaccounts -o name}]");
    let ran = project.run("run -v");
    ran.says("serviceaccount/default");
    ran.exits(1)
        .says("scenarios/my web.yaml:6:5")
        .says("5 |   - get: deploy/web")
        .says("spec.replicas: expected 3, found 2");
    ran.says("ScalingReplicaSet").says("deployment.apps/web").says("rerun: kubetrial run 'scenarios/my web.yaml'");
    ran.says("201 PATCH /apis/apps/v1/namespaces/")
        .says("on local (Kubernetes 1.34.3, simulated nodes)")
        .never_says("\u{1b}");
    assert!(project.path("tidied").exists());
}

#[test]
#[ignore = "long: `just more`"]
fn a_lost_simulated_nodes_pods_come_back_elsewhere_as_on_kind() {
    let on_kind = include_str!("../../../scenarios/kind/lost-node.yaml");
    let on_local = on_kind.replace("image: ${{ kind_image }}", "local: 1.34").replace("needs: [kind]", "");
    Project::with_fixtures().write("scenarios/local/lost-node.yaml", on_local).run("run").exits(0);
}
