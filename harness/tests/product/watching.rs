//! `run --watch`.

use rustix::process::Signal;

use crate::support::{Project, Started, until};

/// What that round printed, once it has ended.
fn round(run: &Started, number: usize) -> String {
    let rounds = || run.so_far().split_inclusive("waiting for a change").map(str::to_owned).collect::<Vec<_>>();
    until("the round to end", || rounds().len() > number);
    rounds().swap_remove(number - 1)
}

#[test]
fn a_save_reruns_what_it_touches_on_the_same_clean_cluster() {
    let project = Project::with_fixtures();
    let sees_no_others =
        "{get: configmaps, all-namespaces: true, field-selector: metadata.name=settings, that: size(objects) == 1}";
    let scenario = |colour| {
        format!("steps: [{{create: fixtures/settings.yaml, match: {{data: {{colour: {colour}}}}}}}, {sees_no_others}]")
    };
    project.write("scenarios/a.yaml", scenario("blue"));
    project.write("scenarios/b.yaml", "steps: [{create: fixtures/settings.yaml}, {script: date > written.txt}]");
    project.write("scenarios/c.yaml", "steps: [{get: nodes}]");
    let run = project.start(&mut project.command("run --watch"));
    let after_round = |number| round(&run, number);
    assert!(after_round(1).contains("3 passed"), "{}", run.so_far());
    let servers = project.processes("kube-apiserver");

    project.write("scenarios/a.yaml", scenario("green"));
    assert!(after_round(2).contains("0 passed, 1 failed"), "{}", run.so_far());
    project.write("scenarios/a.yaml", "stepz: []");
    assert!(after_round(3).contains("did you mean `steps`"), "{}", run.so_far());
    // As editors save.
    project.write("scenarios/.a.tmp", scenario("blue"));
    std::fs::rename(project.path("scenarios/.a.tmp"), project.path("scenarios/a.yaml")).unwrap();
    assert!(after_round(4).contains("1 passed, 0 failed"), "{}", run.so_far());
    project.write("scenarios/fixtures/settings.yaml", project.read("scenarios/fixtures/settings.yaml"));
    assert!(after_round(5).contains("2 passed, 0 failed"), "{}", run.so_far());
    assert_eq!(project.processes("kube-apiserver"), servers);

    project.write("kubetrial.yaml", "setup: [{create: scenarios/fixtures/settings.yaml}]");
    assert!(after_round(6).contains("2 passed, 1 failed"), "{}", run.so_far());
    assert_ne!(project.processes("kube-apiserver"), servers);

    project.write("scenarios/c.yaml", "steps: [{get: nodes}]");
    assert!(after_round(7).contains("1 passed, 1 failed"), "an earlier failure stands: {}", run.so_far());

    run.signal(Signal::INT);
    run.finish().exits(130).never_says("could not check");
    assert_eq!(project.processes(""), []);
    assert_eq!(project.files("tmp"), [""; 0]);
}

#[test]
#[ignore = "long: `just more`"]
fn a_save_during_a_round_is_not_lost_and_a_script_that_writes_its_own_input_comes_to_rest() {
    let project = Project::new();
    let script = "cat ../given.yaml >>../seen; until [ -e ../go ]; do sleep 0.1; done";
    project.write("given.yaml", "old\n").write("scenarios/a.yaml", format!("steps: [{{script: '{script}'}}]"));
    let run = project.start(&mut project.write("made.yaml", "").command("run --watch"));
    until("the script", || std::fs::read(project.path("seen")).is_ok_and(|seen| seen == b"old\n"));
    project.write("given.yaml", "new\n").write("go", "");
    round(&run, 2);
    assert_eq!(project.read("seen"), "old\nnew\n");

    project.write("next", "steps: [{script: date | tee -a ../made.yaml}]");
    std::fs::rename(project.path("next"), project.path("scenarios/a.yaml")).unwrap();
    round(&run, 4);
    project.write("next", "steps: [{get: nodes}]");
    std::fs::rename(project.path("next"), project.path("scenarios/b.yaml")).unwrap();
    assert!(round(&run, 5).contains("PASS  b"), "{}", run.so_far());
    run.signal(Signal::INT);
    run.finish().exits(130);
}

#[test]
#[ignore = "long: `just more`"]
fn a_controller_that_has_died_is_started_again_for_the_next_round() {
    let project = Project::new();
    let controller = "echo >>starts; until [ -e die ]; do sleep 0.1; done; rm die; exit 1";
    project.write("kubetrial.yaml", format!("setup: [{{script: '{controller}', background: true}}]"));
    project.write(
        "scenarios/a.yaml",
        "steps: [{script: 'touch ../die; while [ -e ../die ]; do sleep 0.1; done; sleep 2'}]",
    );
    let run = project.start(&mut project.command("run --watch"));
    assert!(round(&run, 1).contains("1 could not be checked"), "{}", run.so_far());
    project.write("next", "steps: [{script: 'until [ $(wc -l <../starts) = 2 ]; do sleep 0.1; done'}]");
    std::fs::rename(project.path("next"), project.path("scenarios/a.yaml")).unwrap();
    assert!(round(&run, 2).contains("1 passed"), "{}", run.so_far());
    run.signal(Signal::INT);
    run.finish().exits(130);
}

#[test]
#[ignore = "long: `just more`"]
fn what_commands_folders_and_flags_name_is_watched_too() {
    let project = Project::new();
    let map = |name: &str| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}}}");
    project.write("deploy/a.yaml", map("a")).write("raw/b.yaml", map("b")).write("values.yaml", "wanted: 1");
    project.write("scenarios/folder.yaml", "steps: [{apply: ../deploy/, that: size(objects) == wanted}]");
    project.write("scenarios/command.yaml", "steps: [{kubectl: apply -f ../raw/b.yaml}]");
    let run = project.start(&mut project.command("run --watch --set @values.yaml"));
    // One change may be heard as several.
    let mut rounds = (1..).map(|number| round(&run, number));
    let mut leads_to = |words: &str| assert!(rounds.any(|printed| printed.contains(words)));
    leads_to("2 passed");
    std::fs::rename(project.write("more", map("more")).path("more"), project.path("deploy/more.yaml")).unwrap();
    leads_to("FAIL  folder");
    project.write("values.yaml", "wanted: 2");
    leads_to("2 passed");
    project.write("raw/b.yaml", map("not_a_name"));
    leads_to("FAIL  command");
    std::fs::rename(project.path("scenarios"), project.path("away")).unwrap();
    leads_to("no scenarios found");
    std::fs::rename(project.path("away"), project.path("scenarios")).unwrap();
    leads_to("1 passed, 1 failed");
    project.write("scenarios/command.yaml", "steps: [{get: nodes}]");
    leads_to("PASS  command");
    run.signal(Signal::INT);
    run.finish().exits(130);
}
