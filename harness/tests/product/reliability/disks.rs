//! A disk that is full gives a clear error, and what was on it stays.

use super::run_under;
use crate::support::{Project, Ran};

/// No file can grow past 16 KiB. Through a pipe, the output can.
fn with_little_room(project: &Project, arguments: &str) -> Ran {
    run_under(project, "", r#"(trap '' XFSZ; ulimit -f 16; exec "$@") 2>&1 | cat"#, &project.command(arguments))
}

/// Runs with a disk of this size at the project's folder `disk`, which `variable` names.
fn with_small_disk(project: &Project, size: &str, variable: &str) -> Ran {
    let script = format!(r#"mkdir -p disk && mount -t tmpfs -o size={size} tmpfs disk && {variable}=$PWD/disk "$@""#);
    let script = format!(r#"{script}; code=$?; echo "left: [$(find disk -type f -size +0)]"; exit $code"#);
    run_under(project, "unshare --map-root-user --mount", &script, &project.command("run"))
}

#[test]
fn a_report_that_does_not_fit_leaves_the_one_before() {
    let project = Project::new();
    project.write("scenarios/a.yaml", format!("title: {}\nsteps: [{{sleep: 1ms}}]", "a".repeat(20_000)));
    project.write("out/report.json", "earlier");
    with_little_room(&project, "run --report json=out/report.json").exits(3).says("cannot write out/report.json");
    assert_eq!(project.files("out"), ["report.json"]);
    assert_eq!(project.read("out/report.json"), "earlier");
    run_under(&project, "", r#""$@" >/dev/full"#, &project.command("run")).never_says("panicked");
}

#[test]
fn a_snapshot_that_does_not_fit_leaves_the_old_one_and_the_new_one() {
    let project = Project::new();
    let snapshot =
        |versions: &str, text: &str| format!("---\nsource: a\ndescription: Kubernetes {versions}\n---\n{text}\n");
    project.write("snapshots/a/b.snap", snapshot("1.33, 1.34", "old"));
    project.write("snapshots/a/b@1.34.snap.new", snapshot("1.34", &"new ".repeat(5000)));
    let all =
        || project.files("snapshots").iter().map(|name| project.read(&format!("snapshots/{name}"))).collect::<Vec<_>>();
    let before = all();
    with_little_room(&project, "review --accept").says("cannot write snapshots/a/b@1.34.snap");
    assert_eq!(all(), before);
}

#[test]
#[ignore = "just stress"]
fn a_lesson_that_does_not_fit_stays_as_it_was() {
    let project = Project::new();
    let lesson = "\u{feff}# 説明\r\n```console\r\n$ seq 3\r\nold\r\n```\r\n".to_owned() + &"prose ".repeat(1000);
    project.write("my lesson.md", &lesson);
    let fill = "cp *.md disk && ! cat /dev/zero >disk/filler";
    let script = format!(r#"mkdir disk && mount -t tmpfs -o size=16k tmpfs disk && {fill}; "$@"; cp disk/*.md after"#);
    let run = project.command("run 'disk/my lesson.md' --update");
    run_under(&project, "unshare --map-root-user --mount", &script, &run).says("cannot update").says("No space left");
    assert_eq!(project.read("after"), lesson);
}

#[test]
#[ignore = "just stress"]
fn a_full_temporary_folder_or_cache_is_named() {
    let project = Project::new();
    project.write("scenarios/a.yaml", "steps: [{get: nodes}]");
    with_small_disk(&project, "8k", "TMPDIR").exits(3).says("No space left on device").says("left: []");
    with_small_disk(&project, "1m", "TMPDIR").exits(3).says("make room, or set TMPDIR").says("left: []");
    with_small_disk(&project, "1m", "KUBETRIAL_CACHE")
        .exits(3)
        .says("make room, or set KUBETRIAL_CACHE")
        .says("left: []");
}
