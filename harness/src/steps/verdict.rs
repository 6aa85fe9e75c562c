//! Holds what a step saw against its options.

use serde_json::Value;

use super::options::parse_paths;
use super::{Act, Seen};
use crate::api::Response;
use crate::expr::{Expr, Scope};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::checks::{Checks, Shortfall};
use crate::judge::matching::Pattern;
use crate::judge::path::Path;
use crate::judge::refusal::Refusal;
use crate::process::{MAX_OUTPUT_MIB, Output};
use crate::text::tail;

const OUTPUT_LINES: usize = 30;

pub async fn judge(act: &Act<'_>, seen: &Seen) -> Result<()> {
    if act.is_set("fails") && seen.responses.is_empty() {
        return Err(Failure::mismatch("nothing was selected, so nothing was refused").at("fails"));
    }
    seen.responses.iter().try_for_each(|response| judge_response(act, response))?;
    judge_warnings(act, seen)?;
    let with_output = |failure: Failure| seen.output.iter().fold(failure, with_output);
    seen.output.iter().try_for_each(|output| judge_output(act, output)).map_err(with_output)?;
    super::refusals::require_real_account(act, seen).await?;
    if seen.is_judged {
        return Ok(());
    }
    let checks = checks(act)?;
    let shortfall = first_shortfall(act, seen, &checks).map_err(with_output)?;
    let fields = if shortfall.is_some() { checks.fields() } else { unconfirmed(checks.fields(), &seen.objects) };
    if let Some(session) = act.session_if_any() {
        session.api.require_fields_of_any(&seen.kinds(), &fields).await?;
    }
    let is_text = seen.objects.is_empty() && seen.responses.iter().any(|it| it.body.text().starts_with('{'));
    let hint = is_text.then(|| "the server calls this text; `fromJson(response.body)` reads it".to_owned());
    let failure = |shortfall: Shortfall| shortfall.into_failure("the answer is not as expected").maybe_hint(hint);
    shortfall.map(failure).map(with_output).map_or(Ok(()), Err)
}

/// What is said of `response` must be true of each one.
fn first_shortfall(act: &Act, seen: &Seen, checks: &Checks) -> Result<Option<Shortfall>> {
    let is_per_response = |expr: &Expr| expr.uses("response") && seen.responses.len() > 1;
    let (of_each, of_all): (Vec<Expr>, Vec<Expr>) = checks.that.iter().cloned().partition(is_per_response);
    let together = Checks { that: &of_all, pattern: checks.pattern.clone(), ..Checks::default() };
    let mut shortfall = together.judge(&seen.objects, &scope_for(act, seen, &of_all)?)?;
    for response in seen.responses.iter().filter(|_| !of_each.is_empty()) {
        let alone = Seen::from(vec![response.clone()]);
        let scope = scope_for(act, &alone, &of_each)?;
        shortfall = shortfall.or(Checks { that: &of_each, ..Checks::default() }.judge(&alone.objects, &scope)?);
    }
    Ok(shortfall)
}

/// `match` and `that`.
pub fn checks<'a>(act: &Act<'a>) -> Result<Checks<'a>> {
    let paths = |key| parse_paths(act.value(key)).map_err(Failure::invalid);
    let pattern =
        Pattern { expected: act.value("match").clone(), exact: paths("exact")?, unordered: paths("unordered")? };
    if let Some(path) = pattern.idle_path() {
        return Err(Failure::invalid(format!(
            "`match` has nothing at `{path}`, so `exact` or `unordered` there checks nothing"
        )));
    }
    Ok(Checks {
        pattern: act.is_set("match").then_some(pattern),
        that: act.step.expressions("that"),
        ..Checks::default()
    })
}

/// A field that an object has is in its schema, which then need not be fetched.
pub fn unconfirmed(mut fields: Vec<(&'static str, Path)>, objects: &[Value]) -> Vec<(&'static str, Path)> {
    fields.retain(|(_, path)| objects.iter().all(|object| path.find(object).is_empty()));
    fields
}

/// The step's scope, with what `expressions` read of what it saw.
pub fn scope_for<'e>(act: &Act, seen: &Seen, expressions: impl IntoIterator<Item = &'e Expr>) -> Result<Scope> {
    let mut scope = act.scope.clone();
    let expressions: Vec<&Expr> = expressions.into_iter().collect();
    for name in super::options::SEEN.iter().filter(|name| expressions.iter().any(|expr| expr.uses(name))) {
        let value = match *name {
            "object" => Some(seen.objects.first().cloned().unwrap_or_default()),
            "objects" => Some(seen.objects.clone().into()),
            "response" => seen.responses.last().map(Response::to_json),
            "stdout" => seen.output.as_ref().map(|output| output.stdout.clone().into()),
            _ => seen.output.as_ref().map(|output| output.stderr.clone().into()),
        };
        scope.set(
            name,
            value.ok_or_else(|| Failure::invalid(format!("this `{}` gives no `{name}`", act.step.verb.name())))?,
        );
    }
    Ok(scope)
}

fn judge_response(act: &Act, response: &Response) -> Result<()> {
    let answered = format!("the server answered {}: {}", response.status(), response.message());
    if !act.is_set("fails") {
        return if response.is_success() { Ok(()) } else { Err(Failure::mismatch(answered)) };
    }
    if response.is_success() {
        let message =
            format!("expected a refusal, and the server accepted {} with {}", response.body.label(), response.status());
        return Err(Failure::mismatch(message).at("fails"));
    }
    match Refusal::parse(act.value("fails")).map_err(Failure::invalid)?.mismatches(response) {
        lines if lines.is_empty() => Ok(()),
        lines => {
            Err(Failure::mismatch(answered).at("fails").detail("not the refusal that was expected", lines.join("\n")))
        }
    }
}

fn judge_warnings(act: &Act, seen: &Seen) -> Result<()> {
    let warnings: Vec<&str> =
        seen.responses.iter().flat_map(|response| &response.warnings).map(String::as_str).collect();
    let message = match act.value("warns") {
        Value::Bool(false) if !warnings.is_empty() => "expected no warning".to_owned(),
        Value::String(part) if !warnings.iter().any(|warning| warning.contains(part)) => {
            format!("no warning contains {part:?}")
        }
        _ => return Ok(()),
    };
    Err(Failure::mismatch(message).at("warns").detail("warnings", warnings.join("\n")))
}

fn judge_output(act: &Act, output: &Output) -> Result<()> {
    if output.overflowed {
        return Err(Failure::unchecked(format!("the output is longer than the limit of {MAX_OUTPUT_MIB} MiB")));
    }
    let wanted = act.value("exit").number();
    if let Some(exit) = output.exit.filter(|exit| i64::from(*exit) != wanted) {
        return Err(Failure::mismatch(format!("expected the exit code {wanted}, found {exit}")).at("exit"));
    }
    let missing =
        act.texts("contains").into_iter().find(|part| !output.stdout.contains(part) && !output.stderr.contains(part));
    missing
        .map_or(Ok(()), |part| Err(Failure::mismatch(format!("the output does not contain {part:?}")).at("contains")))
}

pub fn with_output(failure: Failure, output: &Output) -> Failure {
    failure.detail("stdout", tail(&output.stdout, OUTPUT_LINES)).detail("stderr", tail(&output.stderr, OUTPUT_LINES))
}
