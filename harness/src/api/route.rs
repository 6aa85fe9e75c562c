//! The parts of a resource's URL.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':');

/// An empty part is one that the URL does not have.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Route {
    pub api_version: String,
    pub namespace: String,
    pub resource: String,
    pub name: String,
    pub subresource: String,
}

impl Route {
    pub fn new(api_version: &str, resource: &str) -> Self {
        Self { api_version: api_version.into(), resource: resource.into(), ..Self::default() }
    }

    pub fn within(self, namespace: &str) -> Self {
        Self { namespace: namespace.into(), ..self }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn sub(self, subresource: &str) -> Self {
        Self { subresource: subresource.into(), ..self }
    }

    /// The list that holds this object and no other.
    pub fn list_of_one(&self) -> super::Request {
        let collection = self.clone().named("").sub("");
        super::Request::get(&collection).query("fieldSelector", &self.name_selector())
    }

    pub fn name_selector(&self) -> String {
        format!("metadata.name={}", self.name.replace('\\', "\\\\").replace(',', "\\,").replace('=', "\\="))
    }

    pub fn is_review(&self) -> bool {
        ["authorization.k8s.io", "authentication.k8s.io"].contains(&self.group())
    }

    pub fn group(&self) -> &str {
        self.api_version.rsplit_once('/').map_or("", |(group, _)| group)
    }

    /// `None` for a path that names no resource, such as `/version` or `/apis/apps/v1`.
    pub fn parse(path: &str) -> Option<Self> {
        let decoded = percent_decode_str(path.split('?').next()?).decode_utf8_lossy();
        let segments: Vec<&str> = decoded.split('/').filter(|segment| !segment.is_empty()).collect();
        let (api_version, rest) = match &segments[..] {
            ["api", version, rest @ ..] => (version.to_string(), rest),
            ["apis", group, version, rest @ ..] => (format!("{group}/{version}"), rest),
            _ => return None,
        };
        let (namespace, rest) = match rest.strip_prefix(&["watch"]).unwrap_or(rest) {
            rest @ ["namespaces", _, "status" | "finalize"] => ("", rest),
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (*namespace, rest),
            rest => ("", rest),
        };
        let part = |index: usize| rest.get(index).copied().unwrap_or_default();
        Some(Self::new(&api_version, rest.first()?).within(namespace).named(part(1)).sub(part(2)))
    }

    pub fn path(&self) -> String {
        let mut path = format!("/{}/{}", if self.api_version.contains('/') { "apis" } else { "api" }, self.api_version);
        let scope = if self.namespace.is_empty() { "" } else { "namespaces" };
        for part in [scope, &self.namespace, &self.resource, &self.name, &self.subresource] {
            if !part.is_empty() {
                path.push('/');
                path.extend(utf8_percent_encode(part, SEGMENT));
            }
        }
        path
    }

    /// `configmaps/settings in shop`.
    pub fn label(&self) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!("/{}", self.name) };
        let place = if self.namespace.is_empty() { String::new() } else { format!(" in {}", self.namespace) };
        format!("{}{name}{place}", self.resource)
    }
}

impl From<&Route> for String {
    fn from(route: &Route) -> Self {
        route.path()
    }
}
