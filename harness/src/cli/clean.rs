//! `kubetrial clean`.

use std::path::Path;

use clap::Args;

use super::flags::ClusterFlags;
use super::{Stop, block_on};
use crate::cluster::{Cluster, Host, Spec, Target, kind, scratch};
use crate::exit::Exit;
use crate::failure::Result;
use crate::scenario::Project;
use crate::session::journal;
use crate::text::counted;

#[derive(Args)]
#[command(after_help = "An existing cluster is touched only if --on names it.")]
pub struct Clean {
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Clean {
    pub fn execute(self) -> Result<Exit, Stop> {
        let project = Project::find(Path::new("."), &[])?;
        let named = if self.cluster.on.is_empty() { Vec::new() } else { self.cluster.targets(&project)? };
        let host = self.cluster.host(&project);
        let removed = block_on(&host, host.unless_interrupted(clean(&named, &host)))?;
        let left = journal::contexts()?;
        for context in &left {
            println!(
                "a run left objects on the context {context}: `kubetrial clean --on context:{context}` removes them"
            );
        }
        if removed? == 0 && left.is_empty() {
            println!("nothing to clean");
        }
        Ok(Exit::Passed)
    }
}

async fn clean(named: &[Target], host: &Host) -> Result<usize> {
    let mut count = 0;
    let mut tell = |what: &str| {
        println!("removed {what}");
        count += 1;
    };
    scratch::clean()?.iter().for_each(|what| tell(what));
    for target in named.iter().filter(|target| matches!(target.spec, Spec::Existing(_))) {
        match journal::replay(&Cluster::start(target, host).await?).await? {
            0 => {}
            runs => tell(&format!("what {} left on {}", counted(runs, "run"), target.name)),
        }
    }
    for name in kind::clean().await? {
        journal::forget(&format!("kind-{name}"))?;
        tell(&format!("the kind cluster {name}"));
    }
    Ok(count)
}
