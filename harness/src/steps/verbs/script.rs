//! `script`: Bash, stopping at the first command that fails.

use crate::failure::Result;
use crate::process::{Running, with_descendants};
use crate::scenario::Step;
use crate::source::Problem;
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::{CONTAINS, ENV, EXIT, RESULT, RETRY};
use crate::steps::{Act, Seen, command};

const OWN: &[Key] = &[Key::new("background", Shape::Flag, "Leave it running until the scenario has been cleaned up")];

pub static VERB: Verb = Verb {
    options: &[OWN, ENV, EXIT, RETRY, CONTAINS, RESULT],
    needs: Needs::Kubectl,
    vet,
    ..Verb::new(Key::new("script", Shape::Script, "A Bash script"), |act| Box::pin(script(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    if step.subject_as_written().is_some_and(|script| script.contains("${{")) {
        let problem = step.given[0].span.problem("a script is never substituted into");
        return Err(problem.hint("pass the value through `env: {NAME: \"${{ … }}\"}` and read \"$NAME\""));
    }
    step.exclude("background", &["exit", "retry", "contains", "that", "save", "snapshot"])
}

async fn script(act: &Act<'_>) -> Result<Seen> {
    let mut bash = with_descendants("bash");
    bash.args(["-e", "-o", "pipefail", "-c", &act.text("script").unwrap_or_default()]);
    command::prepare(act, &mut bash).await?;
    if !act.is_set("background") {
        return command::run(act, bash).await;
    }
    // A controller works in every namespace and during clean-up, so it gets the cluster's own credentials.
    let session = act.session();
    let direct = session.proxy().await?.folder().join("direct-kubeconfig");
    session.site.cluster.write_kubeconfig(&direct, &session.namespace)?;
    if act.value("env").get("KUBECONFIG").is_none() {
        bash.env("KUBECONFIG", direct);
    }
    act.stage.keep_running(act.label(), Running::start(bash, "")?);
    Ok(Seen::default())
}
