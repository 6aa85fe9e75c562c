//! `kubetrial review`.

use std::collections::BTreeSet;
use std::io::{BufRead, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;

use super::Stop;
use crate::exit::Exit;
use crate::report::render;
use crate::snapshot::{self, Pending};
use crate::source::real;

#[derive(Args)]
pub struct Review {
    /// Folders with .snap.new files, or scenarios
    #[arg(default_value = ".")]
    folders: Vec<PathBuf>,
    /// Accept them all without asking
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject them all without asking
    #[arg(long)]
    reject: bool,
}

impl Review {
    pub fn execute(self) -> Result<Exit, Stop> {
        if let Some(missing) = self.folders.iter().find(|folder| !folder.exists()) {
            return Err(crate::source::manifest::missing_file(missing).into());
        }
        let folders = self.folders.iter().flat_map(|path| [real(path), snapshot::folder_under(path)]);
        let files = folders.flat_map(|folder| snapshot::files_under(&folder, ".snap.new"));
        let files: BTreeSet<PathBuf> = files.filter(|file| snapshot::is_ours(file)).collect();
        let (mut accepted, mut rejected) = (0, 0);
        for (index, file) in files.iter().enumerate() {
            let pending = Pending::read(file)?;
            let choice = match (self.accept, self.reject) {
                (true, _) => 'a',
                (_, true) => 'r',
                _ => {
                    println!("\n{} of {}: {}", index + 1, files.len(), render::printable(&pending.heading()));
                    println!("{}", render::diff(&pending.diff()?, console::colors_enabled()));
                    ask().context("cannot read the answer")?
                }
            };
            match choice {
                'a' => pending.accept().map(|()| accepted += 1)?,
                'r' => pending.reject().map(|()| rejected += 1)?,
                'q' => break,
                _ => {}
            }
        }
        match files.len() {
            0 => println!("no snapshots to review"),
            all => println!("{accepted} accepted, {rejected} rejected, {} left", all - accepted - rejected),
        }
        Ok(Exit::Passed)
    }
}

/// The end of the input is "quit".
fn ask() -> std::io::Result<char> {
    loop {
        print!("[a]ccept, [r]eject, [s]kip or [q]uit? ");
        std::io::stdout().flush()?;
        let Some(line) = std::io::stdin().lock().lines().next() else { return Ok('q') };
        let line = line?.trim().to_lowercase();
        if let Some(word) =
            ["accept", "reject", "skip", "quit"].iter().find(|word| !line.is_empty() && word.starts_with(&line))
        {
            return Ok(word.as_bytes()[0].into());
        }
    }
}
