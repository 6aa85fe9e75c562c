//! The cluster that a tool is handed.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use crate::timing::kubetrial;

/// Each run gets a new one, so that none is slowed by what another left.
pub struct Existing {
    shell: Child,
    pub kubeconfig: PathBuf,
}

impl Existing {
    pub fn start(folder: &Path) -> Self {
        let mut command = kubetrial(folder, "shell -- sh -c");
        // The server builds its schemas when first asked, which a cluster in use has behind it.
        command.arg("kubectl explain deploy >/dev/null; sleep 1; echo $KUBECONFIG; cat");
        let mut shell = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(shell.stdout.take().unwrap()).lines().next().expect("no cluster").unwrap();
        Self { shell, kubeconfig: line.into() }
    }
}

impl Drop for Existing {
    fn drop(&mut self) {
        drop(self.shell.stdin.take());
        self.shell.wait().ok();
    }
}
