//! The same work in each tool's format.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Apply, read, patch, read, delete.
    ConfigMaps,
    /// A Deployment of 3, ready, scale to 5, ready, and an apply that conflicts. The peers have no server-side apply,
    /// and are let off the last.
    Rollouts,
}

pub fn settings(colour: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"colour": colour}})
}

fn part_of_web(field: &str, value: Value) -> Value {
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, field: value})
}

pub fn web() -> Value {
    let (labels, container) = (json!({"app": "web"}), json!({"name": "web", "image": "registry.k8s.io/pause:3.10"}));
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [container]}});
    part_of_web("spec", json!({"replicas": 3, "selector": {"matchLabels": labels}, "template": template}))
}

fn available(count: u32) -> Value {
    part_of_web("status", json!({"availableReplicas": count}))
}

impl Work {
    pub fn name(self) -> &'static str {
        if self == Self::ConfigMaps { "ConfigMaps" } else { "rollouts" }
    }

    /// A folder with `scenarios`, `chainsaw` and `kuttl` in it.
    pub fn write(self, parent: &Path, count: usize) -> PathBuf {
        let folder = parent.join(format!("{}-{count}", self.name()));
        // With clean-up off, a thousand rollouts leave more pods than three nodes take.
        let nodes = if self == Self::Rollouts { 3.max(count / 150) } else { 3 };
        save(
            &folder.join("kubetrial.yaml"),
            &json!({"on": "lab", "clusters": {"lab": {"local": "1.34", "nodes": nodes}}}),
        );
        for number in 0..count {
            save(&folder.join(format!("scenarios/t{number}.yaml")), &json!({"steps": self.ours()}));
            let spec = json!({"steps": [{"try": self.chainsaw()}]});
            let test = json!({"apiVersion": "chainsaw.kyverno.io/v1alpha1", "kind": "Test", "metadata": {"name": format!("t{number}")}, "spec": spec});
            save(&folder.join(format!("chainsaw/t{number}/chainsaw-test.yaml")), &test);
            for (name, object) in self.kuttl() {
                save(&folder.join(format!("kuttl/t{number}/{name}.yaml")), &object);
            }
        }
        folder
    }

    /// What to make, what to see then, how to change it, and what to see after that.
    fn for_peers(self) -> [Value; 4] {
        match self {
            Self::ConfigMaps => ["blue", "blue", "green", "green"].map(settings),
            Self::Rollouts => [web(), available(3), part_of_web("spec", json!({"replicas": 5})), available(5)],
        }
    }

    fn ours(self) -> Value {
        match self {
            Self::ConfigMaps => json!([
                {"apply": settings("blue")},
                {"get": "configmap/settings", "match": {"data": {"colour": "blue"}}},
                {"patch": "configmap/settings", "merge": {"data": {"colour": "green"}}},
                {"get": "configmap/settings", "match": {"data": {"colour": "green"}}},
                {"delete": "configmap/settings"},
            ]),
            Self::Rollouts => json!([
                {"apply": web()},
                {"expect": "deployment/web", "ready": true},
                {"scale": "deployment/web", "replicas": 5},
                {"expect": "deployment/web", "ready": true},
                {"apply": web(), "fails": "Conflict"},
            ]),
        }
    }

    fn deleted(self) -> Option<Value> {
        (self == Self::ConfigMaps).then(|| json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "settings"}))
    }

    fn chainsaw(self) -> Vec<Value> {
        let operations = ["apply", "assert", "patch", "assert"].into_iter().zip(self.for_peers());
        let operations = operations.map(|(operation, object)| json!({operation: {"resource": object}}));
        operations.chain(self.deleted().map(|it| json!({"delete": {"ref": it}}))).collect()
    }

    fn kuttl(self) -> Vec<(&'static str, Value)> {
        let step = |it| ("02-delete", json!({"apiVersion": "kuttl.dev/v1beta1", "kind": "TestStep", "delete": [it]}));
        let files = ["00-make", "00-assert", "01-change", "01-assert"].into_iter().zip(self.for_peers());
        files.chain(self.deleted().map(step)).collect()
    }
}

pub fn save(path: &Path, value: &Value) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, serde_saphyr::to_string(value).unwrap()).unwrap();
}
