//! `run` on exercises: what a proof accepts, and each fault that it must name.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Project, REPOSITORY};

const SOUND: &str = "\
task: Make the ConfigMap a, and keep b.
timeout: 20m
setup: [{kubectl: create configmap b}]
checks:
  - title: a exists
    expect: configmap/a
  - title: b is kept
    guard: true
    expect: configmap/b
solutions:
  make: [{kubectl: create configmap a}]
mistakes:
  swap:
    steps: [{kubectl: create configmap a}, {delete: configmap/b}]
    loses: [b is kept]
";

fn changed(from: &str, to: &str) -> String {
    assert!(SOUND.contains(from), "{from}");
    SOUND.replace(from, to)
}

#[test]
#[ignore = "long: `just more`"]
fn the_sample_course_holds() {
    let (project, course) = (Project::new(), format!("{REPOSITORY}/docs/course"));
    project.run(&format!("run --no-skips {}", shell_words::quote(&course))).exits(0).says("\n16 passed, 0 failed in");
}

/// The blocks of a page under `docs/` that are in this language.
fn examples(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{REPOSITORY}/docs/{page}")).unwrap();
    let example = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(body)] if **info == *language => {
            Some(body.to_string())
        }
        _ => None,
    };
    Parser::new(&text).collect::<Vec<_>>().windows(2).filter_map(example).collect()
}

#[test]
#[ignore = "long: `just more`"]
fn the_examples_of_the_course_pages_hold() {
    let project = Project::new();
    project.write("bob.yaml", examples("exercises.md", "yaml").concat());
    project.write("pods.md", examples("lessons.md", "markdown").concat());
    project.run("run bob.yaml pods.md --no-skips").exits(0).says("\n2 passed, 0 failed in");

    let file = "exercises/02-first-deployment.yaml";
    project.write(file, std::fs::read(format!("{REPOSITORY}/docs/course/{file}")).unwrap());
    let script = examples("course/README.md", "bash").concat() + &examples("exercises.md", "sh").concat();
    project.write("learner.sh", format!("kubetrial() {{ \"$PROGRAM\" \"$@\"; }}\n{script}"));
    let mut shell = project.command("shell -- bash -e learner.sh");
    let ran = project.start(shell.env("PROGRAM", env!("CARGO_BIN_EXE_kubetrial"))).finish();
    // The exam is started in a namespace of its own, where no work has been done.
    ran.exits(1).says("passed: 2 of 2 points").says("not passed: 0 of 2 points (0%); the pass mark is 66%");
}

/// The time-outs here are longer than the tests' patience, so a proof that waited one out would fail this.
#[test]
#[ignore = "long: `just more`"]
fn a_proof_names_each_fault_at_its_line() {
    let project = Project::with_fixtures();
    let rollout = "task: Wait.\ntimeout: 20m\nsetup: [{apply: fixtures/web.yaml}]\nchecks:\n  - title: web is ready\n    \
                   expect: deployment/web\n    ready: true\nsolutions: {none: [{sleep: 1ms}]}\n";
    let faults = [
        ("free", changed("    guard: true\n", ""), 7, "the check `b is kept` passes before any work"),
        ("by-itself", rollout.into(), 5, "the check `web is ready` passes before any work"),
        (
            "guard",
            changed("title: a exists\n", "title: a exists\n    guard: true\n").replace("kept\n    guard: true", "kept"),
            7,
            "the guard `a exists` fails before any work",
        ),
        (
            "short",
            changed("make: [{kubectl: create configmap a", "make: [{kubectl: create configmap c"),
            6,
            "the solution `make` falls short of `a exists`",
        ),
        (
            "broken",
            changed("make: [{kubectl: create", "make: [{kubectl: crate"),
            11,
            "the solution `make` cannot be carried out",
        ),
        (
            "lenient",
            changed(", {delete: configmap/b}", ""),
            15,
            "the mistake `swap` goes unpunished: `b is kept` still passes",
        ),
        (
            "harmless",
            changed(", {delete: configmap/b}]\n    loses: [b is kept]", "]"),
            13,
            "the mistake `swap` goes unpunished: it earns full marks",
        ),
        ("costly", changed("{kubectl: create configmap a}, ", ""), 6, "the mistake `swap` also loses `a exists`"),
        (
            "unsolved",
            changed("solutions:\n  make: [{kubectl: create configmap a}]\n", ""),
            4,
            "the exercise has no solution",
        ),
        ("writing", changed("expect: configmap/a", "kubectl: create configmap a"), 6, "only reads are allowed here"),
        (
            "idle",
            changed("expect: configmap/b", "expect: configmap/b\n    if: 'false'"),
            0,
            "`if` left no step of it to run",
        ),
    ];
    faults.iter().for_each(|(name, text, ..)| _ = project.write(&format!("scenarios/{name}.yaml"), text));
    project.write("scenarios/sound.yaml", changed("expect: configmap/a", "expect: configmap/a\n    timeout: 20m"));
    project.write("scenarios/fixed.yaml", format!("namespace: shop\n{SOUND}"));
    let ran = project.run("run");
    ran.exits(2)
        .says("PASS  sound")
        .says("PASS  fixed")
        .says("\n2 passed, 7 failed, 3 invalid, 1 could not be checked");
    for (name, _, line, message) in faults {
        let report = ran.text.split_once(&format!(" {name} (")).unwrap().1.split("rerun:").next().unwrap();
        assert!(report.contains(message), "{report}");
        assert!(line == 0 || report.contains(&format!("scenarios/{name}.yaml:{line}:")), "{report}");
    }
}

#[test]
fn a_wrong_exercise_file_is_refused_before_any_cluster_starts() {
    for (text, message) in [
        (changed("guard: true", "gaurd: true"), "did you mean `guard`?"),
        (changed("guard: true", "points: 0"), "`points`: expected a number"),
        (changed("title: a exists", "title: b is kept"), "there is a check `b is kept` already"),
        (changed("  - title: a exists\n    expect", "  - expect"), "a check needs `title`"),
        (changed("title: a exists", "title: a exists\n    guard: true"), "needs a check that is not a guard"),
        (changed("loses: [b is kept]", "loses: [b is kep]"), "did you mean `b is kept`?"),
        (changed("expect: configmap/a", "delete: configmap/a"), "a check only reads"),
        (changed("expect: configmap/a", "request: DELETE /api/v1/namespaces/a"), "a check only reads"),
        (changed("expect: configmap/a", "expect: configmap/a\n    snapshot: a"), "an exercise takes no snapshots"),
        (
            changed("expect: configmap/a", "expect: configmap/a\n    steps: [{get: pods}]"),
            "a check has no key `expect`",
        ),
        (changed("task: Make", "task: ${{ nothing }} Make"), "`nothing`"),
        (changed("task: Make the ConfigMap a, and keep b.\n", ""), "an exercise needs `task`"),
        (
            changed("map/a\n", "map/a\n    save: {x: object}\n").replace("map/b\n", "map/b\n    that: x != null\n"),
            "`x`",
        ),
    ] {
        Project::new().write("it.yaml", text).run("check it.yaml").exits(2).says(message).says("it.yaml:");
    }
}
