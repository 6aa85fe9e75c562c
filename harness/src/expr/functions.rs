//! The functions that CEL has here, and JSON as CEL values.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cel::extractors::This;
use cel::{Context, Env, ExecutionError, ResolveResult, Value, extensions};
use serde_json::Value as Json;

use crate::judge::quantity;
use crate::source::{self, Dialect, Source};

pub const OURS: [&str; 11] = [
    "fromJson",
    "toJson",
    "fromYaml",
    "toYaml",
    "fromBase64",
    "toBase64",
    "quantity",
    "find",
    "findAll",
    "now",
    "keys",
];

pub static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib().with_optional_support(true);
    let libraries = [
        extensions::strings,
        extensions::lists,
        extensions::sets,
        extensions::math,
        extensions::encoders,
        extensions::network,
        extensions::bindings,
        extensions::two_var_comprehensions,
    ];
    libraries.into_iter().for_each(|library| env.add_extension(library).expect("CEL's own libraries do not clash"));
    env.set_options(cel::RuntimeOptions::default().with_max_iterations(5_000_000));
    Arc::new(env)
});

pub static ROOT: LazyLock<Context<'static, 'static>> = LazyLock::new(|| {
    let mut root = Context::with_env(ENV.clone());
    let added = [
        root.add_function("fromJson", |This(text): This<Arc<String>>| {
            lift("fromJson", serde_json::from_str(&text).map_err(|error| error.to_string()))
        }),
        root.add_function("toJson", |This(value): This<Value>| {
            lift("toJson", to_json(&value).map(|json| json.to_string().into()))
        }),
        root.add_function("fromYaml", |This(text): This<Arc<String>>| lift("fromYaml", from_yaml(&text))),
        root.add_function("toYaml", |This(value): This<Value>| {
            lift("toYaml", to_json(&value).map(|json| source::to_yaml(&json).into()))
        }),
        root.add_function("fromBase64", |This(text): This<Arc<String>>| lift("fromBase64", from_base64(&text))),
        root.add_function("toBase64", |This(text): This<Arc<String>>| BASE64_STANDARD.encode(&*text)),
        root.add_function("quantity", |This(value): This<Value>| {
            let amount = |json: Json| quantity::as_f64(&json).ok_or(format!("{json} is not a quantity"));
            lift("quantity", to_json(&value).and_then(amount).map(Json::from))
        }),
        root.add_function("find", |This(text): This<Arc<String>>, pattern: Arc<String>| {
            lift("find", find_all(&text, &pattern).map(|found| found.into_iter().next().unwrap_or_default().into()))
        }),
        root.add_function("findAll", |This(text): This<Arc<String>>, pattern: Arc<String>| {
            lift("findAll", find_all(&text, &pattern).map(Json::from))
        }),
        root.add_function("now", || -> ResolveResult {
            Ok(Value::Timestamp(chrono::DateTime::<chrono::Utc>::from(std::time::SystemTime::now()).into()))
        }),
        root.add_function("keys", |This(value): This<Value>| lift("keys", to_json(&value).and_then(sorted_keys))),
    ];
    added.into_iter().for_each(|result| result.expect("our functions do not clash with CEL's"));
    root
});

pub fn exists(name: &str) -> bool {
    OURS.contains(&name) || ENV.function(name).is_some()
}

/// Written out because the crate's own conversion makes every JSON integer a `uint`.
pub fn to_cel(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| Value::Float(number.as_f64().unwrap_or(0.0)), Value::Int)
        }
        Json::String(text) => Value::String(Arc::new(text.clone())),
        Json::Array(items) => Value::List(Arc::new(items.iter().map(to_cel).collect())),
        Json::Object(fields) => fields.iter().map(|(k, v)| (k.clone(), to_cel(v))).collect::<HashMap<_, _>>().into(),
    }
}

fn to_json(value: &Value) -> Result<Json, String> {
    let mut json = value.json().map_err(|error| error.to_string())?;
    json.sort_all_objects();
    Ok(json)
}

fn lift(function: &str, result: Result<Json, String>) -> ResolveResult {
    result.map(|json| to_cel(&json)).map_err(|message| ExecutionError::function_error(function, message))
}

fn from_yaml(text: &str) -> Result<Json, String> {
    match &source::parse(&Source::new("text", text), Dialect::Kubectl).map_err(|problem| problem.message)?[..] {
        [] => Ok(Json::Null),
        [document] => Ok(document.to_json()),
        documents => Ok(documents.iter().map(source::Node::to_json).collect()),
    }
}

fn from_base64(text: &str) -> Result<Json, String> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?;
    String::from_utf8(bytes).map(Json::from).map_err(|error| error.to_string())
}

fn find_all(text: &str, pattern: &str) -> Result<Vec<String>, String> {
    let pattern = regex::Regex::new(pattern).map_err(|error| error.to_string())?;
    Ok(pattern.find_iter(text).map(|found| found.as_str().to_owned()).collect())
}

fn sorted_keys(json: Json) -> Result<Json, String> {
    json.as_object().map(|fields| fields.keys().cloned().collect()).ok_or_else(|| "it takes a map".to_owned())
}
