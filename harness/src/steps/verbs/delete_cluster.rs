//! `delete-cluster`: one that this scenario created.

use std::time::Duration;

use crate::json::Json;
use crate::steps::Seen;
use crate::steps::grammar::{Key, Needs, Pace, Shape, Verb};

pub static VERB: Verb = Verb {
    needs: Needs::Nothing,
    pace: Pace::Own(Duration::from_secs(120)),
    ..Verb::new(Key::new("delete-cluster", Shape::Text, "The name of a cluster that this scenario created"), |act| {
        Box::pin(async { act.stage.delete_cluster(&act.subject().plain()).await.map(|()| Seen::default()) })
    })
};
