//! What the runner tells reporters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cluster::Info;
use crate::cluster::binaries::Download;
use crate::failure::{Cause, Failure};
use crate::steps::StepRecord;

pub enum Event {
    Download(Download),
    ClusterStarting {
        target: String,
    },
    ClusterReady {
        info: Info,
        seconds: f64,
    },
    /// Something outside any scenario's steps went wrong: a cluster's start, `setup`, or clean-up.
    Trouble(Trouble),
    /// For the user to know, such as where a kept cluster is.
    Note(String),
    /// What a file does to no effect, with its place.
    Warning(String),
    Started {
        name: String,
    },
    Finished(Arc<Outcome>),
    CleaningUp,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trouble {
    pub target: String,
    pub failure: Failure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    Skipped,
    /// Could not check.
    Unchecked,
    Failed,
    /// The scenario is wrong in a way that showed only when it ran.
    Invalid,
}

impl From<&Failure> for Verdict {
    fn from(failure: &Failure) -> Self {
        match failure.cause {
            Cause::Mismatch => Self::Failed,
            Cause::Unknown | Cause::Invalid => Self::Invalid,
            Cause::Unchecked => Self::Unchecked,
        }
    }
}

/// One scenario on one target. It holds no secret.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub title: Option<String>,
    pub file: String,
    pub tags: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upstream: Vec<String>,
    pub target: String,
    pub verdict: Verdict,
    pub seconds: f64,
    /// Why it was skipped, or not started.
    pub reason: Option<String>,
    pub failure: Option<Failure>,
    pub steps: Vec<StepRecord>,
    pub snapshots_written: Vec<String>,
}

impl Outcome {
    /// Why it did not pass, in a line.
    pub fn why(&self) -> &str {
        self.failure.as_ref().map(|failure| &failure.message).or(self.reason.as_ref()).map_or("", String::as_str)
    }
}
