//! Which resource a word means on a cluster where other scenarios have CRDs of their own.

use std::sync::Arc;

use super::Session;
use crate::api::Resource;
use crate::failure::{Failure, Result};
use crate::judge::privacy::{self, Privacy};

impl Session {
    /// The resource that `word` means here: the scenario's own CRDs come first, and another's are not seen.
    pub async fn resource(&self, word: &str) -> Result<Arc<Resource>> {
        let found = self.api.resource(word).await?;
        let discovery = self.api.discovery().await?;
        let privacy = Privacy { own: &self.namespace, discovery: &discovery };
        let is_own = |resource: &Resource| privacy.is_own_group(&resource.group);
        let is_anothers = |resource: &Resource| {
            let is_of_run = |namespace| self.site.created.lock().unwrap().contains(namespace);
            privacy::namespace_in(&resource.group).is_some_and(is_of_run) && !is_own(resource)
        };
        if !found.group.contains('.') || is_own(&found) {
            return Ok(found);
        }
        let shared = || discovery.narrowed(|resource| !is_anothers(resource)).named(word);
        (discovery.narrowed(is_own).named(word))
            .or_else(|| if is_anothers(&found) { shared() } else { Some(found) })
            .ok_or_else(|| Failure::unknown(format!("this cluster has no resource `{word}`")))
    }
}
