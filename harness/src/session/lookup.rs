//! Which resource a word means on a cluster where other scenarios have CRDs of their own.

use std::sync::Arc;

use super::Session;
use crate::api::{Discovery, Resource};
use crate::failure::{Failure, Result};
use crate::judge::privacy::Privacy;

impl Session {
    /// The resource that `word` means here: the scenario's own CRDs come first, and another's are not seen.
    pub async fn resource(&self, word: &str) -> Result<Arc<Resource>> {
        let found = self.api.resource(word).await?;
        let discovery = self.api.discovery().await?;
        let privacy = Privacy { own: &self.namespace, discovery: &discovery };
        let is_own = |resource: &Resource| privacy.is_own_group(&resource.group);
        let is_anothers = |resource: &Resource| {
            let created = self.site.created.lock().unwrap();
            resource.group.split('.').any(|part| part.starts_with("kt-") && created.contains(part)) && !is_own(resource)
        };
        if !found.group.contains('.') || is_own(&found) {
            return Ok(found);
        }
        let among = |is_wanted: &dyn Fn(&Resource) -> bool| {
            let resources = discovery.resources.iter().filter(|resource| is_wanted(resource)).cloned().collect();
            Discovery { resources, ..Discovery::default() }.named(word)
        };
        among(&is_own)
            .or_else(|| if is_anothers(&found) { among(&|resource| !is_anothers(resource)) } else { Some(found) })
            .ok_or_else(|| Failure::unknown(format!("this cluster has no resource `{word}`")))
    }
}
