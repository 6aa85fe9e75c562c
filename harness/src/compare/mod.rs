//! The same requests, different answers: collects each version's answers, and finds what changed.

pub mod accepted;
mod answer;
mod changes;
mod findings;
pub mod inputs;
mod manifests;
mod run;

use std::collections::BTreeMap;

pub use answer::Answer;
pub use findings::{Finding, Kind, find};
pub use run::run;

use crate::runner::Outcome;

/// What was asked: an object of a manifest, or a step.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Subject {
    pub file: String,
    pub line: usize,
    pub label: String,
}

/// For each subject and target, every answer that was seen.
#[derive(Default)]
pub struct Answers {
    pub by_subject: BTreeMap<Subject, BTreeMap<String, Vec<Answer>>>,
    /// The subjects that are meant to be accepted. A step may be meant to be refused.
    pub manifests: std::collections::BTreeSet<Subject>,
}

impl Answers {
    pub fn add(&mut self, subject: Subject, target: &str, answer: Answer) {
        self.by_subject.entry(subject).or_default().entry(target.to_owned()).or_default().push(answer);
    }

    pub fn add_steps(&mut self, outcome: &Outcome) {
        let mut times = BTreeMap::new();
        for (step, record) in outcome.steps.iter().filter_map(|step| Some((step, step.answer.as_ref()?))) {
            for answer in Answer::all_in(record) {
                // `each`, `use` and a file of several objects all give one line several answers.
                let time = times.entry((step.line, &step.label)).and_modify(|time| *time += 1).or_insert(1);
                let label = format!(
                    "{}, {}{}",
                    outcome.name,
                    step.label,
                    if *time > 1 { format!(" (#{time})") } else { String::new() }
                );
                self.add(Subject { file: outcome.file.clone(), line: step.line, label }, &outcome.target, answer);
            }
        }
    }
}

#[cfg(test)]
mod tests;
