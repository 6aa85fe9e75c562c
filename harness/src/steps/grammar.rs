//! How a verb declares what it takes. The loader, the JSON Schema and the docs' test all read these tables.

use std::time::Duration;

use futures::future::BoxFuture;
use serde_json::Value;

use super::reach::Sketch;
use super::{Act, Seen};
use crate::failure::Result;
use crate::json::Json;
use crate::scenario::Step;
use crate::source::{Problem, did_you_mean};

pub struct Verb {
    /// The verb itself, with the shape of its value.
    pub key: Key,
    /// Besides those of every step.
    pub options: &'static [&'static [Key]],
    pub needs: Needs,
    pub pace: Pace,
    /// What the shapes cannot say, checked when the file is loaded.
    pub vet: fn(&Step) -> Result<(), Problem>,
    /// Whether the step could disturb other scenarios, or be disturbed by them.
    pub disturbs: fn(&Sketch) -> bool,
    /// Whether doing it again changes nothing, so that a snapshot can wait for a settled answer.
    pub only_reads: fn(&Act) -> bool,
    pub act: for<'a> fn(&'a Act<'a>) -> BoxFuture<'a, Result<Seen>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Api,
    Kubectl,
    Containers,
    /// A cluster that we made.
    OwnCluster,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Starts when earlier writes are in force, and is cut off at its deadline.
    Normal,
    /// As `Normal`, but judges only fresh status, and so needs no wait for its own target's controller.
    Watching,
    /// Starts as `Normal` does, and is never cut off: it runs other steps, or waits as long as it is told.
    Nesting,
    /// Keeps its own time, and has this deadline unless the step sets one.
    Own(Duration),
}

impl Verb {
    /// With the defaults: it talks to the API, writes, and stays in its namespace.
    pub const fn new(key: Key, act: for<'a> fn(&'a Act<'a>) -> BoxFuture<'a, Result<Seen>>) -> Self {
        let (needs, pace) = (Needs::Api, Pace::Normal);
        Self { key, options: &[], needs, pace, vet: |_| Ok(()), disturbs: |_| false, only_reads: |_| false, act }
    }

    pub fn name(&self) -> &'static str {
        self.key.name
    }

    /// The verb's own options come first, so that one may take the place of a common one.
    pub fn keys(&'static self) -> impl Iterator<Item = &'static Key> {
        let on_cluster = if self.needs == Needs::Nothing { &[] } else { super::options::ON_CLUSTER };
        let own = self.options.iter().flat_map(|group| group.iter());
        std::iter::once(&self.key).chain(own).chain(super::options::EVERY_STEP).chain(on_cluster)
    }
}

pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub help: &'static str,
    pub required: bool,
}

impl Key {
    pub const fn new(name: &'static str, shape: Shape, help: &'static str) -> Self {
        Self { name, shape, help, required: false }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    /// One text or a list of them.
    Texts,
    Flag,
    Count,
    Duration,
    OneOf(&'static [&'static str]),
    List,
    Map,
    Any,
    Custom(fn(&Value) -> Result<(), String>),
    /// Text that is never substituted into.
    Script,
    /// One expression or a list of them, with these names in scope besides the scenario's.
    Cel(&'static [&'static str]),
    /// A map from new names to expressions.
    Save,
    Manifests,
    /// Manifests if it looks like a file or an object.
    TargetOrManifests,
    /// A command's words: a list, or a string that is split as a shell would before values are put in.
    Words,
    /// The items of `sees`.
    Sightings,
    Steps,
    /// The path of a file of steps.
    StepsFile,
}

impl Shape {
    pub fn check(self, value: &Value) -> Result<(), String> {
        let is_text = |value: &Value| value.is_number() || value.is_boolean() || !value.text().is_empty();
        let (fits, wanted) = match self {
            Self::Text => (is_text(value), "some text"),
            Self::Script => (!value.text().trim().is_empty(), "a shell script"),
            Self::Texts => (
                is_text(value) || !value.list().is_empty() && value.list().iter().all(is_text),
                "a text or a list of texts",
            ),
            Self::Flag => (value.is_boolean(), "true or false"),
            Self::Count => (value.as_u64().is_some_and(|count| count <= i32::MAX as u64), "a whole number, 0 or more"),
            Self::Duration => (duration(value).is_some(), "a duration of at most a week, such as 500ms, 30s or 2m"),
            Self::List => (value.is_array(), "a list"),
            Self::Map => (value.is_object(), "a map"),
            Self::OneOf(words) if words.contains(&value.text()) => return Ok(()),
            Self::OneOf(words) => {
                let hint = did_you_mean(&value.plain(), words).map(|hint| format!("; {hint}")).unwrap_or_default();
                return Err(format!("expected one of {}, found {}{hint}", words.join(", "), value.brief()));
            }
            Self::Custom(check) => return check(value),
            Self::TargetOrManifests if !value.is_string() => {
                (false, "a target; an expression that gives objects goes in a list, as in `[\"${{ … }}\"]`")
            }
            Self::TargetOrManifests => return super::target::split(value.text()).map(drop),
            Self::Words => (!value.list().is_empty(), "a command's arguments, as a string or a list"),
            Self::Any
            | Self::Cel(_)
            | Self::Save
            | Self::Manifests
            | Self::Sightings
            | Self::Steps
            | Self::StepsFile => return Ok(()),
        };
        if fits {
            Ok(())
        } else {
            Err(format!("expected {wanted}, found {}", if value.is_null() { "nothing".into() } else { value.brief() }))
        }
    }
}

pub fn duration(value: &Value) -> Option<Duration> {
    humantime::parse_duration(value.as_str()?).ok().filter(|duration| duration.as_secs() <= 7 * 24 * 3600)
}
