//! The functions of text/template and sprig that templates may use.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::json::Json;
use crate::kuttl::NAMESPACE;

/// These pass text on whole, and so work on a namespace that has no name yet.
const PASSING_ON: &str = "and or not eq ne index default empty ternary list print printf toString toJson quote squote \
    join lower trim indent nindent";
const OTHERS: &str = "lt le gt ge len int add sub mul until env upper replace contains hasPrefix hasSuffix trimPrefix \
    trimSuffix b64enc b64dec";

pub fn exists(name: &str) -> bool {
    PASSING_ON.split(' ').chain(OTHERS.split(' ')).any(|known| known == name)
}

pub fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(map) => !map.is_empty(),
    }
}

/// As Go prints it.
pub fn printed(value: &Value) -> String {
    match value {
        Value::Null => "<no value>".into(),
        Value::Array(items) => format!("[{}]", joined(items, " ", printed)),
        Value::Object(map) => {
            let pairs: Vec<String> = map.iter().map(|(key, inner)| format!("{key}:{}", printed(inner))).collect();
            format!("map[{}]", pairs.join(" "))
        }
        scalar => scalar.plain(),
    }
}

fn joined(values: &[Value], between: &str, show: impl Fn(&Value) -> String) -> String {
    values.iter().filter(|value| !value.is_null()).map(show).collect::<Vec<_>>().join(between)
}

fn quoted(value: &Value) -> String {
    Value::from(printed(value)).to_string()
}

fn whole(value: &Value) -> i64 {
    value.as_f64().map_or_else(|| value.text().parse().unwrap_or_default(), |number| number as i64)
}

pub fn call(name: &str, arguments: &[Value]) -> Result<Value, String> {
    if OTHERS.split(' ').any(|other| other == name) && arguments.iter().any(|it| it.text().contains(NAMESPACE)) {
        return Err(format!("`{name}` of `.Namespace` is not supported, since the namespace is named only later"));
    }
    let unfit = || format!("`{name}` does not take these arguments");
    Ok(match (name, arguments) {
        ("and" | "or", [.., last]) => arguments.iter().find(|it| is_true(it) == (name == "or")).unwrap_or(last).clone(),
        ("not" | "empty", [value]) => (!is_true(value)).into(),
        ("eq", [first, others @ ..]) if !others.is_empty() => others.contains(first).into(),
        ("ne", [first, second]) => (first != second).into(),
        ("lt" | "le" | "gt" | "ge", [first, second]) => {
            let as_numbers = first.as_f64().zip(second.as_f64()).map(|(first, second)| first.total_cmp(&second));
            let order = as_numbers.or_else(|| Some(first.as_str()?.cmp(second.as_str()?))).ok_or_else(unfit)?;
            (order.is_eq() && name.ends_with('e') || order.is_ne() && order.is_lt() == name.starts_with('l')).into()
        }
        ("index", [start, keys @ ..]) => {
            let inside = |value: Value, key: &Value| match key {
                Value::String(key) => Some(value[key].clone()),
                _ => value.get(key.as_u64()? as usize).cloned(),
            };
            keys.iter().try_fold(start.clone(), inside).ok_or_else(unfit)?
        }
        ("len", [value]) => (value.text().len() + value.list().len() + value.fields().count()).into(),
        ("default", [usual, given]) => if is_true(given) { given } else { usual }.clone(),
        ("ternary", [yes, no, Value::Bool(choice)]) => if *choice { yes } else { no }.clone(),
        ("list", _) => arguments.into(),
        ("int", [value]) => whole(value).into(),
        ("add", _) => arguments.iter().map(whole).fold(0, i64::wrapping_add).into(),
        ("mul", _) => arguments.iter().map(whole).fold(1, i64::wrapping_mul).into(),
        ("sub", [first, second]) => whole(first).wrapping_sub(whole(second)).into(),
        ("until", [count]) if (0..=100_000).contains(&whole(count)) => (0..whole(count)).collect(),
        ("print", _) if arguments.iter().all(Value::is_string) => joined(arguments, "", printed).into(),
        ("print" | "toString", [value]) => printed(value).into(),
        ("printf", [Value::String(format), values @ ..]) => formatted(format, values)?.into(),
        ("toJson", [value]) => value.to_string().into(),
        ("quote", _) => joined(arguments, " ", quoted).into(),
        ("squote", _) => joined(arguments, " ", |value| format!("'{}'", printed(value))).into(),
        ("join", [Value::String(between), items]) => joined(items.one_or_many(), between, printed).into(),
        ("indent" | "nindent", [width, Value::String(text)]) if (0..1000).contains(&whole(width)) => {
            let lines = format!("\n{text}").replace('\n', &format!("\n{}", " ".repeat(whole(width) as usize)));
            lines[usize::from(name == "indent")..].into()
        }
        _ => {
            let texts: Option<Vec<&str>> = arguments.iter().map(Value::as_str).collect();
            texts.and_then(|texts| of_texts(name, &texts)).ok_or_else(unfit)?
        }
    })
}

fn of_texts(name: &str, texts: &[&str]) -> Option<Value> {
    Some(match (name, texts) {
        ("env", [name]) => std::env::var(name).unwrap_or_default().into(),
        ("upper", [text]) => text.to_uppercase().into(),
        ("lower", [text]) => text.to_lowercase().into(),
        ("trim", [text]) => text.trim().into(),
        ("replace", [old, new, text]) => text.replace(old, new).into(),
        ("contains", [part, text]) => text.contains(part).into(),
        ("hasPrefix", [part, text]) => text.starts_with(part).into(),
        ("hasSuffix", [part, text]) => text.ends_with(part).into(),
        ("trimPrefix", [part, text]) => text.strip_prefix(part).unwrap_or(text).into(),
        ("trimSuffix", [part, text]) => text.strip_suffix(part).unwrap_or(text).into(),
        ("b64enc", [text]) => STANDARD.encode(text).into(),
        ("b64dec", [text]) => String::from_utf8(STANDARD.decode(text).ok()?).ok()?.into(),
        _ => return None,
    })
}

fn formatted(format: &str, values: &[Value]) -> Result<String, String> {
    let (mut text, mut characters, mut values) = (String::new(), format.chars(), values.iter());
    while let Some(character) = characters.next() {
        let mut value = || values.next().ok_or("`printf` has too few values");
        match (character == '%').then(|| characters.next().unwrap_or(' ')) {
            None | Some('%') => text.push(character),
            Some('s' | 'v' | 'd') => text += &printed(value()?),
            Some('q') => text += &quoted(value()?),
            Some(other) => return Err(format!("`%{other}` is not supported in `printf`")),
        }
    }
    if values.next().is_some() { Err("`printf` has too many values".into()) } else { Ok(text) }
}
