//! What a controller wrote before an object's latest spec.
//!
//! A check must pass both with that and without: an old `Ready` proves nothing, and an old `Degraded` is not yet gone.

use serde_json::Value;

use super::ready::is_outdated;
use crate::json::Json;

pub const IS_ALL_THAT_MATCHES: &str = "it matches only by a status from before its latest spec";
/// In the Gateway API, the items of these have conditions about the object itself.
const NESTED: [&str; 3] = ["parents", "listeners", "ancestors"];

/// The object with what is outdated left blank, if anything is. Conditions keep their types, times and places.
pub fn blanked(object: &Value) -> Option<Value> {
    let (status, is_old) = (&object["status"], |part: &Value| is_outdated(object, part));
    let mut current = status.clone();
    let nested = NESTED.iter().flat_map(|key| (0..status[key].list().len()).map(move |at| format!("/{key}/{at}")));
    for holder in nested.chain([String::new()]) {
        let conditions = current.pointer_mut(&format!("{holder}/conditions")).and_then(Value::as_array_mut);
        for condition in conditions.into_iter().flatten().filter(|it| is_old(it)).filter_map(Value::as_object_mut) {
            let claims =
                condition.iter_mut().filter(|(key, _)| ["status", "reason", "message"].contains(&key.as_str()));
            claims.for_each(|(_, value)| *value = "".into());
        }
    }
    // Deletion raises the generation, and a finalizer may report its progress without touching a condition.
    let goes_by_conditions = status.get("observedGeneration").is_none() && !object.is_terminating();
    let conditions = status["conditions"].list();
    if is_old(status) {
        current = Value::Null;
    } else if goes_by_conditions && !conditions.is_empty() && conditions.iter().all(is_old) {
        current.as_object_mut()?.retain(|key, _| key == "conditions");
    }
    (current != *status).then(|| {
        let mut object = object.clone();
        object["status"] = current;
        object
    })
}
