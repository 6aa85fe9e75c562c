//! A run by area, and against upstream's list of conformance behaviours.

use std::collections::{BTreeMap, BTreeSet};

use super::Results;
use crate::runner::{Outcome, Verdict};

/// How many behaviours each SIG has in the list for Kubernetes 1.34.
const UPSTREAM: [(&str, usize); 10] = [
    ("sig-api-machinery", 95),
    ("sig-apps", 60),
    ("sig-architecture", 1),
    ("sig-auth", 10),
    ("sig-cli", 17),
    ("sig-instrumentation", 4),
    ("sig-network", 45),
    ("sig-node", 91),
    ("sig-scheduling", 11),
    ("sig-storage", 90),
];

/// Rows of counts under a row of headings, each led by a name.
pub struct Table {
    headings: &'static [&'static str],
    rows: Vec<(String, Vec<usize>)>,
}

/// `[sig-apps] Job should …` is of sig-apps.
pub fn sig_of(behaviour: &str) -> Option<&'static str> {
    let named = behaviour.strip_prefix('[')?.split_once("] ")?.0;
    UPSTREAM.iter().map(|(sig, _)| *sig).find(|sig| *sig == named)
}

/// Both tables for each target, and why scenarios were skipped.
pub fn summary(results: &Results) -> String {
    let of_target = |target: &String| {
        let mut reasons = BTreeMap::<&str, usize>::new();
        for outcome in on(results, target).filter(|outcome| outcome.verdict == Verdict::Skipped) {
            *reasons.entry(outcome.why()).or_default() += 1;
        }
        let skips: String = reasons.iter().map(|(reason, count)| format!("\n{count} skipped: {reason}")).collect();
        let (areas, sigs) = (Table::of_areas(results, target).plain(), Table::of_sigs(results, target).plain());
        format!("\n{}\n\n{areas}\n{sigs}{skips}", results.describe(target))
    };
    super::render::printable(&results.targets.iter().map(of_target).collect::<Vec<_>>().join("\n"))
}

impl Table {
    /// An area is the first folder of a scenario's name.
    fn of_areas(results: &Results, target: &str) -> Self {
        let mut areas = BTreeMap::<String, Vec<usize>>::new();
        for outcome in on(results, target) {
            let area = outcome.name.split('/').next().unwrap_or_default();
            let column = match outcome.verdict {
                Verdict::Passed => 0,
                Verdict::Failed | Verdict::Invalid => 1,
                Verdict::Unchecked => 2,
                Verdict::Skipped => 3,
            };
            areas.entry(area.to_owned()).or_insert(vec![0; 4])[column] += 1;
        }
        Self::with_total(&["Area", "Passed", "Failed", "Unchecked", "Skipped"], areas.into_iter().collect())
    }

    /// A behaviour has passed if every run that names it has.
    pub fn of_sigs(results: &Results, target: &str) -> Self {
        let row = |(sig, listed): (&str, usize)| {
            let named_by = |is_wanted: fn(Verdict) -> bool| -> BTreeSet<&String> {
                let outcomes = on(results, target).filter(|outcome| is_wanted(outcome.verdict));
                outcomes.flat_map(|outcome| &outcome.upstream).filter(|name| sig_of(name) == Some(sig)).collect()
            };
            let (covered, not_passed) = (named_by(|_| true), named_by(|verdict| verdict != Verdict::Passed));
            (sig.to_owned(), vec![listed, covered.len(), covered.len() - not_passed.len()])
        };
        Self::with_total(&["Upstream 1.34", "Listed", "Selected", "Passed"], UPSTREAM.map(row).into())
    }

    fn with_total(headings: &'static [&'static str], mut rows: Vec<(String, Vec<usize>)>) -> Self {
        let sums = (0..headings.len() - 1).map(|column| rows.iter().map(|(_, counts)| counts[column]).sum()).collect();
        rows.push(("all".into(), sums));
        Self { headings, rows }
    }

    fn cells(&self) -> impl Iterator<Item = Vec<String>> {
        let row = |(name, counts): &(String, Vec<usize>)| {
            std::iter::once(name.clone()).chain(counts.iter().map(usize::to_string)).collect()
        };
        std::iter::once(self.headings.iter().map(ToString::to_string).collect()).chain(self.rows.iter().map(row))
    }

    fn plain(&self) -> String {
        let line = |cells: Vec<String>| {
            cells[1..].iter().fold(format!("{:20}", cells[0]), |line, cell| format!("{line}{cell:>11}")) + "\n"
        };
        self.cells().map(line).collect()
    }

    pub fn markdown(&self) -> String {
        let mut lines: Vec<String> = self.cells().map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
        lines.insert(1, format!("|---|{}\n", "--:|".repeat(self.headings.len() - 1)));
        lines.concat()
    }
}

fn on<'a>(results: &'a Results, target: &'a str) -> impl Iterator<Item = &'a Outcome> {
    results.scenarios.iter().map(|outcome| &**outcome).filter(move |outcome| outcome.target == target)
}
