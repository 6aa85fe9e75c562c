//! Exercises and lessons: several rounds, each from a clean start, and one outcome.

use std::sync::Arc;

use futures::future::join_all;
use tokio::time::Instant;

use super::lane::{Lane, Turn};
use super::{Outcome, Verdict, play};
use crate::course::exercise::{Exercise, Trial};
use crate::course::first_with_others;
use crate::scenario::Scenario;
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

    async fn play_round(
        &self,
        scenario: &Scenario,
        stage: &Stage,
        work: impl Future<Output = crate::failure::Result<()>>,
    ) -> Outcome {
        play(scenario, stage, &self.target.name, self.site.as_ref(), self.setup.as_ref(), work).await
    }
}

/// There is always a round.
fn merge(mut rounds: Vec<Outcome>, started: Instant) -> Outcome {
    let steps = rounds.iter_mut().flat_map(|round| std::mem::take(&mut round.steps)).collect();
    let failure = first_with_others(rounds.iter_mut().filter_map(|round| round.failure.take()).collect()).err();
    let verdict = failure.as_ref().map_or(Verdict::Passed, Verdict::from);
    Outcome { verdict, failure, steps, seconds: started.elapsed().as_secs_f64(), ..rounds.swap_remove(0) }
}
