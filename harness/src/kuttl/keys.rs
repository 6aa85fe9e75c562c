//! The keys of kuttl's own kinds.

use serde_json::Value;

use super::Warnings;
use crate::json::Json;
use crate::scenario::fields::{self, Fields};
use crate::source::{Entry, Kind, Node, Problem, did_you_mean};
use crate::steps::grammar::Shape::{Any, Count, Flag, List, Map, Text, Texts};
use crate::steps::grammar::{Key, Shape};

const fn key(name: &'static str, shape: Shape) -> Key {
    Key::new(name, shape, "")
}

/// A key that is read and does nothing here. Its help says what to use instead.
const fn idle(name: &'static str, instead: &'static str) -> Key {
    Key::new(name, Any, instead)
}

const HEAD: [Key; 3] = [key("apiVersion", Text), key("kind", Text), key("metadata", Map)];
const REPORTS: &str = "ask for a report with `--report junit=FILE` or `--report json=FILE`";

pub const SUITE: &[Key] = &[
    key("testDirs", Texts),
    key("crdDir", Text),
    key("manifestDirs", Texts),
    key("commands", List),
    key("startControlPlane", Flag),
    key("startKIND", Flag),
    key("kindConfig", Text),
    key("kindContainers", Texts),
    key("skipDelete", Flag),
    key("timeout", Count),
    key("parallel", Count),
    key("namespace", crate::scenario::load::NAMESPACE.shape),
    key("ignoreFiles", Texts),
    // Events are shown only with a failure.
    key("suppress", Texts),
    key("config", Map),
    idle("kindContext", "the cluster has the name in its kind config"),
    idle("kindNodeCache", "`--keep` leaves a kind cluster for the next run, with its images"),
    idle("skipClusterDelete", "`--keep` leaves the cluster"),
    idle("controlPlaneArgs", "kuttl does not use it either; a cluster in kubetrial.yaml takes `flags`"),
    idle("attachControlPlaneOutput", "a server's log is shown if it dies"),
    idle("artifactsDir", REPORTS),
    idle("reportFormat", REPORTS),
    idle("reportName", REPORTS),
    idle("reportGranularity", REPORTS),
];

pub const STEP: &[Key] = &[
    key("apply", Texts),
    key("assert", Texts),
    key("error", Texts),
    key("delete", List),
    key("commands", List),
    key("kubeconfig", Text),
    key("kubeconfigLoading", Shape::OneOf(&["Eager", "Lazy"])),
    idle("context", "kuttl reads it only together with `kubeconfig`"),
    idle("index", "kuttl too takes the number from the file's name"),
    idle("unitTest", "kuttl does not use it either"),
];

pub const ASSERT: &[Key] = &[
    key("timeout", Count),
    key("collectors", List),
    key("commands", List),
    key("resourceRefs", List),
    key("assertAny", List),
    key("assertAll", List),
];

pub const FILE: &[Key] = &[key("testRunSelector", Map)];
pub const SELECTOR: &[Key] = &[key("matchLabels", Map), key("matchExpressions", List)];
pub const REQUIREMENT: &[Key] = &[
    key("key", Text).required(),
    key("operator", Shape::OneOf(&["In", "NotIn", "Exists", "DoesNotExist"])).required(),
    key("values", Texts),
];

pub const COMMAND: &[Key] = &[
    key("command", Text),
    key("script", Text),
    key("namespaced", Flag),
    key("skipLogOutput", Flag),
    key("ignoreFailure", Flag),
    key("background", Flag),
    key("timeout", Shape::Custom(|value| if value.is_i64() { Ok(()) } else { Err("expected seconds".into()) })),
];
pub const ASSERT_COMMAND: &[Key] = COMMAND.split_at(4).0;

pub const COLLECTOR: &[Key] = &[
    key("type", Text),
    key("pod", Text),
    key("namespace", Text),
    key("container", Text),
    key("selector", Text),
    key("tail", Any),
    key("command", Text),
];

pub const DELETION: &[Key] = &[
    key("apiVersion", Text).required(),
    key("kind", Text).required(),
    key("name", Text),
    key("namespace", Text),
    key("labels", Map),
];

pub const REFERENCE: &[Key] = &[
    key("apiVersion", Text).required(),
    key("kind", Text).required(),
    key("name", Text).required(),
    key("namespace", Text),
    key("ref", Text).required(),
];

pub const ASSERTION: &[Key] = &[key("celExpr", Text).required()];

/// The kind of one of kuttl's own objects. With another `apiVersion`, kuttl cannot read it either.
pub fn own_kind(node: &Node) -> Result<Option<&str>, Problem> {
    let text = |key| node.get(key).and_then(Node::as_str).unwrap_or_default();
    let kinds = ["TestSuite", "TestStep", "TestAssert", "TestFile"];
    match (text("apiVersion").starts_with("kuttl.dev/"), text("kind")) {
        (true, kind) if kinds.contains(&kind) => Ok(Some(kind)),
        (true, kind) => {
            Err(node.span.problem(format!("kuttl has no kind `{kind}`")).maybe_hint(did_you_mean(kind, kinds)))
        }
        (false, kind @ ("TestStep" | "TestAssert")) => {
            Err(node.span.problem(format!("a {kind} has `apiVersion: kuttl.dev/v1beta1`")))
        }
        _ => Ok(None),
    }
}

/// Reads a map as Go would: an empty value is no value, and an unknown key is passed over, here with a warning.
pub fn read<'a>(
    node: &'a Node,
    keys: &'static [Key],
    what: &str,
    warnings: &mut Warnings,
) -> Result<Fields<'a>, Problem> {
    let entries = node.entries().ok_or_else(|| node.span.problem(format!("{what} is a map of keys to values")))?;
    let is_object = what.starts_with("a Test");
    let mut found = Vec::new();
    for entry in entries.iter().filter(|entry| !is_object || HEAD.iter().all(|key| key.name != entry.key)) {
        let warning = |message: String| entry.key_span.problem(message);
        match keys.iter().find(|key| key.name == entry.key) {
            None => {
                let hint = did_you_mean(&entry.key, keys.iter().map(|key| key.name));
                warnings.push(warning(format!("{what} has no key `{}`, so it is ignored", entry.key)).maybe_hint(hint));
            }
            Some(_) if is_empty(entry) => {}
            Some(key) if !key.help.is_empty() => {
                warnings.push(warning(format!("`{}` has no effect", key.name)).hint(key.help));
            }
            Some(key) => {
                fields::check(key, entry, &fields::as_written(key, &entry.value).to_json())?;
                found.push((key, entry));
            }
        }
    }
    let fields = Fields(found);
    match keys.iter().find(|key| key.required && fields.node(key.name).is_none()) {
        Some(missing) => Err(node.span.problem(format!("{what} needs `{}`", missing.name))),
        None => Ok(fields),
    }
}

fn is_empty(entry: &Entry) -> bool {
    match &entry.value.kind {
        Kind::Scalar(Value::Bool(flag)) => !flag && entry.key != "command" && entry.key != "celExpr",
        Kind::Scalar(value) => value.is_null() || *value == "" || *value == 0,
        Kind::List(items) => items.is_empty(),
        Kind::Map(entries) => entries.is_empty(),
    }
}

pub fn items<'a>(fields: &Fields<'a>, key: &str) -> &'a [Node] {
    fields.node(key).map(Node::one_or_many).unwrap_or_default()
}

/// The path that `node` holds. kuttl would download a URL.
pub fn path(node: &Node) -> Result<String, Problem> {
    let text = node.to_json().plain();
    if text.contains("://") {
        return Err(node.span.problem("a URL is not supported").hint("download it, and give its path"));
    }
    Ok(text)
}
