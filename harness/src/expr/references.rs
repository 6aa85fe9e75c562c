//! Which variables, functions and fields an expression reads.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};
use regex::{Captures, Regex};

use super::comparisons::Operand;
use super::functions;
use crate::judge::path::{Path, Segment};

const TYPE_NAMES: [&str; 10] = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];

/// CEL reserves the word `namespace`. This is how Kubernetes spells it in CEL too.
const ESCAPED: &str = "__namespace__";

pub fn in_cel(variable: &str) -> &str {
    if variable == "namespace" { ESCAPED } else { variable }
}

/// Strings, fields and names.
static WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.\??\s*)?[A-Za-z0-9_]+"#).unwrap());

/// Escapes the variable, and leaves the word alone in strings and as a field.
pub fn escape_namespace(text: &str) -> Cow<'_, str> {
    WORDS.replace_all(text, |word: &Captures| in_cel(&word[0]).to_owned())
}

pub fn bracket_depth(text: &str) -> usize {
    let step = |depth: &mut usize, mark: char| {
        *depth = (*depth + usize::from("([{".contains(mark))).saturating_sub(usize::from(")]}".contains(mark)));
        Some(*depth)
    };
    WORDS.split(text).flat_map(str::chars).scan(0, step).max().unwrap_or_default()
}

/// The rest of a path that leads into `object`, or into an item of `objects`.
pub fn within_object(path: &Path) -> Option<Path> {
    match &path.0[..] {
        [Segment::Field(root), rest @ ..] if root == "object" => Some(Path(rest.to_vec())),
        [Segment::Field(root), _, rest @ ..] if root == "objects" => Some(Path(rest.to_vec())),
        _ => None,
    }
}

#[derive(Default)]
pub struct References {
    pub variables: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    /// Each starts with a variable's name.
    pub paths: Vec<Path>,
    pub whole: Option<Path>,
    /// The two sides of each `==` and `!=`.
    pub comparisons: Vec<[Operand; 2]>,
    /// The variables of the macros that the walk is inside, with what each stands for, if that is known.
    bound: Vec<(String, Option<Path>)>,
}

impl References {
    pub fn of(expr: &IdedExpr) -> Self {
        let mut references = Self::default();
        references.whole = references.follow(expr);
        references.paths.extend(references.whole.clone());
        references
    }

    fn visit(&mut self, expr: &IdedExpr) {
        let path = self.follow(expr);
        self.paths.extend(path);
    }

    /// Walks `expr`, and gives the path that it stands for, if any.
    fn follow(&mut self, expr: &IdedExpr) -> Option<Path> {
        match &expr.expr {
            Expr::Ident(name) => match self.bound.iter().rfind(|(bound, _)| bound == name) {
                Some((_, path)) => path.clone(),
                None if TYPE_NAMES.contains(&name.as_str()) => None,
                None => {
                    let name = if name == ESCAPED { "namespace" } else { name };
                    self.variables.insert(name.to_owned());
                    Some(Path::default().field(name))
                }
            },
            Expr::Select(select) => Some(self.follow(&select.operand)?.field(&select.field)),
            Expr::Call(call) => self.follow_call(call),
            Expr::Comprehension(each) => {
                let range = self.follow(&each.iter_range);
                self.paths.extend(range.clone());
                self.visit(&each.accu_init);
                let item = range.clone().map(|range| range.join(Segment::Every));
                let outer = self.bound.len();
                self.bound.push((each.accu_var.clone(), None));
                match &each.iter_var2 {
                    Some(value) => self.bound.extend([(each.iter_var.clone(), None), (value.clone(), item)]),
                    None => self.bound.push((each.iter_var.clone(), item)),
                }
                [&each.loop_cond, &each.loop_step, &each.result].into_iter().for_each(|part| self.visit(part));
                self.bound.truncate(outer);
                range.filter(|_| is_filter(each))
            }
            Expr::List(list) => {
                list.elements.iter().for_each(|element| self.visit(element));
                None
            }
            Expr::Map(map) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        self.visit(&entry.key);
                        self.visit(&entry.value);
                    }
                }
                None
            }
            Expr::Literal(_) | Expr::Struct(_) | Expr::Unspecified => None,
        }
    }

    /// A comparison stands for no path.
    fn compare(&mut self, one: &IdedExpr, others: &[IdedExpr]) -> Option<Path> {
        let one = self.operand(one);
        for other in others {
            let pair = self.operand(other).zip(one.clone());
            self.comparisons.extend(pair.map(|(other, one)| [one, other]));
        }
        None
    }

    fn operand(&mut self, expr: &IdedExpr) -> Option<Operand> {
        Some(Operand::Literal(match &expr.expr {
            Expr::Literal(LiteralValue::String(text)) => text.inner().into(),
            Expr::Literal(LiteralValue::Int(number)) => (*number.inner()).into(),
            Expr::Literal(LiteralValue::Double(number)) => (*number.inner()).into(),
            Expr::Literal(LiteralValue::Boolean(flag)) => (*flag.inner()).into(),
            _ => return self.follow(expr).inspect(|path| self.paths.push(path.clone())).map(Operand::Read),
        }))
    }

    fn follow_call(&mut self, call: &CallExpr) -> Option<Path> {
        let literal = |expr: &IdedExpr| match &expr.expr {
            Expr::Literal(LiteralValue::String(key)) => Some(Segment::Field(key.inner().to_owned())),
            Expr::Literal(LiteralValue::Int(index)) => usize::try_from(*index.inner()).ok().map(Segment::Index),
            _ => None,
        };
        match (call.func_name.as_str(), &call.args[..]) {
            (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, [container, key]) => {
                self.visit(key);
                // After a filter, the same index is another item.
                let step = literal(key).filter(|_| !matches!(container.expr, Expr::Comprehension(_)));
                return Some(self.follow(container)?.join(step.unwrap_or(Segment::Every)));
            }
            (operators::IN, [key, container]) if matches!(literal(key), Some(Segment::Field(_))) => {
                let container = self.follow(container)?;
                self.paths.push(container.clone().join(literal(key)?));
                return Some(container);
            }
            (operators::EQUALS | operators::NOT_EQUALS, [left, right]) => {
                return self.compare(left, std::slice::from_ref(right));
            }
            (operators::IN, [item, IdedExpr { expr: Expr::List(list), .. }]) => {
                return self.compare(item, &list.elements);
            }
            _ => {}
        }
        // In `base64.encode(x)`, `base64` is part of the function's name.
        let qualified = match call.target.as_deref().map(|target| &target.expr) {
            Some(Expr::Ident(prefix)) => functions::exists(&format!("{prefix}.{}", call.func_name)),
            _ => false,
        };
        if !qualified {
            if call.func_name.starts_with(|first: char| first.is_ascii_alphabetic()) {
                self.functions.insert(call.func_name.clone());
            }
            call.target.iter().for_each(|target| self.visit(target));
        }
        call.args.iter().for_each(|argument| self.visit(argument));
        None
    }
}

/// `filter` expands to `condition ? result + [item] : result`.
fn is_filter(each: &ComprehensionExpr) -> bool {
    let argument = |expr: &IdedExpr| if let Expr::Call(call) = &expr.expr { call.args.get(1).cloned() } else { None };
    let added = argument(&each.loop_step).as_ref().and_then(argument).map(|added| added.expr);
    matches!(added, Some(Expr::List(list)) if list.elements.iter().all(|it| it.expr == Expr::Ident(each.iter_var.clone())))
}
