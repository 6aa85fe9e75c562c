//! kubetrial beside Chainsaw, kuttl and a bare replay.

use std::path::{Path, PathBuf};

use crate::Options;
use crate::cluster::Existing;
use crate::replay::replay;
use crate::timing::{Case, case, command, time};
use crate::work::Work;

pub fn measure(options: &Options, parent: &Path) {
    for (count, work) in options.sizes.iter().flat_map(|count| [(*count, Work::ConfigMaps), (*count, Work::Rollouts)]) {
        let title = |setting| format!("{setting}, {count} {}", work.name());
        let (tuned, defaults) = (title("best flags and no clean-up"), title("defaults"));
        if !options.wants(&tuned) && !options.wants(&defaults) {
            continue;
        }
        let contest = Contest { options, folder: work.write(parent, count), work, count };
        if options.wants(&tuned) {
            options.table(&tuned, true, &contest.tuned());
        }
        if options.wants(&defaults) {
            options.table(&defaults, true, &contest.defaults());
        }
    }
}

struct Contest<'a> {
    options: &'a Options,
    folder: PathBuf,
    work: Work,
    count: usize,
}

impl Contest<'_> {
    fn defaults(&self) -> Vec<Case<'_>> {
        let own = case("kubetrial, booting its own cluster", || {
            time(&mut crate::timing::kubetrial(&self.folder, "run"), self.options, 0, |said| self.all_ours_passed(said))
        });
        let ours = [own, self.ours("run scenarios --on current"), self.ours("run kuttl --on current")];
        ours.into_iter().chain(self.kuttl("test kuttl".into())).chain(self.chainsaw("test chainsaw".into())).collect()
    }

    fn tuned(&self) -> Vec<Case<'_>> {
        let mut cases = vec![self.ours("run scenarios --on current --keep")];
        for at_once in self.options.parallel.iter().take(self.count) {
            cases.push(case(format!("bare replay, {at_once} at a time"), || {
                let cluster = Existing::start(&self.folder);
                replay(&cluster.kubeconfig, self.work, self.count, *at_once).into()
            }));
            cases.extend(self.kuttl(format!("test kuttl --skip-delete --suppress-log events --parallel {at_once}")));
            cases.extend(self.chainsaw(format!("test chainsaw --skip-delete --quiet --parallel {at_once}")));
        }
        cases.sort_by_key(|(name, _)| (!name.starts_with("kubetrial"), name[..2].to_owned()));
        cases
    }

    fn all_ours_passed(&self, said: &str) -> bool {
        said.contains(&format!("\n{} passed, 0 failed in", self.count))
    }

    fn ours(&self, arguments: &str) -> Case<'_> {
        let program = Path::new(env!("CARGO_BIN_EXE_kubetrial"));
        self.handed_a_cluster("kubetrial", program, arguments.into(), |said| self.all_ours_passed(said))
    }

    fn kuttl(&self, arguments: String) -> Option<Case<'_>> {
        let all_passed = |said: &str| said.matches("--- PASS: kuttl/harness/").count() == self.count;
        Some(self.handed_a_cluster("kuttl", self.options.kuttl.as_ref()?, arguments, all_passed))
    }

    fn chainsaw(&self, arguments: String) -> Option<Case<'_>> {
        let all_passed = |said: &str| said.contains(&format!("Passed  tests {}\n", self.count));
        Some(self.handed_a_cluster("Chainsaw", self.options.chainsaw.as_ref()?, arguments, all_passed))
    }

    fn handed_a_cluster<'a>(
        &'a self,
        tool: &str,
        program: &'a Path,
        arguments: String,
        all_passed: impl Fn(&str) -> bool + 'a,
    ) -> Case<'a> {
        let flags = arguments.split(' ').skip(if tool == "kubetrial" { 1 } else { 2 }).collect::<Vec<_>>().join(" ");
        case(format!("{tool} {flags}").replace(" --suppress-log events", ""), move || {
            let cluster = Existing::start(&self.folder);
            let mut command = command(program, &self.folder, &arguments);
            // What `--keep` notes for `clean` ends with the cluster.
            let cache = tempfile::tempdir_in(&self.folder).unwrap();
            command.env("KUBECONFIG", &cluster.kubeconfig).env("KUBETRIAL_CACHE", cache.path());
            time(&mut command, self.options, 0, &all_passed)
        })
    }
}
