//! Fetches and keeps the server's OpenAPI schemas.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::{Api, Backoff, Request, Route};
use crate::failure::{Failure, Result};
use crate::judge::path::Path;
use crate::judge::schema::Schemas;

/// A new CRD's schema is published a little after its resource.
const PUBLISHED_WITHIN: Duration = Duration::from_secs(3);

pub(super) type Cache = Mutex<HashMap<String, Arc<Schemas>>>;

impl Api {
    /// Fails on the first of `fields` that the kind cannot have. A kind that publishes no schema may have any.
    pub async fn require_fields(&self, api_version: &str, kind: &str, fields: &[(&'static str, Path)]) -> Result<()> {
        if fields.is_empty() || self.discovery().await?.of_kind(api_version, kind).is_none() {
            return Ok(());
        }
        let schemas = self.schemas(api_version, kind).await?;
        let Some(root) = schemas.of_kind(api_version, kind) else { return Ok(()) };
        fields.iter().try_for_each(|(key, path)| schemas.require(root, kind, path).map_err(|failure| failure.at(key)))
    }

    /// Fails on the first of `fields` that none of these kinds can have.
    pub async fn require_fields_of_any(
        &self,
        kinds: &BTreeSet<(String, String)>,
        fields: &[(&'static str, Path)],
    ) -> Result<()> {
        for field in fields.chunks(1) {
            let answers = kinds.iter().map(|(api_version, kind)| self.require_fields(api_version, kind, field));
            join_all(answers).await.into_iter().reduce(Result::or).transpose()?;
        }
        Ok(())
    }

    async fn schemas(&self, api_version: &str, kind: &str) -> Result<Arc<Schemas>> {
        let mut cache = self.server.schemas.lock().await;
        if let Some(schemas) = cache.get(api_version) {
            return Ok(schemas.clone());
        }
        let request = Request::get(format!("/openapi/v3{}", Route::new(api_version, "").path()));
        let mut pause = Backoff::until(Instant::now() + PUBLISHED_WITHIN, Duration::from_millis(100));
        loop {
            let response = self.send(&request).await?;
            let schemas: Schemas = match response.code {
                404 => Schemas::default(),
                300.. => return Err(response.failure().while_doing("cannot fetch the schema")),
                // From the bytes, since old servers label it as plain text.
                _ => serde_json::from_slice(&response.bytes)
                    .map_err(|error| Failure::unchecked(format!("cannot read the schema of {api_version}: {error}")))?,
            };
            if schemas.of_kind(api_version, kind).is_some() || !pause.wait().await {
                return Ok(cache.entry(api_version.to_owned()).or_insert(Arc::new(schemas)).clone());
            }
        }
    }
}
