//! Decodes an input and cuts it into chunks of whole lines.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::diagnostic::problem::{JSON_LIMIT, TEXT_LIMIT};
use crate::format::{HEAD_LINES, Layout, may_be_data};
use crate::text::lines;

/// Small enough to stay in a core's cache with its output, large enough to make hand-overs rare.
const LINES_CHUNK: usize = 256 << 10;
/// The other readers keep much more than a byte for each byte.
const PARSED_CHUNK: usize = 32 << 10;
const HEAD_CHUNK: usize = 16 << 10;

/// Why an input ended early.
pub(super) enum Halt {
    Io(io::Error),
    /// What is too long, and its limit.
    TooLarge(&'static str, usize),
}

impl Halt {
    pub(super) const NO_GRID_IN_SIGHT: Self = Self::TooLarge("text with no grid", TEXT_LIMIT);

    /// For `text` that its reader could make nothing of.
    pub(super) fn overflow(text: &[u8], limit: usize) -> Self {
        if limit == JSON_LIMIT {
            Self::TooLarge("a JSON document", limit)
        } else if lines(text).any(|line| line.text.len() > limit / 2) {
            Self::TooLarge("a line", limit)
        } else {
            Self::TooLarge("the text up to the end of a grid", limit)
        }
    }
}

/// A reusable buffer. It keeps its full length, so that it is zeroed only once.
#[derive(Default)]
pub(super) struct Chunk {
    bytes: Vec<u8>,
    filled: usize,
    /// The end of its last whole line.
    whole: usize,
    pub(super) is_last: bool,
}

impl Chunk {
    pub(super) fn text(&self) -> &[u8] {
        &self.bytes[..self.whole]
    }

    /// With the start of the line that follows.
    pub(super) fn all(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    fn space(&mut self, size: usize) -> &mut [u8] {
        let end = self.filled + size;
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        &mut self.bytes[self.filled..end]
    }

    fn grow(&mut self, count: usize) {
        let from = self.filled.saturating_sub(1);
        self.filled += count;
        let new = &self.bytes[from..self.filled];
        // A final CR may be the first half of a CRLF.
        let settled = new.strip_suffix(b"\r").unwrap_or(new);
        if let Some(end) = memchr::memrchr2(b'\n', b'\r', settled) {
            self.whole = from + end + 1;
        }
    }
}

pub(super) struct Source<R> {
    reader: DecodeReaderBytes<R, Vec<u8>>,
    /// Read, and due at the start of the next chunk.
    carried: Vec<u8>,
    /// How much of that has been in a chunk before, and was not enough.
    offered: usize,
    has_ended: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(reader: R) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self { reader, carried: Vec::new(), offered: 0, has_ended: false }
    }

    /// Reads what detection needs into the empty `chunk`, and returns its length. All of it comes
    /// again from [`next`](Self::next).
    pub(super) fn peek(&mut self, chunk: &mut Chunk) -> Result<usize, Halt> {
        let (mut length, mut wanted) = (0, HEAD_LINES);
        while wanted > 0 && self.read(chunk, HEAD_CHUNK, TEXT_LIMIT)? {
            for line in lines(&chunk.text()[length..]) {
                length += line.span.end() - line.span.start();
                wanted -= usize::from(may_be_data(line.text));
                if wanted == 0 {
                    break;
                }
            }
        }
        self.carried = chunk.all().to_vec();
        Ok(if wanted == 0 { length } else { chunk.whole })
    }

    /// Fills `chunk` with at least one line that no chunk has had, or with the end of the input.
    pub(super) fn next(&mut self, chunk: &mut Chunk, layout: Layout) -> Result<(), Halt> {
        (chunk.filled, chunk.whole, chunk.is_last) = (0, 0, false);
        chunk.space(self.carried.len()).copy_from_slice(&self.carried);
        chunk.grow(self.carried.len());
        // Doubling what was not enough keeps the rereading linear.
        let offered = std::mem::take(&mut self.offered);
        let size = if layout.is_line_by_line() { LINES_CHUNK } else { PARSED_CHUNK };
        while (self.has_ended || chunk.whole <= 2 * offered)
            && self.read(chunk, size, layout.reach())?
        {}
        if chunk.whole <= offered && !chunk.is_last {
            return Err(Halt::overflow(chunk.all(), layout.limit()));
        }
        self.carried.clear();
        self.carried.extend_from_slice(&chunk.all()[chunk.whole..]);
        Ok(())
    }

    /// Makes the next chunk start with `text`, the end of the last one.
    pub(super) fn put_back(&mut self, text: &[u8]) {
        self.carried.splice(..0, text.iter().copied());
        self.offered = text.len();
    }

    /// Reads once. False if the input has ended, or the chunk is past `limit` and a line end.
    fn read(&mut self, chunk: &mut Chunk, size: usize, limit: usize) -> Result<bool, Halt> {
        let size = size.min((limit + 3).saturating_sub(chunk.filled));
        while size > 0 && !self.has_ended {
            match self.reader.read(chunk.space(size)) {
                Ok(0) => self.has_ended = true,
                Ok(count) => {
                    chunk.grow(count);
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Halt::Io(error)),
            }
        }
        if self.has_ended {
            (chunk.whole, chunk.is_last) = (chunk.filled, true);
        }
        Ok(false)
    }
}
