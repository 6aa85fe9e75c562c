use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Dialect, Source, manifest, parse, to_yaml};
use crate::properties::{json, seeded};
use crate::secrets::Secrets;

fn read(text: &str, dialect: Dialect) -> Value {
    parse(&Source::new("a.yaml", text), dialect).unwrap()[0].to_json()
}

#[test]
fn scalars_and_keys_are_typed_as_kubectl_types_them() {
    let text = "{mode: 0644, a: yes, b: 'yes', c: 1.0, d: 0x10, e: 2001-01-01, f: yEs, on: 1, x: 1, x: 2}";
    let expected =
        json!({"mode": 420, "a": true, "b": "yes", "c": 1, "d": 16, "e": "2001-01-01", "f": "yEs", "true": 1, "x": 2});
    assert_eq!(read(text, Dialect::Kubectl), expected);
    assert_eq!(read("{on: 1, n: 2}", Dialect::Strict), json!({"on": 1, "n": 2}));
}

#[test]
fn lists_json_and_empty_documents_become_objects() {
    let text = "---\n# nothing\n---\n{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [\n\t{\"apiVersion\": \"v1\", \"kind\": \"Pod\"}]}\n---\n{apiVersion: v1, kind: Pod}";
    let objects = manifest::in_source(&Source::new("a.yaml", text)).unwrap();
    assert_eq!(objects.iter().map(|object| object.span.line()).collect::<Vec<_>>(), [5, 7]);
}

#[test]
fn a_short_secret_is_hidden_only_as_a_word() {
    let secrets = Secrets::default();
    secrets.learn("ab");
    assert_eq!(secrets.hide("ab, table, YWI="), "[secret], table, [secret]");
}

#[test]
fn in_a_snapshot_one_secret_is_not_another() {
    let secrets = Secrets::default();
    secrets.learn_secret(&json!({"stringData": {"user": "postgres", "cache": "redis"}}));
    secrets.learn_secret(&json!({"kind": "Secret", "labels": {"port": "7"}}));
    assert_eq!(secrets.name_in(&json!(["postgres:7", "redis:7"])), json!(["[secret:user]:7", "[secret:cache]:7"]));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_reads_back_also_with_crlf(value in json()) {
        let value = json!({"a": value});
        prop_assert_eq!(&read(&to_yaml(&value), Dialect::Kubectl), &value);
        prop_assert_eq!(&read(&to_yaml(&value).replace('\n', "\r\n"), Dialect::Strict), &value);
    }

    #[test]
    fn any_text_gives_nodes_or_a_problem_that_can_be_shown(text in "[-a:{}\\[\\]&*!|>'\"#é説 \\n\\t,?]{0,30}") {
        let problems = match parse(&Source::new("a.yaml", &text), Dialect::Strict) {
            Ok(nodes) => nodes.iter().map(|node| node.span.problem("here")).collect(),
            Err(problem) => vec![problem],
        };
        for problem in problems {
            prop_assert!(crate::report::render::failure(&problem.into(), false).contains("a.yaml"));
        }
    }

    #[test]
    fn a_secret_is_hidden_plain_quoted_and_encoded(value in "[a-z]{6}[ -~]{0,12}[a-z]", around in "[ -~]{0,8}") {
        let secrets = Secrets::default();
        secrets.learn_within(&json!({"kind": "Secret", "stringData": {"key": value.replace("${{", "")}}));
        let value = value.replace("${{", "");
        let encoded = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, &value);
        let hidden = secrets.hide(&format!("{around}{value}{around}{}{encoded}", json!(json!(value).to_string())));
        prop_assert!(!hidden.contains(&value[..6]) && !hidden.contains(&encoded[..8]), "{}", hidden);
    }
}
