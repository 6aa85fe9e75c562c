//! What passed between one scenario and the server: the requests, for reports, and the secrets, to hide.

use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Request, Response, Route};
use crate::json::Json;
use crate::secrets::Secrets;

const MAX_KEPT_BODY: usize = 16 << 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Exchange {
    pub method: String,
    pub path: String,
    /// `None` when no answer came.
    pub code: Option<u16>,
    pub seconds: f64,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub request: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub response: Value,
}

#[derive(Default)]
pub struct Log {
    pub secrets: Secrets,
    /// `None` when nobody will read them.
    exchanges: Option<Mutex<Vec<Exchange>>>,
}

impl Log {
    pub fn new(keep_exchanges: bool) -> Self {
        Self { secrets: Secrets::default(), exchanges: keep_exchanges.then(Mutex::default) }
    }

    /// The exchanges since the last call, with secrets still in them.
    pub fn take(&self) -> Vec<Exchange> {
        self.exchanges.as_ref().map(|kept| std::mem::take(&mut *kept.lock().unwrap())).unwrap_or_default()
    }

    pub fn learn(&self, request: &Request) {
        if let Some(credentials) = request.header_value("authorization") {
            self.secrets.learn(credentials.rsplit(' ').next().unwrap_or_default());
        }
        match Route::parse(&request.path).as_ref().map(|route| route.resource.as_str()) {
            Some("secrets") => self.secrets.learn_secret(&request.body_json()),
            Some("tokenreviews") => self.secrets.learn_within(&request.body_json()),
            _ => {}
        }
    }

    pub fn learn_answer(&self, path: &str, body: &Value) {
        if path.contains("/secrets") || path.contains("/token") {
            self.secrets.learn_within(body);
        }
    }

    pub fn record(&self, request: &Request, response: Option<&Response>, took: Duration) {
        response.inspect(|response| self.learn_answer(&request.path, &response.body));
        let Some(kept) = &self.exchanges else { return };
        let body = |size: usize, value: Value| match size > MAX_KEPT_BODY {
            true => format!("({} of {size} bytes)", value["kind"].as_str().unwrap_or("a body")).into(),
            false if value.text().is_empty() && value.is_string() => Value::Null,
            false => crate::json::without_managed_fields(value),
        };
        // Only text can be hidden, and a password that is all digits may have been sent as a number.
        let may_hold_number = request.path.contains("/secrets") && !response.is_some_and(Response::is_success);
        let sent = if may_hold_number { crate::json::quoted(&request.body_json()) } else { request.body_json() };
        kept.lock().unwrap().push(Exchange {
            method: request.method.to_string(),
            path: request.path.clone(),
            code: response.map(|response| response.code),
            seconds: took.as_secs_f64(),
            request: body(request.body.len(), sent),
            response: response.map(|response| body(response.bytes.len(), response.body.clone())).unwrap_or_default(),
        });
    }
}
