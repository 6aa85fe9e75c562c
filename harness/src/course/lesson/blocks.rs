//! Splits a block into its commands, each with the output shown for it.

use std::sync::LazyLock;

use regex::Regex;

use super::markdown::{Fence, Line};
use super::{Shown, syntax};
use crate::source::Span;

/// How kubectl's answers begin, whatever language the lesson is in.
static ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    let done =
        "created|configured|unchanged|deleted|labeled|annotated|scaled|patched|replaced|exposed|serverside-applied";
    let starts =
        r"(?:yes|no|\d+|\.\.\.)$|[A-Z][A-Z-]+ {2,}[A-Z]|Error from server|error: |Warning: |No resources found";
    Regex::new(&format!(r#"^(?:{starts}|[a-z0-9.]+(?:/\S+| "\S+") (?:{done})\b|[a-z0-9.]+/\S+$)"#)).unwrap()
});
static SILENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:(?:export|cd|alias|unset|mkdir|source|set|chmod|sleep) [^;&|]*|\w+=(?:\S*|\$\(.*\)))$").unwrap()
});

pub struct Typed {
    pub text: String,
    pub span: Span,
    pub shown: Option<Shown>,
}

/// `None` if the block is in no shell's language.
pub fn commands(fence: &Fence) -> Option<Vec<Typed>> {
    let first = fence.lines.iter().find(|line| !is_blank(line) && !is_comment(line));
    match fence.language().as_str() {
        "console" | "shell-session" | "sh-session" | "shellsession" => Some(session(fence)),
        "bash" | "sh" | "shell" | "zsh" if first.is_some_and(|line| after_prompt(line).is_some()) => {
            Some(session(fence))
        }
        "bash" | "sh" | "shell" | "zsh" => Some(script(fence)),
        _ => None,
    }
}

fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

fn is_comment(line: &Line) -> bool {
    line.text.trim_start().starts_with('#')
}

/// French typography puts a no-break space after the `$`.
fn after_prompt(line: &Line) -> Option<&str> {
    let rest = line.text.trim_start().strip_prefix('$')?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// Takes lines until the command that starts with `first` is whole.
fn whole_command(first: &str, lines: &mut &[Line], has_prompts: bool) -> (String, Span) {
    let (mut text, mut span) = (first.to_owned(), lines[0].span.clone());
    *lines = &lines[1..];
    // After a backslash, `> file` is a redirection and not the shell's second prompt.
    let is_redirection = |rest: &str| first.ends_with('\\') && !rest.trim().contains([' ', '=']) && rest.contains('.');
    let second = lines.first().and_then(|line| line.text.strip_prefix('>'));
    let has_second_prompt = has_prompts && second.is_some_and(|rest| !is_redirection(rest));
    while let Some((line, rest)) = lines.split_first().filter(|_| syntax::scan(&text).is_unfinished) {
        let bare = line.text.strip_prefix("> ").or(line.text.strip_prefix('>')).filter(|_| has_second_prompt);
        text = format!("{text}\n{}", bare.unwrap_or(&line.text));
        (span, *lines) = (span.through(&line.span), rest);
    }
    (text, span)
}

fn take<'a>(lines: &mut &'a [Line], belongs: impl Fn(&Line) -> bool) -> &'a [Line] {
    let (taken, rest) = lines.split_at(lines.iter().take_while(|line| belongs(line)).count());
    *lines = rest;
    taken
}

fn session(fence: &Fence) -> Vec<Typed> {
    let (mut lines, mut commands) = (&fence.lines[..], Vec::new());
    take(&mut lines, |line| after_prompt(line).is_none());
    while let Some(first) = lines.first().and_then(after_prompt) {
        let (text, span) = whole_command(first, &mut lines, true);
        let mut output = take(&mut lines, |line| after_prompt(line).is_none());
        // Comments after a blank line are about the next command.
        let remarks = output.iter().rev().take_while(|line| is_blank(line) || is_comment(line)).count();
        let kept = output.len() - remarks;
        output = &output[..kept + output[kept..].iter().take_while(|line| !is_blank(line)).count()];
        let shown = match output.iter().all(is_comment) {
            true if lines.is_empty() || output.first().is_some_and(is_answer) => commented(output, &text, fence),
            true => None,
            false => Some(Shown { lines: output.to_vec(), margin: fence.margin.clone() }),
        };
        commands.extend((!syntax::scan(&text).calls.is_empty()).then_some(Typed { text, span, shown }));
    }
    commands
}

/// Comments straight under a command are its output. Where another command follows at once, they could as well be
/// about that one: they are output if they read like it, or if the paragraph puts comments below and not above.
fn script(fence: &Fence) -> Vec<Typed> {
    let (mut lines, mut commands) = (&fence.lines[..], Vec::<Typed>::new());
    while !lines.is_empty() {
        take(&mut lines, is_blank);
        let mut caption = take(&mut lines, is_comment);
        // Output that a blank line has parted from its command.
        if let Some(last @ Typed { shown: None, .. }) =
            commands.last_mut().filter(|_| caption.first().is_some_and(is_answer))
        {
            last.shown = commented(std::mem::take(&mut caption), &last.text, fence);
        }
        let has_caption = !caption.is_empty();
        let mut paragraph = Vec::new();
        while let Some(first) = lines.first().filter(|line| !is_blank(line)) {
            paragraph.push((whole_command(&first.text, &mut lines, false), take(&mut lines, is_comment)));
        }
        let puts_them_below = !has_caption && paragraph.last().is_some_and(|(_, comments)| !comments.is_empty());
        let count = paragraph.len();
        for (index, ((text, span), comments)) in paragraph.into_iter().enumerate() {
            let is_output = index + 1 == count || puts_them_below || comments.first().is_some_and(is_answer);
            commands.push(Typed { shown: commented(comments, &text, fence).filter(|_| is_output), text, span });
        }
    }
    commands
}

fn uncommented(line: &Line) -> &str {
    let text = &line.text.trim_start()[1..];
    text.strip_prefix(' ').unwrap_or(text)
}

fn is_answer(line: &Line) -> bool {
    reads_like_output(uncommented(line))
}

pub fn reads_like_output(text: &str) -> bool {
    ANSWER.is_match(text.trim())
}

/// The lines of a block that may be meant as output, and that no command is held to.
pub fn uncompared(fence: &Fence, commands: &[Typed]) -> Vec<Span> {
    let is_compared = |line: &Line| {
        commands
            .iter()
            .flat_map(|it| &it.shown)
            .flat_map(|shown| &shown.lines)
            .any(|it| it.span.range == line.span.range)
    };
    let ends_command = |line: &Line| commands.iter().any(|it| it.span.range.end == line.span.range.end);
    let shows_output = commands.iter().any(|it| it.shown.as_ref().is_some_and(Shown::is_commented));
    let is_doubtful = |(at, line): &(usize, &Line)| match is_comment(line) {
        true if uncommented(line).starts_with('#') || is_compared(line) => false,
        true => {
            let is_under_command = *at > 0 && ends_command(&fence.lines[at - 1]);
            let is_label = uncommented(line).trim_end().ends_with([':', '：']);
            is_answer(line) && *at > 0 || is_under_command && shows_output && !is_label
        }
        false => ends_command(line) && line.text.rsplit_once(" # ").is_some_and(|(_, after)| reads_like_output(after)),
    };
    fence.lines.iter().enumerate().filter(is_doubtful).map(|(_, line)| line.span.clone()).collect()
}

fn commented(comments: &[Line], command: &str, fence: &Fence) -> Option<Shown> {
    let comments: Vec<&Line> = comments.iter().take_while(|line| !uncommented(line).starts_with('#')).collect();
    let mut lines: Vec<Line> =
        comments.iter().map(|it| Line { text: uncommented(it).into(), span: it.span.clone() }).collect();
    // `Output:`, in any language. A key in YAML starts in lower case, and what `describe` heads is indented.
    if let [label, next, ..] = &lines[..]
        && label.text.trim_end().ends_with([':', '：'])
        && !label.text.starts_with(|c: char| c.is_ascii_lowercase())
        && !next.text.starts_with(' ')
    {
        lines.remove(0);
    }
    let indentation = comments.first()?.text.split('#').next().unwrap_or_default();
    (!SILENT.is_match(command.trim())).then(|| Shown { lines, margin: format!("{}{indentation}# ", fence.margin) })
}

#[cfg(test)]
mod tests {
    use super::super::markdown::{self, Element};
    use super::*;
    use crate::source::Source;

    fn split(language: &str, body: &str) -> Vec<String> {
        let elements = markdown::read(&Source::new("it.md", &format!("```{language}\n{body}\n```"))).unwrap();
        let Element::Fence(fence) = &elements[0] else { panic!("no block") };
        let output = |shown: Shown| format!(" => {}", shown.texts().join("|"));
        commands(fence).unwrap().into_iter().map(|it| it.text + &it.shown.map(output).unwrap_or_default()).collect()
    }

    #[test]
    fn a_session_has_prompts_continuations_and_output() {
        assert_eq!(split("console", "$ a \\\n>   --b\nc\n\nd\n\n# next\n$\u{a0}e\n$"), ["a \\\n  --b => c||d", "e"]);
        assert_eq!(split("bash", "$ cat <<X\n> $ a\n> X\n$ b \\\n> c.yaml"), ["cat <<X\n$ a\nX", "b \\\n> c.yaml"]);
        assert_eq!(split("console", "$ a\n# next\n$ b\n# c"), ["a", "b => c"]);
    }

    #[test]
    fn comments_are_output_or_remarks_by_their_place() {
        assert_eq!(split("sh", "a\n# one\nb\n# two"), ["a => one", "b => two"]);
        assert_eq!(split("sh", "# first\na\n# ensuite\nb\n\n# last"), ["a", "b"]);
        assert_eq!(split("sh", "# first\na\n# pod/a created\nb\n# yes\nc"), ["a => pod/a created", "b => yes", "c"]);
        assert_eq!(split("sh", "a\n# Résultat :\n# b\n#   c\n## remark"), ["a => b|  c"]);
        assert_eq!(split("zsh", "a\n\n# NAME   READY\n# web   9/9"), ["a => NAME   READY|web   9/9"]);
        assert_eq!(split("sh", "export A=b\n# remark"), ["export A=b"]);
    }
}
