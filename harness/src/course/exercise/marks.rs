//! From what the checks found to points and a result. Pure; its types are the JSON that `grade` prints.

use serde::Serialize;

use super::{Exercise, Finding};
use crate::cluster::Info;
use crate::failure::{Cause, Detail};
use crate::scenario::Scenario;
use crate::source::shown;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Right,
    Wrong,
    /// Could not check.
    Unchecked,
    /// The check is wrong in itself.
    Invalid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Passed,
    Failed,
    /// It hangs on what could not be checked.
    Unchecked,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Score {
    pub points: f64,
    pub out_of: f64,
    /// The points that might be earned as well, if everything could be checked.
    pub unchecked: f64,
}

#[derive(Serialize)]
pub struct CheckMarks {
    pub title: String,
    pub status: Status,
    pub guard: bool,
    #[serde(flatten)]
    pub score: Score,
    /// The author's for a wrong answer, and ours for what could not be checked.
    pub hint: Option<String>,
    pub saw: Option<String>,
    pub details: Vec<Detail>,
}

#[derive(Serialize)]
pub struct ExerciseMarks {
    pub name: String,
    pub title: Option<String>,
    pub file: String,
    pub namespace: Option<String>,
    #[serde(flatten)]
    pub score: Score,
    pub checks: Vec<CheckMarks>,
}

#[derive(Serialize)]
pub struct Marks {
    pub result: Standing,
    #[serde(flatten)]
    pub score: Score,
    pub percent: f64,
    /// In percent.
    pub pass_mark: f64,
    pub cluster: Info,
    pub exercises: Vec<ExerciseMarks>,
}

impl Score {
    /// A guard is true before any work, so it earns its points only beside another check that is right.
    fn of(points: f64, status: Status, best_work: Status) -> Self {
        let is_earned = status == Status::Right && best_work == Status::Right;
        let is_open = !is_earned && status != Status::Wrong && best_work != Status::Wrong;
        let share = |applies: bool| if applies { points } else { 0.0 };
        Self { points: share(is_earned), out_of: points, unchecked: share(is_open) }
    }

    fn total(parts: impl IntoIterator<Item = Self>) -> Self {
        // So that 0.1 and 0.2 make 0.3.
        let add = |a: f64, b: f64| ((a + b) * 1e6).round() / 1e6;
        parts.into_iter().fold(Self::default(), |sum, part| Self {
            points: add(sum.points, part.points),
            out_of: add(sum.out_of, part.out_of),
            unchecked: add(sum.unchecked, part.unchecked),
        })
    }

    fn standing(self, pass_mark: f64) -> Standing {
        let reaches = |points: f64| points + 1e-7 >= self.out_of * pass_mark / 100.0;
        match (reaches(self.points), reaches(self.points + self.unchecked)) {
            (true, _) => Standing::Passed,
            (_, true) => Standing::Unchecked,
            _ => Standing::Failed,
        }
    }
}

impl ExerciseMarks {
    pub(super) fn new(scenario: &Scenario, exercise: &Exercise, findings: Vec<Finding>) -> Self {
        let status = |finding: &Finding| match finding {
            Finding::Right => Status::Right,
            Finding::Wrong(_) => Status::Wrong,
            Finding::Open(failure) if failure.cause == Cause::Invalid => Status::Invalid,
            Finding::Open(_) => Status::Unchecked,
        };
        let work = exercise.checks.iter().zip(&findings).filter(|(check, _)| !check.guard);
        let best_work = best(work.map(|(_, finding)| status(finding)));
        let mark = |(check, finding): (&super::Check, Finding)| {
            let status = status(&finding);
            let (hint, saw, details) = match finding {
                Finding::Right => Default::default(),
                Finding::Wrong(why) => (check.hint.clone().or(why.hint), Some(why.message), troubles(why.details)),
                Finding::Open(why) => {
                    (why.hint.or_else(|| lacking_right(&why.message)), Some(why.message), why.details)
                }
            };
            let score = Score::of(check.points, status, best_work);
            CheckMarks { title: check.title.clone(), status, guard: check.guard, score, hint, saw, details }
        };
        let checks: Vec<CheckMarks> = exercise.checks.iter().zip(findings).map(mark).collect();
        Self {
            name: scenario.name.clone(),
            title: scenario.title.clone(),
            file: shown(&scenario.sources[0].path),
            namespace: scenario.namespace.clone(),
            score: Score::total(checks.iter().map(|check| check.score)),
            checks,
        }
    }
}

fn best(statuses: impl Iterator<Item = Status>) -> Status {
    statuses.min_by_key(|status| (*status != Status::Right, *status == Status::Wrong)).unwrap_or(Status::Wrong)
}

/// The namespace's ordinary events would bury the hint.
fn troubles(mut details: Vec<Detail>) -> Vec<Detail> {
    for events in details.iter_mut().filter(|detail| detail.title == "events") {
        events.text = events.text.lines().filter(|line| line.starts_with("Warning")).collect::<Vec<_>>().join("\n");
    }
    details.retain(|detail| !detail.text.is_empty());
    details
}

fn lacking_right(message: &str) -> Option<String> {
    message.contains("403 Forbidden").then(|| "this check needs a right that the grading user does not have".into())
}

impl Marks {
    pub fn new(cluster: Info, exercises: Vec<ExerciseMarks>, pass_mark: f64) -> Self {
        let score = Score::total(exercises.iter().map(|exercise| exercise.score));
        // Rounded down, so that a fail never shows the pass mark.
        let percent = (score.points / score.out_of * 1000.0 + 1e-6).floor() / 10.0;
        Self { result: score.standing(pass_mark), score, percent, pass_mark, cluster, exercises }
    }

    pub fn checks(&self) -> impl Iterator<Item = &CheckMarks> {
        self.exercises.iter().flat_map(|exercise| &exercise.checks)
    }
}

#[cfg(test)]
mod tests {
    use super::Status::*;
    use super::*;

    fn guard_beside(work: &[Status]) -> (f64, f64) {
        let score = Score::of(1.0, Right, best(work.iter().copied()));
        (score.points, score.unchecked)
    }

    #[test]
    fn a_guard_earns_only_beside_work() {
        assert_eq!(guard_beside(&[Wrong, Wrong]), (0.0, 0.0));
        assert_eq!(guard_beside(&[Wrong, Unchecked]), (0.0, 1.0));
        assert_eq!(guard_beside(&[Unchecked, Right, Wrong]), (1.0, 0.0));
    }

    #[test]
    fn fractions_add_up_and_only_open_points_leave_a_result_open() {
        let parts = [(0.1, Right), (0.2, Right), (0.3, Unchecked), (0.4, Wrong)];
        let score = Score::total(parts.map(|(points, status)| Score::of(points, status, Right)));
        assert_eq!(score, Score { points: 0.3, out_of: 1.0, unchecked: 0.3 });
        let standings = [30.0, 30.1, 60.0, 60.1].map(|mark| score.standing(mark));
        assert_eq!(standings, [Standing::Passed, Standing::Unchecked, Standing::Unchecked, Standing::Failed]);
    }
}
