//! The report files and the annotations.

use std::process::Command;

use crate::support::{Project, REPOSITORY};

const MARKUP: &str = "<script>alert(1)</script> | ``` & ]]>";

#[test]
fn every_report_has_every_verdict_and_keeps_markup_as_text() {
    let project = Project::new();
    project
        .write("scenarios/passes.yaml", "steps: [{get: nodes}]")
        .write("scenarios/skips.yaml", "skip: later\nsteps: [{get: nodes}]");
    project.write(
        "scenarios/fails, badly.yaml",
        format!(
            "title: '{MARKUP}'
steps:
  - apply: {{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: '{MARKUP}'}}}}
  - script: printf '::error::forged \\033[31m\\001 100%%\\n'; exit 1"
        ),
    );
    let mut command = project.command(
        "run --report junit=out/j.xml --report json=out/r.json --report html=out/r.html --report markdown=out/r.md",
    );
    let ran = project.start(command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", project.path(""))).finish();
    let token = ran.text.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let (unheard, heard) = ran.exits(1).text.split_once(&format!("\n::{token}::\n")).unwrap();
    assert!(unheard.contains("::error::forged") && !ran.text.contains('\u{1b}'));
    assert!(
        heard.starts_with("::error file=scenarios/fails%2C badly.yaml,line=4,title=") && heard.contains("100%25"),
        "{heard}"
    );
    assert_eq!(heard.lines().count(), 1);

    let json = project.json("out/r.json");
    assert_eq!(
        (&json["format"], &json["exit"], &json["clusters"][0]["simulated_nodes"]),
        (&1.into(), &1.into(), &true.into())
    );
    let verdicts: Vec<_> =
        json["scenarios"].as_array().unwrap().iter().map(|it| it["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["failed", "passed", "skipped"]);
    let documented = std::fs::read_to_string(format!("{REPOSITORY}/docs/reports.md")).unwrap();
    let (scenario, step) = (&json["scenarios"][0], &json["scenarios"][0]["steps"][0]);
    for part in [
        &json,
        &json["clusters"][0],
        scenario,
        &scenario["failure"],
        &scenario["failure"]["excerpt"],
        step,
        &step["requests"][0],
    ] {
        part.as_object()
            .unwrap()
            .keys()
            .for_each(|key| assert!(documented.contains(&format!("`{key}`")), "{key} is not documented"));
    }

    let junit = quick_junit::Report::deserialize_from_str(&project.read("out/j.xml")).unwrap();
    assert_eq!((junit.tests, junit.failures, junit.errors), (3, 1, 0));
    assert_eq!(junit.test_suites[0].name.as_str(), "local (Kubernetes 1.34.3, simulated nodes)");

    assert!(
        !project.read("out/j.xml").lines().find(|line| line.starts_with("<testsuites ")).unwrap().contains("skipped")
    );

    let markdown = project.read("out/r.md");
    let events: Vec<_> = pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::ENABLE_TABLES).collect();
    assert!(
        !events
            .iter()
            .any(|event| matches!(event, pulldown_cmark::Event::Html(_) | pulldown_cmark::Event::InlineHtml(_)))
    );
    assert!(
        markdown.contains("| skips | skip: later |") && markdown.contains("1 passed, 1 failed, 1 skipped"),
        "{markdown}"
    );

    let page = as_a_browser_has_it(&project, "out/r.html");
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;") && !page.contains("<script"), "{page}");
    assert!(page.contains("PATCH /api/v1/namespaces/") && page.contains("href=\"#s0-0\""));
}

/// The page after Chromium has parsed it. Without Chromium, which CI has, it is the file itself.
fn as_a_browser_has_it(project: &Project, file: &str) -> String {
    let Ok(chromium) = which::which("chromium") else {
        assert!(std::env::var_os("KUBETRIAL_TEST_BROWSER").is_none(), "there is no chromium on PATH");
        return project.read(file);
    };
    let mut command = Command::new(chromium);
    let offline = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    command
        .args(offline.split(' '))
        .arg("--host-resolver-rules=MAP * ~NOTFOUND")
        .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command
        .arg(format!("--user-data-dir={}", project.path("browser").display()))
        .arg("--dump-dom")
        .arg(project.path(file));
    project.start(&mut command).finish().text
}

#[test]
fn a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode() {
    let project = Project::new();
    project.write("scenarios/a.yaml", "steps: [{sleep: 1ms}]").write("old.xml", "");
    let script = r#"chmod 604 old.xml; umask 027; "$0" run --on local --report junit=old.xml --report json=new.json; stat -c '%a %n' *"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-ec", script, env!("CARGO_BIN_EXE_kubetrial")]).current_dir(project.path(""));
    project.start(&mut shell).finish().exits(0).says("604 old.xml").says("640 new.json");
    assert!(project.read("old.xml").contains("<testcase"));
}
