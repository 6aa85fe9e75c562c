//! A scenario file's top level.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::fields::Fields;
use super::step_reader::StepReader;
use super::{Body, Scenario, Step};
use crate::course::exercise;
use crate::expr::Template;
use crate::json::Json;
use crate::snapshot;
use crate::source::{Entry, Kind, Node, Problem, did_you_mean};
use crate::steps::grammar::{self, Key, Shape};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

pub const TAGS: Key = Key::new("tags", Shape::Texts, "Words for --tag");
pub const VARS: Key = Key::new("vars", Shape::Map, "Values for expressions");
pub const TIMEOUT: Key = Key::new("timeout", Shape::Duration, "The steps' default deadline (30s)");
pub const NAMESPACE: Key = Key::new("namespace", Shape::Custom(namespace), "A fixed name for the namespace");
pub const KUBERNETES: Key = Key::new("kubernetes", Shape::Text, "The versions that it is for, such as \">=1.31\"");
pub const NEEDS: Key = Key::new("needs", Shape::Texts, "containers, kind, on-kind, own-cluster, or an API");
const NAMED_NEEDS: [&str; 4] = ["containers", "kind", "on-kind", "own-cluster"];
pub const EXCLUSIVE: Key = Key::new("exclusive", Shape::Flag, "Run alone");
pub const SKIP: Key = Key::new("skip", Shape::Custom(reason), "Why it is not to be run");

pub const KEYS: &[Key] = &[
    Key::new("steps", Shape::Steps, "What to do and check, in order").required(),
    Key::new("title", Shape::Text, "What the scenario shows"),
    TAGS,
    Key::new("upstream", Shape::Custom(behaviours), "The upstream conformance behaviours that it checks in full"),
    VARS,
    Key::new("each", Shape::List, "Sets of values, with one run for each"),
    Key::new("finally", Shape::Steps, "Steps that run at the end, whatever happened"),
    Key::new("on-failure", Shape::Steps, "Steps that run after a failure, whose output is shown with it"),
    TIMEOUT,
    NAMESPACE,
    KUBERNETES,
    NEEDS,
    EXCLUSIVE,
    SKIP,
];

/// What a scenario gets from outside its file.
#[derive(Default)]
pub struct Surroundings {
    /// `--set`, over the `vars` of `kubetrial.yaml`.
    pub set: BTreeMap<String, Value>,
    pub vars: BTreeMap<String, Value>,
    pub timeout: Option<Duration>,
    pub on_failure: Arc<[Step]>,
}

fn namespace(value: &Value) -> Result<(), String> {
    let is_label =
        regex::Regex::new("^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$").is_ok_and(|label| label.is_match(value.text()));
    if is_label { Ok(()) } else { Err("a namespace's name has up to 63 of a-z, 0-9 and `-`".into()) }
}

fn behaviours(value: &Value) -> Result<(), String> {
    match value.one_or_many().iter().find(|name| crate::report::coverage::sig_of(name.text()).is_none()) {
        Some(name) => Err(format!("a behaviour's name starts with its SIG, as in \"[sig-apps] Job …\"; found {name}")),
        None => Ok(()),
    }
}

fn reason(value: &Value) -> Result<(), String> {
    if value.text().is_empty() {
        Err("say why, as in `skip: waits for the fix to the quota controller`".into())
    } else {
        Ok(())
    }
}

pub fn scenarios(document: &Node, name: &str, surroundings: &Surroundings) -> Result<Vec<Scenario>, Problem> {
    let is_exercise = ["task", "checks"].iter().any(|key| document.get(key).is_some());
    let (keys, what, first_steps) =
        if is_exercise { (exercise::KEYS, "an exercise", "setup") } else { (KEYS, "a scenario", "steps") };
    let fields = Fields::read_fixed(document, keys, what)?;
    let source = &document.span.source;
    let mut reader = StepReader::new(source);
    let outer = surroundings.vars.iter().chain(&surroundings.set);
    let mut vars: Vec<(String, Template)> =
        outer.map(|(name, value)| (name.clone(), Template::Fixed(value.clone()))).collect();
    reader.names.extend(vars.iter().map(|(name, _)| name.clone()));
    let sets = fields.node("each").map(|node| value_sets(node, &mut reader)).transpose()?;
    let own_from = vars.len();
    for entry in fields.node("vars").and_then(Node::entries).unwrap_or_default() {
        let template = Template::compile(&entry.value, &reader.names)?;
        reader.declare(&entry.key, &entry.key_span)?;
        vars.extend((!surroundings.set.contains_key(&entry.key)).then(|| (entry.key.clone(), template)));
    }
    let mut steps = |key| fields.node(key).map_or(Ok(Vec::new()), |node| reader.steps(node)).map(Arc::<[Step]>::from);
    let (steps, on_failure, finally) = (steps(first_steps)?, steps("on-failure")?, steps("finally")?);
    let body =
        if is_exercise { Body::Exercise(exercise::read(&fields, &steps, &mut reader)?.into()) } else { Body::Steps };
    let scenario = Scenario {
        name: name.to_owned(),
        title: fields.text("title"),
        tags: fields.texts("tags"),
        upstream: fields.texts("upstream"),
        vars,
        body,
        steps,
        finally,
        on_failure,
        on_any_failure: surroundings.on_failure.clone(),
        timeout: grammar::duration(&fields.value("timeout")).or(surroundings.timeout).unwrap_or(DEFAULT_TIMEOUT),
        namespace: fields.text("namespace"),
        kubernetes: versions(&fields)?,
        needs: needs(&fields)?,
        exclusive: fields.value("exclusive") == true,
        skip: fields.text("skip"),
        sources: reader.sources,
        snapshots: snapshot::folder_for(&source.path),
        group: None,
    };
    unique_snapshots(&scenario)?;
    fields.node("each").map_or(&[][..], Node::one_or_many).iter().try_for_each(|set| vet_set(set, &scenario))?;
    let for_set = |(index, (label, values)): (usize, ValueSet)| {
        let mut run = scenario.clone();
        // A set's values come before the file's `vars`, which may use them and give defaults for them.
        let own =
            run.vars.split_off(own_from).into_iter().filter(|(name, _)| values.iter().all(|(given, _)| given != name));
        let not_set = values.iter().filter(|(name, _)| !surroundings.set.contains_key(name));
        run.vars.extend(not_set.cloned().chain(own));
        let secrets = &source.secrets;
        run.sketch_objects().iter().for_each(|object| secrets.learn_within(object));
        let label = if secrets.hide(&label) == label { label } else { (index + 1).to_string() };
        run.snapshots.push(label.replace(|c: char| !c.is_alphanumeric() && !"-_.=,".contains(c), "_"));
        Scenario { name: format!("{name}[{label}]"), ..run }
    };
    Ok(sets.map_or_else(|| vec![scenario.clone()], |sets| sets.into_iter().enumerate().map(for_set).collect()))
}

type ValueSet = (String, Vec<(String, Template)>);

fn value_sets(node: &Node, reader: &mut StepReader) -> Result<Vec<ValueSet>, Problem> {
    let (names, mut sets) = (reader.names.clone(), Vec::<ValueSet>::new());
    for (index, item) in node.one_or_many().iter().enumerate() {
        let entries =
            item.entries().ok_or_else(|| item.span.problem("each item of `each` is a map of names to values"))?;
        entries.iter().try_for_each(|entry| reader.declare(&entry.key, &entry.key_span))?;
        let scalars = entries.iter().filter(|entry| matches!(entry.value.kind, Kind::Scalar(_)));
        let label = scalars
            .map(|entry| format!("{}={}", entry.key, entry.value.to_json().plain()))
            .collect::<Vec<_>>()
            .join(",");
        let folded = |label: &str| label.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let is_usable =
            (1..=80).contains(&label.len()) && sets.iter().all(|(taken, _)| folded(taken) != folded(&label));
        let values = entries.iter().map(|entry| Ok((entry.key.clone(), Template::compile(&entry.value, &names)?)));
        sets.push((if is_usable { label } else { (index + 1).to_string() }, values.collect::<Result<_, Problem>>()?));
    }
    if sets.is_empty() { Err(node.span.problem("`each` is empty, so nothing would run")) } else { Ok(sets) }
}

/// A name that nothing reads may be only a label. Beside a default that it nearly spells, it is a slip.
fn vet_set(set: &Node, scenario: &Scenario) -> Result<(), Problem> {
    let steps = scenario.all_steps();
    let is_read =
        |name: &str| steps.iter().any(|it| it.uses(name)) || scenario.vars.iter().any(|(_, value)| value.uses(name));
    let is_label = |name: &str| name.len() < 3 || ["name", "title", "label", "case", "note"].contains(&name);
    for Entry { key, key_span, .. } in set.entries().unwrap_or_default() {
        let is_meant =
            |name: &&String| strsim::damerau_levenshtein(name, key) == 1 && set.get(name).is_none() && is_read(name);
        let meant = scenario.vars.iter().map(|(name, _)| name).find(is_meant);
        if let Some(meant) = meant.filter(|_| !is_label(key) && !is_read(key)) {
            return Err(key_span.problem(format!("no step uses `{key}`")).hint(format!("did you mean `{meant}`?")));
        }
    }
    Ok(())
}

pub fn versions(fields: &Fields) -> Result<Option<semver::VersionReq>, Problem> {
    let (Some(node), Some(text)) = (fields.node("kubernetes"), fields.text("kubernetes")) else { return Ok(None) };
    // A bare version means that one, and not Cargo's "that or later".
    let requirement = if text.starts_with(|c: char| c.is_ascii_digit()) { format!("={text}") } else { text };
    let problem =
        |error| node.span.problem(format!("`kubernetes`: {error}")).hint("write it as \">=1.31\" or \">=1.29, <1.33\"");
    requirement.parse().map(Some).map_err(problem)
}

/// A misspelt need would skip the scenario for ever.
pub fn needs(fields: &Fields) -> Result<Vec<String>, Problem> {
    let needs = fields.texts("needs");
    let is_known = |need: &&String| NAMED_NEEDS.contains(&need.as_str()) || need.contains(['.', '/']);
    match (needs.iter().find(|need| !is_known(need)), fields.node("needs")) {
        (Some(need), Some(node)) => {
            let forms = "write containers, kind, on-kind, own-cluster, a resource with its group (widgets.example.com), or a group version (batch/v1)";
            Err(node
                .span
                .problem(format!("unknown need `{need}`"))
                .hint(did_you_mean(need, NAMED_NEEDS).unwrap_or(forms.into())))
        }
        _ => Ok(needs),
    }
}

/// The names of a scenario's snapshots, or `None` for one that an expression gives.
pub fn snapshot_names(scenario: &Scenario) -> Vec<(Option<String>, &Step)> {
    let name = |step: &Step| {
        let sketch = step.template("snapshot")?.sketch(&crate::expr::Scope::default());
        Some(sketch.get("name").unwrap_or(&sketch).plain()).filter(|name| !name.contains("${{"))
    };
    scenario
        .all_steps()
        .into_iter()
        .filter(|step| step.find("snapshot").is_some())
        .map(|step| (name(step), step))
        .collect()
}

fn unique_snapshots(scenario: &Scenario) -> Result<(), Problem> {
    let mut seen = std::collections::HashSet::new();
    for (name, step) in snapshot_names(scenario).into_iter().filter(|(_, step)| step.find("if").is_none()) {
        if let (Some(name), Some(given)) = (name, step.find("snapshot"))
            && !seen.insert(name.to_lowercase())
        {
            return Err(given.span.problem(format!("there is a snapshot named `{name}` already")));
        }
    }
    Ok(())
}
