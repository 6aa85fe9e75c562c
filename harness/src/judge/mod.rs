//! What was seen against what was expected. Pure: no cluster, no files, no clock.

pub mod aggregation;
pub mod checks;
pub mod matching;
pub mod misspelling;
pub mod outdated;
pub mod path;
pub mod privacy;
pub mod quantity;
pub mod ready;
pub mod refusal;
pub mod schema;

#[cfg(test)]
mod tests;
