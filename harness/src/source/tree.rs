//! Builds nodes from the YAML parser's events, within limits that no file can get round.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Options, Parser, ScalarStyle, StrInput};

use super::{Dialect, Entry, Kind, Node, Source, Span, scalar};

const MAX_DEPTH: usize = 128;
const MAX_DOCUMENTS: usize = 20_000;
const MAX_NODES: usize = 2_000_000;
/// For what anchors name, and again for what aliases expand to.
const MAX_COPIED_NODES: usize = 1_000_000;
const MAX_COPIED_MIB: usize = 64;

/// Where the text stops being YAML that we take, and why.
pub struct Fault(pub Span, pub String);

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
}

impl Size {
    fn add(&mut self, more: Self) {
        (self.nodes, self.bytes) = (self.nodes + more.nodes, self.bytes + more.bytes);
    }

    fn add_copy(&mut self, more: Self, span: &Span) -> Result<(), Fault> {
        self.add(more);
        let limit =
            || format!("anchors and aliases exceed the limit of {MAX_COPIED_NODES} nodes or {MAX_COPIED_MIB} MiB");
        require(self.nodes <= MAX_COPIED_NODES && self.bytes <= MAX_COPIED_MIB << 20, span, limit)
    }
}

struct Anchored {
    node: Node,
    size: Size,
    height: usize,
}

pub struct Builder<'a> {
    source: &'a Arc<Source>,
    dialect: Dialect,
    events: Parser<'a, StrInput<'a>>,
    /// Where the text that `events` reads starts in the source.
    offset: usize,
    anchors: HashMap<usize, Anchored>,
    /// The deepest level reached within the node being read.
    deepest: usize,
    built: Size,
    anchored: Size,
    expanded: Size,
}

impl<'a> Builder<'a> {
    /// The documents in these parts of `source`.
    pub fn read(source: &'a Arc<Source>, parts: &[Range<usize>], dialect: Dialect) -> Result<Vec<Node>, Fault> {
        let (anchors, built, anchored, expanded) = Default::default();
        let events = Parser::new_from_str("");
        let mut builder = Self { source, dialect, events, offset: 0, anchors, deepest: 0, built, anchored, expanded };
        let mut documents = Vec::new();
        for part in parts {
            let mut options = Options::default();
            options.set_emit_comments(false);
            builder.events = Parser::new_from_str_with_options(&source.text[part.clone()], options);
            builder.offset = part.start;
            loop {
                match builder.event()? {
                    (Event::StreamEnd, _) => break,
                    (Event::StreamStart | Event::DocumentStart(..) | Event::DocumentEnd, _) => builder.anchors.clear(),
                    (event, span) => {
                        require(documents.len() < MAX_DOCUMENTS, &span, || over(MAX_DOCUMENTS, "documents"))?;
                        documents.push(builder.node(event, span, 0)?);
                    }
                }
            }
        }
        Ok(documents)
    }

    fn event(&mut self) -> Result<(Event<'a>, Span), Fault> {
        let span = |range: Range<usize>| self.source.span(self.offset + range.start..self.offset + range.end);
        match self.events.next_event() {
            Some(Ok((event, place))) => Ok((event, span(place.byte_range().unwrap_or_default()))),
            Some(Err(error)) => {
                let at = error.marker().byte_offset().unwrap_or_default();
                Err(Fault(span(at..at + 1), error.info()))
            }
            None => Ok((Event::StreamEnd, span(0..0))),
        }
    }

    /// The node that starts with `event`, inside `depth` lists and maps.
    fn node(&mut self, event: Event, span: Span, depth: usize) -> Result<Node, Fault> {
        let (anchor, before) = (event.anchor_id(), self.built);
        let around = std::mem::replace(&mut self.deepest, depth);
        self.built.add(Size { nodes: 1, bytes: event.scalar().map_or(0, |(text, _)| text.len()) });
        require(self.built.nodes <= MAX_NODES, &span, || over(MAX_NODES, "nodes"))?;
        let node = match event {
            Event::Scalar(text, style, _, tag) => {
                let tag = tag.as_ref().map(|tag| tag.suffix_in_namespace("tag:yaml.org,2002:").unwrap_or_default());
                let value = scalar::typed(&text, style == ScalarStyle::Plain, tag.as_deref());
                Node { kind: Kind::Scalar(value.map_err(|cause| Fault(span.clone(), cause))?), span }
            }
            Event::SequenceStart(..) => self.list(span, depth + 1)?,
            Event::MappingStart(..) => self.map(span, depth + 1)?,
            Event::Alias(id) => self.expand(id, span, depth)?,
            _ => return Err(Fault(span, "a value is missing".into())),
        };
        if let Some(id) = anchor {
            let size = Size { nodes: self.built.nodes - before.nodes, bytes: self.built.bytes - before.bytes };
            self.anchored.add_copy(size, &node.span)?;
            self.anchors.insert(id, Anchored { node: node.clone(), size, height: self.deepest - depth });
        }
        self.deepest = self.deepest.max(around);
        Ok(node)
    }

    fn reach(&mut self, depth: usize, span: &Span) -> Result<(), Fault> {
        self.deepest = depth;
        require(depth <= MAX_DEPTH, span, || over(MAX_DEPTH, "levels"))
    }

    fn expand(&mut self, id: usize, span: Span, depth: usize) -> Result<Node, Fault> {
        let Some(&Anchored { size, height, .. }) = self.anchors.get(&id) else {
            return Err(Fault(span, "this alias stands inside its own anchor".into()));
        };
        self.expanded.add_copy(size, &span)?;
        self.built.add(size);
        self.reach(depth + height, &span)?;
        Ok(Node { span, kind: self.anchors[&id].node.kind.clone() })
    }

    fn list(&mut self, start: Span, depth: usize) -> Result<Node, Fault> {
        self.reach(depth, &start)?;
        let mut items = Vec::new();
        while let Some((event, span)) = Some(self.event()?).filter(|(event, _)| event.is_node()) {
            items.push(self.node(event, span, depth)?);
        }
        items.shrink_to_fit();
        Ok(Node { span: start.through(items.last().map_or(&start, |item| &item.span)), kind: Kind::List(items) })
    }

    fn map(&mut self, mut whole: Span, depth: usize) -> Result<Node, Fault> {
        self.reach(depth, &whole)?;
        // Of two entries with one key, the later wins.
        let (mut entries, mut written) = (Vec::new(), HashSet::new());
        while let Some((event, key_span)) = Some(self.event()?).filter(|(event, _)| event.is_node()) {
            let is_merge = event.scalar() == Some(("<<", ScalarStyle::Plain));
            let key = self.key(event, &key_span, depth)?;
            let (event, span) = self.event()?;
            let value = self.node(event, span, depth)?;
            whole = whole.through(&key_span).through(&value.span);
            if is_merge {
                // To kubectl, a merge outranks the keys that stand before it.
                let at = if self.dialect == Dialect::Kubectl { entries.len() } else { 0 };
                entries.splice(at..at, merged(value)?);
                continue;
            }
            if self.dialect == Dialect::Strict {
                require(written.insert(key.clone()), &key_span, || format!("duplicate key `{key}`"))?;
            }
            entries.push(Entry { key, key_span, value });
        }
        if entries.len() > written.len() {
            let last: HashMap<&str, usize> = entries.iter().enumerate().map(|(at, it)| (it.key.as_str(), at)).collect();
            let mut wins =
                entries.iter().enumerate().map(|(at, it)| last[it.key.as_str()] == at).collect::<Vec<_>>().into_iter();
            entries.retain(|_| wins.next() == Some(true));
        }
        entries.shrink_to_fit();
        Ok(Node { span: whole, kind: Kind::Map(entries) })
    }

    fn key(&mut self, event: Event, span: &Span, depth: usize) -> Result<String, Fault> {
        let written = event.scalar().map(|(text, _)| text.to_owned());
        match (self.node(event, span.clone(), depth)?.kind, written) {
            (Kind::Scalar(Value::String(word)), _) => Ok(word),
            (_, Some(word)) if self.dialect == Dialect::Strict => Ok(word),
            (Kind::Scalar(value), word) if !value.is_null() => {
                Ok(scalar::key(&word.unwrap_or_else(|| value.to_string()), &value))
            }
            _ => Err(Fault(span.clone(), "a key cannot be null, a list or a map".into())),
        }
    }
}

/// The entries that `<<: value` brings, the weakest first.
fn merged(value: Node) -> Result<Vec<Entry>, Fault> {
    let maps = if let Kind::List(maps) = value.kind { maps } else { vec![value] };
    let mut all = Vec::new();
    for map in maps.into_iter().rev() {
        let Kind::Map(entries) = map.kind else {
            return Err(Fault(map.span, "`<<` takes a map, or a list of maps".into()));
        };
        all.extend(entries);
    }
    Ok(all)
}

fn require(holds: bool, span: &Span, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault(span.clone(), cause())) }
}

fn over(limit: usize, what: &str) -> String {
    format!("it exceeds the limit of {limit} {what}")
}
