use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::layout::{self, Role};
use super::{NAMESPACE, template};
use crate::judge::matching::missing_from;
use crate::properties::{json, seeded, text};
use crate::source::Source;

fn contains(actual: Value, expected: Value) -> bool {
    missing_from(&expected, &actual).is_empty()
}

fn expand(text: &str, vars: Value) -> Result<String, String> {
    template::expand(&Source::new("t", text), NAMESPACE, &vars, &mut Vec::new()).map_err(|problem| problem.message)
}

/// `value` less every other key of each of its maps.
fn thinned(value: &Value) -> Value {
    match value {
        Value::Object(map) => map.iter().step_by(2).map(|(key, inner)| (key.clone(), thinned(inner))).collect(),
        Value::Array(items) => items.iter().map(thinned).collect(),
        scalar => scalar.clone(),
    }
}

#[test]
fn nothing_that_is_left_out_counts_as_empty() {
    for empty in [json!(null), json!(0), json!([]), json!({}), json!(""), json!(false)] {
        assert!(!contains(json!({"status": {}}), json!({"status": {"a": empty}})));
    }
    assert!(contains(json!({"a": {"b": 1}}), json!({"a": {}})));
    assert!(!contains(json!({"limits": {"cpu": "1"}}), json!({"limits": {"cpu": 1}})));
}

#[test]
fn names_that_kuttl_passes_over() {
    for name in ["01-assert.yml", "01-a.b.yaml", "01-run.sh", "99999999999-a.yaml", "01-.yaml"] {
        assert_eq!(layout::parse(Path::new(name)), None, "{name}");
    }
    for name in ["01_assert.yaml", "assert.yaml", "01.yaml"] {
        assert_eq!(layout::parse(Path::new(name)).unwrap().index, None, "{name}");
    }
}

#[test]
fn templates_expand_as_in_go() {
    let vars = json!({"on": true, "list": ["a", "b"], "map": {"y": 2, "x": 1}, "name": "web"});
    for (text, expanded) in [
        ("a {{- /* }} */ -}} b {{ `}}` }}", "ab }}"),
        ("{{ if not .Vars.on }}1{{ else if eq .Vars.name \"db\" \"web\" }}2{{ else }}3{{ end }}", "2"),
        ("{{ range $key, $it := .Vars.map }}{{ $key }}={{ . }}{{ $.Vars.name }} {{ end }}", "x=1web y=2web "),
        ("{{ $n := 0 }}{{ range until 4 }}{{ $n = add $n . }}{{ end }}{{ $n }}", "6"),
        ("{{ with .Vars.none }}1{{ else }}{{ .Vars.none | default (index .Vars.list 1) | upper }}{{ end }}", "B"),
        ("{{ printf \"%s-%q\" .Vars.name (len .Vars.list | toString) | nindent 2 }}", "\n  web-\"2\""),
        ("{{ .Vars.list }} {{ .Vars.map }} {{ .Vars.none }}", "[a b] map[x:1 y:2] <no value>"),
        (
            "{{ lt 1 2 }} {{ le 2 2 }} {{ gt 2 2 }} {{ ge 1 2 }} {{ or 0 \"\" 3 }} {{ and 1 0 3 }}",
            "true true false false 3 0",
        ),
    ] {
        assert_eq!(expand(text, vars.clone()).as_deref(), Ok(expanded), "{text}");
    }
    for (text, cause) in [
        ("{{ if false }}{{ randAlpha 5 }}{{ end }}", "`randAlpha` is not supported"),
        ("{{ define \"a\" }}{{ end }}", "`define` is not supported"),
        ("{{ .Namespace | b64enc }}", "`b64enc` of `.Namespace`"),
        ("{{ .Values.a }}", "no `.Values`"),
        ("{{ if 1 }}", "has no `end`"),
        ("{{ 1", "is not closed"),
    ] {
        assert!(expand(text, vars.clone()).unwrap_err().contains(cause), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_contains_its_parts_and_no_more(value in json()) {
        let part = thinned(&value);
        prop_assert!(contains(value.clone(), part.clone()));
        prop_assert_eq!(contains(part.clone(), value.clone()), part == value);
    }

    #[test]
    fn lists_match_by_place_and_length(items in prop::collection::vec(any::<i8>(), 1..5)) {
        let objects = |items: &[i8]| items.iter().map(|item| json!({"a": item})).collect::<Value>();
        let reversed: Vec<i8> = items.iter().rev().copied().collect();
        prop_assert_eq!(contains(objects(&items), objects(&reversed)), items == reversed);
        prop_assert!(!contains(objects(&items), objects(&items[1..])));
    }

    #[test]
    fn the_first_word_after_the_number_decides(
        index in 0..1000,
        word in "assert|Assert|errors|error|asserts|[a-c]{1,3}",
        rest in "(-assert|-[a-c-]{1,4})?",
        ending in r"|\.yaml|\.gotmpl\.yaml",
    ) {
        let name = layout::parse(Path::new(&format!("{index:02}-{word}{rest}{ending}"))).unwrap();
        prop_assert_eq!((name.index, name.is_template), (Some(index), ending.len() > 5));
        prop_assert_eq!(name.role == Role::Assert, word.eq_ignore_ascii_case("assert"));
        prop_assert_eq!(name.role == Role::Errors, word == "errors");
    }

    #[test]
    fn a_value_reaches_a_template_unchanged(value in text()) {
        let text = format!("{{{{ .Vars.a | b64enc | b64dec }}}}|{{{{ {} }}}}", json!(value));
        prop_assert_eq!(expand(&text, json!({"a": value})), Ok(format!("{value}|{value}")));
    }

    #[test]
    fn no_template_panics(text in r#"(\{\{-? ?|-?\}\}|if |range |else|end|\$a|:=|\.Vars|\.|\(|\)|\||"|`|1|len |é| ){0,12}"#) {
        expand(&text, json!({})).ok();
    }
}
