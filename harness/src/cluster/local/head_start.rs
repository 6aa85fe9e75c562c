//! Lets the controller manager start a second early.
//!
//! The API server serves well before `/healthz` says so: two of its start-up hooks sleep for a second before they
//! make the default roles and priority classes. Our controller manager needs neither, but waits for `/healthz`. So
//! it is started first, while the API server's port is still ours, and we answer that one question once the rest of
//! the server is ready. All its later connections reach the real server.

use std::convert::Infallible;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

/// The controller manager gives up on an answer after 32 s.
pub const PATIENCE: Duration = Duration::from_secs(15);
pub const READY_BUT_FOR_DEFAULTS: &str = "/readyz?exclude=poststarthook/rbac/bootstrap-roles\
    &exclude=poststarthook/scheduling/bootstrap-system-priority-classes";

/// The controller manager's health check, not yet answered.
pub struct HeldQuestion {
    answer: CancellationToken,
}

impl HeldQuestion {
    /// Takes the next connection, and frees the port.
    pub async fn take(port: std::net::TcpListener, tls: TlsAcceptor) -> std::io::Result<Self> {
        port.set_nonblocking(true)?;
        let (socket, _) = TcpListener::from_std(port)?.accept().await?;
        let answer = CancellationToken::new();
        let is_due = answer.clone();
        // It ends with the connection, and so with the controller manager at the latest.
        tokio::spawn(async move {
            let Ok(stream) = tls.accept(socket).await else { return };
            let service = hyper::service::service_fn(async |request: http::Request<_>| {
                is_due.cancelled().await;
                let mut response = http::Response::new(Full::new(Bytes::new()));
                if request.uri().path() != "/healthz" {
                    *response.status_mut() = http::StatusCode::SERVICE_UNAVAILABLE;
                }
                Ok::<_, Infallible>(response)
            });
            let mut server = hyper::server::conn::http1::Builder::new();
            server.keep_alive(false).serve_connection(TokioIo::new(stream), service).await.ok();
        });
        Ok(Self { answer })
    }

    pub fn answer(&self) {
        self.answer.cancel();
    }
}
