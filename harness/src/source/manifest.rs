//! Kubernetes objects in files, found and split as kubectl does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::{Dialect, Entry, Kind, Node, Problem, Source, did_you_mean, parse, shown};

/// The objects in a file, the manifest files directly in a folder, or the files that a glob matches.
pub fn read(folder: &Path, name: &str) -> Result<Vec<Node>, Problem> {
    let mut objects = Vec::new();
    for file in files(folder, name)? {
        objects.extend(in_source(&Source::read(&file)?)?);
    }
    if objects.is_empty() {
        return Err(Problem::new(format!("`{name}` holds no objects")));
    }
    Ok(objects)
}

pub fn in_source(source: &Arc<Source>) -> Result<Vec<Node>, Problem> {
    let mut objects = Vec::new();
    for document in parse(source, Dialect::Kubectl)? {
        flatten(document, &mut objects)?;
    }
    Ok(objects)
}

/// Adds the object `node` to `objects`, or its items if it is a list kind.
pub fn flatten(node: Node, objects: &mut Vec<Node>) -> Result<(), Problem> {
    for key in ["apiVersion", "kind"] {
        if node.get(key).and_then(Node::as_str).is_none() {
            let misspelt = node.entries().unwrap_or_default().iter().find_map(|e| did_you_mean(&e.key, [key]));
            return Err(node.span.problem(format!("a Kubernetes object needs `{key}`")).maybe_hint(misspelt));
        }
    }
    let item_kind = node.get("kind").and_then(Node::as_str).and_then(|kind| kind.strip_suffix("List"));
    match (node.get("items").map(|items| &items.kind), item_kind) {
        (Some(Kind::List(items)), Some(kind)) => {
            items.iter().try_for_each(|item| flatten(with_type(item.clone(), &node, kind), objects))?
        }
        (Some(Kind::Scalar(Value::Null)), Some(_)) => {}
        _ => objects.push(node),
    }
    Ok(())
}

/// In a list such as the server's `PodList`, items do not say what they are.
fn with_type(mut item: Node, list: &Node, kind: &str) -> Node {
    let is_untyped = !kind.is_empty() && item.get("kind").is_none() && item.get("apiVersion").is_none();
    if is_untyped && let Kind::Map(entries) = &mut item.kind {
        for (key, text) in [("apiVersion", list.get("apiVersion").and_then(Node::as_str)), ("kind", Some(kind))] {
            let value = Node { span: item.span.clone(), kind: Kind::Scalar(text.into()) };
            entries.push(Entry { key: key.into(), key_span: item.span.clone(), value });
        }
    }
    item
}

pub fn is_manifest_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["yaml", "yml", "json"].iter().any(|known| extension == *known))
}

fn files(folder: &Path, name: &str) -> Result<Vec<PathBuf>, Problem> {
    let path = folder.join(name);
    if path.is_file() {
        return Ok(vec![path]);
    }
    let literal = |path: &Path| glob::Pattern::escape(&path.to_string_lossy());
    let is_glob = !path.is_dir() && name.contains(['*', '?', '[']);
    let pattern = if is_glob { Path::new(&literal(folder)).join(name) } else { Path::new(&literal(&path)).join("*") };
    let matches = glob::glob(&pattern.to_string_lossy()).map_err(|error| Problem::new(format!("`{name}`: {error}")))?;
    let mut found = matches.collect::<Result<Vec<_>, _>>().map_err(|error| Problem::new(error.to_string()))?;
    found.retain(|file| file.is_file() && (is_glob || is_manifest_name(file)));
    match found.is_empty() {
        false => Ok(found),
        true if is_glob || path.is_dir() => Err(Problem::new(format!("no manifest files in {}", shown(&path)))),
        true => Err(missing_file(&path)),
    }
}

pub fn missing_file(path: &Path) -> Problem {
    let siblings = path.parent().and_then(|parent| parent.read_dir().ok()).into_iter().flatten().flatten();
    let names = siblings.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let hint = did_you_mean(&path.file_name().unwrap_or_default().to_string_lossy(), names);
    Problem::new(format!("no such file: {}", shown(path))).maybe_hint(hint)
}
