//! The options that several verbs share.

use serde_json::Value;

use super::grammar::{Key, Shape};
use crate::json::Json;
use crate::judge::misspelling;
use crate::judge::path::Path;
use crate::judge::refusal::Refusal;
use crate::snapshot;

/// What `that` and `save` may read.
pub const SEEN: &[&str] = &["object", "objects", "response", "stdout", "stderr"];

pub const EVERY_STEP: &[Key] = &[
    Key::new("title", Shape::Text, "A label for reports"),
    Key::new("if", Shape::Cel(&[]), "Run the step only if this is true"),
    Key::new("each", Shape::List, "Run the step once for each `item` of this list"),
];

pub const TIMEOUT: Key = Key::new("timeout", Shape::Duration, "The step's deadline");

pub const ON_CLUSTER: &[Key] =
    &[TIMEOUT, Key::new("cluster", Shape::Text, "The name of a cluster that the scenario created")];

pub const RETRY: &[Key] = &[Key::new("retry", Shape::Flag, "Repeat the step until its checks pass")];

pub const AS: &[Key] = &[
    Key::new("as", Shape::Text, "The user to impersonate, or serviceaccount/NAME"),
    Key::new("as-group", Shape::Texts, "The groups to impersonate"),
];

pub const NAMESPACE: &[Key] = &[Key::new("namespace", Shape::Text, "Another namespace than the scenario's")];

pub const ALL_NAMESPACES: &[Key] = &[Key::new("all-namespaces", Shape::Flag, "Every namespace")];

pub const NARROW: &[Key] = &[
    Key::new("selector", Shape::Text, "A label selector"),
    Key::new("field-selector", Shape::Custom(field_selector), "A field selector"),
    Key::new("where", Shape::Cel(&["object"]), "Only the objects of which this is true"),
    Key::new("limit", Shape::Custom(at_least_one), "At most this many, the first by name"),
];

pub const REFUSAL: &[Key] = &[Key::new(
    "fails",
    Shape::Custom(|value| Refusal::parse(value).map(drop)),
    "The server must refuse: a code, a reason, or {code, reason, message}",
)];

pub const WARNS: &[Key] =
    &[Key::new("warns", Shape::Custom(text_or_false), "Text in a Warning header, or false for none")];

pub const MATCH: &[Key] = &[
    Key::new("match", Shape::Custom(not_empty_map), "A partial object that each object must match"),
    Key::new("exact", Shape::Custom(paths), "Paths in `match` that allow nothing more"),
    Key::new("unordered", Shape::Custom(paths), "Lists in `match` whose order does not count"),
];

pub const RESULT: &[Key] = &[
    Key::new("that", Shape::Cel(SEEN), "CEL that must be true"),
    Key::new("save", Shape::Save, "Names for CEL values, kept for the rest of the scenario"),
    Key::new(
        "snapshot",
        Shape::Custom(|value| snapshot::Wanted::parse(value).map(drop)),
        "NAME, or {name, only, omit}",
    ),
];

pub const CONTAINS: &[Key] = &[Key::new("contains", Shape::Texts, "Text that the output must hold")];

pub const ENV: &[Key] = &[Key::new("env", Shape::Custom(map_of_texts), "Environment variables")];

pub const EXIT: &[Key] = &[Key::new("exit", Shape::Count, "The exit code, if not 0")];

pub const DRY_RUN: &[Key] = &[Key::new("dry-run", Shape::Custom(dry_run), "Let the server check it and store nothing")];

pub const WRITING: &[Key] = &[
    Key::new("field-manager", Shape::Text, "The manager that owns the fields (default kubetrial)"),
    Key::new("validate", Shape::Flag, "With false, an unknown field draws a warning and no refusal"),
];

pub const TEMPLATE: &[Key] = &[Key::new("template", Shape::Flag, "Work out `${{ }}` in manifest files too")];

pub const IGNORE_NOT_FOUND: &[Key] = &[Key::new("ignore-not-found", Shape::Flag, "Selecting nothing is no failure")];

pub const CONTAINER: &[Key] = &[Key::new("container", Shape::Text, "The container, if the pod has several")];

fn require(holds: bool, wanted: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("expected {wanted}")) }
}

fn at_least_one(value: &Value) -> Result<(), String> {
    require(value.number() >= 1, "a whole number, 1 or more")
}

fn field_selector(value: &Value) -> Result<(), String> {
    Shape::Text.check(value).and_then(|()| misspelling::require_expanded(value.text()))
}

fn text_or_false(value: &Value) -> Result<(), String> {
    require(*value == false || !value.text().is_empty(), "a part of the warning's text, or false")
}

fn dry_run(value: &Value) -> Result<(), String> {
    require(value.is_boolean() || value == "server", "true, false or server")
}

fn not_empty_map(value: &Value) -> Result<(), String> {
    require(value.fields().next().is_some(), "a partial object with at least one field")
}

pub fn map_of_texts(value: &Value) -> Result<(), String> {
    require(
        value.is_object() && value.fields().all(|(name, inner)| !name.is_empty() && !inner.is_null()),
        "a map of names to values",
    )
}

fn paths(value: &Value) -> Result<(), String> {
    parse_paths(value).map(drop)
}

pub fn parse_paths(value: &Value) -> Result<Vec<Path>, String> {
    value.one_or_many().iter().map(|path| path.text().parse()).collect()
}
