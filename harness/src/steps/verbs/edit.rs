//! `edit`: reads an object, changes it, and sends all of it back with PUT.

use crate::api::{Request, Response, Route};
use crate::failure::Result;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::*;
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

const OWN: &[Key] = &[
    Key::new("merge", Shape::Map, "The change, as a JSON merge patch").required(),
    Key::new("subresource", Shape::Text, "Such as status or scale"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, WRITING, DRY_RUN, NARROW, NAMESPACE, ALL_NAMESPACES, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    vet: target::vet,
    disturbs: |sketch| sketch.writes_target_widely(),
    ..Verb::new(target::key("edit", "Read the target, change it, and replace it"), |act| Box::pin(edit(act)))
};

async fn edit(act: &Act<'_>) -> Result<Seen> {
    let selection = Selection::of(act).await?;
    let subresource = selection.subresource()?;
    selection.send_to_each(|route| edit_one(act, route.sub(&subresource))).await
}

async fn edit_one(act: &Act<'_>, route: Route) -> Result<Response> {
    let names_a_version = !act.value("merge")["metadata"]["resourceVersion"].is_null();
    loop {
        // As the run's own user, so that `as` is about the update alone.
        let mut read = act.session().send(Request::get(&route)).await?;
        if !read.is_success() {
            return Ok(read);
        }
        json_patch::merge(&mut read.body, act.value("merge"));
        let response = act.write(Request::put(&route, &read.body), "kubetrial").await?;
        if names_a_version || !super::replace::lost_a_race(&response) {
            return Ok(response);
        }
    }
}
