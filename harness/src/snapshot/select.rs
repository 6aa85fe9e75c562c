//! `only` and `omit`.

use serde_json::Value;

use crate::judge::path::{Path, Segment};

/// The parts of `value` that `paths` name, or `None` if they name nothing.
pub fn only(value: &Value, paths: &[Path]) -> Option<Value> {
    if paths.iter().any(|path| path.0.is_empty()) {
        return Some(value.clone());
    }
    let kept = rebuild(value, paths, |inner, rest| if rest.is_empty() { None } else { only(inner, rest) })?;
    (kept.as_array().is_none_or(|items| !items.is_empty()) && kept.as_object().is_none_or(|map| !map.is_empty()))
        .then_some(kept)
}

pub fn omit(value: &Value, paths: &[Path]) -> Value {
    let keep = |inner: &Value, rest: &[Path]| rest.iter().all(|path| !path.0.is_empty()).then(|| omit(inner, rest));
    if paths.is_empty() { None } else { rebuild(value, paths, keep) }.unwrap_or_else(|| value.clone())
}

/// A list or map with each part replaced by `part(it, what is left of the paths there)`. `None` for a scalar.
fn rebuild(value: &Value, paths: &[Path], part: impl Fn(&Value, &[Path]) -> Option<Value>) -> Option<Value> {
    let step = |inner, segment| part(inner, &paths.iter().filter_map(|path| path.after(&segment)).collect::<Vec<_>>());
    match value {
        Value::Array(items) => {
            Some(items.iter().enumerate().filter_map(|(at, item)| step(item, Segment::Index(at))).collect())
        }
        Value::Object(fields) => Some(
            fields
                .iter()
                .filter_map(|(key, inner)| Some((key.clone(), step(inner, Segment::Field(key.clone()))?)))
                .collect(),
        ),
        _ => None,
    }
}
