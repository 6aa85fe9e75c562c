//! A kind config in which every node's image is pinned by digest.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::cluster::binaries::{Wanted, release_in};
use crate::json::Json;
use crate::source::{self, Dialect, Problem, Source};

const HOW_TO_PIN: &str = "each kind release lists its images with their digests, at \
    https://github.com/kubernetes-sigs/kind/releases; for an image of your own, push it and run \
    `docker inspect --format '{{index .RepoDigests 0}}' IMAGE`";

#[derive(Clone)]
pub struct KindSpec {
    pub name: String,
    pub config: Value,
    /// Images to copy from the engine into every node.
    pub load: Vec<String>,
}

pub struct Image<'a> {
    pub repository: &'a str,
    pub tag: Option<&'a str>,
    pub digest: &'a str,
}

impl<'a> Image<'a> {
    pub fn parse(reference: &'a str) -> Result<Self, Problem> {
        static PINNED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^(\w[^@\s]*?)(?::([\w.-]+))?@(sha256:[0-9a-f]{64})$").unwrap());
        let Some(parts) = PINNED.captures(reference) else {
            let message = format!("the image `{reference}` is not pinned: it must end in @sha256: and 64 hex digits");
            return Err(Problem::new(message).hint(HOW_TO_PIN));
        };
        let part = |number| parts.get(number).map(|found| found.as_str());
        Ok(Self { repository: part(1).unwrap_or_default(), tag: part(2), digest: part(3).unwrap_or_default() })
    }

    /// As the engine knows it. With a digest, the tag plays no part.
    pub fn by_digest(&self) -> String {
        format!("{}@{}", self.repository, self.digest)
    }

    /// The Kubernetes release that the tag names, if it names one.
    pub fn version(&self) -> Option<Wanted> {
        Wanted::from_numbers(release_in(self.tag?))
    }
}

impl KindSpec {
    /// `image` takes the place of those in the file, as kind's `--image` does.
    pub fn from_file(path: &Path, image: Option<&str>) -> Result<Self, Problem> {
        let documents = source::parse(&Source::read(path)?, Dialect::Strict)?;
        let [document] = &documents[..] else {
            return Err(Problem::new(format!("{} must hold one kind config", source::shown(path))));
        };
        let mut config = document.to_json();
        if config["kind"] != "Cluster" || !config["nodes"].list().iter().all(Value::is_object) {
            return Err(document
                .span
                .problem("this is not a kind config: it needs `kind: Cluster`, and `nodes` as a list of maps"));
        }
        if let Some(gates) =
            document.get("featureGates").filter(|it| !(it.entries().is_some() || it.to_json().is_null()))
        {
            return Err(gates.span.problem("`featureGates` is a map of names to true or false"));
        }
        if config["nodes"].list().is_empty() {
            config["nodes"] = json!([{"role": "control-plane"}]);
        }
        as_written(document, &mut config, "runtimeConfig");
        let written = document.get("nodes").map_or(&[][..], source::Node::one_or_many);
        for (index, node) in config["nodes"].as_array_mut().into_iter().flatten().enumerate() {
            written.get(index).inspect(|written| as_written(written, node, "labels"));
            let place = written.get(index).map_or(&document.span, |node| &node.get("image").unwrap_or(node).span);
            match (image, node["image"].as_str()) {
                (Some(image), _) => node["image"] = Image::parse(image).map(|_| image.into())?,
                (None, Some(own)) => _ = Image::parse(own).map_err(|problem| problem.or_at(place))?,
                (None, None) => {
                    return Err(place.problem("every node needs an `image`, pinned by digest").hint(HOW_TO_PIN));
                }
            }
        }
        Ok(Self { name: config["name"].as_str().unwrap_or("kubetrial").to_owned(), config, load: Vec::new() })
    }

    /// One control plane, and workers for the rest.
    pub fn of_size(nodes: usize, image: &str) -> Result<Self, Problem> {
        Image::parse(image)?;
        if !(1..=32).contains(&nodes) {
            return Err(Problem::new("`nodes` must be 1 to 32"));
        }
        let node = |index| json!({"role": if index == 0 { "control-plane" } else { "worker" }, "image": image});
        let nodes: Value = (0..nodes).map(node).collect();
        let config = json!({"kind": "Cluster", "apiVersion": "kind.x-k8s.io/v1alpha4", "nodes": nodes});
        Ok(Self { name: "kubetrial".into(), config, load: Vec::new() })
    }

    /// Each node's container name in the cluster `name`, as kind numbers them, with its image.
    pub(super) fn nodes(&self, name: &str) -> Result<Vec<(String, Image<'_>)>, Problem> {
        let nodes = self.config["nodes"].list();
        let role = |node: &'_ Value| node["role"].as_str().unwrap_or("control-plane").to_owned();
        let named = |(index, node): (usize, &'_ Value)| {
            let number = nodes[..=index].iter().filter(|earlier| role(earlier) == role(node)).count();
            format!("{name}-{}{}", role(node), if number == 1 { String::new() } else { number.to_string() })
        };
        nodes.iter().enumerate().map(|entry| Ok((named(entry), Image::parse(entry.1["image"].text())?))).collect()
    }
}

/// kind takes the values of these maps as text, so to it `no` and `1.10` are not `false` and `1.1`.
fn as_written(written: &source::Node, config: &mut Value, key: &str) {
    for entry in written.get(key).and_then(source::Node::entries).unwrap_or_default() {
        let (value, text) = (&mut config[key][&entry.key], entry.value.span.text());
        if (value.is_number() || value.is_boolean()) && !text.starts_with('*') {
            *value = text.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_names_a_release_of_any_age() {
        let version = |tag| Image { repository: "a", tag: Some(tag), digest: "" }.version().map(|it| it.to_string());
        assert_eq!(version("v1.21.14_ours").as_deref(), Some("1.21.14"));
        assert_eq!(version("1.34-rc").as_deref(), Some("1.34"));
        assert_eq!(version("latest"), None);
    }

    #[test]
    fn labels_reach_kind_as_they_are_written() {
        let (file, image) = (tempfile::NamedTempFile::new().unwrap(), format!("a@sha256:{}", "0".repeat(64)));
        std::fs::write(&file, "kind: Cluster\nnodes: [{labels: {gpu: no, driver: 1.10, zone: 'a'}}]").unwrap();
        let spec = KindSpec::from_file(file.path(), Some(&image)).unwrap();
        assert_eq!(spec.config["nodes"][0]["labels"], json!({"gpu": "no", "driver": "1.10", "zone": "a"}));
    }
}
