//! What `start` and `grade` share: which exercises, and the learner's cluster.

use std::path::PathBuf;

use clap::Args;

use super::Stop;
use super::flags::{ClusterFlags, FileFlags};
use crate::cluster::{Host, Spec, Target};
use crate::course::exercise::start::{placed, require_distinct};
use crate::report::render::printable;
use crate::scenario::{Project, Scenario, load};
use crate::source::Problem;

#[derive(Args)]
pub struct LearnerFlags {
    /// Exercise files, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The namespace for exercises that name none [default: one made from the file's name]
    #[arg(short, long, value_name = "NAME", value_parser = namespace)]
    namespace: Option<String>,
    /// A value for expressions, over any in `vars`
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    cluster: ClusterFlags,
}

fn namespace(name: &str) -> Result<String, String> {
    load::NAMESPACE.shape.check(&name.into()).map(|()| name.to_owned())
}

pub struct Assignment {
    pub project: Project,
    /// Each with its namespace fixed.
    pub exercises: Vec<Scenario>,
    pub target: Target,
    pub host: Host,
}

impl LearnerFlags {
    /// `None`, and a message, if there is no exercise.
    pub fn assignment(&self) -> Result<Option<Assignment>, Stop> {
        let files = FileFlags { paths: self.paths.clone(), set: self.set.clone() };
        let project = files.project()?;
        let mut exercises = Vec::new();
        for scenario in files.load(&project)?.scenarios.iter().filter(|scenario| scenario.exercise().is_some()) {
            match &scenario.skip {
                Some(reason) => eprintln!("{}", printable(&format!("{} is left out: {reason}", scenario.name))),
                None => exercises.push(placed(scenario, self.namespace.as_deref())?),
            }
        }
        require_distinct(&exercises)?;
        let target = match &self.cluster.targets(&project)?[..] {
            [target] if matches!(target.spec, Spec::Existing(_)) => target.clone(),
            _ => {
                let problem = Problem::new("name the learner's cluster, with one --on current or --on context:NAME");
                return Err(problem
                    .hint("`kubetrial shell` gives a cluster to practise on; in it, use --on current")
                    .into());
            }
        };
        if exercises.is_empty() {
            eprintln!("no exercises found; an exercise is a .yaml file with `task` and `checks`");
            return Ok(None);
        }
        Ok(Some(Assignment { host: self.cluster.host(&project), project, exercises, target }))
    }
}

/// A closed pipe is no reason to end with another exit code.
pub fn say(text: &str) {
    use std::io::Write;
    writeln!(std::io::stdout(), "{text}").ok();
}
