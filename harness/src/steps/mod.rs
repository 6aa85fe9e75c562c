//! The verbs. Each acts and gives back what it saw; `perform` judges that. Talks to sessions, and never prints.

mod act;
pub mod claims;
mod command;
pub mod demand;
mod diagnose;
pub mod grammar;
mod objects;
mod observe;
pub mod options;
mod origins;
mod perform;
pub mod reach;
mod refusals;
mod stage;
mod target;
mod verdict;
mod verbs {
    pub mod apply;
    pub mod assert;
    pub mod can_i;
    pub mod create;
    pub mod create_cluster;
    pub mod delete;
    pub mod delete_cluster;
    pub mod edit;
    pub mod evict;
    pub mod exec;
    pub mod expect;
    pub mod get;
    pub mod http;
    pub mod join_cluster;
    pub mod kubectl;
    pub mod logs;
    pub mod node;
    pub mod patch;
    pub mod replace;
    pub mod request;
    pub mod run;
    pub mod scale;
    pub mod script;
    pub mod sleep;
    pub mod together;
    pub mod use_file;
    pub mod verify;
    pub mod watch;
}

use std::collections::BTreeSet;

use serde_json::Value;

pub use act::Act;
pub use diagnose::add_context;
pub use objects::require_name;
pub use stage::{MAIN, Patience, Settings, Stage, StepRecord};

use crate::api::Response;
use crate::json::Json;
use crate::process::Output;
use grammar::Verb;

pub static VERBS: &[&Verb] = &[
    &verbs::apply::VERB,
    &verbs::create::VERB,
    &verbs::replace::VERB,
    &verbs::edit::VERB,
    &verbs::patch::VERB,
    &verbs::scale::VERB,
    &verbs::delete::VERB,
    &verbs::evict::VERB,
    &verbs::get::VERB,
    &verbs::expect::VERB,
    &verbs::assert::VERB,
    &verbs::verify::VERB,
    &verbs::together::VERB,
    &verbs::can_i::VERB,
    &verbs::request::VERB,
    &verbs::watch::VERB,
    &verbs::logs::VERB,
    &verbs::exec::VERB,
    &verbs::http::VERB,
    &verbs::kubectl::VERB,
    &verbs::script::VERB,
    &verbs::run::VERB,
    &verbs::node::VERB,
    &verbs::create_cluster::VERB,
    &verbs::delete_cluster::VERB,
    &verbs::join_cluster::VERB,
    &verbs::use_file::VERB,
    &verbs::sleep::VERB,
];

/// What came of a step.
#[derive(Default)]
pub struct Seen {
    pub responses: Vec<Response>,
    /// What `match` and `object` are about.
    pub objects: Vec<Value>,
    pub output: Option<Output>,
    /// The objects are a selection from a list, and not one for each response.
    pub is_selection: bool,
    /// The `apiVersion` and `kind` that were asked for, which an empty selection does not show.
    pub selected_kind: Option<(String, String)>,
    /// The verb has held the objects against `match` and `that` already.
    pub is_judged: bool,
}

impl Seen {
    /// Each `apiVersion` and `kind` among its objects.
    fn kinds(&self) -> BTreeSet<(String, String)> {
        let kinds = self.objects.iter().map(|object| (object["apiVersion"].plain(), object["kind"].plain()));
        self.selected_kind.clone().map_or_else(|| kinds.collect(), |selected| [selected].into())
    }

    /// For a person to read.
    fn as_text(&self, secrets: &crate::secrets::Secrets) -> String {
        let yaml = |object| crate::source::to_yaml(&crate::json::without_managed_fields(secrets.hide_in(object)));
        let objects = || self.objects.iter().map(yaml).collect::<Vec<_>>().join("---\n");
        self.output.as_ref().map_or_else(objects, |output| format!("{}{}", output.stdout, output.stderr))
    }
}

impl From<Vec<Response>> for Seen {
    fn from(responses: Vec<Response>) -> Self {
        let objects = responses.iter().map(|response| response.body.clone()).filter(Value::is_object).collect();
        Self { responses, objects, ..Self::default() }
    }
}

impl From<Output> for Seen {
    fn from(output: Output) -> Self {
        Self { output: Some(output), ..Self::default() }
    }
}
