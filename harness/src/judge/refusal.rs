//! `fails`: how the server is expected to refuse.

use serde::Deserialize;
use serde_json::Value;

use crate::api::Response;
use crate::json::Json;
use crate::source::did_you_mean;

/// The `StatusReason` values of the API.
const REASONS: [&str; 20] = [
    "AlreadyExists",
    "BadRequest",
    "Conflict",
    "Expired",
    "Forbidden",
    "Gone",
    "InternalError",
    "Invalid",
    "MethodNotAllowed",
    "NotAcceptable",
    "NotFound",
    "RequestEntityTooLarge",
    "ServerTimeout",
    "ServiceUnavailable",
    "StorageReadError",
    "Timeout",
    "TooManyRequests",
    "Unauthorized",
    "UnsupportedMediaType",
    "Unknown",
];

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refusal {
    code: Option<u16>,
    reason: Option<String>,
    message: Option<String>,
}

impl Refusal {
    pub fn parse(value: &Value) -> Result<Self, String> {
        let fields = match value {
            Value::Number(_) => serde_json::json!({ "code": value }),
            Value::String(_) => serde_json::json!({ "reason": value }),
            Value::Object(_) => value.clone(),
            _ => {
                return Err("say how: a code such as 409, a reason such as Conflict, or {code, reason, message}".into());
            }
        };
        let refusal: Self = serde_json::from_value(fields).map_err(|error| error.to_string())?;
        match (refusal.code, refusal.reason.as_deref(), refusal.message.as_deref()) {
            (None, None, None | Some("")) => Err("give at least one of code, reason and message".into()),
            (Some(code), ..) if !(400..600).contains(&code) => Err(format!("{code} is not a refusal (400 to 599)")),
            (_, Some(reason), _) if !REASONS.contains(&reason) => {
                let hint = did_you_mean(reason, REASONS).unwrap_or("for a part of the text, write {message: …}".into());
                Err(format!("`{reason}` is not a reason that the API gives; {hint}"))
            }
            _ => Ok(refusal),
        }
    }

    pub fn mismatches(&self, response: &Response) -> Vec<String> {
        let reason = response.body["reason"].text();
        let code = self.code.filter(|code| *code != response.code);
        let wanted_reason = self.reason.as_ref().filter(|wanted| *wanted != reason);
        let message = self.message.as_ref().filter(|part| !response.message().contains(*part));
        [
            code.map(|code| format!("code: expected {code}, found {}", response.code)),
            wanted_reason.map(|wanted| format!("reason: expected {wanted:?}, found {reason:?}")),
            message.map(|part| format!("message: does not contain {part:?}")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
