//! A step as it was written.

use serde_json::Value;

use super::Manifest;
use crate::expr::{Expr, Template};
use crate::source::{Problem, Span};
use crate::steps::grammar::{Key, Needs, Verb};

pub struct Step {
    pub verb: &'static Verb,
    pub span: Span,
    /// The verb's own value first, then the options.
    pub given: Vec<Given>,
}

pub struct Given {
    pub key: &'static Key,
    /// Of the key and its value.
    pub span: Span,
    /// The value, if it was written as one string.
    pub text: Option<String>,
    pub arg: Arg,
}

pub enum Arg {
    Data(Template),
    Expressions(Vec<Expr>),
    Saves(Vec<(String, Expr)>),
    Manifests(Vec<Manifest>),
    Sightings(Vec<Sighting>),
    Steps(Vec<Step>),
}

/// An item of `sees`.
pub struct Sighting {
    pub kind: Option<String>,
    pub pattern: Option<Template>,
    pub that: Vec<Expr>,
}

impl Step {
    pub fn find(&self, key: &str) -> Option<&Given> {
        self.given.iter().find(|given| given.key.name == key)
    }

    pub fn template(&self, key: &str) -> Option<&Template> {
        if let Arg::Data(template) = &self.find(key)?.arg { Some(template) } else { None }
    }

    /// The option's value, if it is given and holds no expression.
    pub fn fixed(&self, key: &str) -> Option<&Value> {
        self.template(key)?.fixed()
    }

    pub fn expressions(&self, key: &str) -> &[Expr] {
        if let Some(Arg::Expressions(all)) = self.find(key).map(|given| &given.arg) { all } else { &[] }
    }

    pub fn steps(&self, key: &str) -> &[Step] {
        if let Some(Arg::Steps(steps)) = self.find(key).map(|given| &given.arg) { steps } else { &[] }
    }

    pub fn subject_as_written(&self) -> Option<&str> {
        self.given[0].text.as_deref()
    }

    pub fn and_nested(&self) -> Vec<&Step> {
        let nested = self.given.iter().flat_map(|given| self.steps(given.key.name)).flat_map(Step::and_nested);
        std::iter::once(self).chain(nested).collect()
    }

    /// The verb, if it gives the scenario another cluster.
    pub fn adds_cluster(&self) -> Option<&'static str> {
        Some(self.verb.name()).filter(|verb| ["create-cluster", "join-cluster"].contains(verb))
    }

    pub fn is_on_main(&self) -> bool {
        self.verb.needs != Needs::Nothing
            && self.find("cluster").is_none_or(|_| self.fixed("cluster").is_none_or(|name| name == "main"))
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.given.iter().any(|given| match &given.arg {
            Arg::Data(template) => template.uses(variable),
            Arg::Expressions(all) => all.iter().any(|expr| expr.uses(variable)),
            Arg::Saves(all) => all.iter().any(|(_, expr)| expr.uses(variable)),
            Arg::Manifests(all) => all.iter().any(|manifest| manifest.uses(variable)),
            Arg::Sightings(all) => all.iter().any(|it| {
                it.pattern.iter().any(|pattern| pattern.uses(variable))
                    || it.that.iter().any(|expr| expr.uses(variable))
            }),
            Arg::Steps(_) => false,
        })
    }

    pub fn saves(&self, variable: &str) -> bool {
        matches!(self.find("save"), Some(Given { arg: Arg::Saves(all), .. }) if all.iter().any(|(name, _)| name == variable))
    }

    /// `apply: web.yaml`.
    pub fn label(&self) -> String {
        let subject = match (self.subject_as_written(), &self.given[0].arg) {
            (Some(text), _) => text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default().trim().to_owned(),
            (None, Arg::Manifests(manifests)) => manifests.iter().map(Manifest::label).collect::<Vec<_>>().join(", "),
            (None, _) => self.given[0]
                .span
                .text()
                .split_once(':')
                .map_or("", |(_, value)| value)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        };
        format!("{}: {subject}", self.verb.name())
    }

    /// Fails if `key` is given together with any of `others`.
    pub fn exclude(&self, key: &str, others: &[&str]) -> Result<(), Problem> {
        match others.iter().find_map(|other| self.find(other)).filter(|_| self.find(key).is_some()) {
            Some(other) => Err(other.span.problem(format!("`{}` does not go with `{key}`", other.key.name))),
            None => Ok(()),
        }
    }

    pub fn require_one_of(&self, keys: &[&str]) -> Result<(), Problem> {
        let Some(at) = keys.iter().position(|key| self.find(key).is_some()) else {
            return Err(self.given[0].span.problem(format!("`{}` needs one of {}", self.verb.name(), keys.join(", "))));
        };
        self.exclude(keys[at], &keys[at + 1..])
    }
}
