//! One page with no script and no outside file. Every value is escaped by the template.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

use super::style::STYLE;
use super::{Results, render};
use crate::api::Exchange;
use crate::compare::Finding;
use crate::failure::Failure;
use crate::runner::{Outcome, Verdict};

pub fn render(results: &Results) -> anyhow::Result<String> {
    let grid = results.grid();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "kubetrial: " (results.tally()) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (results.tally()) small { " in " (render::duration(results.seconds)) } }
                    ul { @for target in &results.targets { li { (results.describe(target)) } } }
                }
                @for trouble in &results.troubles { article { h2 { (trouble.target) } (failure(&trouble.failure)) } }
                @if !results.warnings.is_empty() {
                    article { h2 { "Warnings" } ul { @for line in &results.warnings { li { (line) } } } }
                }
                @for found in &results.findings { (finding(found)) }
                @if !grid.is_empty() {
                    input #only type="checkbox";
                    label for="only" { " Hide what passed everywhere" }
                    main {
                        nav { table {
                            thead { tr { th { "Scenario" } @for target in &results.targets { th { (target) } } } }
                            tbody { @for (number, row) in grid.iter().enumerate() {
                                tr .fine[row.cells.iter().flatten().all(|it| it.verdict == Verdict::Passed)] {
                                    th { (row.name) }
                                    @for (column, cell) in row.cells.iter().enumerate() { td { @if let Some(outcome) = cell {
                                        a class=(class(outcome.verdict)) href={ "#s" (number) "-" (column) } { (render::word(outcome.verdict)) }
                                    } } }
                                }
                            } }
                        } }
                        div .panel {
                            @for (number, row) in grid.iter().enumerate() { @for (column, cell) in row.cells.iter().enumerate() {
                                @if let Some(outcome) = cell { section id={ "s" (number) "-" (column) } { (scenario(outcome)) } }
                            } }
                            p .prompt { "Pick a cell for its steps, requests and responses." }
                        }
                    }
                }
            }
        }
    };
    Ok(page.into_string())
}

fn class(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "good",
        Verdict::Skipped => "idle",
        Verdict::Failed => "bad",
        Verdict::Invalid | Verdict::Unchecked => "unsure",
    }
}

fn scenario(outcome: &Outcome) -> Markup {
    let longest = outcome.steps.iter().map(|step| step.seconds).fold(0.001, f64::max);
    html! {
        h2 { span class=(class(outcome.verdict)) { (render::word(outcome.verdict)) } " " (outcome.name) small { " on " (outcome.target) } }
        p { @if let Some(title) = &outcome.title { (title) br; } small { (outcome.file) ", " (render::duration(outcome.seconds)) } }
        @if let Some(reason) = &outcome.reason { p { (reason) } }
        @if let Some(failed) = &outcome.failure { (failure(failed)) }
        @for step in &outcome.steps {
            details .step .failed[!step.passed] {
                summary {
                    span { small { (step.line) } " " (step.label) }
                    meter value=(format!("{:.3}", step.seconds / longest)) {}
                    time { (render::duration(step.seconds)) }
                }
                @for request in &step.requests { (exchange(request)) }
            }
        }
    }
}

fn exchange(exchange: &Exchange) -> Markup {
    let body =
        |title: &str, value: &Value| html! { @if !value.is_null() { h4 { (title) } pre { (format!("{value:#}")) } } };
    html! {
        details .request {
            summary {
                code { (exchange.code.map_or("---".into(), |code| code.to_string())) " " (exchange.method) " " (exchange.path) }
                time { (render::duration(exchange.seconds)) }
            }
            (body("Request", &exchange.request))
            (body("Response", &exchange.response))
        }
    }
}

fn failure(failure: &Failure) -> Markup {
    let source = Failure { details: Vec::new(), hint: None, ..failure.clone() };
    html! {
        pre .source { (render::failure(&source, false)) }
        @for detail in &failure.details {
            h3 { (detail.title) }
            @if detail.text.starts_with("@@ ") { (side_by_side(&detail.text)) } @else { pre { (detail.text) } }
        }
        @if let Some(hint) = &failure.hint { p { b { "Hint: " } (hint) } }
    }
}

fn finding(finding: &Finding) -> Markup {
    html! {
        article {
            h2 { span class=(if finding.accepted { "idle" } else { "bad" }) { (finding.heading()) } @if finding.accepted { small { " accepted" } } }
            p { (finding.summary) }
            table .diff {
                @if finding.since.is_some() { tr { th { (finding.previous.as_deref().unwrap_or_default()) } th { (finding.since.as_deref().unwrap_or_default()) } } }
                (diff_row(finding.since.is_some().then_some(&finding.before), Some(&finding.after)))
            }
            details {
                summary { (crate::text::counted(finding.subjects.len(), "place")) }
                ul { @for subject in &finding.subjects { li { (subject.label) " " small { (subject.file) ":" (subject.line) } } } }
            }
        }
    }
}

fn diff_row(old: Option<&str>, new: Option<&str>) -> Markup {
    let differs = |side: Option<&str>| old != new && side.is_some_and(|text| !text.is_empty());
    html! { tr { td .old[differs(old)] { (old.unwrap_or_default()) } td .new[differs(new)] { (new.unwrap_or_default()) } } }
}

fn side_by_side(unified: &str) -> Markup {
    let lines: Vec<&str> = unified.lines().collect();
    let is_change = |line: &str| line.starts_with(['-', '+']);
    html! {
        table .diff { @for run in lines.chunk_by(|a, b| is_change(a) && is_change(b)) {
            @let side = |sign| run.iter().filter_map(|line| line.strip_prefix([sign, ' '])).collect::<Vec<_>>();
            @let (old, new) = (side('-'), side('+'));
            @if run[0].starts_with('@') { tr { td .gap colspan="2" { (run[0]) } } }
            @for index in 0..old.len().max(new.len()) { (diff_row(old.get(index).copied(), new.get(index).copied())) }
        } }
    }
}
