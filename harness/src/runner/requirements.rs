//! Why a scenario cannot run on a cluster.

use crate::cluster::kind::Engine;
use crate::failure::Result;
use crate::scenario::Scenario;
use crate::session::Site;
use crate::steps::grammar::Needs;

pub async fn unmet(scenario: &Scenario, site: Option<&Site>) -> Result<Option<String>> {
    let needs = |name: &str| scenario.needs.iter().any(|need| need == name);
    if needs("kind")
        && let Err(failure) = Engine::connect().await
    {
        return Ok(Some(failure.message));
    }
    let Some(cluster) = site.map(|site| &site.cluster) else { return Ok(None) };
    let version = &cluster.info.version;
    if let Some(wanted) = scenario.kubernetes.as_ref().filter(|wanted| !wanted.matches(version)) {
        return Ok(Some(format!("needs Kubernetes {wanted}, and this is {version}")));
    }
    let needs_containers = needs("containers") || scenario.needs_on_main(Needs::Containers);
    if needs_containers && cluster.info.simulated_nodes {
        return Ok(Some("needs real containers, and these nodes are simulated".into()));
    }
    if scenario.needs_on_main(Needs::OwnCluster) && !cluster.is_own() {
        return Ok(Some("stops a node, which takes a local or kind cluster".into()));
    }
    if needs("own-cluster") && !cluster.is_own() {
        return Ok(Some("changes what it did not create, which takes a local or kind cluster".into()));
    }
    if needs("on-kind") && !(cluster.is_own() && cluster.local().is_none()) {
        return Ok(Some("is about kind's clusters, and this is not one of ours".into()));
    }
    for api in scenario.needs.iter().filter(|need| need.contains(['.', '/'])) {
        let discovery = cluster.api.discovery().await?;
        let is_group =
            discovery.resources.iter().any(|resource| resource.group == *api || resource.api_version() == *api);
        if !is_group && discovery.named(api).is_none() {
            return Ok(Some(format!("needs the API {api}")));
        }
    }
    Ok(None)
}
