//! Markdown for a CI job's summary: the tally, and all that did not pass.

use super::coverage::Table;
use super::{Results, render};
use crate::runner::Verdict;

/// GitHub drops a summary of more than 1 MiB.
const MAX_BYTES: usize = 900_000;

pub fn render(results: &Results) -> anyhow::Result<String> {
    let mut parts = vec![format!("## kubetrial: {}\n\n", text(&results.tally()))];
    parts.extend(results.targets.iter().map(|target| format!("- {}\n", text(&results.describe(target)))));
    if results.names_upstream() {
        let table = |target: &String| format!("\n{}:\n\n{}", text(target), Table::of_sigs(results, target).markdown());
        parts.extend(results.targets.iter().map(table));
    }
    let grid = results.grid();
    let rows: Vec<_> = grid
        .iter()
        .filter(|row| row.cells.iter().flatten().any(|outcome| outcome.verdict != Verdict::Passed))
        .collect();
    if !rows.is_empty() {
        let heads: String = results.targets.iter().map(|target| format!(" {} |", text(target))).collect();
        parts.push(format!("\n| Scenario |{heads}\n|---|{}\n", "---|".repeat(results.targets.len())));
    }
    for row in rows {
        let cells = row.cells.iter().map(|cell| match cell {
            Some(outcome) if outcome.verdict == Verdict::Skipped => format!(" skip: {} |", text(outcome.why())),
            Some(outcome) if outcome.verdict == Verdict::Passed => " pass |".into(),
            Some(outcome) => format!(" **{}** |", render::word(outcome.verdict)),
            None => " |".into(),
        });
        parts.push(format!("| {} |{}\n", text(row.name), cells.collect::<String>()));
    }
    for trouble in &results.troubles {
        parts.push(section(&trouble.target, &render::failure(&trouble.failure, false)));
    }
    for (outcome, failure) in results.scenarios.iter().filter_map(|outcome| Some((outcome, outcome.failure.as_ref()?)))
    {
        let title = outcome.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
        parts
            .push(section(&format!("{} on {}{title}", outcome.name, outcome.target), &render::failure(failure, false)));
    }
    for finding in results.findings.iter().filter(|finding| !finding.accepted) {
        parts.push(section(&finding.heading(), &render::finding(finding, false)));
    }
    parts.extend((!results.warnings.is_empty()).then(|| "\n### Warnings\n\n".to_owned()));
    parts.extend(results.warnings.iter().map(|line| format!("- {}\n", text(line))));
    let mut page = String::new();
    for part in parts {
        if page.len() + part.len() > MAX_BYTES {
            return Ok(page + "\nThe rest is cut. The JSON and HTML reports have it all.\n");
        }
        page += &part;
    }
    Ok(page)
}

/// Every ASCII punctuation mark may be escaped, and these are the ones that could start something.
fn text(plain: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>&|~#!$@".contains(c) { format!("\\{c}") } else { c.to_string() };
    render::printable(plain).replace('\n', " ").chars().map(escape).collect()
}

fn section(heading: &str, code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n### {}\n\n{fence}text\n{}\n{fence}\n", text(heading), code.trim_end())
}
