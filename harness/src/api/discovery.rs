//! Which resources the server has, and which one a word such as `deploy` means.

use std::sync::Arc;

use futures::future::try_join_all;
use serde_json::Value;
use tokio::sync::Mutex;

use super::{Api, Request, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::source::did_you_mean;

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
    application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";

#[derive(Debug, Clone, Default)]
pub struct Resource {
    pub group: String,
    pub version: String,
    pub kind: String,
    pub plural: String,
    pub namespaced: bool,
    pub verbs: Vec<String>,
    pub short_names: Vec<String>,
    pub subresources: Vec<String>,
}

impl Resource {
    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.clone() } else { format!("{}/{}", self.group, self.version) }
    }

    /// Its collection, in `namespace` if it has namespaces.
    pub fn route(&self, namespace: &str) -> Route {
        Route::new(&self.api_version(), &self.plural).within(if self.namespaced { namespace } else { "" })
    }

    pub fn route_of(&self, object: &Value) -> Route {
        self.route(object.namespace()).named(object.name())
    }

    pub fn can(&self, verb: &str) -> bool {
        self.verbs.iter().any(|known| known == verb)
    }

    /// The empty name is the resource itself.
    pub fn require_subresource(&self, name: &str) -> Result<()> {
        if name.is_empty() || self.subresources.iter().any(|known| known == name) {
            return Ok(());
        }
        let failure = Failure::unknown(format!("{} have no subresource `{name}`", self.plural));
        Err(failure.maybe_hint(did_you_mean(name, &self.subresources)))
    }
}

/// Resources in the server's order of preference.
#[derive(Default)]
pub struct Discovery {
    pub resources: Vec<Arc<Resource>>,
    /// Group versions that are registered and did not answer.
    pub unavailable: Vec<String>,
}

pub(super) type Cache = Mutex<Option<Arc<Discovery>>>;

impl Discovery {
    /// The resource that kubectl would take `word` for: `po`, `Deployment`, `jobs.batch`, `jobs.v1.batch`.
    pub fn named(&self, word: &str) -> Option<Arc<Resource>> {
        let word = word.to_lowercase();
        let (name, qualifier) = word.split_once('.').unwrap_or((&word, ""));
        let in_group = |resource: &&Arc<Resource>| {
            let versioned = format!("{}.{}", resource.version, resource.group);
            qualifier.is_empty() || qualifier == resource.group || qualifier == versioned.trim_end_matches('.')
        };
        let candidates = || self.resources.iter().filter(in_group);
        candidates()
            .find(|resource| resource.plural == name || resource.kind.eq_ignore_ascii_case(name))
            .or_else(|| candidates().find(|resource| resource.short_names.iter().any(|short| short == name)))
            .cloned()
    }

    pub fn of_kind(&self, api_version: &str, kind: &str) -> Option<Arc<Resource>> {
        self.resources.iter().find(|resource| resource.kind == kind && resource.api_version() == api_version).cloned()
    }

    pub fn narrowed(&self, is_wanted: impl Fn(&Resource) -> bool) -> Self {
        Self { resources: self.resources.iter().filter(|it| is_wanted(it)).cloned().collect(), ..Self::default() }
    }

    /// Each resource once, in its preferred version.
    pub fn preferred(&self) -> impl Iterator<Item = &Arc<Resource>> {
        let mut seen = std::collections::HashSet::new();
        self.resources.iter().filter(move |resource| seen.insert((&resource.group, &resource.plural)))
    }

    fn add_aggregated(&mut self, group: &Value) {
        for version in group["versions"].list() {
            if version["freshness"] == "Stale" {
                self.unavailable.push(format!("{}/{}", group.name(), version["version"].text()));
            }
            for entry in version["resources"].list() {
                self.resources.push(Arc::new(Resource {
                    plural: entry["resource"].text().into(),
                    kind: entry["responseKind"]["kind"].text().into(),
                    namespaced: entry["scope"] == "Namespaced",
                    subresources: entry["subresources"].list().iter().map(|sub| sub["subresource"].plain()).collect(),
                    ..common(group.name(), version["version"].text(), entry)
                }));
            }
        }
    }

    fn add_listed(&mut self, list: &Value) {
        let api_version = list["groupVersion"].text();
        let (group, version) = api_version.rsplit_once('/').unwrap_or(("", api_version));
        let entries = list["resources"].list();
        for entry in entries.iter().filter(|entry| !entry["name"].text().contains('/')) {
            let prefix = format!("{}/", entry["name"].text());
            let subresources = entries.iter().filter_map(|other| other["name"].text().strip_prefix(&prefix));
            self.resources.push(Arc::new(Resource {
                plural: entry["name"].plain(),
                kind: entry["kind"].plain(),
                namespaced: entry["namespaced"] == true,
                subresources: subresources.map(str::to_owned).collect(),
                ..common(group, version, entry)
            }));
        }
    }

    fn missing(&self, message: String, wanted: &str) -> Failure {
        match self.unavailable.iter().find(|down| wanted.contains(down.split('/').next().unwrap_or(down))) {
            Some(down) => Failure::unchecked(format!("the API {down} is registered and does not answer")),
            None => Failure::unknown(message).detail("APIs that did not answer", self.unavailable.join("\n")),
        }
    }
}

fn common(group: &str, version: &str, entry: &Value) -> Resource {
    let words = |key: &str| entry[key].list().iter().map(Json::plain).collect();
    let (verbs, short_names) = (words("verbs"), words("shortNames"));
    Resource { group: group.into(), version: version.into(), verbs, short_names, ..Resource::default() }
}

impl Api {
    pub async fn discovery(&self) -> Result<Arc<Discovery>> {
        let mut cached = self.server.discovery.lock().await;
        if let Some(discovery) = &*cached {
            return Ok(discovery.clone());
        }
        Ok(cached.insert(Arc::new(self.discover().await?)).clone())
    }

    /// Forgets what is known of the server's resources and their schemas, and asks again.
    pub async fn rediscover(&self) -> Result<Arc<Discovery>> {
        self.server.schemas.lock().await.retain(|api_version, _| !api_version.contains('.'));
        *self.server.discovery.lock().await = None;
        self.discovery().await
    }

    async fn discover(&self) -> Result<Discovery> {
        let ask = |path| self.call(Request::get(path).header("accept", AGGREGATED));
        let (core, named) = tokio::try_join!(ask("/api"), ask("/apis"))?;
        let mut discovery = Discovery::default();
        if [&core, &named].iter().all(|list| list["kind"] == "APIGroupDiscoveryList") {
            core["items"].list().iter().chain(named["items"].list()).for_each(|group| discovery.add_aggregated(group));
            return Ok(discovery);
        }
        if named["kind"] != "APIGroupList" {
            return Err(Failure::unchecked("the answer to GET /apis is not a list of API groups"));
        }
        // Before 1.27 each group version is a request of its own.
        let versions = named["groups"].list().iter().flat_map(|group| group["versions"].list());
        let paths =
            ["/api/v1".to_owned()].into_iter().chain(versions.map(|v| format!("/apis/{}", v["groupVersion"].text())));
        let fetch = async |path: String| Ok::<_, Failure>((self.call(Request::get(&path)).await, path));
        for (list, path) in try_join_all(paths.map(fetch)).await? {
            match list {
                Ok(list) => discovery.add_listed(&list),
                // A group with no dot is the server's own, so it is the way there that failed.
                Err(failure) if !path.contains('.') => return Err(failure),
                Err(_) => discovery.unavailable.push(path.replace("/apis/", "")),
            }
        }
        Ok(discovery)
    }

    /// Looks again before giving up, since the resource may have been installed meanwhile.
    async fn look_up(
        &self,
        find: impl Fn(&Discovery) -> Option<Arc<Resource>>,
    ) -> Result<Result<Arc<Resource>, Arc<Discovery>>> {
        if let Some(found) = find(&*self.discovery().await?) {
            return Ok(Ok(found));
        }
        let fresh = self.rediscover().await?;
        Ok(find(&fresh).ok_or(fresh))
    }

    pub async fn resource(&self, word: &str) -> Result<Arc<Resource>> {
        self.look_up(|discovery| discovery.named(word)).await?.map_err(|discovery| {
            let spellings =
                |r: &Arc<Resource>| [r.plural.clone(), r.kind.to_lowercase(), format!("{}.{}", r.plural, r.group)];
            let hint = did_you_mean(word, discovery.resources.iter().flat_map(spellings));
            discovery.missing(format!("this cluster has no resource `{word}`"), word).maybe_hint(hint)
        })
    }

    pub async fn resource_at(&self, route: &Route) -> Result<Arc<Resource>> {
        let Route { api_version, resource: plural, .. } = route;
        let served = |discovery: &Discovery| discovery.narrowed(|it| it.api_version() == *api_version).resources;
        let find = |discovery: &Discovery| served(discovery).into_iter().find(|it| it.plural == *plural);
        self.look_up(find).await?.map_err(|discovery| {
            let hint = did_you_mean(plural, served(&discovery).iter().map(|it| &it.plural));
            let message = format!("this cluster has no resource `{plural}` in `{api_version}`");
            discovery.missing(message, api_version).maybe_hint(hint)
        })
    }

    /// The resource of an object, or of an owner reference.
    pub async fn resource_of(&self, object: &Value) -> Result<Arc<Resource>> {
        let (api_version, kind) = (object["apiVersion"].text(), object["kind"].text());
        self.look_up(|discovery| discovery.of_kind(api_version, kind)).await?.map_err(|discovery| {
            let elsewhere = discovery.resources.iter().find(|resource| resource.kind == kind);
            let hint = elsewhere
                .map(|resource| format!("it has {kind} in `{}`", resource.api_version()))
                .or_else(|| did_you_mean(kind, discovery.resources.iter().map(|resource| &resource.kind)));
            discovery
                .missing(format!("this cluster has no kind `{kind}` in `{api_version}`"), api_version)
                .maybe_hint(hint)
        })
    }
}
