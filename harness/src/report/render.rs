//! Failures and problems as text.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use console::Style;

use crate::compare::Finding;
use crate::failure::Failure;
use crate::runner::{Outcome, Verdict};
use crate::source::Problem;

const MAX_DETAIL_LINES: usize = 120;
const MAX_SUBJECTS: usize = 4;

/// Text from a cluster or a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

pub fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "pass",
        Verdict::Skipped => "skip",
        Verdict::Unchecked => "could not check",
        Verdict::Failed => "fail",
        Verdict::Invalid => "error",
    }
}

pub fn failure(failure: &Failure, colour: bool) -> String {
    with_level(Level::ERROR.with_name(word(failure.into())), failure, colour)
}

pub fn warning(problem: &Problem, colour: bool) -> String {
    with_level(Level::WARNING, &problem.clone().into(), colour)
}

fn with_level(level: Level, failure: &Failure, colour: bool) -> String {
    let title = level.primary_title(failure.message.as_str());
    let source = failure.excerpt.iter().map(|excerpt| {
        let snippet = Snippet::source(&excerpt.text).path(&excerpt.file).line_start(excerpt.first_line).fold(false);
        snippet.annotation(AnnotationKind::Primary.span(excerpt.focus.clone()))
    });
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let mut text = renderer.render(&[Group::with_title(title).elements(source)]) + "\n";
    let paint = |style: Style, line: &str| style.force_styling(colour).apply_to(printable(line)).to_string();
    for detail in &failure.details {
        text += &format!("  {}\n", paint(Style::new().bold(), &format!("{}:", detail.title)));
        let body = if detail.text.starts_with("@@ ") { diff(&detail.text, colour) } else { printable(&detail.text) };
        text.extend(body.lines().take(MAX_DETAIL_LINES).map(|line| format!("    {line}\n")));
        if let Some(more @ 1..) = body.lines().count().checked_sub(MAX_DETAIL_LINES) {
            text += &format!("    … and {more} more lines\n");
        }
    }
    text.extend(
        failure
            .hint
            .iter()
            .map(|hint| format!("  {} {}\n", paint(Style::new().cyan().bold(), "hint:"), printable(hint))),
    );
    text
}

pub fn diff(unified: &str, colour: bool) -> String {
    let paint = |line: &str| {
        let style = match line.chars().next() {
            Some('-') => Style::new().red(),
            Some('+') => Style::new().green(),
            _ => Style::new().dim(),
        };
        format!("{}\n", style.force_styling(colour).apply_to(printable(line)))
    };
    unified.lines().map(paint).collect()
}

pub fn finding(finding: &Finding, colour: bool) -> String {
    let paint = |style: Style, text: &str| style.force_styling(colour).apply_to(printable(text)).to_string();
    let mut text = format!(
        "{} {}\n",
        paint(Style::new().red().bold(), &format!("{}:", finding.heading())),
        paint(Style::new().bold(), &finding.summary)
    );
    for (version, example) in [(&finding.previous, &finding.before), (&finding.since, &finding.after)] {
        if !example.is_empty() && *example != finding.summary {
            text += &printable(&format!(
                "  {}{example}\n",
                version.as_ref().map(|it| format!("{it}: ")).unwrap_or_default()
            ));
        }
    }
    for subject in finding.subjects.iter().take(MAX_SUBJECTS) {
        text += &format!(
            "    {} {}\n",
            printable(&subject.label),
            paint(Style::new().dim(), &format!("{}:{}", subject.file, subject.line))
        );
    }
    text + &finding
        .subjects
        .get(MAX_SUBJECTS..)
        .filter(|rest| !rest.is_empty())
        .map(|rest| format!("    and {} more\n", rest.len()))
        .unwrap_or_default()
}

/// Each step with its requests.
pub fn requests(outcome: &Outcome) -> String {
    let mut text = String::new();
    for step in &outcome.steps {
        text += &format!("       {} ({})\n", step.label, duration(step.seconds));
        for request in &step.requests {
            let code = request.code.map_or("---".into(), |code| code.to_string());
            text += &format!("         {code} {} {} ({})\n", request.method, request.path, duration(request.seconds));
        }
    }
    printable(&text)
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0}ms", seconds * 1000.0) } else { format!("{seconds:.1}s") }
}
