//! Builds native steps that point at the kuttl file which they come from.

use std::time::Duration;

use serde_json::{Value, json};

use super::NAMESPACE;
use crate::expr::{Expr, Names, Template};
use crate::json::Json;
use crate::scenario::{Arg, Given, Manifest, Step};
use crate::source::{Node, Problem, Span};
use crate::steps::VERBS;

const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);

pub struct Draft(pub Step);

impl Draft {
    pub fn new(verb: &str, span: &Span, subject: Arg) -> Self {
        let verb = *VERBS.iter().find(|known| known.name() == verb).expect("the loader names only our verbs");
        Self(Step { verb, span: span.clone(), given: Vec::new() }).arg(verb.name(), subject)
    }

    pub fn of_text(verb: &str, span: &Span, text: &str) -> Self {
        let mut draft = Self::new(verb, span, Arg::Data(template(&text.into(), span)));
        draft.0.given[0].text = Some(text.to_owned());
        draft
    }

    pub fn of_value(verb: &str, span: &Span, object: &Value) -> Self {
        let manifest = Manifest::Objects { label: object.label(), objects: vec![template(object, span)] };
        Self::new(verb, span, Arg::Manifests(vec![manifest]))
    }

    /// kuttl lets the server drop the fields that it does not know.
    pub fn of_object(verb: &str, node: &Node) -> Result<Self, Problem> {
        let (object, mut is_in_key) = (node.to_json(), false);
        crate::json::walk(&object, &mut |inner| is_in_key |= inner.fields().any(|(key, _)| key.contains(NAMESPACE)));
        if is_in_key {
            return Err(node.span.problem("`.Namespace` in a key is not supported"));
        }
        Ok(Self::of_value(verb, &node.span, &object).with("validate", false))
    }

    pub fn arg(mut self, name: &str, arg: Arg) -> Self {
        let key = self.0.verb.keys().find(|key| key.name == name).expect("the loader names only the verb's options");
        self.0.given.push(Given { key, span: self.0.span.clone(), text: None, arg });
        self
    }

    /// Null leaves the option out.
    pub fn with(self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let arg = Arg::Data(template(&value, &self.0.span));
        if value.is_null() { self } else { self.arg(name, arg) }
    }

    /// `None` is as good as no limit.
    pub fn timeout(self, limit: Option<Duration>) -> Self {
        self.with("timeout", json!(format!("{}ms", limit.unwrap_or(WEEK).min(WEEK).as_millis())))
    }

    pub fn save(self, name: &str, cel: &str) -> Self {
        let expr = own_cel(cel, &["object", "objects"], &self.0.span);
        self.arg("save", Arg::Saves(vec![(name.to_owned(), expr)]))
    }
}

pub fn own_cel(text: &str, names: &[&str], span: &Span) -> Expr {
    let names: Names = names.iter().map(|name| name.to_string()).collect();
    Expr::compile(text, &names, span).expect("the loader's own CEL is valid")
}

pub fn seconds(value: &Value) -> Option<Duration> {
    value.as_u64().map(Duration::from_secs)
}

/// `value` to the letter, `${{` included, except for the test's namespace.
fn template(value: &Value, span: &Span) -> Template {
    match value {
        _ if !value.to_string().contains(NAMESPACE) => Template::Fixed(value.clone()),
        Value::Array(items) => Template::List(items.iter().map(|item| template(item, span)).collect()),
        Value::Object(map) => Template::Map(map.iter().map(|(key, it)| (key.clone(), template(it, span))).collect()),
        _ => {
            let hole = Template::Whole(own_cel("namespace", &["namespace"], span));
            let parts = value.text().split(NAMESPACE).flat_map(|part| [hole.clone(), Template::Fixed(part.into())]);
            Template::Text(parts.skip(1).collect())
        }
    }
}
