//! What an exercise file has besides a scenario's keys.

use serde_json::Value;

use super::{Attempt, Check, Exercise};
use crate::expr::Template;
use crate::scenario::fields::Fields;
use crate::scenario::step_reader::StepReader;
use crate::scenario::{Arg, Step, load};
use crate::source::{Entry, Kind, Node, Problem, did_you_mean};
use crate::steps::grammar::{Key, Shape};

const READING_VERBS: [&str; 15] = [
    "expect", "assert", "verify", "together", "run", "get", "can-i", "request", "logs", "exec", "http", "kubectl",
    "script", "use", "sleep",
];

pub const KEYS: &[Key] = &[
    Key::new("title", Shape::Text, "The exercise's name for the learner"),
    Key::new("task", Shape::Text, "What the learner is to do").required(),
    Key::new("setup", Shape::Steps, "Steps that make what the learner starts from"),
    Key::new("checks", Shape::List, "What is marked").required(),
    Key::new("solutions", Shape::Map, "Lists of steps, by name, that must each earn full marks"),
    Key::new("mistakes", Shape::Map, "Wrong answers, by name, each with `steps` and `loses`"),
    load::NAMESPACE,
    load::TAGS,
    load::VARS,
    load::TIMEOUT,
    load::KUBERNETES,
    load::NEEDS,
    load::EXCLUSIVE,
    load::SKIP,
];

/// A check has these, and either `steps` or the keys of one step.
pub const CHECK_KEYS: &[Key] = &[
    Key::new("title", Shape::Text, "What must be true").required(),
    Key::new("points", Shape::Custom(points), "What it is worth (default 1)"),
    Key::new("hint", Shape::Text, "Shown to a learner who has it wrong"),
    Key::new("guard", Shape::Flag, "It is true from the start, and must stay so"),
    Key::new("steps", Shape::Steps, "Several steps, which must all pass"),
];

pub const MISTAKE_KEYS: &[Key] = &[
    Key::new("steps", Shape::Steps, "What the learner did").required(),
    Key::new("loses", Shape::Texts, "The titles of all the checks that it fails"),
];

fn points(value: &Value) -> Result<(), String> {
    let fits = value.as_f64().is_some_and(|points| (0.001..=1e6).contains(&points));
    if fits { Ok(()) } else { Err("expected a number from 0.001 to a million, such as 2 or 0.5".into()) }
}

/// `reader` has just read `setup`.
pub fn read(fields: &Fields, setup: &[Step], reader: &mut StepReader) -> Result<Exercise, Problem> {
    let entry = |name| fields.0.iter().find(|(key, _)| key.name == name).map(|(_, entry)| *entry);
    let (Some(task), Some(listed)) = (entry("task"), entry("checks")) else { unreachable!("both keys are required") };
    let mut checks: Vec<Check> = Vec::new();
    for node in listed.value.one_or_many() {
        let check = check(node, reader)?;
        if checks.iter().any(|other| other.title == check.title) {
            return Err(check.span.problem(format!("there is a check `{}` already", check.title)));
        }
        checks.push(check);
    }
    if checks.iter().all(|check| check.guard) {
        return Err(listed.key_span.problem("an exercise needs a check that is not a guard"));
    }
    let mut attempts = |key| -> Result<Vec<Attempt>, Problem> {
        let entries = fields.node(key).and_then(Node::entries).unwrap_or_default();
        entries.iter().map(|entry| attempt(entry, key == "mistakes", &checks, reader)).collect()
    };
    let (solutions, mistakes) = (attempts("solutions")?, attempts("mistakes")?);
    let saves = setup.iter().flat_map(Step::and_nested).filter_map(|step| match &step.find("save")?.arg {
        Arg::Saves(saves) => Some(saves.iter().map(|(name, _)| name.clone())),
        _ => None,
    });
    let exercise = Exercise {
        task: Template::compile(&task.value, &reader.names)?,
        saved: saves.flatten().collect(),
        span: listed.key_span.clone(),
        checks,
        solutions,
        mistakes,
    };
    let snapshot =
        setup.iter().chain(exercise.steps()).flat_map(Step::and_nested).find_map(|step| step.find("snapshot"));
    match snapshot {
        Some(given) => Err(given.span.problem("an exercise takes no snapshots").hint("check with `match` or `that`")),
        None => Ok(exercise),
    }
}

fn check(node: &Node, reader: &mut StepReader) -> Result<Check, Problem> {
    let entries = node.entries().ok_or_else(|| node.span.problem("a check is a map with a `title` and a verb"))?;
    let is_own = |entry: &Entry| node.get("steps").is_some() || CHECK_KEYS.iter().any(|key| key.name == entry.key);
    let (own, of_step): (Vec<_>, Vec<_>) = entries.iter().cloned().partition(is_own);
    let [own, of_step] = [own, of_step].map(|entries| Node { span: node.span.clone(), kind: Kind::Map(entries) });
    let fields = Fields::read_fixed(&own, CHECK_KEYS, "a check")?;
    let steps = apart(reader, |reader| match fields.node("steps") {
        Some(steps) => reader.steps(steps),
        None => reader.step(&of_step).map(|step| vec![step]).map_err(|problem| suggest_own_key(problem, &of_step)),
    })?;
    steps.iter().flat_map(Step::and_nested).try_for_each(only_reads)?;
    Ok(Check {
        title: fields.text("title").unwrap_or_default(),
        points: fields.value("points").as_f64().unwrap_or(1.0),
        hint: fields.text("hint"),
        guard: fields.value("guard") == true,
        steps,
        span: node.span.clone(),
    })
}

/// The step's reader knows nothing of `points` and `hint`.
fn suggest_own_key(problem: Problem, step: &Node) -> Problem {
    let mut entries = step.entries().unwrap_or_default().iter();
    let unknown = entries.find(|entry| problem.message.ends_with(&format!(" `{}`", entry.key)));
    let hint = unknown.and_then(|entry| did_you_mean(&entry.key, CHECK_KEYS.iter().map(|key| key.name)));
    problem.maybe_hint(hint)
}

fn only_reads(step: &Step) -> Result<(), Problem> {
    let verb = step.verb.name();
    let is_other_method = verb == "request" && step.subject_as_written().is_some_and(|it| it.starts_with(['P', 'D']));
    let is_review = step.subject_as_written().is_some_and(|path| path.ends_with("reviews"));
    if !READING_VERBS.contains(&verb) || is_other_method && !is_review {
        let problem = step.given[0].span.problem(format!("a check only reads, and cannot have this `{verb}`"));
        return Err(problem.hint(format!("a check may use {}", READING_VERBS.join(", "))));
    }
    step.find("background").map_or(Ok(()), |given| Err(given.span.problem("a check cannot run in the background")))
}

fn attempt(entry: &Entry, is_mistake: bool, checks: &[Check], reader: &mut StepReader) -> Result<Attempt, Problem> {
    let (mut steps, mut loses) = (&entry.value, Vec::new());
    if entry.value.entries().is_some() {
        let (keys, what) = if is_mistake { (MISTAKE_KEYS, "a mistake") } else { (&MISTAKE_KEYS[..1], "a solution") };
        let fields = Fields::read_fixed(&entry.value, keys, what)?;
        steps = fields.node("steps").unwrap_or(steps);
        let items = fields.node("loses").map(Node::one_or_many).unwrap_or_default();
        loses = fields.texts("loses").into_iter().zip(items.iter().map(|item| item.span.clone())).collect();
    }
    if let Some((title, span)) = loses.iter().find(|(title, _)| checks.iter().all(|check| check.title != *title)) {
        let hint = did_you_mean(title, checks.iter().map(|check| &check.title));
        return Err(span.problem(format!("there is no check `{title}`")).maybe_hint(hint));
    }
    let steps = apart(reader, |reader| reader.steps(steps))?;
    Ok(Attempt { name: entry.key.clone(), steps, loses, span: entry.key_span.clone() })
}

/// Each check and each attempt runs on its own, so the names and clusters that one makes are not there for the next.
fn apart<T>(reader: &mut StepReader, read: impl FnOnce(&mut StepReader) -> T) -> T {
    let mut own = reader.clone();
    let result = read(&mut own);
    reader.sources = own.sources;
    result
}
