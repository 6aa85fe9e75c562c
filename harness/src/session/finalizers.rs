//! The finalizers that a session's own requests put on objects.

use serde_json::{Value, json};

use super::Session;
use crate::api::Request;
use crate::failure::Result;
use crate::json::Json;

const MAX_CONFLICTS: usize = 10;

/// Those that the request's field manager holds. A request may carry others' finalizers too, and they stay theirs.
pub(super) fn set_by(request: &Request, object: &Value) -> Vec<String> {
    let program = || request.header_value("user-agent").unwrap_or("kubetrial").split('/').next().map(str::to_owned);
    let manager = request.query_value("fieldManager").or_else(program).unwrap_or_default();
    let entries = object["metadata"]["managedFields"].list().iter().filter(|entry| entry["manager"] == manager);
    let keys = entries.flat_map(|entry| entry["fieldsV1"]["f:metadata"]["f:finalizers"].fields());
    keys.filter_map(|(key, _)| serde_json::from_str(key.strip_prefix("v:")?).ok()).collect()
}

impl Session {
    /// Lets no more requests in, and takes those finalizers off.
    pub async fn release_finalizers(&self) -> Result<()> {
        self.stop_writes().await;
        let held = std::mem::take(&mut self.ledger.lock().unwrap().finalizers);
        for (path, ours) in held {
            for _ in 0..MAX_CONFLICTS {
                let Some(object) = self.api.get(&path).await? else { break };
                let (all, version) = (object["metadata"]["finalizers"].list(), &object["metadata"]["resourceVersion"]);
                let others: Vec<&Value> = all.iter().filter(|name| !ours.contains(name.text())).collect();
                if others.len() == all.len() {
                    break;
                }
                let patch = json!({"metadata": {"resourceVersion": version, "finalizers": others}});
                let response = self.api.send(&Request::merge(&path, &patch)).await?;
                if ![404, 409].contains(&response.code) {
                    response.into_body()?;
                }
            }
        }
        Ok(())
    }
}
