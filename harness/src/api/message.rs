//! One request and its answer.

use bytes::Bytes;
use http::{HeaderMap, Method, header};
use kube::client::Body;
use serde_json::{Value, json};

use crate::failure::{Cause, Failure, Result};
use crate::json::Json;

const USER_AGENT: &str = concat!("kubetrial/", env!("CARGO_PKG_VERSION"));

/// Whom to impersonate. The default is nobody.
#[derive(Clone, Default)]
pub struct Identity {
    pub user: Option<String>,
    pub groups: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Request {
    pub method: Method,
    /// With its query.
    pub path: String,
    /// Names are in lower case.
    pub headers: Vec<(String, Vec<u8>)>,
    pub body: Bytes,
    /// Sent without the cluster's credentials.
    pub anonymous: bool,
}

impl Request {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        Self { method, path: path.into(), ..Self::default() }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: impl Into<String>, body: &Value) -> Self {
        Self::new(Method::POST, path).json(body)
    }

    pub fn put(path: impl Into<String>, body: &Value) -> Self {
        Self::new(Method::PUT, path).json(body)
    }

    pub fn delete(path: impl Into<String>, options: &Value) -> Self {
        Self::new(Method::DELETE, path).json(options)
    }

    /// `flavour` is `merge-patch+json`, `strategic-merge-patch+json`, `json-patch+json` or `apply-patch+yaml`.
    pub fn patch(path: impl Into<String>, flavour: &str, body: &Value) -> Self {
        Self::new(Method::PATCH, path).json(body).header("content-type", format!("application/{flavour}"))
    }

    pub fn merge(path: impl Into<String>, body: &Value) -> Self {
        Self::patch(path, "merge-patch+json", body)
    }

    pub fn apply(path: impl Into<String>, body: &Value, manager: &str) -> Self {
        Self::patch(path, "apply-patch+yaml", body).query("fieldManager", manager)
    }

    pub fn json(self, body: &Value) -> Self {
        Self { body: body.to_string().into(), ..self }.header("content-type", "application/json")
    }

    /// Sets a header, in place of any of that name.
    pub fn header(mut self, name: &str, value: impl Into<Vec<u8>>) -> Self {
        let name = name.to_lowercase();
        self.headers.retain(|(present, _)| *present != name);
        self.headers.push((name, value.into()));
        self
    }

    pub fn header_value(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(present, _)| present == name).and_then(|(_, value)| str::from_utf8(value).ok())
    }

    pub fn query(mut self, name: &str, value: &str) -> Self {
        self.path.push(if self.path.contains('?') { '&' } else { '?' });
        self.path += &form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish();
        self
    }

    pub fn maybe_query(self, name: &str, value: Option<&str>) -> Self {
        value.into_iter().fold(self, |request, value| request.query(name, value))
    }

    pub fn query_value(&self, name: &str) -> Option<String> {
        let (_, query) = self.path.split_once('?')?;
        form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    pub fn impersonating(mut self, identity: &Identity) -> Self {
        let user = identity.user.iter().map(|user| ("impersonate-user", user));
        let all = user.chain(identity.groups.iter().map(|group| ("impersonate-group", group)));
        self.headers.extend(all.map(|(name, value)| (name.to_owned(), value.clone().into())));
        self
    }

    /// Whether it is made as somebody other than the user that the run was given.
    pub fn is_as_another(&self) -> bool {
        self.anonymous || self.header_value("impersonate-user").is_some()
    }

    pub fn is_dry_run(&self) -> bool {
        // A deletion that has a body takes no options from its query.
        match self.method == Method::DELETE && !self.body.is_empty() {
            true => !self.body_json()["dryRun"].list().is_empty(),
            false => self.query_value("dryRun").is_some_and(|stage| stage == "All"),
        }
    }

    pub fn body_json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn to_http(&self) -> Result<http::Request<Body>> {
        let defaults = [("accept", "application/json, */*"), ("user-agent", USER_AGENT)];
        let defaults = defaults.into_iter().filter(|(name, _)| self.header_value(name).is_none());
        let headers = self.headers.iter().map(|(name, value)| (name.as_str(), value.as_slice()));
        let start = http::Request::builder().method(&self.method).uri(&self.path);
        headers
            .chain(defaults.map(|(name, value)| (name, value.as_bytes())))
            .fold(start, |builder, (name, value)| builder.header(name, value))
            .body(Body::from(self.body.clone()))
            .map_err(|error| Failure::invalid(format!("cannot send {} {}: {error}", self.method, self.path)))
    }
}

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
        let warnings = head.headers.get_all(header::WARNING).iter().map(|w| warning_text(w.as_bytes())).collect();
        Ok(Self { code: head.status.as_u16(), headers: head.headers, warnings, body, bytes })
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.code)
    }

    /// A 429 that asks to come back, unlike the one with which a disruption budget refuses an eviction.
    pub fn is_overload(&self) -> bool {
        self.code == 429 && !self.message().contains("disruption budget")
    }

    /// Whether the authoriser refused, and not admission, which also answers 403.
    pub fn is_denial(&self) -> bool {
        self.code == 401
            || self.code == 403 && self.message().contains(" cannot ") && self.message().contains("User \"")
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
        let no_answer = self.is_denial() || self.is_overload() || (502..=504).contains(&self.code);
        let cause = if no_answer { Cause::Unchecked } else { Cause::Mismatch };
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

/// The text of `299 - "text"`.
fn warning_text(header: &[u8]) -> String {
    let header = String::from_utf8_lossy(header);
    let quoted = header.find('"').and_then(|start| serde_json::from_str(&header[start..]).ok());
    quoted.unwrap_or_else(|| header.into_owned())
}
