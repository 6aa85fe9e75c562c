//! A list that a watch keeps up to date.

use std::collections::BTreeMap;
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use http_body_util::BodyExt;
use serde_json::Value;
use tokio::time::Instant;
use tokio_util::codec::{FramedRead, LinesCodec};
use tokio_util::io::StreamReader;

use super::{Api, Request, Response};
use crate::failure::{Failure, Result};
use crate::json::Json;

const RECONNECT_PAUSE: Duration = Duration::from_millis(50);

pub enum Change {
    /// `kind` is `ADDED`, `MODIFIED` or `DELETED`.
    Event { kind: String, object: Value },
    /// The watch could not be resumed. The objects are current again, and what happened in between is unknown.
    Gap,
}

enum State {
    /// The objects are current as of `version`.
    Disconnected,
    /// Never locked: the mutex only makes a watch `Sync`.
    Streaming(std::sync::Mutex<BoxStream<'static, Option<String>>>),
    /// The server no longer has `version`.
    Expired,
}

pub struct Watch {
    api: Api,
    list: Request,
    version: String,
    state: State,
    objects: BTreeMap<(String, String), Value>,
    /// The Warning headers of the list.
    pub warnings: Vec<String>,
}

impl Watch {
    /// Lists. The watch itself opens only when a change is first asked for.
    pub async fn start(api: &Api, list: Request) -> Result<Self> {
        Self::start_at(api, list, None).await
    }

    /// Starts from the state at an earlier resource version.
    pub async fn start_at(api: &Api, list: Request, past: Option<&str>) -> Result<Self> {
        let first = list
            .clone()
            .maybe_query("resourceVersion", past)
            .maybe_query("resourceVersionMatch", past.map(|_| "Exact"));
        let (version, objects, warnings) = Default::default();
        let mut watch = Self { api: api.clone(), list, version, state: State::Expired, objects, warnings };
        watch.take_list(api.send(&first).await?)?;
        Ok(watch)
    }

    /// By namespace and name.
    pub fn objects(&self) -> std::collections::btree_map::Values<'_, (String, String), Value> {
        self.objects.values()
    }

    pub fn is_streaming(&self) -> bool {
        matches!(self.state, State::Streaming(_))
    }

    pub async fn relist(&mut self) -> Result<()> {
        let response = self.api.send(&self.list).await?;
        self.take_list(response)
    }

    fn take_list(&mut self, response: Response) -> Result<()> {
        if !response.is_success() {
            return Err(self.refused(&response));
        }
        self.version = response.body["metadata"]["resourceVersion"].text().to_owned();
        self.objects = Api::items(response.body).into_iter().map(|object| (key(&object), object)).collect();
        (self.warnings, self.state) = (response.warnings, State::Disconnected);
        Ok(())
    }

    /// Connects now, and not at the first wait for a change.
    pub async fn open(&mut self) -> Result<()> {
        if matches!(self.state, State::Disconnected) {
            self.state = self.connect().await?;
        }
        Ok(())
    }

    /// Waits for the next change. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Result<Change> {
        loop {
            match &mut self.state {
                State::Expired => return self.relist().await.map(|()| Change::Gap),
                State::Disconnected => self.open().await?,
                State::Streaming(lines) => {
                    // A line that was cut short is sent again after resuming.
                    let event = lines
                        .get_mut()
                        .unwrap()
                        .next()
                        .await
                        .flatten()
                        .and_then(|line| serde_json::from_str(&line).ok());
                    match event.map(|event| self.absorb(event)) {
                        Some(Some(change)) => return Ok(change),
                        Some(None) if self.is_streaming() => {}
                        Some(None) => tokio::time::sleep(RECONNECT_PAUSE).await,
                        None => {
                            self.state = State::Disconnected;
                            tokio::time::sleep(RECONNECT_PAUSE).await;
                        }
                    }
                }
            }
        }
    }

    fn absorb(&mut self, mut event: Value) -> Option<Change> {
        let (object, kind) = (event["object"].take(), event["type"].plain());
        if kind == "ERROR" {
            self.state = if object["code"] == 410 { State::Expired } else { State::Disconnected };
            return None;
        }
        self.api.log.learn_answer(&self.list.path, &object);
        self.version = object["metadata"]["resourceVersion"].text().to_owned();
        match kind.as_str() {
            "BOOKMARK" => return None,
            "DELETED" => self.objects.remove(&key(&object)),
            _ => self.objects.insert(key(&object), object.clone()),
        };
        Some(Change::Event { kind, object })
    }

    async fn connect(&self) -> Result<State> {
        let request = self.list.clone().query("watch", "true").query("allowWatchBookmarks", "true");
        let request = request.query("resourceVersion", &self.version);
        let started = Instant::now();
        let answer = self.api.open(&request).await.map(http::Response::into_parts);
        let code = answer.as_ref().map_or(0, |(head, _)| head.status.as_u16());
        let response = (code > 0).then(|| Response { code, ..Response::default() });
        self.api.log.record(&request, response.as_ref(), started.elapsed());
        match answer {
            Ok((_, body)) if code == 200 => {
                let bytes = StreamReader::new(body.into_data_stream().map_err(std::io::Error::other));
                Ok(State::Streaming(FramedRead::new(bytes, LinesCodec::new()).map(Result::ok).boxed().into()))
            }
            Ok(_) if code == 410 => Ok(State::Expired),
            Ok((head, body)) if code < 500 && code != 429 => {
                Err(self.refused(&Response::new(head, body.collect_bytes().await.unwrap_or_default())?))
            }
            _ => {
                // Fails if the server is gone, and not just busy.
                self.api.send(&self.list.clone().query("limit", "1")).await?;
                tokio::time::sleep(RECONNECT_PAUSE).await;
                Ok(State::Disconnected)
            }
        }
    }

    fn refused(&self, response: &Response) -> Failure {
        match response.code {
            400 | 405 => Failure::invalid(format!("the server cannot watch this: {}", response.message())),
            403 if !response.denies_us(&self.list) => Failure::mismatch(response.failure().message),
            _ => response.failure(),
        }
    }
}

fn key(object: &Value) -> (String, String) {
    (object.namespace().to_owned(), object.name().to_owned())
}
