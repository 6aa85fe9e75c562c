//! What kind of thing a command is: safe to repeat, endless, interactive, or not for this machine.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::syntax::{self, Call, Script};

/// Programs that are never run, by the reason.
pub const NOT_RUN: [(&str, &str); 5] = [
    ("it needs root", "sudo su doas pkexec"),
    ("it opens an editor", "vi vim nvim nano emacs pico code gedit sensible-editor"),
    ("it needs a terminal", "watch k9s top htop tmux screen"),
    (
        "it changes this machine",
        "apt apt-get dnf yum apk brew snap systemctl reboot shutdown docker podman nerdctl crictl",
    ),
    (
        "it works on other clusters or machines",
        "kind minikube k3d k3s microk8s kubeadm eksctl gcloud az aws ssh scp vagrant",
    ),
];
const SHELLS: &str = "sh bash ash dash zsh ksh fish";
const PROMPTS: &str = "su chroot nsenter psql mysql mariadb mongo mongosh redis-cli python python3 node irb";
const WRAPPERS: &str = "env command exec time nohup timeout";
const FILTERS: &str =
    "grep egrep head tail wc sort uniq cut tr awk sed jq yq cat column base64 echo printf export test [";
const KUBECTL_READS: &str = "get describe explain api-resources api-versions cluster-info logs top events diff wait";
const NEED_CONTAINERS: &str = "logs exec attach cp port-forward top debug";
const FLAGS_WITH_VALUES: &str =
    "-n --namespace --context --kubeconfig --cluster --user --token --as --as-group -s --server -v --request-timeout";

/// A home that is not `~`, or another place where the machine's own credentials lie.
static OWN_CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| {
    let places = r"(?:/root|/home/[^/\s]+|/Users/[^/\s]+|~[\w-]+)/\.kube|/etc/kubernetes/\S*\.conf|/etc/rancher/|/run/secrets/kubernetes\.io";
    Regex::new(&format!(r#"(?:^|[\s=:"']|/var)(?:{places})|\bunset\b.*\bHOME\b"#)).unwrap()
});

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Pace {
    #[default]
    Once,
    /// It asks the cluster and changes nothing.
    Read,
    /// It never ends by itself.
    Follow,
    Background,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Door {
    #[default]
    None,
    /// The next lines are typed into it.
    Opens,
    /// It is given a terminal, and may be a prompt that we do not know.
    MayOpen,
    Closes,
}

#[derive(Debug, Default)]
pub struct Nature {
    pub pace: Pace,
    pub door: Door,
    pub refusal: Option<&'static str>,
    pub needs_containers: bool,
    /// It can touch nothing but the lesson's cluster.
    pub is_only_kubectl: bool,
    /// It writes a file for the lesson, and is none of the lesson's commands.
    pub is_ours: bool,
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Remembers `alias k=kubectl` from one command to the next.
#[derive(Default)]
pub struct Classifier {
    aliases: HashMap<String, Vec<String>>,
}

impl Classifier {
    pub fn classify(&mut self, text: &str) -> Nature {
        let script = syntax::scan(text);
        let calls: Vec<Call> = script.calls.iter().map(|call| self.unwrapped(call)).collect();
        for definition in calls.iter().filter(|call| call.program() == "alias").flat_map(|call| &call.words[1..]) {
            let Some((name, words)) = definition.split_once('=') else { continue };
            self.aliases.insert(name.into(), shell_words::split(words).unwrap_or_default());
        }
        let door = calls.iter().map(Call::door).find(|door| *door != Door::None).unwrap_or_default();
        // `… || exit 1` leaves no shell that the learner is in.
        let door = if door == Door::Closes && calls.len() > 1 { Door::None } else { door };
        let needs_containers = calls.iter().any(|call| is_in(NEED_CONTAINERS, call.subcommand().0));
        let reaches_out = !needs_containers && (OWN_CREDENTIALS.is_match(text) || names_own_kubeconfig(text));
        let refusal = match door {
            Door::Opens => Some("it opens an interactive shell"),
            Door::Closes => Some("it leaves a shell"),
            _ => calls.iter().find_map(Call::refusal).or(reaches_out.then_some("it could reach your own kubeconfig")),
        };
        let is_only_kubectl = calls.iter().any(|call| call.program() == "kubectl")
            && calls.iter().all(|call| call.program() == "kubectl" || call.is_filter())
            && !script.writes_file;
        Nature { pace: pace(text, &script, &calls), door, refusal, needs_containers, is_only_kubectl, is_ours: false }
    }

    /// Without the assignments and the programs that only start another.
    fn unwrapped(&self, call: &Call) -> Call {
        let mut is_wrapped = false;
        let words = call.words.iter().skip_while(|word| {
            is_wrapped |= is_in(WRAPPERS, word);
            is_in(WRAPPERS, word)
                || word.contains('=')
                || is_wrapped && word.starts_with(|c: char| c == '-' || c.is_ascii_digit())
        });
        let mut words: Vec<String> = words.cloned().collect();
        if let Some(meaning) = words.first().and_then(|first| self.aliases.get(first)) {
            words.splice(..1, meaning.clone());
        }
        Call { words, is_fed: call.is_fed }
    }
}

fn names_own_kubeconfig(text: &str) -> bool {
    let listed = std::env::var_os("KUBECONFIG").unwrap_or_default();
    let mut own = std::env::split_paths(&listed).chain(dirs::home_dir().map(|home| home.join(".kube")));
    own.any(|path| path.is_absolute() && path.exists() && text.contains(&*path.to_string_lossy()))
}

fn pace(text: &str, script: &Script, calls: &[Call]) -> Pace {
    let is_endless_loop = ["while true", "while :"].iter().any(|it| text.starts_with(it)) && !text.contains("break");
    if script.is_background {
        Pace::Background
    } else if is_endless_loop || calls.iter().any(Call::follows) {
        Pace::Follow
    } else if calls.iter().any(Call::reads) && calls.iter().all(|it| it.reads() || it.is_filter()) && !script.appends {
        Pace::Read
    } else {
        Pace::Once
    }
}

impl Call {
    fn program(&self) -> &str {
        self.words.first().map_or("", |first| base_name(first))
    }

    /// The program's own, without those of a command after `--`.
    fn arguments(&self) -> impl Iterator<Item = &str> {
        self.words.iter().skip(1).map(String::as_str).take_while(|word| *word != "--")
    }

    fn has(&self, flags: &str) -> bool {
        self.arguments().any(|word| is_in(flags, word.trim_end_matches("=true")))
    }

    fn operands(&self, flags_with_values: &str) -> Vec<&str> {
        let previous = std::iter::once("").chain(self.arguments());
        let is_operand = |(word, before): &(&str, &str)| !word.starts_with('-') && !is_in(flags_with_values, before);
        self.arguments().zip(previous).filter(is_operand).map(|(word, _)| word).collect()
    }

    /// kubectl's first two words.
    fn subcommand(&self) -> (&str, &str) {
        let words = if self.program() == "kubectl" { self.operands(FLAGS_WITH_VALUES) } else { Vec::new() };
        (words.first().copied().unwrap_or_default(), words.get(1).copied().unwrap_or_default())
    }

    fn is_filter(&self) -> bool {
        let edits = ["sed", "yq"].contains(&self.program())
            && self.arguments().any(|it| it.starts_with("-i") || it.starts_with("--in"));
        self.words.is_empty() || is_in(FILTERS, self.program()) && !edits
    }

    fn reads(&self) -> bool {
        let sends = |word: &str| match word.strip_prefix("--") {
            Some(long) => ["data", "request", "json", "form", "upload"].iter().any(|flag| long.starts_with(flag)),
            None => word.starts_with('-') && word.contains(['X', 'd', 'F', 'T']),
        };
        match self.subcommand() {
            ("auth", "can-i" | "whoami") | ("rollout", "history" | "status") => true,
            (first, _) => is_in(KUBECTL_READS, first) || self.program() == "curl" && !self.arguments().any(sends),
        }
    }

    fn follows(&self) -> bool {
        let asks_for_watch = self.arguments().any(|word| word.contains("?watch=") || word.contains("&watch="));
        match (self.program(), self.subcommand().0) {
            (_, "get" | "events") => self.has("-w -Aw -wA --watch --watch-only") || asks_for_watch,
            (_, "logs") | ("tail", _) => self.has("-f -F --follow"),
            (program, first) => is_in("proxy port-forward", first) || program == "curl" && asks_for_watch,
        }
    }

    fn refusal(&self) -> Option<&'static str> {
        let listed = NOT_RUN.iter().find(|(_, programs)| is_in(programs, self.program()));
        listed.or((self.subcommand().0 == "edit").then_some(&NOT_RUN[1])).map(|(reason, _)| *reason)
    }

    fn door(&self) -> Door {
        let program = self.program();
        let is_short_terminal =
            |word: &str| word.len() <= 4 && word.starts_with('-') && word.contains('i') && word.contains('t');
        let has_terminal = self.has("-i --stdin --interactive") || self.arguments().any(is_short_terminal);
        let opens = match program {
            "exit" | "logout" | "quit" | "q" => return Door::Closes,
            _ if self.is_fed => false,
            "sudo" | "doas" => {
                let first = self.operands("-u -g").into_iter().find(|word| !is_in("sudo doas", base_name(word)));
                let command = first.and_then(|first| self.words.iter().position(|it| it == first));
                let inner = |at: usize| Call { words: self.words[at..].to_vec(), is_fed: false }.door();
                return command.map_or(if self.has("-i -s -iu --login") { Door::Opens } else { Door::None }, |at| {
                    if self.has("-iu") { Door::Opens } else { inner(at) }
                });
            }
            "ssh" => self.operands("-i -p -l -o -J -F -L -R -D").len() <= 1 || self.ends_in_prompt(),
            "kubectl" | "oc" if has_terminal => {
                let has_command = self.words.iter().any(|word| word == "--");
                return if !has_command || self.ends_in_prompt() { Door::Opens } else { Door::MayOpen };
            }
            "docker" | "podman" | "nerdctl" | "crictl" => has_terminal && !self.has("-d -dit -itd --detach"),
            "su" | "chroot" | "nsenter" => !self.has("-c"),
            "kubectl" => is_in("node-shell ssh", self.subcommand().0),
            "minikube" | "vagrant" | "gcloud" | "multipass" | "oc" | "limactl" => self.has("ssh shell rsh debug"),
            _ => {
                (is_in(SHELLS, program) || is_in(PROMPTS, program))
                    && self.arguments().all(|it| is_in("-i -l --login", it))
            }
        };
        if opens { Door::Opens } else { Door::None }
    }

    /// Whether the command that it runs elsewhere is a shell or a prompt with nothing to do.
    fn ends_in_prompt(&self) -> bool {
        let mut inner = self.words.iter().skip_while(|word| *word != "--").skip(1).map(|word| base_name(word));
        let is_prompt = inner.next().is_some_and(|first| is_in(PROMPTS, first) || is_in(SHELLS, first));
        let last = self.words.last().and_then(|word| word.trim_end_matches([')', ' ']).rsplit([' ', ';']).next());
        is_prompt && !inner.any(|word| is_in("-c -e --eval", word))
            || last.is_some_and(|it| is_in(SHELLS, base_name(it)))
    }
}

#[cfg(test)]
mod tests;
