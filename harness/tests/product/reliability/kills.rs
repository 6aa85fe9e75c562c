//! Runs that are stopped at any moment, and runs beside each other.

use std::collections::BTreeMap;
use std::time::Instant;

use rustix::process::Signal;

use super::effort;
use crate::support::{Project, until};

const LESSON: &str = "# 説明\r\n\r\n```console\r\n$ echo new\r\nold\r\n```\r\n";
const RUN: &str = "run scenarios 'my lesson.md' --update --report json=report.json";

fn project() -> Project {
    let project = Project::with_fixtures();
    let steps = "[{apply: fixtures/settings.yaml, snapshot: a}, {script: echo a, snapshot: b}]";
    project.write("scenarios/a.yaml", format!("each: [{{a: 1}}, {{a: 2}}, {{a: 3}}]\nsteps: {steps}"));
    project.write("my lesson.md", LESSON);
    project
}

fn snapshots(project: &Project) -> BTreeMap<String, String> {
    project
        .files("snapshots")
        .into_iter()
        .map(|name| (name.clone(), project.read(&format!("snapshots/{name}"))))
        .collect()
}

#[test]
#[ignore = "just stress"]
fn a_run_that_is_stopped_at_any_moment_leaves_whole_files_and_nothing_else() {
    let (whole, started) = (project(), Instant::now());
    whole.run(RUN).exits(0);
    let (length, mut dice) = (started.elapsed(), fastrand::Rng::with_seed(7));
    let signals = [Signal::KILL, Signal::INT, Signal::KILL, Signal::TERM].into_iter().cycle();
    for signal in signals.take(4 * effort().min(6) as usize) {
        let project = project();
        let run = project.start(&mut project.command(RUN));
        std::thread::sleep(length.mul_f64(dice.f64()));
        run.signal(signal);
        let ran = run.finish();
        ran.never_says("panicked");
        if signal == Signal::KILL {
            project.run("clean");
        }
        until("the processes to end", || project.processes("").is_empty());
        assert_eq!(project.files("tmp"), [""; 0], "{signal:?}: {}", ran.text);
        let complete = snapshots(&whole);
        assert!(snapshots(&project).iter().all(|(name, text)| complete.get(name) == Some(text)), "{}", ran.text);
        assert!([LESSON.to_owned(), whole.read("my lesson.md")].contains(&project.read("my lesson.md")));
        assert!(!project.path("report.json").exists() || project.json("report.json")["scenarios"].is_array());
    }
}

#[test]
fn a_run_that_is_killed_while_it_boots_leaves_no_credentials_and_no_report() {
    let project = project();
    let run = project.start(&mut project.command(RUN));
    until("etcd", || !project.processes("etcd").is_empty());
    run.signal(Signal::KILL);
    run.finish();
    until("clean to find the folder", || project.run("clean").text.contains("removed the files"));
    until("the processes to end", || project.processes("").is_empty());
    assert_eq!(project.files("tmp"), [""; 0]);
    assert!(!project.path("report.json").exists());
}

#[test]
#[ignore = "long: `just stress`"]
fn four_runs_at_once_pass_in_one_folder() {
    let project = project();
    let runs = [(); 4].map(|()| project.start(&mut project.command("run --update --report json=report.json")));
    runs.into_iter().for_each(|run| _ = run.finish().exits(0).says("3 passed"));
    assert_eq!(snapshots(&project).len(), 6);
    assert_eq!(project.json("report.json")["exit"], 0);
    assert_eq!(project.files("tmp"), [""; 0]);
}
