//! Turns the runner's events into something to read. Talks to the terminal and to report files.

pub mod coverage;
mod destination;
mod github;
mod html;
mod junit;
mod listener;
mod markdown;
pub mod marks;
pub mod render;
mod results;
pub mod shards;
mod style;
mod terminal;

pub use destination::Destination;
pub use listener::Listener;
pub use results::Results;
pub use terminal::{Rerun, Terminal};
