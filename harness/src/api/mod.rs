//! Requests, discovery and watches. Talks to one API server, and knows nothing of scenarios.

mod discovery;
mod follow;
mod log;
mod login;
mod openapi;
mod plugin;
mod related;
mod request;
mod response;
mod retry;
mod route;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use kube::client::Body;
use serde_json::Value;
use tokio::time::Instant;

pub use discovery::{Discovery, Resource};
pub use follow::{News, follow};
pub use log::{Exchange, Log};
pub use request::{Identity, Request};
pub use response::Response;
pub use retry::Backoff;
pub use route::Route;
pub use watch::{Change, Watch};

use crate::failure::{Failure, Result};
use login::Login;
use retry::Retries;

/// A backstop: steps have deadlines of their own.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(70);
const MAX_ANSWER_MIB: usize = 256;

#[derive(Clone)]
pub struct Api {
    server: Arc<Server>,
    pub log: Arc<Log>,
}

struct Server {
    url: String,
    login: Login,
    discovery: discovery::Cache,
    schemas: openapi::Cache,
}

impl Api {
    pub fn connect(mut config: kube::Config) -> Result<Self> {
        install_tls_provider();
        // kube's own retry would repeat writes.
        config.default_retry = false;
        config.connect_timeout = Some(Duration::from_secs(5));
        let url = config.cluster_url.to_string().trim_end_matches('/').to_owned();
        let server =
            Server { url, login: Login::new(config), discovery: Default::default(), schemas: Default::default() };
        Ok(Self { server: Arc::new(server), log: Arc::default() })
    }

    /// The same connection, writing to another log.
    pub fn logging_to(&self, log: Arc<Log>) -> Self {
        Self { server: self.server.clone(), log }
    }

    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// Gets credentials if there are none yet. That may take a person's time, so it is no part of a request's.
    pub async fn log_in(&self) -> Result<()> {
        self.client(&Request::default()).await.map(drop)
    }

    pub async fn client(&self, request: &Request) -> Result<kube::Client> {
        self.server.login.client(request, &self.log.secrets).await
    }

    /// Sends once, and gives the answer with its body unread.
    pub async fn open(&self, request: &Request) -> Result<http::Response<Body>> {
        self.open_with(&self.client(request).await?, request).await
    }

    async fn open_with(&self, client: &kube::Client, request: &Request) -> Result<http::Response<Body>> {
        let answer = tokio::time::timeout(ANSWER_TIMEOUT, client.send(request.to_http()?)).await;
        let answer = answer.map_err(|elapsed| self.unreachable(&elapsed))?.map_err(|error| self.unreachable(&error))?;
        if answer.status() == 401 && !request.anonymous {
            self.server.login.expire().await;
        }
        Ok(answer)
    }

    /// Gives the server's answer, a refusal included. Only what cannot have had an effect is sent again.
    pub async fn send(&self, request: &Request) -> Result<Response> {
        let (client, mut retries) = (self.client(request).await?, Retries::new());
        loop {
            if let Some(outcome) = retries.conclude(request, self.exchange(&client, request).await).await {
                return outcome;
            }
        }
    }

    pub async fn send_once(&self, request: &Request) -> Result<Response> {
        self.exchange(&self.client(request).await?, request).await
    }

    /// As [`Api::send`], for an answer that may have no end. Only a refusal is read.
    pub async fn stream(&self, request: &Request) -> Result<Result<http::Response<Body>, Response>> {
        let (client, mut retries) = (self.client(request).await?, Retries::new());
        loop {
            let started = Instant::now();
            let refusal = match self.open_with(&client, request).await {
                Ok(answer) if answer.status().as_u16() < 400 => {
                    let head = Response { code: answer.status().as_u16(), ..Response::default() };
                    self.log.record(request, Some(&head), started.elapsed());
                    return Ok(Ok(answer));
                }
                Ok(answer) => self.read(request, answer).await,
                Err(failure) => Err(failure),
            };
            self.log.record(request, refusal.as_ref().ok(), started.elapsed());
            if let Some(outcome) = retries.conclude(request, refusal).await {
                return outcome.map(Err);
            }
        }
    }

    async fn exchange(&self, client: &kube::Client, request: &Request) -> Result<Response> {
        self.log.learn(request);
        let started = Instant::now();
        let answer = async { self.read(request, self.open_with(client, request).await?).await }.await;
        self.log.record(request, answer.as_ref().ok(), started.elapsed());
        answer
    }

    async fn read(&self, request: &Request, answer: http::Response<Body>) -> Result<Response> {
        let (head, body) = answer.into_parts();
        let bytes = tokio::time::timeout(ANSWER_TIMEOUT, Limited::new(body, MAX_ANSWER_MIB << 20).collect()).await;
        let bytes =
            bytes.map_err(|elapsed| self.unreachable(&elapsed))?.map_err(|error| match error
                .is::<http_body_util::LengthLimitError>(
            ) {
                true => Failure::unchecked(format!("the answer is longer than the limit of {MAX_ANSWER_MIB} MiB")),
                false => self.unreachable(&*error),
            })?;
        Response::new(head, bytes.to_bytes())?.require_origin(request)
    }

    /// The body of a request that must succeed.
    pub async fn call(&self, request: Request) -> Result<Value> {
        self.send(&request).await?.into_body()
    }

    /// The object at `path`, or `None` if it is not there.
    pub async fn get(&self, path: &str) -> Result<Option<Value>> {
        let response = self.send(&Request::get(path)).await?;
        if response.code == 404 { Ok(None) } else { response.into_body().map(Some) }
    }

    pub fn unreachable(&self, error: &dyn std::error::Error) -> Failure {
        Failure::unchecked(format!("no answer from the API server at {}: {}", self.url(), root_cause(error)))
    }
}

/// Left to itself, rustls panics in a program that links two providers. One that is installed already stays.
pub fn install_tls_provider() {
    tls_provider().install_default().ok();
}

#[allow(deprecated, reason = "ring is kube's own default, and builds with no more than a C compiler")]
pub fn tls_provider() -> rustls::crypto::CryptoProvider {
    let mut provider = rustls::crypto::ring::default_provider();
    // The first is the one that a client offers, and P-384 would take milliseconds for each connection.
    provider.kx_groups.sort_by_key(|group| group.name() != rustls::NamedGroup::X25519);
    provider
}

pub fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

#[cfg(test)]
mod tests;
