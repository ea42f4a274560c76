//! gzip and zstd. An input's compression is told by its content, and an output's by its name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::Path;

use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

/// How many bytes of an input tell its compression.
const MAGIC_LENGTH: usize = 4;
const GZIP_BUFFER: usize = 32 << 10;
const WINDOW_TOO_LARGE: &str = "its zstd window is larger than the 128 MiB that is allowed; \
    unpack it with `zstd -d --long=31`";

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
}

/// The extension that tells a file's format, in lower case, and the compression that follows it.
pub fn extensions(path: &Path) -> (String, Option<Compression>) {
    let last = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let compression = match last(path).as_str() {
        "gz" => Compression::Gzip,
        "zst" => Compression::Zstd,
        plain => return (plain.to_owned(), None),
    };
    (last(&path.with_extension("")), Some(compression))
}

impl Compression {
    /// The compression of a file that starts with `magic`.
    pub fn of(magic: &[u8]) -> Option<Self> {
        match magic {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // The second is a skippable frame, with which pzstd starts.
            [0x28, 0xb5, 0x2f, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Self::Zstd),
            _ => None,
        }
    }
}

/// The first bytes of `reader`.
pub fn magic(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::with_capacity(MAGIC_LENGTH);
    reader.take(MAGIC_LENGTH as u64).read_to_end(&mut magic).map(|_| magic)
}

/// What `reader` holds, unpacked if it is compressed.
pub fn unpacked(mut reader: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    let magic = magic(&mut reader)?;
    if magic.len() < MAGIC_LENGTH {
        // A terminal reports its end only once.
        reader = Box::new(io::empty());
    }
    let whole = Cursor::new(magic.clone()).chain(reader);
    Ok(match Compression::of(&magic) {
        Some(Compression::Gzip) => {
            let first = GzDecoder::new(BufReader::with_capacity(GZIP_BUFFER, whole));
            Box::new(NamedDecoder { name: "gzip", decoder: Members(Some(first)) })
        }
        Some(Compression::Zstd) => {
            Box::new(NamedDecoder { name: "zstd", decoder: zstd::Decoder::new(whole)? })
        }
        None => Box::new(whole),
    })
}

/// Reads gzip members one after the other, skipping the zeros with which tapes and archives pad
/// them.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = member.get_mut();
            match rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                0 if rest.fill_buf()?.is_empty() => self.0 = None,
                0 => self.0 = self.0.take().map(|done| GzDecoder::new(done.into_inner())),
                zeros => rest.consume(zeros),
            }
        }
        Ok(0)
    }
}

/// A decoder whose errors name the compression, which the decoders' own errors do not.
struct NamedDecoder<D> {
    name: &'static str,
    decoder: D,
}

impl<D: Read> Read for NamedDecoder<D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::Interrupted => return error,
                io::ErrorKind::UnexpectedEof => format!("its {} data is cut off", self.name),
                _ if error.to_string().contains("too much memory") => WINDOW_TOO_LARGE.to_owned(),
                _ => format!("its {} data cannot be unpacked: {error}", self.name),
            };
            io::Error::new(io::ErrorKind::InvalidData, cause)
        })
    }
}

/// Writes to a file, compressed or not.
pub enum Encoder {
    Plain(File),
    Gzip(Box<GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

impl Encoder {
    pub fn new(file: File, compression: Option<Compression>) -> io::Result<Self> {
        Ok(match compression {
            None => Self::Plain(file),
            Some(Compression::Gzip) => {
                Self::Gzip(Box::new(GzEncoder::new(file, flate2::Compression::default())))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Self::Zstd(encoder)
            }
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Zstd(encoder) => encoder.write(bytes),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Gzip(encoder) => encoder.finish().map(drop),
            Self::Zstd(encoder) => encoder.finish().map(drop),
        }
    }
}
