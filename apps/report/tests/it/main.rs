//! Runs the real binary on files that the tests write.

mod bad_input;
mod compare;
mod logs;
mod names;
mod reports;
mod samples;
mod support;
mod timelines;
