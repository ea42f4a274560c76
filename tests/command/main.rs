//! The binary, run from a shell as a user would.

#![cfg(unix)]

mod examples;
mod limits;
mod sandbox;
mod urls;
mod writing;
