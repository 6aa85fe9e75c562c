//! The built program, run as users run it, against real clusters.

mod compare;
mod conformance;
mod docs;
mod exercises;
mod existing;
mod failing;
mod grading;
mod keeper;
mod kuttl;
mod lessons;
mod library;
mod loading;
mod local;
mod reliability;
mod reports;
mod schema;
mod shards;
mod snapshots;
mod support;
mod watching;
