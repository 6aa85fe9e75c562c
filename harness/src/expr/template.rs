//! A value with `${{ CEL }}` holes in its strings.

use serde_json::Value;

use super::{EvalError, Expr, Names, Scope};
use crate::json::Json;
use crate::source::{Kind, Node, Problem, words};

#[derive(Clone)]
pub enum Template {
    Fixed(Value),
    /// One expression and nothing else, which keeps its type.
    Whole(Expr),
    Text(Vec<Template>),
    List(Vec<Template>),
    Map(Vec<(String, Template)>),
}

impl Template {
    pub fn compile(node: &Node, names: &Names) -> Result<Self, Problem> {
        let template = match &node.kind {
            Kind::Scalar(Value::String(text)) if text.contains("${{") => return Self::split(text, node, names),
            Kind::Scalar(value) => return Ok(Self::Fixed(value.clone())),
            Kind::List(items) => Self::List(items.iter().map(|n| Self::compile(n, names)).collect::<Result<_, _>>()?),
            Kind::Map(entries) => {
                if let Some(entry) = entries.iter().find(|entry| entry.key.contains("${{")) {
                    let problem = entry.key_span.problem("`${{ }}` works in values, not in keys");
                    return Err(problem.hint("let one expression give the whole map: \"${{ {name: 'value'} }}\""));
                }
                let compiled = entries.iter().map(|e| Ok((e.key.clone(), Self::compile(&e.value, names)?)));
                Self::Map(compiled.collect::<Result<_, Problem>>()?)
            }
        };
        Ok(if template.parts().all(|part| part.fixed().is_some()) { Self::Fixed(node.to_json()) } else { template })
    }

    /// A command's words. A string is split as a shell would split it, before any value is put in, so that a value
    /// is always part of one word.
    pub fn words(node: &Node, names: &Names) -> Result<Self, Problem> {
        const HOLE: char = '\u{fffc}';
        let Some(text) = node.as_str() else { return Self::compile(node, names) };
        let parts = Self::parts_of(text, node, names)?;
        let outline: String = parts.iter().map(|part| part.fixed().map_or(HOLE.to_string(), Json::plain)).collect();
        let words = shell_words::split(&outline)
            .map_err(|error| node.span.problem(format!("cannot split this into words: {error}")))?;
        words::refuse_operators(text, &words)
            .map_err(|cause| node.span.problem(cause).hint("use `script`, or give the arguments as a list"))?;
        let mut holes = parts.into_iter().filter(|part| part.fixed().is_none());
        let mut word = |word: &String| {
            let mut pieces: Vec<Self> = Vec::new();
            for (index, piece) in word.split(HOLE).enumerate() {
                pieces
                    .extend((index > 0).then(|| holes.next()).flatten().into_iter().chain([Self::Fixed(piece.into())]));
            }
            Self::Text(pieces)
        };
        Ok(if outline.contains(HOLE) {
            Self::List(words.iter().map(&mut word).collect())
        } else {
            Self::Fixed(words.into())
        })
    }

    fn split(text: &str, node: &Node, names: &Names) -> Result<Self, Problem> {
        let mut parts = Self::parts_of(text, node, names)?;
        Ok(if parts.len() == 1 { parts.remove(0) } else { Self::Text(parts) })
    }

    fn parts_of(mut text: &str, node: &Node, names: &Names) -> Result<Vec<Self>, Problem> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once("${{") {
            let end = closing(rest).ok_or_else(|| node.span.problem("`${{` is not closed by `}}`"))?;
            parts.extend((!before.is_empty()).then(|| Self::Fixed(before.into())));
            parts.push(Self::Whole(Expr::compile(&rest[..end], names, &node.span)?));
            text = &rest[end + 2..];
        }
        parts.extend((!text.is_empty()).then(|| Self::Fixed(text.into())));
        Ok(parts)
    }

    fn parts(&self) -> Box<dyn Iterator<Item = &Template> + '_> {
        match self {
            Self::Fixed(_) | Self::Whole(_) => Box::new(std::iter::empty()),
            Self::Text(parts) | Self::List(parts) => Box::new(parts.iter()),
            Self::Map(entries) => Box::new(entries.iter().map(|(_, part)| part)),
        }
    }

    pub fn fixed(&self) -> Option<&Value> {
        if let Self::Fixed(value) = self { Some(value) } else { None }
    }

    pub fn uses(&self, name: &str) -> bool {
        matches!(self, Self::Whole(expr) if expr.uses(name)) || self.parts().any(|part| part.uses(name))
    }

    pub fn render(&self, scope: &Scope) -> Result<Value, EvalError> {
        self.fill(&|expr| expr.eval(scope))
    }

    /// What can be told before the scenario runs: an expression that `scope` cannot answer stays as written.
    pub fn sketch(&self, scope: &Scope) -> Value {
        let as_written = |expr: &Expr| format!("${{{{ {} }}}}", expr.text).into();
        self.fill(&|expr| Ok(expr.eval(scope).unwrap_or_else(|_| as_written(expr)))).unwrap_or_default()
    }

    fn fill(&self, value_of: &dyn Fn(&Expr) -> Result<Value, EvalError>) -> Result<Value, EvalError> {
        match self {
            Self::Fixed(value) => Ok(value.clone()),
            Self::Whole(expr) => value_of(expr),
            Self::Text(parts) => parts
                .iter()
                .map(|part| Ok(part.fill(value_of)?.plain()))
                .collect::<Result<String, _>>()
                .map(Value::from),
            Self::List(items) => items.iter().map(|item| item.fill(value_of)).collect(),
            Self::Map(entries) => entries.iter().map(|(key, part)| Ok((key.clone(), part.fill(value_of)?))).collect(),
        }
    }
}

/// Where the `}}` that ends an expression stands, past any in its strings and maps.
fn closing(text: &str) -> Option<usize> {
    let (mut quote, mut depth, mut escaped) = (None, 0_usize, false);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            _ if escaped => escaped = false,
            (Some(_), '\\') => escaped = true,
            (Some(open), _) if open == character => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') if depth > 0 => depth -= 1,
            (None, '}') if text[at..].starts_with("}}") => return Some(at),
            _ => {}
        }
    }
    None
}
