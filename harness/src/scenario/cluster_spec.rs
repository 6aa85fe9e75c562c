//! What `create-cluster` and an entry under `clusters` in `kubetrial.yaml` may say.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::cluster::kind::KindSpec;
use crate::cluster::local::SERVERS;
use crate::cluster::{LocalSpec, Spec};
use crate::json::Json;
use crate::source::Problem;
use crate::steps::grammar::{Key, Shape};

pub const KEYS: &[Key] = &[
    Key::new("local", Shape::Text, "A local control plane of this Kubernetes version"),
    Key::new("image", Shape::Text, "The kind node image, pinned by digest"),
    Key::new("kind-config", Shape::Text, "The path of a kind config"),
    Key::new("nodes", Shape::Count, "How many nodes"),
    Key::new("load", Shape::Texts, "Images to copy from the engine into the kind nodes"),
    Key::new("feature-gates", Shape::Map, "Feature gates, each true or false"),
    Key::new("flags", Shape::Map, "More flags for the local servers, as a list under each server's name"),
    Key::new("without", Shape::Texts, "Local servers not to start"),
];

pub fn parse(name: &str, options: &Value, folder: &Path) -> Result<Spec, Problem> {
    let refuse = |keys: &[&str], reason: &str| match keys.iter().find(|key| !options[key].is_null()) {
        Some(key) => Err(Problem::new(format!("`{key}` does not go with {reason}"))),
        None => Ok(()),
    };
    let texts = |value: &Value| value.one_or_many().iter().map(Json::plain).collect::<Vec<_>>();
    let nodes = options["nodes"].as_u64().map(|count| count as usize);
    let gate = |(gate, on): (&String, &Value)| Some((gate.clone(), on.as_bool()?));
    let feature_gates: Option<BTreeMap<_, _>> = options["feature-gates"].fields().map(gate).collect();
    let feature_gates = feature_gates.ok_or_else(|| Problem::new("each feature gate is true or false"))?;

    if !options["local"].is_null() {
        refuse(&["image", "kind-config", "load"], "`local`")?;
        let flags: BTreeMap<_, _> =
            options["flags"].fields().map(|(server, flags)| (server.clone(), texts(flags))).collect();
        let without = texts(&options["without"]);
        flags.keys().try_for_each(|server| Shape::OneOf(&SERVERS).check(&json!(server))).map_err(Problem::new)?;
        without
            .iter()
            .try_for_each(|server| Shape::OneOf(&SERVERS[2..]).check(&json!(server)))
            .map_err(Problem::new)?;
        if nodes.is_some_and(|nodes| nodes > 200) {
            return Err(Problem::new("`nodes` is at most 200"));
        }
        let version = Some(options["local"].plain().parse().map_err(Problem::new)?);
        return Ok(Spec::Local(LocalSpec { version, nodes, feature_gates, flags, without }));
    }
    refuse(&["flags", "without"], "kind; patch kubeadm in a kind config")?;
    let mut spec = match (options["kind-config"].as_str(), options["image"].as_str()) {
        (Some(file), image) => {
            refuse(&["nodes"], "`kind-config`").and_then(|()| KindSpec::from_file(&folder.join(file), image))?
        }
        (None, Some(image)) => KindSpec::of_size(nodes.unwrap_or(1), image)?,
        (None, None) => return Err(Problem::new("a cluster needs `image`, `kind-config` or `local`")),
    };
    if spec.config["name"].is_null() {
        spec.name = name.to_owned();
    }
    feature_gates.into_iter().for_each(|(gate, on)| spec.config["featureGates"][gate] = on.into());
    spec.load = texts(&options["load"]);
    Ok(Spec::Kind(spec))
}
