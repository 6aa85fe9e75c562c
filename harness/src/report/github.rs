//! Annotations on the scenario's line, under GitHub Actions.

use std::io::Write;
use std::path::Path;

use super::{Results, render};

/// While this lives, the runner takes nothing that we print for a command: much of it is a cluster's or a script's.
pub struct Annotations {
    resume: String,
}

impl Annotations {
    pub fn begin() -> Option<Self> {
        std::env::var("GITHUB_ACTIONS").ok().filter(|value| value == "true")?;
        let resume = crate::cluster::pki::token().ok()?;
        writeln!(std::io::stdout(), "::stop-commands::{resume}").ok();
        Some(Self { resume })
    }

    pub fn end(self, results: &Results) {
        let mut lines = format!("::{}::\n", self.resume);
        for (outcome, failure) in
            results.scenarios.iter().filter_map(|outcome| Some((outcome, outcome.failure.as_ref()?)))
        {
            let (file, line) =
                failure.excerpt.as_ref().map_or((&outcome.file, 1), |excerpt| (&excerpt.file, excerpt.line));
            lines += &annotation(
                file,
                line,
                &format!("{} on {}", outcome.name, outcome.target),
                &render::failure(failure, false),
            );
        }
        for finding in results.findings.iter().filter(|finding| !finding.accepted) {
            let first = &finding.subjects[0];
            lines += &annotation(&first.file, first.line, &finding.heading(), &render::finding(finding, false));
        }
        std::io::stdout().write_all(lines.as_bytes()).ok();
    }
}

fn annotation(file: &str, line: usize, title: &str, message: &str) -> String {
    let data = |text: &str| text.trim_end().replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    // GitHub wants the path from the top of the repository, wherever the step ran.
    let whole = Path::new(file).canonicalize().unwrap_or_else(|_| file.into());
    let top = std::env::var_os("GITHUB_WORKSPACE").and_then(|top| Path::new(&top).canonicalize().ok());
    let file =
        top.and_then(|top| whole.strip_prefix(top).ok()).map_or(file.to_owned(), |path| path.display().to_string());
    format!("::error file={},line={line},title={}::{}\n", property(&file), property(title), data(message))
}
