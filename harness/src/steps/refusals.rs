//! A misspelt path, account or command is refused just as the right one would be, so an expected refusal counts only
//! if what it is about is real.

use std::sync::LazyLock;

use regex::Regex;

use super::{Act, Seen};
use crate::api::{Request, Response, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::judge::misspelling::{self, CRLF_HINT, NO_INTERPRETER, NO_RESOURCE};
use crate::process::Output;

pub async fn require_real_account(act: &Act<'_>, seen: &Seen) -> Result<()> {
    let is_no = |response: &Response| response.code == 403 || response.body["status"]["allowed"] == false;
    let was_refused = seen.responses.iter().any(is_no) || act.count("exit").is_some_and(|code| code != 0);
    let user = act.identity().user.filter(|_| was_refused).unwrap_or_default();
    let Some((namespace, name)) = user.strip_prefix("system:serviceaccount:").and_then(|it| it.split_once(':')) else {
        return Ok(());
    };
    let written = act.step.find("as").and_then(|given| given.text.as_deref()).unwrap_or_default();
    let account = ("ServiceAccount", Route::new("v1", "serviceaccounts").within(namespace).named(name));
    for (kind, route) in [("namespace", Route::new("v1", "namespaces").named(namespace)), account] {
        let is_written_out = written.split([':', '/']).any(|part| part == route.name);
        // It may be made by a later step, or only be named in a binding.
        let is_spelt_elsewhere = || act.stage.sources.lock().unwrap().iter().any(|it| mentions(&it.text, &route.name));
        if is_written_out && !is_spelt_elsewhere() && act.session().api.send(&Request::get(&route)).await?.code == 404 {
            let message = format!("there is no {kind} `{}`, and nothing else in this scenario names one", route.name);
            return Err(Failure::unknown(message).at("as").hint("if it is not meant to exist, name it in the `title`"));
        }
    }
    Ok(())
}

/// Other than in the value of `as`.
fn mentions(text: &str, name: &str) -> bool {
    static AS_USER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\bas"?:\s*["']?system:serviceaccount:[^:\n]*:[\w.-]+"#).unwrap());
    let rest = AS_USER.replace_all(text, "");
    rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-./".contains(c))
        .any(|word| word.trim_end_matches('.') == name)
}

/// `path` is that of a `request`.
pub async fn require_real_route(act: &Act<'_>, path: &str, answer: &Response) -> Result<()> {
    // Of a collection, 404 can mean only that it is not served.
    let is_ambiguous = |route: &Route| answer.code == 403 || answer.code == 404 && !route.name.is_empty();
    let is_judged = act.is_set("fails") && !reads_answer(act) && !act.stage.settings.compare;
    let Some(route) = Route::parse(path).filter(|route| is_judged && is_ambiguous(route)) else { return Ok(()) };
    let check = async {
        act.session().api.resource_at(&route).await?.require_subresource(&route.subresource)?;
        act.session().require_namespace(&route.namespace).await
    };
    let escape = "if that is what the step is about, give `fails` a `message`";
    check.await.map_err(|failure| Failure { hint: failure.hint.clone().or(Some(escape.into())), ..failure })
}

pub fn misspelt_command(act: &Act, output: &Output) -> Option<Failure> {
    // As in `source local.sh || true`.
    let may_do_without = act.subject().text().contains("||");
    let missing_file = misspelling::missing_file(&output.stderr).filter(|_| !may_do_without);
    let line = misspelling::find(&output.stderr).or(missing_file).filter(|_| !reads_answer(act))?;
    let failure = if line.contains(NO_RESOURCE) { Failure::unknown(line) } else { Failure::invalid(line) };
    let is_unstartable = NO_INTERPRETER.iter().any(|sign| line.contains(sign));
    Some(failure.hint(if is_unstartable {
        CRLF_HINT
    } else {
        "if this error is what the step is about, say so with `contains`"
    }))
}

/// A step that looks at the words of a refusal can tell for itself.
fn reads_answer(act: &Act) -> bool {
    ["match", "contains", "that", "snapshot"].iter().any(|key| act.step.find(key).is_some())
        || !act.value("fails")["message"].text().is_empty()
}
