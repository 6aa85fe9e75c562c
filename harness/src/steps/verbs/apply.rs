//! `apply`: server-side apply.

use crate::api::Request;
use crate::failure::Result;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::{AS, DRY_RUN, MATCH, NAMESPACE, REFUSAL, RESULT, RETRY, TEMPLATE, WARNS, WRITING};
use crate::steps::{Act, Seen, objects};

const OWN: &[Key] = &[Key::new("force-conflicts", Shape::Flag, "Take fields over from their other managers")];

pub static VERB: Verb = Verb {
    options: &[OWN, WRITING, DRY_RUN, TEMPLATE, NAMESPACE, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    disturbs: |sketch| sketch.writes_objects_widely(),
    ..Verb::new(objects::key("apply", "Apply objects, server-side"), |act| Box::pin(apply(act)))
};

async fn apply(act: &Act<'_>) -> Result<Seen> {
    objects::send_each(act, |route, object| async move {
        objects::require_name(&route, &object)?;
        let request = Request::patch(&route, "apply-patch+yaml", &object);
        act.write(request.maybe_query("force", act.is_set("force-conflicts").then_some("true")), "kubetrial").await
    })
    .await
}
