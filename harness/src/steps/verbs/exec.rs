//! `exec`: a command in a container, over the API's WebSocket.

use futures::StreamExt;
use serde_json::Value;
use tokio::time::timeout_at;

use crate::api::{Request, Route, root_cause};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::process::{MAX_OUTPUT_MIB, Output};
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::{AS, CONTAINER, CONTAINS, EXIT, NAMESPACE, NARROW, REFUSAL, RESULT, RETRY};
use crate::steps::target::{self, Selection};
use crate::steps::{Act, Seen, command, verdict};

const OWN: &[Key] = &[Key::new("command", Shape::Words, "The command, as a string or a list; no shell").required()];

pub static VERB: Verb = Verb {
    options: &[OWN, CONTAINER, EXIT, NARROW, NAMESPACE, AS, RETRY, REFUSAL, CONTAINS, RESULT],
    needs: Needs::Containers,
    vet: target::vet,
    ..Verb::new(target::key("exec", "Run a command in a container"), |act| Box::pin(exec(act)))
};

async fn exec(act: &Act<'_>) -> Result<Seen> {
    let pod = Selection::of(act).await?.pod().await?;
    let route = Route::new("v1", "pods").within(pod.namespace()).named(pod.name()).sub("exec");
    act.session().admit_command(&route).await?;
    let request = Request::get(&route)
        .query("container", &target::container(act, &pod))
        .query("stdout", "true")
        .query("stderr", "true");
    let request = act.texts("command").iter().fold(request, |request, word| request.query("command", word));
    let upgrade = request.clone().impersonating(&act.identity());
    let client = act.session().api.client(&upgrade).await?;
    let mut socket = match client.connect(upgrade.to_http()?.map(|_| Vec::new())).await {
        Ok(connection) => connection.into_stream(),
        // Without the upgrade nothing runs, and the refusal comes in its usual form.
        Err(kube::Error::Api(status)) if status.code == 403 => return Ok(vec![act.send(request).await?].into()),
        Err(kube::Error::Api(status)) if ![401, 429, 502, 503, 504].contains(&status.code) => {
            return Err(Failure::mismatch(format!("the command did not start: {}", status.message)));
        }
        Err(error) => return Err(Failure::unchecked(format!("cannot reach {}: {}", pod.label(), root_cause(&error)))),
    };
    // Each message starts with its channel: 1 and 2 are the command's, and 3 has the Status at the end.
    let mut channels: [Vec<u8>; 4] = Default::default();
    let read = async {
        while let Some(Ok(message)) = socket.next().await {
            let is_data = message.is_binary();
            if let Some((channel @ 1..=3, bytes)) = message.into_data().split_first().filter(|_| is_data) {
                channels[usize::from(*channel)].extend(bytes);
            }
            if channels.iter().any(|bytes| bytes.len() > MAX_OUTPUT_MIB << 20) {
                return true;
            }
        }
        false
    };
    let overflowed = timeout_at(act.deadline, read).await;
    let [_, stdout, stderr, status] = channels.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let status: Value = serde_json::from_str(&status).unwrap_or_default();
    let code = status["details"]["causes"].list().iter().find(|cause| cause["reason"] == "ExitCode");
    let exit = if status["status"] == "Success" {
        Some(0)
    } else {
        code.and_then(|cause| cause["message"].text().parse().ok())
    };
    let output = Output { exit, stdout, stderr, overflowed: overflowed == Ok(true) };
    let failure = match overflowed {
        Ok(overflowed) if overflowed || exit.is_some() => return Ok(output.into()),
        Ok(_) if status.is_null() => Failure::unchecked("the connection ended before the command did"),
        Ok(_) => Failure::mismatch(format!("the command did not start: {}", status["message"].text())),
        Err(_) => command::still_running(act),
    };
    Err(verdict::with_output(failure, &output))
}
