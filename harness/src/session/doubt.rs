//! Writes whose answer never came, and what they may have created.

use jiff::{SignedDuration, Timestamp};

use super::ledger::Created;
use crate::api::{Api, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;

/// The API server gives a request up after this long.
const LONGEST_WRITE: SignedDuration = SignedDuration::from_secs(60);

#[derive(Clone)]
pub struct Doubt {
    /// An object that was not there just before the write, or a collection if that much is not known.
    pub route: Route,
    pub sent: Timestamp,
}

impl Doubt {
    pub fn now(route: Route) -> Self {
        Self { route, sent: Timestamp::now() }
    }
}

/// Adds what the writes did create to `created`. What cannot be told from somebody else's is left, and named in the
/// failure that this gives.
pub async fn resolve(api: &Api, doubts: &[Doubt], created: &mut Vec<Created>) -> Result<Option<Failure>> {
    let mut unknown = String::new();
    for Doubt { route, sent } in doubts {
        if route.name.is_empty() {
            unknown += &format!("one of the {}, if it was made at about {sent:.0}\n", route.label());
        } else if let Some(object) = api.get(&route.path()).await? {
            match object["metadata"]["creationTimestamp"].text().parse::<Timestamp>() {
                Ok(born) if born.duration_since(*sent).abs() <= LONGEST_WRITE => {
                    created.push(Created { route: route.clone(), uid: object.uid().to_owned() });
                }
                _ => unknown += &format!("{}\n", route.label()),
            }
        }
    }
    let failure = Failure::unchecked("a write got no answer, so what it created is not known");
    Ok((!unknown.is_empty()).then(|| failure.detail("left, since it may be somebody else's", unknown)))
}
