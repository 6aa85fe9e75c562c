//! `sleep`: for when time itself is the subject.

use crate::steps::Seen;
use crate::steps::grammar::{Key, Needs, Pace, Shape, Verb};

pub static VERB: Verb = Verb {
    needs: Needs::Nothing,
    pace: Pace::Nesting,
    ..Verb::new(Key::new("sleep", Shape::Duration, "How long"), |act| {
        Box::pin(async {
            tokio::time::sleep(act.duration("sleep").unwrap_or_default()).await;
            Ok(Seen::default())
        })
    })
};
