//! The file of known differences.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{Finding, Kind};
use crate::source::{self, Dialect, Problem, Source};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    change: Kind,
    summary: String,
    /// If given, it is accepted for these alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    objects: Option<BTreeSet<String>>,
    /// The user's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

impl Known {
    fn is_about(&self, finding: &Finding) -> bool {
        self.change == finding.kind && self.summary == finding.summary
    }

    fn covers(&self, finding: &Finding) -> bool {
        let lists =
            |objects: &BTreeSet<String>| finding.subjects.iter().all(|subject| objects.contains(&subject.label));
        self.is_about(finding) && self.objects.as_ref().is_none_or(lists)
    }
}

pub fn read(path: &Path) -> Result<Vec<Known>, Problem> {
    let documents = source::parse(&Source::read(path)?, Dialect::Strict)?;
    let entry = |node: &source::Node| {
        serde_json::from_value(node.to_json()).map_err(|error| node.span.problem(error.to_string()))
    };
    documents.iter().flat_map(source::Node::one_or_many).map(entry).collect()
}

pub fn mark(findings: &mut [Finding], known: &[Known]) {
    findings.iter_mut().for_each(|finding| finding.accepted = known.iter().any(|known| known.covers(finding)));
}

/// Adds to the end of the file, so that its comments stay. A refusal is accepted object by object: one more object
/// that cannot be deployed is news, where one more with a new default is not.
pub fn add(path: &Path, findings: &mut [Finding]) -> anyhow::Result<usize> {
    let entry = |finding: &mut Finding| {
        finding.accepted = true;
        let is_refusal = [Kind::NowRefused, Kind::AlwaysRefused].contains(&finding.kind);
        let objects = is_refusal.then(|| finding.subjects.iter().map(|subject| subject.label.clone()).collect());
        Known { change: finding.kind, summary: finding.summary.clone(), objects, note: None }
    };
    let new: Vec<Known> = findings.iter_mut().filter(|finding| !finding.accepted).map(entry).collect();
    let old = if path.exists() { Source::read(path)?.text.clone() + "\n---\n" } else { String::new() };
    if !new.is_empty() || old.is_empty() {
        let text = old.replace("\n\n---\n", "\n---\n")
            + &source::to_yaml(&serde_json::to_value(&new).context("cannot write YAML")?);
        source::write_whole(path, &text)?;
    }
    Ok(new.len())
}
