//! Sorts the lists that have no order of their own.

use serde_json::Value;

use super::Context;
use super::mask::Masker;
use crate::json::{self, Json};

/// Each as its parent's key and its own. An empty parent stands for any.
const UNORDERED: [(&str, &str); 13] = [
    ("body", "items"),
    ("body", "rows"),
    ("metadata", "managedFields"),
    ("status", "conditions"),
    ("status", "resourceRules"),
    ("status", "nonResourceRules"),
    ("status", "images"),
    ("details", "causes"),
    ("uncountedTerminatedPods", "succeeded"),
    ("", "subsets"),
    ("subsets", "addresses"),
    ("subsets", "notReadyAddresses"),
    ("subsets", "ports"),
];

pub fn sort(value: &mut Value, parent: &str, context: &Context) {
    let is_slice = value["addressType"].is_string();
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| sort(item, parent, context)),
        Value::Object(fields) => {
            for (key, inner) in fields {
                sort(inner, key, context);
                let is_listed =
                    UNORDERED.iter().any(|(under, name)| name == key && (under.is_empty() || *under == parent));
                if let Some(items) = inner
                    .as_array_mut()
                    .filter(|_| is_listed || is_slice && ["endpoints", "ports"].contains(&key.as_str()))
                {
                    items.sort_by_cached_key(|item| sort_key(item, context));
                }
            }
        }
        _ => {}
    }
}

/// By what is left after masking, so that random names do not decide the order.
fn sort_key(item: &Value, context: &Context) -> [String; 2] {
    let mut masker = Masker::new(context, false);
    let lead = [&item["metadata"]["name"], &item["type"], &item["manager"], &item["cells"][0]].map(Json::text).concat();
    let mut masked = json::map_text(item, &mut |text| masker.mask(text));
    masked.sort_all_objects();
    [masker.mask(&lead), masked.to_string()]
}
