//! Whether a TestFile's `testRunSelector` takes this run.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Warnings, keys};
use crate::json::Json;
use crate::source::{Node, Problem};

pub type Labels = BTreeMap<String, String>;

/// From a map, or from `a=1,b=2`.
pub fn labels(value: &Value) -> Result<Labels, Problem> {
    let pair = |pair: &str| pair.split_once('=').map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()));
    let labels = match value {
        Value::Null | Value::Object(_) => Some(value.fields().map(|(key, it)| (key.clone(), it.plain())).collect()),
        _ => value.plain().split(',').map(pair).collect(),
    };
    labels.ok_or_else(|| Problem::new(format!("`test_run_labels` is written as a=1,b=2, not {}", value.brief())))
}

pub fn selects(test_file: &Node, labels: &Labels, warnings: &mut Warnings) -> Result<bool, Problem> {
    let Some(selector) = keys::read(test_file, keys::FILE, "a TestFile", warnings)?.node("testRunSelector") else {
        // An empty selector takes every run, and in Kubernetes a missing one takes none.
        let is_empty = test_file.get("testRunSelector").and_then(Node::entries).is_some();
        let warning =
            || test_file.span.problem("a TestFile with no `testRunSelector` leaves its file out of every run");
        warnings.extend((!is_empty).then(warning));
        return Ok(is_empty);
    };
    let fields = keys::read(selector, keys::SELECTOR, "a selector", warnings)?;
    let mut selects = fields.value("matchLabels").fields().all(|(key, it)| labels.get(key) == Some(&it.plain()));
    for node in keys::items(&fields, "matchExpressions") {
        let requirement = keys::read(node, keys::REQUIREMENT, "an item of `matchExpressions`", warnings)?;
        let (found, values) = (labels.get(requirement.value("key").text()), requirement.texts("values"));
        let is_among = found.is_some_and(|found| values.contains(found));
        selects &= match (requirement.value("operator").text(), values.is_empty()) {
            ("In", false) => is_among,
            ("NotIn", false) => !is_among,
            ("Exists", true) => found.is_some(),
            ("DoesNotExist", true) => found.is_none(),
            _ => return Err(node.span.problem("`In` and `NotIn` need `values`, and the other operators take none")),
        };
    }
    Ok(selects)
}
