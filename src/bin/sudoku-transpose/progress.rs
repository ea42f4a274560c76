//! A progress bar that appears only once a run has proved long.

use std::io::{self, Read};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::input::Input;

const DELAY: Duration = Duration::from_millis(500);

/// The bar for one input. Dropping it clears the bar away.
#[derive(Default)]
pub struct Progress(OnceLock<ProgressBar>);

impl Progress {
    /// `input`'s reader, which moves the bar if `is_shown`.
    pub fn track(&self, input: Input, is_shown: bool) -> impl Read + Send {
        Tracked { input, progress: self, started: is_shown.then(Instant::now), position: 0 }
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self.0.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = self.0.get() {
            bar.finish_and_clear();
        }
    }
}

struct Tracked<'a> {
    input: Input,
    progress: &'a Progress,
    started: Option<Instant>,
    position: u64,
}

impl Read for Tracked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.reader.read(buffer)?;
        self.position += count as u64;
        if count > 0 && self.started.is_some_and(|started| started.elapsed() > DELAY) {
            let bar = self.progress.0.get_or_init(|| bar(self.input.size, self.position));
            bar.set_position(self.position);
        }
        Ok(count)
    }
}

fn bar(size: Option<u64>, position: u64) -> ProgressBar {
    let (bar, template) = match size {
        Some(size) => (ProgressBar::new(size), "{wide_bar} {bytes} of {total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} read in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let bar = bar.with_position(position).with_elapsed(DELAY);
    bar.reset_eta();
    bar
}
