//! `patch`: a merge, strategic or JSON patch.

use crate::api::Request;
use crate::failure::Result;
use crate::scenario::Step;
use crate::source::Problem;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

const FLAVOURS: [(&str, &str); 3] =
    [("merge", "merge-patch+json"), ("strategic", "strategic-merge-patch+json"), ("json", "json-patch+json")];

const OWN: &[Key] = &[
    Key::new("merge", Shape::Map, "A JSON merge patch"),
    Key::new("strategic", Shape::Map, "A strategic merge patch"),
    Key::new("json", Shape::List, "A JSON patch"),
    Key::new("subresource", Shape::Text, "Such as status or scale"),
];

pub static VERB: Verb = Verb {
    options: &[
        OWN,
        WRITING,
        DRY_RUN,
        IGNORE_NOT_FOUND,
        NARROW,
        NAMESPACE,
        ALL_NAMESPACES,
        AS,
        RETRY,
        REFUSAL,
        WARNS,
        MATCH,
        RESULT,
    ],
    vet,
    disturbs: |sketch| sketch.writes_target_widely(),
    ..Verb::new(target::key("patch", "Patch the target"), |act| Box::pin(patch(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    target::vet(step).and(step.require_one_of(&FLAVOURS.map(|(key, _)| key)))
}

async fn patch(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    let subresource = selection.subresource()?;
    let (key, flavour) = FLAVOURS.into_iter().find(|(key, _)| act.is_set(key)).unwrap_or(FLAVOURS[0]);
    selection
        .send_to_each(|route| act.write(Request::patch(&route.sub(&subresource), flavour, act.value(key)), "kubetrial"))
        .await
}
