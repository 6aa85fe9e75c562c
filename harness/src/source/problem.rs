//! What is wrong with a file, and the lines that show it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Span, shown};
use crate::secrets::Secrets;

const MAX_LINES: usize = 16;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub hint: Option<String>,
    pub excerpt: Option<Box<Excerpt>>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, excerpt: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Self { hint: hint.or(self.hint), ..self }
    }

    pub fn in_a_line(&self) -> String {
        let place = self.excerpt.as_ref().map(|at| format!("{}:{}: ", at.file, at.line)).unwrap_or_default();
        format!("{place}{}", self.message)
    }

    /// Points at `span`, unless the problem already has a better place.
    pub fn or_at(self, span: &Span) -> Self {
        if self.excerpt.is_some() { self } else { span.problem(self.message).maybe_hint(self.hint) }
    }
}

/// Whole lines of a file, safe to print.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Excerpt {
    pub file: String,
    /// The line that `focus` starts on.
    pub line: usize,
    /// The line that `text` starts on.
    pub first_line: usize,
    pub text: String,
    /// The bytes of `text` that are at fault.
    pub focus: Range<usize>,
}

impl Excerpt {
    /// The lines of `around` that are near `focus`.
    pub fn new(around: &Span, focus: &Span, secrets: &Secrets) -> Self {
        let text = &focus.source.text;
        let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let line_end = |offset: usize| text[offset..].find('\n').map_or(text.len(), |at| offset + at);

        let (mut start, mut end) = (line_start(focus.range.start), line_end(focus.range.start));
        let focus_end = focus.range.end.min(end);
        let mut lines = 1;
        let same_file = std::sync::Arc::ptr_eq(&around.source, &focus.source);
        while same_file && lines < MAX_LINES / 2 && start > around.range.start {
            (start, lines) = (line_start(start - 1), lines + 1);
        }
        let first_line = focus.line() + 1 - lines;
        let last = around.range.start + around.text().trim_end().len();
        while same_file && lines < MAX_LINES && end < last {
            (end, lines) = (line_end(end + 1), lines + 1);
        }
        Self {
            file: shown(&focus.source.path),
            line: focus.line(),
            first_line,
            text: focus.source.secrets.blank(&secrets.blank(&text[start..end])),
            focus: focus.range.start - start..focus_end - start,
        }
    }
}
