//! What a session has done that clean-up must undo.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::doubt::Doubt;
use super::guard::Admission;
use super::{Session, is_deletion};
use crate::api::{Request, Response, Route};
use crate::failure::Result;
use crate::json::Json;

#[derive(Clone)]
pub struct Created {
    pub route: Route,
    /// Empty for a namespace with a random name, which was noted before it was made.
    pub uid: String,
}

#[derive(Default)]
pub struct Ledger {
    /// Namespaces, and objects outside them, oldest first.
    pub created: Vec<Created>,
    /// Objects that were there before, as they were.
    pub changed: Vec<(Route, Value)>,
    /// Writes that got no answer.
    pub doubts: Vec<Doubt>,
    pub nodes: BTreeSet<String>,
    /// Those that its requests set, by the path of the object.
    pub finalizers: BTreeMap<String, BTreeSet<String>>,
    /// Its namespaces hold something that could hinder other scenarios, or their own deletion.
    pub needs_sweep: bool,
}

impl Ledger {
    pub fn namespaces(&self) -> impl Iterator<Item = &str> {
        self.created.iter().filter(|it| it.route.resource == "namespaces").map(|it| it.route.name.as_str())
    }

    pub fn owns_namespace(&self, name: &str) -> bool {
        self.namespaces().any(|own| own == name)
    }

    pub fn owns(&self, uid: &str) -> bool {
        self.created.iter().any(|created| created.uid == uid)
    }

    fn note_changed(&mut self, route: &Route, foreign: Vec<Value>) {
        let part = if route.subresource == "status" { "status" } else { "" };
        for before in foreign {
            if !self.changed.iter().any(|(known, object)| object.uid() == before.uid() && known.subresource == part) {
                self.changed.push((route.clone().within(before.namespace()).named(before.name()).sub(part), before));
            }
        }
    }
}

impl Session {
    /// `outcome` is an error if the write may or may not have been made.
    pub(super) fn enter_in_ledger(
        &self,
        route: &Route,
        request: &Request,
        outcome: &Result<Response>,
        Admission { foreign, doubt }: Admission,
    ) -> Result<()> {
        let mut ledger = self.ledger.lock().unwrap();
        let Ok(response) = outcome else {
            ledger.note_changed(route, foreign);
            ledger.doubts.extend(doubt);
            ledger.needs_sweep = true;
            return Ok(());
        };
        if response.is_success() && !request.is_dry_run() {
            ledger.note_changed(route, foreign);
            self.note_made(&mut ledger, route, request, response)?;
        }
        doubt.iter().try_for_each(|doubt| self.site.journal.dispel(doubt))
    }

    fn note_made(&self, ledger: &mut Ledger, route: &Route, request: &Request, response: &Response) -> Result<()> {
        let object = &response.body;
        let takes_port = object["kind"] == "Service" && object["spec"]["ports"][0]["nodePort"].is_number();
        ledger.needs_sweep |= takes_port || object["metadata"]["finalizers"].is_array();
        for name in super::finalizers::set_by(request, object) {
            ledger.finalizers.entry(route.clone().named(object.name()).sub("").path()).or_default().insert(name);
        }
        let made_one = response.code == 201 && route.subresource.is_empty() && !is_deletion(route, request);
        if made_one && !object.uid().is_empty() && !ledger.owns_namespace(&route.namespace) {
            let created = Created { route: route.clone().named(object.name()), uid: object.uid().to_owned() };
            let mut by_run = self.site.created.lock().unwrap();
            by_run.insert(created.uid.clone());
            by_run.extend((route.resource == "namespaces").then(|| object.name().to_owned()));
            ledger.created.push(created.clone());
            self.site.journal.note(&created)?;
        }
        Ok(())
    }
}
