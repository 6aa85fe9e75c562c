//! Seeded generators for the unit tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// Texts that YAML, paths or masks might take for something else, and any others.
pub fn text() -> impl Strategy<Value = String> {
    let tricky = [
        "yes", "no", "n", "on", "0644", "1e3", "1.0", "null", "~", "", " a ", "a: b", "a\nb\n", "- a", "#", "*", "<<",
        "a.b/c",
    ];
    prop_oneof![prop::sample::select(tricky.to_vec()).prop_map(str::to_owned), "[a-c]{1,2}", "[ -~é説\\n\\t]{0,12}"]
}

pub fn json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        text().prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::btree_map(text(), inner, 0..4).prop_map(Value::from_iter),
        ]
    })
}

/// How many times its usual rounds a seeded test makes.
pub fn effort() -> u64 {
    std::env::var("KUBETRIAL_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// One to `most` of `parts`, strung together.
pub fn jumble(dice: &mut fastrand::Rng, parts: &[&str], most: usize) -> String {
    (0..dice.usize(1..=most)).map(|_| parts[dice.usize(..parts.len())]).collect()
}
