//! Reading Kubernetes objects held as plain JSON.

use serde_json::Value;

pub trait Json {
    /// The string here, or the empty one.
    fn text(&self) -> &str;
    /// The integer here, or 0: the API leaves zero counters out.
    fn number(&self) -> i64;
    /// The list here, or the empty one.
    fn list(&self) -> &[Value];
    /// The list here, or this one value. Null is none.
    fn one_or_many(&self) -> &[Value];
    /// The map's entries here, or none.
    fn fields(&self) -> impl Iterator<Item = (&String, &Value)>;
    fn name(&self) -> &str;
    fn namespace(&self) -> &str;
    fn uid(&self) -> &str;
    fn is_terminating(&self) -> bool;
    fn condition(&self, kind: &str) -> Option<&Value>;
    fn has_condition(&self, kind: &str) -> bool;
    /// The owner reference that marks this object's controller.
    fn controller(&self) -> Option<&Value>;
    /// `deployment/web`.
    fn label(&self) -> String;
    /// A string as it is, anything else as JSON.
    fn plain(&self) -> String;
    /// As JSON, cut to a length that fits a line of a report.
    fn brief(&self) -> String;
}

impl Json for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn number(&self) -> i64 {
        self.as_i64().unwrap_or_default()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn one_or_many(&self) -> &[Value] {
        if self.is_array() || self.is_null() { self.list() } else { std::slice::from_ref(self) }
    }

    fn fields(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }

    fn name(&self) -> &str {
        self["metadata"]["name"].text()
    }

    fn namespace(&self) -> &str {
        self["metadata"]["namespace"].text()
    }

    fn uid(&self) -> &str {
        self["metadata"]["uid"].text()
    }

    fn is_terminating(&self) -> bool {
        self["metadata"]["deletionTimestamp"].is_string()
    }

    fn condition(&self, kind: &str) -> Option<&Value> {
        self["status"]["conditions"].list().iter().find(|condition| condition["type"] == kind)
    }

    fn has_condition(&self, kind: &str) -> bool {
        self.condition(kind).is_some_and(|condition| condition["status"] == "True")
    }

    fn controller(&self) -> Option<&Value> {
        self["metadata"]["ownerReferences"].list().iter().find(|owner| owner["controller"] == true)
    }

    fn label(&self) -> String {
        match (self["kind"].text().to_lowercase(), self.name()) {
            (kind, _) if kind.is_empty() => "the answer".into(),
            (kind, "") => kind,
            (kind, name) => format!("{kind}/{name}"),
        }
    }

    fn plain(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), str::to_owned)
    }

    fn brief(&self) -> String {
        // Strings are never cut: half a secret would no longer be recognised as one.
        let whole = self.to_string();
        match self {
            Value::Array(items) if whole.len() > 200 => format!("a list of {}", items.len()),
            Value::Object(fields) if whole.len() > 200 => {
                format!("a map with {}", fields.keys().map(String::as_str).collect::<Vec<_>>().join(", "))
            }
            _ => whole,
        }
    }
}

/// Calls `visit` on `value` and on everything inside it.
pub fn walk<'a>(value: &'a Value, visit: &mut impl FnMut(&'a Value)) {
    visit(value);
    value.list().iter().chain(value.fields().map(|(_, inner)| inner)).for_each(|inner| walk(inner, visit));
}

/// `value` with `change` applied to every string and key.
pub fn map_text(value: &Value, change: &mut impl FnMut(&str) -> String) -> Value {
    match value {
        Value::String(text) => change(text).into(),
        Value::Array(items) => items.iter().map(|item| map_text(item, change)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, inner)| (change(key), map_text(inner, change))).collect(),
        other => other.clone(),
    }
}

/// `value` with its numbers and flags in quotes.
pub fn quoted(value: &Value) -> Value {
    match value {
        Value::Number(_) | Value::Bool(_) => value.to_string().into(),
        Value::Array(items) => items.iter().map(quoted).collect(),
        Value::Object(fields) => fields.iter().map(|(key, inner)| (key.clone(), quoted(inner))).collect(),
        other => other.clone(),
    }
}

/// The present time as the API writes it.
pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

/// `managedFields` is most of an object's bulk, and little of its interest. It is taken from a list's items too.
pub fn without_managed_fields(mut object: Value) -> Value {
    object.get_mut("metadata").and_then(Value::as_object_mut).map(|metadata| metadata.remove("managedFields"));
    for item in object.get_mut("items").and_then(Value::as_array_mut).into_iter().flatten() {
        *item = without_managed_fields(item.take());
    }
    object
}
