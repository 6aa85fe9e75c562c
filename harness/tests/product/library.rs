//! `Sandbox`, from the inside. These tests share one cluster.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace, Pod, Secret};
use k8s_openapi::api::rbac::v1::ClusterRole;
use kube::config::Kubeconfig;
use kube::{Api, Config, ResourceExt};
use kubetrial::Sandbox;
use serde_json::{Value, from_value, json};

use crate::support::Project;

async fn eventually(check: impl AsyncFn() -> bool) {
    let wait = async {
        while !check().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), wait).await.unwrap()
}

fn is_forbidden<T>(answer: kube::Result<T>) -> bool {
    matches!(answer, Err(kube::Error::Api(status)) if status.code == 403)
}

#[tokio::test]
async fn pods_run_and_garbage_is_collected() -> Result<()> {
    let sandbox = Sandbox::new().await?;
    assert!(sandbox.namespace().starts_with("kt-"));
    sandbox.apply("scenarios/fixtures/web.yaml").await?;
    let pods = Api::<Pod>::default_namespaced(sandbox.client());
    let phases = async || -> Vec<_> {
        pods.list(&Default::default()).await.unwrap().into_iter().filter_map(|pod| pod.status?.phase).collect()
    };
    eventually(async || phases().await == ["Running", "Running"]).await;
    let deployments = Api::<k8s_openapi::api::apps::v1::Deployment>::default_namespaced(sandbox.client());
    deployments.delete("web", &Default::default()).await?;
    eventually(async || phases().await.is_empty()).await;
    Ok(())
}

#[tokio::test]
async fn another_user_has_the_rights_that_were_just_granted_and_no_more() -> Result<()> {
    let (sandbox, files) = (Sandbox::new().await?, Project::new());
    let as_bob = |groups| sandbox.client_as("bob", groups).unwrap();
    let list_pods = async |client| Api::<Pod>::default_namespaced(client).list(&Default::default()).await;
    assert!(is_forbidden(list_pods(as_bob(&["readers"])).await));
    let binding = "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: readers},
        roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: Group, name: readers}]}";
    sandbox.apply(files.write("rbac/binding.yaml", binding).path("rbac")).await?;
    list_pods(as_bob(&["readers"])).await?;
    assert!(is_forbidden(list_pods(as_bob(&[])).await));
    assert!(is_forbidden(Api::<Secret>::default_namespaced(as_bob(&["readers"])).list(&Default::default()).await));
    assert!(sandbox.client_as("", &[]).is_err());
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn what_a_test_made_goes_with_its_sandbox_and_what_it_installed_stays() -> Result<()> {
    let (onlooker, sandbox) = tokio::try_join!(Sandbox::new(), Sandbox::new())?;
    let (name, kubeconfig) = (sandbox.namespace().to_owned(), sandbox.kubeconfig().to_owned());
    let role = |name: &str| json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": name}});
    sandbox.install_object(&role("installed")).await?;
    let mut config = Config::from_custom_kubeconfig(Kubeconfig::read_from(&kubeconfig)?, &Default::default()).await?;
    config.proxy_url = None;
    let client = kube::Client::try_from(config)?;
    Api::<ClusterRole>::all(client.clone()).create(&Default::default(), &from_value(role(&name))?).await?;
    let held = from_value(json!({"metadata": {"name": "held", "finalizers": ["example.com/hold"]}}))?;
    assert_eq!(
        Api::<ConfigMap>::default_namespaced(client).create(&Default::default(), &held).await?.namespace().unwrap(),
        name
    );
    drop(sandbox);

    let roles = Api::<ClusterRole>::all(onlooker.client());
    assert!(roles.get_opt(&name).await?.is_none());
    roles.get("installed").await?;
    eventually(async || Api::<Namespace>::all(onlooker.client()).get_opt(&name).await.unwrap().is_none()).await;
    eventually(async || !kubeconfig.exists()).await;
    Ok(())
}

#[tokio::test]
async fn a_wrong_manifest_is_an_error_that_says_why() -> Result<()> {
    let sandbox = Sandbox::new().await?;
    let refusal = async |object: Value| format!("{:?}", sandbox.install_object(&object).await.unwrap_err());
    let map = |metadata: Value| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "dta": {}});
    let said = [
        (refusal(map(json!({"name": "a"}))).await, "names no namespace"),
        (refusal(map(json!({"name": "a", "namespace": "default"}))).await, "dta"),
        (refusal(map(json!({"namespace": "default"}))).await, "no metadata.name"),
        (refusal(json!({"apiVersion": "v1", "kind": "ConfigMop", "metadata": {"name": "a"}})).await, "ConfigMop"),
        (sandbox.apply("scenarios/fixtures/wep.yaml").await.unwrap_err().to_string(), "web.yaml"),
        (Sandbox::exclusive().await.unwrap_err().to_string(), "exclusive one first"),
    ];
    said.iter().for_each(|(text, part)| assert!(text.contains(part), "no {part:?} in {text}"));
    Ok(())
}

#[test]
fn an_exclusive_sandbox_is_the_only_one() {
    static SHARED: AtomicUsize = AtomicUsize::new(0);
    #[tokio::main(flavor = "current_thread")]
    async fn visit(is_alone: bool) {
        let sandbox = if is_alone { Sandbox::exclusive().await } else { Sandbox::new().await }.unwrap();
        SHARED.fetch_add(1, Ordering::SeqCst);
        let all = Api::<Namespace>::all(sandbox.client()).list(&Default::default()).await.unwrap();
        let is_a_tests = |name: &String| name.starts_with("kt-") && !name.starts_with("kt-installed");
        let tests: Vec<String> = all.iter().map(ResourceExt::name_any).filter(is_a_tests).collect();
        let others = SHARED.fetch_sub(1, Ordering::SeqCst) - 1;
        assert!(!is_alone || others == 0 && tests == [sandbox.namespace()], "{tests:?}");
    }
    std::thread::scope(|scope| (0..8).for_each(|index| _ = scope.spawn(move || visit(index % 3 == 2))));
}

mod from_the_docs {
    include!("cases/library.rs");

    #[test]
    fn it_is_the_example_on_the_page() {
        assert!(include_str!("../../../docs/library.md").contains(include_str!("cases/library.rs")));
    }
}
