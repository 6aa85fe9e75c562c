//! `run` on Markdown lessons, with real kubectl.

use crate::support::{Project, Ran};

/// A read that stays wrong is given up after this.
const BRISK: &str = "<!-- kubetrial: timeout=4s -->";

/// The line of the lesson that holds `part`.
fn line_of(lesson: &str, part: &str) -> usize {
    lesson.lines().position(|line| line.contains(part)).unwrap_or_else(|| panic!("no {part:?}")) + 1
}

#[track_caller]
fn points_at(ran: &Ran, lesson: &str, part: &str, cause: &str) {
    let place = format!("it.md:{}:", line_of(lesson, part));
    let (_, report) = ran.text.rsplit_once(&place).unwrap_or_else(|| panic!("no {place} in:\n{}", ran.text));
    assert!(report.split("also at").next().unwrap().contains(cause), "no {cause:?} after {place} in:\n{}", ran.text);
}

#[test]
#[ignore = "long: `just more`"]
fn each_fault_is_caught_at_its_line_and_the_lesson_goes_on() {
    let faults = [
        ("bash", "kubeclt get pods | head -1\nkubectl create namespace never", "kubeclt: command not found"),
        ("sh", "kubectl crete ns a", r#"unknown command "crete""#),
        ("console", "$ kubectl create namespace my_space\nnamespace/my_space created", "a lowercase RFC 1123 label"),
        ("bash", "kubectl apply -f - <<EOF\napiVersion: v1\nkind: pod\nmetadata: {name: a}\nEOF", "pod"),
        ("bash", "kubectl auth can-i create deployments --as bob\n# yes", "-yes\n    +no"),
        ("console", "$ kubectl run a --image=b --generator=run-pod/v1", "unknown flag: --generator"),
        ("bash", "export A=$(kubectl gte pods)", "exit code 1"),
        ("bash", "for a in b c; do kubectl delete pod $a; true; done", "not found"),
        ("console", "$ kubectl delete secret a\n...", "exit code 1"),
        ("console", "$ kubectl delete namespace/default namespace/b --dry-run=server\n...\n^C", "exit code 1"),
        ("console", "$ sh -c 'echo begun; echo Unable to go on; exit 7'\nbegun\n...", "exit code 7"),
        ("console", "$ kubectl create quota a -o yaml\n...\nkind: ResourceQuota\n...\nlong gone\n...", "-long gone"),
        ("bash", "cat <<END > a\n  END\nkubectl apply -f none", "does not end within its block"),
        ("zsh", "kubectl gett pods &", "unknown command"),
        ("bash", "sleep 600", "still running after 4s"),
        ("bash", "set -e; false", "ended the lesson's shell"),
        ("bash", "kubectl get nothings --watch", "doesn't have a resource type"),
    ];
    let section = |(language, body, _): &(&str, &str, &str)| format!("## Next\n{BRISK}\n```{language}\n{body}\n```\n");
    let lesson = faults.iter().map(section).collect::<String>()
        + "## Next\n<!-- kubetrial: fails -->\n```sh\nkubectl create namespace fine\n```\n\
           ## Next\n<!-- kubetrial: fails -->\n```sh\nkubectl delte pod a\n```\n\
           ## Last\n```console\n$ kubectl get namespace never --ignore-not-found -o name | wc -l\n0\n```\n";
    let project = Project::new();
    let ran = project.write("it.md", &lesson).run("run it.md --update");
    ran.exits(1).says("it.md:5: skipped: it follows a failure");
    faults.iter().for_each(|(_, body, cause)| points_at(&ran, &lesson, body.lines().next().unwrap(), cause));
    points_at(&ran, &lesson, "namespace fine", "marked `fails`");
    points_at(&ran, &lesson, "delte", "unknown command");
    assert_eq!(ran.text.matches("also at").count(), faults.len() + 1, "{}", ran.text);
    assert_eq!(project.read("it.md"), lesson, "--update accepted an error");
}

#[test]
fn the_delete_message_of_1_33_is_stale_on_1_34() {
    let lesson =
        "```console\n$ kubectl run a --image=b\npod/a created\n$ kubectl delete pod a\npod \"a\" deleted\n```\n";
    let project = Project::new();
    let ran = project.write("it.md", lesson).run("run it.md --on local:1.33 --on local:1.34 --update");
    ran.exits(1).says("PASS  it.md on local:1.33").says("FAIL  it.md on local:1.34");
    points_at(&ran, lesson, "kubectl delete", "+pod \"a\" deleted from default namespace");
    assert_eq!(project.read("it.md"), lesson);
}

#[test]
#[ignore = "long: `just more`"]
fn update_rewrites_stale_output_and_nothing_else() {
    let lesson = format!(
        "\u{feff}# Leçon  \n\n- 手順:\n\n    ```console\n    $ kubectl create deployment web --image=a\n    deployment \"web\" created\n    \
         $ kubectl label $(kubectl get pods -o name) a=b\n    pod/web-5d4f8c7b9d-x7k2p labelled\n    $ kubectl get pod web-5d4f8c7b9d-x7k2p --no-headers\n    \
         web-5d4f8c7b9d-x7k2p 1/1 Running 0 9m\n    ```\n\n{BRISK}\n> ```sh\n> kubectl create secret generic a --from-literal=b=hunter$((1+1))22 -o yaml\n\
         > # ...\n> #   b: old\n> # kind: Secret\n> # ...\n> ```\nNo line end"
    )
    .replace('\n', "\r\n");
    let (project, file) = (Project::new(), "ma leçon/it.md");
    project.write(file, &lesson).run("run 'ma leçon/it.md' --update").exits(0).says("wrote ma leçon/it.md");
    let expected = lesson
        .replace("deployment \"web\"", "deployment.apps/web")
        .replace("labelled", "labeled")
        .replace("b: old", "b: ...");
    assert_eq!(project.read(file), expected);
    project.run("run 'ma leçon/it.md'").exits(0);
}

#[test]
#[ignore = "long: `just more`"]
fn nothing_runs_on_the_host_that_is_not_for_it() {
    let project = Project::new();
    let (marker, own) = (project.path("marker"), project.path("home/.kube/config"));
    let (marker_text, own_text) = (marker.display(), own.display());
    let lesson = format!(
        r#"# Private
<!-- kubetrial: copy=beside -->
```console
$ echo "${{TOKEN:-none}}"; cat beside/note
none
here
$ unset KUBECONFIG; kubectl config get-contexts -o name
kubetrial
$ kubectl config set-context --current --namespace=kube-system
$ cp {own_text} {marker_text}
$ kubectl get componentstatuses -o name | sort | tail -1
componentstatus/scheduler
$ kubectl get secret none >/dev/null 2>&1 | true
$ echo $?
1
$ (sleep 1; echo late) &
late
$ bash -c 'vim a'
bash: vim: not run in a lesson
```
```bash
sudo touch {marker_text}
kubectl logs a
kubectl exec -it a -- sh
touch {marker_text}
```
## Still inside
```bash
touch {marker_text}
exit
kubectl create configmap before-reset -n default
cd /
```
<!-- kubetrial: skip -->
```bash
touch {marker_text}
```
<!-- kubetrial: needs=containers -->
```bash
touch {marker_text}
```
```yaml title="{marker_text}"
a: b
```
<!-- kubetrial: reset -->
```console
$ kubectl get configmaps -o name; ls
configmap/kube-root-ca.crt
```
"#
    );
    project.write("it.md", &lesson).write("beside/note", "here\n").write("home/.kube/config", "the user's own");
    let ran = project.start(project.command("run it.md").env("KUBECONFIG", &own).env("TOKEN", "private")).finish();
    ran.exits(0);
    for (part, note) in [
        ("cp /", "skipped: it could reach your own kubeconfig"),
        ("get componentstatuses", "the lesson does not show this: Warning: v1 ComponentStatus is deprecated"),
        ("sudo", "skipped: it needs root"),
        ("kubectl logs", "skipped: it needs real containers"),
        ("exec -it", "skipped: it opens an interactive shell"),
        ("title=", "skipped: the file lies outside"),
    ] {
        ran.says(&format!("it.md:{}: {note}", line_of(&lesson, part)));
    }
    assert!(!marker.exists());
    assert_eq!(project.read("home/.kube/config"), "the user's own");
    assert_eq!(project.files("tmp"), [""; 0]);
}

#[test]
#[ignore = "long: `just more`"]
fn a_lesson_runs_only_when_asked_for_and_only_with_something_to_run() {
    let project = Project::new();
    project.write("book/prose.md", "# Words\n```yaml\na: b\n```\n").write("book/root.md", "```sh\nsudo true\n```\n");
    project.run("run book").exits(4).never_says("prose.md");
    project.run("run book/prose.md").exits(4).says("nothing to run");
    project.write("kubetrial.yaml", "lessons: book/r*.md");
    project.run("run").exits(4).says("line 2: it needs root").never_says("prose.md");
    project.run("run book").exits(4).says("book/root.md");
    project.write("logs.md", "```sh\nkubectl logs a\n```\n").run("run logs.md").exits(4).says("needs real containers");
    project.run("run logs.md --no-skips").exits(1).says("logs.md:2:");
    project.run("run logs.md --on current").exits(4).says("needs a cluster of its own");
    project.write("kubetrial.yaml", "lessons: [gone.md]").run("check").exits(2).says("names no Markdown file");
}

#[test]
fn a_wrong_comment_is_an_error() {
    for (text, message) in [
        ("<!-- kubetrial: skpi -->\n```sh\na\n```", "did you mean `skip`?"),
        ("<!-- kubetrail: skip -->\n```sh\na\n```", "starts with `kubetrial:`"),
        ("<!-- kubetrial skip -->\n```sh\na\n```", "starts with `kubetrial:`"),
        ("<!-- kubetrial: needs=container -->\n```sh\na\n```", "did you mean `containers`?"),
        ("<!-- kubetrial: timeout=soon -->\n```sh\na\n```", "expected a duration"),
        ("<!-- kubetrial: copy=gone -->\n```sh\na\n```", "gone"),
        ("<!-- kubetrial: fails -->\n```yaml\na\n```", "this block has none"),
        ("```sh\na\n```\n<!-- kubetrial: skip -->", "no block follows"),
    ] {
        Project::new().write("it.md", text).run("check it.md").exits(2).says(message).says("it.md:");
    }
}

#[test]
fn what_is_not_checked_is_listed_and_the_authors_words_and_files_stay() {
    let project = Project::new();
    let lesson = format!(
        "# Listed\n```sh\nkubectl auth can-i get pods # no\n```\n```text\nNAME   READY\n```\n\n    $ kubectl get none\n\n\
         # Remark\n```sh\nkubectl create configmap z\n# Notez que le nom est libre\n```\n\
         # Wrong failure\n<!-- kubetrial: fails -->\n```sh\nkubectl apply -f absent.yaml\n```\n\
         # Elsewhere\n```sh\ncd {}\n```\n```yaml title=\"mine.yaml\"\na: b\n```\n",
        project.path("").display()
    );
    let ran = project.write("mine.yaml", "mine").write("it.md", &lesson).run("run it.md --update");
    ran.exits(1).says("it.md:3: skipped: it is not compared").says("it.md:6: skipped").says("it.md:9: skipped");
    ran.says("-Notez que").says("`fails` does not cover").says("is outside the lesson's home");
    assert_eq!((project.read("it.md"), project.read("mine.yaml")), (lesson, "mine".to_owned()));
}
