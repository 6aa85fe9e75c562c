//! The syntax of Go's text/template, less named templates.

use std::iter::Peekable;
use std::sync::{Arc, LazyLock};
use std::vec::IntoIter;

use regex::Regex;
use serde_json::Value;

use super::functions;
use crate::source::{Problem, Source, Span};

pub enum Part {
    Text(String),
    /// Prints the value, unless it is given a name.
    Action(Action),
    /// `if`, `with` or `range`.
    Block {
        word: String,
        head: Action,
        body: Vec<Part>,
        otherwise: Vec<Part>,
    },
}

pub struct Action {
    pub span: Span,
    pub names: Vec<String>,
    /// With `:=`, and not `=`.
    pub declares: bool,
    pub pipeline: Pipeline,
}

/// Each command's value is the last argument of the next.
pub type Pipeline = Vec<Vec<Term>>;

pub enum Term {
    Literal(Value),
    /// A variable, or the empty name for the dot, and then fields.
    Path(Vec<String>),
    Function(String),
    Group(Pipeline),
}

enum Piece {
    Text(String),
    Tokens(Span, Vec<String>),
}

pub fn parse(source: &Arc<Source>) -> Result<Vec<Part>, Problem> {
    match parts(&mut pieces(source)?.into_iter())? {
        (parts, None) => Ok(parts),
        (_, Some((span, tokens))) => Err(span.problem(format!("this `{}` belongs to nothing", tokens[0]))),
    }
}

fn pieces(source: &Arc<Source>) -> Result<Vec<Piece>, Problem> {
    const STRING: &str = r#""(?:[^"\\]|\\.)*"|`[^`]*`"#;
    static ACTION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r#"(?s)\A\{{\{{(-\s)?(?:/\*.*?\*/|((?:{STRING}|[^"`])*?))(\s-)?\}}\}}"#)).unwrap()
    });
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r#"{STRING}|:=|\)[.\w]*|[(|,=]|[^\s()|,=:"`]+|\S"#)).unwrap());
    let (mut pieces, mut rest) = (Vec::new(), source.text.as_str());
    while let Some(at) = rest.find("{{") {
        let start = source.text.len() - rest.len() + at;
        let unclosed = || source.span(start..start + 2).problem("this `{{` is not closed");
        let action = ACTION.captures(&rest[at..]).ok_or_else(unclosed)?;
        pieces
            .push(Piece::Text(if action.get(1).is_some() { rest[..at].trim_ascii_end() } else { &rest[..at] }.into()));
        if let Some(inside) = action.get(2) {
            let tokens = TOKEN.find_iter(inside.as_str()).map(|token| token.as_str().to_owned()).collect();
            pieces.push(Piece::Tokens(source.span(start..start + action[0].len()), tokens));
        }
        rest = &rest[at + action[0].len()..];
        rest = if action.get(3).is_some() { rest.trim_ascii_start() } else { rest };
    }
    pieces.push(Piece::Text(rest.into()));
    Ok(pieces)
}

/// The `else` or `end` that some parts stop at.
type Ending = Option<(Span, Vec<String>)>;

fn parts(pieces: &mut IntoIter<Piece>) -> Result<(Vec<Part>, Ending), Problem> {
    let mut parts = Vec::new();
    while let Some(piece) = pieces.next() {
        parts.push(match piece {
            Piece::Text(text) => Part::Text(text),
            Piece::Tokens(span, tokens) => match tokens.first().map_or("", String::as_str) {
                "else" | "end" => return Ok((parts, Some((span, tokens)))),
                "if" | "with" | "range" => block(span, &tokens, pieces)?,
                _ => Part::Action(action(span, &tokens)?),
            },
        });
    }
    Ok((parts, None))
}

fn block(span: Span, tokens: &[String], pieces: &mut IntoIter<Piece>) -> Result<Part, Problem> {
    let unended = span.problem(format!("this `{}` has no `end`", tokens[0]));
    let (head, (body, ending)) = (action(span, &tokens[1..])?, parts(pieces)?);
    let (span, last) = ending.ok_or(unended.clone())?;
    let otherwise = match last.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["end"] => Vec::new(),
        ["else", "if" | "with", ..] => vec![block(span, &last[1..], pieces)?],
        ["else"] => match parts(pieces)? {
            (otherwise, Some((_, end))) if end == ["end"] => otherwise,
            _ => return Err(unended),
        },
        _ => return Err(unended),
    };
    Ok(Part::Block { word: tokens[0].clone(), head, body, otherwise })
}

fn action(span: Span, tokens: &[String]) -> Result<Action, Problem> {
    let sign = tokens.iter().position(|token| token == ":=" || token == "=");
    let names = tokens[..sign.unwrap_or(0)].iter().filter(|token| *token != ",").cloned().collect();
    let mut rest =
        tokens[sign.map_or(0, |at| at + 1)..].iter().map(String::as_str).collect::<Vec<_>>().into_iter().peekable();
    let pipeline = pipeline(&mut rest).map_err(|cause| span.problem(cause))?;
    match rest.next() {
        Some(token) => Err(span.problem(format!("`{token}` is not expected here"))),
        None => Ok(Action { span, names, declares: sign.is_some_and(|at| tokens[at] == ":="), pipeline }),
    }
}

fn pipeline(tokens: &mut Peekable<IntoIter<&str>>) -> Result<Pipeline, String> {
    let (mut commands, mut terms) = (Vec::new(), Vec::new());
    while let Some(token) = tokens.next_if(|token| !token.starts_with(')')) {
        match token {
            "|" => commands.push(std::mem::take(&mut terms)),
            "(" => match (pipeline(tokens)?, tokens.next()) {
                (inner, Some(")")) => terms.push(Term::Group(inner)),
                (_, Some(_)) => return Err("a field after `)` is not supported".into()),
                (_, None) => return Err("a `(` is not closed".into()),
            },
            _ => terms.push(term(token)?),
        }
    }
    commands.push(terms);
    if commands.iter().any(Vec::is_empty) { Err("a value is missing here".into()) } else { Ok(commands) }
}

fn term(token: &str) -> Result<Term, String> {
    Ok(match token {
        "." => Term::Path(vec![String::new()]),
        "nil" => Term::Literal(Value::Null),
        _ if token.starts_with(['.', '$']) => Term::Path(token.split('.').map(str::to_owned).collect()),
        _ if token.starts_with('`') => Term::Literal(token.trim_matches('`').into()),
        _ if functions::exists(token) => Term::Function(token.into()),
        _ => {
            Term::Literal(serde_json::from_str(token).map_err(|_| format!("`{token}` is not supported in a template"))?)
        }
    })
}
