//! A door on loopback through which kubectl and scripts reach the cluster, so that their writes are the session's.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use anyhow::Context;
use http::{HeaderMap, StatusCode, header};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use serde_json::json;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::time::Instant;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::{Session, Settle};
use crate::api::{Request, Response, Route};
use crate::cluster::kubeconfig;
use crate::cluster::pki::{self, Authority};
use crate::cluster::scratch::private_folder;
use crate::failure::{Failure, Result};

const UNREADABLE: &str = "cannot read a command's request";
const MAX_BODY: usize = 32 << 20;
const SETTLE_PATIENCE: Duration = Duration::from_secs(30);

type Body = UnsyncBoxBody<bytes::Bytes, kube::Error>;

pub struct Proxy {
    folder: TempDir,
    door: Arc<Door>,
    open: CancellationToken,
}

struct Door {
    session: Weak<Session>,
    authorization: String,
    incidents: Mutex<Incidents>,
}

/// What happened on the way that a command's exit code cannot be trusted to show.
#[derive(Default)]
pub struct Incidents {
    /// A request that was not let through, or got no answer.
    pub blocked: Option<Failure>,
    /// The run's own user lacked a right, a read broke, or a container was only simulated. kubectl can do without some reads.
    pub denied: Option<Failure>,
}

impl Incidents {
    /// For a client that may be aborted in the middle of a request, as a controller under test is.
    pub fn allowing_hang_ups(self) -> Self {
        Self { blocked: self.blocked.filter(|failure| !failure.message.starts_with(UNREADABLE)), ..self }
    }
}

impl Proxy {
    pub(super) async fn start(session: &Arc<Session>) -> Result<Self> {
        let (authority, token) = (Authority::new("kubetrial")?, pki::token()?);
        session.api.log.secrets.learn(&token);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.context("cannot listen on 127.0.0.1")?;
        let server = format!("https://{}", listener.local_addr().context("cannot listen on 127.0.0.1")?);
        let door = Door {
            session: Arc::downgrade(session),
            authorization: format!("Bearer {token}"),
            incidents: Mutex::default(),
        };
        let folder = private_folder(&session.site.cluster.folder, "scenario-")?;
        let proxy = Self { folder, door: Arc::new(door), open: CancellationToken::new() };
        let config = kubeconfig::with_token(&server, &authority.own().certificate, &token, &session.namespace);
        crate::cluster::scratch::write_private(&proxy.kubeconfig(), config)?;
        let serve = serve(listener, authority.issue("proxy")?.acceptor()?, proxy.door.clone(), proxy.open.clone());
        tokio::spawn(proxy.open.clone().run_until_cancelled_owned(serve));
        Ok(proxy)
    }

    /// Private to the scenario.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.folder().join("kubeconfig")
    }

    pub fn take_incidents(&self) -> Incidents {
        std::mem::take(&mut self.door.incidents.lock().unwrap())
    }

    pub(super) fn close(&self) {
        self.open.cancel();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.close();
    }
}

async fn serve(listener: TcpListener, tls: TlsAcceptor, door: Arc<Door>, open: CancellationToken) {
    while let Ok((socket, _)) = listener.accept().await {
        let (tls, door) = (tls.clone(), door.clone());
        tokio::spawn(open.clone().run_until_cancelled_owned(async move {
            socket.set_nodelay(true).ok();
            let stream = TokioIo::new(tls.accept(socket).await.ok()?);
            let service = hyper::service::service_fn(|request| door.clone().answer(request));
            hyper::server::conn::http1::Builder::new().serve_connection(stream, service).with_upgrades().await.ok()
        }));
    }
}

impl Door {
    async fn answer(self: Arc<Self>, incoming: http::Request<Incoming>) -> Result<http::Response<Body>, Infallible> {
        Ok(self.clone().pass(incoming).await.unwrap_or_else(|failure| {
            let answer = refusal(502, &failure);
            self.incidents.lock().unwrap().blocked.get_or_insert(failure);
            answer
        }))
    }

    async fn pass(self: Arc<Self>, mut incoming: http::Request<Incoming>) -> Result<http::Response<Body>> {
        let session = self.session.upgrade().ok_or_else(Failure::interrupted)?;
        let upgrade = incoming.headers().contains_key(header::UPGRADE).then(|| hyper::upgrade::on(&mut incoming));
        let mut request = self.read(incoming).await?;
        session.settle(Settle::Rules, Instant::now() + SETTLE_PATIENCE).await?;

        let route = Route::parse(&request.path).unwrap_or_default();
        let is_stream = upgrade.is_some() || route.subresource == "proxy";
        if request.is_write() && !is_stream {
            // The session must be able to read what was made, and kubectl takes JSON as gladly as protobuf.
            if request.header_value("accept").is_some_and(|accept| accept.contains("protobuf")) {
                request = request.header("accept", "application/json");
            }
            let response = session.relay(request.clone()).await?;
            return Ok(self.inspected(&request, response));
        }
        if is_stream && !route.name.is_empty() && (upgrade.is_some() || request.is_write()) {
            session.admit_command(&route).await?;
        }
        if route.resource == "secrets" {
            // What streams past cannot be read, so the log is shown these Secrets separately.
            session.api.send(&Request::get(&route)).await?;
        }
        if !is_stream && is_plain_read(&route, &request) {
            return Ok(self.inspected(&request, session.api.send(&request).await?));
        }
        // An application's own 503, or its command, is neither ours to judge nor to repeat.
        let answer =
            if is_stream { session.api.open(&request).await.map(Ok) } else { session.api.stream(&request).await };
        // The server takes a WebSocket before it dials the node.
        let is_for_node = |answer: &Result<http::Response<_>, Response>| {
            [101, 500].contains(&answer.as_ref().map_or_else(|refusal| refusal.code, |answer| answer.status().as_u16()))
        };
        if session.site.cluster.info.simulated_nodes
            && needs_container(&route)
            && answer.as_ref().is_ok_and(is_for_node)
        {
            let failure = Failure::unchecked(format!("{} has no container: these nodes are simulated", route.label()));
            self.incidents.lock().unwrap().denied.get_or_insert(failure.clone().hint("add `needs: [containers]`"));
            return Ok(refusal(500, &failure));
        }
        let mut answer = match answer {
            Ok(Ok(answer)) => answer,
            Ok(Err(refusal)) => return Ok(self.inspected(&request, refusal)),
            Err(failure) if is_discovery_of_extension(&request) => return Ok(refusal(503, &failure)),
            Err(failure) => return Err(failure),
        };
        let code = answer.status().as_u16();
        if is_stream {
            session.api.log.record(&request, Some(&Response { code, ..Response::default() }), Duration::ZERO);
        }
        if let Some(client) = upgrade.filter(|_| code == 101) {
            let server = hyper::upgrade::on(&mut answer);
            tokio::spawn(async move {
                let (client, server) = tokio::try_join!(client, server).ok()?;
                tokio::io::copy_bidirectional(&mut TokioIo::new(client), &mut TokioIo::new(server)).await.ok()
            });
        } else if [401, 403].contains(&code) {
            let (head, body) = answer.into_parts();
            return Ok(self.inspected(&request, Response::new(head, body.collect_bytes().await.unwrap_or_default())?));
        }
        let api = session.api.clone();
        let note_break = move |error: kube::Error| {
            self.incidents.lock().unwrap().denied.get_or_insert(api.unreachable(&error));
            error
        };
        Ok(answer.map(|body| body.map_err(note_break).boxed_unsync()))
    }

    /// Our token stands for the cluster's credentials. Any other, or none, goes to the server as it came.
    async fn read(&self, incoming: http::Request<Incoming>) -> Result<Request> {
        let (mut head, body) = incoming.into_parts();
        let anonymous = head.headers.get(header::AUTHORIZATION).is_none_or(|given| *given != self.authorization);
        let dropped = [header::HOST, header::ACCEPT_ENCODING, header::TRANSFER_ENCODING, header::CONTENT_LENGTH];
        for name in dropped.into_iter().chain((!anonymous).then_some(header::AUTHORIZATION)) {
            head.headers.remove(name);
        }
        let body = Limited::new(body, MAX_BODY).collect().await;
        Ok(Request {
            method: head.method,
            path: head.uri.path_and_query().map_or("/", |path| path.as_str()).to_owned(),
            headers: head.headers.iter().map(|(name, value)| (name.to_string(), value.as_bytes().to_vec())).collect(),
            body: body.map_err(|error| Failure::invalid(format!("{UNREADABLE}: {error}")))?.to_bytes(),
            anonymous,
            is_idempotent: false,
        })
    }

    fn inspected(&self, request: &Request, response: Response) -> http::Response<Body> {
        // `describe` asks for these on the side.
        let is_aside = Route::parse(&request.path)
            .is_none_or(|route| route.resource == "events" && request.path.contains("involvedObject"));
        if response.denies_us(request) && !is_aside {
            self.incidents.lock().unwrap().denied.get_or_insert(response.failure());
        }
        buffered(response)
    }
}

/// These are read whole, so that one which breaks is sent again. Secrets are not, to keep them out of the log.
fn is_plain_read(route: &Route, request: &Request) -> bool {
    let is_json = !request.header_value("accept").is_some_and(|accept| accept.contains("protobuf"));
    is_json && !["", "secrets"].contains(&&*route.resource) && route.subresource != "log" && !request.is_watch()
}

fn needs_container(route: &Route) -> bool {
    route.resource == "pods" && ["log", "exec", "attach", "portforward"].contains(&&*route.subresource)
}

/// An aggregated API may be down for good, and kubectl does without it.
fn is_discovery_of_extension(request: &Request) -> bool {
    Route::parse(&request.path).is_none() && request.path.split("apis/").nth(1).is_some_and(|rest| rest.contains('.'))
}

fn refusal(code: u16, failure: &Failure) -> http::Response<Body> {
    let message = format!("kubetrial: {failure}");
    let status = json!({"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "message": message});
    let headers = HeaderMap::from_iter([(header::CONTENT_TYPE, header::HeaderValue::from_static("application/json"))]);
    buffered(Response { code, headers, bytes: status.to_string().into(), ..Response::default() })
}

fn buffered(response: Response) -> http::Response<Body> {
    let mut answer = http::Response::new(kube::client::Body::from(response.bytes).boxed_unsync());
    *answer.status_mut() = StatusCode::from_u16(response.code).unwrap_or(StatusCode::BAD_GATEWAY);
    *answer.headers_mut() = response.headers;
    answer.headers_mut().remove(header::TRANSFER_ENCODING);
    answer
}
