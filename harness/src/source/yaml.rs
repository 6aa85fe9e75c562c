//! YAML as a tree whose every node knows its place. Scalars are typed as kubectl types them.

use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::options::DuplicateKeyPolicy;
use serde_saphyr::{Location, Spanned};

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
    let options = serde_saphyr::options! {
        legacy_octal_numbers: true,
        with_snippet: false,
        emit_comments: false,
        duplicate_keys: match dialect {
            Dialect::Strict => DuplicateKeyPolicy::Error,
            Dialect::Kubectl => DuplicateKeyPolicy::LastWins,
        },
        budget: serde_saphyr::budget! {
            max_depth: 128,
            max_documents: 20_000,
            max_nodes: 2_000_000,
            max_events: 4_000_000,
            enforce_alias_anchor_ratio: false,
        },
    };
    let documents: Vec<Spanned<Raw>> = serde_saphyr::from_str_multiple_with_options(&source.text, options)
        .map_err(|error| syntax_problem(source, &error))?;
    let nodes: Vec<Node> = documents
        .into_iter()
        .map(|raw| place(raw, source, dialect))
        .filter(|node| !matches!(node.kind, Kind::Scalar(Value::Null)))
        .collect();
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

fn syntax_problem(source: &Arc<Source>, error: &serde_saphyr::Error) -> Problem {
    let rendered = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
    let cause = rendered.rsplit_once(" at line ").map_or(rendered.as_str(), |(cause, _)| cause);
    match error.location() {
        // Secret values cannot be told from other text in a file that does not parse.
        Some(at) if source.text.contains("Secret") => {
            Problem::new(format!("{}:{}:{}: invalid YAML: {cause}", shown(&source.path), at.line(), at.column()))
        }
        Some(at) => {
            let line: usize = source.text.split_inclusive('\n').take(at.line() as usize - 1).map(str::len).sum();
            let column: usize = source.text[line..].chars().take(at.column() as usize - 1).map(char::len_utf8).sum();
            let span = source.span(line + column..line + column + (at.span().len() as usize).max(1));
            let in_flow = source.text[line..].lines().next().is_some_and(|text| text.contains("${{"));
            let hint = in_flow.then(|| "quote a value that holds `${{ … }}` inside `{…}` or `[…]`, or `: `".to_owned());
            span.problem(format!("invalid YAML: {cause}")).maybe_hint(hint)
        }
        None => Problem::new(format!("{}: invalid YAML: {cause}", shown(&source.path))),
    }
}

/// To kubectl, `yes`, `Yes` and `YES` are true, and `yEs` is a word.
fn is_in_mixed_case(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
        && word.chars().skip(1).any(char::is_uppercase)
        && word.chars().any(char::is_lowercase)
}

fn span_of(source: &Arc<Source>, at: Location) -> Span {
    let start = at.span().byte_offset().unwrap_or(0) as usize;
    source.span(start..start + at.span().byte_len().unwrap_or(0) as usize)
}

fn place(raw: Spanned<Raw>, source: &Arc<Source>, dialect: Dialect) -> Node {
    let start = span_of(source, raw.referenced);
    match raw.value {
        Raw::Scalar(Value::Bool(_)) if is_in_mixed_case(start.text()) => {
            Node { kind: Kind::Scalar(start.text().into()), span: start }
        }
        Raw::Scalar(value) => Node { span: start, kind: Kind::Scalar(value) },
        Raw::List(items) => {
            let items: Vec<Node> = items.into_iter().map(|item| place(item, source, dialect)).collect();
            Node { span: items.iter().fold(start, |span, item| span.through(&item.span)), kind: Kind::List(items) }
        }
        Raw::Map(pairs) => {
            let entry = |(key, value): (Spanned<Raw>, Spanned<Raw>)| Entry {
                key_span: span_of(source, key.referenced),
                key: match key.value {
                    Raw::Scalar(Value::String(word)) => word,
                    Raw::Scalar(typed) if dialect == Dialect::Kubectl => typed.to_string(),
                    _ => span_of(source, key.defined).text().to_owned(),
                },
                value: place(value, source, dialect),
            };
            let entries: Vec<Entry> = pairs.into_iter().map(entry).collect();
            let span = entries.iter().fold(start, |span, entry| span.through(&entry.span()));
            Node { span, kind: Kind::Map(entries) }
        }
    }
}

enum Raw {
    Scalar(Value),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<Raw>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Raw, E> {
            Ok(Raw::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a value that JSON can hold")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    fn visit_f64<E>(self, value: f64) -> Result<Raw, E> {
        // kubectl sends `1.0` and `1e3` as integers.
        let whole = value.fract() == 0.0 && value.abs() < i64::MAX as f64;
        Ok(Raw::Scalar(if whole { (value as i64).into() } else { value.into() }))
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}
