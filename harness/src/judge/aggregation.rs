//! Whether ClusterRoles such as `admin`, `edit` and `view` hold all that their aggregation rules select.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use kube::core::{Selector, SelectorExt};
use serde_json::Value;

use crate::json::Json;

pub fn selector(label_selector: &Value) -> Option<Selector> {
    serde_json::from_value::<LabelSelector>(label_selector.clone()).ok()?.try_into().ok()
}

/// `list` is a ClusterRoleList.
pub fn is_complete(list: &Value) -> bool {
    let roles = list["items"].list();
    roles.iter().filter(|role| role["aggregationRule"].is_object()).all(|role| {
        let selectors: Vec<Selector> =
            role["aggregationRule"]["clusterRoleSelectors"].list().iter().filter_map(selector).collect();
        let is_selected = |other: &&Value| {
            let labels =
                other["metadata"]["labels"].fields().map(|(key, value)| (key.clone(), value.plain())).collect();
            other.name() != role.name() && selectors.iter().any(|selector| selector.matches(&labels))
        };
        let wanted: Vec<&Value> = roles.iter().filter(is_selected).flat_map(|other| other["rules"].list()).collect();
        let held = role["rules"].list();
        wanted.iter().all(|rule| held.contains(rule)) && held.iter().all(|rule| wanted.contains(&rule))
    })
}
