//! Exercises and lessons. They are loaded as scenarios, and run on a scenario's stage.

pub mod exercise;
pub mod lesson;

use crate::failure::{Failure, Result};
use crate::runner::Verdict;
use crate::secrets::Secrets;
use crate::source::{Excerpt, Span};

/// An outcome has one failure: the first of the gravest, with the others under it, each with its file and line.
pub fn first_with_others(mut failures: Vec<Failure>) -> Result<()> {
    failures.dedup_by(|next, kept| next.message == kept.message && place(next) == place(kept));
    failures.sort_by_key(|failure| std::cmp::Reverse(Verdict::from(failure)));
    let add = |first: Failure, other: Failure| {
        let source = other.excerpt.as_ref().and_then(|at| at.text.lines().nth(at.line - at.first_line));
        let text = format!("{}\n| {}", other.message, source.unwrap_or_default().trim());
        let mut first = first.detail(format!("also{}", place(&other)), text.trim_end_matches([' ', '|']));
        first.details.extend(other.details);
        first
    };
    failures.into_iter().reduce(add).map_or(Ok(()), Err)
}

fn place(failure: &Failure) -> String {
    failure.excerpt.as_ref().map(|at| format!(" at {}:{}", at.file, at.line)).unwrap_or_default()
}

fn pointing_at(failure: Failure, around: &Span, focus: &Span, secrets: &Secrets) -> Failure {
    Failure { excerpt: Some(Box::new(Excerpt::new(around, focus, secrets))), ..failure }
}
