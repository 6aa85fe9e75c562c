//! Why a step or a scenario did not pass.

use serde::{Deserialize, Serialize};

use crate::source::{Excerpt, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The cluster answered, and not as expected.
    Mismatch,
    /// The step names a resource or namespace that this cluster does not have.
    Unknown,
    /// The step is wrong in itself.
    Invalid,
    /// There is no answer to judge: no cluster, no rights, or a gap in what was seen.
    Unchecked,
}

#[derive(Debug, Clone, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
    pub details: Vec<Detail>,
    pub hint: Option<String>,
    pub excerpt: Option<Box<Excerpt>>,
    /// The option of the step to point at.
    #[serde(skip)]
    pub key: Option<&'static str>,
}

/// A titled block under a failure's source: mismatches, events, a diff, a log.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Detail {
    pub title: String,
    pub text: String,
}

const OVERDUE: &str = "timed out waiting for";
const INTERRUPTED: &str = "interrupted";

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), details: Vec::new(), hint: None, excerpt: None, key: None }
    }

    pub fn mismatch(message: impl Into<String>) -> Self {
        Self::new(Cause::Mismatch, message)
    }

    pub fn unknown(message: impl Into<String>) -> Self {
        Self::new(Cause::Unknown, message)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::Invalid, message)
    }

    pub fn unchecked(message: impl Into<String>) -> Self {
        Self::new(Cause::Unchecked, message)
    }

    /// The cluster answers, and did not do in time what it should have done by itself.
    pub fn overdue(what: &str) -> Self {
        Self::unchecked(format!("{OVERDUE} {what}"))
    }

    /// Where the cluster is what is under test, a missing API or an idle controller is a finding.
    pub fn blamed_on_cluster(self) -> Self {
        let is_its_fault = self.cause == Cause::Unknown || self.message.starts_with(OVERDUE);
        Self { cause: if is_its_fault { Cause::Mismatch } else { self.cause }, ..self }
    }

    pub fn interrupted() -> Self {
        Self::unchecked(INTERRUPTED)
    }

    pub fn is_interruption(&self) -> bool {
        self.message == INTERRUPTED
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Self { hint: hint.or(self.hint), ..self }
    }

    pub fn at(self, key: &'static str) -> Self {
        Self { key: self.key.or(Some(key)), ..self }
    }

    /// Adds a block, unless `text` is blank.
    pub fn detail(mut self, title: impl Into<String>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref().trim_end();
        if !text.is_empty() {
            self.details.push(Detail { title: title.into(), text: text.to_owned() });
        }
        self
    }

    /// Adds another failure as a block, with its place.
    pub fn along_with(self, lead: &str, other: Self) -> Self {
        let place = other.excerpt.map(|at| format!(", at {}:{}", at.file, at.line)).unwrap_or_default();
        let lines = [other.message].into_iter().chain(other.details.into_iter().map(|detail| detail.text));
        self.detail(format!("{lead}{place}"), lines.collect::<Vec<_>>().join("\n"))
    }

    /// The same failure as a reason why nothing could be checked.
    pub fn while_doing(self, what: &str) -> Self {
        Self { cause: Cause::Unchecked, message: format!("{what}: {}", self.message), ..self }
    }

    pub fn map_text(mut self, change: impl Fn(&str) -> String) -> Self {
        let details = self.details.iter_mut().flat_map(|detail| [&mut detail.title, &mut detail.text]);
        details.chain([&mut self.message]).chain(&mut self.hint).for_each(|text| *text = change(text));
        self
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { hint: problem.hint, excerpt: problem.excerpt, ..Self::invalid(problem.message) }
    }
}

/// Trouble with this machine (files, processes, downloads) means that nothing could be checked.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::unchecked(format!("{error:#}")))
    }
}
