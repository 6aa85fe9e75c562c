//! `can-i`: an access review. The server says "no" to any misspelling, so the question is checked first.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::api::Request;
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::misspelling;
use crate::scenario::Step;
use crate::source::{Problem, did_you_mean};
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::{ALL_NAMESPACES, AS, MATCH, NAMESPACE, RESULT, RETRY};
use crate::steps::{Act, Seen};

const RESOURCE_VERBS: [&str; 17] = [
    "get",
    "list",
    "watch",
    "create",
    "update",
    "patch",
    "delete",
    "deletecollection",
    "*",
    "bind",
    "escalate",
    "impersonate",
    "approve",
    "sign",
    "attest",
    "use",
    "proxy",
];
const URL_VERBS: [&str; 8] = ["get", "post", "put", "patch", "delete", "head", "options", "*"];
/// Authorisers know these, and discovery does not list them.
const UNLISTED_RESOURCES: [(&str, &str); 6] = [
    ("*", "*"),
    ("users", ""),
    ("groups", ""),
    ("uids", "authentication.k8s.io"),
    ("userextras", "authentication.k8s.io"),
    ("signers", "certificates.k8s.io"),
];
const UNLISTED_SUBRESOURCES: [&str; 2] = ["finalizers", "*"];
const KUBELET_SUBRESOURCES: [&str; 8] = ["metrics", "stats", "log", "spec", "pods", "configz", "healthz", "checkpoint"];

const OWN: &[Key] = &[
    Key::new("allowed", Shape::Flag, "The answer to expect (default true)"),
    Key::new("subresource", Shape::Text, "Such as exec, log or scale"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, NAMESPACE, ALL_NAMESPACES, AS, RETRY, MATCH, RESULT],
    vet,
    ..Verb::new(
        Key::new(
            "can-i",
            Shape::Custom(|value| questions(value, true).map(drop)),
            "`VERB RESOURCE[/NAME]`, `VERB /url`, or a map of these to answers",
        ),
        |act| Box::pin(can_i(act)),
    )
};

fn vet(step: &Step) -> Result<(), Problem> {
    if step.fixed("can-i").is_some_and(Value::is_object) {
        step.exclude("can-i", &["allowed"])?;
    }
    step.exclude("namespace", &["all-namespaces"])
}

struct Question<'a> {
    verb: &'a str,
    about: &'a str,
    allowed: bool,
}

fn questions(value: &Value, allowed: bool) -> Result<Vec<Question<'_>>, String> {
    fn one(text: &str, allowed: Option<bool>) -> Result<Question<'_>, String> {
        let [verb, about] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("expected a verb and a resource or URL, such as `create deployments`, found `{text}`"));
        };
        misspelling::require_expanded(about)?;
        let known: &[&str] = if about.starts_with('/') { &URL_VERBS } else { &RESOURCE_VERBS };
        if !known.contains(&verb) {
            return Err(format!(
                "unknown verb `{verb}`; {}",
                did_you_mean(verb, known).unwrap_or_else(|| format!("there are {}", known.join(", ")))
            ));
        }
        Ok(Question {
            verb,
            about,
            allowed: allowed.ok_or_else(|| format!("the answer to `{text}` must be true or false"))?,
        })
    }
    match value.as_object().filter(|map| !map.is_empty()) {
        Some(map) => map.iter().map(|(text, answer)| one(text, answer.as_bool())).collect(),
        None => Ok(vec![one(value.text(), Some(allowed))?]),
    }
}

async fn can_i(act: &Act<'_>) -> Result<Seen> {
    let (mut responses, mut wrong) = (Vec::new(), Vec::new());
    for question in questions(act.subject(), *act.value("allowed") != false).map_err(Failure::invalid)? {
        let Question { verb, about, allowed } = question;
        let spec = match about.starts_with('/') {
            true if act.is_set("subresource") => {
                return Err(Failure::invalid("a URL has no subresource").at("subresource"));
            }
            true => json!({"nonResourceAttributes": {"verb": verb, "path": about}}),
            false => json!({"resourceAttributes": attributes(act, verb, about).await?}),
        };
        let response = act
            .send(Request::post("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", &json!({"spec": spec})))
            .await?;
        if !response.is_success() {
            return Err(response.failure().while_doing("the access review was not answered"));
        }
        let status = &response.body["status"];
        if status["allowed"] != allowed {
            let why: String = ["reason", "evaluationError"]
                .iter()
                .filter_map(|key| status[key].as_str())
                .map(|it| format!(" ({it})"))
                .collect();
            wrong.push(format!("{} {verb} {about}{why}", if allowed { "may not" } else { "may" }));
        }
        responses.push(response);
    }
    let who = act.text("as").unwrap_or_else(|| "the run's user".into());
    match &wrong[..] {
        _ if act.stage.settings.compare => Ok(responses.into()),
        [] => Ok(responses.into()),
        [one] => Err(Failure::mismatch(format!("{who} {one}")).at("allowed")),
        several => {
            Err(Failure::mismatch(format!("{} answers are not as expected", several.len()))
                .detail(who, several.join("\n")))
        }
    }
}

async fn attributes(act: &Act<'_>, verb: &str, about: &str) -> Result<Value> {
    let (word, name) = about.split_once('/').unwrap_or((about, ""));
    let subresource = act.text("subresource").unwrap_or_default();
    let mut namespace = if act.is_set("all-namespaces") { String::new() } else { act.namespace() };
    act.session().require_namespace(&namespace).await?;
    let (resource, group) = match UNLISTED_RESOURCES.iter().find(|(unlisted, _)| *unlisted == word) {
        Some((resource, group)) => {
            namespace = if word == "*" { namespace } else { String::new() };
            (resource.to_string(), group.to_string())
        }
        None => {
            let mut found = Arc::unwrap_or_clone(act.session().resource(word).await?);
            let of_kubelet = KUBELET_SUBRESOURCES.into_iter().filter(|_| found.plural == "nodes");
            found.subresources.extend(UNLISTED_SUBRESOURCES.into_iter().chain(of_kubelet).map(str::to_owned));
            if found.subresources.iter().any(|known| known == name) && subresource.is_empty() {
                let message = format!(
                    "`{about}` could be the one of {} that is named {name}, or their subresource",
                    found.plural
                );
                return Err(Failure::invalid(message)
                    .hint(format!("for the subresource, write `can-i: {verb} {word}` with `subresource: {name}`")));
            }
            found.require_subresource(&subresource).map_err(|failure| failure.at("subresource"))?;
            // As the real request is authorised: a RoleBinding grants nothing on nodes, and a namespace is in itself.
            if !found.namespaced {
                namespace = if found.plural == "namespaces" { name.to_owned() } else { String::new() };
            }
            (found.plural, found.group)
        }
    };
    Ok(
        json!({"verb": verb, "group": group, "resource": resource, "subresource": subresource, "name": name, "namespace": namespace}),
    )
}
