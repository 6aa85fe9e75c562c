//! `--filter` and `--tag`.

use std::sync::Arc;

use super::{Project, Scenario};

pub struct Selection {
    filters: Vec<String>,
    tags: Vec<String>,
}

impl Selection {
    /// The project's `tag` holds where no tag is given.
    pub fn new(project: &Project, filters: &[String], tags: &[String]) -> Self {
        Self { filters: filters.to_vec(), tags: if tags.is_empty() { project.texts("tag") } else { tags.to_vec() } }
    }

    /// The filters and wanted tags that none of these scenarios answers to, as flags.
    pub fn idle(&self, scenarios: &[Arc<Scenario>]) -> Vec<String> {
        let filters = self.filters.iter().filter(|text| !scenarios.iter().any(|it| mentions(it, text)));
        let tags = self.tags.iter().filter(|tag| !tag.starts_with('!') && !scenarios.iter().any(|it| has(it, tag)));
        filters.map(|text| format!("--filter {text}")).chain(tags.map(|tag| format!("--tag {tag}"))).collect()
    }

    pub fn takes(&self, scenario: &Scenario) -> bool {
        let (unwanted, wanted): (Vec<_>, Vec<_>) = self.tags.iter().partition(|tag| tag.starts_with('!'));
        (self.filters.is_empty() || self.filters.iter().any(|text| mentions(scenario, text)))
            && (wanted.is_empty() || wanted.iter().any(|tag| has(scenario, tag)))
            && !unwanted.iter().any(|tag| has(scenario, &tag[1..]))
    }
}

fn mentions(scenario: &Scenario, text: &str) -> bool {
    scenario.name.contains(text) || scenario.title.as_ref().is_some_and(|title| title.contains(text))
}

fn has(scenario: &Scenario, tag: &str) -> bool {
    tag == "*" || scenario.tags.iter().any(|own| own == tag)
}
