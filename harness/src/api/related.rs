//! From one object to others: a list's items, an object's controller, a workload's pods.

use serde_json::{Value, json};

use super::{Api, Request, Route};
use crate::failure::Result;
use crate::json::Json;
use crate::judge::aggregation;

impl Api {
    /// Whether roles such as `admin` hold all that their aggregation rules select.
    pub async fn are_roles_aggregated(&self) -> Result<bool> {
        let roles = self.call(Request::get("/apis/rbac.authorization.k8s.io/v1/clusterroles")).await?;
        Ok(aggregation::is_complete(&roles))
    }

    /// The items of a list, each with the `apiVersion` and `kind` that built-in lists leave out.
    pub fn items(mut list: Value) -> Vec<Value> {
        let Value::Array(mut items) = list.get_mut("items").map(Value::take).unwrap_or_default() else {
            return Vec::new();
        };
        let kind = list["kind"].text().strip_suffix("List").unwrap_or_default();
        for item in items.iter_mut().filter(|item| item.is_object() && item.get("kind").is_none()) {
            (item["apiVersion"], item["kind"]) = (list["apiVersion"].clone(), kind.into());
        }
        items
    }

    /// The object that controls `object`, with its route.
    pub async fn controller_of(&self, object: &Value) -> Result<Option<(Route, Value)>> {
        let Some(owner) = object.controller() else { return Ok(None) };
        let Some(resource) = self.discovery().await?.of_kind(owner["apiVersion"].text(), owner["kind"].text()) else {
            return Ok(None);
        };
        let route = resource.route(object.namespace()).named(owner["name"].text());
        Ok(self.get(&route.path()).await?.filter(|found| owner["uid"] == found.uid()).map(|found| (route, found)))
    }

    /// The objects of `collection` that the selector of a workload or a Service picks.
    pub async fn selected_by(&self, owner: &Value, collection: Route) -> Result<Vec<Value>> {
        let selector = &owner["spec"]["selector"];
        let is_plain_map = selector.fields().any(|(_, value)| value.is_string());
        let selector =
            aggregation::selector(&if is_plain_map { json!({"matchLabels": selector}) } else { selector.clone() });
        let Some(selector) = selector.filter(|selector| !selector.selects_all()) else { return Ok(Vec::new()) };
        let list = Request::get(&collection.within(owner.namespace())).query("labelSelector", &selector.to_string());
        self.call(list).await.map(Self::items)
    }
}
