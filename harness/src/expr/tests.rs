use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Expr, Scope, Template};
use crate::properties::{json, seeded, text};
use crate::source::{Kind, Node, Source};

fn node(text: &str) -> Node {
    Node { span: Source::new("a.yaml", "").span(0..0), kind: Kind::Scalar(text.into()) }
}

fn render(text: &str, x: Value) -> Value {
    let scope = Scope::default().with("x", x).with("namespace", json!("ns"));
    Template::compile(&node(text), &scope.names()).unwrap().render(&scope).unwrap()
}

#[test]
fn the_functions_give_what_the_docs_say() {
    let truths = [
        "x.n + 1 == 3 && type(x.n) == int",
        "fromJson(toJson(x)) == x && fromYaml(toYaml(x)) == x",
        "toBase64('é') == 'w6k=' && fromBase64('w6k=') == 'é' && base64.encode(b'a') == 'YQ=='",
        "quantity('1.5Gi') > quantity('1500Mi') && quantity('500m') == 0.5",
        "'a1b22'.find('[0-9]+') == '1' && 'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a'.matches('^a$')",
        "now() - timestamp('2020-01-01T00:00:00Z') > duration('1h')",
        "keys(x) == ['n', 'namespace'] && x.?none.orValue(1) == 1",
        "x.namespace == 'namespace' && namespace == 'ns'",
        "'a,b'.split(',').map(part, part.upperAscii()).sort().join('') == 'AB'",
    ];
    for truth in truths {
        assert_eq!(render(&format!("${{{{ {truth} }}}}"), json!({"n": 2, "namespace": "namespace"})), true, "{truth}");
    }
}

#[test]
fn braces_and_quotes_do_not_end_an_expression() {
    assert_eq!(render("${{ {'a': {'b': '}}'}} }}", Value::Null), json!({"a": {"b": "}}"}}));
    assert_eq!(render("${{ '${{' }} ${{ x }}", json!([1])), "${{ [1]");
}

#[test]
fn the_fields_that_an_expression_reads_are_followed_through_macros() {
    let text = "objects[0].spec.containers.all(c, has(c.image)) && object.metadata['labels'].a == 'b'";
    let expr = Expr::compile(text, &["object".to_owned(), "objects".to_owned()].into(), &node("").span).unwrap();
    let fields: Vec<String> = expr.object_fields().iter().map(ToString::to_string).collect();
    assert_eq!(fields, ["spec.containers", "spec.containers[*].image", "metadata.labels.a"]);
}

#[test]
fn a_number_or_a_flag_is_not_compared_with_its_spelling() {
    let x = json!({"n": 2, "text": "2", "status": "True", "ports": [80, "http"], "codes": {"200": 5}});
    let scope = Scope::default().with("x", x);
    let judge = |text| Expr::compile(text, &scope.names(), &node("").span).unwrap().is_true(&scope);
    for misquoted in
        ["x.n == '2'", "'3' != x.n", "x.text == 2", "x.text != x.n", "x.status == true", "x.n in ['1', '2']"]
    {
        assert!(judge(misquoted).unwrap_err().message.contains("never equal"), "{misquoted}");
    }
    for sound in [
        "x.n == 2 && x.text == '2' && x.n != 'http'",
        "x.text == 2 || x.text == '2'",
        "x.ports.exists(port, port == 80) && x.ports[1] != 80",
        "x.codes.exists(code, code == '200')",
        "type(x.text) != int || x.text == 2",
    ] {
        assert!(judge(sound).unwrap(), "{sound}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_can_always_be_compared_with_itself(value in json()) {
        prop_assert_eq!(render("${{ x == x }}", value), true);
    }

    #[test]
    fn a_whole_expression_keeps_its_value(value in json()) {
        prop_assert_eq!(render("${{ x }}", value.clone()), value);
    }

    #[test]
    fn a_value_is_never_read_again_and_never_splits_a_word(value in text()) {
        let value = format!("{value} ${{{{ x }}}} '");
        prop_assert_eq!(render("<${{ x }}>", value.clone().into()), format!("<{value}>"));
        let scope = Scope::default().with("x", Value::from(value.clone()));
        let words = Template::words(&node("get 'a b' -l=${{ x }} ${{ x }}"), &scope.names()).unwrap().render(&scope).unwrap();
        prop_assert_eq!(words, json!(["get", "a b", format!("-l={value}"), value]));
    }
}
