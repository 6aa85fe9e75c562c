//! A list that a watch keeps up to date.

use std::collections::{BTreeMap, VecDeque};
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
/// The shortest that the server can be asked to keep a watch open for.
const REPLAY: Duration = Duration::from_secs(1);
/// Far above the largest object that etcd stores.
const MAX_EVENT: usize = 32 << 20;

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
    /// The events after `version` that [`Watch::recall`] fetched.
    Recalled(VecDeque<Value>),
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
        // An empty list of some kinds has no `items`.
        if response.body.get("items").is_none() && !response.body["kind"].text().ends_with("List") {
            return Err(Failure::unchecked(format!("the answer to GET {} is not a list", self.list.path)));
        }
        self.version = version_of(&response.body).to_owned();
        self.objects = Api::items(response.body).into_iter().map(|object| (key(&object), object)).collect();
        (self.warnings, self.state) = (response.warnings, State::Disconnected);
        Ok(())
    }

    /// Makes sure of every change up to now, and says how many times [`Watch::next`] has yet to tell of one.
    ///
    /// A stream that is silent may be broken, or held back by a proxy. So the rest is asked for again, in a watch that
    /// the server itself ends: one that reached its end has told all.
    pub async fn recall(&mut self) -> Result<usize> {
        let now = self.api.send(&self.list.clone().query("limit", "1")).await?;
        if !now.is_success() {
            return Err(self.refused(&now));
        }
        let order = |object: &Value| version_of(object).parse::<u128>().ok();
        let is_past = |event: &Value| order(&event["object"]).zip(order(&now.body)).is_none_or(|(it, now)| it <= now);
        if version_of(&now.body) == self.version {
            return Ok(0);
        }
        let request = self.resumption().query("timeoutSeconds", &REPLAY.as_secs().to_string());
        for _ in 0..3 {
            let started = Instant::now();
            let replay = self.api.send(&request).await?;
            let events = replay.body.one_or_many();
            if replay.is_success() && started.elapsed() >= REPLAY && events.iter().all(is_change) {
                let events: VecDeque<Value> = events.iter().filter(|event| is_past(event)).cloned().collect();
                let count = events.len();
                self.state = State::Recalled(events);
                return Ok(count);
            }
        }
        self.state = State::Expired;
        Ok(1)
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
                State::Recalled(events) => match events.pop_front().and_then(|event| self.absorb(event)) {
                    Some(change) => return Ok(change),
                    None => self.state = State::Disconnected,
                },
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
        if !is_change(&event) && event["type"] != "BOOKMARK" {
            self.state = if event["object"]["code"] == 410 { State::Expired } else { State::Disconnected };
            return None;
        }
        let (object, kind) = (event["object"].take(), event["type"].plain());
        self.api.log.learn_answer(&self.list.path, &object);
        self.version = version_of(&object).to_owned();
        match kind.as_str() {
            "BOOKMARK" => return None,
            "DELETED" => self.objects.remove(&key(&object)),
            _ => self.objects.insert(key(&object), object.clone()),
        };
        Some(Change::Event { kind, object })
    }

    fn resumption(&self) -> Request {
        self.list.clone().query("watch", "true").query("resourceVersion", &self.version)
    }

    async fn connect(&self) -> Result<State> {
        match self.api.stream(&self.resumption().query("allowWatchBookmarks", "true")).await {
            Ok(Ok(answer)) => {
                let bytes = StreamReader::new(answer.into_data_stream().map_err(std::io::Error::other));
                let lines = FramedRead::new(bytes, LinesCodec::new_with_max_length(MAX_EVENT));
                Ok(State::Streaming(lines.map(Result::ok).boxed().into()))
            }
            Ok(Err(refusal)) if refusal.code == 410 => Ok(State::Expired),
            Ok(Err(refusal)) if refusal.code < 500 => Err(self.refused(&refusal)),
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

fn is_change(event: &Value) -> bool {
    ["ADDED", "MODIFIED", "DELETED"].contains(&event["type"].text())
}

fn version_of(object: &Value) -> &str {
    object["metadata"]["resourceVersion"].text()
}

fn key(object: &Value) -> (String, String) {
    (object.namespace().to_owned(), object.name().to_owned())
}
