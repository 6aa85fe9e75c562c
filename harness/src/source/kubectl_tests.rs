//! Every manifest that the real kubectl reads, we read as the same objects.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::{Source, manifest};
use crate::cluster::binaries::Binaries;
use crate::json::Json;
use crate::properties::{effort, jumble};

/// Each is what follows `spec:`.
const SPECS: &[&str] = &[
    " [0X1F, 0o17, 0O17, 0B11, 1_000, 09, 1_0.5, +.5, 1., -0x_f, 0b-1, 1e999, inf, nan, .Nan, .iNf, nULL, 1:30, =, <<]",
    " [18446744073709551615, 18446744073709551616, -9223372036854775809, 0xffffffffffffffffff, 1e21, -0.0, ._5, .5_0]",
    " {1.10: a, 1e6: b, 0x10: c, 1000000: d, 1.0: e, n: f, 0.00001: g, 2001-01-01: h, '~': i}",
    " {a: 1, <<: {a: 2, b: 2, c: 2}, b: 3}",
    " {<<: [{a: 1}, {a: 2, b: 2}], '<<': 3}",
    " {a: {b: 1}, a: {c: 2}, &k d: &v [1], e: {*k : *v}}",
    " [!!str 1, !!int '1', !!float 1, !!bool yes, !!null '', !!binary aGk=, !own 1, ! 1, !!timestamp 2001-01-01]",
    "\n  a: !!str\n  b:\n  c: ''\n  ? d\n",
    "\n  a: |+\n    x\n\n  b: >-\n    x\n    y\n\n     z\n  c: |2\n      x\n  d: |\n    no line end",
    "\n  a: \"\\e\\0\\x41\\u00e9\\U0001F600\\_\\N \\\n    b\"\n  b: 'it''s\n\n    so'\n  c: one\n    two # three\n",
    "\n  a:\t1\n  b: [x,\n  y]\n  c: {d: e:f, g: http://h}\n  説明: Größe\u{a0}\n  مفتاح: 😀\n",
];
const FILES: &[&str] = &[
    "\u{feff}# first\r\n---\r\n\r\n--- # second\r\nHEAD\r\nspec: |\r\n  a\r\n  b\r\n...\r\n---\r\n",
    r#"{JSON, "spec": ["\/", "\ud83d\ude00", 1E2, 1.50, "0x1"]}"#,
    "{JSON}\n{\n\t\"apiVersion\": \"a/v1\", \"kind\": \"A\", \"metadata\": {\"name\": \"NAME.b\"}\n}\n",
    "apiVersion: a/v1\nkind: AList\nitems: [{metadata: {name: NAME}}]",
    "{apiVersion: v1, kind: List, items: []}\n---\nHEAD",
];
const SCALAR_PARTS: &[&str] = &[
    "0", "0", "1", "7", "9", "12", "_", ".", "-", "+", "e", "E", "x", "X", "o", "b", "F", ":", "y", "N", "es", "ull",
    "inf", "~", "O", "n", "ff",
];
const SYNTAX_PARTS: &[&str] = &[
    "a", "b", "1", " ", " ", ": ", ":", "\n  ", "\n    ", "\n", "- ", "[", "]", "{", "}", ", ", "'", "\"", " #", "|",
    ">", "? ", "&x ", "*x", "é", "\t", "\\",
];

/// kubectl lets these pass: `.inf` as a key, and a `|` or `>` on a line of its own that is not indented.
const REFUSED: [&str; 2] = ["JSON cannot hold", "simple key expected"];

fn cases() -> Vec<String> {
    let dice = &mut fastrand::Rng::with_seed(7);
    let mut specs: Vec<String> = SPECS.iter().map(|spec| spec.to_string()).collect();
    for _ in 0..300 * effort() {
        specs.push(format!(" {}", jumble(dice, SCALAR_PARTS, 5)));
        specs.push(format!("\n  {}: a", jumble(dice, SCALAR_PARTS, 4)));
    }
    let specs =
        specs.into_iter().chain((0..300 * effort()).map(|_| format!("\n  a: {}", jumble(dice, SYNTAX_PARTS, 8))));
    let files = FILES.iter().map(|file| file.to_string()).chain(specs.map(|spec| format!("HEAD\nspec:{spec}")));
    let complete = |(index, file): (usize, String)| {
        file.replace("HEAD", "apiVersion: a/v1\nkind: A\nmetadata: {name: NAME}")
            .replace("JSON", r#""apiVersion": "a/v1", "kind": "A", "metadata": {"name": "NAME"}"#)
            .replace("NAME", &format!("n{index}"))
    };
    files.enumerate().map(complete).collect()
}

/// By the file that they come from.
fn read_by_kubectl(kubectl: &Path, folder: &Path) -> BTreeMap<usize, Vec<Value>> {
    let mut command = std::process::Command::new(kubectl);
    command.args(["label", "--local", "x=y", "-o", "json", "--kubeconfig", "/dev/null", "-f"]).arg(folder);
    let output = command.env("KUBERC", "off").output().unwrap();
    let mut found = BTreeMap::<usize, Vec<Value>>::new();
    for mut object in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap) {
        object["metadata"].as_object_mut().unwrap().remove("labels");
        found.entry(object.name()[1..].trim_end_matches(".b").parse().unwrap()).or_default().push(object);
    }
    found
}

/// Past 64 bits, the server reads any number as a float.
fn is_same(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(a), Value::Number(b)) if !a.is_i64() || !b.is_i64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => ours == theirs,
    }
}

#[tokio::test]
async fn manifests_give_what_kubectl_gives() {
    let kubectl = Binaries::default().kubectl(&semver::Version::new(1, 34, 3)).await.unwrap();
    let (folder, cases) = (tempfile::Builder::new().prefix("my files").tempdir().unwrap(), cases());
    let path = |index: usize| folder.path().join(format!("{index}.yaml"));
    cases.iter().enumerate().for_each(|(index, text)| std::fs::write(path(index), text).unwrap());
    let mut theirs = read_by_kubectl(&kubectl, folder.path());
    let mut wrong = String::new();
    for (index, text) in cases.iter().enumerate() {
        let ours = Source::read(&path(index)).and_then(|source| manifest::in_source(&source));
        let ours = ours.map(|nodes| nodes.iter().map(super::Node::to_json).collect::<Value>()).map_err(|it| it.message);
        match theirs.remove(&index).map(Value::from) {
            Some(theirs) if ours.as_ref().is_ok_and(|ours| is_same(ours, &theirs)) => {}
            Some(_) if ours.as_ref().is_err_and(|cause| REFUSED.iter().any(|it| cause.contains(it))) => {}
            None if index >= FILES.len() + SPECS.len() => {}
            theirs => {
                wrong += &format!(
                    "{text:?}\n  ours: {}\n  kubectl's: {}\n",
                    ours.unwrap_or_else(Value::from),
                    theirs.unwrap_or_default()
                )
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
