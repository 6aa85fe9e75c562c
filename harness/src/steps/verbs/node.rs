//! `node`: takes a node away, or brings it back.

use crate::api::{Request, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::source::did_you_mean;
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::{Act, Seen};

const OWN: &[Key] =
    &[Key::new("state", Shape::OneOf(&["stopped", "paused", "partitioned", "running"]), "The state to put it in")
        .required()];

pub static VERB: Verb = Verb {
    options: &[OWN],
    needs: Needs::OwnCluster,
    disturbs: |_| true,
    ..Verb::new(Key::new("node", Shape::Text, "A node's name"), |act| Box::pin(node(act)))
};

async fn node(act: &Act<'_>) -> Result<Seen> {
    let (session, name) = (act.session(), act.subject().plain());
    // The API server may be on the node that is to come back.
    if !session.has_faulted(&name) {
        let nodes = session.api.call(Request::get(&Route::new("v1", "nodes"))).await?;
        let names: Vec<&str> = nodes["items"].list().iter().map(Json::name).collect();
        if !names.contains(&name.as_str()) {
            let hint = did_you_mean(&name, &names).unwrap_or_else(|| format!("it has {}", names.join(", ")));
            return Err(Failure::unknown(format!("this cluster has no node `{name}`")).hint(hint));
        }
    }
    let state = serde_json::from_value(act.value("state").clone()).map_err(anyhow::Error::from)?;
    session.set_node(&name, state).await.map(|()| Seen::default())
}
