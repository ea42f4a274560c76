//! The binary, run from a shell as a user would.

#![cfg(unix)]

mod advice;
mod completions;
mod compressed;
mod defaults;
mod examples;
mod folders;
mod https;
mod interactive;
mod limits;
mod proxies;
mod sandbox;
mod secrets;
mod server;
mod sharing;
mod terminal;
mod unique;
mod urls;
mod usage;
mod writing;
