//! Small things done to texts: finding and replacing parts, the last lines, plurals.

use std::ops::Range;

/// Where `word` stands in `text` with no letter or digit touching it: `node-1`, but not in `node-12`. Only ASCII
/// counts, since some scripts put no space around a word.
pub fn word_places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_word = |neighbour: Option<char>| neighbour.is_some_and(|c| c.is_ascii_alphanumeric());
    let found = text.match_indices(word).map(|(at, _)| at..at + word.len());
    found.filter(move |at| !is_word(text[..at.start].chars().next_back()) && !is_word(text[at.end..].chars().next()))
}

/// `text` with `with(part)` in the place of each of these parts, which are in order.
pub fn replace_parts(
    text: &str,
    parts: impl IntoIterator<Item = Range<usize>>,
    with: impl Fn(&str) -> String,
) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for part in parts {
        result += &text[done..part.start];
        result += &with(&text[part.clone()]);
        done = part.end;
    }
    result + &text[done..]
}

/// The last `count` lines of `text`.
pub fn tail(text: &str, count: usize) -> &str {
    let text = text.trim_end();
    text.rmatch_indices('\n').nth(count - 1).map_or(text, |(at, _)| &text[at + 1..])
}

/// `1 pod`, `2 pods`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
