//! Whether an object can matter to any scenario but the one whose namespace is `own`.

use serde_json::Value;

use super::quantity;
use crate::api::{Discovery, Route};
use crate::json::{Json, walk};

/// Pods that ask for this much could keep other scenarios' pods from fitting.
const LARGE_REQUESTS: [(&str, f64); 2] = [("cpu", 1.0), ("memory", 2e9)];

/// Cluster-wide resources that act only on what names them.
const INERT: [&str; 11] = [
    "certificatesigningrequests",
    "csidrivers",
    "csinodes",
    "deviceclasses",
    "ingressclasses",
    "priorityclasses",
    "prioritylevelconfigurations",
    "runtimeclasses",
    "storageclasses",
    "volumeattachments",
    "volumeattributesclasses",
];

/// The namespace of the scenario that this API group is named after.
pub fn namespace_in(group: &str) -> Option<&str> {
    group.split('.').find(|part| part.starts_with("kt-"))
}

pub struct Privacy<'a> {
    pub own: &'a str,
    pub discovery: &'a Discovery,
}

impl Privacy<'_> {
    /// Namespaces whose names start with the scenario's own are its own too.
    pub fn is_inside(&self, route: &Route) -> bool {
        let namespace = if route.resource == "namespaces" { &route.name } else { &route.namespace };
        namespace.starts_with(self.own) || route.is_review()
    }

    pub fn mentions(&self, value: &Value) -> bool {
        value.to_string().contains(self.own)
    }

    /// Fixed ports and addresses, much of a node, or the right to push other pods out.
    pub fn takes_what_is_scarce(&self, object: &Value) -> bool {
        let mut found = false;
        walk(object, &mut |inner| {
            let is_large = |(name, limit): &(&str, f64)| {
                let amounts = ["requests", "limits"].into_iter().filter_map(|kind| inner["resources"][kind].get(name));
                amounts.map(quantity::as_f64).any(|amount| amount.is_none_or(|amount| amount >= *limit))
            };
            let is_claimed = |key: &&str| inner.get(key).is_some_and(|value| !self.mentions(value));
            found |= ["hostPort", "nodePort", "priorityClassName", "namespaceSelector"].iter().any(is_claimed)
                && object["kind"] != "NetworkPolicy"
                || inner["hostNetwork"] == true
                || inner["clusterIP"].text().contains('.')
                || LARGE_REQUESTS.iter().any(is_large);
        });
        found
    }

    /// Whether this whole cluster-wide object is named after the scenario, and acts on nothing but what is.
    pub fn is_private(&self, route: &Route, object: &Value) -> bool {
        let (spec, metadata) = (&object["spec"], &object["metadata"]);
        let all_own = |items: &Value| items.list().iter().all(|item| self.mentions(item));
        let is_default = object["globalDefault"] == true
            || metadata["annotations"].fields().any(|(key, value)| key.ends_with("default-class") && value == "true");
        let is_contained = match route.resource.as_str() {
            _ if self.is_own_group(route.group()) => true,
            "customresourcedefinitions" => self.is_own_group(spec["group"].text()) && !self.shadows(&spec["names"]),
            // Another's role may aggregate by any label.
            "clusterroles" => metadata["labels"].fields().all(|(key, it)| key.contains(self.own) || self.mentions(it)),
            "clusterrolebindings" => all_own(&object["subjects"]),
            "flowschemas" => spec["rules"].list().iter().all(|rule| all_own(&rule["subjects"])),
            "persistentvolumes" => self.mentions(&spec["storageClassName"]) || self.mentions(&spec["claimRef"]),
            "validatingwebhookconfigurations" | "mutatingwebhookconfigurations" => {
                let is_confined = |hook: &Value| self.selects_own(hook) && self.are_namespaced(&hook["rules"]);
                object["webhooks"].list().iter().all(is_confined)
            }
            "validatingadmissionpolicies" => self.are_namespaced(&spec["matchConstraints"]["resourceRules"]),
            "validatingadmissionpolicybindings" => {
                self.mentions(&spec["policyName"]) && self.selects_own(&spec["matchResources"])
            }
            resource => INERT.contains(&resource) && !is_default,
        };
        is_contained && (self.mentions(&metadata["name"]) || self.mentions(&metadata["generateName"]))
    }

    pub fn is_own_group(&self, group: &str) -> bool {
        group.split('.').any(|part| part == self.own)
    }

    /// Whether another scenario's kubectl could take one of these names for that of a resource which all share.
    fn shadows(&self, names: &Value) -> bool {
        let shared = self.discovery.narrowed(|it| namespace_in(&it.group).is_none());
        let mut words = [&names["plural"], &names["kind"]].into_iter().chain(names["shortNames"].list());
        words.any(|word| word.is_string() && shared.named(word.text()).is_some())
    }

    fn selects_own(&self, scope: &Value) -> bool {
        ["namespaceSelector", "objectSelector"].iter().any(|selector| self.mentions(&scope[selector]["matchLabels"]))
    }

    /// A namespace selector lets every cluster-wide object through.
    fn are_namespaced(&self, rules: &Value) -> bool {
        let is_namespaced = |name: &Value| {
            let resource = name.text().split('/').next().unwrap_or_default();
            self.discovery.named(resource).is_some_and(|it| it.namespaced)
        };
        rules.list().iter().all(|rule| {
            let mut groups = rule["apiGroups"].list().iter();
            groups.all(|group| self.is_own_group(group.text())) || rule["resources"].list().iter().all(is_namespaced)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;
    use crate::api::Resource;

    #[test]
    fn an_object_is_private_only_if_it_is_named_after_the_scenario_and_acts_on_nothing_else() {
        let pods = Resource { plural: "pods".into(), namespaced: true, ..Resource::default() };
        let discovery = Discovery { resources: vec![Arc::new(pods)], ..Discovery::default() };
        let privacy = Privacy { own: "mine", discovery: &discovery };
        let hook = |namespace, resource| {
            let rules = json!([{"apiGroups": [""], "resources": [resource]}]);
            json!({"webhooks": [{"namespaceSelector": {"matchLabels": {"name": namespace}}, "rules": rules}]})
        };
        let default = json!({"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}});
        for (resource, mut object, expected) in [
            ("runtimeclasses", json!({}), true),
            ("nodes", json!({}), false),
            ("storageclasses", json!({"metadata": default}), false),
            ("priorityclasses", json!({"globalDefault": true}), false),
            ("clusterroles", json!({"metadata": {"labels": {"team": "mine"}}}), true),
            ("clusterroles", json!({"metadata": {"labels": {"aggregate-to-view": "true"}}}), false),
            ("clusterrolebindings", json!({"subjects": [{"name": "mine-bob"}]}), true),
            ("clusterrolebindings", json!({"subjects": [{"name": "mine-bob"}, {"name": "bob"}]}), false),
            ("customresourcedefinitions", json!({"spec": {"group": "mine.example.com"}}), true),
            ("customresourcedefinitions", json!({"spec": {"group": "example.com"}}), false),
            ("customresourcedefinitions", json!({"spec": {"group": "mine.test", "names": {"plural": "pods"}}}), false),
            ("persistentvolumes", json!({"spec": {"storageClassName": "standard"}}), false),
            ("validatingadmissionpolicybindings", json!({"spec": {"policyName": "mine"}}), false),
            ("validatingwebhookconfigurations", hook("mine", "pods/status"), true),
            ("validatingwebhookconfigurations", hook("mine", "*"), false),
            ("validatingwebhookconfigurations", hook("shop", "pods"), false),
        ] {
            let route = Route::new("k8s.io/v1", resource);
            assert!(!privacy.is_private(&route, &object), "{resource} with no name");
            object["metadata"]["name"] = json!("a-mine");
            assert_eq!(privacy.is_private(&route, &object), expected, "{resource} {object}");
        }
    }
}
