//! The settings that tests take from the environment, joined with `kubetrial.yaml`.

use std::path::Path;
use std::sync::Arc;

use clap::Parser;

use crate::cli::Stop;
use crate::cli::flags::{ClusterFlags, FileFlags};
use crate::runner::Plan;
use crate::scenario::{Project, Scenario, Suite};
use crate::source::{Problem, shown};

#[derive(Parser)]
pub struct Environment {
    #[command(flatten)]
    cluster: ClusterFlags,
    #[arg(long, env = "KUBETRIAL_SET", value_delimiter = ',')]
    set: Vec<String>,
    #[arg(long, env = "KUBETRIAL_NO_SKIPS", value_parser = clap::builder::FalseyValueParser::new())]
    pub no_skips: Option<bool>,
}

impl Environment {
    pub fn read() -> Self {
        Self::parse_from(["kubetrial"])
    }

    fn files(&self, path: &Path) -> FileFlags {
        // With no path, the lessons that `kubetrial.yaml` lists come too, as they do for `kubetrial run`.
        let is_usual = path == Path::new("scenarios") && path.is_dir();
        FileFlags { paths: if is_usual { Vec::new() } else { vec![path.to_owned()] }, set: self.set.clone() }
    }

    /// The project that `path` is in, and its plan with no scenarios.
    pub fn project(&self, path: &Path) -> Result<(Project, Plan), Problem> {
        let project = self.files(path).project()?;
        self.plan(&project, Vec::new()).map(|plan| (project, plan))
    }

    pub fn plan(&self, project: &Project, scenarios: Vec<Arc<Scenario>>) -> Result<Plan, Problem> {
        let plan = self.cluster.plan(project, scenarios)?;
        Ok(Plan { no_skips: plan.no_skips || self.no_skips == Some(true), ..plan })
    }

    pub fn suite(&self, path: &Path, project: &Project) -> Result<Suite, Stop> {
        match self.files(path).load(project)? {
            suite if suite.scenarios.is_empty() => {
                Err(Problem::new(format!("no scenarios found in {}", shown(path))).into())
            }
            suite => Ok(suite),
        }
    }
}
