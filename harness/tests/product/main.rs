//! The built program, run as users run it, against real clusters.

mod support;
