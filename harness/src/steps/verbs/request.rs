//! `request`: any HTTP request to the API server.

use http::Method;
use serde_json::Value;

use crate::api::{Request, Route};
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::scenario::Step;
use crate::source::Problem;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::{AS, MATCH, REFUSAL, RESULT, RETRY, WARNS, map_of_texts};
use crate::steps::reach::{self, Sketch};
use crate::steps::{Act, Seen, refusals};

const METHODS: [Method; 7] =
    [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::HEAD, Method::OPTIONS];

const OWN: &[Key] = &[
    Key::new("body", Shape::Any, "A string is sent as it is, anything else as JSON"),
    Key::new("headers", Shape::Custom(map_of_texts), "Request headers"),
    Key::new("anonymous", Shape::Flag, "Send no credentials"),
];

pub static VERB: Verb = Verb {
    options: &[OWN, AS, RETRY, REFUSAL, WARNS, MATCH, RESULT],
    vet,
    disturbs,
    only_reads: |act| act.subject().text().starts_with("GET ") && !act.subject().text().contains("watch"),
    ..Verb::new(Key::new("request", Shape::Custom(|value| parse(value).map(drop)), "`METHOD /path`"), |act| {
        Box::pin(request(act))
    })
};

fn vet(step: &Step) -> Result<(), Problem> {
    step.exclude("anonymous", &["as"])
}

fn parse(value: &Value) -> Result<Request, String> {
    let (method, path) = value.text().split_once(' ').unwrap_or_default();
    let method = METHODS.into_iter().find(|known| known == method).filter(|_| path.starts_with('/'));
    let method = method
        .ok_or_else(|| format!("expected a method and a path, such as `GET /version`, found {}", value.brief()))?;
    const UNSAFE: &percent_encoding::AsciiSet =
        &percent_encoding::CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>').add(b'`');
    Ok(Request::new(method, percent_encoding::utf8_percent_encode(path, UNSAFE).to_string()))
}

fn disturbs(sketch: &Sketch) -> bool {
    let subject = sketch.subject();
    let Ok(request) = parse(&subject) else { return !sketch.is_confined() };
    let is_read = request.method == Method::GET;
    let Some(route) = Route::parse(&request.path) else {
        // Other scenarios' CRDs come and go in these.
        let is_index = ["/apis", "/openapi/v2", "/openapi/v3"].contains(&request.path.trim_end_matches('/'));
        return if is_read { is_index && sketch.step.find("snapshot").is_some() } else { !sketch.is_confined() };
    };
    let is_narrowed = route.name.is_empty() && reach::selects_own(subject.text());
    if !is_read {
        let body = sketch.value("body");
        let route = if route.name.is_empty() { route.named(body.name()) } else { route };
        let is_in_doubt = is_narrowed || reach::is_unknown(subject.text()) || route.name.is_empty() && !body.is_null();
        let is_outside = sketch.is_outside(&route) && !(is_in_doubt && sketch.is_confined());
        return !request.is_dry_run() && (is_outside || sketch.privacy().takes_what_is_scarce(&body));
    }
    let resource = sketch.discovery.named(&format!("{}.{}", route.resource, route.group()));
    let is_shared = resource.is_some_and(|it| it.namespaced || reach::is_shared_list(&it));
    is_shared && route.name.is_empty() && route.namespace.is_empty() && !is_narrowed
}

async fn request(act: &Act<'_>) -> Result<Seen> {
    let mut request = parse(act.subject()).map_err(Failure::invalid)?;
    match act.value("body") {
        Value::Null => {}
        Value::String(text) => request.body = text.clone().into(),
        body if request.method == Method::PATCH => request = Request::merge(request.path, body),
        body => request = request.json(body),
    }
    request = act.value("headers").fields().fold(request, |request, (name, value)| request.header(name, value.plain()));
    // Credentials in a header are the only ones, or a client certificate would outrank them.
    request.anonymous = act.is_set("anonymous") || request.header_value("authorization").is_some();
    let response = act.send(request.clone()).await?;
    refusals::require_real_route(act, &request.path, &response).await.map(|()| vec![response].into())
}
