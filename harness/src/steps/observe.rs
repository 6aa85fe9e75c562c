//! What a step saw, in the form that snapshots store and `compare` compares.

use serde_json::{Value, json};

use super::{Act, Seen};
use crate::api::Response;
use crate::failure::{Cause, Failure, Result};
use crate::snapshot::{Context, Wanted, normalise};
use crate::source::to_yaml;

pub struct Observer<'a> {
    act: &'a Act<'a>,
    context: Context,
}

impl<'a> Observer<'a> {
    pub async fn new(act: &'a Act<'a>) -> Self {
        let (stage, site) = (act.stage, &act.session().site);
        let mut names: Vec<_> = site.node_names().await.iter().map(|node| (node.clone(), "[node]")).collect();
        // Longest first: `kind-worker` is the start of `kind-worker-2`.
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        names.extend((!stage.has_fixed_namespace).then(|| (stage.namespace.clone(), "[namespace]")));
        names.push((site.cluster.folder.to_string_lossy().into_owned(), "[folder]"));
        Self { act, context: Context { names, sources: stage.sources.lock().unwrap().clone() } }
    }

    pub fn for_snapshot(&self, seen: &Seen, wanted: &Wanted) -> Result<String> {
        let mut whole = record(seen);
        let parts: Vec<Value> = subjects(&mut whole, seen).into_iter().map(|part| part.clone()).collect();
        if let Some(path) = wanted.idle_path(&parts) {
            return Err(Failure::mismatch(format!("`only` names `{path}`, and the answer has nothing there")));
        }
        let narrowed = normalise(&whole, &self.context, &self.act.stage.log.secrets, |mut masked| {
            subjects(&mut masked, seen).into_iter().for_each(|part| *part = wanted.narrow(part));
            masked
        });
        Ok(to_yaml(&narrowed).trim_end().to_owned())
    }

    /// A step that saw nothing is recorded by why that was.
    pub fn for_comparison(&self, seen: Option<&Seen>, failure: Option<&Failure>) -> Value {
        let whole = match (seen, failure) {
            (Some(seen), _) => record(seen),
            (None, Some(failure)) if failure.cause == Cause::Unknown => {
                json!({"code": 404, "body": {"message": failure.message}})
            }
            (None, failure) => json!({"unmet": failure.map(|failure| &failure.message)}),
        };
        normalise(&whole, &self.context, &self.act.stage.log.secrets, |masked| masked)
    }
}

fn record(seen: &Seen) -> Value {
    let answer = |response: &Response| {
        let body = if seen.is_selection && response.is_success() {
            json!({"items": seen.objects})
        } else {
            response.body.clone()
        };
        let mut answer = json!({"code": response.code, "body": body});
        if !response.warnings.is_empty() {
            answer["warnings"] = json!(response.warnings);
        }
        answer
    };
    match (&seen.responses[..], &seen.output) {
        ([], Some(output)) => json!({"exit": output.exit, "stdout": output.stdout, "stderr": output.stderr}),
        ([one], _) => answer(one),
        (several, _) => several.iter().map(answer).collect(),
    }
}

/// What `only` and `omit` start from: each object, as in `match`, or a command's record.
fn subjects<'v>(record: &'v mut Value, seen: &Seen) -> Vec<&'v mut Value> {
    if seen.responses.is_empty() {
        return vec![record];
    }
    let answers = match record {
        Value::Array(answers) => answers.iter_mut().collect(),
        one => vec![one],
    };
    let inside = |answer: &'v mut Value| match &mut answer["body"] {
        body if seen.is_selection && body["items"].is_array() => {
            body["items"].as_array_mut().into_iter().flatten().collect()
        }
        body => vec![body],
    };
    answers.into_iter().flat_map(inside).collect()
}
