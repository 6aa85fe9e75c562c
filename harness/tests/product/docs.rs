//! The docs' examples run, and the docs name all that the program takes.

use std::fs;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Project, REPOSITORY};

const PAGES: [&str; 7] = [
    "README.md",
    "docs/scenarios.md",
    "docs/steps.md",
    "docs/snapshots.md",
    "docs/clusters.md",
    "docs/commands.md",
    "docs/compare.md",
];

fn page(name: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/{name}")).unwrap()
}

#[test]
fn every_yaml_example_runs() {
    let project = Project::with_fixtures();
    project.write("scenarios/web.yaml", project.read("scenarios/fixtures/web.yaml"));
    let mut count = 0;
    for name in PAGES {
        let text = page(name);
        let events: Vec<Event> = Parser::new(&text).collect();
        for pair in events.windows(2) {
            let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(yaml)] = pair else {
                continue;
            };
            if &**language == "yaml" {
                // An example that is not a scenario says what it is in its first line.
                let own_name =
                    yaml.lines().next().and_then(|line| line.strip_prefix("# ")).filter(|name| name.ends_with(".yaml"));
                project.write(own_name.unwrap_or(&format!("scenarios/example-{count}.yaml")), &**yaml);
                count += 1;
            }
        }
    }
    assert!(count >= 8, "{count}");
    project.run("run --update --on local --tag '!kind'").exits(0);
}

#[test]
fn every_key_and_flag_is_documented() {
    let (project, all) = (Project::new(), PAGES.map(page).concat());
    let schema: serde_json::Value = serde_json::from_str(&project.run("schema").exits(0).text).unwrap();
    let verbs = schema["definitions"]["step"]["allOf"].as_array().unwrap().iter().map(|verb| &verb["then"]);
    let keys = verbs.chain([&schema["else"]]).flat_map(|map| map["properties"].as_object().unwrap().keys());
    let mut missing: Vec<String> =
        keys.filter(|key| !all.contains(&format!("`{key}`")) && !all.contains(&format!("`{key}: "))).cloned().collect();
    let flag_name = regex::Regex::new("--[a-z][a-z-]+").unwrap();
    for command in ["run", "check", "review", "compare", "shell", "clean"] {
        let help = project.run(&format!("{command} --help")).text;
        let flags = flag_name.find_iter(&help).map(|flag| flag.as_str().to_owned()).collect::<Vec<_>>();
        missing.extend(flags.into_iter().filter(|flag| flag != "--help" && !all.contains(flag)));
    }
    assert_eq!(missing, [""; 0]);
}
