//! Remembers Secret values, tokens and keys, and takes them out of text.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{LazyLock, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::Regex;
use serde_json::Value;

use crate::json::{self, Json};
use crate::source::did_you_mean;
use crate::text::{replace_parts, word_places};

pub const HIDDEN: &str = "[secret]";
/// Shorter values are hidden only as whole words, or `a` would eat every message.
const DISTINCTIVE: usize = 6;

#[derive(Default)]
pub struct Secrets(
    /// Each spelling, with the key that it has in its Secret, or nothing.
    Mutex<BTreeMap<String, String>>,
);

impl Secrets {
    pub fn learn(&self, plain: &str) {
        self.learn_under("", plain);
    }

    /// Learns `plain` in each spelling that a server or a tool may give it back in.
    fn learn_under(&self, key: &str, plain: &str) {
        let escape = |text: &str| {
            let quoted = Value::from(text).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        };
        let go_json = escape(plain).replace('&', "\\u0026").replace('<', "\\u003c").replace('>', "\\u003e");
        let lines = plain.lines().map(str::trim).filter(|line| line.len() >= DISTINCTIVE).map(str::to_owned);
        let spellings = [
            plain.trim().to_owned(),
            BASE64_STANDARD.encode(plain),
            escape(plain),
            escape(&escape(plain)),
            escape(&go_json),
            go_json,
            plain.replace('\'', "''"),
        ];
        spellings.into_iter().chain(lines).for_each(|spelling| self.insert(spelling, key));
    }

    pub fn learn_encoded(&self, key: &str, base64: &str) {
        if let Ok(Ok(plain)) = BASE64_STANDARD.decode(base64.replace('\n', "")).map(String::from_utf8) {
            self.learn_under(key, &plain);
        }
        base64.lines().for_each(|line| self.insert(line.to_owned(), key));
    }

    fn insert(&self, spelling: String, key: &str) {
        if !spelling.trim().is_empty() {
            let mut known = self.0.lock().unwrap();
            let first = known.entry(spelling).or_default();
            if first.is_empty() {
                key.clone_into(first);
            }
        }
    }

    pub fn learn_from(&self, other: &Secrets) {
        let known = other.0.lock().unwrap().clone();
        known.into_iter().for_each(|(spelling, key)| self.insert(spelling, &key));
    }

    /// Learns the values of a Secret, or of a patch to one.
    pub fn learn_secret(&self, secret: &Value) {
        // What is still an expression is learnt when it has been worked out and is sent.
        let values = |field: &str| {
            let written = secret[field].fields().filter(|(_, value)| !value.is_null());
            written
                .map(|(key, value)| (key.clone(), value.plain()))
                .filter(|(_, text)| !text.contains("${{"))
                .collect::<Vec<_>>()
        };
        values("data").iter().for_each(|(key, encoded)| self.learn_encoded(key, encoded));
        // Also under a misspelt name, which the server refuses and a report then shows.
        let is_plain = |field: &str| field != "data" && did_you_mean(field, ["stringData", "data"]).is_some();
        secret
            .fields()
            .filter(|(field, _)| is_plain(field))
            .flat_map(|(field, _)| values(field))
            .for_each(|(key, plain)| self.learn_under(&key, &plain));
        // It holds the values as they were then.
        let applied = secret["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"].text();
        serde_json::from_str(applied).iter().for_each(|earlier| self.learn_secret(earlier));
        for operation in secret.list() {
            let (path, value) = (operation["path"].text(), &operation["value"]);
            match path.split('/').collect::<Vec<_>>()[..] {
                ["", field] => self.learn_secret(&serde_json::json!({ field: value })),
                ["", field, key] => self.learn_secret(&serde_json::json!({ field: { key: value } })),
                _ => {}
            }
        }
    }

    /// Learns every Secret and token anywhere in `value`.
    pub fn learn_within(&self, value: &Value) {
        json::walk(value, &mut |inner| match inner["kind"].text() {
            "Secret" => self.learn_secret(inner),
            "SecretList" => inner["items"].list().iter().for_each(|item| self.learn_secret(item)),
            "TokenRequest" => self.learn(inner["status"]["token"].text()),
            "TokenReview" if !inner["spec"]["token"].text().contains("${{") => {
                self.learn(inner["spec"]["token"].text())
            }
            _ => {}
        });
    }

    /// Learns what a command line gives kubectl for a Secret or as credentials. A shell variable is not the value.
    pub fn learn_command(&self, command: &str) {
        static GIVEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"--(?:(from-literal)[= ]['"]?[^=\s]+=|(?:docker-password|password|token)[= ])(?:'([^']*)'|"([^"]*)"|([^\s'"]+))"#).unwrap()
        });
        for found in GIVEN.captures_iter(command).filter(|found| found.get(1).is_none() || command.contains(" secret "))
        {
            found
                .iter()
                .skip(2)
                .flatten()
                .map(|value| value.as_str())
                .filter(|it| !it.starts_with('$'))
                .for_each(|it| self.learn(it));
        }
    }

    pub fn hide(&self, text: &str) -> String {
        self.replace(text, |_| HIDDEN.to_owned())
    }

    pub fn hide_in(&self, value: &Value) -> Value {
        json::map_text(value, &mut |text| self.hide(text))
    }

    /// As `[secret:KEY]`, so that one secret in the place of another is still a difference.
    pub fn name_in(&self, value: &Value) -> Value {
        let name = |found: &str| match self.0.lock().unwrap().get(found).filter(|key| !key.is_empty()) {
            Some(key) => format!("[secret:{key}]"),
            None => HIDDEN.to_owned(),
        };
        json::map_text(value, &mut |text| self.replace(text, name))
    }

    /// Hides with stars, so that positions in the text still hold.
    pub fn blank(&self, text: &str) -> String {
        self.replace(text, |found| found.bytes().map(|byte| if byte == b'\n' { '\n' } else { '*' }).collect())
    }

    fn replace(&self, text: &str, with: impl Fn(&str) -> String) -> String {
        replace_parts(text, self.find(text), with)
    }

    /// Where secrets stand in `text`, in order, with overlapping ones joined.
    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for secret in self.0.lock().unwrap().keys() {
            match secret.len() >= DISTINCTIVE {
                true => found.extend(text.match_indices(secret.as_str()).map(|(at, _)| at..at + secret.len())),
                false => found.extend(word_places(text, secret)),
            }
        }
        found.sort_by_key(|range| range.start);
        found.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        found
    }
}
