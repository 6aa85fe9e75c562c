//! The flags that several commands share, joined with `kubetrial.yaml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::cluster::binaries::Binaries;
use crate::cluster::{Host, Target};
use crate::kuttl;
use crate::report::{Destination, render};
use crate::runner::Plan;
use crate::scenario::{PROJECT_FILE, Project, Scenario, Suite, group, is_yaml, load_suite};
use crate::snapshot::Update;
use crate::source::{Problem, real, shown};
use crate::steps::Settings;

#[derive(Args, Default)]
pub struct FileFlags {
    /// Scenario files and folders [default: scenarios]
    pub paths: Vec<PathBuf>,
    /// A value for expressions, over any in `vars`; @FILE takes a YAML map of them
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl FileFlags {
    fn start(&self) -> &Path {
        self.paths.first().map_or(Path::new("."), PathBuf::as_path)
    }

    pub fn project(&self) -> Result<Project, Problem> {
        Project::find(self.start(), &self.set)
    }

    /// Where `kubetrial.yaml` is, or would be.
    pub fn project_file(&self) -> PathBuf {
        Project::locate(self.start()).unwrap_or(PROJECT_FILE.into())
    }

    pub fn roots(&self, project: &Project) -> Vec<PathBuf> {
        if !self.paths.is_empty() {
            return self.paths.clone();
        }
        let usual =
            [PathBuf::from("scenarios"), project.folder.join("scenarios")].into_iter().find(|folder| folder.is_dir());
        let usual = usual.or(Some(PathBuf::from(kuttl::FILE_NAME)).filter(|file| file.is_file()));
        [usual.as_slice(), &project.lessons].concat()
    }

    pub fn load(&self, project: &Project) -> Result<Suite, Vec<Problem>> {
        let suite = load_suite(&self.roots(project), project)?;
        for warning in &suite.warnings {
            eprintln!("{}", render::warning(warning, console::colors_enabled_stderr()));
        }
        Ok(suite)
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterFlags {
    /// local[:VERSION[..VERSION]], kind:FILE, context:NAME, current, or a name in kubetrial.yaml; repeat it for a matrix
    #[arg(long, value_name = "TARGET", env = "KUBETRIAL_ON", value_delimiter = ',')]
    pub on: Vec<String>,
    /// The kubeconfig for context:NAME and current
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// Take etcd, the Kubernetes servers and kubectl from this folder, and fetch nothing
    #[arg(long, value_name = "DIR", env = "KUBETRIAL_BINARIES")]
    pub binaries: Option<PathBuf>,
    /// Fetch programs from this address
    #[arg(long, value_name = "URL", env = "KUBETRIAL_MIRROR", hide_env_values = true)]
    pub mirror: Option<String>,
}

impl ClusterFlags {
    pub fn targets(&self, project: &Project) -> Result<Vec<Target>, Problem> {
        let given: Vec<String> =
            self.on.iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect();
        let from_project = |text: String| match text.strip_prefix("kind:") {
            Some(file) => format!("kind:{}", shown(&project.folder.join(file))),
            None => text,
        };
        let names = if given.is_empty() { project.texts("on").into_iter().map(from_project).collect() } else { given };
        let targets =
            names.iter().map(|text| Target::parse(text, &project.clusters)).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(if targets.is_empty() { vec![Target::default()] } else { targets })
    }

    pub fn host(&self, project: &Project) -> Host {
        let folder =
            self.binaries.clone().or_else(|| Some(project.folder.join(project.defaults["binaries"].as_str()?)));
        let mirror = self.mirror.clone().or_else(|| project.texts("mirror").pop());
        Host {
            binaries: Binaries { folder, mirror, ..Binaries::default() },
            kubeconfig: self.kubeconfig.clone(),
            ..Host::default()
        }
    }

    /// With the project's defaults, for the caller's own flags to override.
    pub fn plan(&self, project: &Project, scenarios: Vec<Arc<Scenario>>) -> Result<Plan, Problem> {
        let update = Update::from_environment().map_err(Problem::new)?;
        let mut targets = self.targets(project)?;
        let targets_were_named = self.on.iter().any(|text| !text.trim().is_empty()) || !project.texts("on").is_empty();
        if !targets_were_named {
            let joins = |it: &Arc<Scenario>| it.all_steps().iter().any(|step| step.find("join-cluster").is_some());
            if self.kubeconfig.is_some() && !scenarios.iter().any(joins) {
                let problem = Problem::new("--kubeconfig alone names no cluster, and `local` would be tested");
                return Err(problem.hint("add --on current, or --on context:NAME"));
            }
            targets = group::usual_target(scenarios.iter().map(|it| &**it))?.map_or(targets, |target| vec![target]);
        }
        let mut seen = std::collections::HashSet::new();
        targets.retain(|target| seen.insert(target.name.clone()));
        Ok(Plan {
            scenarios,
            targets,
            targets_were_named,
            setup: project.setup.clone().map(Arc::new),
            settings: Settings { host: self.host(project), update, ..Settings::default() },
            jobs: project.defaults["jobs"].as_u64().map(|jobs| jobs as usize),
            fail_fast: project.defaults["fail-fast"] == true,
            no_skips: project.defaults["no-skips"] == true,
        })
    }
}

#[derive(Args)]
pub struct ReportFlags {
    /// Write a report: junit=FILE, json=FILE, html=FILE or markdown=FILE
    #[arg(long, value_name = "FORMAT=FILE")]
    report: Vec<String>,
}

impl ReportFlags {
    pub fn destinations(&self, project: &Project) -> Result<Vec<Destination>, Problem> {
        let (texts, folder) = match self.report.is_empty() {
            true => (project.texts("report"), &*project.folder),
            false => (self.report.clone(), Path::new(".")),
        };
        let is_input = |path: &Path| is_yaml(path) || project.lessons.iter().any(|lesson| real(lesson) == real(path));
        let parse = |text: &String| match Destination::parse(text, folder)? {
            report if is_input(&report.path) => {
                let problem = Problem::new(format!("a report may not take the place of {}", shown(&report.path)));
                Err(problem.hint("YAML files and lessons are what a run reads"))
            }
            report => Ok(report),
        };
        texts.iter().map(parse).collect()
    }
}
