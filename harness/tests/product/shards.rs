//! `--shard` and `merge`. The scenarios only sleep, or refuse to start, so no cluster is needed.

use crate::support::Project;

const STEPS: &str = "steps: [{sleep: 1ms}]";

fn suite(names: &[&str]) -> Project {
    let project = Project::new();
    names.iter().for_each(|name| _ = project.write(&format!("scenarios/{name}.yaml"), STEPS));
    project
}

fn shard(project: &Project, shard: &str, file: &str, flags: &str) -> Vec<String> {
    project.run(&format!("run --shard {shard} --report json=shards/{file}.json {flags}")).exits(0);
    names(project, &format!("shards/{file}.json"))
}

fn names(project: &Project, report: &str) -> Vec<String> {
    let report = project.json(report);
    report["scenarios"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn checkouts_in_different_places_split_alike_and_merge_into_every_report() {
    let (here, there) = (suite(&["a", "b", "c", "d/e", "d/f"]), suite(&["d/f", "d/e", "c", "b", "a"]));
    assert_eq!(shard(&here, "1/2", "1", ""), ["a", "c", "d/f"]);
    assert_eq!(shard(&there, "1+1/2", "2", "scenarios/d scenarios"), ["b", "d/e"]);
    here.write("shards/artifact/2.json", format!("\u{feff}{:#}", there.json("shards/2.json")).replace('\n', "\r\n"));
    let formats = "--report json=all.json --report junit=all.xml --report html=all.html --report markdown=all.md";
    here.run(&format!("merge shards {formats}")).exits(0).says("5 passed");
    assert_eq!(names(&here, "all.json"), ["a", "b", "c", "d/e", "d/f"]);
    assert_eq!(here.read("all.xml").matches("<testcase").count(), 5);
    assert!(here.read("all.html").contains("d/e") && here.read("all.md").contains("5 passed"));
    here.run("merge all.json").exits(2).says("not from a run with --shard");
}

#[test]
fn shards_that_do_not_make_one_run_do_not_pass() {
    let project = suite(&["a", "b", "c"]);
    let refused = |flags: &str, second: &str, words: &str| {
        shard(&project, second, "2", flags);
        project.run("merge shards").exits(2).says(words);
    };
    shard(&project, "1/2", "1", "");
    project.run("merge shards --report junit=all.xml").exits(3).says("no report from shard 2/2");
    assert!(project.read("all.xml").contains("no report from shard 2/2"));
    refused("", "1/2", "there twice");
    refused("", "2/3", "one is of 2 shards and one of 3");
    refused("--filter a --filter b", "2/2", "selected, differ");
    refused("--repeat 2", "2/2", "selected, differ");
    refused("--on local:1.33", "2/2", "one ran on local and one on local:1.33");
    refused("--no-skips", "2/2", "selected, differ");
    project.write("kubetrial.yaml", "vars: {a: 1}");
    refused("", "2/2", "selected, differ");
    project.write("kubetrial.yaml", "").write("scenarios/a.yaml", "steps: [{sleep: 2ms}]");
    refused("", "2/2", "selected, differ");
    project.write("scenarios/a.yaml", "stepz: []").run("run --shard 2/2 --report json=shards/2.json").exits(2);
    project.run("merge shards").exits(3).says("no report from shard 2/2");
    project.run("merge shards --report json=shards/1.json").exits(2).says("both read and written");

    project.write("scenarios/a.yaml", STEPS);
    shard(&project, "2/2", "2", "");
    let (whole, mut emptied) = (project.read("shards/2.json"), project.json("shards/2.json"));
    emptied["scenarios"] = serde_json::json!([]);
    project.write("shards/2.json", emptied.to_string()).run("merge shards").exits(2).says("a verdict for each");
    project.write("shards/2.json", &whole[..whole.len() / 2]).run("merge shards").exits(2).says("cannot be read");
    project.write("shards/2.json", "").run("merge shards").exits(3).says("no report from shard 2/2");
    project.run("merge -").exits(3).says("no shard's report");
    project.run("run --shard 0/2").exits(2).says("0+1/2");
    project.run("run --shard 3/2").exits(2);
}

#[test]
fn an_idle_shard_passes_and_an_idle_whole_does_not() {
    let project = suite(&["a"]);
    project.write("scenarios/b.yaml", format!("skip: later\n{STEPS}"));
    let all = |flags| ["1", "2", "3"].map(|index| shard(&project, &format!("{index}/3"), index, flags).len());
    assert_eq!(all(""), [1, 1, 0]);
    project.run("merge shards").exits(0).says("1 passed").says("1 skipped");
    assert_eq!(all("--filter b"), [1, 0, 0]);
    project.run("merge shards").exits(4);
    project.run("run --shard 1/1 --filter b").exits(4);
    project.run("run --shard 1/3 --filter nothing").exits(4);
}

#[test]
fn a_shards_verdict_reaches_the_whole_through_its_log() {
    let project = suite(&["a"]);
    project.write("scenarios/b.yaml", "steps: [{sleep: 1ms, each: '${{ [] }}'}]");
    let log = |shard: &str| {
        let output = project.command(&format!("run --shard {shard} --report json=/dev/stdout")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    project.write("pods.log", log("2/2") + &log("1/2"));
    let mut merge = project.command("merge -");
    let ran = project.start(merge.stdin(std::fs::File::open(project.path("pods.log")).unwrap())).finish();
    ran.exits(1).says("scenarios/b.yaml").says("1 passed, 1 failed");
}

#[test]
fn a_report_on_standard_output_leaves_the_log_before_it() {
    let ran = suite(&["a"]).run("run --report json=/dev/stdout");
    ran.exits(0).says("1 passed").says(r#"{"format":"#);
}
