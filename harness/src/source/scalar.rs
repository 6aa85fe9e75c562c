//! What type kubectl gives a YAML scalar.

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::Regex;
use serde_json::Value;

/// `tag` is the name after `!!`, or empty for a tag of any other kind.
pub fn typed(text: &str, is_plain: bool, tag: Option<&str>) -> Result<Value, String> {
    let is_of = match tag {
        None if is_plain => return plain(text),
        Some("binary") => {
            let bytes = BASE64_STANDARD.decode(text.replace('\n', "")).map_err(|_| "this is not base64")?;
            return Ok(String::from_utf8_lossy(&bytes).into());
        }
        Some("bool") => Value::is_boolean,
        Some("int") => |value: &Value| value.is_i64() || value.is_u64(),
        Some("float") => Value::is_number,
        Some("null") => Value::is_null,
        _ => return Ok(text.into()),
    };
    Some(plain(text)?).filter(is_of).ok_or_else(|| format!("this is no !!{}", tag.unwrap_or_default()))
}

/// A key that is not a string, as kubectl spells it in JSON.
pub fn key(text: &str, value: &Value) -> String {
    let Some(float) = value.as_f64().filter(|_| integer(&text.replace('_', "")).is_none()) else {
        return value.to_string();
    };
    let float = float.copysign(if text.starts_with('-') { -1.0 } else { 1.0 });
    // With the digits of a 32-bit float, and an exponent from a million up.
    let scientific = format!("{:e}", float as f32);
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ => (float as f32).to_string().replace("inf", ".inf"),
    }
}

fn plain(text: &str) -> Result<Value, String> {
    let is = |words: &[&str]| words.iter().any(|word| is_spelling_of(text, word));
    Ok(match text.bytes().next() {
        None => Value::Null,
        Some(b'.' | b'+' | b'-') if is(&[".inf", "+.inf", "-.inf"]) || [".nan", ".NaN", ".NAN"].contains(&text) => {
            return Err(format!("JSON cannot hold {text}; quote it"));
        }
        Some(b'.' | b'+' | b'-' | b'0'..=b'9') => number(text).unwrap_or_else(|| text.into()),
        _ if is(&["y", "yes", "true", "on"]) => true.into(),
        _ if is(&["n", "no", "false", "off"]) => false.into(),
        _ if is(&["~", "null"]) => Value::Null,
        _ => text.into(),
    })
}

/// `yes`, `Yes` and `YES` are true, and `yEs` is a word.
fn is_spelling_of(text: &str, word: &str) -> bool {
    let after_first = || text.chars().filter(char::is_ascii_alphabetic).skip(1);
    text.eq_ignore_ascii_case(word) && (text == word.to_uppercase() || after_first().all(|c| c.is_ascii_lowercase()))
}

fn number(text: &str) -> Option<Value> {
    // After a leading dot, an underscore counts only between two digits.
    static MISPLACED: LazyLock<Regex> = LazyLock::new(|| Regex::new("[^0-9]_|_[^0-9]|_$").unwrap());
    let is_numeric = text.bytes().all(|byte| byte.is_ascii_hexdigit() || b"+-._xXoO".contains(&byte));
    if !is_numeric || text.starts_with('.') && MISPLACED.is_match(text) {
        return None;
    }
    let bare = text.replace('_', "");
    integer(&bare).or_else(|| {
        let float = bare.parse::<f64>().ok().filter(|float| float.is_finite())?;
        // kubectl sends `1.0` and `1e3` as integers.
        let is_whole = float.fract() == 0.0 && float.abs() < i64::MAX as f64;
        Some(if is_whole { (float as i64).into() } else { float.into() })
    })
}

fn integer(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let size =
        i128::from_str_radix(digits, radix).ok().filter(|_| text.starts_with("0b") || !digits.contains(['+', '-']))?;
    let signed = i64::try_from(if text.starts_with('-') { -size } else { size }).map(Value::from);
    signed.ok().or_else(|| u64::try_from(size).ok().filter(|_| unsigned == text).map(Value::from))
}
