//! Gathers one input's output into large writes, and keeps the first failure.

use std::io::{self, Write};

/// Output of this size is worth a write of its own.
pub(super) const LARGE_WRITE: usize = 32 << 10;

pub(super) struct Sink<'a> {
    out: &'a mut (dyn Write + Send),
    /// The output that has not been written yet.
    pub(super) pending: Vec<u8>,
    /// Whether an earlier input's last line is still open, and must not run into this one's first.
    follows_an_open_line: bool,
    pub(super) last_byte: Option<u8>,
    pub(super) failure: Option<io::Error>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(out: &'a mut (dyn Write + Send), follows_an_open_line: bool) -> Self {
        Self { out, pending: Vec::new(), follows_an_open_line, last_byte: None, failure: None }
    }

    /// Adds `bytes` to the output, without a copy if they are many.
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        if bytes.len() < LARGE_WRITE {
            self.pending.extend_from_slice(bytes);
        } else {
            self.write_pending();
            self.write(bytes);
        }
    }

    pub(super) fn write_pending(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        self.write(&pending);
        pending.clear();
        self.pending = pending;
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }

    fn write(&mut self, bytes: &[u8]) {
        let Some(&last) = bytes.last().filter(|_| self.failure.is_none()) else { return };
        let is_first = self.last_byte.replace(last).is_none();
        let line_end: &[u8] = if is_first && self.follows_an_open_line { b"\n" } else { b"" };
        self.failure = self.out.write_all(line_end).and_then(|()| self.out.write_all(bytes)).err();
    }
}
