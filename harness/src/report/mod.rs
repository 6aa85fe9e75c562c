//! Turns the runner's events into something to read. Talks to the terminal and to report files.

pub mod render;
mod terminal;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use terminal::Terminal;

use crate::cluster::Info;
use crate::exit::Exit;
use crate::runner::{Event, Outcome, Trouble, Verdict};

/// All that a run found.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Results {
    /// In the order asked for, also those that did not start.
    pub targets: Vec<String>,
    pub clusters: Vec<Info>,
    pub scenarios: Vec<Arc<Outcome>>,
    pub troubles: Vec<Trouble>,
    pub unused_snapshots: Vec<String>,
    pub interrupted: bool,
    pub seconds: f64,
}

impl Results {
    pub fn absorb(&mut self, event: &Event) {
        match event {
            Event::ClusterReady { info, .. } => self.clusters.push(info.clone()),
            Event::Finished(outcome) => self.scenarios.push(outcome.clone()),
            Event::Trouble(trouble) => self.troubles.push(trouble.clone()),
            _ => {}
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.scenarios.iter().filter(|outcome| outcome.verdict == verdict).count()
    }

    /// `3 passed, 1 failed, 2 skipped`.
    pub fn tally(&self) -> String {
        let always = format!("{} passed, {} failed", self.count(Verdict::Passed), self.count(Verdict::Failed));
        let others = [
            (Verdict::Invalid, "invalid"),
            (Verdict::Unchecked, "could not be checked"),
            (Verdict::Skipped, "skipped"),
        ];
        let present = others.into_iter().filter(|(verdict, _)| self.count(*verdict) > 0);
        present.fold(always, |line, (verdict, word)| format!("{line}, {} {word}", self.count(verdict)))
    }

    /// What is known to be wrong outranks what is not known.
    pub fn exit(&self) -> Exit {
        match self.scenarios.iter().map(|outcome| outcome.verdict).max() {
            _ if self.interrupted => Exit::Interrupted,
            Some(Verdict::Invalid) => Exit::Invalid,
            Some(Verdict::Failed) => Exit::Failed,
            Some(Verdict::Unchecked) => Exit::Unchecked,
            _ if !self.troubles.is_empty() => Exit::Unchecked,
            _ if self.count(Verdict::Passed) == 0 => Exit::NothingRan,
            _ => Exit::Passed,
        }
    }
}
