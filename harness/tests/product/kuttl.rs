//! kuttl suites, run as they are.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Existing, Project, check_cases, check_report};

const CRD: &str =
    "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}";

fn write(project: &Project, files: &[(&str, &str)]) {
    let kinds = [("SUITE", "TestSuite"), ("STEP", "TestStep"), ("ASSERT", "TestAssert")];
    for (name, text) in files {
        let text = text.replace("{CM", "{apiVersion: v1, kind: ConfigMap");
        let spell = |text: String, (short, kind): &(&str, &str)| {
            text.replace(&format!("{{{short}"), &format!("{{apiVersion: kuttl.dev/v1beta1, kind: {kind}"))
        };
        // To kuttl, a document that starts with `{` is JSON.
        project.write(name, format!("# a test\n{}\n", kinds.iter().fold(text, spell).replace("---\n", "---\n#\n")));
    }
}

#[test]
fn each_test_gets_its_verdict() {
    let project = Project::with_fixtures();
    let suite =
        "{SUITE, testDirs: [./e2e/tests], crdDir: crds, manifestDirs: [manifests], skipDelete: true, timeout: 60,
      commands: [{command: kubectl create cm by-suite-command}, {command: sleep 600, background: true}]}";
    write(&project, &[("kuttl-test.yaml", suite), ("crds/deep/widgets.yml", CRD)]);
    write(&project, &[("manifests/a.yaml", "{CM, metadata: {name: from-suite}}")]);
    project
        .write("e2e/shared/web.yaml", project.read("scenarios/fixtures/web.yaml"))
        .write("bin/helper", "#!/bin/sh\n");
    std::fs::set_permissions(project.path("bin/helper"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut cases = Vec::new();
    for case in include_str!("cases/kuttl.txt").split("\n== ").skip(1) {
        let mut parts = case.split("\n-- ");
        let heading = format!("e2e/tests/{}", parts.next().unwrap());
        let heading: Vec<String> = heading.splitn(3, " | ").map(str::to_owned).collect();
        for (name, text) in parts.filter_map(|file| file.split_once('\n')) {
            write(&project, &[(&format!("{}/{name}", heading[0]), text)]);
        }
        cases.push(heading);
    }
    let ran = project.run(
        "run kuttl-test.yaml --on local --report json=report.json --set name=given --set test_run_labels=flavour=a",
    );
    check_report(&project, &cases, &ran);
    ran.says("e2e/tests/wrong-value/00-assert.yaml:10:3").says("10 |   colour: red");
    ran.says("rerun: kubetrial run kuttl-test.yaml e2e/tests/wrong-value --on local").never_says("not-shown");
    ran.says("misspelt-error/00-make.yaml:2: the server dropped an unknown field \"dtaa\"");
    ran.says("misspelt-error/00-errors.yaml:2: this can never match: a ConfigMap has no field `dtaa`");
    assert!(project.json("report.json")["warnings"].to_string().contains("this can never match"));
    assert!(!project.path("e2e/tests/collects/reached").exists());
}

#[test]
fn a_pass_by_simulated_pods_counts_only_on_a_cluster_that_was_named() {
    let project = Project::new();
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: a}";
    let failing =
        "spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a, command: ['false']}]}}}";
    write(
        &project,
        &[
            ("kuttl-test.yaml", "{SUITE, testDirs: [tests], timeout: 60, paralel: 1}"),
            ("tests/outcome/0-make.yaml", &format!("{job}, {failing}}}")),
            ("tests/outcome/0-assert.yaml", &format!("{job}, status: {{succeeded: 1}}}}")),
            ("tests/defaults/0-make.yaml", &format!("{job}, {failing}}}")),
            ("tests/defaults/0-assert.yaml", &format!("{job}, spec: {{backoffLimit: 6}}}}")),
        ],
    );
    let ran = project.run("run --parallel 2 --report markdown=report.md --report html=report.html");
    ran.exits(3).says("1 passed").says("no container ran").says("`--on local`");
    assert!(["report.md", "report.html"].iter().all(|name| project.read(name).contains("paralel")));
}

#[test]
fn scenarios_have_the_same_verbs() {
    check_cases(&Project::with_fixtures(), include_str!("cases/asserting.txt"), "");
}

#[test]
fn a_mocked_control_plane_has_no_controllers() {
    let project = Project::with_fixtures();
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}";
    write(
        &project,
        &[
            ("kuttl-test.yaml", "{SUITE, testDirs: [tests], startControlPlane: true, namespace: shop, parallel: 1}"),
            ("tests/a/00-make.yaml", &format!("{pod}\n---\n{{STEP, apply: [../../scenarios/fixtures/web.yaml]}}")),
            (
                "tests/b/00-assert.yaml",
                "{apiVersion: v1, kind: Pod, metadata: {namespace: shop}, status: {phase: Pending}}",
            ),
            ("tests/b/00-errors.yaml", "{apiVersion: apps/v1, kind: ReplicaSet}"),
        ],
    );
    project.run("run kuttl-test.yaml").exits(0).says("2 passed");
}

#[test]
#[ignore = "long: `just more`"]
fn on_an_existing_cluster_commands_are_guarded_and_cleaned_up_last() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    cluster.kubectl("create configmap theirs");
    let waits = "until test -f ../made; do sleep 0.1; done; sleep 1; kubectl get clusterrole shared";
    write(
        &project,
        &[
            ("kuttl-test.yaml", "{SUITE, testDirs: [tests], skipDelete: true, timeout: 60}"),
            (
                "tests/a/0-a.yaml",
                "{STEP, commands: [{script: kubectl create clusterrole shared --verb=get --resource=pods && touch ../made}]}",
            ),
            ("tests/b/0-b.yaml", &format!("{{STEP, commands: [{{script: '{waits}'}}]}}")),
            ("tests/c/0-c.yaml", "{STEP, commands: [{command: kubectl delete configmap theirs, ignoreFailure: true}]}"),
        ],
    );
    project.run(&format!("run {}", cluster.flags())).exits(2).says("2 passed").says("refused to change");
    assert_eq!(cluster.kubectl("get clusterrole/shared cm/theirs --ignore-not-found -o name"), "configmap/theirs\n");
}

#[test]
fn tests_are_told_from_scenarios_and_manifests() {
    let project = Project::new();
    let (object, scenario) = ("{CM, metadata: {name: a}}", "steps: [{sleep: 1ms}]");
    write(
        &project,
        &[
            ("native/lesson/01-assert.yaml", scenario),
            ("native/lesson/02-object.yaml", object),
            ("native/manifests/01-object.yaml", object),
            ("e2e/01-first/00-assert.yaml", object),
            ("e2e/01-first/values.yaml", "replicas: 1"),
            ("e2e/02-second/00-object.yaml", object),
            ("e2e/third/00-step/errors.yaml", object),
            ("config/ci.yaml", "{SUITE, testDirs: [e2e], ignoreFiles: ['val*']}"),
        ],
    );
    project.run("check native").exits(0).says("1 scenario,");
    project.run("check native/manifests").exits(4);
    project.run("check .").exits(0).says("4 scenarios").says("values.yaml is ignored");
    project.run("check e2e e2e/third").exits(0).says("3 scenarios");
    project.run("check e2e/02-second").exits(0).says("1 scenario,");
    project.run("check config/ci.yaml").exits(0).says("3 scenarios").never_says("warning");
    project.run("check config/ci.yaml e2e/01-first").exits(0).says("1 scenario,").never_says("warning");
    project.write("e2e/broken.yaml", "steps: [").run("check e2e").exits(2).says("invalid YAML");
}

#[test]
fn what_kuttl_would_ignore_is_pointed_out() {
    let project = Project::new();
    write(
        &project,
        &[
            (
                "kuttl-test.yaml",
                "{SUITE, testDirs: [tests], crdDir: crds, reportFormat: XML, paralel: 1, kindNodeCache: false}",
            ),
            ("crds/a.yaml", "{CM, metadata: {name: a}}"),
            ("tests/00-stray.yaml", "{CM, metadata: {name: a}}"),
            (
                "tests/a/00-step.yaml",
                "{STEP, timeout: 5, context: other, commands: [{command: cat used.yaml, ignorefailure: true}]}",
            ),
            ("tests/a/00-assert.yaml", "{ASSERT, timeout: 1}\n---\n{ASSERT, collectors: [{container: a}]}"),
            ("tests/a/01-assert.yml", ""),
            ("tests/a/02-error.yaml", "{CM, metadata: {name: a}}"),
            ("tests/a/02-map-assert.yaml", "{CM, metadata: {name: a}}"),
            ("tests/a/03-errors.yaml", ""),
            ("tests/a/04-a.gotmpl.yaml", "{CM, metadata: {name: a}, data: {a: '{{ .Vars.none }}'}}"),
            ("tests/a/05-a.yaml", "{apiVersion: kuttl.dev/v1beta1, kind: TestFile}"),
            ("tests/a/used.yaml", ""),
        ],
    );
    let ran = project.run("check");
    ran.exits(0)
        .says("no errors, 15 warnings")
        .never_says("used.yaml is")
        .never_says("`kindNodeCache`")
        .says("tests/a/00-step.yaml:2:");
    for words in [
        "`reportFormat` has no effect",
        "did you mean `parallel`?",
        "only CRDs are applied",
        "00-stray.yaml is ignored",
        "a TestStep has no key `timeout`",
        "`context` has no effect",
        "did you mean `ignoreFailure`?",
        "this TestAssert is ignored",
        "this collector is not valid",
        "01-assert.yml is ignored",
        "02-error.yaml is applied, not checked",
        "02-map-assert.yaml is applied, not checked",
        "03-errors.yaml holds no objects",
        "this has no value",
        "leaves its file out of every run",
    ] {
        ran.says(words);
    }
}

#[test]
fn what_is_not_supported_or_not_valid_is_refused_by_name() {
    let step = "tests/a/01-step.yaml";
    for (file, text, words) in [
        ("kuttl-test.yaml", "{SUITE, testDirs: ['http://localhost/tests.tgz']}", "a URL is not supported"),
        ("kuttl-test.yaml", "{SUITE, testDirs: [test]}", "did you mean `tests`?"),
        ("kuttl-test.yaml", "{SUITE}", "has no `testDirs`"),
        ("kuttl-test.yaml", "{SUITE, testDirs: [tests], startKIND: true}", "kind's default image is not supported"),
        (step, "{STEP, apply: ['http://localhost/a.yaml']}", "a URL is not supported"),
        (step, "{STEP, assert: [none.yaml]}", "no such file"),
        (step, "{STEP}\n---\n{STEP}", "at most one TestStep"),
        (step, "{ASSERT}", "a TestAssert cannot be in this file"),
        (step, "{apiVersion: kudo.dev/v1beta1, kind: TestStep}", "has `apiVersion: kuttl.dev/v1beta1`"),
        (step, "{STEP, commands: [{command: a, script: b}]}", "either `command` or `script`"),
        (step, "{STEP, commands: [{script: b, namespaced: true}]}", "cannot be `namespaced`"),
        ("tests/a/00-assert.yaml", "{ASSERT, timeout: -1}", "`timeout`: expected a whole number"),
        ("tests/a/01-a.gotmpl.yaml", "{{ randAlpha 5 }}", "`randAlpha` is not supported"),
    ] {
        let project = Project::new();
        write(
            &project,
            &[("kuttl-test.yaml", "{SUITE, testDirs: [tests]}"), ("tests/a/00-assert.yaml", "{CM}"), (file, text)],
        );
        project.run("run").exits(2).says(words).says(file);
    }
}
