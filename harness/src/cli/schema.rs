//! `kubetrial schema`: JSON Schema for editors, made from the tables that the loader reads.

use serde_json::{Value, json};

use crate::course::exercise;
use crate::steps::VERBS;
use crate::steps::grammar::{Key, Shape};

pub fn scenario() -> Value {
    let steps: Vec<Value> =
        VERBS.iter().map(|verb| json!({"if": {"required": [verb.name()]}, "then": map_of(verb.keys())})).collect();
    let one_verb: Vec<Value> = VERBS.iter().map(|verb| json!({"required": [verb.name()]})).collect();
    let is_exercise = json!({"anyOf": [{"required": ["task"]}, {"required": ["checks"]}]});
    let mut schema = json!({"if": is_exercise, "then": exercise(), "else": map_of(crate::scenario::KEYS.iter())});
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("kubetrial scenario");
    schema["definitions"] = json!({"step": {"type": "object", "oneOf": one_verb, "allOf": steps}});
    schema
}

/// A check's other keys are those of a step, and are left to `kubetrial check`.
fn exercise() -> Value {
    let (mut schema, mut check) = (map_of(exercise::KEYS.iter()), map_of(exercise::CHECK_KEYS.iter()));
    check["additionalProperties"] = json!(true);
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
