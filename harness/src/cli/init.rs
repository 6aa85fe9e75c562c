//! `kubetrial init`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::Stop;
use super::schema::Subject;
use crate::exit::Exit;
use crate::source::shown;

const PROJECT: &str = "\
# yaml-language-server: $schema=.kubetrial/project.schema.json

# The cluster. `local` is a real control plane that needs no Docker; others are kind:FILE and context:NAME.
on: local

# Steps that run once on each cluster, before any scenario:
# setup:
#   - apply: crds/
#   - script: ./my-controller
#     background: true
";

const SCENARIO: &str = "\
# yaml-language-server: $schema=../.kubetrial/scenario.schema.json
title: A Deployment replaces a deleted pod
steps:
  - apply: fixtures/first.yaml
  - expect: deployment/first
    ready: true

  - delete: pods
    selector: app=first
    limit: 1
    save: {gone: object.metadata.uid}
  - expect: pods
    selector: app=first
    count: 2
    ready: true
    that: object.metadata.uid != gone
";

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: first
spec:
  replicas: 2
  selector:
    matchLabels: {app: first}
  template:
    metadata:
      labels: {app: first}
    spec:
      containers:
        - name: first
          image: registry.k8s.io/pause:3.10
";

#[derive(Args)]
#[command(after_help = "A file that exists is left as it is.")]
pub struct Init {
    /// Where to write them
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub fn execute(self) -> Result<Exit, Stop> {
        let files = [
            ("kubetrial.yaml", PROJECT),
            ("scenarios/first.yaml", SCENARIO),
            ("scenarios/fixtures/first.yaml", DEPLOYMENT),
            // A file of its own, so that the project's .gitignore need not be changed.
            ("snapshots/.gitignore", "*.snap.new\n"),
            (".kubetrial/scenario.schema.json", &Subject::Scenario.text()),
            (".kubetrial/project.schema.json", &Subject::Project.text()),
        ];
        for (name, text) in files {
            let path = self.folder.join(name);
            let is_new = write_new(&path, text).with_context(|| format!("cannot write {}", shown(&path)))?;
            println!("{} {}", if is_new { "wrote" } else { "kept " }, shown(&path));
        }
        let there = (self.folder != Path::new(".")).then(|| shell_words::quote(&shown(&self.folder)).into_owned());
        println!("\nnext: {}kubetrial run", there.map(|folder| format!("cd {folder} && ")).unwrap_or_default());
        Ok(Exit::Passed)
    }
}

fn write_new(path: &Path, text: &str) -> std::io::Result<bool> {
    std::fs::create_dir_all(path.with_file_name(""))?;
    match std::fs::File::create_new(path) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => Ok(false),
        // Half a file would be kept by the next try.
        file => file?.write_all(text.as_bytes()).map(|()| true).inspect_err(|_| _ = std::fs::remove_file(path)),
    }
}
