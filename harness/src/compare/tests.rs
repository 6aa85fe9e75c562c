use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Answer, Answers, Kind, Subject, changes, find};
use crate::cluster::Info;
use crate::properties::{json, seeded};

fn answer(record: Value) -> Answer {
    Answer::all_in(&record).remove(0)
}

fn stored(value: &Value) -> Answer {
    answer(json!({"code": 201, "body": {"kind": "A", "spec": value}}))
}

#[test]
fn a_difference_that_comes_and_goes_is_no_finding() {
    let clusters = [33, 34].map(|minor| Info {
        target: minor.to_string(),
        version: semver::Version::new(1, minor, 0),
        simulated_nodes: true,
    });
    let findings = |runs: &[(&str, i32)]| {
        let mut answers = Answers::default();
        let subject = Subject { file: "a".into(), line: 1, label: "a".into() };
        runs.iter().for_each(|(target, value)| answers.add(subject.clone(), target, stored(&json!(value))));
        find(&answers, &clusters).into_iter().map(|finding| finding.summary).collect::<Vec<_>>()
    };
    assert_eq!(findings(&[("33", 1), ("34", 2), ("33", 1), ("34", 2)]), ["spec was 1 and is 2"]);
    assert_eq!(findings(&[("33", 1), ("34", 2), ("33", 2), ("34", 2)]), [""; 0]);
}

#[test]
fn a_reworded_warning_is_not_a_new_one_and_a_reordered_one_is_nothing() {
    let warns = |text: &str| answer(json!({"code": 201, "warnings": [text], "body": {}}));
    let kinds =
        |old, new| changes::between(&warns(old), &warns(new)).into_iter().map(|change| change.kind).collect::<Vec<_>>();
    assert_eq!(kinds("this field is deprecated", "this field is now deprecated"), [Kind::Wording]);
    assert_eq!(kinds("this field is deprecated", "port 80 is used twice"), [Kind::NewWarning, Kind::Wording]);
    assert_eq!(kinds("unknown fields alpha, beta here", "unknown fields beta, alpha here"), []);
}

#[test]
fn every_item_of_a_list_is_compared() {
    let list = |first| {
        let item = |name, value| json!({"metadata": {"name": name}, "spec": value});
        answer(json!({"code": 200, "body": {"items": [item("a", first), item("a", 0), item("b", 0)]}}))
    };
    assert_eq!(changes::between(&list(1), &list(2)).len(), 1);
}

#[test]
fn the_summary_of_a_long_list_tells_one_change_from_another() {
    let summaries = |new: Vec<u32>| {
        let changes = changes::between(&stored(&(0..100).collect()), &stored(&new.into()));
        changes.into_iter().map(|change| change.summary).collect::<Vec<_>>()
    };
    assert_eq!(summaries((0..101).collect()), ["spec gains 100"]);
    assert_eq!(summaries((0..100).chain([7]).collect()), ["spec gains 7"]);
    assert_eq!(summaries((1..101).collect()), ["spec loses 0", "spec gains 100"]);
    assert_eq!(summaries((0..100).rev().collect()), ["spec is in another order"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn stored_values_differ_just_when_a_change_is_found(a in json(), b in json()) {
        prop_assert!(changes::between(&stored(&a), &stored(&a)).is_empty());
        prop_assert_eq!(changes::between(&stored(&a), &stored(&b)).is_empty(), a == b);
    }
}
