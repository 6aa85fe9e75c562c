//! Several kubeconfigs as the one that kubectl makes of them.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::source::{self, Dialect, Problem, Source, did_you_mean};

const PARTS: [&str; 3] = ["cluster", "user", "context"];
const PATHS: [&str; 4] = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

#[derive(Default)]
pub struct Merged {
    pub current: Option<String>,
    /// By part and name. The first file that has one wins.
    entries: BTreeMap<(&'static str, String), Value>,
}

impl Merged {
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        // With no excerpt, since any line may hold credentials.
        let unreadable = |problem: Problem| {
            let line = problem.excerpt.map(|excerpt| format!(":{}", excerpt.line)).unwrap_or_default();
            Failure::unchecked(format!("cannot read the kubeconfig {}{line}: {}", path.display(), problem.message))
        };
        let documents =
            Source::read(path).and_then(|file| source::parse(&file, Dialect::Kubectl)).map_err(unreadable)?;
        let folder = std::path::absolute(path).map_err(anyhow::Error::from)?.with_file_name("");
        documents.iter().for_each(|document| self.add(&document.to_json(), &folder));
        Ok(())
    }

    /// Relative paths start from `folder`.
    pub fn add(&mut self, config: &Value, folder: &Path) {
        let current = config["current-context"].as_str().filter(|name| !name.is_empty());
        self.current = self.current.take().or(current.map(str::to_owned));
        for part in PARTS {
            for entry in config[format!("{part}s")].list() {
                self.entries
                    .entry((part, entry["name"].text().to_owned()))
                    .or_insert_with(|| tidied(&entry[part], folder));
            }
        }
    }

    /// A kubeconfig with this context, its cluster and its user.
    pub fn only(&self, name: &str) -> Result<Value> {
        let context = self.entry("context", name)?;
        let (cluster, user) = (context["cluster"].text(), context["user"].text());
        let mut server = self.entry("cluster", cluster)?.clone();
        let mut credentials = self.entry("user", user).map_or(json!({}), Value::clone);
        if let Some(address) = server["server"].as_str().filter(|address| !address.contains("://")) {
            // kubectl takes it for plain HTTP, over which it sends no credentials.
            (server["server"], credentials) = (format!("http://{address}").into(), json!({}));
        }
        Ok(json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name,
            "contexts": [{"name": name, "context": context}],
            "clusters": [{"name": cluster, "cluster": server}],
            "users": [{"name": user, "user": credentials}],
        }))
    }

    fn entry(&self, part: &'static str, name: &str) -> Result<&Value> {
        self.entries.get(&(part, name.to_owned())).ok_or_else(|| {
            let names: Vec<&str> = self.entries.keys().filter(|key| key.0 == part).map(|key| key.1.as_str()).collect();
            let hint = did_you_mean(name, &names).unwrap_or_else(|| format!("it has: {}", names.join(", ")));
            Failure::unchecked(format!("the kubeconfig has no {part} `{name}`")).hint(hint)
        })
    }
}

/// A cluster, user or context in the form that kube takes, which is stricter than kubectl's.
fn tidied(entry: &Value, folder: &Path) -> Value {
    let mut entry = without_unset(entry);
    let from_folder = |path: &Value| json!(folder.join(path.text()).to_string_lossy());
    for (key, value) in entry.as_object_mut().into_iter().flatten() {
        match key.as_str() {
            key if PATHS.contains(&key) => *value = from_folder(value),
            key if key.ends_with("-data") => *value = value.text().replace(['\r', '\n'], "").into(),
            "extensions" => *value = value.list().iter().filter(|it| it.get("extension").is_some()).cloned().collect(),
            "exec" if value["command"].text().contains('/') => value["command"] = from_folder(&value["command"]),
            _ => {}
        }
    }
    entry
}

/// To kubectl, a null or an empty string is a field that is not set.
fn without_unset(map: &Value) -> Value {
    let tidy = |value: &Value| if value.is_object() { without_unset(value) } else { value.clone() };
    let inside = |value: &Value| value.as_array().map_or_else(|| tidy(value), |items| items.iter().map(tidy).collect());
    let set = map.fields().filter(|(_, value)| !value.is_null() && *value != "");
    set.map(|(key, value)| (key.clone(), inside(value))).collect()
}
