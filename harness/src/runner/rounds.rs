//! Exercises and lessons: several rounds, each from a clean start, and one outcome.

use std::sync::Arc;

use futures::future::join_all;
use tokio::time::Instant;

use super::lane::{Lane, Turn};
use super::{Event, Outcome, Verdict, play};
use crate::course::exercise::{Exercise, Trial};
use crate::course::first_with_others;
use crate::course::lesson::{Lesson, Reading};
use crate::scenario::Scenario;
use crate::snapshot::Update;
use crate::steps::Stage;

impl Lane {
    pub async fn prove(self: &Arc<Self>, scenario: &Scenario, exercise: &Exercise, turn: Turn) -> Outcome {
        let (started, trials) = (Instant::now(), Trial::all(scenario, exercise));
        let round = async |index: usize| {
            let stage = Stage::new(scenario, &self.run.settings);
            let outcome = self.play_round(scenario, &stage, trials[index].run(&stage)).await;
            let is_followed = turn == Turn::Last && index + 1 < trials.len();
            self.leave(scenario, stage, if is_followed { Turn::Alone } else { turn }).await;
            outcome
        };
        if turn == Turn::Shared {
            return merge(join_all((0..trials.len()).map(round)).await, started);
        }
        let mut outcomes = Vec::new();
        for index in 0..trials.len() {
            outcomes.push(round(index).await);
            if outcomes[index].verdict == Verdict::Unchecked {
                break;
            }
        }
        merge(outcomes, started)
    }

    /// Each `reset` begins a round. The last is not cleaned up: the cluster is the lesson's own, and ends with it.
    pub async fn read(self: &Arc<Self>, scenario: &Scenario, lesson: &Lesson) -> Outcome {
        let (started, mut reading) = (Instant::now(), Reading::new(scenario, lesson));
        // Versions may differ, and a lesson has room for one answer.
        reading.updates = self.run.settings.update == Update::Accept && self.run.plan.targets.len() == 1;
        reading.no_skips = self.run.plan.no_skips;
        let mut outcomes = Vec::new();
        for index in 0..lesson.part_count() {
            let stage = Stage::new(scenario, &self.run.settings);
            outcomes.push(self.play_round(scenario, &stage, reading.part(index, &stage)).await);
            if outcomes[index].failure.is_some() || index + 1 == lesson.part_count() {
                break;
            }
            self.leave(scenario, stage, Turn::Alone).await;
        }
        let mut outcome = merge(outcomes, started);
        reading.conclude(&mut outcome).into_iter().for_each(|note| (self.run.emit)(Event::Note(note)));
        outcome
    }

    async fn play_round(
        &self,
        scenario: &Scenario,
        stage: &Stage,
        work: impl Future<Output = crate::failure::Result<()>>,
    ) -> Outcome {
        play(scenario, stage, &self.target.name, self.site.as_ref(), self.setup.as_deref(), work).await
    }
}

/// There is always a round.
fn merge(mut rounds: Vec<Outcome>, started: Instant) -> Outcome {
    let steps = rounds.iter_mut().flat_map(|round| std::mem::take(&mut round.steps)).collect();
    let failure = first_with_others(rounds.iter_mut().filter_map(|round| round.failure.take()).collect()).err();
    let verdict = failure.as_ref().map_or(Verdict::Passed, Verdict::from);
    Outcome { verdict, failure, steps, seconds: started.elapsed().as_secs_f64(), ..rounds.swap_remove(0) }
}
