//! YAML as a tree whose every node knows its place. Scalars are typed as kubectl types them.

use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde_json::Value;

use super::tree::{Builder, Fault};
use super::{Problem, Source, Span, shown};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Our own files: a repeated key is an error, and a key such as `on` or `n` is that word.
    Strict,
    /// Manifests: the last of repeated keys wins, and the key `on` is `true`.
    Kubectl,
}

#[derive(Clone)]
pub struct Node {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Scalar(Value),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub key_span: Span,
    pub value: Node,
}

impl Entry {
    pub fn span(&self) -> Span {
        self.key_span.through(&self.value.span)
    }
}

impl Node {
    pub fn to_json(&self) -> Value {
        match &self.kind {
            Kind::Scalar(value) => value.clone(),
            Kind::List(items) => items.iter().map(Node::to_json).collect(),
            Kind::Map(entries) => entries.iter().map(|entry| (entry.key.clone(), entry.value.to_json())).collect(),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Kind::Scalar(value) = &self.kind { value.as_str() } else { None }
    }

    pub fn entries(&self) -> Option<&[Entry]> {
        if let Kind::Map(entries) = &self.kind { Some(entries) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()?.iter().rfind(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// The items of a list, or the node itself as a list of one.
    pub fn one_or_many(&self) -> &[Node] {
        if let Kind::List(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }
}

/// The documents of `source` that are not empty.
pub fn parse(source: &Arc<Source>, dialect: Dialect) -> Result<Vec<Node>, Problem> {
    let mut nodes = Builder::read(source, &parts(&source.text), dialect).map_err(syntax_problem)?;
    nodes.retain(|node| !matches!(node.kind, Kind::Scalar(Value::Null)));
    if source.text.contains("Secret") {
        nodes.iter().for_each(|node| source.secrets.learn_within(&node.to_json()));
    }
    Ok(nodes)
}

pub fn to_yaml(value: &Value) -> String {
    let mut value = value.clone();
    // Another crate in the build may have asked serde_json to keep insertion order.
    value.sort_all_objects();
    let options = serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX };
    serde_saphyr::to_string_with_options(&value, options).expect("JSON values can be written as YAML")
}

/// JSON objects may follow each other with no `---`, as jq prints them. Any other text is one part.
fn parts(text: &str) -> Vec<Range<usize>> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let mut parts: Vec<Range<usize>> = Vec::new();
    while text[values.byte_offset()..].trim_start().starts_with('{') && values.next().is_some_and(|it| it.is_ok()) {
        parts.push(parts.last().map_or(0, |last| last.end)..values.byte_offset());
    }
    parts.pop();
    parts.push(parts.last().map_or(0, |last| last.end)..text.len());
    parts
}

fn syntax_problem(Fault(span, cause): Fault) -> Problem {
    let text = &span.source.text;
    let start = text[..span.range.start].rfind('\n').map_or(0, |at| at + 1);
    // Secret values cannot be told from other text in a file that does not parse.
    if text.contains("Secret") {
        let column = text[start..span.range.start].chars().count() + 1;
        return Problem::new(format!("{}:{}:{column}: invalid YAML: {cause}", shown(&span.source.path), span.line()));
    }
    let in_flow = text[start..].lines().next().is_some_and(|line| line.contains("${{"));
    let hint = in_flow.then(|| "quote a value that holds `${{ … }}` inside `{…}` or `[…]`, or `: `".to_owned());
    span.problem(format!("invalid YAML: {cause}")).maybe_hint(hint)
}
