//! The answer to a request.

use std::sync::LazyLock;

use bytes::Bytes;
use http::{HeaderMap, Method, header};
use regex::Regex;
use serde_json::{Value, json};

use super::{Request, Route};
use crate::failure::{Cause, Failure, Result};
use crate::json::Json;

#[derive(Clone, Default)]
pub struct Response {
    pub code: u16,
    pub headers: HeaderMap,
    pub warnings: Vec<String>,
    /// The JSON that came, or any other body as a string.
    pub body: Value,
    pub bytes: Bytes,
}

impl Response {
    pub fn new(head: http::response::Parts, bytes: Bytes) -> Result<Self> {
        let is_json =
            head.headers.get(header::CONTENT_TYPE).is_some_and(|t| t.as_bytes().starts_with(b"application/json"));
        // A watch that has ended is several JSON documents.
        let documents = || serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<Vec<Value>, _>>();
        let body = match is_json.then(documents) {
            Some(Ok(mut documents)) if documents.len() == 1 => documents.remove(0),
            Some(Ok(documents)) => documents.into(),
            Some(Err(error)) => return Err(Failure::unchecked(format!("the server's answer is broken JSON: {error}"))),
            None => String::from_utf8_lossy(&bytes).into(),
        };
        let warnings = head.headers.get_all(header::WARNING).iter().flat_map(|w| warning_texts(w.as_bytes())).collect();
        Ok(Self { code: head.status.as_u16(), headers: head.headers, warnings, body, bytes })
    }

    /// What stands between us and the server may answer in its place: with a web page, or with half an answer.
    pub(super) fn require_origin(self, request: &Request) -> Result<Self> {
        let is_page = self.headers.get(header::CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"text/html"));
        let is_hollow = self.is_success() && self.bytes.is_empty() && request.method != Method::HEAD;
        let is_of_objects =
            || Route::parse(&request.path).is_some_and(|it| !["proxy", "log"].contains(&&*it.subresource));
        if (is_page || is_hollow && !request.is_watch()) && !self.is_no_answer() && is_of_objects() {
            let what = if is_page { "a web page" } else { "no body" };
            return Err(Failure::unchecked(format!("{} came with {what}, so not from the API server", self.status())));
        }
        Ok(self)
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.code)
    }

    /// A 429 that asks to come back, unlike the one with which a disruption budget refuses an eviction.
    pub fn is_overload(&self) -> bool {
        self.code == 429 && !self.message().contains("disruption budget")
    }

    /// Whether it tells of the server's own trouble, and nothing of the request.
    pub fn is_no_answer(&self) -> bool {
        let is_storage_down = || {
            let message = self.message();
            self.body["reason"] == "ServerTimeout"
                || message.contains("etcdserver: ") && !message.contains("too large")
                || message.starts_with("rpc error: code = Unavailable")
        };
        self.is_overload() || (502..=504).contains(&self.code) || self.code == 500 && is_storage_down()
    }

    /// Whether the authoriser refused, and not admission, which also answers 403.
    pub fn is_denial(&self) -> bool {
        let says = |words| self.message().contains(words);
        let lacks_a_right = says(" cannot ") && says("User \"") || says("RBAC permissions not currently held");
        self.code == 401 || self.code == 403 && lacks_a_right
    }

    /// Whether it is the run's own user who was refused, and not one that `request` chose to be.
    pub fn denies_us(&self, request: &Request) -> bool {
        let is_ours = !request.is_as_another() || !request.anonymous && self.message().contains("cannot impersonate");
        self.is_denial() && is_ours
    }

    pub fn message(&self) -> &str {
        self.body["message"].as_str().unwrap_or(self.body.text()).trim()
    }

    /// `409 Conflict`.
    pub fn status(&self) -> String {
        let standard = http::StatusCode::from_u16(self.code).ok().and_then(|status| status.canonical_reason());
        format!("{} {}", self.code, self.body["reason"].as_str().or(standard).unwrap_or_default())
    }

    /// This refusal, when nobody expected one.
    pub fn failure(&self) -> Failure {
        let cause = if self.is_denial() || self.is_no_answer() { Cause::Unchecked } else { Cause::Mismatch };
        Failure::new(cause, format!("the server answered {}: {}", self.status(), self.message()))
    }

    pub fn into_body(self) -> Result<Value> {
        if self.is_success() { Ok(self.body) } else { Err(self.failure()) }
    }

    /// As CEL's `response`.
    pub fn to_json(&self) -> Value {
        let joined = |name| {
            let values = self.headers.get_all(name).iter().map(|value| String::from_utf8_lossy(value.as_bytes()));
            values.collect::<Vec<_>>().join(", ")
        };
        let headers: Value = self.headers.keys().map(|name| (name.to_string(), joined(name))).collect();
        json!({"code": self.code, "headers": headers, "warnings": self.warnings, "body": self.body})
    }
}

/// The text of `299 - "text"`. A proxy may have joined several with commas.
fn warning_texts(header: &[u8]) -> Vec<String> {
    static WARNING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"[0-9]{3} [^ ]+ "((?:[^"\\]|\\.)*)""#).unwrap());
    let header = String::from_utf8_lossy(header);
    let unquote = |text: &str| text.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\");
    let texts: Vec<String> = WARNING.captures_iter(&header).map(|found| unquote(&found[1])).collect();
    if texts.is_empty() { vec![header.into_owned()] } else { texts }
}
