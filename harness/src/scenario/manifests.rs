//! One item of what a step applies: files, an inline object, or an expression that gives either.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{Arg, Step};
use crate::expr::{Names, Scope, Template};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::source::{Node, Problem, Source, manifest};

pub enum Manifest {
    Objects {
        label: String,
        objects: Vec<Template>,
    },
    /// Known only when the step runs.
    Computed(Template),
}

/// For `delete`, whose value may also be a target.
pub fn looks_like_one(node: &Node) -> bool {
    node.as_str().is_none_or(|text| {
        manifest::is_manifest_name(Path::new(text)) && !is_named_object(node, text)
            || text.contains('*')
            || text.ends_with('/')
            || text.starts_with('.')
    })
}

/// `configmap/settings.yaml` is a target, unless there is such a folder.
fn is_named_object(node: &Node, text: &str) -> bool {
    text.split_once('/')
        .is_some_and(|(first, _)| !first.contains("${{") && !node.span.source.folder().join(first).exists())
}

/// An expression that is sent as text is refused or absent for that reason alone.
pub(super) fn vet_untemplated(step: &Step) -> Result<(), Problem> {
    let is_negative = step.find("fails").is_some() || step.fixed("absent").is_some_and(|it| *it == true);
    let is_unsaid = is_negative && step.find("template").is_none();
    let Arg::Manifests(manifests) = &step.given[0].arg else { return Ok(()) };
    let has_expression = |object: &Template| object.fixed().is_some_and(|it| it.to_string().contains("${{"));
    let is_forgotten =
        |it: &&Manifest| matches!(it, Manifest::Objects { objects, .. } if objects.iter().any(has_expression));
    let Some(manifest) = manifests.iter().filter(|_| is_unsaid).find(is_forgotten) else { return Ok(()) };
    let problem = step.given[0].span.problem(format!("{} has `${{{{`, which would be taken as text", manifest.label()));
    Err(problem.hint("add `template: true`, or `template: false` if that is meant"))
}

impl Manifest {
    pub(super) fn read(
        node: &Node,
        names: &Names,
        is_template: bool,
        sources: &mut Vec<Arc<Source>>,
    ) -> Result<Self, Problem> {
        let Some(text) = node.as_str() else {
            let mut nodes = Vec::new();
            manifest::flatten(node.clone(), &mut nodes)?;
            let objects = nodes.iter().map(|node| Template::compile(node, names)).collect::<Result<_, _>>()?;
            return Ok(Self::Objects { label: node.to_json().label(), objects });
        };
        if text.contains("${{") {
            return Template::compile(node, names).map(Self::Computed);
        }
        let objects = read_files(node.span.source.folder(), text, is_template.then_some(names), sources);
        Ok(Self::Objects { label: text.to_owned(), objects: objects.map_err(|problem| problem.or_at(&node.span))? })
    }

    pub fn objects(
        &self,
        scope: &Scope,
        folder: &Path,
        is_template: bool,
        sources: &mut Vec<Arc<Source>>,
    ) -> Result<Vec<Value>> {
        let render =
            |objects: &[Template]| objects.iter().map(|object| Ok(object.render(scope)?)).collect::<Result<Vec<_>>>();
        let computed = match self {
            Self::Objects { objects, .. } => return render(objects),
            Self::Computed(template) => template.render(scope)?,
        };
        let mut objects = Vec::new();
        for item in computed.one_or_many() {
            match item.as_str() {
                Some(name) => objects.extend(render(&read_files(
                    folder,
                    name,
                    is_template.then(|| scope.names()).as_ref(),
                    sources,
                )?)?),
                None if item["apiVersion"].is_string() && item["kind"].is_string() => objects.push(item.clone()),
                None => return Err(Failure::invalid(format!("expected a path or an object, found {}", item.brief()))),
            }
        }
        if objects.is_empty() { Err(Failure::invalid("the expression gives no objects")) } else { Ok(objects) }
    }

    /// The objects as far as they can be told before the scenario runs.
    pub fn sketch(&self, scope: &Scope) -> Option<Vec<Value>> {
        let Self::Objects { objects, .. } = self else { return None };
        Some(objects.iter().map(|object| object.sketch(scope)).collect())
    }

    pub(super) fn uses(&self, variable: &str) -> bool {
        match self {
            Self::Objects { objects, .. } => objects.iter().any(|object| object.uses(variable)),
            Self::Computed(template) => template.uses(variable),
        }
    }

    pub(super) fn label(&self) -> String {
        match self {
            Self::Objects { label, .. } => label.clone(),
            Self::Computed(template) => template.sketch(&Scope::default()).plain(),
        }
    }
}

/// With `names`, the files are templates.
fn read_files(
    folder: &Path,
    name: &str,
    names: Option<&Names>,
    sources: &mut Vec<Arc<Source>>,
) -> Result<Vec<Template>, Problem> {
    let nodes = manifest::read(folder, name)?;
    for node in &nodes {
        if sources.iter().all(|known| known.path != node.span.source.path) {
            sources.push(node.span.source.clone());
        }
    }
    nodes
        .iter()
        .map(|node| names.map_or_else(|| Ok(Template::Fixed(node.to_json())), |names| Template::compile(node, names)))
        .collect()
}
