//! `--update`: new output in the place of stale lines, and every other byte as it was.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use super::{Lesson, load};
use crate::source::{Source, shown, write_whole};

/// By line number, the whole lines that take a line's place.
pub type Edits = BTreeMap<usize, Vec<String>>;

fn edited(text: &str, edits: &Edits) -> String {
    let edit = |(index, line): (usize, &str)| {
        let end = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
        edits.get(&(index + 1)).map_or(line.to_owned(), |lines| lines.iter().map(|new| format!("{new}{end}")).collect())
    };
    text.split_inclusive('\n').enumerate().map(edit).collect()
}

pub fn rewrite(lesson: &Lesson, edits: &Edits) -> anyhow::Result<()> {
    let write = || {
        // Through a link, and not over it.
        let path = lesson.source.path.canonicalize()?;
        let old = String::from_utf8(std::fs::read(&path)?).ok().context("it is not saved as UTF-8")?;
        ensure!(
            Source::from_reader(&path, old.as_bytes())?.text == lesson.source.text,
            "it has changed since it was read"
        );
        let new = edited(&old, edits);
        let outline = |it: &Lesson| it.commands().map(|it| (it.text.clone(), it.shown.is_some())).collect::<Vec<_>>();
        let reread = load::read(&Source::from_reader(&path, new.as_bytes())?);
        ensure!(reread.is_ok_and(|it| outline(&it) == outline(lesson)), "the new output would not be read as output");
        write_whole(&path, &new)
    };
    write().with_context(|| format!("cannot update {}", shown(&lesson.source.path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_left_alone_if_it_has_changed_or_would_gain_a_command() {
        let (file, text) = (tempfile::NamedTempFile::new().unwrap(), "```console\n$ a\nb\n```\n");
        std::fs::write(&file, text).unwrap();
        let lesson = load::read(&Source::read(file.path()).unwrap()).unwrap();
        let refusal =
            |line: &str| format!("{:#}", rewrite(&lesson, &[(3, vec!["c".into(), line.into()])].into()).unwrap_err());
        assert!(refusal("$ rm d").contains("would not be read as output"));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
        std::fs::write(&file, "newer").unwrap();
        assert!(refusal("d").contains("has changed since"));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "newer");
    }
}
