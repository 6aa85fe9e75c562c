//! `kubectl`: the real one, of the cluster's version, with no shell.

use crate::failure::Result;
use crate::json::Json;
use crate::scenario::Step;
use crate::source::Problem;
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::options::{AS, CONTAINS, ENV, EXIT, RESULT, RETRY};
use crate::steps::reach::{self, Sketch};
use crate::steps::{Act, Seen, command};

/// Subcommands that store nothing.
const READS: [&str; 14] = [
    "get",
    "describe",
    "explain",
    "api-resources",
    "api-versions",
    "version",
    "cluster-info",
    "config",
    "logs",
    "top",
    "events",
    "diff",
    "wait",
    "completion",
];
const NODE_WRITES: [&str; 5] = ["cordon", "uncordon", "drain", "taint", "certificate"];

const OWN: &[Key] = &[Key::new("stdin", Shape::Text, "Its standard input")];

pub static VERB: Verb = Verb {
    options: &[OWN, ENV, EXIT, AS, RETRY, CONTAINS, RESULT],
    needs: Needs::Kubectl,
    vet,
    disturbs,
    only_reads: |act| ["get", "describe"].contains(&act.subject()[0].text()),
    ..Verb::new(Key::new("kubectl", Shape::Words, "Its arguments, as a string or a list"), |act| Box::pin(kubectl(act)))
};

fn vet(step: &Step) -> Result<(), Problem> {
    match step.fixed("kubectl") {
        Some(words) if words[0] == "kubectl" => Err(step.given[0].span.problem("leave out the second `kubectl`")),
        _ => Ok(()),
    }
}

fn disturbs(sketch: &Sketch) -> bool {
    let all: Vec<String> = sketch.subject().one_or_many().iter().map(Json::plain).collect();
    let words: Vec<&str> = all.iter().map(String::as_str).take_while(|word| *word != "--").collect();
    let values_of = |short: &str, long: &str| -> Vec<&str> {
        let joined = words.iter().filter_map(|word| word.strip_prefix(long).or(word.strip_prefix(short)));
        let joined = joined.filter(|rest| !rest.is_empty()).map(|rest| rest.trim_start_matches('='));
        joined.chain(words.windows(2).filter(|pair| [short, long].contains(&pair[0])).map(|pair| pair[1])).collect()
    };
    let mentioned = || {
        words.iter().flat_map(|word| word.split(',')).filter_map(|word| sketch.discovery.named(word.split('/').next()?))
    };
    let is_dry = words.iter().any(|word| word.starts_with("--dry-run") && *word != "--dry-run=none");
    let is_review = words.starts_with(&["auth", "can-i"]) || words.starts_with(&["auth", "whoami"]);
    let is_everywhere =
        words.iter().any(|word| *word == "-A" || word.starts_with("--all-namespaces") || word.starts_with("--raw"));
    if is_dry || is_review || words.first().is_some_and(|first| READS.contains(first)) {
        if words.first().is_some_and(|first| first.starts_with("api-")) {
            return sketch.step.find("snapshot").is_some();
        }
        let own_words = words.iter().filter(|word| reach::selects_own(word)).count();
        let own_namespaces = values_of("-n", "--namespace").iter().filter(|it| it.contains(reach::OWN)).count();
        let lists = !is_dry && words.first() != Some(&"explain") && own_words == own_namespaces;
        return !is_review && (is_everywhere || lists && mentioned().any(|resource| reach::is_shared_list(&resource)));
    }
    let is_wide_file = |file: &&str| match *file {
        "-" => {
            let objects =
                crate::source::manifest::in_source(&crate::source::Source::new("-", sketch.value("stdin").text()));
            objects.ok().is_none_or(|objects| objects.iter().any(|node| sketch.is_wide(&node.to_json(), None)))
        }
        name => sketch.writes_file_widely(name),
    };
    is_everywhere
        || words.iter().any(|word| {
            NODE_WRITES.contains(word)
                || reach::is_unknown(word) && !sketch.is_confined()
                || ["-k", "-R"].contains(word)
                || word.starts_with("--kustomize")
        })
        || mentioned().any(|resource| !resource.namespaced)
            && !(sketch.is_confined() && words.iter().any(|word| word.contains(reach::OWN)))
        || values_of("-n", "--namespace").iter().any(|namespace| !namespace.starts_with(reach::OWN))
        || values_of("-f", "--filename").iter().any(is_wide_file)
}

async fn kubectl(act: &Act<'_>) -> Result<Seen> {
    let mut kubectl = crate::process::with_descendants(act.session().site.cluster.tools().await?.join("kubectl"));
    let identity = act.identity();
    kubectl.args(identity.user.iter().map(|user| format!("--as={user}")));
    kubectl.args(identity.groups.iter().map(|group| format!("--as-group={group}"))).args(act.texts("kubectl"));
    // It lives for a moment, a third of which would go to collecting garbage.
    kubectl.env("GOGC", "400");
    command::prepare(act, &mut kubectl).await?;
    command::run(act, kubectl).await
}
