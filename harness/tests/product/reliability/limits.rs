//! Files past a stated limit are refused within a memory cap, and those that real projects have are not.

use super::run_under;
use crate::support::{Project, Ran};

fn check_capped(project: &Project) -> Ran {
    run_under(project, "", r#"ulimit -d 1000000; "$@""#, &project.command("check"))
}

fn check_manifest(text: &str) -> Ran {
    let project = Project::new();
    check_capped(
        project.write("scenarios/a.yaml", "steps: [{apply: fixtures/a.yaml}]").write("scenarios/fixtures/a.yaml", text),
    )
}

#[test]
fn what_aliases_multiply_is_counted() {
    let wide = format!("a: &a {}\nb: &b [{}]\nc: [{}]", "x".repeat(100_000), "*a,".repeat(500), "*b,".repeat(500));
    check_manifest(&wide).exits(2).says("limit of 1000000 nodes or 64 MiB");
    let level = |n| format!("a{n}: &a{n} {}*a{}{}\n", "[".repeat(100), n - 1, "]".repeat(100));
    check_manifest(&format!("a0: &a0 x\n{}", (1..100).map(level).collect::<String>()))
        .exits(2)
        .says("limit of 128 levels");
    check_manifest("a: &a [*a]").exits(2).says("inside its own anchor");
    check_manifest(&"---\na\n".repeat(20_001)).exits(2).says("limit of 20000 documents");
}

#[test]
fn an_expression_of_any_depth_is_a_message() {
    let project = Project::new();
    for deep in [
        "{1:".repeat(24),
        "[".repeat(99),
        "a?b:".repeat(4000),
        "1+".repeat(8000),
        "a.".repeat(8000),
        "1+".repeat(50_000),
    ] {
        project.write("scenarios/a.yaml", format!("steps: [{{get: pods, that: '{deep}x'}}]"));
        check_capped(&project).exits(2).says("scenarios/a.yaml:1:");
    }
}

#[test]
#[ignore = "just stress"]
fn the_largest_bundles_fit_and_larger_ones_are_refused() {
    // 20 MB and a million nodes, in the shape of a bundle of CRDs.
    let field = |n| format!("    f{n}:\n      type: string\n      description: {}\n", "word ".repeat(15));
    let fields: String = (0..3000).map(field).collect();
    let definition =
        |n| format!("---\napiVersion: a/v1\nkind: A\nmetadata: {{name: a{n}}}\nspec:\n  properties:\n{fields}");
    check_manifest(&(0..56).map(definition).collect::<String>()).exits(0);
    check_manifest(&format!("[{}]", "1,".repeat(10_000_000))).exits(2).says("limit of 2000000 nodes");
}
