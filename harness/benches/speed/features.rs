//! Each feature on a small and a large input, through each interface.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Instant;

use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{Patch, PatchParams};
use serde_json::json;

use crate::Options;
use crate::boot::{self, BareBoot};
use crate::cluster::Existing;
use crate::timing::{Case, Run, case, command, kubetrial, time};
use crate::work::{self, Work, save};

const ROLE: &str = "KUBETRIAL_BENCH_AS";

type Cases = for<'a> fn(&'a Options, &'a Path) -> Vec<Case<'a>>;

pub fn measure(options: &Options, folder: &Path) {
    let tables: [(&str, Cases); 8] = [
        ("boot", boot),
        ("scaling", scaling),
        ("check and reports", reports),
        ("cargo test", cargo_test),
        ("compare", compare),
        ("courses", courses),
        ("watch", watch),
        ("conformance", conformance),
    ];
    for (title, cases) in tables.into_iter().filter(|(title, _)| options.wants(title)) {
        options.table(title, false, &cases(options, folder));
    }
}

/// The benchmark runs itself as a user's test binary.
pub fn as_test_binary() -> Option<ExitCode> {
    let Ok(count) = std::env::var(ROLE).ok()?.parse() else { return Some(kubetrial::test_main("scenarios")) };
    let trial = |number: usize| {
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        libtest_mimic::Trial::test(format!("t{number}"), move || Ok(runtime().block_on(rust_test())?))
    };
    Some(libtest_mimic::run(&libtest_mimic::Arguments::from_args(), (0..count).map(trial).collect()).exit_code())
}

/// The work of a ConfigMap scenario.
async fn rust_test() -> anyhow::Result<()> {
    let sandbox = kubetrial::Sandbox::new().await?;
    let maps = kube::Api::<ConfigMap>::default_namespaced(sandbox.client());
    for colour in ["blue", "green"] {
        maps.patch("settings", &PatchParams::apply("bench"), &Patch::Apply(work::settings(colour))).await?;
        assert_eq!(maps.get("settings").await?.data.unwrap()["colour"], colour);
    }
    maps.delete("settings", &Default::default()).await?;
    Ok(())
}

fn run<'a>(name: impl Into<String>, options: &'a Options, folder: &Path, arguments: &str, code: i32) -> Case<'a> {
    let (folder, arguments) = (folder.to_owned(), arguments.to_owned());
    case(name, move || time(&mut kubetrial(&folder, &arguments), options, code, |_| true))
}

fn boot<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let bare = std::rc::Rc::new(BareBoot::copy_of_ours(folder));
    let floor = |(name, path): (&str, &'static str)| {
        let bare = bare.clone();
        case(name, move || bare.until(path).into())
    };
    let floors = [("bare, until it answers", boot::SERVING), ("bare, until controllers work", boot::CONTROLLED)];
    let one = |work: Work| run(format!("1 of the {}", work.name()), options, &work.write(folder, 1), "run", 0);
    floors.map(floor).into_iter().chain([Work::ConfigMaps, Work::Rollouts].map(one)).collect()
}

fn scaling<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let of = |count| run(format!("{count} ConfigMaps"), options, &Work::ConfigMaps.write(folder, count), "run", 0);
    [100, 1000, 10_000].map(of).into()
}

fn reports<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let [one, some, many] = [1, 1000, 10_000].map(|count| Work::ConfigMaps.write(folder, count));
    let all = "run --report json=r.json --report html=r.html --report junit=r.xml --report markdown=r.md";
    vec![
        run("check 1", options, &one, "check", 0),
        run("check 10000", options, &many, "check", 0),
        run("1 with all four reports", options, &one, all, 0),
        run("1000 with all four reports", options, &some, all, 0),
    ]
}

fn cargo_test<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let of = |(count, kind): (usize, &str)| {
        let folder = Work::ConfigMaps.write(folder, count);
        let role = if kind == "scenarios" { kind.to_owned() } else { count.to_string() };
        case(format!("{count} ConfigMap {kind}"), move || {
            let mut test = command(std::env::current_exe().unwrap(), &folder, "");
            test.env(ROLE, &role).env("CARGO_MANIFEST_DIR", &folder);
            time(&mut test, options, 0, |said| said.contains(&format!(" {count} passed")))
        })
    };
    [(1, "scenarios"), (1000, "scenarios"), (1, "Rust tests"), (200, "Rust tests")].map(of).into()
}

fn compare<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let of = |count| {
        let web = |number| format!("---\n{}\n", work::web().to_string().replace("web", &format!("web-{number}")));
        fs::write(folder.join(format!("{count}.yaml")), (0..count).map(web).collect::<String>()).unwrap();
        let arguments = format!("compare --on local:1.33..1.34 {count}.yaml");
        run(format!("{count} Deployments on two versions"), options, folder, &arguments, 1)
    };
    [1, 500].map(of).into()
}

fn courses<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let lesson = |count| {
        let block = |n| format!("```console\n$ kubectl create configmap c{n}\nconfigmap/c{n} created\n```\n\n");
        fs::write(folder.join(format!("{count}.md")), (0..count).map(block).collect::<String>()).unwrap();
        run(format!("a lesson of {count} commands"), options, folder, &format!("run {count}.md"), 0)
    };
    let grade = |(count, colour, code): (usize, &'static str, i32)| {
        let check =
            |n| json!({"title": format!("c{n}"), "expect": "cm/settings", "match": {"data": {"colour": colour}}});
        let (name, checks) = (format!("{colour}{count}.yaml"), (0..count).map(check).collect::<Vec<_>>());
        save(
            &folder.join(&name),
            &json!({"title": "Paint", "task": "Paint it.", "setup": [{"apply": work::settings("blue")}], "checks": checks}),
        );
        case(format!("grade {count} checks, all {}", if code == 0 { "right" } else { "wrong" }), move || {
            let cluster = Existing::start(folder);
            let on = |verb| {
                kubetrial(folder, &format!("{verb} {name} --on current --kubeconfig {}", cluster.kubeconfig.display()))
            };
            time(&mut on("start"), options, 0, |_| true);
            time(&mut on("grade"), options, code, |_| true)
        })
    };
    let grades = [(10, "blue", 0), (10, "green", 1), (200, "blue", 0), (200, "green", 1)];
    [1, 100].map(lesson).into_iter().chain(grades.map(grade)).collect()
}

fn watch<'a>(_: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    let of = |(work, count): (Work, usize)| {
        let folder = work.write(folder, count);
        case(format!("from saving 1 of {count} {} to its verdict", work.name()), move || {
            let mut child = kubetrial(&folder, "run --watch").stdout(Stdio::piped()).spawn().unwrap();
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            lines.find(|line| line.starts_with("waiting")).unwrap();
            let (file, saved) = (folder.join("scenarios/t0.yaml"), Instant::now());
            fs::write(&file, fs::read(&file).unwrap()).unwrap();
            lines.find(|line| line.starts_with("PASS  t0")).unwrap();
            let run = Run::from(saved.elapsed());
            rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
                .unwrap();
            child.wait().unwrap();
            run
        })
    };
    [(Work::ConfigMaps, 1), (Work::Rollouts, 1), (Work::ConfigMaps, 300)].map(of).into()
}

fn conformance<'a>(options: &'a Options, folder: &'a Path) -> Vec<Case<'a>> {
    vec![
        run("all that need no container and no clock", options, folder, "conformance", 0),
        run("those that wait for a clock", options, folder, "conformance --tag slow", 0),
    ]
}
