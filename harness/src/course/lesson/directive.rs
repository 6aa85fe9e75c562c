//! `<!-- kubetrial: skip -->` and the other comments that steer the next block.

use std::time::Duration;

use serde_json::Value;

use crate::scenario::fields::Fields;
use crate::scenario::load;
use crate::source::{Entry, Kind, Node, Problem, Span};
use crate::steps::grammar::{self, Key, Shape};

const PREFIX: &str = "kubetrial";

const KEYS: &[Key] = &[
    Key::new("skip", Shape::Text, "Do not run the block; it may have a reason"),
    Key::new("fails", Shape::Flag, "The block's last command must fail"),
    Key::new("file", Shape::Text, "Write the block to this file"),
    Key::new("copy", Shape::Texts, "First copy these files and folders from beside the lesson"),
    Key::new("reset", Shape::Flag, "First undo all that the lesson has done"),
    Key::new("host", Shape::Flag, "Every interactive shell has been left"),
    load::NEEDS,
    load::KUBERNETES,
    load::TIMEOUT,
];

#[derive(Default)]
pub struct Directives {
    pub skip: Option<String>,
    pub fails: bool,
    pub file: Option<String>,
    pub copy: Vec<String>,
    pub reset: bool,
    pub host: bool,
    pub needs: Vec<String>,
    pub kubernetes: Option<semver::VersionReq>,
    pub timeout: Option<Duration>,
}

/// The words of one comment; none if it is not for us.
pub fn entries(comment: &Span) -> Result<Vec<Entry>, Problem> {
    let (lead, rest) = comment.text().trim().split_once([':', ' ']).unwrap_or((comment.text().trim(), ""));
    let has_colon = comment.text().trim()[lead.len()..].trim_start().starts_with(':');
    let is_steering = |word: &str| KEYS.iter().any(|key| word.split('=').next() == Some(key.name));
    match strsim::damerau_levenshtein(&lead.to_lowercase(), PREFIX) {
        0 if has_colon => {}
        // A `skip` that went unnoticed would run what the author ruled out.
        0..=2 if has_colon || rest.split_whitespace().next().is_some_and(is_steering) => {
            return Err(comment.problem(format!("a comment that steers a block starts with `{PREFIX}:`")));
        }
        _ => return Ok(Vec::new()),
    }
    let words =
        shell_words::split(rest.trim_start_matches([':', ' '])).map_err(|error| comment.problem(error.to_string()))?;
    let node = |kind| Node { span: comment.clone(), kind };
    let text = |text: &str| node(Kind::Scalar(text.into()));
    let entry = |word: &str| {
        let (key, value) = match word.split_once('=') {
            Some((key @ ("needs" | "copy"), list)) => (key, node(Kind::List(list.split(',').map(text).collect()))),
            Some((key, value)) => (key, text(value)),
            None if word == "skip" => (word, text("marked `skip`")),
            None if ["fails", "reset", "host"].contains(&word) => (word, node(Kind::Scalar(true.into()))),
            None => (word, node(Kind::Scalar(Value::Null))),
        };
        Entry { key: key.into(), key_span: comment.clone(), value }
    };
    match words.iter().map(|word| word.trim_end_matches(',')).map(entry).collect::<Vec<_>>() {
        none if none.is_empty() => Err(comment.problem("this comment says nothing")),
        entries => Ok(entries),
    }
}

impl Directives {
    /// `entries` are those of all the comments before `block`.
    pub fn new(entries: Vec<Entry>, block: &Span) -> Result<Self, Problem> {
        let mut seen = std::collections::HashSet::new();
        if let Some(repeated) = entries.iter().find(|entry| !seen.insert(&entry.key)) {
            return Err(repeated.key_span.problem(format!("`{}` is given twice for one block", repeated.key)));
        }
        let node = Node { span: block.clone(), kind: Kind::Map(entries) };
        let fields = Fields::read_fixed(&node, KEYS, "a `kubetrial:` comment")?;
        Ok(Self {
            skip: fields.text("skip"),
            fails: fields.node("fails").is_some(),
            file: fields.text("file"),
            copy: fields.texts("copy"),
            reset: fields.node("reset").is_some(),
            host: fields.node("host").is_some(),
            needs: load::needs(&fields)?,
            kubernetes: load::versions(&fields)?,
            timeout: grammar::duration(&fields.value("timeout")),
        })
    }
}
