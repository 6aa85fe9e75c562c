//! JUnit XML: a suite for each target, and one for `compare`'s findings.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Results, render};
use crate::runner::{Outcome, Verdict};

pub fn render(results: &Results) -> anyhow::Result<String> {
    let mut report = Report::new("kubetrial");
    report.set_time(Duration::from_secs_f64(results.seconds));
    for target in &results.targets {
        let mut suite = TestSuite::new(results.describe(target));
        suite.add_test_cases(
            results.scenarios.iter().filter(|outcome| outcome.target == *target).map(|outcome| case(outcome)),
        );
        for trouble in results.troubles.iter().filter(|trouble| trouble.target == *target) {
            let text = render::failure(&trouble.failure, false);
            suite.add_test_case(named(
                "(the cluster)",
                target,
                not_passed(NonSuccessKind::Error, &trouble.failure.message, text),
            ));
        }
        report.add_test_suite(suite);
    }
    if results.compared.is_some() {
        let mut suite = TestSuite::new("compare");
        suite.add_test_cases(results.findings.iter().map(|finding| {
            let status = match finding.accepted {
                true => skipped("accepted"),
                false => not_passed(NonSuccessKind::Failure, &finding.summary, render::finding(finding, false)),
            };
            named(&format!("{}: {}", finding.heading(), finding.summary), "compare", status)
        }));
        if results.exit() == crate::exit::Exit::Passed {
            suite.add_test_case(named(&results.tally(), "compare", TestCaseStatus::success()));
        }
        report.add_test_suite(suite);
    }
    // Jenkins' schema has `skipped` on a suite and not on the root, which is where the first one stands.
    let skipped: usize = report.test_suites.iter().map(|suite| suite.skipped).sum();
    Ok(report.to_string()?.replacen(&format!(" skipped=\"{skipped}\""), "", 1))
}

fn case(outcome: &Outcome) -> TestCase {
    let message = outcome.why();
    let text = outcome.failure.as_ref().map(|failure| render::failure(failure, false)).unwrap_or_default();
    let status = match outcome.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Skipped => skipped(message),
        Verdict::Failed => not_passed(NonSuccessKind::Failure, message, text),
        Verdict::Invalid | Verdict::Unchecked => not_passed(NonSuccessKind::Error, message, text),
    };
    let mut case = named(&outcome.name, &outcome.target, status);
    case.set_time(Duration::from_secs_f64(outcome.seconds));
    case
}

fn named(name: &str, class: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(name, status);
    case.set_classname(class);
    case
}

fn skipped(reason: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(reason);
    status
}

fn not_passed(kind: NonSuccessKind, message: &str, text: String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(message).set_description(text);
    status
}
