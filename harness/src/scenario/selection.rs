//! `--filter` and `--tag`.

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

    pub fn takes(&self, scenario: &Scenario) -> bool {
        let mentions = |text: &String| {
            scenario.name.contains(text) || scenario.title.as_ref().is_some_and(|title| title.contains(text))
        };
        let has = |tag: &str| tag == "*" || scenario.tags.iter().any(|own| own == tag);
        let (unwanted, wanted): (Vec<_>, Vec<_>) = self.tags.iter().partition(|tag| tag.starts_with('!'));
        (self.filters.is_empty() || self.filters.iter().any(mentions))
            && (wanted.is_empty() || wanted.iter().any(|tag| has(tag)))
            && !unwanted.iter().any(|tag| has(&tag[1..]))
    }
}
