//! A YAML map read against a table of keys: none unknown, none missing, each of the right shape.

use serde_json::Value;

use crate::json::Json;
use crate::source::{Entry, Kind, Node, Problem, did_you_mean};
use crate::steps::grammar::{Key, Shape};

pub struct Fields<'a>(pub Vec<(&'static Key, &'a Entry)>);

impl<'a> Fields<'a> {
    /// `what` names the map in messages: "a scenario", "`apply`".
    pub fn read(node: &'a Node, keys: &[&'static Key], what: &str) -> Result<Self, Problem> {
        let entries = node.entries().ok_or_else(|| node.span.problem(format!("{what} is a map of keys to values")))?;
        let known = |entry: &'a Entry| match keys.iter().find(|key| key.name == entry.key) {
            Some(key) => Ok((*key, entry)),
            None => {
                let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
                let hint = did_you_mean(&entry.key, &names).unwrap_or_else(|| format!("it takes {}", names.join(", ")));
                Err(entry.key_span.problem(format!("{what} has no key `{}`", entry.key)).hint(hint))
            }
        };
        let fields = Self(entries.iter().map(known).collect::<Result<_, _>>()?);
        match keys.iter().find(|key| key.required && fields.node(key.name).is_none()) {
            Some(missing) => Err(node.span.problem(format!("{what} needs `{}`", missing.name))),
            None => Ok(fields),
        }
    }

    /// As [`Fields::read`], for maps whose values hold no expressions.
    pub fn read_fixed(node: &'a Node, keys: &'static [Key], what: &str) -> Result<Self, Problem> {
        let fields = Self::read(node, &keys.iter().collect::<Vec<_>>(), what)?;
        fields.0.iter().try_for_each(|(key, entry)| check(key, entry, &as_written(key, &entry.value).to_json()))?;
        Ok(fields)
    }

    pub fn node(&self, name: &str) -> Option<&'a Node> {
        self.0.iter().find(|(key, _)| key.name == name).map(|(_, entry)| &entry.value)
    }

    /// Null if it is not given.
    pub fn value(&self, name: &str) -> Value {
        self.0
            .iter()
            .find(|(key, _)| key.name == name)
            .map(|(key, entry)| as_written(key, &entry.value).to_json())
            .unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.node(name).map(|_| self.value(name).plain())
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        self.value(name).one_or_many().iter().map(Json::plain).collect()
    }
}

pub fn check(key: &Key, entry: &Entry, value: &Value) -> Result<(), Problem> {
    let checked = if value.is_null() { Err("it has no value".to_owned()) } else { key.shape.check(value) };
    checked.map_err(|cause| entry.span().problem(format!("`{}`: {cause}", key.name)))
}

/// Where text is wanted, `1.30` and `no` are those characters, and not 1.3 and false.
pub fn as_written(key: &Key, node: &Node) -> Node {
    fn literal(node: &Node) -> Node {
        let kind = match &node.kind {
            Kind::Scalar(Value::Number(_) | Value::Bool(_)) if !node.span.text().starts_with(['*', '&']) => {
                Kind::Scalar(node.span.text().into())
            }
            Kind::List(items) => Kind::List(items.iter().map(literal).collect()),
            other => other.clone(),
        };
        Node { span: node.span.clone(), kind }
    }
    let wants_text = matches!(key.shape, Shape::Text | Shape::Texts | Shape::Words | Shape::Script | Shape::Cel(_));
    if wants_text { literal(node) } else { node.clone() }
}
