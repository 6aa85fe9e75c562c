//! A TestSuite: where its tests are, what they share, and its set-up.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::commands::Workplace;
use super::draft::{Draft, seconds};
use super::{Warnings, keys, layout, test};
use crate::cluster::kind::KindSpec;
use crate::cluster::{Spec, Target};
use crate::scenario::Scenario;
use crate::scenario::fields::Fields;
use crate::scenario::group::Group;
use crate::source::{self, Node, Problem, Source, manifest, shown};

pub struct Suite {
    /// The folder that kuttl would have been started in.
    pub base: PathBuf,
    pub test_dirs: Vec<PathBuf>,
    pub timeout: Duration,
    pub namespace: Option<String>,
    pub ignored: Vec<glob::Pattern>,
    pub group: Arc<Group>,
}

/// The last TestSuite in the file, which is the one that kuttl takes.
pub fn in_file(path: &Path) -> Option<Node> {
    let source = Source::read(path).ok().filter(|source| source.text.contains("TestSuite"))?;
    let is_suite = |node: &Node| node.get("kind").and_then(Node::as_str) == Some("TestSuite");
    source::parse(&source, source::Dialect::Kubectl).ok()?.into_iter().rfind(is_suite)
}

impl Suite {
    /// For tests that have no suite file.
    pub fn usual(timeout: Duration) -> Self {
        let (test_dirs, namespace, ignored, group) = Default::default();
        Self { base: ".".into(), test_dirs, timeout, namespace, ignored, group }
    }

    pub fn read(node: &Node, usual_timeout: Duration, warnings: &mut Warnings) -> Result<Self, Problem> {
        if keys::own_kind(node)?.is_none() {
            return Err(node.span.problem("a TestSuite has `apiVersion: kuttl.dev/v1beta1`"));
        }
        let fields = keys::read(node, keys::SUITE, "a TestSuite", warnings)?;
        if let Some(config) = fields.node("config") {
            return Err(config.span.problem("`config` is not supported").hint("name the cluster with --on"));
        }
        if let (Some(_), Some(kind)) = (fields.node("startControlPlane"), fields.node("startKIND")) {
            return Err(kind.span.problem("`startKIND` does not go with `startControlPlane`"));
        }
        let (base, is_bare) = (base(node, &fields), fields.node("startControlPlane").is_some());
        let timeout = seconds(&fields.value("timeout")).unwrap_or(usual_timeout);
        let pattern = |item: &Node| {
            glob::Pattern::new(&keys::path(item)?).map_err(|error| item.span.problem(format!("`ignoreFiles`: {error}")))
        };
        let group = Group {
            setup: setup(node, &fields, &base, timeout, warnings)?,
            usual_target: fields.node("startKIND").map(|flag| kind_target(flag, &fields, &base)),
            is_bare,
            images: fields.texts("kindContainers"),
            jobs: fields.value("parallel").as_u64().map(|jobs| jobs as usize),
            leaves_all: is_bare || fields.node("skipDelete").is_some(),
        };
        Ok(Self {
            test_dirs: keys::items(&fields, "testDirs")
                .iter()
                .map(|it| existing(it, &base))
                .collect::<Result<_, _>>()?,
            ignored: keys::items(&fields, "ignoreFiles").iter().map(pattern).collect::<Result<_, _>>()?,
            namespace: fields.text("namespace"),
            group: Arc::new(group),
            base,
            timeout,
        })
    }

    /// Every folder directly in one of `testDirs`.
    pub fn tests(&self, warnings: &mut Warnings) -> Result<Vec<PathBuf>, Problem> {
        let mut tests = Vec::new();
        for path in self.test_dirs.iter().map(|folder| layout::entries(folder)).collect::<Result<Vec<_>, _>>()?.concat()
        {
            let ignored = |why: &str| Problem::new(format!("{} is ignored: {why}", shown(&path)));
            match path.is_dir() {
                true if path.is_symlink() => warnings.push(ignored("kuttl does not follow a link to a test")),
                true if !layout::file_name(&path).starts_with('.') => tests.push(path),
                false if layout::looks_numbered(&path) => warnings.push(ignored("each test is a folder in `testDirs`")),
                _ => {}
            }
        }
        Ok(tests)
    }

    pub fn lists(&self, test: &Path) -> bool {
        let parent = test.canonicalize().ok().and_then(|test| Some(test.parent()?.to_owned()));
        self.test_dirs.iter().any(|folder| folder.canonicalize().ok() == parent)
    }
}

/// kuttl's paths start from the working folder. Most suites lie there, and so can be run from anywhere.
fn base(node: &Node, fields: &Fields) -> PathBuf {
    let paths = [fields.texts("testDirs"), fields.texts("crdDir"), fields.texts("manifestDirs")].concat();
    let found_from = |folder: &Path| paths.iter().filter(|path| folder.join(path).exists()).count();
    let (own, working) = (node.span.source.folder(), Path::new("."));
    if found_from(working) > found_from(own) { working } else { own }.to_owned()
}

fn existing(node: &Node, base: &Path) -> Result<PathBuf, Problem> {
    let path: PathBuf = base.join(keys::path(node)?).components().collect();
    if path.exists() { Ok(path) } else { Err(manifest::missing_file(&path).or_at(&node.span)) }
}

fn kind_target(flag: &Node, fields: &Fields, base: &Path) -> Result<Target, Problem> {
    let hint = "pin each node's `image` by digest in `kindConfig`, or name a cluster: --on kind:FILE, or --on local";
    let unpinned = || flag.span.problem("`startKIND` with kind's default image is not supported").hint(hint);
    let file = existing(fields.node("kindConfig").ok_or_else(unpinned)?, base)?;
    let spec = KindSpec::from_file(&file, None).map_err(|problem| problem.hint(hint))?;
    Ok(Target { name: format!("kind:{}", shown(&file)), spec: Spec::Kind(spec) })
}

/// CRDs, then manifests, then commands, all in the namespace `default`.
fn setup(
    node: &Node,
    fields: &Fields,
    base: &Path,
    timeout: Duration,
    warnings: &mut Warnings,
) -> Result<Option<Scenario>, Problem> {
    let (mut steps, mut sources) = (Vec::new(), vec![node.span.source.clone()]);
    for (key, folder) in
        ["crdDir", "manifestDirs"].iter().flat_map(|key| keys::items(fields, key).iter().map(move |it| (key, it)))
    {
        for file in source::files_at(&existing(folder, base)?, &[], manifest::is_manifest_name)? {
            let source = Source::read(&file)?;
            for object in manifest::in_source(&source)? {
                if *key == "crdDir" && object.get("kind").and_then(Node::as_str) != Some("CustomResourceDefinition") {
                    warnings.push(object.span.problem("this is ignored: of `crdDir`, only CRDs are applied"));
                    continue;
                }
                let has_own = object
                    .get("metadata")
                    .and_then(|it| it.get("namespace")?.as_str())
                    .is_some_and(|it| !it.is_empty());
                let draft = Draft::of_object("apply", &object)?.with("merge", true);
                steps.push(draft.with("namespace", (!has_own).then_some("default")).0);
            }
            sources.push(source);
        }
    }
    for command in keys::items(fields, "commands") {
        steps.push(Workplace::new(base, base).of_suite(command, seconds(&fields.value("timeout")), warnings)?);
    }
    // kuttl puts no limit on these writes, however short the tests' own.
    let timeout = timeout.max(crate::scenario::load::DEFAULT_TIMEOUT);
    Ok((!steps.is_empty()).then(|| test::scenario("setup".into(), steps, sources, timeout)))
}
