//! Holds printed lines against shown ones. Pure: checking, the diff and `--update` all use its one answer.

use std::sync::LazyLock;

use regex::Regex;

use super::names::Names;
use super::pattern::{Pattern, prepared, words};
use crate::snapshot::Context;

/// What a terminal adds, and progress that depends on the moment.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    let progress = r"Waiting for (?:.*(?:roll ?out to finish|spec update to be observed)|\d+ pods to be ready).*";
    Regex::new(&format!(r"^\s*(?:\^C|\[\d+\] \d+|{progress})?\s*$")).unwrap()
});
const ADD_OR_REMOVE: u32 = 100;

pub fn is_noise(line: &str) -> bool {
    NOISE.is_match(line)
}

pub fn is_gap(line: &str) -> bool {
    ["...", "…", "[...]", "(...)", "[…]"].contains(&line.trim())
}

/// Whether these lines would accept anything at all.
pub fn says_nothing(shown: &[&str]) -> bool {
    shown.iter().all(|line| is_noise(line) || is_gap(line))
}

/// A stale line beside a gap can be "mended" by dropping it, and the lesson would then check less than it did.
pub fn drops_a_line_into_a_gap(shown: &[&str], revised: &[Vec<String>]) -> bool {
    let is_beside_gap =
        |at: usize| shown[at.saturating_sub(1)..shown.len().min(at + 2)].iter().any(|line| is_gap(line));
    revised.iter().enumerate().any(|(at, lines)| lines.is_empty() && is_beside_gap(at))
}

pub struct Comparison {
    /// For each shown line, the lines that should stand in its place.
    pub revised: Vec<Vec<String>>,
    pub matches: bool,
    /// With the names that this output has shown.
    pub names: Names,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Keep,
    Replace,
    Remove,
    Add,
    /// A gap takes a printed line.
    Absorb,
    /// A gap or noise stays as it is.
    Pass,
}

pub fn compare(shown: &[&str], printed: &[&str], known: &Names, context: &Context) -> Comparison {
    let in_order: Vec<Pattern> =
        printed.iter().filter(|line| !is_noise(line)).map(|it| Pattern::new(it, context)).collect();
    let orders = [rows_as_shown(shown, in_order.clone(), known), in_order];
    let aligned = orders.iter().map(|printed| (align(shown, printed), printed));
    let ((cost, moves), printed) = aligned.min_by_key(|((cost, _), _)| *cost).expect("there are two orders");
    let mut names = known.clone();
    for (_, line, at) in moves.iter().filter(|(step, ..)| [Move::Keep, Move::Replace].contains(step)) {
        names.learn(shown[*line], &printed[*at], context);
    }
    let mut revised = vec![Vec::new(); shown.len()];
    for (step, line, at) in moves {
        match step {
            Move::Keep | Move::Pass => revised[line].push(shown[line].to_owned()),
            Move::Replace | Move::Add => revised[line.min(shown.len() - 1)].push(names.as_shown(&printed[at].text)),
            Move::Remove | Move::Absorb => {}
        }
    }
    Comparison { revised, matches: cost == 0, names }
}

/// The cheapest way from the shown lines to the printed ones, as moves with the positions that they start from.
fn align(shown: &[&str], printed: &[Pattern]) -> (u32, Vec<(Move, usize, usize)>) {
    let mut best = vec![vec![(0, Move::Pass); printed.len() + 1]; shown.len() + 1];
    let after = |step, line: usize, at: usize| match step {
        Move::Keep | Move::Replace => (line + 1, at + 1),
        Move::Remove | Move::Pass => (line + 1, at),
        Move::Add | Move::Absorb => (line, at + 1),
    };
    for line in (0..=shown.len()).rev() {
        let text = shown.get(line).copied();
        let (wanted, is_gap, is_noise) = (text.map(prepared), text.is_some_and(is_gap), text.is_some_and(is_noise));
        for at in (0..=printed.len()).rev() {
            let both = text.zip(wanted.as_ref()).zip(printed.get(at)).filter(|_| !is_gap && !is_noise);
            let options = [
                both.and_then(|((text, wanted), it)| match it.accepts(wanted) {
                    true => Some((0, Move::Keep)),
                    false => likeness(text, &it.text).map(|alike| (ADD_OR_REMOVE - alike, Move::Replace)),
                }),
                text.map(|_| if is_gap || is_noise { (0, Move::Pass) } else { (ADD_OR_REMOVE, Move::Remove) }),
                printed.get(at).map(|_| if is_gap { (0, Move::Absorb) } else { (ADD_OR_REMOVE, Move::Add) }),
            ];
            let totals = options.into_iter().flatten().map(|(cost, step)| {
                let (line, at) = after(step, line, at);
                (cost + best[line][at].0, step)
            });
            best[line][at] = totals.min_by_key(|(cost, _)| *cost).unwrap_or((0, Move::Pass));
        }
    }
    let (mut moves, mut line, mut at) = (Vec::new(), 0, 0);
    while line < shown.len() || at < printed.len() {
        moves.push((best[line][at].1, line, at));
        (line, at) = after(best[line][at].1, line, at);
    }
    (best[0][0].0, moves)
}

/// Lines that begin alike are one line that has changed. Without this, a gap would swallow the new one.
pub fn likeness(shown: &str, printed: &str) -> Option<u32> {
    let common = shown.chars().zip(printed.chars()).take_while(|(a, b)| a == b).filter(|(c, _)| !c.is_whitespace());
    Some(common.take(ADD_OR_REMOVE as usize - 1).count() as u32).filter(|count| *count >= 2)
}

/// kubectl sorts rows by name, so those of generated names come in any order. This puts them in the lesson's.
fn rows_as_shown(shown: &[&str], mut printed: Vec<Pattern>, known: &Names) -> Vec<Pattern> {
    let stem = |row: &Pattern| row.names.first().and_then(|name| name.split('-').next().map(String::from));
    let mut taken = vec![false; shown.len()];
    for rows in printed.chunk_by_mut(|a, b| stem(a).is_some() && stem(a) == stem(b)).filter(|rows| rows.len() > 1) {
        let mut pairs = Vec::new();
        for (line, text) in shown.iter().enumerate().filter(|(_, text)| !is_gap(text)) {
            let meant: Vec<&str> = words(text).filter_map(|word| known.real(word.as_str())).collect();
            for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.accepts(&prepared(text))) {
                // First the row that the shown name stands for already.
                pairs.push((!meant.contains(&row.names[0].as_str()), line, at));
            }
        }
        pairs.sort_unstable();
        let mut places = vec![usize::MAX; rows.len()];
        for (_, line, at) in pairs {
            if !taken[line] && places[at] == usize::MAX {
                (taken[line], places[at]) = (true, line);
            }
        }
        let mut placed: Vec<(usize, Pattern)> = places.into_iter().zip(rows.iter().cloned()).collect();
        placed.sort_by_key(|(place, _)| *place);
        rows.iter_mut().zip(placed).for_each(|(row, (_, sorted))| *row = sorted);
    }
    printed
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::properties::seeded;

    fn against(shown: &str, printed: &str, names: &Names) -> Comparison {
        let [shown, printed] = [shown, printed].map(|text| text.split('|').collect::<Vec<_>>());
        compare(&shown, &printed, names, &Context { names: vec![("node-1".into(), "")], sources: Vec::new() })
    }

    #[test]
    fn a_changed_line_between_gaps_is_revised_and_not_dropped() {
        let found =
            against("...|  replicas: 2|...|^C", "spec:|  paused: true|  replicas: 3|status:", &Names::default());
        assert!(!found.matches);
        assert_eq!(found.revised.concat(), ["...", "  replicas: 3", "...", "^C"]);
        let gone = against("...|  replicas: 2", "spec:|status:", &Names::default());
        assert!(drops_a_line_into_a_gap(&["...", "  replicas: 2"], &gone.revised));
    }

    #[test]
    fn a_shown_name_stays_with_its_pod_in_whatever_order_rows_come() {
        let first =
            against("web-aaaaa up worker|web-eeeee down", "web-bbbbb down|web-ccccc up node-1", &Names::default());
        assert!(first.matches);
        assert_eq!(first.names.realised("a pod/web-aaaaa web-aaaaa2 worker"), "a pod/web-ccccc web-aaaaa2 node-1");
        let second = against("web-aaaaa up|web-iiiii up", "web-22222 up|web-ccccc up", &first.names);
        assert_eq!(second.names.realised("web-aaaaa web-iiiii"), "web-ccccc web-22222");
        assert_eq!(against("web-aaaaa up", "web-ccccc gone", &first.names).revised, [["web-aaaaa gone"]]);
        assert!(!against("web-aaaaa up", "web-bbbbb up|web-ccccc up", &first.names).matches);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn revised_output_matches_and_matching_output_is_left_alone(
            shown in prop::collection::vec("[ab]{1,4}|\\.\\.\\.|", 1..6),
            printed in prop::collection::vec("[ab]{0,4}", 1..6),
        ) {
            let (printed, names) = (printed.join("|"), Names::default());
            let found = against(&shown.join("|"), &printed, &names);
            prop_assert_eq!(found.matches, found.revised.concat() == shown);
            prop_assert!(against(&found.revised.concat().join("|"), &printed, &names).matches);
        }
    }
}
