//! What `--on` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::binaries::Wanted;
use super::kind::KindSpec;
use crate::source::{Problem, did_you_mean};

#[derive(Clone)]
pub struct Target {
    /// As `--on` spells it.
    pub name: String,
    pub spec: Spec,
}

#[derive(Clone)]
pub enum Spec {
    Local(LocalSpec),
    Kind(KindSpec),
    /// `None` is the current context.
    Existing(Option<String>),
}

#[derive(Clone, Default)]
pub struct LocalSpec {
    /// `None` is the default version, or whichever `--binaries` holds.
    pub version: Option<Wanted>,
    pub nodes: Option<usize>,
    pub feature_gates: BTreeMap<String, bool>,
    /// By server name. They come after our own, and so override them.
    pub flags: BTreeMap<String, Vec<String>>,
    /// Servers not to start.
    pub without: Vec<String>,
}

impl Default for Target {
    fn default() -> Self {
        Self::local(None)
    }
}

impl Target {
    pub fn local(version: Option<Wanted>) -> Self {
        let name = version.map_or("local".into(), |version| format!("local:{version}"));
        Self { name, spec: Spec::Local(LocalSpec { version, ..LocalSpec::default() }) }
    }

    /// One target, or several for a range of versions.
    pub fn parse(text: &str, named: &BTreeMap<String, Spec>) -> Result<Vec<Self>, Problem> {
        let one = |spec| Ok(vec![Self { name: text.to_owned(), spec }]);
        match text.split_once(':') {
            None if named.contains_key(text) => one(named[text].clone()),
            None if text == "local" => Ok(vec![Self::default()]),
            None if text == "current" => one(Spec::Existing(None)),
            Some(("context", name)) if !name.is_empty() => one(Spec::Existing(Some(name.to_owned()))),
            Some(("kind", file)) if !file.is_empty() => {
                one(Spec::Kind(KindSpec::from_file(&PathBuf::from(file), None)?))
            }
            Some(("local", versions)) => Ok(range(versions)
                .map_err(Problem::new)?
                .into_iter()
                .map(|version| Self::local(Some(version)))
                .collect()),
            _ => {
                let known = ["local", "current"].into_iter().chain(named.keys().map(String::as_str));
                let forms =
                    "give local, local:VERSION, kind:FILE, context:NAME, current, or a cluster in kubetrial.yaml";
                Err(Problem::new(format!("unknown target `{text}`"))
                    .hint(did_you_mean(text, known).unwrap_or(forms.into())))
            }
        }
    }
}

fn range(text: &str) -> Result<Vec<Wanted>, String> {
    let Some((first, last)) = text.split_once("..") else { return Ok(vec![text.parse()?]) };
    match (first.parse()?, last.parse()?) {
        (Wanted { minor: first, patch: None }, Wanted { minor: last, patch: None })
            if first <= last && last - first < 50 =>
        {
            Ok((first..=last).map(|minor| Wanted { minor, patch: None }).collect())
        }
        _ => Err(format!("`{text}` is not a range of minor versions, oldest first, such as 1.29..1.34")),
    }
}
