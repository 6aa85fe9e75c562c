//! A TestStep's `delete`.

use std::time::Duration;

use serde_json::json;

use super::draft::{Draft, own_cel};
use super::{Warnings, keys};
use crate::expr::Template;
use crate::json::Json;
use crate::scenario::{Arg, Manifest, Step};
use crate::source::{Node, Problem};

const IDENTITIES: &str = "objects.filter(it, it.kind != 'Status').map(it, \
    {'apiVersion': it.apiVersion, 'kind': it.kind, 'metadata': {'name': it.metadata.name, 'uid': it.metadata.uid}})";

/// All are deleted before any is waited for, since one may hold another, as a pod does its claim.
pub fn steps(references: &[Node], timeout: Duration, warnings: &mut Warnings) -> Result<Vec<Step>, Problem> {
    let (mut deletions, mut waits) = (Vec::new(), Vec::new());
    for (index, node) in references.iter().enumerate() {
        let fields = keys::read(node, keys::DELETION, "an item of `delete`", warnings)?;
        let (api_version, kind) = (fields.value("apiVersion").plain(), fields.value("kind").plain());
        let draft = match fields.text("name") {
            Some(name) => {
                warnings.extend(fields.node("labels").map(|it| it.span.problem("`labels` is ignored beside `name`")));
                let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}});
                Draft::of_value("delete", &node.span, &object)
            }
            None => {
                let qualifiers: Vec<&str> = api_version.rsplit('/').collect();
                let labels = fields.value("labels");
                let pairs: Vec<String> = labels.fields().map(|(key, it)| format!("{key}={}", it.plain())).collect();
                Draft::of_text("delete", &node.span, &format!("{kind}.{}", qualifiers.join(".")))
                    .with("selector", (!pairs.is_empty()).then(|| pairs.join(",")))
            }
        };
        // kuttl names no policy, and this is the server's default for these two.
        let orphans = matches!((&*api_version, &*kind), ("batch/v1", "Job") | ("v1", "ReplicationController"));
        let draft = draft.with("cascade", orphans.then_some("orphan")).with("ignore-not-found", true);
        let draft = draft.with("namespace", fields.value("namespace")).timeout(Some(timeout));
        if index + 1 == references.len() {
            deletions.push(draft.0);
            break;
        }
        let name = format!("deleted_{index}");
        deletions.push(draft.with("wait", false).save(&name, IDENTITIES).0);
        let cel = |text: &str| own_cel(text, &[&name], &node.span);
        let deleted = Arg::Manifests(vec![Manifest::Computed(Template::Whole(cel(&name)))]);
        let wait = Draft::new("assert", &node.span, deleted).with("absent", true).with("validate", false);
        let wait = wait.arg("if", Arg::Expressions(vec![cel(&format!("size({name}) > 0"))]));
        let wait = wait.with("title", format!("wait for the deletion of {kind}"));
        waits.push(wait.with("namespace", fields.value("namespace")).timeout(Some(timeout)).0);
    }
    deletions.extend(waits);
    Ok(deletions)
}
