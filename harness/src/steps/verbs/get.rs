//! `get`: one read.

use crate::api::Request;
use crate::failure::Result;
use crate::scenario::Step;
use crate::source::Problem;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

const TABLE: &str = "application/json;as=Table;v=v1;g=meta.k8s.io";

const OWN: &[Key] = &[
    Key::new("table", Shape::Flag, "Ask for the server's table"),
    Key::new("subresource", Shape::Text, "Such as status or scale, of a named object"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, NARROW, NAMESPACE, ALL_NAMESPACES, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    vet,
    disturbs: |sketch| sketch.reads_widely(),
    only_reads: |_| true,
    ..Verb::new(target::key("get", "Read the target once"), |act| Box::pin(get(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    let narrowing = ["where", "limit", "selector", "field-selector", "all-namespaces"];
    target::vet(step).and(step.exclude("table", &narrowing[..2])).and(step.exclude("subresource", &narrowing))
}

async fn get(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    let route = selection.route.clone().sub(&selection.subresource()?);
    let is_one = selection.is_named() && act.step.find("where").is_none() || act.is_set("subresource");
    let request = if is_one { Request::get(&route) } else { selection.list() };
    if act.is_set("table") {
        return Ok(vec![act.send(request.header("accept", TABLE).query("includeObject", "None")).await?].into());
    }
    let response = act.send(request).await?;
    if is_one || !response.is_success() {
        return Ok(vec![response].into());
    }
    let objects = selection.narrow_answer(response.body.clone()).await?;
    let selected_kind = Some((route.api_version, selection.resource.kind.clone()));
    Ok(Seen { responses: vec![response], objects, is_selection: true, selected_kind, ..Seen::default() })
}
