//! `init`, and the JSON Schemas under a validator that is not ours.

use std::path::Path;

use serde_json::Value;

use crate::support::{Project, REPOSITORY};

struct Schema(boon::Schemas, boon::SchemaIndex);

impl Schema {
    fn of(text: &str) -> Self {
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:kubetrial", serde_json::from_str(text).unwrap()).unwrap();
        let index = compiler.compile("urn:kubetrial", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn printed_by(arguments: &str) -> Self {
        Self::of(&Project::new().run(arguments).exits(0).text)
    }

    /// What an editor would underline. Editors read YAML 1.2, where `on` and `yes` are text.
    fn complaint(&self, yaml: &str) -> Option<String> {
        let options = serde_saphyr::options! { strict_booleans: true };
        let document: Value = serde_saphyr::from_str_with_options(yaml, options).unwrap();
        self.0.validate(&document, self.1).err().map(|error| format!("{error:#}"))
    }
}

#[test]
fn every_scenario_exercise_and_project_file_in_the_repository_is_valid() {
    let (scenario, project) = (Schema::printed_by("schema"), Schema::printed_by("schema project"));
    let roots = ["kubetrial.yaml", "scenarios", "docs/course", "harness/examples"];
    let entries = roots.into_iter().flat_map(|root| walkdir::WalkDir::new(Path::new(REPOSITORY).join(root)));
    let (mut checked, mut wrong) = (0, String::new());
    for path in entries.map(|entry| entry.unwrap().into_path()) {
        if path.extension().is_none_or(|it| it != "yaml") || path.iter().any(|part| part == "fixtures") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        if !text.lines().any(|line| line.starts_with("apiVersion:")) {
            let schema = if path.ends_with("kubetrial.yaml") { &project } else { &scenario };
            wrong.extend(schema.complaint(&text).map(|complaint| format!("{}: {complaint}\n", path.display())));
            checked += 1;
        }
    }
    assert!(wrong.is_empty() && checked > 50, "{checked} files\n{wrong}");
}

#[test]
fn a_misspelt_key_is_flagged_wherever_it_is() {
    let (scenario, project) = (Schema::printed_by("schema"), Schema::printed_by("schema project"));
    let exercise = "{task: a, checks: [{title: b, expect: pods, KEY: 1}], solutions: {a: [{sleep: 1s}]}}";
    let cases = [
        (&scenario, "{KEY: a, steps: [{sleep: 1s}]}", "title", "titel"),
        (&scenario, "steps: [{KEY: pods}]", "expect", "expcet"),
        (&scenario, "steps: [{expect: pods, KEY: true}]", "ready", "redy"),
        (&scenario, "steps: [{sleep: 1s}]\nfinally: [{delete: pods, KEY: 1}]", "limit", "count"),
        (&scenario, "steps: [{watch: pods, always: 'true', during: [{scale: a/b, KEY: 1}]}]", "replicas", "replica"),
        (&scenario, exercise, "points", "pionts"),
        (&scenario, exercise, "count", "cuont"),
        (&project, "KEY: 2", "jobs", "job"),
        (&project, "clusters: {small: {local: 1.34, KEY: 1}}", "nodes", "node"),
        (&project, "setup: [{script: a, KEY: true}]", "background", "backgruond"),
    ];
    for (schema, text, right, wrong) in cases {
        assert_eq!(schema.complaint(&text.replace("KEY", right)), None, "{text}");
        assert!(schema.complaint(&text.replace("KEY", wrong)).is_some(), "{wrong} in {text}");
    }
}

#[test]
fn init_gives_a_passing_project_with_its_schemas_and_overwrites_nothing() {
    let project = Project::new();
    project.run("init").exits(0).never_says("kept");
    for file in ["kubetrial.yaml", "scenarios/first.yaml"] {
        let text = project.read(file);
        let named = text.lines().next().unwrap().split_once("yaml-language-server: $schema=").unwrap().1;
        let schema = std::fs::read_to_string(project.path(file).with_file_name(named)).unwrap();
        assert_eq!(Schema::of(&schema).complaint(&text), None);
    }
    project.run("run").exits(0).says("1 passed").never_says("warning");

    project.write("scenarios/first.yaml", "mine");
    std::fs::remove_file(project.path("kubetrial.yaml")).unwrap();
    project.run("init").exits(0).says("kept  scenarios/first.yaml").says("wrote kubetrial.yaml");
    assert_eq!(project.read("scenarios/first.yaml"), "mine");
    project.run("init 'new place'").exits(0).says("cd 'new place' && kubetrial run");
    project.run("init kubetrial.yaml").exits(3).says("cannot write");
}
