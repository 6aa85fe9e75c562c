//! `==` and `!=` between a number or a flag and its spelling as text. To CEL these are just unequal, so a pair of
//! quotes too many or too few would select nothing, and prove anything absent.

use serde_json::Value;

use super::Scope;
use crate::json::Json;
use crate::judge::path::{Path, Segment};

#[derive(Clone, PartialEq)]
pub enum Operand {
    Literal(Value),
    /// It starts with a variable's name.
    Read(Path),
}

impl Operand {
    fn values<'a>(&'a self, scope: &'a Scope) -> Vec<&'a Value> {
        match self {
            Self::Literal(value) => vec![value],
            // A macro over a map is given its keys.
            Self::Read(Path(steps)) => match &steps[..] {
                [map @ .., Segment::Every] if scope.find(&Path(map.to_vec())).iter().any(|it| it.is_object()) => vec![],
                _ => scope.find(&Path(steps.clone())),
            },
        }
    }

    fn shown(&self) -> String {
        match self {
            Self::Literal(value) => value.brief(),
            Self::Read(path) => format!("`{path}`"),
        }
    }
}

/// Why one of these comparisons can never be equal, if one cannot.
pub fn misquoted(comparisons: &[[Operand; 2]], scope: &Scope) -> Option<String> {
    let mistake = |[left, right]: &[Operand; 2]| {
        [(left, right), (right, left)].into_iter().find_map(|(text, other)| {
            let sort = spelt_as_text(&text.values(scope), &other.values(scope))?;
            Some(format!("{} is text and {} is {sort}, so they are never equal", text.shown(), other.shown()))
        })
    };
    // `port == 80 || port == '80'` allows for both.
    let has_sound_twin = |pair: &[Operand; 2]| {
        let shares_a_side =
            |other: &&[Operand; 2]| pair.iter().any(|it| matches!(it, Operand::Read(_)) && other.contains(it));
        comparisons.iter().filter(shares_a_side).any(|other| mistake(other).is_none())
    };
    comparisons.iter().find_map(|pair| mistake(pair).filter(|_| !has_sound_twin(pair)))
}

/// What all of `others` are, if `texts` are all text and one of them spells such a value.
fn spelt_as_text(texts: &[&Value], others: &[&Value]) -> Option<&'static str> {
    if others.is_empty() || !texts.iter().all(|it| it.is_string()) {
        return None;
    }
    let mut spelt = texts.iter().filter_map(|it| serde_json::from_str::<Value>(&it.text().to_lowercase()).ok());
    spelt.find_map(|value| match value {
        Value::Number(_) if others.iter().all(|it| it.is_number()) => Some("a number"),
        Value::Bool(_) if others.iter().all(|it| it.is_boolean()) => Some("true or false"),
        _ => None,
    })
}
