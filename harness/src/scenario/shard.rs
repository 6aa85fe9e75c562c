//! `--shard I/N`: one part of a suite, worked out alike on every machine.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Scenario;

const MOST_SHARDS: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    index: usize,
    count: usize,
}

/// What a shard's report says of it, so that `merge` can tell whether the parts make a whole.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Part {
    pub index: usize,
    pub count: usize,
    /// A digest of all that was selected, before the split.
    pub suite: String,
    /// How many runs of scenarios it was given for each target.
    pub runs: usize,
}

impl FromStr for Shard {
    type Err = String;

    /// `I+1/N` is for engines that count from zero, and have no shell to add in.
    fn from_str(text: &str) -> Result<Self, String> {
        let number = |digits: &str| digits.parse::<usize>().ok().filter(|_| !digits.starts_with('+'));
        let parts = text.split_once('/').and_then(|(index, count)| match index.strip_suffix("+1") {
            Some(from_zero) => Some((number(from_zero)?.checked_add(1)?, number(count)?)),
            None => Some((number(index)?, number(count)?)),
        });
        match parts {
            Some((index, count)) if (1..=count).contains(&index) && count <= MOST_SHARDS => Ok(Self { index, count }),
            Some((0, count @ 1..)) => Err(format!("shards count from 1; for an index from 0, write 0+1/{count}")),
            _ => Err(format!("write I/N, as in 2/4, with I from 1 to N and N at most {MOST_SHARDS}")),
        }
    }
}

impl Shard {
    /// Leaves only this shard's in `runs`. `settings` is what else the shards must agree on.
    pub fn narrow(self, runs: &mut Vec<Arc<Scenario>>, setup: Option<&Scenario>, settings: &str) -> Part {
        // Each sort of scenario is dealt out by itself, since they take very different times.
        let order = |it: &Arc<Scenario>| (it.skip.is_some(), it.is_lesson(), it.exclusive, it.name.clone());
        runs.sort_by_cached_key(order);
        let of_groups = runs.iter().filter_map(|scenario| scenario.group.as_ref()?.setup.as_ref());
        let suite = digest(runs.iter().map(|scenario| &**scenario).chain(setup).chain(of_groups), settings);
        *runs = self.deal(std::mem::take(runs));
        Part { index: self.index, count: self.count, suite, runs: runs.len() }
    }

    fn deal<T>(self, all: Vec<T>) -> Vec<T> {
        all.into_iter().skip(self.index - 1).step_by(self.count).collect()
    }
}

/// Of names and texts, and of no path, so that checkouts in different places agree.
fn digest<'a>(scenarios: impl Iterator<Item = &'a Scenario>, settings: &str) -> String {
    let mut hash = Sha256::new_with_prefix(settings);
    for scenario in scenarios {
        for text in [&scenario.name].into_iter().chain(scenario.sources.iter().map(|source| &source.text)) {
            hash.update((text.len() as u64).to_le_bytes());
            hash.update(text);
        }
    }
    hex::encode(&hash.finalize()[..8])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Shard;

    proptest! {
        #![proptest_config(crate::properties::seeded())]

        #[test]
        fn the_shards_hold_each_run_once_and_differ_by_at_most_one(runs in 0..60usize, count in 1..20usize) {
            let shard = |from_zero| format!("{from_zero}+1/{count}").parse::<Shard>().unwrap();
            let parts: Vec<Vec<usize>> = (0..count).map(|index| shard(index).deal((0..runs).collect())).collect();
            prop_assert!(parts.iter().all(|part| (runs / count..=runs.div_ceil(count)).contains(&part.len())));
            let mut all = parts.concat();
            all.sort();
            prop_assert_eq!(all, (0..runs).collect::<Vec<_>>());
        }

        #[test]
        fn only_an_index_within_the_count_is_read(text in "[0-9+ -]{0,4}/?[0-9+]{0,3}") {
            if let Ok(Shard { index, count }) = text.parse() {
                prop_assert!((1..=count).contains(&index));
                prop_assert_eq!(format!("{index}/{count}").parse(), Ok(Shard { index, count }));
            }
        }
    }
}
