//! A step's asserts, errors and TestAssert, as one `together`.

use std::time::Duration;

use serde_json::json;

use super::commands::Workplace;
use super::draft::{Draft, seconds};
use super::step_files::StepFiles;
use super::{NAMESPACE, Warnings, keys};
use crate::expr::{Expr, Names};
use crate::json::Json;
use crate::scenario::fields::Fields;
use crate::scenario::{Arg, Step};
use crate::source::Problem;

pub struct Checks {
    pub step: Option<Step>,
    /// kuttl waits as long for the step's deletions.
    pub timeout: Duration,
}

/// In kuttl's order: objects, commands, CEL, and last what must not be.
pub fn read(files: &StepFiles, place: &Workplace, usual: Duration, warnings: &mut Warnings) -> Result<Checks, Problem> {
    let fields = files.test_assert.as_ref().map(|node| keys::read(node, keys::ASSERT, "a TestAssert", warnings));
    let fields = fields.transpose()?.unwrap_or(Fields(Vec::new()));
    let (mut checks, mut collectors) = (Vec::new(), Vec::new());
    for node in &files.asserts {
        checks.push(Draft::of_object("assert", node)?.0);
    }
    for node in keys::items(&fields, "commands") {
        checks.push(place.of_assert(node, warnings)?);
    }
    checks.extend(expressions(&fields, warnings)?);
    for node in &files.errors {
        checks.push(Draft::of_object("assert", node)?.with("absent", true).0);
    }
    for node in keys::items(&fields, "collectors") {
        collectors.extend(place.collector(node, warnings)?);
    }
    let timeout = seconds(&fields.value("timeout")).unwrap_or(usual);
    let step = checks.first().map(|first| first.span.clone()).map(|span| {
        let draft = Draft::new("together", &span, Arg::Steps(checks)).timeout(Some(timeout));
        draft.with("title", format!("the checks of step {}", files.index)).arg("on-failure", Arg::Steps(collectors)).0
    });
    Ok(Checks { step, timeout })
}

fn expressions(fields: &Fields, warnings: &mut Warnings) -> Result<Vec<Step>, Problem> {
    let (mut steps, mut names) = (Vec::new(), Names::new());
    for node in keys::items(fields, "resourceRefs") {
        let reference = keys::read(node, keys::REFERENCE, "an item of `resourceRefs`", warnings)?;
        let (value, name) = (|key| reference.value(key), reference.value("ref").plain());
        if name == "namespace" {
            return Err(node.span.problem("`namespace` is a reserved word in CEL"));
        }
        let object =
            json!({"apiVersion": value("apiVersion"), "kind": value("kind"), "metadata": {"name": value("name")}});
        let draft = Draft::of_value("assert", &node.span, &object).with("namespace", value("namespace"));
        steps.push(draft.with("validate", false).save(&name, "object").0);
        names.insert(name);
    }
    let mut compile = |node| {
        let text = keys::read(node, keys::ASSERTION, "an assertion", warnings)?.value("celExpr").plain();
        if text.contains(NAMESPACE) {
            let hint = "compare with the `metadata['namespace']` of one of the references";
            return Err(node.span.problem("`.Namespace` in CEL is not supported").hint(hint));
        }
        Expr::compile(&text, &names, &node.span)
    };
    if let Some(any) = fields.node("assertAny") {
        let all = any.one_or_many().iter().map(&mut compile).collect::<Result<_, _>>()?;
        steps.push(Draft::new("verify", &any.span, Arg::Expressions(all)).with("any", true).0);
    }
    for node in keys::items(fields, "assertAll") {
        steps.push(Draft::new("verify", &node.span, Arg::Expressions(vec![compile(node)?])).0);
    }
    Ok(steps)
}
