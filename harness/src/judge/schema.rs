//! Whether a kind's OpenAPI schema has a field.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::path::{Path, Segment};
use crate::failure::Failure;
use crate::json::Json;
use crate::source::did_you_mean;

/// The OpenAPI v3 document of one group version.
#[derive(Default, Deserialize)]
pub struct Schemas {
    components: Components,
}

#[derive(Default, Deserialize)]
struct Components {
    schemas: HashMap<String, Value>,
}

impl Schemas {
    pub fn of_kind(&self, api_version: &str, kind: &str) -> Option<&Value> {
        let (group, version) = api_version.rsplit_once('/').unwrap_or(("", api_version));
        let is_it = |gvk: &Value| gvk["group"] == group && gvk["version"] == version && gvk["kind"] == kind;
        self.components
            .schemas
            .values()
            .find(|schema| schema["x-kubernetes-group-version-kind"].list().iter().any(is_it))
    }

    pub fn require(&self, root: &Value, kind: &str, path: &Path) -> Result<(), Failure> {
        let mut schema = root;
        for (depth, segment) in path.0.iter().enumerate() {
            schema = self.resolve(schema);
            let (properties, values) = (&schema["properties"], &schema["additionalProperties"]);
            let is_scalar = ["string", "integer", "number", "boolean"].contains(&schema["type"].text());
            schema = match segment {
                Segment::Field(name) if properties.get(name).is_some() => &properties[name],
                _ if values.is_object() => values,
                _ if schema["x-kubernetes-preserve-unknown-fields"] == true => return Ok(()),
                Segment::Field(name) if properties.is_object() || is_scalar => {
                    let known = properties.fields().map(|(known, _)| known);
                    let message = format!("a {kind} has no field `{}`", Path(path.0[..=depth].to_vec()));
                    return Err(Failure::invalid(message).maybe_hint(did_you_mean(name, known)));
                }
                // `'a' in list` reads as a field of the list, and is fine on a list of scalars.
                Segment::Field(_) if self.resolve(&schema["items"])["properties"].is_object() => {
                    let list = Path(path.0[..depth].to_vec());
                    return Err(Failure::invalid(format!("`{list}` of a {kind} is a list, not a map")));
                }
                Segment::Index(_) | Segment::Every if schema["items"].is_object() => &schema["items"],
                _ => return Ok(()),
            };
        }
        Ok(())
    }

    fn resolve<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let reference = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str());
        reference.and_then(|path| self.components.schemas.get(path.rsplit('/').next()?)).unwrap_or(schema)
    }
}
