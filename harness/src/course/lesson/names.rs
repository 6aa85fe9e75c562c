//! The names that the lesson shows, and the real ones that they stand for.

use std::collections::BTreeMap;

use super::pattern::{Pattern, prepared, words};
use crate::snapshot::Context;

#[derive(Default, Clone)]
pub struct Names(BTreeMap<String, String>);

impl Names {
    pub fn real(&self, shown: &str) -> Option<&str> {
        self.0.get(shown).map(String::as_str)
    }

    /// From a shown line and the printed one that it stands for.
    pub fn learn(&mut self, shown: &str, printed: &Pattern, context: &Context) {
        let mut candidates: Vec<&str> = words(shown).map(|word| word.as_str()).collect();
        for real in &printed.names {
            let pattern = Pattern::new(real, context);
            if let Some(at) =
                candidates.iter().position(|word| !word.contains("..") && pattern.accepts(&prepared(word)))
            {
                self.0.insert(candidates.remove(at).into(), real.clone());
            }
        }
        // A node's name has no shape to know it by, only its column.
        let is_node = |word: &str| context.names.iter().any(|(node, _)| node == word);
        let [shown, printed] = [shown, &printed.text].map(|line| line.split_whitespace().collect::<Vec<_>>());
        for (shown, real) in shown.iter().zip(&printed).filter(|_| shown.len() == printed.len()) {
            if is_node(real) && !is_node(shown) && words(shown).next().is_some_and(|word| word.as_str() == *shown) {
                self.0.insert(shown.to_string(), real.to_string());
            }
        }
    }

    /// A command with the real names. These are only ever letters, digits, `-` and `.`, so they stay words.
    pub fn realised(&self, command: &str) -> String {
        replace_words(command, |word| self.real(word))
    }

    /// Printed text with the names that the lesson uses.
    pub fn as_shown(&self, printed: &str) -> String {
        replace_words(printed, |word| self.0.iter().find(|(_, real)| *real == word).map(|(shown, _)| shown.as_str()))
    }
}

fn replace_words<'a>(text: &str, other: impl Fn(&str) -> Option<&'a str>) -> String {
    crate::text::replace_parts(text, words(text).map(|word| word.range()), |word| {
        other(word).unwrap_or(word).to_owned()
    })
}
