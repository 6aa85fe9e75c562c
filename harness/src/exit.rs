//! The exit codes.

use std::process::ExitCode;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Passed = 0,
    /// A check failed, or `compare` found a difference.
    Failed = 1,
    /// A wrong file or usage.
    Invalid = 2,
    /// No cluster, no rights, or set-up or clean-up failed.
    Unchecked = 3,
    /// None found, none selected, or all skipped.
    NothingRan = 4,
    Interrupted = 130,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
