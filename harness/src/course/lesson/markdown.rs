//! The headings, comments and fenced blocks of a Markdown file.
//!
//! It goes by lines and not by CommonMark, which sees no fence under `!!! note`, in a list that is indented too far,
//! or straight after `<summary>`. Authors' site generators do, and a block that we missed would never be checked.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::source::{Problem, Source, Span};

static OPENING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^((?:[ \t>]|[-*+:][ \t]|[0-9]+[.)][ \t])*)(?:(`{3,})([^`]*)|(~{3,})(.*))$").unwrap());
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^ {0,3}(?:#{1,6}[ \t]+(.*?)[ \t#]*|<h[1-6][^>]*>([^<]*).*)$").unwrap());
static UNDERLINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^ {0,3}(?:={2,}|-{2,})[ \t]*$").unwrap());

/// MDX has the second kind only.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<!--|\{/\*").unwrap());

pub enum Element {
    Heading(String),
    /// What stands between `<!--` and `-->`.
    Comment(Span),
    Fence(Fence),
    /// A line with a prompt, outside any fence.
    Unfenced(Span),
}

pub struct Fence {
    /// What follows the opening marks.
    pub info: String,
    pub opening: Span,
    /// The indentation and quote marks of its lines.
    pub margin: String,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Line {
    /// Without the margin.
    pub text: String,
    pub span: Span,
}

pub fn read(source: &Arc<Source>) -> Result<Vec<Element>, Problem> {
    let mut start = 0;
    let mut lines = source.text.split('\n').map(|text| {
        start += text.len() + 1;
        source.span(start - text.len() - 1..start - 1)
    });
    let (mut elements, mut paragraph, mut resume) = (Vec::new(), String::new(), front_matter(&source.text));
    while let Some(line) = lines.next() {
        if line.range.end < resume {
            continue;
        }
        let text = line.text();
        let above = std::mem::take(&mut paragraph);
        if line.range.start < resume {
            resume = comments(&source.span(resume..line.range.end), &mut elements)?;
        } else if let Some(opening) = OPENING.captures(text) {
            let [marks, info] =
                [[2, 4], [3, 5]].map(|it| opening.get(it[0]).or(opening.get(it[1])).map_or("", |it| it.as_str()));
            let margin = opening[1].replace(|c| c != '>' && c != '\t', " ");
            let mut fence = Fence { info: info.trim().into(), opening: line.clone(), margin, lines: Vec::new() };
            fence.fill(marks, &mut lines)?;
            elements.push(Element::Fence(fence));
        } else if text.starts_with([' ', '\t']) && text.trim_start().starts_with("$ ") {
            elements.push(Element::Unfenced(line));
        } else if UNDERLINE.is_match(text) && !above.is_empty() {
            elements.push(Element::Heading(above));
        } else {
            match HEADING.captures(text).and_then(|found| found.get(1).or(found.get(2))) {
                Some(title) => elements.push(Element::Heading(title.as_str().into())),
                None => paragraph = text.trim().into(),
            }
            resume = comments(&line, &mut elements)?;
        }
    }
    Ok(elements)
}

/// Where the text after it begins.
fn front_matter(text: &str) -> usize {
    let matter = text.strip_prefix("---\n").and_then(|rest| Some(&rest[..rest.find("\n---\n")?]));
    matter.filter(|matter| !matter.contains("```")).map_or(0, |matter| matter.len() + "---\n\n---\n".len())
}

/// Notes the comments that begin in `line`, and gives the offset at which the last one ends.
fn comments(line: &Span, elements: &mut Vec<Element>) -> Result<usize, Problem> {
    let (source, mut end) = (&line.source, 0);
    for opening in COMMENT.find_iter(line.text()) {
        let (at, start) = (opening.start(), line.range.start + opening.end());
        let closing = if opening.as_str() == "<!--" { "-->" } else { "*/}" };
        let is_inline_code = line.text()[..at].matches('`').count() % 2 == 1;
        if start > end && !is_inline_code {
            let length =
                source.text[start..].find(closing).ok_or_else(|| line.problem("this comment is never closed"))?;
            elements.push(Element::Comment(source.span(start..start + length)));
            end = start + length + closing.len();
        }
    }
    Ok(end)
}

impl Fence {
    fn fill(&mut self, marks: &str, lines: impl Iterator<Item = Span>) -> Result<(), Problem> {
        for line in lines {
            let is_margin =
                |(given, own): &(char, char)| given == own || [*given, *own].iter().all(|c| " \t".contains(*c));
            let width = line.text().chars().zip(self.margin.chars()).take_while(is_margin).count();
            let text = &line.text()[width..];
            let is_closing = text.trim().starts_with(marks) && text.trim().trim_start_matches(&marks[..1]).is_empty();
            if is_closing && !text.starts_with("    ") {
                return Ok(());
            }
            self.lines
                .push(Line { text: text.into(), span: line.source.span(line.range.start + width..line.range.end) });
        }
        Err(self.opening.problem("this block is never closed").hint(format!("end it with a line of {marks}")))
    }

    /// In lower case, from `bash`, `{.bash}` or `bash{1,3}`.
    pub fn language(&self) -> String {
        let name = self.info.trim_start_matches(['{', '.', ' ']);
        name.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default().to_lowercase()
    }

    pub fn title(&self) -> Option<&str> {
        static TITLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?:^|[ \t{,])title=(?:"([^"]+)"|'([^']+)'|([^ \t"'}]+))"#).unwrap());
        TITLE.captures(&self.info)?.iter().skip(1).flatten().next().map(|title| title.as_str())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::properties::seeded;

    fn outline(text: &str) -> Vec<String> {
        let describe = |element| match element {
            Element::Heading(title) => format!("#{title}"),
            Element::Comment(span) | Element::Unfenced(span) => format!("!{}", span.text().trim()),
            Element::Fence(it) => {
                format!("{}:{}", it.language(), it.lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("|"))
            }
        };
        read(&Source::new("it.md", text)).unwrap().into_iter().map(describe).collect()
    }

    #[test]
    fn blocks_are_found_where_authors_put_them() {
        let text = "---\ntitle: x\n---\nÉtape\n===\n<details><summary>答え</summary>\n```Bash\n# a\n```\n</details>\n\n\
                    1. ```sh\n   b\n     c\n   ```\n!!! note\n    ~~~{.console}\n    $ d\n    ~~~\n> ```sh\n> e\n>\n> ```\n\
                    ## Two ##\n````md\n```sh\nf\n```\n````\n`<!--` <!-- g --> <!-- h\n```sh\ni\n```\n-->\n";
        let expected = ["#Étape", "bash:# a", "sh:b|  c", "console:$ d", "sh:e|", "#Two", "md:```sh|f|```", "!g"];
        assert_eq!(outline(text), [&expected[..], &["!h\n```sh\ni\n```"]].concat());
    }

    #[test]
    fn mdx_has_comments_too() {
        assert_eq!(outline("{/* a */}\n```sh\nb\n```"), ["!a", "sh:b"]);
    }

    #[test]
    fn what_is_never_closed_is_an_error() {
        for text in ["a\n```sh\nb\n", "a\n<!-- b\n"] {
            assert_eq!(read(&Source::new("it.md", text)).err().unwrap().excerpt.unwrap().line, 2);
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_margin_and_line_ends_change_no_block(
            lines in prop::collection::vec("[ a-zé語#$>-]{0,12}", 1..6),
            margin in "( |\t|> ){0,5}",
            end in "\r?\n",
        ) {
            let all = ["```sh"].into_iter().chain(lines.iter().map(String::as_str)).chain(["```"]);
            let text: String = all.map(|line| format!("{margin}{line}{end}")).collect();
            prop_assert_eq!(outline(&text), [format!("sh:{}", lines.join("|"))]);
        }
    }
}
