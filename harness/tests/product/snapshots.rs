//! Snapshots: their files, their review, their versions, and the secrets that never reach them.

use std::fs::File;

use crate::support::Project;

const SCENARIO: &str = "vars: {colour: blue}
steps:
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {colour: '${{ colour }}', at: '2020-01-02T03:04:05Z'}}
    snapshot: stored
";

#[test]
#[ignore = "long: `just more`"]
fn a_snapshot_is_proposed_reviewed_held_to_and_updated() {
    let project = Project::new();
    project.write("scenarios/maps/a.yaml", SCENARIO);
    project.start(project.command("run").env("CI", "true")).finish().exits(1).says("there is no snapshot `stored` yet");
    assert_eq!(project.files("snapshots"), [""; 0]);

    // From another folder, the place is the same.
    project.start(project.command("run a.yaml").current_dir(project.path("scenarios/maps"))).finish().exits(1);
    assert_eq!(project.files("snapshots"), ["maps/a/stored.snap.new"]);
    project.run("review").exits(0).says("0 accepted, 0 rejected, 1 left");
    project.write("answers", "what\na\n");
    project
        .start(project.command("review").stdin(File::open(project.path("answers")).unwrap()))
        .finish()
        .says("1 accepted");
    let stored = project.read("snapshots/maps/a/stored.snap");
    assert!(stored.contains("2020-01-02T03:04:05Z") && stored.contains("creationTimestamp: \"[time]\""), "{stored}");

    project
        .write("snapshots/maps/a/stored.snap", stored.replace('\n', "\r\n"))
        .write("snapshots/gone/old.snap", &stored);
    project.run("run").exits(0).says("no step uses snapshots/gone/old.snap");
    project.run("run --set colour=red").exits(1).says("-    colour: blue").says("+    colour: red");
    project.run("review --reject scenarios/maps/a.yaml").says("1 rejected");
    project.run("run --set colour=red --update").exits(0).says("wrote snapshots/maps/a/stored.snap");
    assert_eq!(project.read("snapshots/maps/a/stored.snap"), stored.replace("blue", "red"));
    project.write("snapshots/maps/a/stored.snap", format!("<<<<<<< HEAD\n{stored}"));
    project.run("run").exits(3).says("a merge conflict");
}

#[test]
#[ignore = "long: `just more`"]
fn versions_share_a_file_until_one_differs() {
    let project = Project::new();
    project.write("scenarios/a.yaml", SCENARIO);
    project.run("run --on local:1.33..1.34 --update").exits(0);
    assert_eq!(project.files("snapshots"), ["a/stored.snap"]);
    project.run("run --set colour=red --update").exits(0);
    assert_eq!(project.files("snapshots"), ["a/stored.snap", "a/stored@1.34.snap"]);
    project.run("run --on local:1.33..1.34").exits(1).says("PASS  a on local:1.33").says("FAIL  a on local:1.34");
}

#[test]
fn no_secret_reaches_a_snapshot_a_report_or_the_terminal() {
    let project = Project::new();
    project.write(
        "scenarios/a.yaml",
        r#"each: [{own: hunter2-inline}]
steps:
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: inline}, stringData: {key: "${{ own }}"}}
    snapshot: inline
  - script: kubectl create secret generic made --from-literal=key=$(echo edam-2retnuh | rev) --save-config
  - patch: secret/made
    merge: {unknown: 1}
    fails: 422
    snapshot: echoed
  - kubectl: get secrets -o yaml
    snapshot: printed
  - kubectl: create secret generic local --from-literal=key=hunter2-local --dry-run=client -o yaml
    snapshot: local
  - script: kubectl create secret generic Bad_Name --from-literal=key=hunter2-refused
    exit: 1
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: url}, data: {url: "pg://${{ password }}@db"}}
  - {create: {apiVersion: v1, kind: Secret, metadata: {name: b}, stringdata: {key: hunter2-misspelt}}, fails: 400}
  - {create: {apiVersion: v1, kind: Secret, metadata: {name: b}, stringData: {key: 98765432101}}, fails: 400}
  - kubectl: create token default
    snapshot: token
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: last}, stringData: {key: "hunter2-last"}}
    match: {data: {key: other}}
on-failure:
  - get: secrets
  - script: cat $KUBECONFIG; kubectl get secret made -o 'go-template={{.data.key | base64decode}}'
"#,
    );
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: '${{ password }}'}}";
    project.write("kubetrial.yaml", format!("vars: {{password: hunter2-setup}}\nsetup: [{{apply: {secret}}}]"));
    let ran = project.run("run -v --update --report json=out/a.json --report html=out/a.html --report junit=out/a.xml");
    ran.exits(1).says("[secret]").says("token: [secret]");
    let written = ["out", "snapshots"]
        .into_iter()
        .flat_map(|folder| project.files(folder).into_iter().map(move |file| format!("{folder}/{file}")));
    let texts: Vec<String> = written.map(|file| project.read(&file)).chain([ran.text]).collect();
    assert_eq!(texts.len(), 9);
    // The second is how base64 starts for each value, and the third for a JWT.
    for (text, secret) in
        texts.iter().flat_map(|text| ["hunter2", "aHVudGVyMi", "eyJhbGci", "98765432101"].map(|secret| (text, secret)))
    {
        assert!(!text.contains(secret), "{secret} in {text}");
    }
    project.write("scenarios/a.yaml", "steps:\n  - {aply: {kind: Secret, stringData: {key: hunter2}}}");
    project.run("check").exits(2).says("*******").never_says("hunter2");
}
