//! The binary, run as a user would. Most of the tests are scripts for a Unix shell.

mod portable;
mod sandbox;
mod server;

#[cfg(unix)]
mod advice;
#[cfg(unix)]
mod completions;
#[cfg(unix)]
mod compressed;
#[cfg(unix)]
mod defaults;
#[cfg(unix)]
mod examples;
#[cfg(unix)]
mod folders;
#[cfg(target_os = "linux")]
mod https;
#[cfg(unix)]
mod interactive;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod proxies;
#[cfg(unix)]
mod secrets;
#[cfg(target_os = "linux")]
mod sharing;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unique;
#[cfg(unix)]
mod urls;
#[cfg(unix)]
mod usage;
#[cfg(unix)]
mod writing;
