//! `Sandbox`, from the outside: this test binary is run again, and what it leaves is looked for.

use std::process::{Command, ExitCode};

use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
use kube::{Api, ResourceExt};
use kubetrial::Sandbox;
use rustix::process::Signal;
use serde_json::{from_value, json};

use crate::support::{Existing, Project, REPOSITORY, until};

const SUBJECT: &str = "--ignored --exact keeper::subject";

/// Notes its cluster and namespace in the file `SEEN`, and goes on as `THEN` says.
#[tokio::test]
#[ignore = "the other tests run it, each time in a process of its own"]
async fn subject() -> anyhow::Result<()> {
    let sandbox = Sandbox::new().await?;
    sandbox.install(format!("{REPOSITORY}/scenarios/fixtures/widgets.yaml")).await?;
    let held = from_value(json!({"metadata": {"name": "held", "finalizers": ["example.com/hold"]}}))?;
    Api::<ConfigMap>::default_namespaced(sandbox.client()).create(&Default::default(), &held).await?;
    let cluster = Api::<Namespace>::all(sandbox.client()).get("kube-system").await?.uid().unwrap();
    if let Ok(file) = std::env::var("SEEN") {
        std::fs::write(file, format!("{cluster} {}", sandbox.namespace()))?;
    }
    match std::env::var("THEN").as_deref() {
        Ok("panic") => panic!("as asked"),
        Ok("hang") => std::future::pending().await,
        Ok("leak") => std::mem::forget(sandbox),
        Ok("outlive") => {
            std::fs::write("die", "")?;
            until("the controller to end", || std::fs::exists("dying").unwrap());
            let pid = std::fs::read_to_string("pid")?;
            let has_ended = |stat: String| stat.contains(") Z");
            until("its end", || {
                std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).ok().is_none_or(has_ended)
            });
        }
        Ok("trespass") => {
            let theirs = Api::<ConfigMap>::namespaced(sandbox.client(), "default");
            assert!(theirs.delete("theirs", &Default::default()).await.is_err());
        }
        _ => {}
    }
    Ok(())
}

/// `test_main` reads this binary's own arguments, and so looks for a scenario with the name of this test.
#[test]
#[ignore = "another test runs it as nextest would"]
fn scenario() -> ExitCode {
    std::env::var_os("SCENARIOS").map_or(ExitCode::SUCCESS, kubetrial::test_main)
}

/// Runs `script` with this binary as `$0`, in the surroundings that the project gives the program.
fn shell(project: &Project, script: &str) -> Command {
    let (model, mut command) = (project.command(""), Command::new("sh"));
    command.args(["-c", script]).arg(std::env::current_exe().unwrap()).current_dir(project.path(""));
    for (name, value) in model.get_envs().chain([("NEXTEST_RUN_ID".as_ref(), None)]) {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

fn is_gone(project: &Project) -> bool {
    project.path("tmp").read_dir().unwrap().next().is_none() && project.processes("").is_empty()
}

fn await_note(project: &Project, name: &str) -> (String, String) {
    until("the test to start", || project.path(name).exists() && !project.read(name).is_empty());
    project.read(name).split_once(' ').map(|(cluster, namespace)| (cluster.into(), namespace.into())).unwrap()
}

#[test]
#[ignore = "long: `just more`"]
fn a_failed_test_shows_the_controllers_log_and_its_cluster_is_gone_when_the_binary_ends() {
    let project = Project::new();
    let controller =
        r#"{script: 'echo reconciling; touch up; exec tail -f "$KUBECONFIG" >/dev/null', background: true}"#;
    project.write("kubetrial.yaml", format!("setup: [{controller}, {{script: test -e up, retry: true}}]"));
    let ran = project.start(&mut shell(&project, &format!("THEN=panic $0 {SUBJECT}"))).finish();
    ran.exits(101).says("as asked").says("reconciling");
    assert!(is_gone(&project), "{:?}", project.files("tmp"));
}

#[test]
#[ignore = "long: `just more`"]
fn a_test_fails_if_the_controller_has_died_under_it() {
    let project = Project::new();
    let controller = "echo $$ >pid; until test -e die; do sleep 0.05; done; touch dying; exit 7";
    project.write("kubetrial.yaml", format!("setup: [{{script: '{controller}', background: true}}]"));
    project
        .start(&mut shell(&project, &format!("THEN=outlive $0 {SUBJECT}")))
        .finish()
        .exits(101)
        .says("exited with 7");
}

#[test]
fn the_processes_of_a_nextest_run_share_a_cluster_that_ends_when_the_run_is_killed() {
    let project = Project::new();
    let script =
        format!("SEEN=a $0 {SUBJECT} & SEEN=b THEN=leak $0 {SUBJECT}; wait; SEEN=c $0 {SUBJECT}; : >done; read -r _");
    let mut command = shell(&project, &script);
    let run = project.start(command.env("NEXTEST_RUN_ID", "1").stdin(std::process::Stdio::piped()));
    until("the tests to end", || project.path("done").exists());
    let [a, b, c] = ["a", "b", "c"].map(|name| project.read(name)[..36].to_owned());
    assert!(a == b && b == c, "{a} {b} {c}");
    assert_eq!(project.processes("kube-apiserver").len(), 1);
    run.signal(Signal::KILL);
    until("the cluster to go", || is_gone(&project));
    assert_eq!(run.finish().text.matches("1 passed").count(), 3);
}

#[test]
#[ignore = "long: `just more`"]
fn an_existing_cluster_is_guarded_and_left_as_it_was_also_after_a_kill() {
    let (project, host) = (Project::new(), Project::new());
    let cluster = Existing::start(&host, "local");
    cluster.kubectl("create configmap theirs");
    let start = |then: &str| {
        let mut command = shell(&project, &format!("exec $0 {SUBJECT}"));
        command.envs([
            ("KUBETRIAL_ON", "current"),
            ("KUBECONFIG", &cluster.kubeconfig),
            ("THEN", then),
            ("SEEN", then),
        ]);
        project.start(&mut command)
    };
    let contents = || cluster.kubectl("get namespaces,crds,configmaps --all-namespaces -o name");
    until("the cluster to be furnished", || contents().matches("kube-root-ca.crt").count() == 4);
    let before = contents();

    let killed = start("hang");
    cluster.kubectl(&format!("get configmap held --namespace {}", await_note(&project, "hang").1));
    killed.signal(Signal::KILL);
    until("the keeper to end", || is_gone(&project));
    assert_eq!(contents(), before);

    start("trespass").finish().exits(101).says("refused to change").says("theirs");
    assert_eq!(contents(), before);
}

#[test]
fn no_cluster_fails_each_test_with_the_reason() {
    let project = Project::new();
    for (target, reason) in
        [("current", "there is no kubeconfig"), ("local,local:1.33", "runs on one cluster"), ("locl", "local")]
    {
        let mut command = shell(&project, &format!("$0 {SUBJECT}"));
        project.start(command.env("KUBETRIAL_ON", target)).finish().exits(101).says(reason);
        assert!(is_gone(&project));
    }
}

#[test]
fn under_nextest_a_scenario_passes_only_if_it_ran_and_passed() {
    let project = Project::new();
    let run = |step: &str, variables: &str| {
        project.write("scenarios/keeper::scenario.yaml", format!("steps: [{step}]"));
        let script = format!("SCENARIOS=scenarios {variables} $0 --ignored --exact keeper::scenario --nocapture; exit");
        let mut command = shell(&project, &script);
        let ran = project.start(command.env("NEXTEST_RUN_ID", "1").env_remove("KUBETRIAL_NO_SKIPS")).finish();
        until("the keeper to end", || is_gone(&project));
        ran
    };
    run("{sleep: 1ms}", "").exits(0);
    run("{sleep: 1ms, each: '${{ [] }}'}", "").exits(101).says("`each` is empty").says("rerun: cargo nextest run");
    run("{slepe: 1ms}", "").exits(101).says("slepe");
    run("{sleep: 1ms, if: 'false'}", "").exits(101).says("nextest would count this as a pass");
    run("{sleep: 1ms, if: 'false'}", "KUBETRIAL_NO_SKIPS=0").exits(0);
    run("{expect: pods}", "KUBETRIAL_ON=current").exits(101).says("there is no kubeconfig");
}
