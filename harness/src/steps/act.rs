//! One step about to be done: its options worked out, and where to do it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::grammar::{self, Pace};
use super::{Patience, Stage};
use crate::api::{Identity, Request, Response};
use crate::expr::Scope;
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::scenario::{Arg, Step};
use crate::session::Session;

pub struct Act<'a> {
    pub step: &'a Step,
    pub stage: &'a Stage,
    pub scope: Scope,
    /// The part of `scope` that comes from `each` and `with`, for nested steps.
    pub locals: Scope,
    pub timeout: Duration,
    pub deadline: Instant,
    /// When `expect` and `retry` stop waiting: the deadline, or sooner in an exercise's check.
    pub waits_until: Instant,
    values: BTreeMap<&'static str, Value>,
    session: Option<Arc<Session>>,
}

impl<'a> Act<'a> {
    pub fn new(step: &'a Step, stage: &'a Stage, scope: Scope, locals: Scope) -> Result<Self> {
        let mut values = BTreeMap::new();
        for given in step.given.iter().filter(|given| given.key.name != "each") {
            let (Arg::Data(template), name) = (&given.arg, given.key.name) else { continue };
            let value = template.render(&scope).map_err(|error| Failure::from(error).at(name))?;
            given.key.shape.check(&value).map_err(|cause| Failure::invalid(format!("`{name}`: {cause}")).at(name))?;
            values.insert(name, value);
        }
        let usual = if let Pace::Own(own) = step.verb.pace { own } else { stage.timeout };
        let timeout = values.get("timeout").and_then(grammar::duration).unwrap_or(usual);
        let session = match step.verb.needs {
            grammar::Needs::Nothing => None,
            _ => Some(stage.session(&values.get("cluster").map_or(super::stage::MAIN.into(), Json::plain))?),
        };
        let now = Instant::now();
        let mut act = Self { step, stage, scope, locals, timeout, deadline: now, waits_until: now, values, session };
        act.restart_clock();
        Ok(act)
    }

    pub fn restart_clock(&mut self) {
        let wait = match self.stage.patience {
            Some(Patience::AtMost(longest)) => self.timeout.min(longest),
            Some(Patience::Usual(usual)) if !self.is_set("timeout") => usual,
            _ => self.timeout,
        };
        (self.deadline, self.waits_until) = (Instant::now() + self.timeout.max(wait), Instant::now() + wait);
    }

    pub fn session(&self) -> &Arc<Session> {
        self.session.as_ref().expect("a verb that uses a cluster says so in `needs`")
    }

    pub fn session_if_any(&self) -> Option<&Arc<Session>> {
        self.session.as_ref()
    }

    /// Null if it is not given.
    pub fn value(&self, key: &str) -> &Value {
        self.values.get(key).unwrap_or(&Value::Null)
    }

    /// The verb's own value.
    pub fn subject(&self) -> &Value {
        self.value(self.step.verb.name())
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.values.get(key).map(Json::plain)
    }

    pub fn texts(&self, key: &str) -> Vec<String> {
        self.value(key).one_or_many().iter().map(Json::plain).collect()
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.values.get(key).is_some_and(|value| *value != false)
    }

    pub fn count(&self, key: &str) -> Option<usize> {
        self.value(key).as_u64().map(|count| count as usize)
    }

    pub fn duration(&self, key: &str) -> Option<Duration> {
        grammar::duration(self.value(key))
    }

    pub fn namespace(&self) -> String {
        self.text("namespace").unwrap_or_else(|| self.session().namespace.clone())
    }

    /// The name in `as: serviceaccount/NAME`.
    fn account(&self) -> Option<String> {
        let (resource, name) = self.value("as").text().split_once('/')?;
        ["serviceaccount", "sa"].contains(&resource).then(|| name.to_owned())
    }

    pub fn identity(&self) -> Identity {
        let account = self.account().map(|name| format!("system:serviceaccount:{}:{name}", self.session().namespace));
        let user = account.or_else(|| self.text("as"));
        Identity { user, groups: self.texts("as-group") }
    }

    /// Sends one of the step's own requests, as the user that it names.
    pub async fn send(&self, request: Request) -> Result<Response> {
        let request = request.maybe_query("dryRun", self.is_set("dry-run").then_some("All"));
        self.session().send(request.impersonating(&self.identity())).await
    }

    /// Sends a create, update or patch.
    pub async fn write(&self, request: Request, usual_manager: &str) -> Result<Response> {
        let validation = if *self.value("validate") == false { "Warn" } else { "Strict" };
        let manager = self.text("field-manager").unwrap_or_else(|| usual_manager.to_owned());
        self.send(request.query("fieldManager", &manager).query("fieldValidation", validation)).await
    }

    /// Whether to go on to the next object after this answer.
    pub fn goes_on_after(&self, response: &Response) -> bool {
        response.is_success() != self.is_set("fails")
    }

    /// Points something out, with no effect on the verdict.
    pub fn warn(&self, text: &str) {
        let span = &self.step.span;
        let line = format!("{}:{}: {text}", crate::source::shown(&span.source.path), span.line());
        self.stage.warnings.lock().unwrap().insert(self.stage.log.secrets.hide(&line));
    }

    pub fn label(&self) -> String {
        self.text("title").unwrap_or_else(|| self.step.label())
    }
}
