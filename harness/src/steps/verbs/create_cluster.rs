//! `create-cluster`: a cluster of the scenario's own.

use std::time::Duration;

use serde_json::Value;

use crate::cluster::Target;
use crate::failure::Result;
use crate::json::Json;
use crate::scenario::{Step, cluster_spec};
use crate::source::Problem;
use crate::steps::grammar::{Key, Needs, Pace, Shape, Verb};
use crate::steps::options::TIMEOUT;
use crate::steps::{Act, Seen};

pub static VERB: Verb = Verb {
    options: &[cluster_spec::KEYS, &[TIMEOUT]],
    needs: Needs::Nothing,
    pace: Pace::Own(Duration::from_secs(600)),
    vet,
    ..Verb::new(Key::new("create-cluster", Shape::Text, "A name for the new cluster"), |act| Box::pin(create(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    let given = cluster_spec::KEYS.iter().filter(|key| step.find(key.name).is_some());
    match given.map(|key| Some((key.name, step.fixed(key.name)?.clone()))).collect::<Option<Value>>() {
        Some(options) => cluster_spec::parse("checked", &options, step.span.source.folder())
            .map(drop)
            .map_err(|problem| problem.or_at(&step.find("image").unwrap_or(&step.given[0]).span)),
        None => Ok(()),
    }
}

async fn create(act: &Act<'_>) -> Result<Seen> {
    let name = act.subject().plain();
    let options: Value = cluster_spec::KEYS.iter().map(|key| (key.name, act.value(key.name).clone())).collect();
    let spec = cluster_spec::parse(&name, &options, act.step.span.source.folder())?;
    act.stage.add_cluster(Target { name, spec }, None, act.deadline).await.map(|()| Seen::default())
}
