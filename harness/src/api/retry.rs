//! Whether a request that got no answer is sent again, and when.

use std::time::Duration;

use tokio::time::Instant;

use super::{Request, Response};
use crate::failure::Result;

/// How long a request that is safe to repeat is repeated for.
const PATIENCE: Duration = Duration::from_secs(2);
/// So many tries are made also if the first ones were slow.
const FEWEST_TRIES: usize = 3;
/// No try starts after this, also if the server asks for one.
const LONGEST: Duration = Duration::from_secs(20);

pub(super) struct Retries {
    began: Instant,
    tries: usize,
    pause: Backoff,
}

impl Retries {
    pub fn new() -> Self {
        let began = Instant::now();
        Self { began, tries: 0, pause: Backoff::until(began + PATIENCE, Duration::from_millis(250)) }
    }

    /// Gives the outcome of the request, or pauses and gives `None` if it is to be sent again.
    pub async fn conclude(&mut self, request: &Request, answer: Result<Response>) -> Option<Result<Response>> {
        let (trouble, asked) = match answer {
            Ok(response) if !response.is_no_answer() => return Some(Ok(response)),
            Ok(response) => (response.failure(), asked_pause(&response)),
            Err(failure) => (failure, None),
        };
        self.tries += 1;
        let is_owed = self.tries < FEWEST_TRIES && self.began.elapsed() < LONGEST;
        let again = match asked {
            Some(pause) if pause < LONGEST.saturating_sub(self.began.elapsed()) => {
                tokio::time::sleep(pause).await;
                true
            }
            Some(_) => false,
            None => request.is_safe_to_repeat() && (self.pause.wait().await || is_owed),
        };
        (!again).then_some(Err(trouble))
    }
}

/// The API server sends 429 with Retry-After before it acts. Any other error may have come after.
fn asked_pause(response: &Response) -> Option<Duration> {
    const SHORTEST: Duration = Duration::from_millis(20);
    let header = response.headers.get(http::header::RETRY_AFTER).filter(|_| response.is_overload())?;
    let asked = Duration::from_secs(header.to_str().ok()?.parse().ok()?);
    // A new CRD's cache asks for a second, and needs milliseconds.
    Some(if response.message().contains("storage is (re)initializing") { SHORTEST } else { asked.max(SHORTEST) })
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
