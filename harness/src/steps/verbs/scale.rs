//! `scale`: a patch to the scale subresource, under a manager of its own as kubectl's is.

use serde_json::json;

use crate::api::Request;
use crate::failure::Result;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

const OWN: &[Key] = &[
    Key::new("replicas", Shape::Count, "The number of replicas").required(),
    Key::new("field-manager", Shape::Text, "The manager that owns the field (default kubetrial-scale)"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, DRY_RUN, NARROW, NAMESPACE, ALL_NAMESPACES, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    vet: target::vet,
    disturbs: |sketch| sketch.writes_target_widely(),
    ..Verb::new(target::key("scale", "Set the target's replicas"), |act| Box::pin(scale(act)))
};

async fn scale(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    selection.resource.require_subresource("scale")?;
    let patch = json!({"spec": {"replicas": act.value("replicas")}});
    selection.send_to_each(|route| act.write(Request::merge(&route.sub("scale"), &patch), "kubetrial-scale")).await
}
