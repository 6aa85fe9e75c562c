//! Placeholders for the parts of a text that differ from run to run.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Context;
use crate::text::{replace_parts, word_places};

/// Kubernetes makes random suffixes from these 27 characters, and template hashes from ten of them.
const SUFFIX: &str = "[bcdfghjklmnpqrstvwxz24-9]{5}";
const HASH: &str = "[bcdf4-9]{6,10}";

/// Each alternative is a group named for its placeholder.
static VARYING: LazyLock<Regex> = LazyLock::new(|| {
    let hex = "[0-9a-f]";
    let alternatives = [
        "(?P<certificate>-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\\s]+-----END CERTIFICATE-----)".to_owned(),
        // With the dash before it, or in `pvc-<uid>` its start could be taken for a hash.
        format!(r"-?(?P<uid>{hex}{{8}}-{hex}{{4}}-{hex}{{4}}-{hex}{{4}}-{hex}{{12}})"),
        r"(?P<time>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z| ?[+-]\d\d:?\d\d(?: UTC)?)|\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d (?:GMT|[+-]\d{4}))".to_owned(),
        format!(r"(?P<id>\b{hex}{{64}}\b|\b1{hex}{{15}}\b)"),
        r"(?P<address>\b(?:127\.0\.0\.1|localhost):\d{4,5}\b)".to_owned(),
        r"(?P<ip>\b(?:\d{1,3}\.){3}\d{1,3}\b)".to_owned(),
        r"\b(?P<port>3[0-2]\d{3})/(?:TCP|UDP|SCTP)".to_owned(),
        format!(r"-(?:hash[=:] *)?(?P<hash>{HASH})\b"),
        format!(r"-(?P<generated>{SUFFIX})\b"),
        r"-(?P<minute>[23]\d{7})\b".to_owned(),
    ];
    Regex::new(&format!("(?-u:{})", alternatives.join("|"))).unwrap()
});

/// The parts of `text` that look as if they vary, each with its placeholder's name.
pub fn varying(text: &str) -> impl Iterator<Item = (&'static str, std::ops::Range<usize>)> {
    let part =
        |found: Captures| VARYING.capture_names().flatten().find_map(|kind| Some((kind, found.name(kind)?.range())));
    VARYING.captures_iter(text).filter_map(part)
}

/// Placeholders that are numbered, so that two mentions of one thing can be told to be that.
const NUMBERED: [&str; 3] = ["uid", "hash", "generated"];

pub struct Masker<'a> {
    context: &'a Context,
    /// `None` leaves the numbers out, for sorting before they are given.
    numbers: Option<HashMap<&'static str, Vec<String>>>,
}

impl<'a> Masker<'a> {
    pub fn new(context: &'a Context, numbered: bool) -> Self {
        Self { context, numbers: numbered.then(HashMap::new) }
    }

    pub fn mask(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, placeholder) in &self.context.names {
            text = replace_word(&text, name, placeholder);
        }
        let replace = |found: &Captures| {
            let named = VARYING.capture_names().flatten().find_map(|kind| Some((kind, found.name(kind)?)));
            let (Some((kind, part)), Some(whole)) = (named, found.get(0)) else { return found[0].to_owned() };
            // A suffix counts as the user's only together with the word before it: `web-https`, but not any `https`.
            let word = text[..whole.start()].trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len();
            let dash = &text[whole.start()..part.start()];
            let start = if dash.is_empty() || kind == "uid" { part.start() } else { word };
            match self.context.user_wrote(&text[start..part.end()]) {
                true => whole.as_str().to_owned(),
                false => format!("{dash}{}{}", self.placeholder(kind, part.as_str()), &text[part.end()..whole.end()]),
            }
        };
        VARYING.replace_all(&text, replace).into_owned()
    }

    pub fn placeholder(&mut self, kind: &'static str, value: &str) -> String {
        let Some(numbers) = self.numbers.as_mut().filter(|_| NUMBERED.contains(&kind)) else {
            return format!("[{kind}]");
        };
        let seen = numbers.entry(kind).or_default();
        let index = seen.iter().position(|known| known == value).unwrap_or_else(|| {
            seen.push(value.to_owned());
            seen.len() - 1
        });
        format!("[{kind}-{}]", index + 1)
    }
}

pub fn replace_word(text: &str, name: &str, with: &str) -> String {
    replace_parts(text, word_places(text, name), |_| with.to_owned())
}

/// Ages and the padding that their width decides, in the tables that kubectl prints.
pub fn mask_ages(text: &str) -> String {
    static AGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)(^|  |\()(?:\d+[smhdy]){1,2}($|  | ago\))").unwrap());
    static PADDING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\S) {3,}").unwrap());
    if !["AGE", "LAST SEEN", " Age "].iter().any(|heading| text.contains(heading)) {
        return text.to_owned();
    }
    PADDING.replace_all(&AGE.replace_all(text, "$1[age]$2"), "$1   ").into_owned()
}
