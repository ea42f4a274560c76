//! A progress bar that appears only once a run has proved long.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

/// The bar for one input. Dropping it clears the bar away.
#[derive(Default)]
pub struct Progress(Arc<OnceLock<ProgressBar>>);

impl Progress {
    /// Wraps `reader` so that reading it moves the bar. `size` is in bytes.
    pub fn track<R: Read>(&self, reader: R, size: Option<u64>) -> Tracked<R> {
        Tracked { reader, size, bar: Arc::clone(&self.0), started: Instant::now(), position: 0 }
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

pub struct Tracked<R> {
    reader: R,
    size: Option<u64>,
    bar: Arc<OnceLock<ProgressBar>>,
    started: Instant,
    position: u64,
}

impl<R: Read> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.position += count as u64;
        if count > 0 && self.started.elapsed() > DELAY {
            let bar = self.bar.get_or_init(|| bar(self.size, self.position));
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
