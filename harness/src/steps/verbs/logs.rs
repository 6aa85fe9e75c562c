//! `logs`: a container's log.

use crate::api::{Request, Route};
use crate::failure::Result;
use crate::json::Json;
use crate::process::{MAX_OUTPUT_MIB, Output};
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::{AS, CONTAINER, CONTAINS, NAMESPACE, NARROW, REFUSAL, RESULT, RETRY};
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen};

const OWN: &[Key] = &[Key::new("previous", Shape::Flag, "The log of the container's last run")];

pub static VERB: Verb = Verb {
    options: &[OWN, CONTAINER, NARROW, NAMESPACE, AS, RETRY, REFUSAL, CONTAINS, RESULT],
    needs: Needs::Containers,
    vet: target::vet,
    only_reads: |_| true,
    ..Verb::new(target::key("logs", "Read a container's log"), |act| Box::pin(logs(act)))
};

async fn logs(act: &Act<'_>) -> Result<Seen> {
    let pod = Selection::of(act).await?.pod().await?;
    let request = Request::get(&Route::new("v1", "pods").within(pod.namespace()).named(pod.name()).sub("log"));
    let request = request
        .query("container", &target::container(act, &pod))
        .query("limitBytes", &((MAX_OUTPUT_MIB << 20) + 1).to_string())
        .maybe_query("previous", act.is_set("previous").then_some("true"));
    let response = act.send(request).await?;
    let overflowed = response.bytes.len() > MAX_OUTPUT_MIB << 20;
    let output = Output { stdout: response.body.text().to_owned(), overflowed, ..Output::default() };
    Ok(Seen { output: response.is_success().then_some(output), ..vec![response].into() })
}
