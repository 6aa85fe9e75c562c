//! `verify`: CEL over saved values.

use crate::expr::Expr;
use crate::failure::{Failure, Result};
use crate::steps::grammar::{Key, Needs, Shape, Verb};
use crate::steps::{Act, Seen};

pub static VERB: Verb = Verb {
    options: &[&[Key::new("any", Shape::Flag, "One true expression is enough")]],
    needs: Needs::Nothing,
    only_reads: |_| true,
    ..Verb::new(Key::new("verify", Shape::Cel(&[]), "CEL that must be true"), |act| Box::pin(verify(act)))
};

async fn verify(act: &Act<'_>) -> Result<Seen> {
    let why_not = |expr: &Expr| match expr.is_true(&act.scope) {
        Ok(true) => None,
        Ok(false) => Some([vec![format!("`{}` is false", expr.text)], expr.explain(&act.scope)].concat().join("\n  ")),
        Err(error) => Some(error.message),
    };
    let expressions = act.step.expressions("verify");
    let untrue: Vec<String> = expressions.iter().filter_map(why_not).collect();
    let message = match act.is_set("any") {
        true if untrue.len() == expressions.len() => "none of these expressions is true",
        false if !untrue.is_empty() => "an expression is not true",
        _ => return Ok(Seen::default()),
    };
    Err(Failure::mismatch(message).detail("checks", untrue.join("\n")))
}
