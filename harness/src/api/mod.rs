//! Requests, discovery and watches. Talks to one API server, and knows nothing of scenarios.

mod discovery;
mod follow;
mod log;
mod message;
mod openapi;
mod related;
mod route;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use http::Method;
use kube::client::Body;
use serde_json::Value;
use tokio::time::Instant;

pub use discovery::{Discovery, Resource};
pub use follow::{News, follow};
pub use log::{Exchange, Log};
pub use message::{Identity, Request, Response};
pub use route::Route;
pub use watch::{Change, Watch};

use crate::failure::{Failure, Result};

/// How long a request that is safe to repeat is repeated for.
const PATIENCE: Duration = Duration::from_secs(2);
/// A backstop: steps have deadlines of their own.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(70);

#[derive(Clone)]
pub struct Api {
    server: Arc<Server>,
    pub log: Arc<Log>,
}

struct Server {
    url: String,
    client: kube::Client,
    anonymous: kube::Client,
    discovery: discovery::Cache,
    schemas: openapi::Cache,
}

impl Api {
    pub fn connect(mut config: kube::Config) -> Result<Self> {
        install_tls_provider();
        // kube's own retry would repeat writes.
        config.default_retry = false;
        config.connect_timeout = Some(Duration::from_secs(5));
        let host = config.cluster_url.host().unwrap_or_default().trim_matches(['[', ']']);
        if host == "localhost" || host.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback()) {
            config.proxy_url = None;
        }
        let url = config.cluster_url.to_string().trim_end_matches('/').to_owned();
        let mut nameless = config.clone();
        nameless.auth_info = Default::default();
        let build = |config| {
            kube::Client::try_from(config).map_err(|error| {
                Failure::unchecked(format!("cannot use the credentials for {url}: {}", root_cause(&error)))
            })
        };
        let (client, anonymous) = (build(config)?, build(nameless)?);
        let server = Server { url, client, anonymous, discovery: Default::default(), schemas: Default::default() };
        Ok(Self { server: Arc::new(server), log: Arc::default() })
    }

    /// The same connection, writing to another log.
    pub fn logging_to(&self, log: Arc<Log>) -> Self {
        Self { server: self.server.clone(), log }
    }

    pub fn url(&self) -> &str {
        &self.server.url
    }

    pub fn client(&self) -> kube::Client {
        self.server.client.clone()
    }

    /// Sends once, and gives the answer with its body unread.
    pub async fn open(&self, request: &Request) -> Result<http::Response<Body>> {
        let client = if request.anonymous { &self.server.anonymous } else { &self.server.client };
        match tokio::time::timeout(ANSWER_TIMEOUT, client.send(request.to_http()?)).await {
            Ok(answer) => answer.map_err(|error| self.unreachable(&error)),
            Err(elapsed) => Err(self.unreachable(&elapsed)),
        }
    }

    /// Gives the server's answer, a refusal included. Only what cannot have had an effect is sent again.
    pub async fn send(&self, request: &Request) -> Result<Response> {
        let mut pause = Backoff::until(Instant::now() + PATIENCE, Duration::from_millis(250));
        loop {
            let trouble = match self.send_once(request).await {
                Ok(response) if response.is_overload() => response.failure(),
                Ok(response) if !(502..=504).contains(&response.code) => return Ok(response),
                Ok(response) if request.method != Method::GET => return Err(response.failure()),
                Ok(response) => response.failure(),
                Err(failure) if request.method != Method::GET => return Err(failure),
                Err(failure) => failure,
            };
            if !pause.wait().await {
                return Err(trouble);
            }
        }
    }

    pub async fn send_once(&self, request: &Request) -> Result<Response> {
        self.log.learn(request);
        let started = Instant::now();
        let answer = self.exchange(request).await;
        self.log.record(request, answer.as_ref().ok(), started.elapsed());
        answer
    }

    async fn exchange(&self, request: &Request) -> Result<Response> {
        let (head, body) = self.open(request).await?.into_parts();
        let bytes = tokio::time::timeout(ANSWER_TIMEOUT, body.collect_bytes()).await;
        let bytes = bytes.map_err(|elapsed| self.unreachable(&elapsed))?.map_err(|error| self.unreachable(&error))?;
        Response::new(head, bytes)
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

    fn unreachable(&self, error: &dyn std::error::Error) -> Failure {
        Failure::unchecked(format!("no answer from the API server at {}: {}", self.url(), root_cause(error)))
    }
}

/// Left to itself, rustls panics in a program that links two providers. One that is installed already stays.
pub fn install_tls_provider() {
    tls_provider().install_default().ok();
}

#[allow(deprecated, reason = "ring is kube's own default, and builds with no more than a C compiler")]
pub fn tls_provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// Pauses that grow from a millisecond, for the short waits that no watch can announce.
pub struct Backoff {
    deadline: Instant,
    next: Duration,
    longest: Duration,
}

impl Backoff {
    pub fn until(deadline: Instant, longest: Duration) -> Self {
        Self { deadline, next: Duration::from_millis(2), longest }
    }

    /// Pauses, or says `false` when the deadline has passed.
    pub async fn wait(&mut self) -> bool {
        if Instant::now() >= self.deadline {
            return false;
        }
        tokio::time::sleep_until(self.deadline.min(Instant::now() + self.next)).await;
        self.next = self.longest.min(self.next * 2);
        true
    }
}

#[cfg(test)]
mod tests;
