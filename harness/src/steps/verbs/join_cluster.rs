//! `join-cluster`: one more existing cluster for the scenario's steps.

use crate::cluster::{Spec, Target};
use crate::failure::Result;
use crate::json::Json;
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::TIMEOUT;
use crate::steps::{Act, Seen};

const OWN: &[Key] = &[
    Key::new("context", Shape::Text, "The cluster's context").required(),
    Key::new("kubeconfig", Shape::Text, "The file that has it, if not --kubeconfig or the usual ones"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, &[TIMEOUT]],
    needs: Needs::Nothing,
    ..Verb::new(Key::new("join-cluster", Shape::Text, "A name for an existing cluster"), |act| Box::pin(join(act)))
};

async fn join(act: &Act<'_>) -> Result<Seen> {
    let target = Target { name: act.subject().plain(), spec: Spec::Existing(act.text("context")) };
    let kubeconfig = act.text("kubeconfig").map(|file| act.step.span.source.folder().join(file));
    act.stage.add_cluster(target, kubeconfig, act.deadline).await.map(|()| Seen::default())
}
