//! Reads the shards' JSON reports back, and joins them if they make one run.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Results;
use super::destination::{JSON_FORMAT, JSON_START};
use crate::failure::Failure;
use crate::runner::Trouble;
use crate::scenario::Part;
use crate::source::Problem;
use crate::text::counted;

pub struct ShardReport {
    /// Where it was read from.
    origin: String,
    part: Part,
    results: Results,
}

/// `text` is one report, or a log in which each report is a line.
pub fn read(origin: &str, text: &str) -> Result<Vec<ShardReport>, Problem> {
    let problem = |what: String| Problem::new(format!("{origin} {what}"));
    let read_one = |json: &str| {
        let unreadable = |error| problem(format!("has a report that cannot be read: {error}"));
        let report: Value = serde_json::from_str(json).map_err(unreadable)?;
        if report["format"] != JSON_FORMAT {
            return Err(problem(format!("is not a JSON report of kubetrial's in format {JSON_FORMAT}")));
        }
        let mut results: Results = serde_json::from_value(report).map_err(unreadable)?;
        let part = results.shard.take().filter(|part| (1..=part.count).contains(&part.index));
        let part = part.ok_or_else(|| problem("is not from a run with --shard".into()))?;
        if Some(results.scenarios.len()) != part.runs.checked_mul(results.targets.len()) {
            return Err(problem(format!("does not have a verdict for each scenario of shard {}", part.index)));
        }
        Ok(ShardReport { origin: origin.to_owned(), part, results })
    };
    match text.lines().filter(|line| line.starts_with(JSON_START)).collect::<Vec<_>>() {
        lines if lines.is_empty() && text.trim_start().starts_with('{') => Ok(vec![read_one(text)?]),
        lines => lines.into_iter().map(read_one).collect(),
    }
}

/// A missing shard is a trouble of the whole, so that the reports still show what the others found.
pub fn join(reports: Vec<ShardReport>) -> Result<Results, Failure> {
    let none = || Failure::unchecked("no shard's report was found").hint("each shard needs --report json=FILE");
    let first = reports.first().ok_or_else(none)?;
    let mut by_index = BTreeMap::new();
    for report in &reports {
        must_agree(first, report)?;
        if let Some(earlier) = by_index.insert(report.part.index, report) {
            let Part { index, count, .. } = report.part;
            let places = format!("in {} and in {}", earlier.origin, report.origin);
            return Err(Failure::invalid(format!("shard {index}/{count} is there twice, {places}")));
        }
    }
    let Results { targets, unused_snapshots, .. } = first.results.clone();
    let mut whole = Results { targets, unused_snapshots, ..Results::default() };
    for ShardReport { results, .. } in by_index.values() {
        for cluster in &results.clusters {
            match whole.clusters.iter().find(|known| known.target == cluster.target) {
                None => whole.clusters.push(cluster.clone()),
                Some(known) if known.to_string() == cluster.to_string() => {}
                Some(known) => return Err(Failure::invalid(format!("one shard ran on {known}, and one on {cluster}"))),
            }
        }
        whole.scenarios.extend(results.scenarios.iter().cloned());
        whole.troubles.extend(results.troubles.iter().cloned());
        whole.warnings.extend(results.warnings.iter().cloned());
        whole.interrupted |= results.interrupted;
        whole.seconds = whole.seconds.max(results.seconds);
    }
    whole.troubles.extend(missing(first, |index| by_index.contains_key(index)));
    whole.sort();
    Ok(whole)
}

fn must_agree(first: &ShardReport, other: &ShardReport) -> Result<(), Failure> {
    let (one, two) = (&first.part, &other.part);
    let difference = if one.count != two.count {
        format!("one is of {} and one of {}", counted(one.count, "shard"), two.count)
    } else if first.results.targets != other.results.targets {
        format!("one ran on {} and one on {}", first.results.targets.join(","), other.results.targets.join(","))
    } else if one.suite != two.suite {
        "their files, their `vars`, --no-skips, or the scenarios that they selected, differ".into()
    } else {
        return Ok(());
    };
    let both = format!("shard {} in {} and shard {} in {}", one.index, first.origin, two.index, other.origin);
    let failure = Failure::invalid(format!("{both} are not of one run: {difference}"));
    Err(failure.hint("run every shard from the same commit, with the same paths and flags"))
}

fn missing(any: &ShardReport, is_there: impl Fn(&usize) -> bool) -> Option<Trouble> {
    let count = any.part.count;
    let first_few: Vec<String> =
        (1..=count).filter(|it| !is_there(it)).take(20).map(|it| format!("{it}/{count}")).collect();
    let failure = Failure::unchecked(format!("no report from shard {}", first_few.join(", ")))
        .hint("a shard writes its report as it ends, so look at that shard's own log");
    let target = any.results.targets.first().cloned().unwrap_or_default();
    (!first_few.is_empty()).then_some(Trouble { target, failure })
}
