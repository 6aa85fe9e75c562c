use k8s_openapi::api::apps::v1::Deployment;

#[tokio::test]
async fn the_manifest_asks_for_two_replicas() -> anyhow::Result<()> {
    let sandbox = kubetrial::Sandbox::new().await?;
    sandbox.apply("scenarios/fixtures/web.yaml").await?;
    let web = kube::Api::<Deployment>::default_namespaced(sandbox.client()).get("web").await?;
    assert_eq!(web.spec.replicas, Some(2));
    Ok(())
}
