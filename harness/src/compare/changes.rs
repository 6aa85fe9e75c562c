//! What differs between two answers to one request. Pure.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{Answer, Kind};
use crate::json::Json;
use crate::judge::path::{Path, Segment};

/// Thousands of lines of output, each against each, would take minutes.
const MOST_CANDIDATES: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub kind: Kind,
    /// The same for every object that this change touches.
    pub summary: String,
    pub before: String,
    pub after: String,
}

pub fn between(old: &Answer, new: &Answer) -> Vec<Change> {
    let refused = |cause: &String| Change::new(Kind::NowRefused, general(cause), ["accepted", cause]);
    let accepted = |cause: &String| {
        Change::new(Kind::NowAccepted, format!("was refused for: {}", general(cause)), [cause, "accepted"])
    };
    let mut changes = match (&old.refusal, &new.refusal) {
        (None, Some(causes)) => causes.iter().map(refused).collect(),
        (Some(causes), None) => causes.iter().map(accepted).collect(),
        (Some(before), Some(after)) => {
            reworded(before, after, Kind::Wording, "also refused for", "no longer refused for")
        }
        (None, None) => {
            let mut changes = Vec::new();
            for (before, after) in
                old.objects.iter().filter_map(|(label, before)| Some((before, new.objects.get(label)?)))
            {
                values(Some(before), Some(after), Path::default(), &mut changes);
            }
            changes
        }
    };
    // A refusal comes before most warnings would.
    if old.refusal.is_some() == new.refusal.is_some() {
        changes.extend(reworded(&old.warnings, &new.warnings, Kind::NewWarning, "", "no longer warns"));
        let lines = |text: &str| text.lines().map(str::to_owned).collect();
        let printed = reworded(&lines(&old.text), &lines(&new.text), Kind::Wording, "now prints", "no longer prints");
        changes.extend(printed);
    }
    changes
}

impl Change {
    pub fn new(kind: Kind, summary: String, [before, after]: [&str; 2]) -> Self {
        Self { kind, summary, before: before.to_owned(), after: after.to_owned() }
    }
}

/// Pairs each new text with the old one that it is a rewording of, if there is one.
fn reworded(
    before: &BTreeSet<String>,
    after: &BTreeSet<String>,
    new_kind: Kind,
    came: &str,
    went: &str,
) -> Vec<Change> {
    let words = |text: &str| text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect::<BTreeSet<_>>();
    let lead =
        |lead: &str, text: &str| if lead.is_empty() { general(text) } else { format!("{lead}: {}", general(text)) };
    let mut gone: Vec<&String> = before.difference(after).collect();
    let mut changes = Vec::new();
    for text in after.difference(before) {
        let likeness = |old: &String| strsim::sorensen_dice(old, text);
        let nearest =
            (0..gone.len().min(MOST_CANDIDATES)).max_by(|a, b| likeness(gone[*a]).total_cmp(&likeness(gone[*b])));
        match nearest.filter(|at| likeness(gone[*at]) > 0.6).map(|at| gone.remove(at)) {
            // The server lists some things in the order of a hash map.
            Some(old) if old.len() == text.len() && words(old) == words(text) => {}
            Some(old) => changes.push(Change::new(Kind::Wording, general(text), [old, text])),
            None => changes.push(Change::new(new_kind, lead(came, text), ["", text])),
        }
    }
    changes.extend(gone.into_iter().map(|old| Change::new(Kind::Wording, lead(went, old), [old, ""])));
    changes
}

/// A message without what ties it to one object: the way to the field, indexes, its name and the offending value.
pub fn general(message: &str) -> String {
    static PARTICULAR: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
        let rules = [
            (r"\[\d+\]", "[*]"),
            (r" \(e\.g\. .*", ""),
            (r"\b(?:spec\.(?:jobTemplate\.spec\.)?template\.)(spec|metadata)\b", "$1"),
            (r#"(Invalid|Duplicate) value: (?:"(?:[^"\\]|\\.)*"|-?\d+)"#, "$1 value"),
            (r#"^(\d{3} [\w.]+) "[^"]*""#, "$1"),
            (r#"^404 this cluster has no kind `\w+` in `([^`]+)`"#, "$1 is not served"),
        ];
        rules.map(|(pattern, with)| (Regex::new(pattern).unwrap(), with))
    });
    PARTICULAR.iter().fold(message.to_owned(), |text, (pattern, with)| pattern.replace_all(&text, *with).into_owned())
}

fn values(before: Option<&Value>, after: Option<&Value>, at: Path, changes: &mut Vec<Change>) {
    let keys = |value: Option<&Value>| {
        value.into_iter().flat_map(Json::fields).map(|(key, _)| key.clone()).collect::<BTreeSet<_>>()
    };
    let is_map = |value: Option<&Value>| value.is_none_or(Value::is_object);
    let all_keys = &keys(before) | &keys(after);
    match (before, after) {
        _ if before == after => {}
        _ if is_map(before) && is_map(after) && !all_keys.is_empty() => {
            for key in all_keys {
                values(
                    before.and_then(|it| it.get(&key)),
                    after.and_then(|it| it.get(&key)),
                    at.clone().field(&key),
                    changes,
                );
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new)))
            if old.len() == new.len() && old.iter().all(Value::is_object) =>
        {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                values(Some(old), Some(new), at.clone().join(Segment::Index(index)), changes);
            }
        }
        _ => {
            // By the end of its path, so that a pod template's field is one finding in whatever kind it stands.
            let fields: Vec<&Segment> = at.0.iter().filter(|segment| matches!(segment, Segment::Field(_))).collect();
            let end = Path(fields[fields.len().saturating_sub(2)..].iter().copied().cloned().collect());
            let is_long = |value: &Value| value.brief().len() < value.to_string().len();
            let summaries = match (before, after) {
                (None, _) => vec![format!("{end} is new")],
                (Some(Value::Null), None) => vec![format!("{end}: null is gone")],
                (_, None) => vec![format!("{end} is gone")],
                (Some(old @ Value::Array(_)), Some(new @ Value::Array(_))) if is_long(old) || is_long(new) => {
                    item_by_item(&end, old.list(), new.list())
                }
                (Some(old), Some(new)) => vec![format!("{end} was {old} and is {new}")],
            };
            let [before, after] =
                [before, after].map(|it| it.map(|value| format!("{at}: {value}")).unwrap_or_default());
            changes.extend(summaries.into_iter().map(|summary| Change::new(Kind::Value, summary, [&before, &after])));
        }
    }
}

/// A difference is accepted by its summary, so that must say which items came and went, and not only how many.
fn item_by_item(list: &Path, old: &[Value], new: &[Value]) -> Vec<String> {
    let mut gains = BTreeMap::<String, i32>::new();
    for (item, gain) in old.iter().map(|item| (item, -1)).chain(new.iter().map(|item| (item, 1))) {
        *gains.entry(item.to_string()).or_default() += gain;
    }
    gains.retain(|_, gain| *gain != 0);
    if gains.is_empty() {
        return vec![format!("{list} is in another order")];
    }
    gains.iter().map(|(item, gain)| format!("{list} {} {item}", if *gain > 0 { "gains" } else { "loses" })).collect()
}
