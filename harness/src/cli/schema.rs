//! `kubetrial schema`: JSON Schema for editors, made from the tables that the loader reads.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::course::exercise;
use crate::scenario::{self, cluster_spec};
use crate::steps::VERBS;
use crate::steps::grammar::{Key, Shape, Verb};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Subject {
    /// A scenario or an exercise
    Scenario,
    /// kubetrial.yaml
    Project,
}

impl Subject {
    pub fn text(self) -> String {
        let (title, mut schema) = match self {
            Self::Scenario => ("kubetrial scenario", scenario()),
            Self::Project => ("kubetrial.yaml", project()),
        };
        let step = json!({"type": "object", "oneOf": one_verb(), "allOf": for_each_verb(|verb| map_of(verb.keys()))});
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(title);
        schema["definitions"] = json!({"step": step});
        format!("{schema:#}\n")
    }
}

fn one_verb() -> Value {
    VERBS.iter().map(|verb| json!({"required": [verb.name()]})).collect()
}

fn for_each_verb(then: impl Fn(&'static Verb) -> Value) -> Value {
    VERBS.iter().map(|verb| json!({"if": {"required": [verb.name()]}, "then": then(verb)})).collect()
}

fn scenario() -> Value {
    let is_exercise = json!({"anyOf": [{"required": ["task"]}, {"required": ["checks"]}]});
    json!({"if": is_exercise, "then": exercise(), "else": map_of(scenario::KEYS.iter())})
}

fn project() -> Value {
    let mut schema = map_of(scenario::PROJECT_KEYS.iter());
    let context = Key::new("context", Shape::Text, "An existing cluster, by its context; it goes with no other key");
    schema["properties"]["clusters"]["additionalProperties"] = map_of(cluster_spec::KEYS.iter().chain([&context]));
    schema
}

/// A check has `steps`, or the keys of one step beside its own.
fn exercise() -> Value {
    let (mut schema, own) = (map_of(exercise::KEYS.iter()), map_of(exercise::CHECK_KEYS.iter()));
    let names =
        |verb: &'static Verb| verb.keys().chain(exercise::CHECK_KEYS).map(|key| key.name).collect::<BTreeSet<_>>();
    let mut check = own.clone();
    check["additionalProperties"] = json!(true);
    check["if"] = json!({"required": ["steps"]});
    check["then"] = own;
    check["else"] = json!({
        "oneOf": one_verb(),
        "allOf": for_each_verb(|verb| json!({"propertyNames": {"enum": names(verb)}})),
    });
    let attempt = json!({"anyOf": [shape(Shape::Steps), map_of(exercise::MISTAKE_KEYS.iter())]});
    let properties = &mut schema["properties"];
    properties["checks"]["items"] = check;
    ["solutions", "mistakes"].iter().for_each(|key| properties[key]["additionalProperties"] = attempt.clone());
    schema
}

fn map_of<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    let keys: Vec<&Key> = keys.collect();
    let property = |key: &&Key| (key.name, json!({"description": key.help, "allOf": [shape(key.shape)]}));
    let required: Vec<&str> = keys.iter().filter(|key| key.required).map(|key| key.name).collect();
    json!({"type": "object", "properties": keys.iter().rev().map(property).collect::<Value>(), "required": required, "additionalProperties": false})
}

fn shape(shape: Shape) -> Value {
    let or_expression = |plain: Value| json!({"anyOf": [plain, {"type": "string", "pattern": "\\$\\{\\{"}]});
    match shape {
        Shape::Text => json!({"type": ["string", "number", "boolean"]}),
        Shape::Texts | Shape::Words | Shape::Cel(_) => json!({"type": ["string", "number", "boolean", "array"]}),
        Shape::Duration | Shape::Script | Shape::StepsFile => json!({"type": "string"}),
        Shape::Flag => or_expression(json!({"type": "boolean"})),
        Shape::Count => or_expression(json!({"type": "integer", "minimum": 0})),
        Shape::OneOf(words) => or_expression(json!({"enum": words})),
        Shape::List => or_expression(json!({"type": "array"})),
        Shape::Map | Shape::Save => or_expression(json!({"type": "object"})),
        Shape::Manifests | Shape::TargetOrManifests => json!({"type": ["string", "object", "array"]}),
        Shape::Steps => json!({"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/step"}}),
        Shape::Any | Shape::Custom(_) | Shape::Sightings => json!({}),
    }
}
