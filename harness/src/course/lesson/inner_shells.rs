//! Finds the lines that are meant to be typed inside an interactive shell, so that they never run on this machine.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::Command;
use super::nature::Door;

/// In the output of the command that opened the shell: `/ # exit`.
static SHOWN_EXIT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^|[#$>%] )(?:exit|logout|quit|\\q)\s*$").unwrap());

/// Each `exit` leaves the latest shell. Where none does, we cannot know where the shell ends: the rest of the block is
/// inside it, and after that only plain kubectl is run, until a block is marked `host`.
pub fn mark(commands: &mut [Command]) {
    let (mut open, mut doubtful) = (Vec::new(), None);
    for index in 0..commands.len() {
        let is_block_start = index == 0 || !same_block(&commands[index - 1], &commands[index]);
        if is_block_start && commands[index].directives.host {
            open.drain(..).for_each(|opener| mark_unclosed(&mut commands[opener..index]));
            doubtful = None;
        }
        match commands[index].nature.door {
            Door::Opens if shows_its_own_end(&commands[index]) => {}
            Door::Opens => open.push(index),
            Door::MayOpen => doubtful = Some(index),
            Door::Closes => {
                if let Some(opener) = open.pop().or_else(|| doubtful.take()) {
                    commands[opener].skip.get_or_insert("it opens an interactive shell".into());
                    let reason = inside(&commands[opener]);
                    commands[opener + 1..index].iter_mut().for_each(|it| _ = it.skip.get_or_insert(reason.clone()));
                }
            }
            Door::None => {}
        }
    }
    open.into_iter().rev().for_each(|opener| mark_unclosed(&mut commands[opener..]));
}

/// The shell has a prompt of its own, so what is typed into it stands in the output.
fn shows_its_own_end(opener: &Command) -> bool {
    let last = opener.shown.iter().flat_map(|shown| shown.texts()).rfind(|line| !line.trim().is_empty());
    let is_farewell =
        |line: &str| line.ends_with(" closed.") || line.contains(" deleted") || line.starts_with("Session ended");
    let has_exit = opener.shown.iter().flat_map(|shown| shown.texts()).any(|line| SHOWN_EXIT.is_match(line));
    has_exit && last.is_some_and(|line| SHOWN_EXIT.is_match(line) || is_farewell(line))
}

fn same_block(one: &Command, other: &Command) -> bool {
    Arc::ptr_eq(&one.directives, &other.directives)
}

fn inside(opener: &Command) -> String {
    format!("it is typed inside the shell of line {}", opener.span.line())
}

fn mark_unclosed(commands: &mut [Command]) {
    let Some((opener, after)) = commands.split_first_mut() else { return };
    for command in after {
        if same_block(opener, command) {
            command.skip.get_or_insert(inside(opener));
        } else if !command.nature.is_only_kubectl && !command.nature.is_ours {
            let line = opener.span.line();
            command.skip.get_or_insert(format!("no `exit` or `kubetrial: host` has left the shell of line {line}"));
        }
    }
}
