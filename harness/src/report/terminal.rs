//! Live progress on a terminal, and plain lines off one.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::time::Duration;

use console::{Style, style};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::{Results, coverage, render};
use crate::cluster::binaries::Download;
use crate::failure::Failure;
use crate::runner::{Event, Outcome, Verdict};
use crate::text::counted;

pub type Rerun = Box<dyn Fn(&Outcome) -> String + Send>;

pub struct Terminal {
    bars: MultiProgress,
    status: ProgressBar,
    downloads: HashMap<String, ProgressBar>,
    running: Vec<String>,
    /// Why scenarios could not start, by target.
    obstacles: HashSet<(String, String)>,
    /// Say each scenario's target.
    pub is_matrix: bool,
    /// Show each request.
    pub is_verbose: bool,
    /// Show no scenarios, and write to standard error: something else has standard output.
    pub is_aside: bool,
    /// Sum up by area, in place of a line for each scenario that passed or was skipped.
    pub is_by_area: bool,
    /// The command that runs a scenario again, with the flags that matter.
    pub rerun: Option<Rerun>,
}

fn bar_style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("our templates are valid").progress_chars("=> ")
}

impl Terminal {
    pub fn new(total: usize) -> Self {
        let bars = MultiProgress::new();
        let status = bars.add(ProgressBar::new(total as u64));
        status.set_style(bar_style(if total > 0 {
            "{spinner:.cyan} [{bar:24}] {pos}/{len} {wide_msg:.dim}"
        } else {
            "{spinner:.cyan} {wide_msg:.dim}"
        }));
        if !bars.is_hidden() {
            status.enable_steady_tick(Duration::from_millis(100));
        }
        let (downloads, running, obstacles, is_matrix, is_verbose, is_aside, is_by_area) = Default::default();
        Self { bars, status, downloads, running, obstacles, is_matrix, is_verbose, is_aside, is_by_area, rerun: None }
    }

    pub fn aside() -> Self {
        Self { is_aside: true, ..Self::new(0) }
    }

    fn colour(&self) -> bool {
        if self.is_aside { console::colors_enabled_stderr() } else { console::colors_enabled() }
    }

    /// A closed pipe is no reason to stop before clean-up.
    fn print(&self, text: &str) {
        let line = format!("{}\n", text.trim_end_matches(' '));
        self.bars.suspend(|| match self.is_aside {
            true => std::io::stderr().write_all(line.as_bytes()).ok(),
            false => std::io::stdout().write_all(line.as_bytes()).ok(),
        });
    }

    fn paint(&self, style: Style, text: &str) -> String {
        style.force_styling(self.colour()).apply_to(render::printable(text)).to_string()
    }

    pub fn show(&mut self, event: &Event) {
        match event {
            Event::Download(download) => self.show_download(download),
            Event::ClusterStarting { target } => self.status.set_message(format!("starting {target}")),
            Event::ClusterReady { info, seconds } => {
                self.print(
                    &self.paint(Style::new().dim(), &format!("on {info}, ready in {}", render::duration(*seconds))),
                );
            }
            Event::Trouble(trouble) => {
                let place = if self.is_matrix { format!("on {}:\n", trouble.target) } else { String::new() };
                self.print(&format!("{place}{}", render::failure(&trouble.failure, self.colour())));
            }
            Event::Note(note) => self.print(&render::printable(note)),
            Event::Warning(line) => self.print(&render::printable(&format!("warning: {line}"))),
            Event::Started { name } => {
                self.running.push(name.clone());
                self.status.set_message(self.running.join(", "));
            }
            Event::Finished(outcome) => {
                if let Some(at) = self.running.iter().position(|name| *name == outcome.name) {
                    self.running.remove(at);
                }
                self.status.inc(1);
                self.status.set_message(self.running.join(", "));
                self.show_outcome(outcome);
            }
            Event::CleaningUp => self.status.set_message("cleaning up"),
        }
    }

    fn show_download(&mut self, download: &Download) {
        if !self.downloads.contains_key(&download.name) {
            if self.bars.is_hidden() {
                self.print(&format!("fetching {}", download.name));
            }
            let bar = ProgressBar::new(download.total.unwrap_or(0)).with_message(download.name.clone());
            let bar = self.bars.insert(0, bar.with_style(bar_style("  [{bar:24}] {bytes}/{total_bytes} {wide_msg}")));
            self.downloads.insert(download.name.clone(), bar);
        }
        let bar = &self.downloads[&download.name];
        if download.finished { bar.finish_and_clear() } else { bar.set_position(download.done) }
    }

    /// When a cluster fails, or lets no scenario start, the reason is given once and not for each.
    fn is_told_already(&mut self, outcome: &Outcome) -> bool {
        let is_repeated = |failure: &Failure| {
            failure.excerpt.is_none()
                && outcome.steps.is_empty()
                && !self.obstacles.insert((outcome.target.clone(), failure.message.clone()))
        };
        outcome.verdict == Verdict::Unchecked && outcome.failure.as_ref().is_none_or(is_repeated)
    }

    fn show_outcome(&mut self, outcome: &Outcome) {
        if self.is_aside || self.is_told_already(outcome) {
            return;
        }
        if self.is_by_area && !self.is_verbose && outcome.verdict <= Verdict::Skipped {
            return;
        }
        let (word, colour) = match outcome.verdict {
            Verdict::Passed => ("PASS ", Style::new().green()),
            Verdict::Skipped => ("SKIP ", Style::new().yellow()),
            Verdict::Failed => ("FAIL ", Style::new().red()),
            Verdict::Invalid | Verdict::Unchecked => ("ERROR", Style::new().magenta()),
        };
        let target = if self.is_matrix { format!(" on {}", outcome.target) } else { String::new() };
        let remark = match (&outcome.reason, &outcome.title) {
            (Some(reason), _) => format!("({reason})"),
            (None, title) => {
                format!("({}) {}", render::duration(outcome.seconds), title.as_deref().unwrap_or_default())
            }
        };
        let name = render::printable(&outcome.name);
        let mut text = format!(
            "{} {name}{target} {}",
            self.paint(colour.bold(), word),
            self.paint(Style::new().dim(), remark.trim_end())
        );
        text.extend(outcome.snapshots_written.iter().map(|path| format!("\n      wrote {path}")));
        if self.is_verbose {
            text = format!("{text}\n{}", render::requests(outcome)).trim_end().to_owned();
        }
        if let Some(failure) = outcome.failure.as_ref().filter(|failure| !failure.is_interruption()) {
            let command = self.rerun.as_ref().map(|rerun| rerun(outcome));
            let rerun = command
                .map(|it| format!("  {} {it}\n", self.paint(Style::new().cyan().bold(), "rerun:")))
                .unwrap_or_default();
            text = format!("{text}\n{}{rerun}", render::failure(failure, self.colour()));
        }
        self.print(&text);
    }

    pub fn clear(&self) {
        self.status.finish_and_clear();
    }

    pub fn summarise(&mut self, results: &Results) {
        self.clear();
        if std::mem::take(&mut self.is_aside) {
            self.print("");
            results.scenarios.iter().for_each(|outcome| self.show_outcome(outcome));
        }
        for finding in results.findings.iter().filter(|finding| !finding.accepted) {
            self.print(&render::finding(finding, self.colour()));
        }
        results
            .unused_snapshots
            .iter()
            .for_each(|path| self.print(&format!("{} no step uses {path}", style("warning:").yellow().bold())));
        if self.is_by_area {
            self.print(&coverage::summary(results));
        }
        let failed = results.scenarios.iter().filter(|outcome| outcome.verdict > Verdict::Unchecked);
        let names: Vec<String> = failed
            .map(|it| if self.is_matrix { format!("{} on {}", it.name, it.target) } else { it.name.clone() })
            .collect();
        if !names.is_empty() && results.scenarios.len() > 1 {
            self.print(&render::printable(&format!("\nnot passed:\n  {}", names.join("\n  "))));
        }
        let colour =
            if results.exit() == crate::exit::Exit::Passed { Style::new().green() } else { Style::new().red() };
        let troubles = if results.troubles.is_empty() {
            String::new()
        } else {
            format!(", with {}", counted(results.troubles.len(), "other error"))
        };
        let lead = if results.interrupted { "interrupted: " } else { "" };
        self.print(&format!(
            "\n{lead}{}{troubles} in {}",
            self.paint(colour.bold(), &results.tally()),
            render::duration(results.seconds)
        ));
    }
}
