//! One normalised answer, cut down to what the API server decides and timing does not.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::json::{self, Json};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answer {
    /// The causes, if it was refused.
    pub refusal: Option<BTreeSet<String>>,
    pub warnings: BTreeSet<String>,
    /// What came back, by kind, namespace and name.
    pub objects: BTreeMap<String, Value>,
    /// What a command printed, or a body that is not JSON.
    pub text: String,
}

impl Answer {
    /// `record` is as a snapshot would store it.
    pub fn all_in(record: &Value) -> Vec<Self> {
        // One new uid would shift the number of every later one.
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[(uid|hash|generated)-\d+\]").unwrap());
        let record = json::map_text(record, &mut |text| NUMBER.replace_all(text, "[$1]").into_owned());
        record.one_or_many().iter().map(Self::of).collect()
    }

    fn of(record: &Value) -> Self {
        let (body, code) = (&record["body"], record["code"].number());
        let warnings = record["warnings"].list().iter().map(Json::plain).collect();
        let answer = Self { warnings, ..Self::default() };
        if let Some(unmet) = record["unmet"].as_str() {
            return Self { refusal: Some([unmet.to_owned()].into()), ..answer };
        }
        if record.get("exit").is_some() {
            let refusal = (record["exit"] != 0)
                .then(|| [format!("exit code {}: {}", record["exit"], record["stderr"].text().trim())].into());
            let text = if refusal.is_some() {
                record["stdout"].plain()
            } else {
                record["stdout"].plain() + record["stderr"].text()
            };
            return Self { refusal, text, ..answer };
        }
        if code >= 400 {
            return Self { refusal: Some(causes(code, body)), ..answer };
        }
        if !body.is_object() {
            return Self { text: body.plain(), ..answer };
        }
        let listed = body["items"].as_array().map_or(std::slice::from_ref(body), Vec::as_slice);
        let is_settled = |object: &&Value| object["kind"] != "Event" && (listed.len() == 1 || !object.is_terminating());
        let mut objects = BTreeMap::new();
        for object in listed.iter().filter(is_settled) {
            // Generated names are all masked alike.
            let mut keys =
                (1..).map(|time| format!("{} {} {} #{time}", object["kind"], object.namespace(), object.name()));
            let key = keys.find(|key| !objects.contains_key(key)).unwrap_or_default();
            objects.insert(key, stable_part(object, code == 201));
        }
        Self { objects, ..answer }
    }
}

/// Several causes come in no fixed order, so they are taken apart.
fn causes(code: i64, body: &Value) -> BTreeSet<String> {
    let listed = body["details"]["causes"].list().iter().filter(|cause| cause["field"].is_string());
    let listed: BTreeSet<String> =
        listed.map(|cause| format!("{}: {}", cause["field"].text(), cause["message"].text())).collect();
    if listed.is_empty() {
        [format!("{code} {}", body["message"].as_str().unwrap_or(body.text()).trim())].into()
    } else {
        listed
    }
}

/// A new object is the server's work alone. Later, its status is as far as controllers happen to have come.
fn stable_part(object: &Value, is_new: bool) -> Value {
    let mut object = json::without_managed_fields(object.clone());
    let has_moving_status = !is_new && object["status"].is_object();
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|key, _| key != "status" || !has_moving_status);
    }

    object
}
