//! Paths into an object: `spec.containers[0].name`, `items[*].status`, `metadata.labels["a.b/c"]`.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::json::Json;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Segment {
    Field(String),
    Index(usize),
    /// Every item of a list, or every value of a map.
    Every,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Segment>);

impl Path {
    pub fn join(mut self, segment: Segment) -> Self {
        self.0.push(segment);
        self
    }

    pub fn field(self, name: &str) -> Self {
        self.join(Segment::Field(name.to_owned()))
    }

    pub fn is_single(&self) -> bool {
        !self.0.contains(&Segment::Every)
    }

    pub fn split_root(&self) -> Option<(&str, Path)> {
        if let [Segment::Field(root), rest @ ..] = &self.0[..] { Some((root, Path(rest.to_vec()))) } else { None }
    }

    pub fn last_field(&self) -> &str {
        if let Some(Segment::Field(name)) = self.0.last() { name } else { "" }
    }

    pub fn find<'a>(&self, root: &'a Value) -> Vec<&'a Value> {
        self.0.iter().fold(vec![root], |values, segment| {
            let inside = |value: &'a Value| -> Vec<&'a Value> {
                match segment {
                    Segment::Field(name) => value.get(name).into_iter().collect(),
                    Segment::Index(index) => value.get(index).into_iter().collect(),
                    Segment::Every => value.list().iter().chain(value.fields().map(|(_, inner)| inner)).collect(),
                }
            };
            values.into_iter().flat_map(inside).collect()
        })
    }

    /// What is left of this pattern after stepping into `step`, or `None` if it leads elsewhere.
    /// A pattern that names no index goes on into every item.
    pub fn after(&self, step: &Segment) -> Option<Path> {
        match (self.0.split_first()?, step) {
            ((first, rest), _) if first == step || *first == Segment::Every => Some(Path(rest.to_vec())),
            ((Segment::Field(_), _), Segment::Index(_)) => Some(self.clone()),
            _ => None,
        }
    }

    /// Whether this pattern names exactly the place `concrete`.
    pub fn names(&self, concrete: &Path) -> bool {
        concrete.0.iter().try_fold(self.clone(), |rest, step| rest.after(step)).is_some_and(|rest| rest.0.is_empty())
    }
}

impl FromStr for Path {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        static SEGMENT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^(?:\.([^.\[\]]+)|\.?\[(?:([0-9]{1,9})|\*|("(?:[^"\\]|\\.)*")|'([^']*)')\])"#).unwrap()
        });
        let invalid = || format!("`{text}` is not a path such as `spec.ports[0].name` or `metadata.labels[\"a.b/c\"]`");
        let dotted = if text.starts_with('.') { text.to_owned() } else { format!(".{text}") };
        let (mut rest, mut path) = (dotted.as_str(), Path::default());
        while !rest.is_empty() {
            let found = SEGMENT.captures(rest).ok_or_else(invalid)?;
            let group = |number| found.get(number).map(|part| part.as_str());
            path.0.push(match (group(1), group(2), group(3), group(4)) {
                (Some("*"), ..) | (None, None, None, None) => Segment::Every,
                (Some(name), ..) | (.., Some(name)) => Segment::Field(name.to_owned()),
                (_, Some(index), ..) => Segment::Index(index.parse().map_err(|_| invalid())?),
                (_, _, Some(quoted), _) => Segment::Field(serde_json::from_str(quoted).map_err(|_| invalid())?),
            });
            rest = &rest[found[0].len()..];
        }
        Ok(path)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_bare = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Field(name) if is_bare(name) => write!(out, "{}{name}", if position == 0 { "" } else { "." })?,
                Segment::Field(name) => write!(out, "[{}]", Value::from(name.as_str()))?,
                Segment::Index(index) => write!(out, "[{index}]")?,
                Segment::Every => out.write_str("[*]")?,
            }
        }
        Ok(())
    }
}
