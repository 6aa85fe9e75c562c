//! An answer with all that differs between identical runs taken out. Pure.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::Value;

use super::mask::{Masker, mask_ages, replace_word};
use super::order;
use crate::json::{self, Json};
use crate::secrets::{HIDDEN, Secrets};
use crate::source::Source;
use crate::text::word_places;

const SUFFIX_LENGTH: usize = 5;

#[derive(Default)]
pub struct Context {
    /// Names that are this run's own, such as its namespace and the nodes, each with its placeholder.
    pub names: Vec<(String, &'static str)>,
    /// The scenario and its manifests. What stands in them is the user's, and is kept.
    pub sources: Vec<Arc<Source>>,
}

impl Context {
    pub fn user_wrote(&self, text: &str) -> bool {
        self.sources.iter().any(|source| word_places(&source.text, text).next().is_some())
    }
}

/// `narrow` may drop parts. It runs after the fields that need their neighbours have been masked, and before numbers
/// are given, so that what it drops cannot shift them.
pub fn normalise(answer: &Value, context: &Context, secrets: &Secrets, narrow: impl FnOnce(Value) -> Value) -> Value {
    let mut answer = with_dashed_suffixes(answer);
    let mut hashes = Vec::new();
    mask_fields(&mut answer, "", context, &mut hashes);
    order::sort(&mut answer, "", context);
    let mut answer = secrets.name_in(&narrow(answer));
    order::sort(&mut answer, "", context);
    answer.sort_all_objects();
    let mut masker = Masker::new(context, true);
    let mut mask = |text: &str| match hashes.iter().any(|hash| hash == text) {
        true => masker.placeholder("hash", text),
        false => masker.mask(text),
    };
    // Values get their numbers first: keys that hold uids are in the order of those uids, which is random.
    json::walk(&answer, &mut |value| drop(value.as_str().map(&mut mask)));
    json::map_text(&answer, &mut mask)
}

/// Random suffixes are known by the dash before them, which a `generateName` need not end in.
fn with_dashed_suffixes(answer: &Value) -> Value {
    let mut names = Vec::new();
    json::walk(answer, &mut |metadata| {
        let prefix = metadata["generateName"].as_str().filter(|prefix| !prefix.ends_with('-'));
        let name = metadata["name"].text();
        let prefix = prefix.filter(|prefix| name.len() == prefix.len() + SUFFIX_LENGTH);
        names.extend(prefix.and_then(|prefix| Some((name, format!("{prefix}-{}", name.strip_prefix(prefix)?)))));
    });
    json::map_text(answer, &mut |text| {
        names.iter().fold(text.to_owned(), |text, (name, dashed)| replace_word(&text, name, dashed))
    })
}

/// Masks the values that only their field's name gives away, and collects hashes that stand alone.
fn mask_fields(value: &mut Value, key: &str, context: &Context, hashes: &mut Vec<String>) {
    static QUOTED_VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i)(resource ?version(?:\\*")?(?: in \w+)?[:=] ?\\*"?)\d+"#).unwrap());
    mask_by_kind(value);
    match (key, &mut *value) {
        (_, Value::Array(items)) => items.iter_mut().for_each(|item| mask_fields(item, key, context, hashes)),
        // The user's own keys may be called anything.
        ("data" | "binaryData" | "stringData", _) => {}
        (_, Value::Object(fields)) => {
            fields.iter_mut().for_each(|(key, inner)| mask_fields(inner, key, context, hashes))
        }
        ("resourceVersion", Value::String(text)) if !text.is_empty() => *text = "[resource-version]".into(),
        ("continue", Value::String(text)) if !text.is_empty() => *text = "[continue]".into(),
        ("nodePort" | "healthCheckNodePort", port) if !context.user_wrote(&port.plain()) => *port = "[port]".into(),
        ("pod-template-hash" | "controller-revision-hash" | "controller.kubernetes.io/hash", Value::String(hash)) => {
            hashes.extend((!hash.contains('-')).then(|| hash.clone()));
        }
        ("stdout" | "stderr", Value::String(text)) => {
            *text = QUOTED_VERSION.replace_all(&mask_ages(text), "$1[resource-version]").into()
        }
        (_, Value::String(text)) => *text = QUOTED_VERSION.replace_all(text, "$1[resource-version]").into(),
        _ => {}
    }
}

fn mask_by_kind(value: &mut Value) {
    let kind = value["kind"].text().to_owned();
    let mut set = |pointer: &str, placeholder: &str| {
        value.pointer_mut(pointer).into_iter().for_each(|place| *place = placeholder.into())
    };
    match kind.as_str() {
        "EndpointSlice" => set("/metadata/generation", "[generation]"),
        "Event" => {
            ["/count", "/deprecatedCount", "/series/count"].into_iter().for_each(|pointer| set(pointer, "[count]"))
        }
        // Values that are not text cannot have been learnt.
        "Secret" => value
            .get_mut("data")
            .and_then(Value::as_object_mut)
            .into_iter()
            .flatten()
            .for_each(|(_, it)| *it = HIDDEN.into()),
        "Table" => {
            let is_age =
                |column: &Value| ["Age", "Last Seen", "First Seen", "Duration"].contains(&column["name"].text());
            let ages: Vec<bool> = value["columnDefinitions"].list().iter().map(is_age).collect();
            let rows = value.get_mut("rows").and_then(Value::as_array_mut).into_iter().flatten();
            for cells in rows.filter_map(|row| row.get_mut("cells")?.as_array_mut()) {
                cells.iter_mut().zip(&ages).filter(|(_, is_age)| **is_age).for_each(|(cell, _)| *cell = "[age]".into());
            }
        }
        _ => {}
    }
}
