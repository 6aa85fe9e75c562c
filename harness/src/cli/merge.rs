//! `kubetrial merge`.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Stop;
use super::flags::ReportFlags;
use crate::exit::Exit;
use crate::report::{Listener, Terminal, shards};
use crate::runner::{Event, Verdict};
use crate::scenario::Project;
use crate::source::{self, Problem, shown};

#[derive(Args)]
pub struct Merge {
    /// The shards' JSON reports, folders of them, or logs that hold them; `-` is standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportFlags,
}

impl Merge {
    pub fn execute(self) -> Result<Exit, Stop> {
        let inputs = self.paths.iter().map(|path| files(path)).collect::<Result<Vec<_>, _>>()?.concat();
        // Not the project's `report`: that names what each shard wrote, and would be written over.
        let reports = self.reports.destinations(&Project::default())?;
        let mut found = Vec::new();
        for file in &inputs {
            if reports.iter().any(|report| source::real(&report.path) == source::real(file)) {
                let problem = Problem::new(format!("{} is both read and written", shown(file)));
                return Err(problem.hint("write the merged report outside the shards' folder").into());
            }
            found.extend(shards::read(&name_of(file), &text_of(file)?)?);
        }
        let results = shards::join(found)?;
        let mut terminal = Terminal::new(0);
        terminal.is_by_area = results.names_upstream();
        let listener = Listener::of(results.targets.clone(), Default::default(), terminal);
        let tell = listener.events();
        results.clusters.iter().for_each(|cluster| tell(Event::Note(format!("on {cluster}"))));
        let not_passed = results.scenarios.iter().filter(|outcome| outcome.verdict != Verdict::Passed);
        not_passed.for_each(|outcome| tell(Event::Finished(outcome.clone())));
        results.troubles.iter().for_each(|trouble| tell(Event::Trouble(trouble.clone())));
        Ok(listener.conclude(&results, &reports)?)
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if path == "-" {
        return Ok(vec![path.to_owned()]);
    }
    source::files_at(path, &[], |file| file.extension().is_some_and(|extension| extension == "json"))
}

fn name_of(file: &Path) -> String {
    if file == "-" { "standard input".into() } else { shown(file) }
}

/// Not through `Source`, since a report holds every request and can be larger than any file that a person writes.
fn text_of(file: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    let read = match file == "-" {
        true => std::io::stdin().read_to_end(&mut bytes),
        false => std::fs::File::open(file).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.map_err(|error| Problem::new(format!("cannot read {}: {error}", name_of(file))))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
