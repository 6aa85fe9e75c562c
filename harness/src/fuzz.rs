//! No text makes one of our parsers panic. The repository's own files are mangled, and jumbles of each syntax read.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde_json::Value;

use crate::expr::{Expr, Scope, Template};
use crate::judge::{path, quantity};
use crate::properties::{effort, jumble};
use crate::scenario::{Project, load_suite};
use crate::source::{Kind, Node, Problem, Source, files_at};

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "\n", "\n", "\r\n", "\r", " ", "  ", "\t", "é", "説", "😀", "\u{feff}", "\u{a0}", "\0", "a", "x", "0", "1", "-", ".", "/",
    "99999999999999999999", "e", "Ki", ": ", "- ", ",", "[", "]", "{", "}", "(", ")", "'", "\"", "\\", "#", "*", "*a", "&a ",
    "|", ">", "?", "!", "=", "<<", "---\n", "${{", "}}", "namespace", "object", "objects", ".all(a, ", "has(", "r'", "'''",
    "```", "```console\n", "```bash title=\"", "~~~", "$ ", "> ", "<!-- kubetrial: ", "-->", "<<EOF", "<<-'", "EOF", "$(",
    "${", "`", ";", "&", "...", "kubectl ", "sudo ", "sudo sudo ", "-it ", "--", "## ", "null", "Kubernetes 1.",
];

fn mangle(dice: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.usize(1..4) {
        let start = text.floor_char_boundary(dice.usize(..=text.len()));
        let longest = dice.choice([0, 0, 3, 20, 2000]).unwrap();
        let end = text.floor_char_boundary(start + dice.usize(..=longest));
        text.replace_range(start..end, &jumble(dice, PARTS, 3));
    }
    text
}

fn survives(input: &str, read: impl FnOnce()) {
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(read)).is_ok(), "{input:?}");
}

fn show(problem: Problem) {
    crate::report::render::failure(&problem.into(), false);
}

/// Calls `read` on mangled copies of the files under `folder`, each among whole copies of the others.
fn each_mangled(folder: &str, rounds: u64, read: impl Fn(&Path)) {
    let (root, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), tempfile::tempdir().unwrap());
    let duplicate = |file: &PathBuf| {
        let (to, text) = (copy.path().join(file.strip_prefix(&root).unwrap()), std::fs::read_to_string(file).unwrap());
        crate::source::write_whole(&to, &text).unwrap();
        (to, text)
    };
    let files: Vec<(PathBuf, String)> = files_at(&root, &[], |_| true).unwrap().iter().map(duplicate).collect();
    let dice = &mut Rng::with_seed(7);
    for _ in 0..rounds * effort() {
        let (file, whole) = dice.choice(&files).unwrap();
        let text = mangle(dice, whole);
        std::fs::write(file, &text).unwrap();
        survives(&text, || read(file));
        std::fs::write(file, whole).unwrap();
    }
}

fn load(file: &Path) {
    let loaded = Project::find(file, &[]).map(|project| load_suite(&[file.to_owned()], &project));
    loaded.unwrap_or_else(|problem| Err(vec![problem])).err().into_iter().flatten().for_each(show);
}

#[test]
fn scenarios() {
    each_mangled("scenarios", 150, load);
}

#[test]
fn lessons_and_exercises() {
    each_mangled("docs/course", 150, load);
}

#[test]
fn snapshots() {
    each_mangled("snapshots/apply", 150, |file| _ = crate::snapshot::Pending::read(file).map(|it| it.diff()));
}

#[test]
fn markdown_and_shell() {
    let dice = &mut Rng::with_seed(7);
    for _ in 0..500 * effort() {
        let text =
            format!("{}{}\n```\n", dice.choice(["", "```console\n$ ", "```bash\n"]).unwrap(), jumble(dice, PARTS, 16));
        let read = || crate::course::lesson::load(&Source::new("a.md", &text), "a".into(), Default::default());
        survives(&text, || _ = read().map_err(show));
    }
}

#[test]
fn templates_expressions_paths_quantities_and_routes() {
    let dice = &mut Rng::with_seed(7);
    let scope = ["x", "namespace", "object", "objects"]
        .iter()
        .fold(Scope::default(), |all, name| all.with(name, Value::from("é")));
    let samples =
        ["objects[0].a['b'].all(a, has(a.namespace))", "a ${{ {'a': x} }} b", "a[\"b\"][*].c", "1.5e3", "/api/v1/a"];
    for round in 0..500 * effort() as usize {
        let text = if round % 2 == 0 { jumble(dice, PARTS, 6) } else { mangle(dice, samples[round % samples.len()]) };
        let node =
            Node { span: Source::new("a.yaml", &text).span(0..text.len()), kind: Kind::Scalar(text.clone().into()) };
        survives(&text, || {
            for compile in [Template::compile, Template::words] {
                compile(&node, &scope.names()).map(|template| template.sketch(&scope)).map_err(show).ok();
            }
            Expr::compile(&text, &scope.names(), &node.span).map(|it| (it.object_fields(), it.explain(&scope))).ok();
            text.parse::<path::Path>().map(|path| path.to_string()).ok();
            quantity::as_f64(&text.clone().into());
            crate::api::Route::parse(&text).map(|route| route.path());
        });
    }
}
