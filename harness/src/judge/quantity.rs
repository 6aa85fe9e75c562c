//! Kubernetes quantities (`500m`, `1.5Gi`, `1e3`) by value.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::json::Json;

/// The amount in billionths, the finest that the API keeps. Like the API, it rounds finer amounts up.
pub fn nanos(value: &Value) -> Option<i128> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([+-]?)([0-9]*)(?:\.([0-9]*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?[0-9]{1,2}))?$").unwrap()
    });
    let text = (value.is_string() || value.is_number()).then(|| value.plain())?;
    let parts = FORM.captures(&text)?;
    let part = |number| parts.get(number).map_or("", |found| found.as_str());
    let digits: u128 = format!("{}{}", part(2), part(3)).parse().ok()?;
    let binary = if part(4).is_empty() { 0 } else { "KMGTPE".find(part(4))? as u32 + 1 };
    let decimal = match (part(5), part(6)) {
        ("", "") => 0,
        ("", exponent) => exponent.parse().ok()?,
        (suffix, _) => ("num kMGTPE".find(suffix)? as i32 - 3) * 3,
    };
    let shift = decimal + 9 - part(3).len() as i32;
    let (whole, scale) = (digits.checked_mul(1024_u128.pow(binary))?, 10_u128.checked_pow(shift.unsigned_abs())?);
    let amount = i128::try_from(if shift >= 0 { whole.checked_mul(scale)? } else { whole.div_ceil(scale) }).ok()?;
    Some(if part(1) == "-" { -amount } else { amount })
}

pub fn as_f64(value: &Value) -> Option<f64> {
    const BILLION: i128 = 1_000_000_000;
    nanos(value).map(|amount| (amount / BILLION) as f64 + (amount % BILLION) as f64 / BILLION as f64)
}
