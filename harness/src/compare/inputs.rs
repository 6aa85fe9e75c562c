//! Sorts `compare`'s paths into scenarios and plain manifests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::scenario::Scenario;
use crate::source::{self, Dialect, Node, Problem, Source, manifest};

#[derive(Default)]
pub struct Inputs {
    pub scenarios: Vec<PathBuf>,
    pub objects: Vec<Node>,
    /// Manifests in a folder of scenarios.
    beside: Vec<Node>,
}

impl Inputs {
    /// Adds the manifests that lie among these scenarios, and that none of them names.
    pub fn take_in_strays(&mut self, scenarios: &[Arc<Scenario>]) -> Result<(), Problem> {
        let sources: Vec<_> = scenarios.iter().flat_map(|scenario| &scenario.sources).collect();
        let read: HashSet<PathBuf> = sources.iter().map(|source| source::real(&source.path)).collect();
        for document in std::mem::take(&mut self.beside) {
            let path = &document.span.source.path;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !read.contains(&source::real(path)) && !sources.iter().any(|source| source.text.contains(&*name)) {
                manifest::flatten(document, &mut self.objects)?;
            }
        }
        Ok(())
    }
}

/// `skipped` is a file that is neither.
pub fn sort(paths: &[PathBuf], skipped: Option<&Path>) -> Result<Inputs, Problem> {
    let mut inputs = Inputs::default();
    let skipped = skipped.and_then(|path| path.canonicalize().ok());
    for path in paths {
        if path == Path::new("-") {
            inputs
                .objects
                .extend(manifest::in_source(&Source::from_reader(Path::new("(standard input)"), std::io::stdin())?)?);
            continue;
        }
        let mut documents = Vec::new();
        let files = source::files_at(path, &["kubetrial.yaml"], manifest::is_manifest_name)?;
        for file in files.iter().filter(|file| file.canonicalize().ok() != skipped) {
            documents.extend(source::parse(&Source::read(file)?, Dialect::Kubectl)?);
        }
        if documents.iter().any(|document| document.get("apiVersion").is_none() && document.get("steps").is_some()) {
            let is_loose = |document: &Node| {
                let file = document.span.source.path.strip_prefix(path).unwrap_or(path);
                let text = |key| document.get(key).and_then(Node::as_str).unwrap_or_default();
                !["", "Kustomization", "TestSuite"].contains(&text("kind")) && file.iter().all(|it| it != "fixtures")
            };
            inputs.beside.extend(documents.into_iter().filter(is_loose));
            inputs.scenarios.push(path.clone());
            continue;
        }
        for document in documents {
            if document.get("kind").and_then(Node::as_str) == Some("Kustomization") && document.get("spec").is_none() {
                let problem = document.span.problem("this is an input to Kustomize, not an object");
                return Err(problem.hint("compare what it builds: kustomize build DIR | kubetrial compare … -"));
            }
            let hint = "for a chart, compare what it renders: helm template CHART | kubetrial compare … -";
            manifest::flatten(document, &mut inputs.objects)
                .map_err(|it| if it.hint.is_some() { it } else { it.hint(hint) })?;
        }
    }
    Ok(inputs)
}
