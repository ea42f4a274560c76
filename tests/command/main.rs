//! The binary, run from a shell as a user would.

#![cfg(unix)]

mod completions;
mod examples;
mod limits;
mod sandbox;
mod terminal;
mod urls;
mod usage;
mod writing;
