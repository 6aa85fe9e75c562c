//! The checks on a set of objects: `count`, `absent`, `ready`, `condition`, `match` and `that`.

use serde_json::Value;

use super::matching::Pattern;
use super::path::Path;
use super::ready;
use crate::expr::{Expr, Scope};
use crate::failure::{Detail, Failure, Result};
use crate::json::Json;
use crate::text::counted;

#[derive(Default)]
pub struct Checks<'a> {
    /// `None` asks for at least one object, if anything is asked of each.
    pub count: Option<usize>,
    pub ready: Option<bool>,
    /// Condition types, each with the status that it must have.
    pub conditions: Vec<(String, String)>,
    pub pattern: Option<Pattern>,
    pub that: &'a [Expr],
    /// Whether a status from before the latest spec satisfies nothing.
    pub fresh_status: bool,
}

/// What is not as expected: blocks of lines, and the first option that is unmet.
pub struct Shortfall {
    pub key: &'static str,
    pub details: Vec<Detail>,
}

impl Shortfall {
    pub fn new(key: &'static str, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key, details: vec![Detail { title: title.into(), text: text.into() }] }
    }

    pub fn into_failure(self, message: impl Into<String>) -> Failure {
        Failure { details: self.details, ..Failure::mismatch(message).at(self.key) }
    }
}

type Lines = Vec<(&'static str, String)>;

impl Checks<'_> {
    /// The fields that the checks read of each object, with the option that names each.
    pub fn fields(&self) -> Vec<(&'static str, Path)> {
        let matched = self.pattern.iter().flat_map(Pattern::fields).map(|path| ("match", path));
        matched.chain(self.that.iter().flat_map(Expr::object_fields).map(|path| ("that", path))).collect()
    }

    pub fn judge(&self, objects: &[Value], scope: &Scope) -> Result<Option<Shortfall>> {
        let (of_each, of_all): (Vec<&Expr>, Vec<&Expr>) = self.that.iter().partition(|expr| expr.uses("object"));
        let mut scope = scope.clone();
        if self.that.iter().any(|expr| expr.uses("objects")) {
            scope.set("objects", Value::from(objects));
        }
        let mut overall = self.judge_count(objects, self.fresh_status || self.pattern.is_some() || !of_each.is_empty());
        overall.extend(judge_expressions(&of_all, &scope)?);

        let mut failing = Vec::new();
        for object in objects {
            let mut lines = self.judge_object(object)?;
            if !of_each.is_empty() {
                lines.extend(judge_expressions(&of_each, &scope.with("object", object.clone()))?);
            }
            failing.extend((!lines.is_empty()).then_some((object, lines)));
        }
        let nearest = failing.iter().min_by_key(|(_, lines)| lines.len()).map(|(object, lines)| match failing.len() {
            1 => (object.label(), lines),
            count => (format!("{} (the nearest of {count} that fall short)", object.label()), lines),
        });
        let blocks: Vec<(String, &Lines)> =
            (!overall.is_empty()).then(|| ("checks".to_owned(), &overall)).into_iter().chain(nearest).collect();
        let detail = |(title, lines): &(String, &Lines)| Detail {
            title: title.clone(),
            text: lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n"),
        };
        Ok(blocks.first().map(|(_, lines)| Shortfall { key: lines[0].0, details: blocks.iter().map(detail).collect() }))
    }

    fn judge_count(&self, objects: &[Value], needs_one: bool) -> Lines {
        match self.count {
            Some(wanted) if wanted != objects.len() => {
                let describe = |object: &Value| {
                    let finalizers = &object["metadata"]["finalizers"];
                    match object.is_terminating() {
                        true if finalizers.is_array() => {
                            format!("\n  {} (terminating, held by {finalizers})", object.label())
                        }
                        true => format!("\n  {} (terminating)", object.label()),
                        false => format!("\n  {}", object.label()),
                    }
                };
                let listed: String = objects.iter().take(10).map(describe).collect();
                vec![("count", format!("expected {}, found {}{listed}", counted(wanted, "object"), objects.len()))]
            }
            None if objects.is_empty() && needs_one => vec![("", "no object was found".into())],
            _ => Vec::new(),
        }
    }

    fn judge_object(&self, object: &Value) -> Result<Lines> {
        let mut lines = Lines::new();
        if self.ready.is_some() && ready::has_no_readiness(object) {
            let message = format!("{} has no readiness", object.label());
            return Err(Failure::invalid(message).at("ready").hint("leave `ready` out to wait until it exists"));
        }
        let stale = ready::stale(object).filter(|_| self.fresh_status && self.count != Some(0));
        match (stale, self.ready.map(|wanted| (wanted, ready::not_ready(object)))) {
            (Some(reason), _) => lines.push(("", reason)),
            (_, Some((true, Some(reason)))) => lines.push(("ready", format!("not ready: {reason}"))),
            (_, Some((false, None))) => lines.push(("ready", "it is ready".into())),
            _ => {}
        }
        let unmet = self.conditions.iter().filter_map(|(kind, wanted)| ready::condition_differs(object, kind, wanted));
        lines.extend(unmet.map(|line| ("condition", line)));
        lines.extend(self.pattern.iter().flat_map(|pattern| pattern.mismatches(object)).map(|line| ("match", line)));
        Ok(lines)
    }
}

fn judge_expressions(expressions: &[&Expr], scope: &Scope) -> Result<Lines> {
    let mut lines = Lines::new();
    for expr in expressions {
        match expr.is_true(scope) {
            Ok(true) => {}
            Ok(false) => {
                let values: String = expr.explain(scope).iter().map(|line| format!("\n  {line}")).collect();
                lines.push(("that", format!("`{}` is false{values}", expr.text)));
            }
            Err(error) if error.not_there => lines.push(("that", error.message)),
            Err(error) => return Err(Failure::from(error).at("that")),
        }
    }
    Ok(lines)
}
