//! A partial object against a whole one.

use serde_json::Value;

use super::path::{Path, Segment};
use super::quantity;
use crate::json::Json;
use crate::text::counted;

/// Maps whose values are quantities. Elsewhere, as in a ConfigMap, `1` and `1000m` are different texts.
const QUANTITY_MAPS: [&str; 13] = [
    "requests",
    "limits",
    "hard",
    "used",
    "capacity",
    "allocatable",
    "allocatedResources",
    "overhead",
    "podFixed",
    "max",
    "min",
    "default",
    "defaultRequest",
];

#[derive(Clone, Default)]
pub struct Pattern {
    pub expected: Value,
    /// At and under these, maps have no other keys and lists no other items or order.
    pub exact: Vec<Path>,
    /// Lists that match in any order, though they hold scalars or are exact.
    pub unordered: Vec<Path>,
}

impl Pattern {
    /// One line for each place where `actual` falls short.
    pub fn mismatches(&self, actual: &Value) -> Vec<String> {
        self.compare(&self.expected, Some(actual), &Path::default(), false)
    }

    /// Every place that the pattern names.
    pub fn fields(&self) -> Vec<Path> {
        fn leaves(value: &Value, at: Path, found: &mut Vec<Path>) {
            value.fields().for_each(|(key, inner)| leaves(inner, at.clone().field(key), found));
            value.list().iter().for_each(|item| leaves(item, at.clone().join(Segment::Every), found));
            found.push(at);
        }
        let mut found = Vec::new();
        leaves(&self.expected, Path::default(), &mut found);
        found
    }

    /// An `exact` or `unordered` path that leads to nothing in the pattern, and so would check nothing.
    pub fn idle_path(&self) -> Option<&Path> {
        fn leads_into(path: &Path, value: &Value) -> bool {
            let fields = value.fields().map(|(key, inner)| (Segment::Field(key.clone()), inner));
            let items = value.list().iter().enumerate().map(|(index, item)| (Segment::Index(index), item));
            path.0.is_empty()
                || fields
                    .chain(items)
                    .any(|(step, inner)| path.after(&step).is_some_and(|rest| leads_into(&rest, inner)))
        }
        self.exact.iter().chain(&self.unordered).find(|path| !leads_into(path, &self.expected))
    }

    fn compare(&self, expected: &Value, actual: Option<&Value>, at: &Path, exact: bool) -> Vec<String> {
        let exact = exact || self.exact.iter().any(|path| path.names(at));
        let actual = actual.filter(|value| !value.is_null());
        let same = match (expected, actual) {
            (Value::Null, _) => actual.is_none(),
            // The API leaves out empty lists and maps. An empty struct, such as `emptyDir: {}`, says something by being there.
            (Value::Array(wanted), _) if wanted.is_empty() => actual.is_none_or(|found| found == expected),
            (Value::Object(wanted), _) if wanted.is_empty() => {
                actual.map_or(is_free_form(at), |found| found == expected)
            }
            (Value::Object(_), None | Some(Value::Object(_))) => return self.compare_maps(expected, actual, at, exact),
            (Value::Array(wanted), Some(Value::Array(found))) => return self.compare_lists(wanted, found, at, exact),
            (_, None) => false,
            (_, Some(found)) => same_scalar(expected, found, at),
        };
        if same { Vec::new() } else { vec![difference(at, expected, actual)] }
    }

    fn compare_maps(&self, expected: &Value, actual: Option<&Value>, at: &Path, exact: bool) -> Vec<String> {
        let inner = |(key, wanted): (&String, &Value)| {
            // Zero counters are left out, but only of something that is there: no `terminated` is not `exitCode: 0`.
            let is_counter =
                *wanted == 0 && actual.is_some() && at.split_root().is_some_and(|(root, _)| root == "status");
            let found = actual.and_then(|found| found.get(key)).or(is_counter.then_some(wanted));
            self.compare(wanted, found, &at.clone().field(key), exact)
        };
        let mut lines: Vec<String> = expected.fields().flat_map(inner).collect();
        if exact {
            let extra = actual.into_iter().flat_map(Json::fields).filter(|(key, _)| expected.get(key).is_none());
            lines.extend(extra.map(|(key, found)| difference(&at.clone().field(key), &Value::Null, Some(found))));
        }
        lines
    }

    fn compare_lists(&self, wanted: &[Value], found: &[Value], at: &Path, exact: bool) -> Vec<String> {
        let closed = exact || !wanted.iter().any(Value::is_object);
        let whole = || vec![difference(at, &wanted.into(), Some(&found.into()))];
        let item = |want: &Value, index: usize| {
            self.compare(want, found.get(index), &at.clone().join(Segment::Index(index)), exact)
        };
        if found.is_empty() || (closed && wanted.len() != found.len()) {
            return whole();
        }
        if closed && !self.unordered.iter().any(|path| path.names(at)) {
            return wanted.iter().enumerate().flat_map(|(index, want)| item(want, index)).collect();
        }
        let table: Vec<Vec<Vec<String>>> =
            wanted.iter().map(|want| (0..found.len()).map(|index| item(want, index)).collect()).collect();
        let mut taken_by = vec![None; found.len()];
        let unplaced: Vec<usize> = (0..wanted.len())
            .filter(|&row| !place(row, &table, &mut taken_by, &mut vec![false; found.len()]))
            .collect();
        let nearest = |row: usize| {
            let same_name = |index: usize| {
                ["name", "type"].iter().any(|key| wanted[row].get(key).is_some_and(|name| *name == found[index][key]))
            };
            let free = (0..found.len()).filter(|&index| taken_by[index].is_none());
            match free.min_by_key(|&index| (!same_name(index), table[row][index].len())) {
                Some(index) if wanted[row].is_object() => table[row][index].clone(),
                _ => {
                    vec![format!("{at}: no item is left for {} in {}", wanted[row].brief(), Value::from(found).brief())]
                }
            }
        };
        unplaced.into_iter().flat_map(nearest).collect()
    }
}

/// Where `actual` does not contain `expected`, read to the letter: maps are partial, lists have the same length and
/// order, and all else is equal, `null` included. Nothing that is left out counts as empty or zero.
pub fn missing_from(expected: &Value, actual: &Value) -> Vec<(Path, String)> {
    fn walk(expected: &Value, actual: Option<&Value>, at: Path, found: &mut Vec<(Path, String)>) {
        let line = match (expected, actual) {
            (Value::Object(wanted), Some(Value::Object(has))) => {
                return wanted.iter().for_each(|(key, inner)| walk(inner, has.get(key), at.clone().field(key), found));
            }
            (Value::Array(wanted), Some(Value::Array(has))) if wanted.len() == has.len() => {
                let item = |index| at.clone().join(Segment::Index(index));
                return (0..has.len()).for_each(|index| walk(&wanted[index], has.get(index), item(index), found));
            }
            (Value::Array(wanted), Some(whole @ Value::Array(has))) => {
                format!("{at}: expected {}, found {}: {}", counted(wanted.len(), "item"), has.len(), whole.brief())
            }
            _ if actual == Some(expected) => return,
            (Value::Null, None) => format!("{at}: expected null, and the field is left out"),
            _ => difference(&at, expected, actual),
        };
        found.push((at, line));
    }
    let mut found = Vec::new();
    walk(expected, Some(actual), Path::default(), &mut found);
    found
}

/// Finds the expected item `row` an actual item of its own, moving earlier ones where they have a second choice.
fn place(row: usize, table: &[Vec<Vec<String>>], taken_by: &mut [Option<usize>], tried: &mut [bool]) -> bool {
    for index in 0..taken_by.len() {
        if table[row][index].is_empty()
            && !std::mem::replace(&mut tried[index], true)
            && taken_by[index].is_none_or(|other| place(other, table, taken_by, tried))
        {
            taken_by[index] = Some(row);
            return true;
        }
    }
    false
}

fn is_free_form(at: &Path) -> bool {
    let names =
        ["labels", "annotations", "data", "binaryData", "matchLabels", "nodeSelector", "selector", "parameters"];
    names.iter().chain(&QUANTITY_MAPS).any(|name| *name == at.last_field())
}

fn same_scalar(expected: &Value, found: &Value, at: &Path) -> bool {
    let in_quantity_map = matches!(&at.0[..], [.., Segment::Field(map), _] if QUANTITY_MAPS.contains(&map.as_str()));
    let is_quantity = in_quantity_map || ["sizeLimit", "averageValue", "divisor"].contains(&at.last_field());
    expected == found
        || (expected.is_f64() || found.is_f64()) && expected.as_f64() == found.as_f64()
        || is_quantity && quantity::nanos(expected).is_some_and(|amount| Some(amount) == quantity::nanos(found))
}

fn difference(at: &Path, expected: &Value, actual: Option<&Value>) -> String {
    let show = |value: Option<&Value>| value.filter(|value| !value.is_null()).map_or("nothing".into(), Json::brief);
    let place = if at.0.is_empty() { String::new() } else { format!("{at}: ") };
    format!("{place}expected {}, found {}", show(Some(expected)), show(actual))
}
