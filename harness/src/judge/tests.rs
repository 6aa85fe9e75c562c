use proptest::prelude::*;
use serde_json::{Value, json};

use super::matching::Pattern;
use super::path::{Path, Segment};
use super::{aggregation, quantity, ready};
use crate::properties::{json, seeded, text};

fn matches(expected: Value, actual: Value) -> bool {
    Pattern { expected, ..Pattern::default() }.mismatches(&actual).is_empty()
}

fn exactly(expected: &Value) -> Pattern {
    Pattern { expected: json!({"a": expected}), exact: vec!["a".parse().unwrap()], unordered: Vec::new() }
}

#[test]
fn lists_of_objects_match_in_any_order_each_with_an_item_of_its_own() {
    let actual = json!({"a": [{"x": 1, "y": 1}, {"x": 1}, {"z": 1}]});
    assert!(matches(json!({"a": [{"x": 1}, {"y": 1}]}), actual.clone()));
    assert!(!matches(json!({"a": [{"y": 1}, {"y": 1}]}), actual));
}

#[test]
fn lists_of_scalars_match_exactly_unless_unordered() {
    assert!(!matches(json!({"a": [1]}), json!({"a": [1, 2]})));
    assert!(!matches(json!({"a": [2, 1]}), json!({"a": [1, 2]})));
    let pattern = Pattern { expected: json!({"a": [2, 1]}), unordered: vec!["a".parse().unwrap()], exact: Vec::new() };
    assert!(pattern.mismatches(&json!({"a": [1, 2]})).is_empty());
    assert!(!pattern.mismatches(&json!({"a": [1, 2, 3]})).is_empty());
}

#[test]
fn empty_null_and_zero() {
    assert!(matches(json!({"a": [], "labels": {}, "c": null, "status": {"n": 0}}), json!({"status": {}})));
    assert!(!matches(json!({"emptyDir": {}}), json!({"hostPath": {}})));
    assert!(!matches(json!({"status": {"terminated": {"exitCode": 0}}}), json!({"status": {"running": {}}})));
    for (expected, actual) in
        [(json!([]), json!([1])), (json!({}), json!({"x": 1})), (Value::Null, json!(false)), (json!(1), json!("1"))]
    {
        assert!(!matches(json!({"a": expected}), json!({"a": actual})));
    }
    assert!(!matches(json!({"spec": {"replicas": 0}}), json!({"spec": {}})));
}

#[test]
fn quantities_compare_by_value_only_where_they_are_quantities() {
    assert!(matches(
        json!({"limits": {"cpu": 0.5, "memory": "1Gi"}}),
        json!({"limits": {"cpu": "500m", "memory": "1024Mi"}})
    ));
    assert!(!matches(json!({"limits": {"memory": "1G"}}), json!({"limits": {"memory": "1Gi"}})));
    assert!(!matches(json!({"data": {"a": "1"}}), json!({"data": {"a": "1000m"}})));
    for (text, nanos) in
        [("1e3", Some(10_i128.pow(12))), ("1E", Some(10_i128.pow(27))), ("0.1n", Some(1)), ("1K", None), ("m", None)]
    {
        assert_eq!(quantity::nanos(&json!(text)), nanos, "{text}");
    }
}

#[test]
fn readiness_needs_a_finished_rollout_of_the_latest_spec() {
    let deployment = |status: Value| json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"generation": 2}, "spec": {"replicas": 2}, "status": status});
    let done = json!({"observedGeneration": 2, "replicas": 2, "updatedReplicas": 2, "availableReplicas": 2});
    assert_eq!(ready::not_ready(&deployment(done.clone())), None);
    for (field, value) in [("observedGeneration", 1), ("replicas", 3), ("updatedReplicas", 1), ("availableReplicas", 1)]
    {
        let mut status = done.clone();
        status[field] = value.into();
        assert!(ready::not_ready(&deployment(status)).is_some(), "{field}");
    }
    let widget = |conditions: Value| json!({"apiVersion": "a.b/v1", "kind": "W", "metadata": {"generation": 2}, "status": {"conditions": conditions}});
    assert!(ready::not_ready(&widget(Value::Null)).is_some());
    assert!(ready::not_ready(&widget(json!([{"type": "Ready", "status": "True", "observedGeneration": 1}]))).is_some());
    assert!(ready::not_ready(&widget(json!([{"type": "Ready", "status": "True", "observedGeneration": 2}]))).is_none());
}

#[test]
fn an_aggregated_role_is_complete_with_just_what_it_selects() {
    let roles = |held: Value| {
        json!({"items": [
            {"metadata": {"name": "all"}, "aggregationRule": {"clusterRoleSelectors": [{"matchLabels": {"in": "yes"}}]}, "rules": held},
            {"metadata": {"name": "part", "labels": {"in": "yes"}}, "rules": [1]},
            {"metadata": {"name": "other"}, "rules": [2]},
        ]})
    };
    assert_eq!(
        [json!([]), json!([1]), json!([1, 2])].map(|held| aggregation::is_complete(&roles(held))),
        [false, true, false]
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_exact_pattern_matches_itself_and_nothing_else(a in json(), b in json()) {
        let (same, other) = (json!({"a": a}), json!({"a": b}));
        prop_assert!(exactly(&a).mismatches(&same).is_empty());
        // An empty list also matches one that is left out.
        let has_empties = a.to_string().contains("[]");
        prop_assert!(has_empties || exactly(&a).mismatches(&other).is_empty() == (a == b));
    }

    #[test]
    fn more_items_and_another_order_keep_a_match(items in prop::collection::vec(json(), 1..5), more in json(), turn in 0..5_usize) {
        let wanted: Vec<Value> = items.into_iter().map(|item| json!({"v": item})).collect();
        let mut actual = [wanted.clone(), vec![json!({"v": more})]].concat();
        let length = actual.len();
        actual.rotate_left(turn % length);
        prop_assert!(matches(wanted.into(), actual.into()));
    }

    #[test]
    fn a_path_reads_back_as_it_is_shown(names in prop::collection::vec(text(), 1..4), index in 0..99_usize) {
        let path = names.iter().fold(Path::default(), |path, name| path.field(name)).join(Segment::Index(index)).join(Segment::Every);
        prop_assert_eq!(path.to_string().parse(), Ok(path));
    }

    #[test]
    fn a_quantity_is_the_same_in_each_unit(amount in 0..1_000_000_u64, noise in text()) {
        let nanos = |text: String| quantity::nanos(&text.into());
        prop_assert_eq!(nanos(format!("{amount}Mi")), nanos(format!("{}Ki", amount * 1024)));
        prop_assert_eq!(nanos(format!("{amount}m")), nanos(format!("{}.{:03}", amount / 1000, amount % 1000)));
        prop_assert_eq!(nanos(format!("{noise}x")), None);
    }
}
