//! What a test and the keeper say to each other: a line of JSON each way, after the keeper's greeting.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Holds the [`Charter`], and makes any program that links this crate a keeper.
pub const CHARTER: &str = "KUBETRIAL_KEEPER";
pub const SOCKET: &str = "socket";
/// A keeper that sends this will serve the connection to its end.
pub const GREETING: &str = "kubetrial\n";

/// What a keeper is started for.
#[derive(Serialize, Deserialize)]
pub struct Charter {
    /// Holds the socket and the lock.
    pub folder: PathBuf,
    /// The process that it ends with.
    pub owner: i32,
    /// Where to look for `kubetrial.yaml` from.
    pub path: PathBuf,
    pub target: String,
}

/// The answer to each is a `Result` with a `Failure`.
#[derive(Serialize, Deserialize)]
pub enum Ask {
    /// Gives a [`Place`], which lasts until `Leave` or the end of the connection.
    Enter {
        /// The same for all the places of one test.
        test: String,
        name: String,
        alone: bool,
    },
    Apply(Vec<Value>),
    Install(Vec<Value>),
    /// Gives what the test should be told, as failures.
    Leave {
        has_failed: bool,
    },
    /// Runs one of the scenarios under `path`, and gives the `Results`.
    Play {
        path: PathBuf,
        name: String,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    pub namespace: String,
    pub kubeconfig: PathBuf,
}
