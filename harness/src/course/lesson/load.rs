//! A Markdown file becomes a lesson, and that a scenario.

use std::path::{Component, Path};
use std::sync::Arc;
use std::time::Duration;

use shell_words::quote;

use super::blocks::{self, Typed};
use super::directive::{self, Directives};
use super::markdown::{self, Element, Fence};
use super::nature::{Classifier, Door, Nature};
use super::{Command, Ending, Lesson, inner_shells};
use crate::scenario::{Body, Scenario};
use crate::source::{Problem, Source, Span, manifest};

const UNCOMPARED: &str = "it is not compared; output goes straight under its command, in a shell or console block";
/// Put before what we write for the lesson, which may have gone anywhere with `cd`.
const ONLY_AT_HOME: &str = r#"case $(pwd -P)/ in "$(cd ~/.. && pwd -P)"/*) ;; *) echo "bash: $PWD is outside the lesson's home"; false ;; esac && "#;

pub fn is_lesson(path: &Path) -> bool {
    path.extension().is_some_and(|it| ["md", "markdown", "mdx"].iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub fn load(source: &Arc<Source>, name: String, timeout: Duration) -> Result<Scenario, Problem> {
    let lesson = read(source)?;
    let own = || lesson.commands().filter(|command| !command.nature.is_ours);
    let skip = own().all(|command| command.skip.is_some()).then(|| {
        let skips = own().filter_map(|it| Some(format!("; line {}: {}", it.span.line(), it.skip.as_ref()?)));
        match skips.collect::<String>() {
            none if none.is_empty() => "nothing to run: it has no console, bash, sh or shell block".into(),
            skips => format!("nothing to run{skips}"),
        }
    });
    Ok(Scenario {
        title: lesson.title.clone(),
        body: Body::Lesson(lesson.into()),
        namespace: Some("default".into()),
        exclusive: true,
        skip,
        ..Scenario::blank(name, vec![source.clone()], timeout)
    })
}

pub(super) fn read(source: &Arc<Source>) -> Result<Lesson, Problem> {
    let (mut headings, mut steering, mut classifier) = (Vec::new(), Vec::new(), Classifier::default());
    let (mut commands, mut resets) = (Vec::new(), Vec::new());
    for element in markdown::read(source)? {
        match element {
            Element::Heading(title) => headings.push(title),
            Element::Comment(comment) => steering.extend(directive::entries(&comment)?),
            Element::Unfenced(span) => {
                commands.push(notice(span, "the command is in no fenced block", headings.len())?)
            }
            Element::Fence(fence) => {
                let directives = Arc::new(Directives::new(std::mem::take(&mut steering), &fence.opening)?);
                resets.extend(directives.reset.then_some(commands.len()));
                commands.extend(block(&fence, &directives, headings.len(), &mut classifier)?);
                let doubtful = doubtful_output(&fence).into_iter().filter(|_| directives.skip.is_none());
                commands.extend(
                    doubtful.map(|span| notice(span, UNCOMPARED, headings.len())).collect::<Result<Vec<_>, _>>()?,
                );
            }
        }
    }
    if let Some(idle) = steering.first() {
        return Err(idle.key_span.problem("no block follows this comment"));
    }
    inner_shells::mark(&mut commands);
    for index in 1..commands.len() {
        if reads_last_exit_code(&commands[index].text)
            && commands[index].shown.is_some()
            && commands[index].skip.is_none()
        {
            let before = commands[..index].iter_mut().rfind(|it| !it.nature.is_ours);
            before.filter(|it| it.ending == Ending::Succeeds).into_iter().for_each(|it| it.ending = Ending::Any);
        }
    }
    let mut parts: Vec<Vec<Command>> = resets.into_iter().rev().map(|start| commands.split_off(start)).collect();
    parts.retain(|part| !part.is_empty());
    parts.extend((!commands.is_empty() || parts.is_empty()).then_some(commands));
    parts.reverse();
    Ok(Lesson { source: source.clone(), title: headings.into_iter().next(), parts })
}

/// After another call, `$?` is that call's.
fn reads_last_exit_code(command: &str) -> bool {
    command.split_once("$?").is_some_and(|(before, _)| !before.contains([';', '|', '&', '\n']))
}

fn doubtful_output(fence: &Fence) -> Vec<Span> {
    let is_plain = ["", "text", "output"].contains(&fence.language().as_str()) && fence.title().is_none();
    let first = fence
        .lines
        .first()
        .filter(|line| is_plain && (blocks::reads_like_output(&line.text) || line.text.starts_with("$ ")));
    blocks::commands(fence)
        .map_or(first.map(|line| line.span.clone()).into_iter().collect(), |all| blocks::uncompared(fence, &all))
}

/// A line that is listed among the skips, so that nobody takes it for checked.
fn notice(span: Span, reason: &str, section: usize) -> Result<Command, Problem> {
    let (directives, nature) =
        (Directives::new(Vec::new(), &span)?.into(), Nature { is_ours: true, ..Nature::default() });
    Ok(Command {
        text: String::new(),
        span,
        shown: None,
        nature,
        skip: Some(reason.into()),
        section,
        ending: Ending::Succeeds,
        directives,
    })
}

fn block(
    fence: &Fence,
    directives: &Arc<Directives>,
    section: usize,
    classifier: &mut Classifier,
) -> Result<Vec<Command>, Problem> {
    let command = |Typed { text, span, shown }, nature: Nature| {
        let skip = directives.skip.clone().or(nature.refusal.map(str::to_owned));
        Command { text, span, shown, nature, skip, section, ending: Ending::Succeeds, directives: directives.clone() }
    };
    let ours = |text, refusal| {
        command(
            Typed { text, span: fence.opening.clone(), shown: None },
            Nature { refusal, is_ours: true, ..Nature::default() },
        )
    };
    let mut commands = Vec::new();
    for name in &directives.copy {
        let path = fence.opening.source.folder().join(name);
        let path = path.canonicalize().map_err(|_| manifest::missing_file(&path).or_at(&fence.opening))?;
        commands.push(ours(format!("{ONLY_AT_HOME}cp -RL {} .", quote(&path.to_string_lossy())), None));
    }
    let typed = blocks::commands(fence);
    // The title of a shell block is more often a caption.
    let is_script = |title: &&str| [".sh", ".bash", "rc"].iter().any(|end| title.ends_with(end)) && title.contains('.');
    let file = directives.file.as_deref().or(fence.title().filter(|title| typed.is_none() || is_script(title)));
    match (file, typed) {
        (Some(file), _) => {
            let is_inside =
                Path::new(file).components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
            commands
                .push(ours(writing(file, fence), (!is_inside).then_some("the file lies outside the lesson's folder")));
        }
        (None, Some(typed)) if typed.is_empty() && fence.lines.iter().any(|line| !line.text.trim().is_empty()) => {
            commands.push(ours(String::new(), Some("the block has no command")));
        }
        (None, Some(typed)) => commands.extend(typed.into_iter().map(|typed| {
            let nature = classifier.classify(&typed.text);
            command(typed, nature)
        })),
        // A block with no language is not run, and may still open the shell that the next one is typed into.
        (None, None) if ["", "text"].contains(&fence.language().as_str()) => {
            for line in &fence.lines {
                let nature = Classifier::default().classify(line.text.trim_start().trim_start_matches("$ "));
                let typed = Typed { text: line.text.clone(), span: line.span.clone(), shown: None };
                let has_arguments = line.text.trim().contains(' ');
                commands.extend((nature.door == Door::Opens && has_arguments).then(|| command(typed, nature)));
            }
        }
        (None, None) => {}
    }
    let is_idle = commands.is_empty() && directives.host;
    match commands.last_mut().filter(|last| !last.nature.is_ours) {
        Some(last) if directives.fails => last.ending = Ending::Fails,
        None if directives.fails || is_idle => {
            return Err(fence.opening.problem("`fails` and `host` steer commands, and this block has none"));
        }
        _ => {}
    }
    Ok(commands)
}

/// Through the shell, so that the file lands in whichever folder the lesson has gone to.
fn writing(file: &str, fence: &Fence) -> String {
    let path = file.strip_prefix("~/").map_or(format!("./{}", quote(file)), |rest| format!("~/{}", quote(rest)));
    let content: String = fence.lines.iter().map(|line| format!("{}\n", line.text)).collect();
    format!("{ONLY_AT_HOME}mkdir -p \"$(dirname {path})\" && printf %s {} > {path}", quote(&content))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_of(blocks: &[&str]) -> Vec<String> {
        let fenced = |block: &&str| match block.strip_prefix("host:") {
            Some(block) => format!("<!-- kubetrial: host -->\n```sh\n{block}\n```\n"),
            None => format!("# Next\n```sh\n{block}\n```\n"),
        };
        let lesson = read(&Source::new("it.md", &blocks.iter().map(fenced).collect::<String>())).unwrap();
        lesson.commands().filter(|command| command.skip.is_none()).map(|command| command.text.clone()).collect()
    }

    #[test]
    fn only_the_exit_code_that_is_shown_is_excused() {
        let excused = |page: &str| {
            let lesson = read(&Source::new("it.md", page)).unwrap();
            lesson.commands().next().unwrap().ending == Ending::Any
        };
        assert!(excused("```console\n$ a\n$ echo $?\n1\n```"));
        assert!(!excused("```console\n$ a\n$ b; echo $?\n0\n```"));
        assert!(!excused("<!-- kubetrial: fails -->\n```sh\na\n```\n```console\n$ echo $?\n0\n```"));
    }

    #[test]
    fn what_is_typed_inside_a_shell_is_never_run() {
        assert_eq!(run_of(&["a\nssh n\nb", "sudo -i\nc\nexit\nkubectl get d", "exit\ne"]), ["a", "e"]);
        assert_eq!(run_of(&["kubectl exec -it p -- unknown-prompt\na\nquit\nb"]), ["b"]);
        assert_eq!(run_of(&["$ kubectl exec -it p -- sh\n/ # a\n/ # exit\n$ b"]), ["b"]);
        assert_eq!(run_of(&["a\n```\n```\n$ ssh n\n```\n```sh\nb"]), ["a"]);
        let unclosed = ["ssh n\nkubectl get a", "b\nkubectl get c\nkubectl get d > e", "host:f"];
        assert_eq!(run_of(&unclosed), ["kubectl get c", "f"]);
    }
}
