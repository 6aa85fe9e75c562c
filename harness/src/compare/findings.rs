//! Changes, grouped across objects and ranked.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::changes::{self, Change};
use super::{Answer, Answers, Subject};
use crate::cluster::Info;

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    NowRefused,
    NowAccepted,
    NewWarning,
    Value,
    Wording,
    /// No difference, and nothing that could be compared either.
    AlwaysRefused,
}

impl Kind {
    pub fn words(self) -> &'static str {
        match self {
            Self::NowRefused => "now refused",
            Self::NowAccepted => "now accepted",
            Self::NewWarning => "new warning",
            Self::Value => "different value",
            Self::Wording => "different wording",
            Self::AlwaysRefused => "refused by every version",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub summary: String,
    /// The first version with the change, and the compared version before it.
    pub since: Option<String>,
    pub previous: Option<String>,
    /// As the first of `subjects` had it.
    pub before: String,
    pub after: String,
    pub subjects: Vec<Subject>,
    pub accepted: bool,
}

impl Finding {
    /// `now refused in 1.32.3`.
    pub fn heading(&self) -> String {
        format!(
            "{}{}",
            self.kind.words(),
            self.since.as_ref().map(|version| format!(" in {version}")).unwrap_or_default()
        )
    }
}

/// `clusters` are oldest first.
pub fn find(answers: &Answers, clusters: &[Info]) -> Vec<Finding> {
    // Two clusters of one version differ in something else, which their names tell.
    let name = |index: usize| match &clusters[index] {
        this if clusters.iter().filter(|other| other.version == this.version).count() > 1 => this.target.clone(),
        this => this.version.to_string(),
    };
    let mut grouped: BTreeMap<(Kind, usize, String), Finding> = BTreeMap::new();
    for (subject, by_target) in &answers.by_subject {
        let seen: Vec<(usize, &Vec<Answer>)> = clusters
            .iter()
            .enumerate()
            .filter_map(|(index, cluster)| Some((index, by_target.get(&cluster.target)?)))
            .collect();
        let mut found: Vec<(Option<(usize, usize)>, Change)> = Vec::new();
        for pair in seen.windows(2) {
            found.extend(
                steady_changes(pair[0].1, pair[1].1).into_iter().map(|change| (Some((pair[0].0, pair[1].0)), change)),
            );
        }
        let refusals: Option<Vec<_>> = seen.iter().map(|(_, answers)| answers[0].refusal.as_ref()).collect();
        if let Some(causes) = refusals.filter(|_| answers.manifests.contains(subject)).and_then(|mut all| all.pop()) {
            found = causes
                .iter()
                .map(|cause| (None, Change::new(Kind::AlwaysRefused, changes::general(cause), ["", cause])))
                .collect();
        }
        for (versions, Change { kind, summary, before, after }) in found {
            let (previous, since) = versions.map(|(previous, since)| (name(previous), name(since))).unzip();
            let key = (kind, versions.map_or(0, |(_, since)| since), summary.clone());
            let new =
                || Finding { kind, summary, since, previous, before, after, subjects: Vec::new(), accepted: false };
            let subjects = &mut grouped.entry(key).or_insert_with(new).subjects;
            if subjects.last() != Some(subject) {
                subjects.push(subject.clone());
            }
        }
    }
    grouped.into_values().collect()
}

/// The changes that show between every old answer and every new one. Any other came of timing.
fn steady_changes(old: &[Answer], new: &[Answer]) -> BTreeSet<Change> {
    let pairs = old
        .iter()
        .flat_map(|old| new.iter().map(move |new| changes::between(old, new).into_iter().collect::<BTreeSet<_>>()));
    pairs.reduce(|steady, next| &steady & &next).unwrap_or_default()
}
