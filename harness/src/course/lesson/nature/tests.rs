use super::*;

fn all_have<T: PartialEq + std::fmt::Debug>(part: fn(Nature) -> T, expected: T, commands: &str) {
    let mut classifier = Classifier::default();
    classifier.classify("alias k=kubectl");
    for command in commands.split(" ¦ ") {
        assert_eq!(part(classifier.classify(command)), expected, "{command}");
    }
}

#[test]
fn only_what_changes_nothing_is_repeated() {
    let pace = |nature: Nature| nature.pace;
    all_have(
        pace,
        Pace::Read,
        "k -n delete get pods | grep a ¦ A=$(kubectl get pods) ¦ kubectl auth can-i a b ¦ curl -s a",
    );
    all_have(pace, Pace::Once, "kubectl -n get delete pod a ¦ kubectl get a -o yaml | kubectl apply -f - ¦ echo a");
    all_have(
        pace,
        Pace::Once,
        "kubectl get a >> b ¦ kubectl get a | xargs rm ¦ curl -sXPOST a ¦ kubectl auth reconcile",
    );
    all_have(pace, Pace::Once, "kubectl exec a -- get -w ¦ kubectl apply -f a ¦ kubectl get a | sed -i s/a/b/ c");
    all_have(
        pace,
        Pace::Follow,
        "k get pods -w ¦ kubectl logs -f a ¦ kubectl proxy ¦ timeout 5 kubectl get a --watch=true",
    );
    all_have(pace, Pace::Background, "kubectl proxy &");
}

#[test]
fn interactive_shells_are_told_from_single_commands() {
    let door = |nature: Nature| nature.door;
    all_have(
        door,
        Door::Opens,
        "k exec -it a -- /bin/sh ¦ kubectl run a --rm -i --tty --image=b ¦ kubectl exec -ti a bash",
    );
    all_have(door, Door::Opens, "kubectl exec -it a -- psql -U b ¦ kubectl exec -it a -- sh -c 'clear; (bash || sh)'");
    all_have(
        door,
        Door::Opens,
        "ssh -i a b ¦ sudo -i ¦ sudo su - ¦ sudo -u a bash ¦ docker run -it a ¦ minikube ssh ¦ bash",
    );
    all_have(door, Door::MayOpen, "kubectl exec -it a -- ls ¦ kubectl exec -it a -- sh -c 'ls /'");
    all_have(door, Door::None, "echo a | kubectl exec -i a -- sh ¦ bash a.sh ¦ ssh a ls ¦ sudo ls ¦ false || exit 1");
    all_have(door, Door::Closes, "exit ¦ \\q");
}

#[test]
fn what_is_not_for_this_machine_is_refused() {
    let is_refused = |nature: Nature| nature.refusal.is_some();
    all_have(
        is_refused,
        true,
        "echo a | /usr/bin/sudo tee b ¦ A=b vim c ¦ k edit a ¦ kind delete cluster ¦ unset HOME",
    );
    all_have(is_refused, true, "cp /home/a/.kube/config b ¦ export KUBECONFIG=~a/.kube/config");
    all_have(is_refused, false, "echo sudo vim ¦ cat ~/.kube/config $HOME/.kube/config ¦ kubectl exec a -- sudo ls");
}
