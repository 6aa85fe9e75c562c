//! Reads steps by their verbs' tables, keeping track of the names and clusters that exist at each point.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::fields::{self, Fields};
use super::manifests::{self, Manifest};
use super::step::{Arg, Given, Sighting, Step};
use crate::expr::{Expr, Names, Template};
use crate::json::Json;
use crate::source::{self, Dialect, Entry, Kind, Node, Problem, Source, Span, did_you_mean, manifest};
use crate::steps::VERBS;
use crate::steps::grammar::{Key, Shape, Verb};
use crate::steps::options::SEEN;

pub const BUILT_IN: [&str; 3] = ["namespace", "cluster", "clusters"];
const CEL_WORDS: [&str; 20] = [
    "true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if", "import",
    "let", "loop", "package", "return", "var", "void", "while",
];

pub const SIGHTING: &[Key] = &[
    Key::new("type", Shape::OneOf(&["ADDED", "MODIFIED", "DELETED"]), "The event's type"),
    Key::new("match", Shape::Map, "A partial object"),
    Key::new("that", Shape::Cel(&["object"]), "CEL that must be true"),
];

#[derive(Clone)]
pub struct StepReader {
    pub names: Names,
    pub sources: Vec<Arc<Source>>,
    /// `None` once a name comes from an expression.
    clusters: Option<BTreeSet<String>>,
    files_in_use: Vec<PathBuf>,
}

impl StepReader {
    pub fn new(source: &Arc<Source>) -> Self {
        let clusters = Some(BTreeSet::from(["main".to_owned()]));
        Self {
            names: BUILT_IN.map(str::to_owned).into(),
            sources: vec![source.clone()],
            clusters,
            files_in_use: Vec::new(),
        }
    }

    pub fn declare(&mut self, name: &str, span: &Span) -> Result<(), Problem> {
        check_name(name).map_err(|cause| span.problem(cause))?;
        self.names.insert(name.to_owned());
        Ok(())
    }

    pub fn steps(&mut self, node: &Node) -> Result<Vec<Step>, Problem> {
        match &node.kind {
            Kind::List(items) if !items.is_empty() => items.iter().map(|item| self.step(item)).collect(),
            _ => Err(node.span.problem("expected a list of at least one step").hint("each step starts with `- `")),
        }
    }

    pub fn step(&mut self, node: &Node) -> Result<Step, Problem> {
        let verb = verb_of(node)?;
        let mut fields = Fields::read(node, &verb.keys().collect::<Vec<_>>(), &format!("`{}`", verb.name()))?;
        // `each` and `with` bring names that the other options may use, and `save` brings names that they may not.
        // Nor may they use what `during` saves, since they are worked out before it starts.
        fields.0.sort_by_key(|(key, _)| match key.name {
            "each" => 0,
            "with" => 1,
            "during" => 3,
            "save" => 4,
            _ => 2,
        });
        let (mut locals, mut given) = (Vec::new(), Vec::new());
        for (key, entry) in &fields.0 {
            let arg = self.arg(key, entry, &fields)?;
            let brought: Vec<&str> = match key.name {
                "each" => vec!["item"],
                "with" => entry.value.entries().unwrap_or_default().iter().map(|entry| entry.key.as_str()).collect(),
                _ => Vec::new(),
            };
            locals.extend(brought.into_iter().filter(|name| self.names.insert(name.to_string())));
            given.push(Given { key, span: entry.span(), text: entry.value.as_str().map(str::to_owned), arg });
        }
        locals.into_iter().for_each(|name| _ = self.names.remove(name));
        given.sort_by_key(|given| given.key.name != verb.name());
        let step = Step { verb, span: node.span.clone(), given };
        self.vet(&step).and_then(|()| (verb.vet)(&step)).map(|()| step)
    }

    fn vet(&mut self, step: &Step) -> Result<(), Problem> {
        for (key, companion) in [("as-group", "as"), ("exact", "match"), ("unordered", "match")] {
            if let Some(given) = step.find(key).filter(|_| step.find(companion).is_none()) {
                return Err(given.span.problem(format!("`{key}` needs `{companion}`")));
            }
        }
        manifests::vet_untemplated(step)?;
        let used: Vec<&Step> = step.steps("use").iter().flat_map(Step::and_nested).collect();
        let with = step.template("with").map(|with| with.sketch(&Default::default())).unwrap_or_default();
        for ((name, _), given) in with.fields().zip(step.find("with").into_iter().cycle()) {
            check_name(name).map_err(|cause| given.span.problem(cause))?;
            if used.iter().any(|step| step.saves(name)) {
                return Err(given
                    .span
                    .problem(format!("`{name}` is given here, and saved by the steps that it is given to")));
            }
            if !used.iter().any(|step| step.uses(name) || step.find("template").is_some()) {
                return Err(given.span.problem(format!("no step in that file uses `{name}`")));
            }
        }
        if let Some(verb) = step.adds_cluster() {
            match (step.fixed(verb).map(Json::plain), &mut self.clusters) {
                (Some(name), Some(known)) if known.contains(&name) => {
                    return Err(step.given[0].span.problem(format!("there is a cluster `{name}` already")));
                }
                (Some(name), known) => known.iter_mut().for_each(|known| _ = known.insert(name.clone())),
                (None, clusters) => *clusters = None,
            }
        }
        for key in ["cluster", "delete-cluster"] {
            let (Some(given), Some(name), Some(known)) =
                (step.find(key), step.fixed(key).map(Json::plain), &mut self.clusters)
            else {
                continue;
            };
            if !known.contains(&name) || key == "delete-cluster" && name == "main" {
                let hint = did_you_mean(&name, known.iter().filter(|known| **known != name));
                return Err(given
                    .span
                    .problem(format!("no earlier step has created a cluster `{name}`"))
                    .maybe_hint(hint));
            }
            known.retain(|known| key == "cluster" || *known != name);
        }
        Ok(())
    }

    fn arg(&mut self, key: &'static Key, entry: &Entry, fields: &Fields) -> Result<Arg, Problem> {
        let node = &fields::as_written(key, &entry.value);
        let is_template = fields.value("template") == true;
        let template = match key.shape {
            Shape::Cel(extra) => return self.expressions(node, extra).map(Arg::Expressions),
            Shape::Save => return self.saves(node).map(Arg::Saves),
            Shape::Steps => return self.steps(node).map(Arg::Steps),
            Shape::StepsFile => return self.steps_file(node).map(Arg::Steps),
            Shape::Sightings => return self.sightings(node).map(Arg::Sightings),
            Shape::Manifests => return self.manifests(node, is_template),
            Shape::TargetOrManifests if manifests::looks_like_one(node) => return self.manifests(node, is_template),
            Shape::Script => Template::Fixed(node.to_json()),
            Shape::Words => Template::words(node, &self.names)?,
            _ => Template::compile(node, &self.names)?,
        };
        template.fixed().map_or(Ok(()), |value| fields::check(key, entry, value))?;
        Ok(Arg::Data(template))
    }

    fn manifests(&mut self, node: &Node, is_template: bool) -> Result<Arg, Problem> {
        let read =
            node.one_or_many().iter().map(|item| Manifest::read(item, &self.names, is_template, &mut self.sources));
        match read.collect::<Result<Vec<_>, _>>()? {
            all if all.is_empty() => Err(node.span.problem("this list has no objects")),
            all => Ok(Arg::Manifests(all)),
        }
    }

    fn expressions(&self, node: &Node, extra: &[&str]) -> Result<Vec<Expr>, Problem> {
        let names: Names = self.names.iter().cloned().chain(extra.iter().map(|name| name.to_string())).collect();
        let not_text = |node: &Node| {
            node.span
                .problem("expected a CEL expression")
                .hint("quote one that holds `: ` or starts with `[`, `{` or `!`")
        };
        let compile = |item: &Node| Expr::compile(item.as_str().ok_or_else(|| not_text(item))?, &names, &item.span);
        if node.one_or_many().is_empty() {
            Err(not_text(node))
        } else {
            node.one_or_many().iter().map(compile).collect()
        }
    }

    fn saves(&mut self, node: &Node) -> Result<Vec<(String, Expr)>, Problem> {
        let entries = node.entries().ok_or_else(|| node.span.problem("`save` is a map of names to CEL expressions"))?;
        let mut saves = Vec::new();
        for entry in entries {
            let expression = fields::as_written(&SIGHTING[2], &entry.value);
            if expression.as_str().is_none() {
                return Err(entry.value.span.problem("expected one CEL expression, as a string"));
            }
            saves.push((entry.key.clone(), self.expressions(&expression, SEEN)?.remove(0)));
        }
        entries.iter().try_for_each(|entry| self.declare(&entry.key, &entry.key_span)).map(|()| saves)
    }

    fn sightings(&self, node: &Node) -> Result<Vec<Sighting>, Problem> {
        let sighting = |item: &Node| {
            let fields = Fields::read_fixed(item, SIGHTING, "an item of `sees`")?;
            Ok(Sighting {
                kind: fields.text("type"),
                pattern: fields.node("match").map(|node| Template::compile(node, &self.names)).transpose()?,
                that: fields
                    .node("that")
                    .map(|node| self.expressions(node, &["object"]))
                    .transpose()?
                    .unwrap_or_default(),
            })
        };
        node.one_or_many().iter().map(sighting).collect()
    }

    fn steps_file(&mut self, node: &Node) -> Result<Vec<Step>, Problem> {
        let name = node.as_str().ok_or_else(|| node.span.problem("expected the path of a file of steps"))?;
        let path = node.span.source.folder().join(name);
        let identity = path.canonicalize().map_err(|_| manifest::missing_file(&path).or_at(&node.span))?;
        if self.files_in_use.contains(&identity) {
            return Err(node.span.problem(format!("`{name}` uses itself")));
        }
        let source = Source::read(&path)?;
        let documents = source::parse(&source, Dialect::Strict)?;
        let [document] = &documents[..] else {
            return Err(node.span.problem(format!("`{name}` must hold one list of steps")));
        };
        self.sources.push(source);
        self.files_in_use.push(identity);
        let only_steps = document.entries().filter(|entries| entries.len() == 1).and_then(|_| document.get("steps"));
        let steps = self.steps(only_steps.unwrap_or(document));
        self.files_in_use.pop();
        steps
    }
}

pub fn check_name(name: &str) -> Result<(), String> {
    let is_identifier =
        !name.starts_with(|c: char| c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_identifier || name.is_empty() {
        return Err(format!("`{name}` cannot be a name in CEL: use letters, digits and `_`"));
    }
    let is_taken = BUILT_IN.iter().chain(SEEN).chain(&CEL_WORDS).chain(&["item"]).any(|taken| *taken == name);
    if is_taken { Err(format!("the name `{name}` is taken")) } else { Ok(()) }
}

/// For the verbs of Chainsaw, kuttl and kubectl that go by another name here.
fn counterpart(verb: &str) -> Option<String> {
    let ours = match verb {
        "wait" => "`expect`",
        "command" | "commands" | "shell" => "`script` or `run`",
        "error" | "errors" => "`assert` or `expect`, with `absent: true`",
        "update" => "`edit` or `replace`",
        _ => return None,
    };
    Some(format!("use {ours}"))
}

fn verb_of(node: &Node) -> Result<&'static Verb, Problem> {
    let entries =
        node.entries().ok_or_else(|| node.span.problem("a step is a map with a verb, such as `apply: web.yaml`"))?;
    let mut verbs =
        entries.iter().filter_map(|entry| Some((*VERBS.iter().find(|verb| verb.name() == entry.key)?, entry)));
    let names = || VERBS.iter().map(|verb| verb.name());
    match (verbs.next(), verbs.next()) {
        (Some((verb, _)), None) => Ok(verb),
        (Some((first, _)), Some((second, entry))) => Err(entry
            .key_span
            .problem(format!("a step has one verb, and this has `{}` and `{}`", first.name(), second.name()))
            .hint("start the next step with `- `")),
        (None, _) => {
            let is_option = |entry: &&Entry| VERBS.iter().any(|verb| verb.keys().any(|key| key.name == entry.key));
            let all = || format!("the verbs are {}", names().collect::<Vec<_>>().join(", "));
            Err(match entries.iter().find(|entry| !is_option(entry) || counterpart(&entry.key).is_some()) {
                Some(entry) => entry
                    .key_span
                    .problem(format!("unknown verb `{}`", entry.key))
                    .hint(counterpart(&entry.key).or_else(|| did_you_mean(&entry.key, names())).unwrap_or_else(all)),
                None => node.span.problem("this step has no verb").hint(all()),
            })
        }
    }
}
