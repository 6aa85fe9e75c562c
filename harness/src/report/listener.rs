//! Hears a run's events, and at its end writes the summary and the reports.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio_util::sync::CancellationToken;

use super::{Destination, Results, Terminal, github};
use crate::exit::Exit;
use crate::runner::{Events, Plan};

pub struct Listener {
    heard: Arc<Mutex<(Results, Terminal)>>,
    started: Instant,
    interrupted: CancellationToken,
    annotations: Option<github::Annotations>,
}

impl Listener {
    pub fn new(plan: &Plan, terminal: Terminal) -> Self {
        let targets = plan.targets.iter().map(|target| target.name.clone()).collect();
        Self::of(targets, plan.settings.host.interrupted.clone(), terminal)
    }

    pub fn of(targets: Vec<String>, interrupted: CancellationToken, mut terminal: Terminal) -> Self {
        terminal.is_matrix = targets.len() > 1;
        let results = Results { targets, ..Results::default() };
        Self {
            heard: Arc::new(Mutex::new((results, terminal))),
            started: Instant::now(),
            interrupted,
            annotations: github::Annotations::begin(),
        }
    }

    pub fn events(&self) -> Events {
        let heard = self.heard.clone();
        Arc::new(move |event| {
            let (results, terminal) = &mut *heard.lock().unwrap();
            results.absorb(&event);
            terminal.show(&event);
        })
    }

    /// So far, in an order that does not depend on timing.
    pub fn results(&self) -> Results {
        let mut results = self.heard.lock().unwrap().0.clone();
        results.sort();
        Results {
            interrupted: self.interrupted.is_cancelled(),
            seconds: self.started.elapsed().as_secs_f64(),
            ..results
        }
    }

    pub fn conclude(self, results: &Results, reports: &[Destination]) -> anyhow::Result<Exit> {
        self.heard.lock().unwrap().1.summarise(results);
        self.annotations.into_iter().for_each(|annotations| annotations.end(results));
        let written: Vec<_> = reports.iter().map(|report| report.write(results)).collect();
        written.into_iter().collect::<anyhow::Result<()>>().map(|()| results.exit())
    }
}
