//! Whether a command did what the lesson says. Pure.

use std::sync::LazyLock;

use regex::Regex;

use super::names::Names;
use super::nature::Pace;
use super::output::{self, Comparison};
use super::pattern::{ANYTHING, Pattern, prepared};
use super::{Command, Ending, blocks, syntax};
use crate::failure::Failure;
use crate::judge::misspelling;
use crate::snapshot::{self, Context};
use crate::text::tail;

const OUTPUT_LINES: usize = 30;

static ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*(?:[Ee]rror\b|bash: |The .* is invalid|no(?: - |$))").unwrap());
static DEPRECATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:Warning:|Flag|Command) .*[Dd]eprecated").unwrap());
/// As with a misspelling, no wait mends these, and they are not the failure that `fails` means.
static MISSING_OR_MALFORMED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^bash: .*(?:syntax error|No such file or directory)").unwrap());

pub struct Printed {
    /// The first exit code that was not 0.
    pub failed: Option<i32>,
    /// Both streams, as a terminal shows them.
    pub text: String,
}

pub struct Judgement {
    pub fault: Option<Failure>,
    /// What `--update` may put in the place of each shown line.
    pub revised: Option<Vec<Vec<String>>>,
    pub names: Names,
    /// Those that the lesson does not show.
    pub deprecations: Vec<String>,
    pub is_hopeless: bool,
}

pub fn judge(command: &Command, printed: &Printed, known: &Names, context: &Context) -> Judgement {
    let mut shown = command.shown.as_ref().map(|shown| shown.texts()).unwrap_or_default();
    let own_lines = shown.len();
    let is_shown = |line: &str| {
        let pattern = Pattern::new(line, context);
        shown.iter().any(|it| !output::is_gap(it) && pattern.accepts(&prepared(it)))
    };
    let (deprecations, lines): (Vec<&str>, Vec<&str>) =
        printed.text.lines().partition(|line| DEPRECATION.is_match(line) && !is_shown(line));
    // A command in the background has no exit code yet.
    let says_it_failed = syntax::scan(&command.text).is_background && lines.iter().any(|line| ERROR.is_match(line));
    let failed = printed.failed.or(says_it_failed.then_some(1));
    let mut errors: Vec<&&str> = lines.iter().filter(|line| ERROR.is_match(line)).collect();
    // Any other error is in the last line, except that a diff exits 1 for all of its output.
    let is_a_diff = failed == Some(1) && command.text.split_whitespace().any(|word| word == "diff");
    if errors.is_empty() && !is_a_diff {
        errors.extend(lines.iter().rfind(|line| !line.trim().is_empty()));
    }
    // An error that only a gap stands for is not one that the lesson shows.
    let shows_its_failure =
        !output::says_nothing(&shown) && (errors.is_empty() || errors.iter().any(|line| is_shown(line)));
    let shows_an_error = shown.iter().any(|line| ERROR.is_match(line));
    let is_misspelt = failed.is_some()
        && (misspelling::find(&printed.text).or(misspelling::missing_file(&printed.text)).is_some()
            || MISSING_OR_MALFORMED.is_match(&printed.text));

    shown.extend((command.nature.pace == Pace::Follow).then_some(ANYTHING));
    let comparison = (!output::says_nothing(&shown)).then(|| output::compare(&shown, &lines, known, context));
    let stale = comparison.as_ref().filter(|it| !it.matches);
    let wrong_ending = match (failed, command.ending) {
        (None, Ending::Fails) => Some("the command succeeded, and its block is marked `fails`".to_owned()),
        (Some(_), Ending::Fails | Ending::Any) if !is_misspelt => None,
        (Some(_), _) if shows_its_failure && stale.is_none() || shows_an_error && stale.is_some() && !is_misspelt => {
            None
        }
        (Some(_), Ending::Fails) => {
            Some("`fails` does not cover a misspelling or a missing file, unless the error is shown".into())
        }
        (Some(exit), _) => Some(format!("the command failed with the exit code {exit}")),
        (None, _) => None,
    };
    // `--update` must not turn a success into an error, or an error into a success.
    let keeps_its_sense = wrong_ending.is_none() && (failed.is_some() || !shows_an_error);
    let revised = stale.filter(|_| keeps_its_sense).map(|it| it.revised[..own_lines].to_vec());
    let revised = revised.filter(|revised| {
        let is_empty = output::says_nothing(&revised.iter().flatten().map(String::as_str).collect::<Vec<_>>());
        !is_empty && !output::drops_a_line_into_a_gap(&shown, revised) && !loses_the_authors_words(command, revised)
    });
    let fault = match (wrong_ending, stale) {
        (None, None) => None,
        (Some(message), None) => Some(Failure::mismatch(message).detail("output", tail(&printed.text, OUTPUT_LINES))),
        (message, Some(stale)) => {
            let failure = Failure::mismatch(message.unwrap_or("the output is not as the lesson shows it".into()));
            Some(with_diff(failure, &shown, stale).maybe_hint(revised.as_ref().map(|_| hint(command))))
        }
    };
    Judgement {
        fault,
        revised,
        names: comparison.map_or_else(|| known.clone(), |it| it.names),
        deprecations: deprecations.into_iter().map(String::from).collect(),
        is_hopeless: is_misspelt,
    }
}

/// A remark among the comments, or a command with a mistyped prompt, is no stale output.
fn loses_the_authors_words(command: &Command, revised: &[Vec<String>]) -> bool {
    let Some(shown) = &command.shown else { return false };
    shown.texts().into_iter().zip(revised).any(|(old, new)| {
        let is_kept = new.iter().any(|line| line == old);
        let is_output = blocks::reads_like_output(old) || new.iter().any(|line| output::likeness(old, line).is_some());
        !is_kept && (old.trim_start().starts_with('$') || shown.is_commented() && !is_output)
    })
}

fn with_diff(failure: Failure, shown: &[&str], comparison: &Comparison) -> Failure {
    let diff = snapshot::diff(&shown.join("\n"), &comparison.revised.concat().join("\n"));
    failure.detail("- the lesson, + this run", diff)
}

fn hint(command: &Command) -> String {
    let is_comment = command.shown.as_ref().is_some_and(|shown| shown.is_commented());
    format!(
        "--update, with one --on, rewrites it{}",
        if is_comment { "; a remark that is no output starts with `##`" } else { "" }
    )
}
