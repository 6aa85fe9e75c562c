//! `use`: the steps in another file.

use crate::failure::Result;
use crate::json::Json;
use crate::steps::grammar::{Key, Needs, Pace, Shape, Verb};
use crate::steps::{Act, Seen};

pub static VERB: Verb = Verb {
    options: &[&[Key::new("with", Shape::Map, "Values for the file's steps")]],
    needs: Needs::Nothing,
    pace: Pace::Nesting,
    ..Verb::new(Key::new("use", Shape::StepsFile, "A file of steps under fixtures/"), |act| Box::pin(use_file(act)))
};

async fn use_file(act: &Act<'_>) -> Result<Seen> {
    let mut locals = act.locals.clone();
    act.value("with").fields().for_each(|(name, value)| locals.set(name, value.clone()));
    let used_at = format!("{}:{}", crate::source::shown(&act.step.span.source.path), act.step.span.line());
    let result = act.stage.perform(act.step.steps("use"), &locals).await;
    result.map(|()| Seen::default()).map_err(|failure| failure.detail("used at", used_at))
}
