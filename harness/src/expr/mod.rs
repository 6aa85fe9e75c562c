//! CEL expressions and `${{ }}` templates. Pure.

mod comparisons;
mod functions;
mod references;
mod template;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cel::{ExecutionError, Program};
use serde_json::Value;

pub use references::within_object;
pub use template::Template;

use crate::failure::Failure;
use crate::json::Json;
use crate::judge::path::Path;
use crate::source::{Problem, Span, did_you_mean};

/// The parser's own limit on depth comes too late to save the stack from more.
const MAX_KIB: usize = 16;
const MAX_BRACKETS: usize = 24;

/// The names that an expression may use, known when its file is loaded.
pub type Names = BTreeSet<String>;

#[derive(Clone, Default)]
pub struct Scope(BTreeMap<String, Arc<Value>>);

impl Scope {
    pub fn set(&mut self, name: &str, value: impl Into<Arc<Value>>) {
        self.0.insert(name.to_owned(), value.into());
    }

    pub fn with(&self, name: &str, value: impl Into<Arc<Value>>) -> Self {
        let mut scope = self.clone();
        scope.set(name, value);
        scope
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).map(|value| &**value)
    }

    /// The values at `path`, which starts with a name.
    pub fn find(&self, path: &Path) -> Vec<&Value> {
        path.split_root().and_then(|(name, rest)| Some(rest.find(self.get(name)?))).unwrap_or_default()
    }

    pub fn names(&self) -> Names {
        self.0.keys().cloned().collect()
    }

    pub fn extend(&mut self, other: Scope) {
        self.0.extend(other.0);
    }
}

#[derive(Clone)]
pub struct Expr {
    pub text: Arc<str>,
    program: Arc<Program>,
    references: Arc<references::References>,
}

#[derive(Debug)]
pub struct EvalError {
    pub message: String,
    /// It met a field or an item that is not there, which may yet come.
    pub not_there: bool,
}

impl From<EvalError> for Failure {
    fn from(error: EvalError) -> Self {
        if error.not_there { Failure::mismatch(error.message) } else { Failure::invalid(error.message) }
    }
}

impl Expr {
    pub fn compile(text: &str, names: &Names, span: &Span) -> Result<Self, Problem> {
        if text.len() > MAX_KIB << 10 || references::bracket_depth(text) > MAX_BRACKETS {
            let limit = format!("{MAX_KIB} KiB or {MAX_BRACKETS} levels of brackets");
            return Err(span.problem(format!("this expression exceeds the limit of {limit}")));
        }
        let program = functions::ENV.compile(&references::escape_namespace(text)).map_err(|errors| {
            let cause = errors.errors.first().map_or("it cannot be parsed", |error| &error.msg);
            let cause = cause.split(" expecting ").next().unwrap_or(cause);
            let hint = text.contains("${{").then(|| "this option is CEL already: leave out `${{ }}`".to_owned());
            span.problem(format!("invalid CEL: {cause}")).maybe_hint(hint)
        })?;
        let references = references::References::of(program.expression());
        if let Some(name) = references.variables.iter().find(|name| !names.contains(*name)) {
            let in_scope = || format!("in scope here: {}", names.iter().cloned().collect::<Vec<_>>().join(", "));
            let hint = did_you_mean(name, names).unwrap_or_else(in_scope);
            return Err(span.problem(format!("undefined variable `{name}`")).hint(hint));
        }
        if let Some(name) = references.functions.iter().find(|name| !functions::exists(name)) {
            let hint = did_you_mean(name, functions::OURS);
            return Err(span.problem(format!("unknown function `{name}`")).maybe_hint(hint));
        }
        Ok(Self { text: text.trim().into(), program: Arc::new(program), references: Arc::new(references) })
    }

    pub fn uses(&self, name: &str) -> bool {
        self.references.variables.contains(name)
    }

    /// The fields that it reads of `object` and of the items of `objects`.
    pub fn object_fields(&self) -> Vec<Path> {
        self.paths().iter().filter_map(within_object).collect()
    }

    /// All that it reads. Each starts with a variable's name.
    pub fn paths(&self) -> &[Path] {
        &self.references.paths
    }

    /// The path that its value is at, if it does no more than read or filter one.
    pub fn stands_for(&self) -> Option<&Path> {
        self.references.whole.as_ref()
    }

    pub fn eval(&self, scope: &Scope) -> Result<Value, EvalError> {
        let mut context = functions::ROOT.new_inner_scope();
        for name in &self.references.variables {
            let Some(value) = scope.get(name) else {
                let message = format!("`{name}` has no value: the step that saves it did not run");
                return Err(EvalError { message, not_there: false });
            };
            context.add_variable_from_value(references::in_cel(name), functions::to_cel(value));
        }
        let fail = |cause: String, not_there| EvalError { message: format!("`{}`: {cause}", self.text), not_there };
        if !self.references.functions.contains("type")
            && let Some(cause) = comparisons::misquoted(&self.references.comparisons, scope)
        {
            return Err(fail(cause, false));
        }
        match self.program.execute(&context) {
            Ok(value) => value.json().map_err(|error| fail(error.to_string(), false)),
            Err(ExecutionError::NoSuchKey(key)) => Err(fail(format!("there is no `{key}`"), true)),
            Err(ExecutionError::IndexOutOfBounds(_)) => Err(fail("the list is too short".into(), true)),
            // The API writes some empty lists and unset times as null.
            Err(error) => Err(fail(error.to_string(), error.to_string().to_lowercase().contains("null"))),
        }
    }

    pub fn is_true(&self, scope: &Scope) -> Result<bool, EvalError> {
        let value = self.eval(scope)?;
        let message = || format!("`{}` must be true or false, but is {}", self.text, value.brief());
        value.as_bool().ok_or_else(|| EvalError { message: message(), not_there: false })
    }

    /// `object.spec.replicas is 2` for each value that it reads, to explain why it is false.
    pub fn explain(&self, scope: &Scope) -> Vec<String> {
        let value_of = |path: &Path| Some(format!("{path} is {}", scope.find(path).first()?.brief()));
        let mut lines: Vec<String> =
            self.references.paths.iter().filter(|p| p.is_single()).filter_map(value_of).collect();
        lines.dedup();
        lines
    }
}

#[cfg(test)]
mod tests;
