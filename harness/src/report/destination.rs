//! `--report FORMAT=FILE`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Results, html, junit, markdown};
use crate::source::{self, Problem, did_you_mean, shown};

type Render = fn(&Results) -> anyhow::Result<String>;

const FORMATS: [(&str, Render); 4] =
    [("junit", junit::render), ("json", json), ("html", html::render), ("markdown", markdown::render)];
/// Raised when a field of the JSON report changes its meaning or goes.
pub const JSON_FORMAT: u32 = 1;
/// The report is one line, and is known by this in a log.
pub const JSON_START: &str = r#"{"format":"#;

pub struct Destination {
    format: &'static str,
    render: Render,
    pub path: PathBuf,
}

impl Destination {
    /// Also makes sure that the file can be written, so that no run is lost for want of that.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Problem> {
        let (name, file) = text.split_once('=').unwrap_or((text, ""));
        let names = FORMATS.map(|(name, _)| name);
        let Some((format, render)) = FORMATS.into_iter().find(|(known, _)| *known == name && !file.is_empty()) else {
            let hint = did_you_mean(name, names).filter(|_| !names.contains(&name) && !file.is_empty());
            let problem = Problem::new(format!("--report takes FORMAT=FILE, not `{text}`"));
            return Err(
                problem.hint(hint.unwrap_or(format!("as in junit=out.xml; the formats are {}", names.join(", "))))
            );
        };
        let path = folder.join(file);
        let is_new = path.symlink_metadata().is_err();
        let ready = std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::options().append(true).create(true).open(&path));
        ready.map_err(|error| Problem::new(format!("cannot write {}: {error}", shown(&path))))?;
        if is_new {
            // A run that is killed must not leave an empty report.
            std::fs::remove_file(&path).ok();
        }
        Ok(Self { format, render, path })
    }

    pub fn shows_requests(&self) -> bool {
        ["json", "html"].contains(&self.format)
    }

    /// It may lead to a log that holds more than the report.
    fn is_stream(&self) -> bool {
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| self.path.starts_with(start))
    }

    /// Removes an earlier run's report.
    pub fn withdraw(&self) {
        if self.path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            std::fs::remove_file(&self.path).ok();
        }
    }

    pub fn write(&self, results: &Results) -> anyhow::Result<()> {
        let text = (self.render)(results)?;
        // A device or a link is written through and not replaced.
        match self.path.symlink_metadata() {
            _ if self.is_stream() => Ok(File::options().append(true).open(&self.path)?.write_all(text.as_bytes())?),
            Ok(found) if !found.is_file() => Ok(std::fs::write(&self.path, text)?),
            _ => source::write_whole(&self.path, &text),
        }
    }
}

fn json(results: &Results) -> anyhow::Result<String> {
    #[derive(serde::Serialize)]
    struct Report<'a> {
        format: u32,
        exit: u8,
        #[serde(flatten)]
        results: &'a Results,
    }
    Ok(serde_json::to_string(&Report { format: JSON_FORMAT, exit: results.exit() as u8, results })? + "\n")
}
