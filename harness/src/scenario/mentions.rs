//! The files that a scenario's commands seem to use. Unlike those of other steps, they are not loaded with it.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::Scenario;
use crate::source::manifest::is_manifest_name;

impl Scenario {
    /// Only manifests and programs: any other file may well be a log that the command writes.
    pub fn mentioned_files(&self) -> Vec<PathBuf> {
        let is_command = |verb| ["kubectl", "script", "run"].contains(&verb);
        let commands = self.all_steps().into_iter().filter(|step| is_command(step.verb.name()));
        let words = commands
            .flat_map(|step| step.span.text().split(|c: char| c.is_whitespace() || "\"'=,;[]{}()<".contains(c)));
        let paths = words.filter(|word| word.contains(char::is_alphanumeric) && !word.starts_with('/'));
        paths.flat_map(|word| inputs_at(&self.sources[0].folder().join(word))).collect()
    }
}

fn inputs_at(path: &Path) -> Vec<PathBuf> {
    match path.metadata() {
        Ok(found) if found.is_dir() => {
            let entries = path.read_dir().into_iter().flatten().flatten();
            entries.map(|entry| entry.path()).filter(|file| is_manifest_name(file)).collect()
        }
        Ok(found) if is_manifest_name(path) || found.permissions().mode() & 0o111 != 0 => vec![path.to_owned()],
        _ => Vec::new(),
    }
}
