//! As much of Bash's grammar as tells where a command ends and which programs it starts. Bash itself runs it.

const MAX_NESTING: usize = 64;

#[derive(Debug, Default)]
pub struct Script {
    /// Those inside `$(…)` too.
    pub calls: Vec<Call>,
    /// A quote, a here-document, a loop or a pipe goes on in the next line.
    pub is_unfinished: bool,
    pub is_background: bool,
    pub writes_file: bool,
    pub appends: bool,
}

/// One program with its arguments.
#[derive(Debug, Default, Clone)]
pub struct Call {
    /// Without their quotes.
    pub words: Vec<String>,
    /// Its input is a pipe, a file or a here-document.
    pub is_fed: bool,
}

pub fn scan(text: &str) -> Script {
    let text = format!("{text}\n");
    let mut scanner = Scanner { rest: &text, script: Script::default(), documents: Vec::new(), blocks: 0, nesting: 0 };
    scanner.list(None);
    scanner.script.is_unfinished |= scanner.blocks > 0;
    scanner.script
}

struct Scanner<'a> {
    rest: &'a str,
    script: Script,
    /// The last lines of the here-documents that begin at the next line.
    documents: Vec<String>,
    /// Open `if`, `for`, `case` and `{`.
    blocks: i32,
    nesting: usize,
}

impl Scanner<'_> {
    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_any(&mut self, starts: &[&str]) -> bool {
        starts.iter().any(|start| self.take(start))
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|c| self.rest = &self.rest[c.len_utf8()..])
    }

    fn through(&mut self, end: &str) -> String {
        let found = self.rest.split_once(end);
        self.script.is_unfinished |= found.is_none();
        let (inside, rest) = found.unwrap_or((self.rest, ""));
        self.rest = rest;
        inside.into()
    }

    fn skip_blanks(&mut self) {
        while self.take_any(&[" ", "\t", "\\\n"]) {}
    }

    fn list(&mut self, closer: Option<&str>) {
        self.nesting += 1;
        let (mut call, mut awaits_more) = (Call::default(), false);
        loop {
            self.skip_blanks();
            if self.rest.is_empty() || self.nesting > MAX_NESTING {
                // Only a backslash can have taken the last line end.
                self.script.is_unfinished |= closer.is_some() || awaits_more || !call.words.is_empty();
                break;
            } else if closer.is_some_and(|closer| self.take(closer)) {
                break;
            } else if self.rest.starts_with('#') {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
            } else if self.take("\n") {
                call.is_fed &= awaits_more || !call.words.is_empty();
                call = Call { is_fed: awaits_more && call.is_fed, ..self.finish(call) };
                self.skip_documents();
            } else if self.take("((") {
                self.through("))");
            } else if self.take_any(&["(", "<(", ">("]) {
                self.list(Some(")"));
                awaits_more = false;
            } else if self.take_any(&["&&", "||"]) {
                (call, awaits_more) = (self.finish(call), true);
            } else if self.take_any(&["|&", "|"]) {
                (call, awaits_more) = (Call { is_fed: true, ..self.finish(call) }, true);
            } else if self.rest.starts_with(['<', '>']) || self.rest.starts_with("&>") {
                call.is_fed |= self.redirection();
            } else if self.take("&") {
                (call, self.script.is_background) = (self.finish(call), true);
            } else if self.take_any(&[";", ")"]) {
                call = self.finish(call);
            } else {
                let word = self.word(closer);
                let is_descriptor = word.parse::<u8>().is_ok() && self.rest.starts_with(['<', '>']);
                call.words.extend((!is_descriptor).then_some(word));
                awaits_more = false;
            }
        }
        self.finish(call);
        self.nesting -= 1;
    }

    /// Says whether it is of the input.
    fn redirection(&mut self) -> bool {
        let is_input = self.rest.starts_with('<');
        let is_document = !self.take("<<<") && self.take_any(&["<<-", "<<"]);
        let appends = !is_input && self.take_any(&["&>>", ">>"]);
        let is_copy = !is_document && self.take_any(&[">&", "<&"]);
        self.take_any(&["&>", ">|", ">", "<"]);
        self.skip_blanks();
        let target = self.word(None);
        let is_to_file = !is_input && !is_copy && target != "/dev/null";
        self.script.writes_file |= is_to_file;
        self.script.appends |= is_to_file && appends;
        self.documents.extend(is_document.then_some(target));
        is_input
    }

    fn skip_documents(&mut self) {
        for last in std::mem::take(&mut self.documents) {
            while self.through("\n").trim_start_matches('\t') != last && !self.script.is_unfinished {}
        }
    }

    fn word(&mut self, closer: Option<&str>) -> String {
        let (mut word, mut is_quoted) = (String::new(), false);
        loop {
            let is_end = self.rest.starts_with([' ', '\t', '\n', '|', '&', ';', '(', ')', '<', '>']);
            if !is_quoted && (is_end || closer.is_some_and(|closer| self.rest.starts_with(closer))) {
                return word;
            }
            match self.next() {
                None => {
                    self.script.is_unfinished = true;
                    return word;
                }
                Some('\\') => word.extend(self.next().filter(|c| *c != '\n')),
                Some('"') => is_quoted = !is_quoted,
                Some('\'') if !is_quoted => word += &self.through("'"),
                Some('$') if !is_quoted && self.take("'") => {
                    while self.next().is_some_and(|c| c != '\'' && (c != '\\' || self.next().is_some())) {}
                }
                Some('$') if self.take("((") => _ = self.through("))"),
                Some('$') if self.take("(") => self.list(Some(")")),
                Some('$') if self.take("{") => word += &format!("${}", self.through("}")),
                Some('`') => self.list(Some("`")),
                Some(other) => word.push(other),
            }
        }
    }

    /// Takes the reserved words off, keeps what is left, and gives a new call.
    fn finish(&mut self, mut call: Call) -> Call {
        while let Some(first) = call.words.first() {
            let (opens, length) = match first.as_str() {
                "if" | "while" | "until" | "{" => (1, 1),
                "for" | "case" | "select" => (1, call.words.len()),
                "fi" | "done" | "esac" | "}" => (-1, 1),
                "then" | "else" | "elif" | "do" | "!" => (0, 1),
                "function" => (0, call.words.len().min(2)),
                // The name in `name() {`.
                _ if call.words.get(1).is_some_and(|second| second == "{") => (0, 1),
                _ => break,
            };
            self.blocks += opens;
            call.words.drain(..length);
        }
        self.script.calls.extend((!call.words.is_empty()).then_some(call));
        Call::default()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::properties::seeded;

    #[test]
    fn a_command_ends_at_its_last_line_and_no_sooner() {
        for text in [
            "kubectl get \\\n  pods",
            "kubectl get pods |\n  grep a &&\n  echo b # it's so",
            "cat <<'EOF' | kubectl apply -f -\nit's: $(\n# EOF\nEOF",
            "cat <<-A <<B\n\tA\nB",
            "for a in b c; do\n  if true; then echo done; fi\ndone",
            "case $a in\n  b) echo c ;;\nesac",
            "f() {\n  echo $((1 << 2)) ${#a} a#b\n}",
            "echo \"a\n$(echo ')'\n)\" 'b\nc' `d\n` $'\\'' <<< e",
        ] {
            assert!(!scan(text).is_unfinished, "{text}");
            assert!(text.match_indices('\n').all(|(at, _)| scan(&text[..at]).is_unfinished), "{text}");
        }
    }

    #[test]
    fn programs_are_found_inside_substitutions_and_not_inside_text() {
        let script = scan("A=\"$(sudo a)\" b 'sudo c' 2>&1 >>d | e <<X &\nsudo f\nX");
        let calls: Vec<_> = script.calls.iter().map(|call| (call.words.join(","), call.is_fed)).collect();
        assert_eq!(calls, [("sudo,a".into(), false), ("A=,b,sudo c".into(), false), ("e".into(), true)]);
        assert!(script.is_background && script.appends);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn quoted_words_come_back_as_they_were(words in prop::collection::vec("[ -z|é語\n]{0,8}", 0..5)) {
            let words = [vec!["echo".to_owned()], words].concat();
            let script = scan(&shell_words::join(&words));
            prop_assert!(!script.is_unfinished);
            prop_assert_eq!(script.calls.into_iter().map(|call| call.words).collect::<Vec<_>>(), [words]);
        }

        #[test]
        fn any_text_is_scanned_to_its_end(text in "[a1 \n'\"`$(){}<>|&;#\\\\é]{0,40}") {
            prop_assert!(scan(&text).calls.iter().all(|call| !call.words.is_empty()));
        }
    }
}
