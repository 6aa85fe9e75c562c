//! A line that a command printed, with the parts that differ from run to run, and which shown lines stand for it.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex::Regex;

use crate::snapshot::{self, Context};

pub const ANYTHING: &str = "...";

/// What varies in kubectl's text, besides what snapshots mask. An age is known by its place, since `30s` may as well be
/// a setting.
static ALSO_VARYING: LazyLock<[(&str, Regex); 4]> = LazyLock::new(|| {
    let age = r"(?:\d+[smhdy]){1,2}";
    [
        ("age", format!(r"(?:[^:\s] {{2,}}|Age: +)({age})(?:  | \(|$)|^ *({age})(?:  | \()")),
        ("age", format!(r"\(({age}) ago\)| over ({age})\)")),
        ("number", r#"(?:resourceVersion|nodePort)"?: ?"?(\d+)|\d:(3\d{4})/[TUS]|^NodePort:.* (\d+)/"#.into()),
        ("hash", r"-hash(?:=|: )([bcdf4-9]{6,10})\b".into()),
    ]
    .map(|(kind, pattern)| (kind, Regex::new(&pattern).unwrap()))
});
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?").unwrap());

#[derive(Clone)]
enum Piece {
    Exact(char),
    /// Any text of these characters and such a length.
    Like(fn(char) -> bool, RangeInclusive<usize>),
}

impl Piece {
    fn like(kind: &str) -> Self {
        let is_name: fn(char) -> bool = |c| c.is_ascii_alphanumeric() || ".-:".contains(c);
        match kind {
            "age" => Self::Like(|c| c.is_ascii_digit() || "smhdy".contains(c), 2..=8),
            "number" | "minute" => Self::Like(|c| c.is_ascii_digit(), 1..=20),
            "generated" => Self::Like(|c| c.is_ascii_alphanumeric(), 5..=5),
            "hash" => Self::Like(|c| c.is_ascii_alphanumeric(), 5..=10),
            "ip" => Self::Like(|c| c.is_ascii_digit() || ".x".contains(c), 7..=15),
            "time" => Self::Like(|c| c.is_ascii_alphanumeric() || " ,.:+-".contains(c), 19..=40),
            _ => Self::Like(is_name, 1..=64),
        }
    }
}

#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    pieces: Vec<Piece>,
    /// The generated names in it.
    pub names: Vec<String>,
}

pub fn words(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    WORD.find_iter(text)
}

/// One space for any padding after the indentation, since column widths follow the longest name.
fn squeezed<T>(items: impl IntoIterator<Item = T>, is_space: impl Fn(&T) -> bool, space: impl Fn() -> T) -> Vec<T> {
    let (mut result, mut is_indentation) = (Vec::new(), true);
    for item in items {
        is_indentation &= is_space(&item);
        if !is_space(&item) {
            result.push(item);
        } else if is_indentation || !result.last().is_some_and(&is_space) {
            result.push(space());
        }
    }
    result
}

/// A shown line, ready to be matched many times.
pub fn prepared(shown: &str) -> Vec<char> {
    squeezed(shown.trim_end().replace('…', ANYTHING).chars(), |c| c.is_whitespace(), || ' ')
}

impl Pattern {
    /// `context` has the nodes' names, and the lesson's commands: what they spell out does not vary.
    pub fn new(line: &str, context: &Context) -> Self {
        let line = line.trim_end();
        let word_at =
            |at: &Range<usize>| words(line).find(|word| word.range().contains(&at.start)).map(|it| it.as_str());
        let is_node = |word: &regex::Match| context.names.iter().any(|(node, _)| node == word.as_str());
        let nodes = words(line).filter(is_node).map(|word| ("node", word.range()));
        let mut varying: Vec<(&str, Range<usize>)> = nodes.chain(snapshot::varying(line)).collect();
        varying.retain(|(_, at)| !word_at(at).is_some_and(|word| word.len() >= at.len() && context.user_wrote(word)));
        for (kind, pattern) in ALSO_VARYING.iter() {
            // One column's padding may be the next one's too, so each search starts where the last value ended.
            let mut from = 0;
            while let Some(part) = pattern.captures_at(line, from).and_then(|it| it.iter().skip(1).flatten().next()) {
                varying.push((kind, part.range()));
                from = part.end() - 1;
            }
        }
        varying.sort_by_key(|(_, at)| at.start);
        let (mut pieces, mut names, mut done) = (Vec::new(), Vec::<String>::new(), 0);
        for (kind, at) in varying {
            if at.start >= done {
                pieces.extend(line[done..at.start].chars().map(Piece::Exact).chain([Piece::like(kind)]));
                names
                    .extend(word_at(&at).filter(|_| ["generated", "hash", "minute"].contains(&kind)).map(String::from));
                done = at.end;
            }
        }
        pieces.extend(line[done..].chars().map(Piece::Exact));
        names.dedup();
        let is_space = |piece: &Piece| matches!(piece, Piece::Exact(c) if c.is_whitespace());
        Self { text: line.into(), pieces: squeezed(pieces, is_space, || Piece::Exact(' ')), names }
    }

    pub fn accepts(&self, shown: &[char]) -> bool {
        let is_anything = |at: usize| shown[at..].starts_with(&['.'; 3]);
        let (mut to_try, mut tried) = (vec![(0, 0)], HashSet::new());
        while let Some((mut piece, mut at)) = to_try.pop() {
            while !is_anything(at)
                && matches!(self.pieces.get(piece), Some(Piece::Exact(c)) if shown.get(at) == Some(c))
            {
                (piece, at) = (piece + 1, at + 1);
            }
            match self.pieces.get(piece) {
                None if at == shown.len() => return true,
                next if is_anything(at) && tried.insert((piece, at)) => {
                    to_try.extend(next.map(|_| (piece + 1, at)));
                    to_try.push((piece, at + ANYTHING.len()));
                    // `a ... b` stands for `a b` too, and `a ...` for `a`.
                    to_try.extend((shown.get(at + 3) == Some(&' ')).then_some((piece, at + 4)));
                }
                None if shown[at..] == [' ', '.', '.', '.'] => return true,
                Some(Piece::Like(is_allowed, lengths)) if tried.insert((piece, at)) => {
                    let longest = shown[at..].iter().take(*lengths.end()).take_while(|c| is_allowed(**c)).count();
                    let ends = (1..=longest).filter(|length| lengths.contains(length) || is_anything(at + length));
                    to_try.extend(ends.map(|length| (piece + 1, at + length)));
                }
                _ => {}
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::properties::seeded;
    use crate::source::Source;

    fn accepts(printed: &str, shown: &str) -> bool {
        let sources = vec![Source::new("commands", "clusterIP: 10.96.0.50, name: web-https")];
        Pattern::new(printed, &Context { names: vec![("node-1".into(), "")], sources }).accepts(&prepared(shown))
    }

    #[test]
    fn what_varies_is_masked_and_nothing_else() {
        let row = "web-5d4f8c7b9d-x7k2p   1/1   Running   2 (3s ago)   0s    10.244.1.7   node-1";
        assert!(accepts(row, "web-7c5ddbdf54-abcde 1/1 Running 2 (5m ago) 2d4h 10.0.0.12 kind-worker2"));
        assert!(accepts(row, "web-7c5...   1/1   Running …"));
        assert!(accepts("web   NodePort   80:31234/TCP   1s   1s", "web NodePort 80:30007/TCP 9s 4m2s"));
        assert!(accepts(r#"  resourceVersion: "7""#, r#"  resourceVersion: "1234""#));
        for (printed, shown) in [
            (row, "api-7c5ddbdf54-abcde ..."),
            (row, "web-... 0/1 ..."),
            (row, "web-7c5ddbdf54-abcde 1/1 Running"),
            ("timeout: 30s", "timeout: 60s"),
            ("Timeout:   30s", "Timeout:   60s"),
            ("web   10.96.0.50", "web   10.96.0.51"),
            ("service/web-https", "service/web-other"),
            ("  replicas: 2", "replicas: 2"),
            (r#"pod "a" deleted from default namespace"#, r#"pod "a" deleted"#),
        ] {
            assert!(!accepts(printed, shown), "{shown}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_line_stands_for_itself_with_any_part_left_out(
            parts in prop::collection::vec("[a-z語:]{1,6}|web-[bcdf4-9]{9}-[bcdxz]{5}|[0-9]{1,2}[smh]|10\\.0\\.0\\.[0-9]", 1..6),
            left_out in 0..6usize,
        ) {
            let line = parts.join("   ");
            prop_assert!(accepts(&line, &line));
            let mut shown = parts.clone();
            shown[left_out % parts.len()] = ANYTHING.into();
            prop_assert!(accepts(&line, &shown.join(" ")));
            shown[left_out % parts.len()] = "?".into();
            prop_assert!(!accepts(&line, &shown.join(" ")));
        }
    }
}
