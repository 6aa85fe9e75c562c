//! A learner's marks, for the terminal.

use console::style;

use super::render::printable;
use crate::course::exercise::marks::{CheckMarks, Marks, Score, Standing, Status};

const MAX_DETAIL_LINES: usize = 12;

pub fn text(marks: &Marks) -> String {
    let mut text = format!("{}\n", style(printable(&format!("on {}", marks.cluster))).dim());
    for exercise in &marks.exercises {
        let title = printable(exercise.title.as_ref().unwrap_or(&exercise.name));
        text += &format!("\n{} {}\n", style(title).bold(), style(format!("({})", fraction(exercise.score))).dim());
        text.extend(exercise.checks.iter().map(check_lines));
    }
    let word = match marks.result {
        Standing::Passed => style("passed").green(),
        Standing::Failed => style("not passed").red(),
        Standing::Unchecked => style("no result").magenta(),
    };
    let Marks { score: Score { points, out_of, unchecked }, percent, pass_mark, .. } = marks;
    let open = if *unchecked > 0.0 { format!(", and {unchecked} could not be checked") } else { String::new() };
    format!("{text}\n{}: {points} of {out_of} points ({percent}%){open}; the pass mark is {pass_mark}%", word.bold())
}

fn fraction(score: Score) -> String {
    let points = if score.unchecked == score.out_of { "?".into() } else { score.points.to_string() };
    format!("{points}/{}", score.out_of)
}

fn check_lines(check: &CheckMarks) -> String {
    let (word, lead) = match check.status {
        Status::Right => (style("RIGHT").green(), ""),
        Status::Wrong => (style("WRONG").red(), "saw"),
        Status::Unchecked => (style("OPEN ").magenta(), "could not check"),
        Status::Invalid => (style("ERROR").magenta(), "the check is at fault"),
    };
    let is_withheld = check.status == Status::Right && check.score.points == 0.0;
    let remark = if is_withheld { " (counts once another check is right)" } else { "" };
    let mut lines: Vec<String> = check.saw.iter().map(|saw| format!("{lead}: {saw}")).collect();
    for detail in &check.details {
        lines.push(format!("  {}:", detail.title));
        lines.extend(detail.text.lines().take(MAX_DETAIL_LINES).map(|line| format!("    {line}")));
        lines.extend(detail.text.lines().nth(MAX_DETAIL_LINES).map(|_| "    …".into()));
    }
    lines.extend(check.hint.iter().map(|hint| format!("hint: {hint}")));
    let below: String = lines.join("\n").lines().map(|line| format!("        {}\n", printable(line))).collect();
    format!("  {} {} {}{}\n{below}", word.bold(), fraction(check.score), printable(&check.title), style(remark).dim())
}
