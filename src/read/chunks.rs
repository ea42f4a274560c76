//! Decodes an input and cuts it into chunks.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::text::count_line_ends;

/// The size of a chunk: it stays in a core's cache with its output, and makes hand-overs rare.
const CHUNK: usize = 256 << 10;
/// The size of the first chunks of an input that [starts small](ChunkReader::start_small): fifty
/// puzzles of a line each.
const SMALL_CHUNK: usize = 4 << 10;
/// A small chunk grows to this fraction of the text before it. So whenever the input ends, its
/// last chunk is a small part of the work.
const GROWTH_DIVISOR: usize = 16;
/// The length of the longest byte-order mark, which is that of UTF-8.
const LONGEST_BOM: u64 = 3;
/// The bytes in one SIMD vector.
pub(crate) const PADDING: usize = 16;

/// Text and [`PADDING`] meaningless bytes after it, so that a vector can be loaded anywhere in it.
#[derive(Clone, Copy)]
pub(crate) struct Padded<'a>(pub(crate) &'a [u8]);

impl<'a> Padded<'a> {
    #[inline(always)]
    pub(crate) fn text(self) -> &'a [u8] {
        &self.0[..self.0.len().saturating_sub(PADDING)]
    }
}

/// A reusable buffer. It keeps its full length, so that it is zeroed only once.
#[derive(Default)]
pub(crate) struct Chunk {
    bytes: Vec<u8>,
    length: usize,
    pub(crate) is_last: bool,
}

impl Chunk {
    pub(crate) fn padded(&self) -> Padded<'_> {
        Padded(self.bytes.get(..self.length + PADDING).unwrap_or_default())
    }

    /// Room for `size` bytes from `start` on.
    fn space(&mut self, start: usize, size: usize) -> &mut [u8] {
        if self.bytes.len() < start + size + PADDING {
            self.bytes.resize(start + size + PADDING, 0);
        }
        &mut self.bytes[start..start + size]
    }
}

/// The bytes that were read to look for a byte-order mark, and then the rest of the input.
type Rejoined<R> = io::Chain<io::Cursor<Vec<u8>>, io::Take<R>>;

pub(crate) struct ChunkReader<R> {
    reader: DecodeReaderBytes<Rejoined<R>, Vec<u8>>,
    /// Whether the input had a byte-order mark, which the decoder removes.
    pub(crate) has_mark: bool,
    /// The bytes that have been read, and that start the next chunk.
    carried: Vec<u8>,
    has_ended: bool,
    least_size: usize,
    /// The bytes in all chunks so far.
    delivered: usize,
}

impl<R: Read> ChunkReader<R> {
    pub(crate) fn new(mut reader: R) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(LONGEST_BOM).read_to_end(&mut start)?;
        let has_mark = encoding_rs::Encoding::for_bom(&start).is_some();
        // A terminal reports its end only once.
        let rest = reader.take(if start.len() < LONGEST_BOM as usize { 0 } else { u64::MAX });
        let reader = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(start).chain(rest));
        Ok(Self {
            reader,
            has_mark,
            carried: Vec::new(),
            has_ended: false,
            least_size: CHUNK,
            delivered: 0,
        })
    }

    /// Makes the first chunks small, for an input that may be much work although it is short.
    pub(crate) const fn start_small(&mut self) {
        self.least_size = SMALL_CHUNK;
    }

    /// The first `size` bytes, and whether they are all. They come again from [`next`](Self::next).
    pub(crate) fn head(&mut self, size: usize) -> io::Result<(&[u8], bool)> {
        if !self.has_ended {
            let wanted = (size + 1).saturating_sub(self.carried.len());
            let count = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.carried)?;
            self.has_ended = count < wanted;
        }
        Ok((&self.carried[..size.min(self.carried.len())], self.carried.len() <= size))
    }

    /// Removes a part of what [`head`](Self::head) returned from the input.
    pub(crate) fn discard(&mut self, range: Range<usize>) {
        self.carried.drain(range);
    }

    /// Fills `chunk` with what has arrived. Where it can, it ends the chunk with a line, since most
    /// records end there too.
    pub(crate) fn next(&mut self, chunk: &mut Chunk) -> io::Result<()> {
        let size = (self.delivered / GROWTH_DIVISOR).clamp(self.least_size, CHUNK);
        // A chunk of the full size takes all that is carried, so that a long record is read once.
        let taken = if size < CHUNK { self.carried.len().min(size) } else { self.carried.len() };
        let takes_all = taken == self.carried.len();
        let (mut filled, mut searched) = (taken, 0);
        chunk.space(0, taken).copy_from_slice(&self.carried[..taken]);
        chunk.length = loop {
            let line_end = memchr::memrchr2(b'\n', b'\r', &chunk.bytes[searched..filled]);
            match line_end.map(|end| searched + end + 1) {
                _ if self.has_ended && takes_all => break filled,
                Some(end) => break end,
                None if filled >= size => break filled,
                None => searched = filled,
            }
            match self.reader.read(chunk.space(filled, size)) {
                Ok(count) => (filled, self.has_ended) = (filled + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        };
        chunk.is_last = self.has_ended && takes_all;
        self.carried.splice(..taken, chunk.bytes[chunk.length..filled].iter().copied());
        self.delivered = self.delivered.saturating_add(chunk.length);
        Ok(())
    }
}

/// The text at the end of earlier chunks that was not enough to decide on.
#[derive(Default)]
pub(crate) struct Remainder {
    bytes: Vec<u8>,
    /// The length at which to try reading again. Doubling it keeps the rereading linear.
    wanted: usize,
}

impl Remainder {
    pub(crate) fn lines(&self) -> u64 {
        count_line_ends(&self.bytes)
    }

    /// Calls `read` with the remainder and `chunk` as one text, and keeps what it is not done with.
    /// It is called at once if the text is longer than `reach`.
    pub(crate) fn offer<E>(
        &mut self,
        chunk: &Chunk,
        reach: usize,
        read: impl FnOnce(Padded<'_>) -> Result<usize, E>,
    ) -> Result<(), E> {
        let new = chunk.padded();
        if self.bytes.is_empty() {
            let done = read(new)?;
            self.bytes.extend_from_slice(&new.text()[done..]);
        } else {
            let length = self.bytes.len() + new.text().len();
            self.bytes.extend_from_slice(new.0);
            let is_due = chunk.is_last || length >= self.wanted || length > reach;
            let done = if is_due { read(Padded(&self.bytes))? } else { 0 };
            self.bytes.truncate(length);
            self.bytes.drain(..done);
            if !is_due {
                return Ok(());
            }
        }
        self.wanted = 2 * self.bytes.len();
        Ok(())
    }
}
