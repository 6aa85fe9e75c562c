//! Clusters that we did not create: the guards, the rights, and clean-up.

use rustix::process::Signal;

use crate::support::{Existing, Project, check_cases, until};

const LEFTOVERS: &str = "get namespaces,clusterroles,crds,pvc -o name";
const WAITS: &str = "steps:
  - kubectl: create clusterrole mine --verb=get --resource=pods
  - script: touch ../started; sleep 600
    timeout: 10m
";

#[test]
#[ignore = "long: `just more`"]
fn only_what_the_run_created_is_changed_and_all_of_that_is_removed() {
    let project = Project::with_fixtures();
    let cluster = Existing::start(&project, "local");
    cluster.kubectl("create configmap theirs --from-literal=a=1");
    cluster.kubectl("wait --for=create serviceaccount/default");
    cluster.kubectl("run theirs --image=a");
    let (before, kubeconfig) = (cluster.kubectl(LEFTOVERS), std::fs::read(&cluster.kubeconfig).unwrap());
    check_cases(&project, include_str!("cases/foreign.txt"), &cluster.flags());
    assert_eq!(cluster.kubectl(LEFTOVERS), before);
    assert_eq!(cluster.kubectl("get configmaps -o jsonpath={.items[1:].data}"), r#"{"a":"1"}"#);
    assert_eq!(std::fs::read(&cluster.kubeconfig).unwrap(), kubeconfig);

    project.run(&format!("run scenarios/patch.yaml --allow-foreign {}", cluster.flags())).exits(0);
    assert_eq!(cluster.kubectl("get configmap theirs -o jsonpath={.data.a}"), "2");
}

#[test]
#[ignore = "long: `just more`"]
fn a_user_without_rights_gets_no_verdict() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    cluster.kubectl("create serviceaccount nobody");
    let token = cluster.kubectl("create token nobody");
    let config = std::fs::read_to_string(&cluster.kubeconfig).unwrap();
    let config = regex::Regex::new("token: .*").unwrap().replace(&config, format!("token: {}", token.trim()));
    project.write("home/.kube/config", &*config);
    project.write("scenarios/own.yaml", "steps: [{get: pods}]");
    project.write("scenarios/refusal.yaml", "namespace: default\nsteps: [{get: secrets, fails: Forbidden}]");
    project.write("scenarios/kubectl.yaml", "namespace: default\nsteps: [{kubectl: get secrets, exit: 1}]");
    project.write("scenarios/not.yaml", "namespace: default\nsteps: [{script: '! kubectl get secret a'}]");
    project.write("scenarios/as.yaml", "namespace: default\nsteps: [{get: secrets, as: bob, fails: 403}]");
    cluster.kubectl("create role granter --verb=create --resource=roles");
    cluster.kubectl("create rolebinding granter --role=granter --serviceaccount=default:nobody");
    let role = "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]}";
    project.write("scenarios/grant.yaml", format!("namespace: default\nsteps: [{{create: {role}, fails: 403}}]"));
    until("the binding", || {
        cluster.kubectl("auth can-i --list --as system:serviceaccount:default:nobody").contains("roles")
    });
    let ran = project.run("run --on context:kubetrial");
    ran.exits(3)
        .says("0 passed, 0 failed, 6 could not be checked")
        .says("not currently held")
        .says("simulated nodes")
        .says("cannot create a namespace")
        .says("cannot impersonate");
    ran.never_says(token.trim()).never_says("other error");
    let suite = project.run("conformance --on context:kubetrial --filter api/watches/");
    suite.exits(3).says("5 could not be checked");
    assert_eq!(suite.text.matches("cannot create a namespace").count(), 1, "{}", suite.text);
    project.run("run --on context:kubetral").exits(3).says("did you mean `kubetrial`");
}

#[test]
fn an_unreachable_cluster_is_exit_3_and_the_current_context_is_used_only_when_asked_for() {
    let project = Project::new();
    project.write("scenarios/a.yaml", "steps: [{get: pod/a, fails: 404}]");
    project.run("run --on current").exits(3).says("there is no kubeconfig");
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let config = "{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: 'URL'}}]}";
    project.write("home/.kube/config", config.replace("URL", &format!("https://{closed}")));
    project.run("run --on current").exits(3).says(&format!("no answer from the API server at https://{closed}"));
    project.run("run").exits(0).says("on local");
}

#[test]
#[ignore = "long: `just more`"]
fn ctrl_c_cleans_up_and_clean_finishes_after_a_kill() {
    let project = Project::new();
    let cluster = Existing::start(&project, "local");
    let before = cluster.kubectl(LEFTOVERS);
    project.write("scenarios/a.yaml", WAITS);
    let stop_with = |signal| {
        let run = project.start(&mut project.command(&format!("run {}", cluster.flags())));
        until("the script", || std::fs::remove_file(project.path("started")).is_ok());
        run.signal(signal);
        run.finish()
    };
    stop_with(Signal::INT).exits(130).says("interrupted");
    assert_eq!(cluster.kubectl(LEFTOVERS), before);

    stop_with(Signal::KILL);
    assert!(cluster.kubectl(LEFTOVERS).contains("/mine"));
    project.run(&format!("clean {}", cluster.flags())).says("removed what 1 run left");
    assert_eq!(cluster.kubectl(LEFTOVERS), before);
}

#[test]
#[ignore = "long: `just more`"]
fn a_stuck_finalizer_is_named() {
    let project = Project::new();
    let held = "{apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}";
    project.write("scenarios/a.yaml", format!("timeout: 5s\nsteps: [{{create: {held}}}]"));
    project
        .run("run")
        .exits(3)
        .says("PASS  a")
        .says("cannot clean up after a")
        .says("has the finalizer example.com/hold");
}

#[test]
#[ignore = "long: `just more`"]
fn a_joined_cluster_is_guarded_and_cleaned_up() {
    let project = Project::with_fixtures();
    let cluster = Existing::start(&project, "local");
    let context = cluster.kubectl("config current-context");
    let steps = "
  - {join-cluster: hub, context: '${{ context }}', kubeconfig: '${{ file }}'}
  - {create: fixtures/settings.yaml, cluster: hub}
  - {patch: namespace/default, merge: {metadata: {labels: {a: b}}}, cluster: hub}";
    project.write("scenarios/a.yaml", format!("steps:{steps}"));
    project.write("values.yaml", format!("context: {context}file: {}", cluster.kubeconfig));
    project
        .run("run --set @values.yaml")
        .exits(2)
        .says("refused to change namespaces/default")
        .says("--set @values.yaml");
    assert!(!cluster.kubectl("get namespaces -o name").contains("kt-"));
    project.run("run --set @values.yaml --set context=absent").exits(3).says("absent");
}
