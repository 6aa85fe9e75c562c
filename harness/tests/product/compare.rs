//! `kubetrial compare`.

use std::fs::File;

use crate::support::{Project, REPOSITORY};

fn with_manifests() -> Project {
    let project = Project::with_fixtures();
    project.write("manifests/all.yaml", include_str!("cases/changes.yaml"));
    project
}

#[test]
#[ignore = "long: `just more`"]
fn it_finds_each_known_change_at_its_version() {
    let project = with_manifests();
    project
        .run("compare --on local:1.29..1.34 manifests --report json=r.json --report junit=r.xml --report html=r.html")
        .exits(1);
    let report = project.json("r.json");
    let findings = report["findings"].as_array().unwrap();
    let table = std::fs::read_to_string(format!("{REPOSITORY}/docs/compare.md")).unwrap();
    let known = table.lines().filter(|line| line.starts_with("| 1.")).map(|line| line.split(" | ").collect::<Vec<_>>());
    let known: Vec<_> = known.collect();
    assert!(known.len() >= 10);
    for row in known {
        let (version, kind, words) = (&row[0][2..], row[1].trim_matches('`'), row[2].trim_matches('`'));
        let is_it = |it: &&serde_json::Value| it["kind"] == kind && it["summary"].as_str().unwrap().contains(words);
        let since: Vec<_> =
            findings.iter().filter(is_it).map(|it| it["since"].as_str().unwrap().rsplit_once('.').unwrap().0).collect();
        assert_eq!(since, [version], "{row:?} in {findings:#?}");
    }
    let null_gone = findings.iter().find(|it| it["summary"] == "metadata.creationTimestamp: null is gone").unwrap();
    assert!(null_gone["subjects"].as_array().unwrap().len() >= 3);
    assert_eq!(
        (&findings[0]["kind"], &findings.last().unwrap()["kind"]),
        (&"now-refused".into(), &"always-refused".into())
    );
}

#[test]
#[ignore = "long: `just more`"]
fn a_version_agrees_with_itself() {
    let project = with_manifests();
    let ran = project.run("compare --on local --on local manifests");
    ran.exits(2).says("0 differences").says("refused by every version").says("configmap/not_a_name");
    project.write("kubetrial.yaml", "clusters: {broken: {local: 1.34, flags: {kube-apiserver: [--no-such-flag]}}}");
    project.run("compare --on local --on broken manifests").exits(3).never_says("refused by every version");
    let own = "apply/conflict workloads/rolling-update workloads/job workloads/stateful-set services/endpoints \
        rbac/role-binding updates/patch-kinds kubectl/client-side-apply api/raw-requests api/table";
    let own = own.split(' ').map(|name| format!("{REPOSITORY}/scenarios/{name}.yaml"));
    project.run(&format!("compare --on local --on local {}", shell_words::join(own))).exits(0).says("0 differences");
}

#[test]
#[ignore = "long: `just more`"]
fn accepted_differences_pass_and_new_ones_fail() {
    let project = Project::with_fixtures();
    let compare = |flags: &str| {
        let mut command = project.command(&format!("compare --on local:1.33..1.34 --accepted known.yaml {flags} -"));
        project.start(command.stdin(File::open(project.path("rendered")).unwrap())).finish()
    };
    project.write("rendered", project.read("scenarios/fixtures/web.yaml")).write("known.yaml", "# Ours.\n");
    compare("--update").exits(0).says("added 1 to known.yaml");
    assert!(project.read("known.yaml").starts_with("# Ours.\n"));
    project.write("rendered", project.read("rendered") + "---\n{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: None, sessionAffinity: ClientIP}}");
    compare("")
        .exits(1)
        .says("new warning in 1.34.3")
        .says("1 accepted")
        .says("(standard input):")
        .never_says("creationTimestamp");
}

#[test]
#[ignore = "long: `just more`"]
fn scenarios_need_no_assertions() {
    let project = Project::with_fixtures();
    project.write(
        "scenarios/a.yaml",
        "steps:\n  - create: fixtures/settings.yaml\n  - get: cm/none\n  - kubectl: delete cm settings",
    );
    let ran = project.run("compare --on local:1.33..1.34");
    ran.exits(1)
        .says("different wording in 1.34.3")
        .says("deleted from [namespace] namespace")
        .says("scenarios/a.yaml:4")
        .says("1 difference in 3 answers");
    let saves_on_one = "steps: [{get: nodes, save: {a: 'objects[cluster.minor == 33 ? 9 : 0]'}}]";
    project
        .write("scenarios/a.yaml", saves_on_one)
        .write("scenarios/stray.yaml", project.read("scenarios/fixtures/web.yaml"));
    project.run("compare --on local:1.33..1.34").exits(1).says("the list is too short").says("stray.yaml");
    std::fs::remove_file(project.path("scenarios/stray.yaml")).unwrap();
    project.write("scenarios/a.yaml", "steps: [{get: deploymnts}, {get: pods}]");
    project.run("compare --on local --on local").exits(2).says("did you mean `deployments`");
}
