//! `evict`: asks for a pod's deletion in the way that disruption budgets can refuse.

use serde_json::json;

use crate::api::{Request, Route};
use crate::failure::Result;
use crate::steps::grammar::Verb;
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

pub static VERB: Verb = Verb {
    options: &[DRY_RUN, NARROW, NAMESPACE, ALL_NAMESPACES, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    vet: target::vet,
    disturbs: |sketch| sketch.writes_target_widely(),
    ..Verb::new(target::key("evict", "Evict the target pods"), |act| Box::pin(evict(act)))
};

async fn evict(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    selection.resource.require_subresource("eviction")?;
    let evict_one = |route: Route| {
        let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": route.name}});
        act.send(Request::post(&route.sub("eviction"), &eviction))
    };
    selection.send_to_each(evict_one).await
}
