//! One request.

use bytes::Bytes;
use http::Method;
use kube::client::Body;
use serde_json::Value;

use super::Route;
use crate::failure::{Failure, Result};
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
    /// A write that leaves the same state however often it is made, and whose answer nobody judges.
    pub is_idempotent: bool,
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

    pub fn idempotent(self) -> Self {
        Self { is_idempotent: true, ..self }
    }

    /// Reviews are posted, and store nothing.
    pub fn is_write(&self) -> bool {
        ![Method::GET, Method::HEAD, Method::OPTIONS].contains(&self.method)
            && !Route::parse(&self.path).is_some_and(|route| route.is_review())
    }

    pub fn is_safe_to_repeat(&self) -> bool {
        let is_proxied = || Route::parse(&self.path).is_none_or(|route| route.subresource == "proxy");
        !self.is_write() || self.is_idempotent || self.is_dry_run() && !is_proxied()
    }

    pub fn is_watch(&self) -> bool {
        self.query_value("watch").is_some_and(|value| value != "false" && value != "0") || self.path.contains("/watch/")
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
