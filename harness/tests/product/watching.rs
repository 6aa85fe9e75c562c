//! `run --watch`.

use rustix::process::Signal;

use crate::support::{Project, until};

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
    let after_round = |number: usize| {
        let rounds = || run.so_far().split_inclusive("waiting for a change").map(str::to_owned).collect::<Vec<_>>();
        until("the round to end", || rounds().len() > number);
        rounds().swap_remove(number - 1)
    };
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

    run.signal(Signal::INT);
    run.finish().exits(130);
    assert_eq!(project.processes(""), []);
    assert_eq!(project.files("tmp"), [""; 0]);
}
