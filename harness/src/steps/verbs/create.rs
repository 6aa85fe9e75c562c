//! `create`: POST.

use crate::api::Request;
use crate::failure::Result;
use crate::steps::grammar::Verb;
use crate::steps::options::{AS, DRY_RUN, MATCH, NAMESPACE, REFUSAL, RESULT, RETRY, TEMPLATE, WARNS, WRITING};
use crate::steps::{Act, Seen, objects};

pub static VERB: Verb = Verb {
    options: &[WRITING, DRY_RUN, TEMPLATE, NAMESPACE, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    disturbs: |sketch| sketch.writes_objects_widely(),
    ..Verb::new(objects::key("create", "Create objects"), |act| Box::pin(create(act)))
};

async fn create(act: &Act<'_>) -> Result<Seen> {
    objects::send_each(act, |route, object| act.write(Request::post(&route.named(""), &object), "kubetrial")).await
}
