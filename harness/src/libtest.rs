//! Scenarios as `cargo test` tests. The runner works through all that the filter selects, at its own pace and on one
//! cluster; each test only waits for its scenario's outcome.

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, mpsc};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::cli::{Stop, block_on};
use crate::cluster::kind::Engine;
use crate::exit::Exit;
use crate::library::{Environment, nextest};
use crate::report::{Results, Terminal, render};
use crate::runner::{self, Event, Outcome, Plan, Verdict};
use crate::scenario::Selection;
use crate::source::shown;

/// The `main` of a test target with `harness = false`: runs each scenario under `path` as a test of its own name.
/// So too exercises, and the listed lessons under `path`, or all of them if it is `scenarios`.
///
/// `KUBETRIAL_ON` picks the clusters as `--on` does, and `INSTA_UPDATE=always` accepts snapshots.
pub fn test_main(path: impl AsRef<Path>) -> ExitCode {
    run(path.as_ref(), Arguments::from_args()).unwrap_or_else(|stop| stop.report().into())
}

fn run(path: &Path, mut arguments: Arguments) -> Result<ExitCode, Stop> {
    if let Some(test) = arguments.filter.clone().filter(|_| arguments.exact && !arguments.list)
        && nextest::run_id().is_some()
    {
        let path = path.to_owned();
        let trial = Trial::ignorable_test(test.clone(), move || play_for_nextest(&path, &test));
        return Ok(libtest_mimic::run(&arguments, vec![trial.with_ignored_flag(arguments.ignored)]).exit_code());
    }
    let environment = Environment::read();
    let (project, _) = environment.project(path)?;
    let suite = environment.suite(path, &project)?;
    let mut plan = environment.plan(&project, suite.scenarios)?;
    plan.jobs = arguments.test_threads.or(plan.jobs);

    let (trials, waiting) = trials(&mut plan, &Selection::new(&project, &[], &[]), &arguments);
    if arguments.list || waiting.is_empty() {
        return Ok(libtest_mimic::run(&arguments, trials).exit_code());
    }
    // These threads only wait, and with one each the tests are reported as they end.
    arguments.test_threads.get_or_insert(waiting.len().clamp(2, 256));
    let host = plan.settings.host.clone();
    let results = Arc::new(Mutex::new(Results::default()));
    let emit = listener(waiting, results.clone());
    let runner = std::thread::Builder::new()
        .stack_size(8 << 20)
        .spawn(move || block_on(&host, runner::run(plan, emit)).map(|()| host));
    let runner = runner.map_err(anyhow::Error::from)?;
    let conclusion = libtest_mimic::run(&arguments, trials);
    let host = runner.join().map_err(|_| anyhow::anyhow!("the runner stopped"))??;
    suite.unused_snapshots.iter().for_each(|path| eprintln!("warning: no step uses {}", shown(path)));
    Ok(match host.interrupted.is_cancelled() {
        true => Exit::Interrupted.into(),
        false if results.lock().unwrap().troubles.is_empty() => conclusion.exit_code(),
        false => ExitCode::from(101),
    })
}

/// By scenario and target.
type Waiting = HashMap<(String, String), mpsc::Sender<Arc<Outcome>>>;

/// Makes every test, and narrows the plan to those that will run.
fn trials(plan: &mut Plan, usual: &Selection, arguments: &Arguments) -> (Vec<Trial>, Waiting) {
    let (mut trials, mut waiting) = (Vec::new(), Waiting::new());
    let runs_ignored = arguments.ignored || arguments.include_ignored;
    let foresees_skips = arguments.list && nextest::is_running() && !plan.no_skips;
    let has_engine = foresees_skips && block_on(&plan.settings.host, Engine::connect()).is_ok_and(|it| it.is_ok());
    for scenario in &mut plan.scenarios {
        let is_skipped = scenario.skip.is_some() || !usual.takes(scenario);
        if is_skipped && runs_ignored {
            Arc::make_mut(scenario).skip = None;
        }
        for target in &plan.targets {
            let name = if plan.targets.len() > 1 {
                format!("{}@{}", scenario.name, target.name)
            } else {
                scenario.name.clone()
            };
            let is_ignored = is_skipped
                || foresees_skips && nextest::is_sure_to_skip(scenario, target, &plan.settings.host, has_engine);
            let (sender, receiver) = mpsc::channel::<Arc<Outcome>>();
            let rerun = format!("cargo test -- --exact {}", shell_words::quote(&name));
            let trial = Trial::ignorable_test(name, move || completion(&*receiver.recv()?, &rerun))
                .with_ignored_flag(is_ignored);
            if !arguments.is_filtered_out(&trial) && !arguments.is_ignored(&trial) {
                waiting.insert((scenario.name.clone(), target.name.clone()), sender);
            }
            trials.push(trial);
        }
    }
    let (names, targets): (std::collections::HashSet<_>, std::collections::HashSet<_>) =
        waiting.keys().cloned().unzip();
    plan.scenarios.retain(|scenario| names.contains(&scenario.name));
    plan.targets.retain(|target| targets.contains(&target.name));
    (trials, waiting)
}

fn play_for_nextest(path: &Path, test: &str) -> Result<Completion, Failed> {
    let told = |failure: &_| render::failure(failure, console::colors_enabled());
    let results = nextest::play(path, test).map_err(|failure| told(&failure))?;
    results.troubles.iter().for_each(|trouble| eprint!("{}", told(&trouble.failure)));
    let outcome = results.scenarios.first().ok_or("the scenario did not end")?;
    let rerun = format!("cargo nextest run -- --exact {}", shell_words::quote(test));
    match completion(outcome, &rerun)? {
        _ if !results.troubles.is_empty() => Err("cannot clean up".into()),
        _ if outcome.verdict == Verdict::Skipped && Environment::read().no_skips != Some(false) => {
            let hint =
                "nextest would count this as a pass; leave the test out, or allow that with KUBETRIAL_NO_SKIPS=0";
            Err(format!("skipped: {}\n  hint: {hint}", outcome.why()).into())
        }
        completion => Ok(completion),
    }
}

fn completion(outcome: &Outcome, rerun: &str) -> Result<Completion, Failed> {
    let reason = outcome.reason.as_deref().unwrap_or_default();
    match (outcome.verdict, &outcome.failure) {
        (Verdict::Passed, _) => Ok(Completion::Completed),
        (Verdict::Skipped, _) => Ok(Completion::ignored_with(reason)),
        (_, Some(failure)) => {
            Err(format!("{}  rerun: {rerun}", render::failure(failure, console::colors_enabled())).into())
        }
        (verdict, None) => Err(format!("{}: {reason}", render::word(verdict)).into()),
    }
}

fn listener(waiting: Waiting, results: Arc<Mutex<Results>>) -> runner::Events {
    let terminal = Terminal::aside();
    // libtest writes to the terminal too, and would break into a line that is redrawn.
    terminal.clear();
    let terminal = Mutex::new(terminal);
    Arc::new(move |event| {
        results.lock().unwrap().absorb(&event);
        terminal.lock().unwrap().show(&event);
        if let Event::Finished(outcome) = event {
            waiting.get(&(outcome.name.clone(), outcome.target.clone())).map(|test| test.send(outcome));
        }
    })
}
