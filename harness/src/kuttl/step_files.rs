//! The objects in the files of one step, sorted by what is to be done with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{self, Name, Role};
use super::selector::{self, Labels};
use super::suite::Suite;
use super::{NAMESPACE, Warnings, keys, template};
use crate::source::{Node, Problem, Source, manifest, shown, words};

#[derive(Default)]
pub struct StepFiles {
    pub index: i32,
    pub applies: Vec<Node>,
    pub asserts: Vec<Node>,
    pub errors: Vec<Node>,
    pub test_step: Option<Node>,
    pub test_assert: Option<Node>,
}

/// Reads the files of one test.
pub struct Reader<'a> {
    pub folder: &'a Path,
    pub suite: &'a Suite,
    pub vars: &'a serde_json::Value,
    pub labels: &'a Labels,
    pub sources: Vec<Arc<Source>>,
    pub warnings: &'a mut Warnings,
}

impl Reader<'_> {
    pub fn step(&mut self, index: i32, files: &[(PathBuf, Name)]) -> Result<StepFiles, Problem> {
        let mut step = StepFiles { index, ..StepFiles::default() };
        for (path, name) in files {
            let had_test_step = step.test_step.is_some();
            for node in self.selected_objects(path, name)? {
                self.sort(node, name.role, &mut step)?;
            }
            if let Some(test_step) = step.test_step.clone().filter(|_| !had_test_step) {
                self.named_files(&test_step, &mut step)?;
            }
        }
        Ok(step)
    }

    fn selected_objects(&mut self, path: &Path, name: &Name) -> Result<Vec<Node>, Problem> {
        let mut source = Source::read(path)?;
        if name.is_template {
            let namespace = self.suite.namespace.as_deref().unwrap_or(NAMESPACE);
            source = Source::new(path, &template::expand(&source, namespace, self.vars, self.warnings)?);
        }
        self.sources.push(source.clone());
        let objects = manifest::in_source(&source)?;
        if objects.is_empty() && !name.is_template && name.role != Role::Apply {
            self.warnings.push(Problem::new(format!("{} holds no objects, so it checks nothing", shown(path))));
        }
        if name.role == Role::Apply && layout::looks_like_a_check(path, name) {
            let hint = "only names such as 01-assert.yaml and 01-errors.yaml are checked";
            self.warnings.push(Problem::new(format!("{} is applied, not checked", shown(path))).hint(hint));
        }
        let is_test_file = |node: &Node| keys::own_kind(node).is_ok_and(|kind| kind == Some("TestFile"));
        let (test_files, objects): (Vec<Node>, Vec<Node>) = objects.into_iter().partition(is_test_file);
        match &test_files[..] {
            [_, second, ..] => Err(second.span.problem("a file has at most one TestFile")),
            [one] if !selector::selects(one, self.labels, self.warnings)? => Ok(Vec::new()),
            _ => Ok(objects),
        }
    }

    fn sort(&mut self, node: Node, role: Role, step: &mut StepFiles) -> Result<(), Problem> {
        match (keys::own_kind(&node)?, role) {
            (None, Role::Apply) => step.applies.push(node),
            (None, Role::Assert) => step.asserts.push(node),
            (None, Role::Errors) => step.errors.push(node),
            (Some("TestStep"), Role::Apply) if step.test_step.is_none() => step.test_step = Some(node),
            (Some("TestStep"), Role::Apply) => return Err(node.span.problem("a step has at most one TestStep")),
            (Some("TestAssert"), Role::Assert) => {
                let replaced = |it: Node| it.span.problem("this TestAssert is ignored: its step has a later one");
                self.warnings.extend(step.test_assert.replace(node).map(replaced));
            }
            (Some(kind), _) => {
                let hint = "a TestAssert goes in a file such as 01-assert.yaml, and a TestStep in one that is applied";
                return Err(node.span.problem(format!("a {kind} cannot be in this file")).hint(hint));
            }
        }
        Ok(())
    }

    fn named_files(&mut self, test_step: &Node, step: &mut StepFiles) -> Result<(), Problem> {
        let fields = keys::read(test_step, keys::STEP, "a TestStep", &mut Vec::new())?;
        for (key, role) in [("apply", Role::Apply), ("assert", Role::Assert), ("error", Role::Errors)] {
            for item in keys::items(&fields, key) {
                let objects = self.objects_at(item).map_err(|problem| problem.or_at(&item.span))?;
                self.warnings.extend(objects.is_empty().then(|| item.span.problem("this names no objects")));
                objects.into_iter().try_for_each(|node| self.sort(node, role, step))?;
            }
        }
        Ok(())
    }

    /// Of a file, or of the `.yaml` files directly in a folder.
    fn objects_at(&mut self, item: &Node) -> Result<Vec<Node>, Problem> {
        let path = self.folder.join(words::expand(&keys::path(item)?, |name| std::env::var(name).unwrap_or_default()));
        if !path.exists() {
            return Err(manifest::missing_file(&path));
        }
        let mut objects = Vec::new();
        for file in if path.is_dir() { layout::entries(&path)? } else { vec![path.clone()] } {
            if file == path || file.is_file() && file.extension().is_some_and(|it| it == "yaml") {
                let source = Source::read(&file)?;
                objects.extend(manifest::in_source(&source)?);
                self.sources.push(source);
            } else if manifest::is_manifest_name(&file) {
                let message = format!("{} is ignored: of a folder, only .yaml files are read", shown(&file));
                self.warnings.push(item.span.problem(message));
            }
        }
        Ok(objects)
    }
}
