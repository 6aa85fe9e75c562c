//! What a run found, and the exit code that this comes to.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cluster::Info;
use crate::compare::{Finding, Kind};
use crate::exit::Exit;
use crate::runner::{Event, Outcome, Trouble, Verdict};
use crate::scenario::Part;
use crate::text::counted;

/// A scenario's outcome on each target.
pub struct Row<'a> {
    pub name: &'a str,
    pub cells: Vec<Option<&'a Outcome>>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Results {
    /// In the order asked for, also those that did not start.
    pub targets: Vec<String>,
    pub clusters: Vec<Info>,
    pub scenarios: Vec<Arc<Outcome>>,
    pub troubles: Vec<Trouble>,
    pub unused_snapshots: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub warnings: BTreeSet<String>,
    /// For `compare`: how many objects and steps at least two clusters answered.
    pub compared: Option<usize>,
    pub findings: Vec<Finding>,
    /// Under `--shard`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Part>,
    pub interrupted: bool,
    pub seconds: f64,
}

impl Results {
    pub fn absorb(&mut self, event: &Event) {
        match event {
            Event::ClusterReady { info, .. } if self.clusters.iter().all(|known| known.target != info.target) => {
                self.clusters.push(info.clone())
            }
            Event::Finished(outcome) => self.scenarios.push(outcome.clone()),
            Event::Trouble(trouble) => self.troubles.push(trouble.clone()),
            Event::Warning(line) => _ = self.warnings.insert(line.clone()),
            _ => {}
        }
    }

    /// Into an order that does not depend on timing.
    pub fn sort(&mut self) {
        let place = |target: &str| self.targets.iter().position(|known| known == target);
        self.scenarios.sort_by_cached_key(|outcome| (outcome.name.clone(), place(&outcome.target)));
        self.clusters.sort_by_key(|cluster| place(&cluster.target));
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.scenarios.iter().filter(|outcome| outcome.verdict == verdict).count()
    }

    /// Whether any scenario claims one of upstream's conformance behaviours.
    pub fn names_upstream(&self) -> bool {
        self.scenarios.iter().any(|outcome| !outcome.upstream.is_empty())
    }

    /// The target with its real version and its kind of nodes, if it started.
    pub fn describe(&self, target: &str) -> String {
        let started = self.clusters.iter().find(|cluster| cluster.target == target);
        started.map_or_else(|| format!("{target} (not started)"), Info::to_string)
    }

    pub fn clusters_oldest_first(&self) -> Vec<Info> {
        let mut clusters = self.clusters.clone();
        clusters.sort_by(|a, b| a.version.cmp(&b.version));
        clusters
    }

    /// The worst rows first. Of repeated runs, a cell has the worst.
    pub fn grid(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        for runs in self.scenarios.chunk_by(|a, b| a.name == b.name) {
            let cell = |target: &String| {
                runs.iter().filter(|it| it.target == *target).max_by_key(|it| it.verdict).map(|it| &**it)
            };
            rows.push(Row { name: &runs[0].name, cells: self.targets.iter().map(cell).collect() });
        }
        rows.sort_by_key(|row| row.cells.iter().flatten().all(|outcome| outcome.verdict <= Verdict::Skipped));
        rows
    }

    fn count_findings(&self, wanted: impl Fn(&Finding) -> bool) -> usize {
        self.findings.iter().filter(|finding| wanted(finding)).count()
    }

    fn new_differences(&self) -> usize {
        self.count_findings(|finding| !finding.accepted && finding.kind != Kind::AlwaysRefused)
    }

    fn always_refused(&self) -> usize {
        let findings = self.findings.iter().filter(|finding| !finding.accepted && finding.kind == Kind::AlwaysRefused);
        findings.flat_map(|finding| &finding.subjects).collect::<BTreeSet<_>>().len()
    }

    /// `3 passed, 1 failed, 2 skipped`.
    pub fn tally(&self) -> String {
        let always = match self.compared {
            Some(compared) => {
                format!("{} in {}", counted(self.new_differences(), "difference"), counted(compared, "answer"))
            }
            None => format!("{} passed, {} failed", self.count(Verdict::Passed), self.count(Verdict::Failed)),
        };
        let others = [
            (self.always_refused(), "refused by every version"),
            (self.count_findings(|finding| finding.accepted), "accepted"),
            (self.count(Verdict::Invalid), "invalid"),
            (self.count(Verdict::Unchecked), "could not be checked"),
            (self.count(Verdict::Skipped), "skipped"),
        ];
        others
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .fold(always, |line, (count, words)| format!("{line}, {count} {words}"))
    }

    /// What is known to be wrong outranks what is not known.
    pub fn exit(&self) -> Exit {
        match self.scenarios.iter().map(|outcome| outcome.verdict).max() {
            _ if self.interrupted => Exit::Interrupted,
            Some(Verdict::Invalid) => Exit::Invalid,
            Some(Verdict::Failed) => Exit::Failed,
            _ if self.new_differences() > 0 => Exit::Failed,
            _ if self.always_refused() > 0 => Exit::Invalid,
            Some(Verdict::Unchecked) => Exit::Unchecked,
            _ if !self.troubles.is_empty() => Exit::Unchecked,
            // Whether anything ran is for `merge` to say.
            _ if self.shard.as_ref().is_some_and(|part| part.count > 1) => Exit::Passed,
            _ if self.compared.unwrap_or(self.count(Verdict::Passed)) == 0 => Exit::NothingRan,
            _ => Exit::Passed,
        }
    }
}
