//! Slips that make a command fail, or an object absent, whatever the cluster does.

use std::sync::LazyLock;

use regex::Regex;

pub const NO_RESOURCE: &str = "the server doesn't have a resource type";
/// Bash's words, old and new, for a script whose first line names no program.
pub const NO_INTERPRETER: [&str; 2] = [": bad interpreter", ": required file not found"];
pub const CRLF_HINT: &str = "if the script was saved with CRLF line endings, save it with LF";
const SIGNS: [&str; 7] = [
    NO_RESOURCE,
    "rror: unknown command",
    "rror: unknown flag",
    "rror: unknown shorthand flag",
    "rror: the path \"",
    ": command not found",
    ".sh: No such file or directory",
];

/// The first line of `printed` with which kubectl or Bash turns a command down.
pub fn find(printed: &str) -> Option<&str> {
    printed.lines().find(|line| SIGNS.iter().chain(&NO_INTERPRETER).any(|sign| line.contains(sign)))
}

/// Why no object has this name, if it holds a variable as a shell, Chainsaw or a template writes one.
pub fn unexpanded(name: &str) -> Option<String> {
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$[\w{(]|\{\{").unwrap());
    VARIABLE.is_match(name).then(|| format!("no value is put into `{name}`"))
}
