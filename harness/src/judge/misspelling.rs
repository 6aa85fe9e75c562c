//! Slips that make a command fail, or an object absent, whatever the cluster does.

use std::sync::LazyLock;

use regex::Regex;

pub const NO_RESOURCE: &str = "the server doesn't have a resource type";
/// Bash's words, old and new, for a script whose first line names no program.
pub const NO_INTERPRETER: [&str; 2] = [": bad interpreter", ": required file not found"];
pub const CRLF_HINT: &str = "if the script was saved with CRLF line endings, save it with LF";
const SIGNS: [&str; 5] =
    [NO_RESOURCE, "rror: unknown command", "rror: unknown flag", "rror: unknown shorthand flag", ": command not found"];

/// The first line of `printed` with which kubectl or Bash turns a command down.
pub fn find(printed: &str) -> Option<&str> {
    printed.lines().find(|line| SIGNS.iter().chain(&NO_INTERPRETER).any(|sign| line.contains(sign)))
}

/// The first line of `printed` that says that a manifest or a program is not there.
pub fn missing_file(printed: &str) -> Option<&str> {
    static SIGN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"rror: the path "|(?:\.sh|line \d+: \./\S+): No such file"#).unwrap());
    printed.lines().find(|line| SIGN.is_match(line))
}

/// No object has a name that holds a variable as a shell, Chainsaw or a template writes one.
pub fn require_expanded(name: &str) -> Result<(), String> {
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$[\w{(]|\{\{").unwrap());
    if VARIABLE.is_match(name) { Err(format!("no value is put into `{name}`, so it names nothing")) } else { Ok(()) }
}
