//! Wrong files and wrong usage, which are refused before any cluster starts.

use crate::support::Project;

#[test]
fn a_wrong_file_is_named_with_its_line_and_the_nearest_right_spelling() {
    let cases = [
        ("stepz: []", "1:1", "did you mean `steps`"),
        ("steps:\n  - aply: fixtures/web.yaml", "2:5", "did you mean `apply`"),
        ("steps:\n  - expect: pods\n    selecter: a=b", "3:5", "did you mean `selector`"),
        ("steps:\n  - get: pods\n    that: 'true'\n    that: 'false'", "4:5", "duplicate"),
        ("steps:\n  - get: pods\n    delete: pods", "3:5", "a step has one verb"),
        ("vars: {colour: 1}\nsteps:\n  - get: cm/${{ color }}", "3:10", "did you mean `colour`"),
        ("steps:\n  - get: pods\n    that: gone == 1\n    save: {gone: '1'}", "3:11", "undefined variable `gone`"),
        ("steps:\n  - get: pods\n    that: fromJSON('1') == 1", "3:11", "did you mean `fromJson`"),
        ("steps:\n  - get: pods\n    that: 1 +", "3:11", "invalid CEL"),
        ("steps:\n  - apply: fixtures/webb.yaml", "2:12", "did you mean `web.yaml`"),
        ("steps:\n  - apply: {kind: Pod}", "2:12", "needs `apiVersion`"),
        ("steps:\n  - scale: deploy/web", "2:5", "needs `replicas`"),
        ("steps:\n  - patch: deploy/web", "2:5", "needs one of merge"),
        ("steps:\n  - get: pods\n    timeout: 30", "3:5", "a duration"),
        ("steps:\n  - get: pods\n    fails: Conflct", "3:5", "did you mean `Conflict`"),
        ("steps:\n  - get: pods\n    match:", "3:5", "it has no value"),
        ("steps:\n  - can-i: craete pods", "2:5", "did you mean `create`"),
        ("steps:\n  - expect: pods\n    absent: true\n    ready: true", "4:5", "does not go with `absent`"),
        ("steps:\n  - expect: pod/a\n    selector: a=b", "3:5", "not with a name"),
        ("steps:\n  - script: echo ${{ namespace }}", "2:5", "never substituted"),
        ("steps:\n  - kubectl: get pods | wc -l", "2:14", "there is no shell here"),
        ("steps:\n  - get: pods\n    cluster: other", "3:5", "no earlier step has created"),
        ("steps:\n  - delete-cluster: main", "2:5", "no earlier step has created"),
        ("steps:\n  - create-cluster: a\n    image: kindest/node:v1.34.0", "3:5", "docker inspect"),
        ("steps:\n  - {get: pods, snapshot: a}\n  - {get: cm, snapshot: a}", "3:15", "already"),
        ("steps:\n  - {get: pods, snapshot: ../a}", "2:17", "not a snapshot name"),
        ("steps:\n  - use: wrong.yaml", "2:10", "uses itself"),
        ("needs: [container]\nsteps: [{get: pods}]", "1:8", "did you mean `containers`"),
        ("steps:\n  - {watch: pods, sees: []}", "2:19", "checks nothing"),
        ("steps:\n  - {expect: pods, count: 0, that: object.a}", "2:20", "nothing to check"),
        ("steps:\n  - wait: pods", "2:5", "use `expect`"),
        ("steps:\n  - expect: {kind: Pod}", "2:5", "it is `assert` that waits"),
        ("steps:\n  - kubectl: kubectl get pods", "2:5", "the second `kubectl`"),
        ("steps:\n  - run: echo a && false", "2:5", "there is no shell here"),
        ("steps:\n  - {expect: cm/($name), absent: true}", "2:6", "no value is put into `($name)`"),
        ("steps:\n  - {get: cm, field-selector: metadata.name=$NAME}", "2:15", "no value is put into"),
        ("steps:\n  - {can-i: get secrets/$NAME, allowed: false}", "2:6", "no value is put into"),
        ("steps:\n  - {create: fixtures/named.yaml, fails: 422}", "2:6", "add `template: true`"),
        ("steps:\n  - {assert: fixtures/named.yaml, absent: true}", "2:6", "add `template: true`"),
        ("vars: {size: 1}\neach: [{size: 2}, {szie: 3}]\nsteps: [{verify: size > 0}]", "2:20", "did you mean `size`"),
        ("steps: []", "1:8", "at least one step"),
        ("steps:\n\t- get: pods", "2:", "invalid YAML"),
        ("# Größe ✓\r\nsteps:\r\n  - get: pods\r\n    tilte: é\r\n", "4:5", "did you mean `title`"),
    ];
    let project = Project::with_fixtures();
    project.write("scenarios/fixtures/named.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: '${{ name }}'}}");
    for (text, place, words) in cases {
        project.write("scenarios/wrong.yaml", text);
        project.run("run").exits(2).says(&format!("scenarios/wrong.yaml:{place}")).says(words).never_says("ready in");
    }
}

#[test]
fn files_as_people_save_them_load() {
    let project = Project::with_fixtures();
    let plain = "# 説明\n---\ntitle: Größe\nsteps:\n  - &read {get: pods}\n  - {<<: *read, selector: a=b}\n---\n";
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("scenarios/plain.yaml", plain).write("scenarios/wide.yml", utf16);
    project.write("scenarios/a b/windows.yaml", format!("\u{feff}{}", plain.replace('\n', "\r\n")));
    project.write("scenarios/manifest.yaml", project.read("scenarios/fixtures/pod.yaml"));
    project.run("check").exits(0).says("3 scenarios, no problems");
    project.write("scenarios/latin.yaml", b"title: Gr\xf6\xdfe").run("check").exits(2).says("it is not UTF-8 text");
}

#[test]
fn input_past_a_limit_is_refused() {
    let project = Project::new();
    project.write("scenarios/a.yaml", " ".repeat(33 << 20)).run("check").exits(2).says("limit of 32 MiB");
    let bomb: String = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    project.write("scenarios/a.yaml", format!("a0: &a0 [x]\n{bomb}")).run("check").exits(2).says("invalid YAML");
    project.write("scenarios/a.yaml", "[".repeat(100_000)).run("check").exits(2).says("invalid YAML");
}

#[test]
fn nothing_to_run_is_exit_4() {
    let project = Project::new();
    project.run("run").exits(4).says("no scenarios found");
    project.write("scenarios/notes.txt", "").run("run scenarios").exits(4).says("no scenarios found in scenarios");
    project
        .write("scenarios/a.yaml", "skip: not yet\nsteps: [{get: pods}]")
        .run("run")
        .exits(4)
        .says("SKIP  a (not yet)");
    project.run("run --filter other").exits(4).says("select none");
    project.run("run --tag other").exits(4);
}

#[test]
fn what_selects_nothing_or_is_for_chainsaw_is_pointed_out() {
    let project = Project::new();
    project.write("scenarios/a.yaml", "tags: fast\nsteps: [{sleep: 1ms}]");
    project.write("scenarios/old/chainsaw-test.yaml", "{apiVersion: chainsaw.kyverno.io/v1alpha1, kind: Test}");
    let ran = project.run("run --tag fast --tag slwo --filter a --filter b");
    ran.exits(0).says("--tag slwo selects nothing").says("--filter b selects nothing").never_says("--tag fast");
    ran.says("is a test for Chainsaw, and is not run");
    project.run("check scenarios/old/chainsaw-test.yaml").exits(2).says("alternatives.md");
}

#[test]
fn wrong_usage_is_exit_2() {
    let project = Project::new();
    project.write("scenarios/a.yaml", "steps: [{get: pods}]");
    project.run("run scenarios/b.yaml").exits(2).says("no such file");
    project.run("run --on locl").exits(2).says("did you mean `local`");
    project.run("run --on local:1.9").exits(2).says("too old");
    project.run("run --on local:1.34..1.29").exits(2).says("oldest first");
    project.run("run --report pdf=a").exits(2).says("junit, json, html, markdown");
    project.run("run --shard 1/1 --report junit=scenarios/a.yaml").exits(2).says("may not take the place of");
    assert_eq!(project.read("scenarios/a.yaml"), "steps: [{get: pods}]");
    project.run("run --set novalue").exits(2).says("KEY=VALUE");
    project.run("compare --on local").exits(2).says("at least two");
    project.write("kubetrial.yml", "jobs: 3").run("run").exits(2).says("rename it to kubetrial.yaml");
    project.write("kubetrial.yaml", "job: 3").run("run").exits(2).says("did you mean `jobs`");
}

#[test]
fn values_come_from_set_then_each_then_vars_then_the_project() {
    let project = Project::new();
    project.write("kubetrial.yaml", "vars: {a: project, b: project, c: project, d: project}");
    project.write("scenarios/fixtures/same.yaml", "- {sleep: \"${{ left == right ? '1ms' : 'unequal' }}\"}");
    project.write(
        "scenarios/a.yaml",
        "each: [{a: each, b: each}]
vars: {a: vars, b: vars, c: vars}
steps:
  - use: fixtures/same.yaml
    with: {left: '${{ [a, b, c, d] }}', right: [7, each, vars, project]}",
    );
    project.run("run --set a=7").exits(0).says("a[a=each,b=each]").never_says("ready in");
    project.run("run").exits(2).says("unequal").says("used at");
}

#[test]
fn a_kubeconfig_is_not_passed_over_for_local() {
    Project::new().run("conformance --kubeconfig theirs").exits(2).says("add --on current");
}
