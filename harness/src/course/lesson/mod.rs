//! A lesson: a Markdown file whose commands are run, and whose output is held against what they print.

mod blocks;
mod desk;
mod directive;
mod inner_shells;
mod judge;
mod load;
mod markdown;
mod names;
mod nature;
mod output;
mod pattern;
mod reading;
mod rewrite;
mod shell;
mod syntax;

use std::sync::Arc;

pub use load::{is_lesson, load};
pub use reading::Reading;

use crate::source::{Source, Span};
use directive::Directives;
use nature::Nature;

pub struct Lesson {
    source: Arc<Source>,
    title: Option<String>,
    /// Each `reset` begins a part.
    parts: Vec<Vec<Command>>,
}

impl Lesson {
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    fn commands(&self) -> impl Iterator<Item = &Command> {
        self.parts.iter().flatten()
    }
}

/// A command of the lesson, or one of ours that writes a file for it.
struct Command {
    text: String,
    span: Span,
    nature: Nature,
    shown: Option<Shown>,
    ending: Ending,
    /// Why it is never run.
    skip: Option<String>,
    /// Those of its block.
    directives: Arc<Directives>,
    /// How many headings come before it.
    section: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// Or shows the error that it ends with.
    Succeeds,
    Fails,
    /// The next command shows `$?`.
    Any,
}

/// The output that the lesson gives for a command.
struct Shown {
    lines: Vec<markdown::Line>,
    /// What stands before each line in the file: the block's indentation, and `# ` in a script.
    margin: String,
}

impl Shown {
    fn is_commented(&self) -> bool {
        self.margin.ends_with("# ")
    }

    fn texts(&self) -> Vec<&str> {
        self.lines.iter().map(|line| line.text.as_str()).collect()
    }
}
