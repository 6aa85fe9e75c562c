use proptest::prelude::*;
use serde_json::{Value, json};

use super::store::{Entry, Shelf, files_under};
use super::{Context, Wanted, normalise};
use crate::properties::seeded;
use crate::secrets::Secrets;
use crate::source::Source;

fn normal(answer: &Value, written: &str) -> Value {
    let context = Context { names: vec![("node-1".into(), "[node]")], sources: vec![Source::new("a.yaml", written)] };
    normalise(answer, &context, &Secrets::default(), |whole| whole)
}

fn pod() -> impl Strategy<Value = Value> {
    let uid = "[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}";
    (uid, "[bcdfghjklmnpqrstvwxz24-9]{5}", "202[0-9]-0[1-9]-1[0-9]T1[0-9]:00:00Z", 1..99_999_u32).prop_map(|(uid, suffix, time, number)| {
        let metadata = json!({"generateName": "web", "name": format!("web{suffix}"), "volume": format!("pvc-{uid}"), "uid": uid, "creationTimestamp": time, "resourceVersion": number.to_string()});
        json!({"metadata": metadata, "fieldsV1": {format!("k:{{\"uid\":\"{uid}\"}}"): {}}, "podIP": format!("10.0.0.{}", number % 250)})
    })
}

#[test]
fn what_the_user_wrote_is_kept_and_references_stay_visible() {
    let (a, b) = ("0a0a0a0a-0000-0000-0000-000000000000", "0b0b0b0b-0000-0000-0000-000000000000");
    let answer =
        json!({"a": [a, b, format!("of {a}")], "b": "10.0.0.1 10.0.0.12 web-https db-xk2pq node-1 node-12", "c": null});
    let expected = json!({"a": ["[uid-1]", "[uid-2]", "of [uid-1]"], "b": "10.0.0.1 [ip] web-https db-[generated-1] [node] node-12", "c": null});
    assert_eq!(normal(&answer, "ip: 10.0.0.1\nname: web-https"), expected);
}

#[test]
fn node_ports_and_hashes_are_masked_in_printed_tables() {
    let printed = json!({"stdout": "80:31286/TCP,81:30000/TCP web-fdf949875 pod-template-hash=fdf949875"});
    assert_eq!(
        normal(&printed, "nodePort: 30000")["stdout"],
        "80:[port]/TCP,81:30000/TCP web-[hash-1] pod-template-hash=[hash-1]"
    );
}

#[test]
fn only_and_omit_reach_into_lists() {
    let wanted =
        Wanted::parse(&json!({"name": "a", "only": ["list", "none"], "omit": ["list.b", "list[0].c"]})).unwrap();
    let object = json!({"list": [{"a": 1, "b": 2, "c": 3}, {"b": 2, "c": 3}], "other": 1});
    assert_eq!(wanted.narrow(&object), json!({"list": [{"a": 1}, {"c": 3}]}));
    assert_eq!(wanted.idle_path(&[object]).unwrap().to_string(), "none");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn two_runs_give_one_snapshot(first in [pod(), pod()], second in [pod(), pod()]) {
        prop_assume!([&first, &second].iter().all(|[a, b]| a["metadata"]["name"] != b["metadata"]["name"]));
        let list = |[mut a, b]: [Value; 2], swap: bool| {
            a["ready"] = true.into();
            json!({"body": {"items": if swap { [b, a] } else { [a, b] }}})
        };
        let once = normal(&list(first, false), "");
        prop_assert_eq!(&normal(&list(second, true), ""), &once);
        prop_assert_eq!(normal(&once, ""), once);
    }

    /// Through `--update`, and through insta's review, which only renames.
    #[test]
    fn accepting_on_one_version_never_changes_another(moves in prop::collection::vec((29..33_u64, "[abc]", any::<bool>()), 1..9)) {
        let folder = tempfile::tempdir().unwrap();
        let shelf = || Shelf::open(folder.path(), "s").unwrap();
        let mut accepted = std::collections::BTreeMap::new();
        for (minor, text, by_insta) in &moves {
            let entry = Entry { minor: *minor, text, source: "a.yaml", step: "get: a" };
            if *by_insta {
                let proposed = shelf().propose(&entry).unwrap();
                std::fs::rename(&proposed, proposed.with_extension("")).unwrap();
            } else {
                shelf().accept(&entry).unwrap();
            }
            accepted.insert(*minor, text);
            for (minor, text) in &accepted {
                prop_assert_eq!(shelf().standard_for(*minor, "").map(|file| file.text.clone()), Some(text.to_string()));
            }
        }
        if moves.iter().all(|(_, _, by_insta)| !by_insta) {
            let distinct: std::collections::BTreeSet<_> = accepted.values().collect();
            prop_assert_eq!(files_under(folder.path(), "").len() - 1, distinct.len());
        }
    }
}
