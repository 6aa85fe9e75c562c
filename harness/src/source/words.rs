//! A command line with no shell: variables and words, by the rules of Go's `os.Expand` and `shlex`, which kuttl uses.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Replaces `$NAME` and `${NAME}`, also inside quotes. `$$` is a dollar sign.
pub fn expand(text: &str, value_of: impl Fn(&str) -> String) -> String {
    static VARIABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\$(?:\{([^}]*)\}|([-*#$@!?0-9]|[A-Za-z0-9_]+)|\{)").unwrap());
    let replace = |found: &Captures| match found.get(1).or(found.get(2)).map_or("", |name| name.as_str()) {
        "" => String::new(),
        "$" => "$".into(),
        name => value_of(name),
    };
    VARIABLE.replace_all(text, replace).into_owned()
}

/// Unlike a shell's, a backslash between double quotes escapes any character, and before a line end keeps it.
pub fn split(text: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None | Some('"'), '\\') => {
                word.get_or_insert_default().push(characters.next().ok_or("the command ends in a backslash")?);
            }
            (None, '"' | '\'') => (quote, word) = (Some(character), Some(word.unwrap_or_default())),
            (None, ' ' | '\t' | '\r' | '\n') => words.extend(word.take()),
            (None, '#') if word.is_none() => _ = characters.find(|next| *next == '\n'),
            _ => word.get_or_insert_default().push(character),
        }
    }
    match quote {
        Some(open) => Err(format!("the command's {open} is not closed")),
        None => Ok(words.into_iter().chain(word).collect()),
    }
}

/// `words` are those of `text`.
pub fn refuse_operators(text: &str, words: &[String]) -> Result<(), String> {
    let is_operator = |word: &&String| ["|", ">", ">>", "<", "&&", "||"].contains(&word.as_str());
    let operator = words.iter().filter(is_operator).find(|word| text.contains(&format!(" {word} ")));
    operator.map_or(Ok(()), |operator| Err(format!("there is no shell here, so `{operator}` would be an argument")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::properties::{seeded, text};

    #[test]
    fn variables_and_words_follow_go() {
        let expanded = expand("$A ${A}b $Ab $$A $1x '$A' ${} $ $(x) ${A", |name| format!("<{name}>"));
        assert_eq!(expanded, "<A> <A>b <Ab> $A <1>x '<A>'  $ $(x) A");
        assert_eq!(split(r#"a "b\n c" 'd\e' f#g "" # h"#).unwrap(), ["a", "bn c", r"d\e", "f#g", ""]);
        assert!(split("a 'b").is_err() && split(r"a\").is_err());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn quoted_and_escaped_words_come_back(words in prop::collection::vec(text(), 0..5)) {
            let line = shell_words::join(&words).replace('$', "$$");
            prop_assert_eq!(split(&expand(&line, |_| "wrong".into())), Ok(words));
        }
    }
}
