//! kuttl's commands and collectors, as `run` steps.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;
use serde_json::json;

use super::draft::{Draft, own_cel, seconds};
use super::{Warnings, keys};
use crate::expr::Template;
use crate::json::Json;
use crate::scenario::fields::Fields;
use crate::scenario::{Arg, Step};
use crate::source::{Node, Problem, Span};

/// Where commands run.
pub struct Workplace {
    folder: PathBuf,
    bin: PathBuf,
}

impl Workplace {
    /// `base` is the folder that kuttl would have been started in.
    pub fn new(folder: &Path, base: &Path) -> Self {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default();
        Self { folder: whole(folder), bin: whole(&base.join("bin")) }
    }

    /// kuttl's kubeconfig names no namespace.
    fn run(&self, span: &Span, text: &str) -> Draft {
        let draft = Draft::of_text("run", span, text).with("context-namespace", "default");
        draft.with("dir", self.folder.to_string_lossy()).with("bin", self.bin.to_string_lossy())
    }

    fn draft(&self, node: &Node, fields: &Fields) -> Result<Draft, Problem> {
        let draft = match (fields.text("command"), fields.text("script"), fields.node("namespaced")) {
            (Some(command), None, _) => self.run(&node.span, &command),
            (None, Some(script), None) => self.run(&node.span, &script).with("shell", true),
            (None, Some(_), Some(namespaced)) => {
                return Err(namespaced.span.problem("a script cannot be `namespaced`").hint("use $NAMESPACE in it"));
            }
            _ => return Err(node.span.problem("a command has either `command` or `script`")),
        };
        Ok(draft.with("namespaced", fields.value("namespaced")).with("quiet", fields.value("skipLogOutput")))
    }

    fn action(&self, node: &Node, fields: &Fields, usual: Option<Duration>) -> Result<Draft, Problem> {
        let limit = if fields.node("timeout").is_some() { seconds(&fields.value("timeout")) } else { usual };
        Ok(self.draft(node, fields)?.with("background", fields.value("background")).timeout(limit))
    }

    /// kuttl never looks at how a step's background command ends.
    pub fn of_step(&self, node: &Node, timeout: Duration, warnings: &mut Warnings) -> Result<Step, Problem> {
        let fields = keys::read(node, keys::COMMAND, "a command", warnings)?;
        let is_ignored = fields.node("ignoreFailure").or(fields.node("background")).is_some();
        let draft = self.action(node, &fields, Some(timeout))?.with("ignore-failure", is_ignored);
        Ok(draft.with("detaches", starts_a_job(&fields)).0)
    }

    pub fn of_suite(&self, node: &Node, timeout: Option<Duration>, warnings: &mut Warnings) -> Result<Step, Problem> {
        let fields = keys::read(node, keys::COMMAND, "a command", warnings)?;
        let mut env = vec![("NAMESPACE".to_owned(), Template::Fixed(json!("default")))];
        // Such a job is most likely the controller, which works in every namespace and during clean-up.
        if starts_a_job(&fields) {
            env.push(("KUBECONFIG".into(), Template::Whole(own_cel("cluster.kubeconfig", &["cluster"], &node.span))));
        }
        let may_leave_one = !fields.value("command").text().starts_with("kubectl ");
        let draft = self.action(node, &fields, timeout)?.with("ignore-failure", fields.value("ignoreFailure"));
        Ok(draft.with("detaches", may_leave_one).arg("env", Arg::Data(Template::Map(env))).0)
    }

    pub fn of_assert(&self, node: &Node, warnings: &mut Warnings) -> Result<Step, Problem> {
        Ok(self.draft(node, &keys::read(node, keys::ASSERT_COMMAND, "an assert's command", warnings)?)?.0)
    }

    /// kuttl passes over one whose keys do not go together.
    pub fn collector(&self, node: &Node, warnings: &mut Warnings) -> Result<Option<Step>, Problem> {
        let fields = keys::read(node, keys::COLLECTOR, "a collector", warnings)?;
        let has_any = |keys: &[&str]| keys.iter().any(|key| fields.node(key).is_some());
        let usual_type = if has_any(&["command"]) { "command" } else { "pod" };
        let flag = |flag: &str, key| fields.text(key).map(|value| format!(" {flag} {value}"));
        let pod = fields.text("pod").map(|pod| format!(" {pod}")).unwrap_or_default();
        let namespace = flag("-n", "namespace").unwrap_or(" -n $NAMESPACE".into());
        let text = match fields.text("type").unwrap_or(usual_type.into()).to_lowercase().as_str() {
            "command" if !has_any(&["pod", "namespace", "container", "selector"]) => fields.text("command"),
            "events" if !has_any(&["command", "selector", "container"]) => {
                Some(format!("kubectl get events{pod}{namespace}"))
            }
            "pod" if !has_any(&["command"]) && has_any(&["pod", "selector"]) => {
                let selector = flag("-l", "selector").unwrap_or_default();
                let container = flag("-c", "container").unwrap_or(" --all-containers".into());
                let tail = fields.value("tail").as_i64().unwrap_or(if selector.is_empty() { -1 } else { 10 });
                Some(format!("kubectl logs --prefix{pod}{selector}{namespace}{container} --tail={tail}"))
            }
            _ => None,
        };
        if text.is_none() {
            let forms = "give `pod` or `selector`; or `command` alone; or `type: events`";
            warnings.push(node.span.problem("this collector is not valid, so it is ignored").hint(forms));
        }
        Ok(text.map(|text| self.run(&node.span, &text).with("ignore-failure", true).0))
    }
}

/// Whether the script has a `&` that is no part of `&&` or of a redirection.
fn starts_a_job(fields: &Fields) -> bool {
    static AMPERSAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[^&<>|]&([^&>]|$)").unwrap());
    ["script", "command"].iter().any(|key| AMPERSAND.is_match(fields.value(key).text()))
}
