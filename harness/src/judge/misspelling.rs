//! The errors with which kubectl and Bash turn down a misspelt command.

pub const NO_RESOURCE: &str = "the server doesn't have a resource type";
const SIGNS: [&str; 4] =
    ["rror: unknown command", "rror: unknown flag", "rror: unknown shorthand flag", ": command not found"];

/// The first line of `printed` that is such an error.
pub fn find(printed: &str) -> Option<&str> {
    printed.lines().find(|line| line.contains(NO_RESOURCE) || SIGNS.iter().any(|sign| line.contains(sign)))
}
