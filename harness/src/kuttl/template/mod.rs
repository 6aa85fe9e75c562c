//! `.gotmpl.yaml` files: the common part of Go's text/template and of sprig. Anything else is refused by name.

mod functions;
mod parse;

use std::sync::Arc;

use serde_json::{Value, json};

use super::Warnings;
use crate::json::Json;
use crate::source::{Problem, Source};
use functions::{is_true, printed};
use parse::{Action, Part, Pipeline, Term};

pub fn expand(source: &Arc<Source>, namespace: &str, vars: &Value, warnings: &mut Warnings) -> Result<String, Problem> {
    let root = json!({"Namespace": namespace, "Vars": vars});
    let mut expansion = Expansion { text: String::new(), variables: vec![("$".into(), root.clone())], warnings };
    expansion.write(&parse::parse(source)?, &root)?;
    Ok(expansion.text)
}

struct Expansion<'a> {
    text: String,
    /// Inner ones last.
    variables: Vec<(String, Value)>,
    warnings: &'a mut Warnings,
}

impl Expansion<'_> {
    fn write(&mut self, parts: &[Part], dot: &Value) -> Result<(), Problem> {
        for part in parts {
            match part {
                Part::Text(text) => self.text += text,
                Part::Action(action) if action.names.is_empty() => {
                    let value = self.value(action, dot)?;
                    let warning = || action.span.problem("this has no value").hint("give it one with --set NAME=VALUE");
                    self.warnings.extend(value.is_null().then(warning));
                    self.text += &printed(&value);
                }
                Part::Action(action) => self.bind(action, &[self.value(action, dot)?])?,
                Part::Block { word, head, body, otherwise } => {
                    let outer = self.variables.len();
                    self.block(word, head, [body, otherwise], dot)?;
                    self.variables.truncate(outer);
                }
            }
        }
        Ok(())
    }

    fn block(
        &mut self,
        word: &str,
        head: &Action,
        [body, otherwise]: [&[Part]; 2],
        dot: &Value,
    ) -> Result<(), Problem> {
        let value = self.value(head, dot)?;
        if word != "range" {
            self.bind(head, std::slice::from_ref(&value))?;
        }
        let items: Vec<[Value; 2]> = match (word, &value) {
            _ if !is_true(&value) => return self.write(otherwise, dot),
            ("if", _) => return self.write(body, dot),
            ("with", _) => return self.write(body, &value),
            (_, Value::Array(items)) => items.iter().enumerate().map(|(at, item)| [at.into(), item.clone()]).collect(),
            (_, Value::Object(map)) => {
                let sorted: std::collections::BTreeMap<_, _> = map.iter().collect();
                sorted.into_iter().map(|(key, item)| [key.as_str().into(), item.clone()]).collect()
            }
            _ => return Err(head.span.problem(format!("`range` takes a list or a map, not {}", value.brief()))),
        };
        items.iter().try_for_each(|pair| self.bind(head, pair).and_then(|()| self.write(body, &pair[1])))
    }

    /// The last name takes the last value.
    fn bind(&mut self, action: &Action, values: &[Value]) -> Result<(), Problem> {
        for (name, value) in action.names.iter().rev().zip(values.iter().rev().cloned()) {
            match self.variables.iter_mut().rfind(|(known, _)| known == name) {
                _ if action.declares => self.variables.push((name.clone(), value)),
                Some(variable) => variable.1 = value,
                None => return Err(action.span.problem(format!("undefined variable `{name}`"))),
            }
        }
        Ok(())
    }

    fn value(&self, action: &Action, dot: &Value) -> Result<Value, Problem> {
        self.pipeline(&action.pipeline, dot).map_err(|cause| action.span.problem(cause))
    }

    fn pipeline(&self, pipeline: &Pipeline, dot: &Value) -> Result<Value, String> {
        let mut last = None;
        for command in pipeline {
            last = Some(match (&command[..], last) {
                ([Term::Function(name), terms @ ..], last) => {
                    let arguments = terms.iter().map(|term| self.term(term, dot)).chain(last.map(Ok));
                    functions::call(name, &arguments.collect::<Result<Vec<_>, _>>()?)?
                }
                ([only], None) => self.term(only, dot)?,
                _ => return Err("only a function takes arguments".into()),
            });
        }
        Ok(last.unwrap_or_default())
    }

    fn term(&self, term: &Term, dot: &Value) -> Result<Value, String> {
        match term {
            Term::Literal(value) => Ok(value.clone()),
            Term::Function(name) => functions::call(name, &[]),
            Term::Group(pipeline) => self.pipeline(pipeline, dot),
            Term::Path(path) => {
                let variable = self.variables.iter().rfind(|(name, _)| *name == path[0]).map(|(_, value)| value);
                let start = if path[0].is_empty() { Some(dot) } else { variable };
                let start = start.ok_or_else(|| format!("undefined variable `{}`", path[0]))?;
                match path.get(1).filter(|field| *start == self.variables[0].1 && start.get(field).is_none()) {
                    Some(field) => Err(format!("a template has `.Namespace` and `.Vars`, and no `.{field}`")),
                    None => Ok(path[1..].iter().fold(start, |value, field| &value[field]).clone()),
                }
            }
        }
    }
}
